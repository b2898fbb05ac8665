//! `-ftime-report`.

use std::{
    path::Path,
    time::{Duration, Instant},
};

/// Charges the time between two laps to the stage that the second names.
pub struct Stopwatch {
    last_lap: Instant,
    stages: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_lap: Instant::now(), stages: Vec::new() }
    }

    pub fn lap(&mut self, stage: &'static str) {
        let now = Instant::now();
        self.stages.push((stage, now - std::mem::replace(&mut self.last_lap, now)));
    }

    pub fn report(&self, subject: &Path) -> String {
        let total: Duration = self.stages.iter().map(|&(_, time)| time).sum();
        let line = |&(stage, time): &(&str, Duration)| {
            let (milliseconds, share) = (time.as_secs_f64() * 1e3, time.div_duration_f64(total));
            format!("  {stage:<12}{milliseconds:>10.2} ms{:>6.1}%\n", share * 1e2)
        };
        let lines: String = self.stages.iter().chain(&[("total", total)]).map(line).collect();
        format!("Wall time for {}:\n{lines}", subject.display())
    }
}
