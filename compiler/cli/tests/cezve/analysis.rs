//! What the analysis includes, and how it explains that.

use crate::sandbox::Sandbox;

fn compiled(main: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", main);
    sandbox.shell("javac -d classes Main.java");
    sandbox
}

fn why(sandbox: &Sandbox, what: &str) -> String {
    sandbox.shell(&format!("cezve why '{what}' -cp classes --main Main"))
}

#[test]
fn constant_lookups_leave_a_program_closed() {
    let sandbox = compiled(
        r#"
        import java.lang.invoke.*;
        import java.util.*;

        class Main {
            enum Early { A, B }
            enum Late { C, D; static final long START = System.nanoTime(); }
            static class Named { static { IO.println("initialised"); } }
            static class Unused { public String toString() { return "unused"; } }

            static final long START = System.nanoTime();
            static final VarHandle COUNT;
            static {
                try {
                    COUNT = MethodHandles.lookup().findVarHandle(Main.class, "count", int.class);
                } catch (ReflectiveOperationException exception) {
                    throw new AssertionError(exception);
                }
            }
            volatile int count;

            static void main(String[] arguments) throws Exception {
                IO.println(EnumSet.allOf(Early.class) + " " + Enum.valueOf(Late.class, arguments[0]));
                IO.println(Class.forName("Main$Named").getSimpleName());
                try {
                    Class.forName("Absent");
                } catch (ClassNotFoundException exception) {
                    IO.println(exception);
                }
                Main main = new Main();
                COUNT.getAndAdd(main, 2);
                IO.println(main.count + " " + ((Object) arguments instanceof Unused));
            }
        }"#,
    );
    assert_eq!(why(&sandbox, "open"), "The program is closed.\n");
    assert_eq!(why(&sandbox, "Main$Unused"), "Main$Unused is not in the program.\n");
    let chain = why(&sandbox, "java.util.EnumSet.allOf");
    assert!(chain.contains("from Main.main(") && chain.ends_with("the start of the program\n"), "{chain}");
    assert!(why(&sandbox, "size").contains(" Main.main\n"));
    assert_eq!(sandbox.shell("cezve run -cp classes --main Main -- D"), sandbox.shell("java -cp classes Main D"));
}

#[test]
fn a_lookup_by_a_computed_name_needs_an_open_program() {
    let sandbox =
        compiled("class Main { static void main(String[] names) throws Exception { Class.forName(names[0]); } }");
    let chain = why(&sandbox, "open");
    assert!(chain.starts_with("The program is open\n") && chain.contains("java.lang.Class.forName"), "{chain}");

    let build = sandbox.try_shell("cezve build -cp classes --main Main --world closed -o closed");
    assert!(build.stderr.contains("Main.main calls java.lang.Class.forName"), "{}", build.stderr);
    sandbox.refuses("./closed Main", &["ClassNotFoundException: Main is left out", "--world auto"]);
}

#[test]
fn each_lookup_that_is_left_out_throws_its_standard_exception() {
    let sandbox = compiled(
        r#"import java.lang.invoke.*;
        class Main {
            static void attempt(java.util.concurrent.Callable<?> lookup) {
                try { lookup.call(); } catch (Exception failure) { System.out.println(failure); }
            }
            static void main(String[] names) {
                attempt(() -> Main.class.getClassLoader().loadClass(names[0]));
                attempt(() -> Main.class.getDeclaredMethod(names[0]));
                attempt(() -> Main.class.getConstructor());
                attempt(() -> Main.class.getField(names[0]));
                attempt(() -> MethodHandles.lookup().findGetter(Main.class, names[0], int.class));
                attempt(() -> Main.class.getDeclaredMethods());
            }
        }"#,
    );
    sandbox.try_shell("cezve build -cp classes --main Main --world closed -o closed");
    let expected = [
        "ClassNotFoundException: x ",
        "NoSuchMethodException: Main.x ",
        "NoSuchMethodException: Main.<init> ",
        "NoSuchFieldException: Main.x ",
        "NoSuchFieldException: Main.x ",
        "UnsupportedOperationException: ",
    ];
    let printed = sandbox.shell("./closed x");
    assert_eq!(printed.lines().count(), expected.len(), "{printed}");
    for (line, start) in printed.lines().zip(expected) {
        assert!(line.contains(start) && line.contains("Build with --world auto"), "{line}");
    }
}

#[test]
fn a_method_that_is_looked_up_by_a_constant_name_is_compiled() {
    let sandbox = compiled(
        r#"class Main {
            void wanted() {}
            void other() {}
            static void main() throws Exception { Main.class.getDeclaredMethod("wanted").invoke(new Main()); }
        }"#,
    );
    assert!(why(&sandbox, "Main.wanted").contains("from Main.main("));
    assert!(!why(&sandbox, "Main.other").contains("from Main.main("));
}
