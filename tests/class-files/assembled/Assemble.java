import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.instruction.DiscontinuedInstruction.*;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.function.Consumer;

/** Writes classes with bytecode that today's javac does not produce. */
public class Assemble {
    static final MethodTypeDesc INT_TO_INT = MethodTypeDesc.of(CD_int, CD_int);
    static final MethodTypeDesc TO_OBJECT = MethodTypeDesc.of(CD_Object);
    static final int ENTRY = ACC_PUBLIC | ACC_STATIC;

    static void write(String name, int major, int minor, Consumer<ClassBuilder> members) throws Exception {
        ClassFile format = ClassFile.of(major < 51 ? StackMapsOption.DROP_STACK_MAPS : StackMapsOption.GENERATE_STACK_MAPS);
        Files.write(Path.of("classes", name + ".class"), format.build(
                ClassDesc.of(name), type -> members.accept(type.withVersion(major, minor).withFlags(ACC_PUBLIC))));
    }

    /** Divides 100 by its argument, with one subroutine that two paths and a handler call, and another inside it. */
    static void subroutines(CodeBuilder code) {
        Label outer = code.newLabel(), inner = code.newLabel(), start = code.newLabel(), end = code.newLabel();
        code.iconst_0().istore(1).with(JsrInstruction.of(outer));
        code.labelBinding(start).bipush(100).iload(0).idiv().iload(1).iadd().istore(1).labelBinding(end);
        code.with(JsrInstruction.of(outer)).iload(1).ireturn();
        code.exceptionCatchAll(start, end, code.newBoundLabel()).pop().with(JsrInstruction.of(outer)).iload(1).ineg().ireturn();
        code.labelBinding(outer).astore(2).iinc(1, 1).with(JsrInstruction.of(inner)).with(RetInstruction.of(2));
        code.labelBinding(inner).astore(300).iinc(1, 1000).with(RetInstruction.of(300));
    }

    /** A loop with two entries, which keeps a value on the stack. */
    static void tangle(CodeBuilder code) {
        Label first = code.newLabel(), second = code.newLabel(), done = code.newLabel();
        code.iconst_1().iload(0).iconst_1().iand().ifne(second);
        code.labelBinding(first).iconst_3().imul().iinc(0, -1).iload(0).ifle(done);
        code.labelBinding(second).iload(0).iadd().iinc(0, -2).iload(0).ifgt(first);
        code.labelBinding(done).ireturn();
    }

    static void shuffles(CodeBuilder code) {
        code.iload(0).i2l().loadConstant(7L).dup2_x2().lsub().lmul();
        code.iload(0).dup_x2().i2l().ladd().dup2_x1().pop2().i2l().lxor().l2i();
        code.iconst_5().swap().dup2().isub().dup_x1().imul().iadd().iadd().ireturn();
    }

    public static void main(String[] args) throws Exception {
        write("Ancient", 45, 3, type -> type
                .withField("flag", CD_boolean, ENTRY)
                .withField("small", CD_byte, ENTRY)
                .withMethodBody("subroutines", INT_TO_INT, ENTRY, Assemble::subroutines)
                .withMethodBody("tangle", INT_TO_INT, ENTRY, Assemble::tangle)
                .withMethodBody("shuffles", INT_TO_INT, ENTRY, Assemble::shuffles)
                .withMethodBody("toByte", MethodTypeDesc.of(CD_byte, CD_int), ENTRY, code -> code.iload(0).ireturn())
                .withMethodBody("toChar", MethodTypeDesc.of(CD_char, CD_int), ENTRY, code -> code.iload(0).ireturn())
                .withMethodBody("toBoolean", MethodTypeDesc.of(CD_boolean, CD_int), ENTRY, code -> code.iload(0).ireturn())
                .withMethodBody("store", INT_TO_INT, ENTRY, code -> code
                        .iload(0).putstatic(ClassDesc.of("Ancient"), "flag", CD_boolean)
                        .iload(0).putstatic(ClassDesc.of("Ancient"), "small", CD_byte)
                        .getstatic(ClassDesc.of("Ancient"), "flag", CD_boolean)
                        .getstatic(ClassDesc.of("Ancient"), "small", CD_byte).iadd().ireturn())
                .withMethodBody("unbalanced", MethodTypeDesc.of(CD_void, CD_Object), ENTRY, code -> code.aload(0).monitorexit().return_()));

        ClassDesc driver = ClassDesc.of("Driver");
        var counted = ofConstantBootstrap(driver, "counted", CD_long, CD_int);
        var inner = DynamicConstantDesc.ofNamed(counted, "inner", CD_long, 40);
        var joined = ofConstantBootstrap(driver, "joined", CD_Object, CD_Object.arrayType());
        var site = DynamicCallSiteDesc.of(ofCallsiteBootstrap(driver, "adder", CD_CallSite, CD_int), "add", INT_TO_INT, 3);
        write("Modern", 55, 0, type -> type
                .withMethodBody("primitive", MethodTypeDesc.of(CD_long), ENTRY, code -> code.ldc(inner).ldc(inner).ladd().lreturn())
                .withMethodBody("nested", TO_OBJECT, ENTRY, code -> code.ldc(DynamicConstantDesc.ofNamed(
                        joined, "outer", CD_Object, inner, 1.5f, "text", CD_int, INT_TO_INT, NULL)).areturn())
                .withMethodBody("failing", TO_OBJECT, ENTRY, code -> code.ldc(DynamicConstantDesc.ofNamed(
                        counted, "failing", CD_long, -1)).l2i().newarray(TypeKind.INT).areturn())
                .withMethodBody("handle", TO_OBJECT, ENTRY, code -> code.ldc(MethodHandleDesc.ofMethod(
                        DirectMethodHandleDesc.Kind.STATIC, CD_Integer, "reverse", INT_TO_INT)).areturn())
                .withMethodBody("twoSites", INT_TO_INT, ENTRY, code -> code.iload(0).invokedynamic(site).invokedynamic(site).ireturn()));
    }
}
