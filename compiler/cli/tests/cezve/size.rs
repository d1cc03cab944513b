//! Programs that use ordinary tools stay closed, and outside the knot of some 10,000 methods at the JDK's heart.

use crate::sandbox::Sandbox;

/// The most methods that each of `tests/programs/tools` may compile.
const BUDGETS: &[(&str, usize)] = &[
    ("Expressions", 3400),
    ("Formats", 3300),
    ("Lookups", 3400),
    ("Pipelines", 3000),
    ("Pools", 3200),
    ("TemporaryFiles", 3800),
    ("Times", 4100),
];

#[test]
fn ordinary_tools_stay_small() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/programs/tools");
    sandbox.shell("javac -J-XX:TieredStopAtLevel=1 -proc:none -d classes *.java");
    for (program, budget) in BUDGETS {
        let why = |what: &str| sandbox.shell(&format!("cezve why {what} -cp classes --main {program}"));
        let tree = why("size");
        let methods: usize = tree.split(' ').next().unwrap().parse().unwrap();
        assert!(methods <= *budget, "{program} has outgrown {budget} methods\n{}{tree}", why("open"));
    }
}
