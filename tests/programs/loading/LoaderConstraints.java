import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.reflect.InvocationTargetException;

/** Two loaders that pass a value between them cannot mean different classes by its name. */
public class LoaderConstraints {
    public static class Token {}

    public static class Host {
        public static Token shared = new Token();

        public static Token make() { return new Token(); }

        public Token answer() { return null; }
    }

    static final ClassDesc TOKEN = ClassDesc.of("LoaderConstraints$Token");
    static final ClassDesc HOST = ClassDesc.of("LoaderConstraints$Host");

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }

        void defineOwnToken() { define(ClassFile.of().build(TOKEN, type -> type.withFlags(ClassFile.ACC_PUBLIC))); }

        void call(boolean throughField) throws Exception {
            define(ClassFile.of().build(ClassDesc.of("User"), type -> type.withFlags(ClassFile.ACC_PUBLIC)
                    .withMethodBody("run", MTD_void, ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, code -> (throughField
                            ? code.getstatic(HOST, "shared", TOKEN)
                            : code.invokestatic(HOST, "make", MethodTypeDesc.of(TOKEN))).pop().return_())))
                    .getMethod("run").invoke(null);
        }

        void override() throws Exception {
            define(ClassFile.of().build(ClassDesc.of("Heir"), type -> type.withSuperclass(HOST)
                    .withMethodBody("answer", MethodTypeDesc.of(TOKEN), ClassFile.ACC_PUBLIC, code -> code.aconst_null().areturn())));
            Class.forName("Heir", true, this);
        }
    }

    interface Scenario { void run(Loader loader) throws Exception; }

    static void attempt(String label, Scenario scenario) throws Exception {
        try {
            scenario.run(new Loader());
            System.out.println(label + ": links");
        } catch (InvocationTargetException | LinkageError thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            System.out.println(label + ": " + error.getClass().getName() + " " + error.getMessage().substring(0, 27));
        }
    }

    public static void main(String[] args) throws Exception {
        Host.make();
        attempt("the parent's class", loader -> { loader.call(false); loader.override(); });
        attempt("its own class, unshared", Loader::defineOwnToken);
        attempt("its own class, then a call", loader -> { loader.defineOwnToken(); loader.call(false); });
        attempt("its own class, then a field", loader -> { loader.defineOwnToken(); loader.call(true); });
        attempt("its own class, then an override", loader -> { loader.defineOwnToken(); loader.override(); });
        attempt("a call, then its own class", loader -> { loader.call(false); loader.defineOwnToken(); });
    }
}
