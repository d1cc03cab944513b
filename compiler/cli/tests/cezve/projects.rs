//! C projects, and what the back ends give to debuggers.

use crate::sandbox::Sandbox;

const PROGRAM: &str = r#"
public class Greeter {
    static String greeting(String[] names) {
        return "Hello, " + names[0];
    }

    public static void main(String[] names) {
        System.out.println(greeting(names));
    }
}
"#;

fn translated() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Greeter.java", PROGRAM);
    sandbox.shell("javac -d classes Greeter.java; cezve translate -cp classes --main Greeter -o 'my app'");
    sandbox
}

#[test]
fn builds_elsewhere_and_again_after_a_change() {
    let sandbox = translated();
    // Without the required flags, these would lose the stack trace.
    let make = "make -j2 -C moved/dist CFLAGS='-O1 -Wall -Werror -fomit-frame-pointer -ffast-math'";
    sandbox.shell("mv 'my app' moved; echo 'int mine;' > moved/src/mine.c");
    sandbox.shell(&format!("{make} install DESTDIR=\"$PWD/staged here\" PREFIX=/opt; {make} -q"));
    assert_eq!(sandbox.shell("'staged here/opt/bin/my app' you"), "Hello, you\n");
    sandbox.refuses("'moved/dist/build/my app'", &["Greeter.greeting(Greeter.java:4)", "Greeter.main(Greeter.java:8)"]);

    let changed = r#"return new Object() { String text() { return "Good day, "; } }.text() + names[0];"#;
    sandbox.write("Greeter.java", PROGRAM.replace(r#"return "Hello, " + names[0];"#, changed));
    sandbox.shell("javac -d classes Greeter.java; cezve translate -cp classes --main Greeter -o moved --name 'my app'");
    let commands = sandbox.shell(make);
    assert!((1..=5).contains(&commands.matches(" -c ").count()), "{commands}");
    assert_eq!(sandbox.shell("'moved/dist/build/my app' you"), "Good day, you\n");

    sandbox.shell("make -C moved/dist clean; test ! -e moved/dist/build; test -s moved/src/mine.c");
    sandbox.refuses("cezve translate -cp classes --main Greeter -o 'a$(b)'", &["a$(b)", "--name"]);
}

#[test]
fn static_executables_need_no_loader_and_keep_lines_for_debuggers() {
    let sandbox = Sandbox::new();
    sandbox.write("Greeter.java", PROGRAM);
    sandbox.shell("javac -d classes Greeter.java; cezve build --static -g -cp classes --main Greeter -o app");
    assert_eq!(sandbox.shell("./app you"), "Hello, you\n");
    assert!(!sandbox.shell("readelf --program-headers app").contains("INTERP"));
    let lines = sandbox.shell("readelf --debug-dump=decodedline app");
    assert!(lines.lines().any(|line| line.split_whitespace().take(2).eq(["Greeter.java", "4"])));
}
