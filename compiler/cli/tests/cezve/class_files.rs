//! Class files that one run of javac does not produce, and the forms of `main`, held against the JDK.

use crate::sandbox::Sandbox;

fn runs_as_on_the_jdk(sandbox: &Sandbox, main: &str, backends: &[&str]) {
    let expected = sandbox.shell(&format!("java -cp classes {main} one"));
    for backend in backends {
        let actual = sandbox.shell(&format!("cezve run --backend {backend} -cp classes --main {main} -- one"));
        assert_eq!(actual, expected, "{main} through {backend}");
    }
}

#[test]
fn subroutines_and_dynamic_constants() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/class-files/assembled");
    sandbox.shell("mkdir classes; java Assemble.java; javac -cp classes -d classes Driver.java");
    runs_as_on_the_jdk(&sandbox, "Driver", &["interpreter", "cranelift"]);
}

#[test]
fn classes_that_have_changed_since_their_users_were_compiled() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/class-files/stale");
    sandbox.shell(
        "javac -d classes before/Library.java Driver.java; rm classes/Gone*; javac -d classes after/Library.java",
    );
    runs_as_on_the_jdk(&sandbox, "Driver", &["interpreter", "cranelift"]);
}

#[test]
fn the_verifier_refuses_what_the_jdk_refuses() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/class-files/invalid");
    sandbox.shell("javac --release 11 -d classes Driver.java Subject.java; java Mutate.java 2000");
    runs_as_on_the_jdk(&sandbox, "Driver", &["cranelift"]);
}

#[test]
fn every_form_of_main() {
    let sandbox = Sandbox::new();
    sandbox.write("Compact.java", "String text = \"compact\"; void main() { IO.println(text); }");
    sandbox.write(
        "Forms.java",
        r#"class Bare { static void main() { IO.println("bare"); } }
           class Prefers { static void main() {} void main(String[] args) { IO.println(args[0]); } }
           class Hides { private static void main(String[] args) {} protected void main() { IO.println("visible"); } }
           class Inherits extends Bare { static { IO.println("initialised"); } }
           interface Default { default void main() { IO.println("default"); } static void main(int other) {} }
           class Implements implements Default {}
           interface Static { static void main(String... args) { IO.println("interface"); } }"#,
    );
    sandbox.shell("javac -d classes Compact.java Forms.java");
    for main in ["Bare", "Prefers", "Hides", "Implements", "Static"] {
        runs_as_on_the_jdk(&sandbox, main, &["interpreter"]);
    }
    for main in ["Compact", "Inherits"] {
        runs_as_on_the_jdk(&sandbox, main, &["interpreter", "cranelift"]);
    }
}
