import java.io.DataOutputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Writes copies of a class file with one byte of code changed. Half are marked as too old for frames. */
public class Mutate {
    public static void main(String[] args) throws Exception {
        byte[] original = Files.readAllBytes(Path.of("classes/Subject.class"));
        List<MethodModel> methods = ClassFile.of().parse(original).methods();
        Random random = new Random(1);
        try (var out = new DataOutputStream(Files.newOutputStream(Path.of("mutants")))) {
            for (int count = Integer.parseInt(args[0]); count > 0; count--) {
                CodeAttribute code = methods.get(random.nextInt(methods.size())).findAttribute(Attributes.code()).get();
                int start = latin1(original).indexOf(latin1(code.codeArray()));
                byte[] mutant = original.clone();
                int at = start + random.nextInt(code.codeLength());
                mutant[at] = (byte) (random.nextBoolean() ? random.nextInt(202) : mutant[at] + random.nextInt(7) - 3);
                // Only the JDK minds what the padding of a switch holds, and only in old class files.
                mutant[7] = count % 2 == 0 && original[at] != 0 ? 49 : mutant[7];
                out.writeInt(mutant.length);
                out.write(mutant);
            }
        }
        // The class path gets one that returns an int from a method that must return an object.
        ClassFile.of().buildTo(Path.of("classes/Broken.class"), ClassDesc.of("Broken"), builder -> builder
                .withMethodBody("value", MethodTypeDesc.ofDescriptor("()Ljava/lang/Object;"),
                        ClassFile.ACC_STATIC, code -> code.iconst_1().areturn())
                .withMethodBody("harmless", ConstantDescs.MTD_void,
                        ClassFile.ACC_STATIC, code -> code.return_()));
    }

    static String latin1(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
