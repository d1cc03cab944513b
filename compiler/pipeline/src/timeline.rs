//! Announces the phases of a build, and times them.

use std::time::{Duration, Instant};

use crate::{Event, Job, Phase};

pub struct Timeline<'a> {
    listener: &'a (dyn Fn(Event) + Sync),
    starts: Vec<(Phase, Instant)>,
}

impl<'a> Timeline<'a> {
    pub fn new(job: &Job<'a>) -> Self {
        Timeline { listener: job.listener, starts: Vec::new() }
    }

    pub fn start(&mut self, phase: Phase) {
        (self.listener)(Event::Started(phase));
        self.starts.push((phase, Instant::now()));
    }

    pub fn finish(&self) -> Vec<(Phase, Duration)> {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([Instant::now()]);
        self.starts.iter().zip(ends).map(|(&(phase, start), end)| (phase, end - start)).collect()
    }
}
