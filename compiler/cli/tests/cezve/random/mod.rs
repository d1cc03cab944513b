//! Random programs must print the same on the JDK, in the interpreter and through both back ends.
//! `CEZVE_SEEDS=FIRST..END` tries more of them.

mod generator;

use crate::sandbox::Sandbox;

const METHODS: usize = 60;

#[test]
fn every_executor_agrees_with_the_jdk() {
    let seeds = std::env::var("CEZVE_SEEDS").unwrap_or("0..1".into());
    let (first, end) = seeds.split_once("..").expect("CEZVE_SEEDS is a range");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let sandbox = Sandbox::new();
        sandbox.write("Prelude.java", include_str!("Prelude.java"));
        sandbox.write("Random.java", generator::program(seed, METHODS));
        sandbox.shell("javac -J-XX:TieredStopAtLevel=1 -nowarn -d classes *.java 2>&1");
        let expected = sandbox.shell("java -Xint -cp classes Random");
        let cezve = "CEZVE_OPTIMISER=verify CEZVE_PROFILE=counts cezve run -cp classes --main Random";
        for flags in ["--backend interpreter", "--pgo-instrument", "--pgo counts", "", "--release"] {
            let actual = sandbox.shell(&format!("{cezve} {flags}"));
            let difference = expected.lines().zip(actual.lines()).find(|(theirs, ours)| theirs != ours);
            assert!(actual == expected, "seed {seed} with `{flags}`: {difference:?}");
        }
    }
}
