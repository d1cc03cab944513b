//! The phases that do not depend on the back end.

use std::fs;
use std::path::{Path, PathBuf};

use cezve_analysis::Analysis;
use cezve_image::Layout;
use cezve_ir::Function;
use cezve_optimiser::{Optimised, Profile};
use cezve_snapshot::Snapshot;

use crate::natives::Natives;
use crate::timeline::Timeline;
use crate::{Error, Event, Job, Options, Phase, Result, World};

pub struct Analysed {
    pub snapshot: Snapshot,
    pub analysis: Analysis,
    pub functions: Vec<Function>,
    pub natives: Natives,
}

impl Analysed {
    pub fn new(
        job: &Job,
        project: Option<&Path>,
        profile: Option<&Profile>,
        timeline: &mut Timeline,
    ) -> Result<Analysed> {
        let options = job.options;
        timeline.start(Phase::Boot);
        let snapshot = Snapshot::boot(job.source, &options.java_options)?;
        let main = options.main_class.as_deref().map(|class| snapshot.main_method(class)).transpose()?;

        timeline.start(Phase::Analyse);
        let open = match options.world {
            World::Auto => None,
            World::Closed => Some(false),
            World::Open => Some(true),
        };
        let natives = Natives::new(job, &snapshot, project)?;
        let interpreted = profile.map(|profile| profile.interpreted.clone()).unwrap_or_default();
        let mut wanted =
            cezve_analysis::Options { main, open, release: options.release, interpreted, ..Default::default() };
        natives.add_roots(&mut wanted);
        let (analysis, functions) = cezve_analysis::analyse(&snapshot, &wanted);
        refuse_unreadable(job, &analysis)?;
        natives.warn(job, &analysis);
        warn_of_left_out(job, &analysis);
        Ok(Analysed { snapshot, analysis, functions, natives })
    }
}

fn warn_of_left_out(job: &Job, analysis: &Analysis) {
    const SHOWN: usize = 8;
    let calls = analysis.left_out();
    if !calls.is_empty() {
        let mut text = "with --world closed, these throw if they look something up:".to_owned();
        calls.iter().take(SHOWN).for_each(|call| text += &format!("\n  {call}"));
        if calls.len() > SHOWN {
            text += &format!("\n  and {} more", calls.len() - SHOWN);
        }
        (job.listener)(Event::Warning(
            text + "\nWithout the flag they all work, and `cezve why open` shows the calls.",
        ));
    }
}

/// A missing class is often an optional one, but a class that cannot be read is a mistake.
fn refuse_unreadable(job: &Job, analysis: &Analysis) -> Result<()> {
    let locate = |problem: &String| {
        let class = problem.split([':', ' ']).next().unwrap_or_default().replace('.', "/");
        match job.source.on_class_path(&format!("{class}.class")).first() {
            Some(container) => format!("in {}, {problem}", job.source.containers()[container.0 as usize].name),
            None => problem.clone(),
        }
    };
    let problems: Vec<_> = analysis.unreadable_classes.iter().map(locate).collect();
    if problems.is_empty() { Ok(()) } else { Err(Error::Program(problems.join("\n"))) }
}

pub fn optimiser_options(options: &Options) -> Result<cezve_optimiser::Options> {
    let read = |path: &PathBuf| {
        let bytes = fs::read(path).map_err(Error::file("read", path))?;
        let refuse = |reason| Error::Program(format!("cannot use the profile {}: {reason}", path.display()));
        Profile::parse(&String::from_utf8_lossy(&bytes)).map_err(refuse)
    };
    let (release, instrument, profile) =
        (options.release, options.instrument, options.profile.as_ref().map(read).transpose()?);
    Ok(cezve_optimiser::Options { release, instrument, profile, ..cezve_optimiser::Options::from_environment() })
}

pub fn optimise<'a>(
    options: &cezve_optimiser::Options,
    analysis: &'a Analysis,
    functions: Vec<Function>,
) -> (Layout<'a>, Vec<Function>) {
    let Optimised { mut functions, summaries } =
        cezve_optimiser::optimise(functions, &analysis.roots, analysis, options);
    let layout = Layout::new(analysis, &mut functions, summaries);
    cezve_lower::forget_dead_references(&mut functions, &layout);
    (layout, functions)
}
