//! An executable takes its locale, zone and encodings from the process that runs it, as `java` does.

use crate::sandbox::Sandbox;

const SURROUNDINGS: &str = r#"
import java.nio.file.*;
import java.time.*;

public class Surroundings {
    public static void main(String[] arguments) throws Exception {
        System.out.println(ZoneId.systemDefault() + " " + java.util.Locale.getDefault() + " " + System.getProperty("native.encoding"));
        System.out.println(arguments[0] + " " + arguments[0].length() + " \u20ac " + System.getenv("WORD").length());
        System.out.println(new java.io.File(arguments[0]).exists() + " " + Path.of("").toAbsolutePath().getFileName());
        while (arguments.length > 1 && !System.out.checkError()) {
            System.out.println("until the pipe closes");
        }
        System.err.println("finished");
    }
}"#;

#[test]
fn the_locale_the_zone_and_a_closed_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("Surroundings.java", SURROUNDINGS);
    sandbox.shell(
        "javac Surroundings.java; cezve build -q -cp . --main Surroundings -o ours; mkdir inner; touch inner/né",
    );
    for settings in ["LC_ALL=C.UTF-8 TZ=Asia/Tokyo", "LC_ALL=C TZ=:America/Lima", "LC_ALL=xx_XX TZ=GMT+3"] {
        let output = |program: &str| {
            let command = format!("{settings} WORD=été {program} né");
            sandbox.shell(&format!("cd inner; {command} 2>&1; {command} more 2>errors | head -n 1; cat errors"))
        };
        assert_eq!(output("../ours"), output("java -cp .. Surroundings"), "{settings}");
    }
}

#[test]
fn awt_says_that_it_is_not_supported() {
    let sandbox = Sandbox::new();
    sandbox.write("Window.java", "class Window { void main() { new javax.swing.JFrame(); } }");
    sandbox.shell("javac Window.java");
    sandbox.refuses("cezve run --backend interpreter -cp . --main Window", &["cezve does not support AWT"]);
}
