//! Each mistake gets a message with its cause and its remedy, and leaves the output as it was.

use std::fs;

use crate::sandbox::Sandbox;

fn hello() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Hello.java",
        "class Hello { static void main() { Part.greet(); } }\nclass Part { static void greet() { IO.println(1); } }",
    );
    sandbox.shell("javac -d classes Hello.java; jar cf plain.jar -C classes .; jar cfe app.jar Hello -C classes .");
    sandbox.write("out", "as it was");
    sandbox
}

#[test]
fn bad_arguments() {
    let sandbox = hello();
    sandbox.shell("head -c 400 app.jar > short.jar; mkdir empty");
    for (arguments, phrases) in [
        ("plain.jar", ["plain.jar has no Main-Class", "--main"]),
        ("-cp classes", ["no main class", "--main"]),
        ("absent.jar", ["absent.jar does not exist", "Check the path"]),
        ("short.jar", ["short.jar is truncated", "again"]),
        ("app.jar --jdk empty", ["not a JDK 25", "Install"]),
        ("app.jar -Xmxlots", ["-Xmxlots", "-Xmx512m"]),
        ("app.jar --natives absent", ["absent is not a folder", "cezve skeletons"]),
        ("@absent", ["argument file", "absent"]),
    ] {
        sandbox.refuses(&format!("cezve build {arguments} -o out"), &phrases);
    }
    sandbox.refuses("cezve build app.jar -o ./app.jar", &["is an input", "-o"]);
    assert_eq!(sandbox.read("out"), "as it was");
}

#[test]
fn bad_classes() {
    let sandbox = hello();
    sandbox.refuses("cezve build -cp classes --main Absent -o out", &["Absent", "-cp"]);
    sandbox.refuses("cezve build -cp classes --main Part -o out", &["Part", "main"]);
    sandbox.refuses("CC=absent cezve build app.jar -o out", &["C compiler", "Install"]);
    for class in ["Hello", "Part"] {
        let path = format!("classes/{class}.class");
        let good = fs::read(sandbox.path(&path)).unwrap();
        sandbox.write(&path, &good[..good.len() / 2]);
        sandbox.refuses("cezve build -cp classes --main Hello -o out", &[class, "truncated", "again"]);
        sandbox.write(&path, [&good[..7], &[70], &good[8..]].concat());
        sandbox.refuses("cezve build -cp classes --main Hello -o out", &[class, "70", "--release 25"]);
        sandbox.write(&path, good);
    }
    assert_eq!(sandbox.read("out"), "as it was");
}

#[test]
fn a_missing_class_gets_a_note() {
    let build = hello().try_shell("rm classes/Part.class; cezve build -cp classes --main Hello -o out");
    assert!(build.status == Some(0) && build.stderr.contains("Part is not on the class path"), "{build:?}");
}

#[test]
fn damaged_and_oversized_jars() {
    let sandbox = hello();
    let jar = fs::read(sandbox.path("app.jar")).unwrap();
    let record = jar.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    let (checksum, size) = (record + 16, record + 24);
    for (at, value, phrase) in [(checksum, 1u32, "checksum"), (size, 2 << 30, "1 GiB"), (size, 500 << 20, "100 times")]
    {
        sandbox.write("bad.jar", [&jar[..at], &value.to_le_bytes(), &jar[at + 4..]].concat());
        sandbox.refuses("ulimit -t 5; cezve build bad.jar -o out", &["bad.jar", phrase]);
    }
    assert_eq!(sandbox.read("out"), "as it was");
}

#[test]
fn an_interrupted_build_leaves_nothing() {
    let sandbox = hello();
    sandbox.write("interrupt", "#!/bin/sh\nkill -TERM $PPID\n");
    sandbox.shell("chmod +x interrupt; mkdir tmp; ! TMPDIR=$PWD/tmp CC=./interrupt cezve build app.jar -o out");
    sandbox.shell("until rmdir tmp; do sleep 0.1; done");
    assert_eq!(sandbox.read("out"), "as it was");
}

#[test]
fn a_write_that_fails_leaves_nothing() {
    let sandbox = hello();
    let build = "mkdir tmp; trap '' XFSZ; ulimit -f 100; TMPDIR=$PWD/tmp cezve build app.jar -o out";
    sandbox.refuses(build, &["cannot write", "too large"]);
    sandbox.shell("rmdir tmp");
    assert_eq!(sandbox.read("out"), "as it was");
}

#[test]
fn two_builds_at_once_give_one_whole_executable() {
    let build = "cezve build app.jar -o out";
    assert_eq!(hello().shell(&format!("{build} & {build}; wait $!; ./out; ls -A | sed -n '/cezve/p'")), "1\n");
}
