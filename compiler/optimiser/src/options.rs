//! How hard to optimise, and the switches for finding a faulty pass.

use crate::Profile;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Spend build time and size on speed.
    pub release: bool,
    /// Count branches and receivers, for a later build.
    pub instrument: bool,
    pub profile: Option<Profile>,
    /// Hand every function back as it came.
    pub is_off: bool,
    pub disabled: Vec<Pass>,
    /// Run the verifier after each pass.
    pub verify: bool,
    /// Print the methods whose `class.name` contains this to standard error, after each pass.
    pub print: Option<String>,
}

/// What can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Inlining,
    Guards,
    Escape,
    Threading,
    Loops,
    Selects,
}

const PASSES: [(&str, Pass); 6] = [
    ("inlining", Pass::Inlining),
    ("guards", Pass::Guards),
    ("escape", Pass::Escape),
    ("threading", Pass::Threading),
    ("loops", Pass::Loops),
    ("selects", Pass::Selects),
];

impl Options {
    /// Reads the switches in `CEZVE_OPTIMISER`, and warns if it cannot.
    pub fn from_environment() -> Options {
        Options::parse(&std::env::var("CEZVE_OPTIMISER").unwrap_or_default()).unwrap_or_else(|message| {
            eprintln!("warning: CEZVE_OPTIMISER is ignored: {message}");
            Options::default()
        })
    }

    /// Commas separate the switches: `off`, `verify`, `release`, `print=TEXT` and `no-PASS`.
    pub fn parse(switches: &str) -> Result<Options, String> {
        let mut options = Options::default();
        for switch in switches.split(',').map(str::trim).filter(|switch| !switch.is_empty()) {
            let pass = PASSES.iter().find(|(name, _)| switch.strip_prefix("no-") == Some(name));
            match (switch, switch.strip_prefix("print="), pass) {
                ("off", ..) => options.is_off = true,
                ("verify", ..) => options.verify = true,
                ("release", ..) => options.release = true,
                (_, Some(text), _) => options.print = Some(text.into()),
                (.., Some(&(_, pass))) => options.disabled.push(pass),
                _ => return Err(format!("there is no switch `{switch}`")),
            }
        }
        Ok(options)
    }

    pub(crate) fn runs(&self, pass: Pass) -> bool {
        !self.disabled.contains(&pass)
    }
}
