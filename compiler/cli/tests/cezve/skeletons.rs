//! `cezve skeletons` on real classes and files.

use crate::sandbox::Sandbox;

#[test]
fn jni_headers_are_those_of_javac() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "My_Meter.java",
        r#"package a.b_c;
        class Base { private static final long BIG = 1L << 40; static final String TEXT = ""; final int own = 1; }
        public class My_Meter extends Base {
            static final boolean Z = true; static final char C = '\uffff'; static final byte B = -1;
            static final float F = 0.1f, F$2 = 1e10f, F3 = -1f / 0, F4 = Float.MIN_VALUE, F5 = 0f / 0;
            static final double D = 1e7, D2 = 0.001, D3 = 1.0 / 0, D4 = -0.0, D5 = Double.MIN_VALUE, größe = 1.25e-4;
            native int read(int a);
            native long[] read(String[] a, int[][] b, In$ner c);
            static native void größe_$(String a, Class<?> b, java.io.IOException c, boolean[] d);
            native void plain(double d);
            void plain() {}
            class In$ner { native <T extends Error> T get(T t); }
        }"#,
    );
    sandbox.shell("javac -d classes -h expected My_Meter.java; cezve skeletons -cp classes -o native --jni");
    sandbox.shell("diff --exclude='*.c' expected native");
    sandbox.shell("cc -fsyntax-only -Wall -Werror -I$JAVA_HOME/include -I$JAVA_HOME/include/linux native/*.c");
}

#[test]
fn check_and_damage_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", "class A { native int f(); } class B { native int g(); }");
    sandbox.shell("javac -d classes A.java");
    sandbox.refuses("cezve skeletons -cp classes -o native --check", &["out of date", "native__A.c"]);
    assert!(!sandbox.path("native").exists());
    sandbox.shell("cezve skeletons -cp classes -o native; cezve skeletons -cp classes -o native --check");

    sandbox.shell("sed -i 's/XMLVM_UNIMPLEMENTED_NATIVE_METHOD()/return 7/' native/native__A.c");
    sandbox.shell("cezve skeletons -cp classes -o native --jni");
    let converted = sandbox.read("native/native__A.c");
    assert!(converted.contains("JNICALL Java_A_f(JNIEnv *env, jobject me)") && converted.contains("return 7;"));

    sandbox.shell("sed -i '/XMLVM_END_NATIVE$/d' native/*.c; cp -R native before");
    sandbox.refuses("cezve skeletons -cp classes -o native", &["native__A.c:8:", "native__B.c:8:"]);
    sandbox.shell("diff -r before native");
}
