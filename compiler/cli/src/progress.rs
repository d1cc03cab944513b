//! What the command says on standard error: the current phase on a terminal, warnings, and a closing line.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use cezve_pipeline::{Event, Phase, Summary};

use crate::arguments::Common;

const ERASE_LINE: &str = "\r\x1B[K";

fn is_terminal() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|name| name != "dumb")
}

/// Writes a line in place of the current phase. Nobody may be listening, which is no reason to fail.
pub fn say(line: Arguments) {
    let _ = writeln!(io::stderr(), "{}{line}", if is_terminal() { ERASE_LINE } else { "" });
}

pub struct Progress {
    start: Instant,
    quiet: bool,
    verbose: bool,
}

impl Progress {
    pub fn new(common: &Common) -> Progress {
        Progress { start: Instant::now(), quiet: common.quiet, verbose: common.verbose }
    }

    pub fn show(&self, event: Event) {
        match event {
            _ if self.quiet => {}
            Event::Warning(text) => say(format_args!("warning: {text}")),
            Event::Started(phase) if is_terminal() => {
                let number = Phase::ALL.iter().take_while(|&&earlier| earlier != phase).count() + 1;
                let _ = write!(io::stderr(), "{ERASE_LINE}[{number}/{}] {}", Phase::ALL.len(), phase.description());
            }
            Event::Started(_) => {}
        }
    }

    pub fn erase(&self) {
        if is_terminal() {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }

    pub fn close(&self, output: &Path, summary: &Summary) {
        if self.quiet {
            return;
        }
        if self.verbose {
            for (phase, time) in &summary.phases {
                say(format_args!("{:7.2} s  {}", time.as_secs_f64(), phase.description()));
            }
            summary.missing_classes.iter().for_each(|class| say(format_args!("not on the class path: {class}")));
            summary.open_because.iter().for_each(|reason| say(format_args!("open because {reason}")));
        } else if let Some(first) = summary.missing_classes.first() {
            let others = if summary.missing_classes.len() > 1 { ", nor are others that -v lists" } else { "" };
            say(format_args!(
                "note: {first} is not on the class path{others}. Add jars with -cp unless they are optional."
            ));
        }
        say(format_args!(
            "Wrote {}: {:.1} MB, {} methods, {}, in {:.1} s",
            output.display(),
            summary.bytes as f64 / f64::from(1 << 20),
            summary.methods,
            if summary.open_because.is_some() { "open (see `cezve why open`)" } else { "closed" },
            self.start.elapsed().as_secs_f64()
        ));
    }
}
