//! Where the time goes, for `--time-passes`.

use std::time::Instant;

/// The seconds of each phase, summed over all the times that it ran.
#[derive(Default)]
pub(crate) struct Timer {
    seconds: Vec<(&'static str, f64)>,
    running: Option<(&'static str, Instant)>,
}

impl Timer {
    /// Ends the phase before.
    pub(crate) fn begin(&mut self, phase: &'static str) {
        self.stop();
        self.running = Some((phase, Instant::now()));
    }

    pub(crate) fn stop(&mut self) {
        if let Some((phase, started)) = self.running.take() {
            self.add(phase, started.elapsed().as_secs_f64());
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.seconds.into_iter().for_each(|(phase, seconds)| self.add(phase, seconds));
    }

    pub(crate) fn table(&self) -> String {
        irstat_core::render_timings(&self.seconds)
    }

    fn add(&mut self, phase: &'static str, seconds: f64) {
        match self.seconds.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, sum)) => *sum += seconds,
            None => self.seconds.push((phase, seconds)),
        }
    }
}
