//! CPU load, memory and battery.
//!
//! ```
//! let load = phosphor_inputs::system::Counters::new().read();
//! assert!(load.memory > 0.0 && load.memory < 1.0);
//! ```

use std::time::{Duration, Instant};

use starship_battery::State;
use sysinfo::{MINIMUM_CPU_UPDATE_INTERVAL, MemoryRefreshKind};

use crate::worker::Worker;

const READ_EVERY: Duration = Duration::from_millis(500);

/// How busy the machine is. The default is an idle one with no battery.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    /// The share of all cores that was in use since the reading before, from 0 to 1.
    pub cpu: f32,
    /// The share of memory that is not available to programs, from 0 to 1.
    pub memory: f32,
    /// The charge of the machine's own batteries together, from 0 to 1. A mouse's does not count.
    pub battery: Option<f32>,
    /// Whether it runs on them.
    pub is_on_battery: bool,
}

impl Load {
    /// `iSystem`.
    pub fn to_vec4(self) -> [f32; 4] {
        [self.cpu, self.memory, self.battery.unwrap_or(1.0), self.is_on_battery.into()]
    }
}

/// Reads the system's counters when it is asked to. For a frame loop, use a [`Watch`].
#[derive(Debug)]
pub struct Counters {
    /// Nothing where the system has no counters.
    system: Option<sysinfo::System>,
    read_at: Instant,
}

impl Counters {
    /// Starts counting.
    pub fn new() -> Self {
        let mut system = sysinfo::System::new().ok();
        system.iter_mut().for_each(sysinfo::System::refresh_cpu_usage);
        Self { system, read_at: Instant::now() }
    }

    /// CPU load is a difference, so this waits until the reading before is about 0.2 s old.
    pub fn read(&mut self) -> Load {
        std::thread::sleep(MINIMUM_CPU_UPDATE_INTERVAL.saturating_sub(self.read_at.elapsed()));
        let mut load = Load::default();
        if let Some(system) = &mut self.system {
            system.refresh_cpu_usage();
            system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
            load.cpu = share(system.global_cpu_usage(), 100.0);
            load.memory = share(system.used_memory() as f32, system.total_memory() as f32);
        }
        self.read_at = Instant::now();

        // They are listed anew each time, as one may be taken out.
        let batteries = starship_battery::Manager::new().and_then(|manager| manager.batteries());
        let batteries = batteries.into_iter().flatten().flatten().map(|battery| {
            (battery.state_of_charge().value, battery.energy_full().value, battery.state())
        });
        (load.battery, load.is_on_battery) = together(batteries);
        load
    }
}

impl Default for Counters {
    fn default() -> Self {
        Self::new()
    }
}

fn share(part: f32, whole: f32) -> f32 {
    if (part / whole).is_finite() { (part / whole).clamp(0.0, 1.0) } else { 0.0 }
}

/// The charge of batteries, each given with its capacity, and whether they power the machine.
fn together(batteries: impl IntoIterator<Item = (f32, f32, State)>) -> (Option<f32>, bool) {
    let (mut held, mut capacity, mut drains, mut fills) = (0.0, 0.0, false, false);
    for (charge, size, state) in batteries {
        // Some tell a charge and no capacity.
        let size = size.max(1.0);
        (held, capacity) = (held + share(charge, 1.0) * size, capacity + size);
        drains |= state == State::Discharging;
        fills |= state == State::Charging;
    }
    ((capacity > 0.0).then(|| share(held, capacity)), drains && !fills)
}

/// Reads the counters twice a second on a thread of its own, for as long as it is looked at.
#[derive(Debug)]
pub struct Watch {
    worker: Worker<(), Load>,
    load: Load,
    due: Instant,
}

impl Watch {
    /// Returns at once.
    pub fn start() -> Self {
        let mut counters = None;
        let worker =
            Worker::start("system", move |()| counters.get_or_insert_with(Counters::new).read());
        Self { worker, load: Load::default(), due: Instant::now() }
    }

    /// The latest reading; the default for the first 0.2 s. It never waits or allocates.
    pub fn latest(&mut self) -> Load {
        self.load = self.worker.take(false).unwrap_or(self.load);
        let now = Instant::now();
        if now >= self.due && !self.worker.is_busy() {
            self.worker.give(());
            // Late frames do not slow the pace, and a pause is not made up for.
            self.due = (self.due + READ_EVERY).max(now + READ_EVERY / 2);
        }
        self.load
    }
}

#[cfg(test)]
mod tests {
    use State::{Charging, Discharging, Empty, Full, Unknown};

    use super::*;

    #[test]
    fn batteries_count_by_their_size() {
        assert_eq!(together([]), (None, false));
        assert_eq!(together([(0.5, 9e4, Discharging)]), (Some(0.5), true));
        assert_eq!(together([(1.0, 3e4, Unknown), (0.0, 1e4, Discharging)]), (Some(0.75), true));
        assert_eq!(together([(0.5, 1e4, Charging), (0.5, 1e4, Discharging)]), (Some(0.5), false));
        assert_eq!(together([(1.04, 0.0, Full)]), (Some(1.0), false));
        assert_eq!(together([(f32::NAN, f32::NAN, Empty)]), (Some(0.0), false));
    }

    #[test]
    fn a_busy_core_shows() {
        let (mut counters, start) = (Counters::new(), Instant::now());
        while start.elapsed() < Duration::from_millis(300) {}
        assert!(counters.read().cpu > 0.0);
    }
}
