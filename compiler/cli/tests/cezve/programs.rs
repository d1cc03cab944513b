//! Holds the programs in `tests/programs/AREA` against the JDK: standard output and exit status must be the same.
//!
//! A build costs far more than a run, so an area's programs share one executable, whose main class chooses among them.
//! Every area goes through Cranelift, and `core` through the other ways too. With `CEZVE_PROGRAMS` set to `all`, `AREA`
//! or `AREA/Name`, those programs are instead built one by one, in every way.
//!
//! A first line `// vm: OPTIONS` gives a program's run-time options.

use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};
use std::{env, fs};

use crate::sandbox::{Outcome, Sandbox, repository};

const CHOOSER: &str = "Chooser";

#[test]
fn in_the_interpreter() {
    check_all(&["--backend", "interpreter"], |area| area == "core");
}

#[test]
fn through_cranelift() {
    check_all(&[], |_| true);
}

#[test]
fn through_c() {
    check_all(&["--backend", "c"], |area| area == "core");
}

#[test]
fn at_full_speed() {
    check_all(&["--release"], |area| area == "core");
}

#[test]
fn under_stress_through_both_back_ends() {
    check_all_with(&[], "-Xgc:stress=2000", |area| matches!(area, "core" | "memory" | "threads"));
    check_all_with(&["--backend", "c"], "-Xgc:stress=2000", |area| area == "core");
}

struct Area {
    name: String,
    programs: Vec<Program>,
    /// Holds `classes`.
    compiled: OnceLock<Sandbox>,
}

struct Program {
    source: PathBuf,
    name: String,
    options: String,
    /// Only a `static void main(String[])` can be called by the chooser.
    has_classic_main: bool,
    expected: OnceLock<Outcome>,
}

static AREAS: LazyLock<Vec<Area>> = LazyLock::new(|| {
    let children = |folder: PathBuf| {
        let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.file_stem().unwrap().display().to_string(), path))
    };
    let program = |(name, source): (String, PathBuf)| {
        let text = fs::read_to_string(&source).ok().filter(|_| source.extension().is_some_and(|it| it == "java"))?;
        let options = text.lines().next()?.strip_prefix("// vm: ").unwrap_or_default().to_owned();
        let has_classic_main = text.contains("\n    public static void main(String");
        Some(Program { source, name, options, has_classic_main, expected: OnceLock::new() })
    };
    let area = |(name, folder)| Area {
        name,
        programs: children(folder).filter_map(program).collect(),
        compiled: OnceLock::new(),
    };
    children(repository().join("tests/programs")).map(area).collect()
});

fn selection() -> Option<String> {
    env::var("CEZVE_PROGRAMS").ok()
}

fn check_all(flags: &[&str], is_routine: fn(&str) -> bool) {
    check_all_with(flags, "", is_routine);
}

fn check_all_with(flags: &[&str], options: &str, is_routine: fn(&str) -> bool) {
    let mut results = Vec::new();
    for area in AREAS.iter() {
        for program in &area.programs {
            let title = format!("{}/{}", area.name, program.name);
            if selection().map_or(is_routine(&area.name), |it| ["all", &area.name, &title].contains(&it.as_str())) {
                results
                    .push(area.check(program, flags, options).map_err(|difference| format!("{title}: {difference}")));
            }
        }
    }
    assert!(!results.is_empty(), "there is no such program");
    let failures: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{} failed\n{}", failures.len(), failures.join("\n"));
}

impl Area {
    fn classes(&self) -> PathBuf {
        let compile = || {
            let sandbox = Sandbox::new();
            let case = |program: &Program| format!("case \"{0}\" -> {0}.main(arguments);\n", program.name);
            let cases: String = self.programs.iter().filter(|program| program.has_classic_main).map(case).collect();
            let main = "public static void main(String[] arguments) throws Throwable";
            let chooser =
                format!("class {CHOOSER} {{ {main} {{ switch (System.getenv(\"PROGRAM\")) {{ {cases} }} }} }}");
            sandbox.write("Chooser.java", chooser);
            let mut javac = sandbox.command("javac");
            javac.args(["-J-XX:TieredStopAtLevel=1", "-proc:none", "-nowarn", "-d", "classes", "Chooser.java"]);
            let compiled = Outcome::of(javac.args(self.programs.iter().map(|program| &program.source)));
            assert_eq!(compiled.status, Some(0), "{}", compiled.stderr);
            sandbox
        };
        self.compiled.get_or_init(compile).path("classes")
    }

    fn check(&self, program: &Program, flags: &[&str], options: &str) -> Result<(), String> {
        let main = if program.has_classic_main && selection().is_none() { CHOOSER } else { &program.name };
        let run = |tool: &str, before: &[&str], after: &[&str]| {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command(tool);
            command.args(before).arg("-cp").arg(self.classes()).args(after).env("PROGRAM", &program.name);
            let inherited = env::var("CEZVE_OPTIONS").unwrap_or_default();
            Outcome::of(command.env("CEZVE_OPTIONS", format!("{} {options} {inherited}", program.options)))
        };
        let expected =
            program.expected.get_or_init(|| run("java", &Vec::from_iter(program.options.split_whitespace()), &[main]));
        // The cache of `cezve run` is what lets programs share an executable.
        let actual = run("cezve", &["run", "--main", main], flags);
        let (theirs, ours) = (expected.stdout.split('\n'), actual.stdout.split('\n').chain(["(nothing more)"]));
        match theirs.zip(ours).zip(1..).find(|((theirs, ours), _)| theirs != ours) {
            Some(((theirs, ours), line)) => {
                Err(format!("line {line}\n  java:  {theirs}\n  cezve: {ours}\n{}", actual.stderr))
            }
            None if (actual.status, &actual.stdout) == (expected.status, &expected.stdout) => Ok(()),
            None => Err(format!("java ended with {:?}, and cezve with {actual:?}", expected.status)),
        }
    }
}
