//! JNI in both directions, with the C and Java sources in `tests/native`.

use crate::sandbox::Sandbox;

const CC: &str = "cc -O2 -pthread -I$JAVA_HOME/include -I$JAVA_HOME/include/linux";
const JAVA: &str = "java --enable-native-access=ALL-UNNAMED -Djava.library.path=. -cp classes";
const BUILD: &str = "cezve build -cp classes --main Main -o app --enable-native-access=ALL-UNNAMED";

/// With its classes, and with its C sources as a library if that is named.
fn compiled(case: &str, library: Option<&str>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/native/{case}"));
    sandbox.shell("javac -J-XX:TieredStopAtLevel=1 -d classes *.java");
    library.inspect(|name| drop(sandbox.shell(&format!("{CC} -shared -fPIC *.c -o lib{name}.so"))));
    sandbox
}

fn run(options: &str) -> String {
    format!("CEZVE_OPTIONS='-Djava.library.path=. {options}' ./app")
}

#[test]
fn every_function_from_sources_that_are_linked_in() {
    let sandbox = compiled("functions", Some("basics"));
    let expected = sandbox.shell(&format!("{JAVA} Main"));
    sandbox.shell(&format!("mkdir sources; mv *.c sources; rm libbasics.so; {BUILD} --natives sources"));
    for options in ["", "-Xcheck:jni", "-Xgc:stress=500"] {
        assert_eq!(sandbox.shell(&run(options)), expected, "{options}");
    }
}

#[test]
fn references_and_attached_threads() {
    let sandbox = compiled("references", Some("refs"));
    assert_eq!(sandbox.shell(&format!("{BUILD}; {}", run(""))), sandbox.shell(&format!("{JAVA} Main")));
}

#[test]
fn ten_thousand_foreign_stacks() {
    let sandbox = compiled("stacks", Some("stacks"));
    assert_eq!(sandbox.shell(&format!("{BUILD}; {}", run(""))), "6666\n6666\n3333\n3333\n0\n20 overflows\n");
}

#[test]
fn a_host_of_the_jvm_only_relinks() {
    let sandbox = compiled("embedded", None);
    let host = |folder, name| sandbox.shell(&format!("{CC} host.c -L{folder} -l{name} -Wl,-rpath,{folder}; ./a.out"));
    sandbox.shell("cezve build -cp classes --shared -o libapp.so");
    assert_eq!(host("$PWD", "app"), host("$JAVA_HOME/lib/server", "jvm"));
    let exported = sandbox.shell("nm -D --defined-only --format=just-symbols libapp.so");
    assert_eq!(exported, "JNI_CreateJavaVM\nJNI_GetCreatedJavaVMs\nJNI_GetDefaultJavaVMInitArgs\n");

    sandbox.write(
        "Later.java",
        "class Base extends Calculator {} class Later { static int run() {
             Runtime.getRuntime().addShutdownHook(new Thread()); Calculator any = new Base(); return any.square(3); } }",
    );
    sandbox.shell(&format!("javac -cp classes -d later Later.java; {CC} guest.c -L. -lapp -Wl,-rpath,$PWD"));
    assert_eq!(sandbox.shell("./a.out"), "-6 0 9");
}

#[test]
fn each_misuse_is_reported() {
    let sandbox = compiled("misuse", Some("misuse"));
    sandbox.shell(BUILD);
    let commit = |misuse| sandbox.try_shell(&format!("ulimit -c 0; {} {misuse}", run("-Xcheck:jni")));
    for (misuse, function, cause) in [
        ("stale", "GetObjectClass", "a local reference is stale"),
        ("popped", "GetStringLength", "a local reference is stale"),
        ("deleted-local", "GetSuperclass", "a local reference has been deleted"),
        ("deleted-global", "DeleteGlobalRef", "a global reference has been deleted"),
        ("local-as-global", "DeleteGlobalRef", "the reference is a local one"),
        ("pending", "NewStringUTF", "it is called with java.lang.NoClassDefFoundError pending"),
        ("critical", "NewIntArray", "it is called inside a critical region"),
        ("left-critical", "the return to Java", "a critical region is still open"),
        ("field-kind", "GetLongField", "the field Main.number is int, not long"),
        ("field-owner", "GetIntField", "an instance of java.lang.String has no field Main.number"),
        ("field-value", "SetObjectField", "the value for Main.text is an instance of Main, not of java.lang.String"),
        ("final", "SetIntField", "the field Main.constant is final"),
        ("argument", "CallStaticVoidMethod", "argument 1 of Main.take(Ljava/lang/String;)V is an instance of [I"),
        ("result-kind", "CallStaticIntMethod", "Main.take(Ljava/lang/String;)V returns void, not int"),
        ("static", "CallVoidMethod", "Main.take(Ljava/lang/String;)V is static"),
        ("array", "GetLongArrayElements", "each element of the array is int, not long"),
        ("returned", "the return to Java", "the result is an instance of [I, not of java.lang.String"),
        ("past-array", "ReleaseIntArrayElements", "native code has written past the end of a buffer of 16 bytes"),
        ("past-string", "ReleaseStringUTFChars", "native code has written past the end"),
        ("encoding", "NewStringUTF", "the text is not modified UTF-8"),
    ] {
        let outcome = commit(misuse);
        let head = format!("JNI error in {function}, called from Main.misuse: {cause}");
        let has_trace = outcome.stderr.contains("\n\tat Main.misuse(Native Method)\n\tat Main.main(Main.java:16)\n");
        assert!(outcome.stderr.starts_with(&head) && has_trace && outcome.stdout.is_empty(), "{misuse}: {outcome:?}");
    }
    for (misuse, report) in [
        ("other-reference", "JNI error in GetObjectClass: a local reference belongs to another thread"),
        ("other-env", "JNI error in FindClass: the JNIEnv belongs to another thread"),
    ] {
        let outcome = commit(misuse);
        assert!(outcome.stderr.starts_with(report) && outcome.stdout.is_empty(), "{misuse}: {outcome:?}");
    }
    assert_eq!(commit("none").stderr, "");
    assert_eq!(
        commit("leaks").stderr,
        "JNI leak: 2 x global reference to Main from NewGlobalRef, called from Main.misuse\n\
         JNI leak: 1 x unreleased buffer from GetStringUTFChars, called from Main.misuse\n"
    );
}
