//! What the manual and the samples show, from an installed copy where that matters.

use std::fs;

use crate::sandbox::{Sandbox, repository};

#[test]
fn the_tarball_does_what_the_manual_shows() {
    let sandbox = Sandbox::new();
    sandbox.copy("samples/wordcount");
    let package = repository().join("scripts/package");
    sandbox.shell(&format!("'{}' . \"$(dirname \"$(command -v cezve)\")\"; tar xf cezve-*.tar.gz", package.display()));
    sandbox.shell("test -s cezve-*/share/man/man1/cezve-build.1; javac -d classes src/*.java; jar cfe app.jar WordCount -C classes .");

    let manual = fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let commands: String = manual.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let printed = sandbox.shell(&format!("PATH=$(echo $PWD/cezve-*/bin):$PATH\n{commands}"));
    assert_eq!(printed.matches(&sandbox.shell("java -jar app.jar src/WordCount.java")).count(), 2, "{printed}");
    assert!(printed.contains("WordCount.main"), "{printed}");
    assert!(sandbox.read("app.html").contains("WordCount"));
}

#[test]
fn modules_find_their_services() {
    let sandbox = Sandbox::new();
    sandbox.write("src/app/module-info.java", "module app { uses Runnable; }");
    sandbox.write("src/app/a/Main.java", "package a; class Main { void main() { java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run); } }");
    sandbox.write("src/lib/module-info.java", "module lib { provides Runnable with b.Task; }");
    sandbox.write(
        "src/lib/b/Task.java",
        "package b; public class Task implements Runnable { public void run() { IO.println(\"found\"); } }",
    );
    sandbox.shell(
        "javac -d mods --module-source-path src -m app,lib; jar cfe mods/app.jar a.Main -C mods/app .; rm -r mods/app",
    );
    assert_eq!(sandbox.shell("cezve run -p mods -m app --backend interpreter"), "found\n");
    sandbox.refuses("cezve run -p mods -m lib", &["no module lib declares a main class", "lib/CLASS"]);
}

#[test]
fn builds_are_reproducible_and_make_knows_their_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("Hello.java", "class Hello { void main() { IO.println(\"Hello\"); } }");
    sandbox.write(
        "Makefile",
        "app:\n\tcezve build -cp 'my #1 $$classes' --main Hello -o app --depfile app.d\n-include app.d\n",
    );
    sandbox.shell("javac -d 'my #1 $classes' Hello.java; mkdir other; cp -R Makefile my* other; make; make -q");
    sandbox.shell("CEZVE_CACHE=cache USER=other make -C other; cmp app other/app");
    sandbox.shell("touch -d tomorrow my*/Hello.class; ! make -q");
}

#[test]
fn run_builds_again_only_when_it_must() {
    let sandbox = Sandbox::new();
    let run = |word: &str| {
        sandbox.write(
            "A.java",
            format!("class A {{ void main(String[] words) {{ IO.println(\"{word} \" + words[0]); }} }}"),
        );
        sandbox.shell("javac -d classes A.java; CEZVE_CACHE=cache cezve run -cp classes --main A -- -Dx")
    };
    assert_eq!(run("one"), "one -Dx\n");
    assert_eq!(
        sandbox.shell(
            "touch mark; CEZVE_CACHE=cache cezve run -cp classes --main A -- a; find cache -name program -newer mark"
        ),
        "one a\n"
    );
    assert_eq!(
        sandbox.shell("truncate -s 100 cache/run/*/program; CEZVE_CACHE=cache cezve run -cp classes --main A -- b"),
        "one b\n"
    );
    assert_eq!(run("two"), "two -Dx\n");
}
