//! What a running executable tells about itself, and what it keeps to when threads race.

use crate::sandbox::{Sandbox, repository};

#[test]
fn logs_dumps_and_crash_reports() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/running");
    sandbox.shell(
        "javac -J-XX:TieredStopAtLevel=1 -nowarn Troubled.java && cezve build -cp . --main Troubled -o troubled",
    );

    let logged = sandbox.try_shell("CEZVE_OPTIONS='-Xmx32m -Xlog:gc' ./troubled allocate");
    assert_eq!(logged.stdout, format!("{}\n", 32 << 20));
    let kinds: Vec<_> = logged.stderr.lines().map(|line| line.split(' ').nth(2)).collect();
    assert_eq!((kinds.first(), kinds.last()), (Some(&Some("young")), Some(&Some("full"))), "{}", logged.stderr);

    for trouble in ["spin", "sleep"] {
        let dump = sandbox.shell(&format!(
            "await() {{ until grep -q \"$1\" {trouble}.txt; do kill -0 $process; sleep 0.02; done; }}
             ./troubled {trouble} > {trouble}.txt & process=$!
             await ready; kill -QUIT $process
             await Troubled.main; kill $process
             wait $process || echo status $?; cat {trouble}.txt"
        ));
        let phrases = ["status 143", "\"main\" #", &format!("\tat Troubled.{trouble}(Troubled.java:")];
        assert!(phrases.iter().all(|phrase| dump.contains(phrase)), "{dump}");
    }

    let crashed = sandbox.try_shell("ulimit -c 0; ./troubled crash || echo status $?");
    assert_eq!(crashed.stdout, "status 139\n");
    let phrases = ["SIGSEGV", "\tat Troubled.crash(Troubled.java:8)\n\tat Troubled.main("];
    assert!(phrases.iter().all(|phrase| crashed.stderr.contains(phrase)), "{}", crashed.stderr);
}

#[test]
fn the_c_compiler_keeps_the_memory_model() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "MemoryOrdering.java",
        std::fs::read(repository().join("tests/programs/threads/MemoryOrdering.java")).unwrap(),
    );
    let counts =
        sandbox.shell("javac -J-XX:TieredStopAtLevel=1 *.java && cezve run --release -cp . --main MemoryOrdering");
    assert_eq!(counts, "store buffering: 0\nmessage passing: 0\nfinal fields: 0\nmonitors exclude: 0\n");
}
