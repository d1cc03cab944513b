//! What a build says while it runs, and when it is done.

use std::time::Duration;

#[derive(Clone, Debug)]
pub enum Event {
    Started(Phase),
    Warning(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Boot,
    Analyse,
    Optimise,
    Compile,
    Image,
    Link,
}

impl Phase {
    pub const ALL: [Phase; 6] =
        [Phase::Boot, Phase::Analyse, Phase::Optimise, Phase::Compile, Phase::Image, Phase::Link];

    pub fn description(self) -> &'static str {
        match self {
            Phase::Boot => "starting the JDK",
            Phase::Analyse => "finding reachable code",
            Phase::Optimise => "optimising",
            Phase::Compile => "generating code",
            Phase::Image => "writing the heap image",
            Phase::Link => "linking",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Why the program is open, if it is.
    pub open_because: Option<String>,
    /// The size of the executable or library, or of the project's sources.
    pub bytes: u64,
    pub methods: usize,
    pub phases: Vec<(Phase, Duration)>,
    pub classes: Vec<ClassSize>,
    /// The size of the class files and resources that an open executable carries.
    pub archive_bytes: u64,
    /// Classes that reachable code names and the class path lacks.
    pub missing_classes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ClassSize {
    /// The name of its jar, folder or module.
    pub container: String,
    /// As in `java.lang.String`.
    pub name: String,
    pub code_bytes: u64,
    /// Its type descriptor, and its instances in the heap image.
    pub data_bytes: u64,
}
