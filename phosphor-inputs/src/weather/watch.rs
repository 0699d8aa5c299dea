//! A forecast that keeps itself fresh.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::{Forecast, MetNorway, Problem, Update};
use crate::Event;
use crate::place::Place;
use crate::worker::Worker;

const SOONEST_LOOK: Duration = Duration::from_secs(1);
/// An `Instant` may stand still while the machine sleeps, so the cache is looked at this often.
const LATEST_LOOK: Duration = Duration::from_secs(60);

/// The forecast for one place, renewed on a thread of its own for as long as it is looked at.
#[derive(Debug)]
pub struct Watch {
    worker: Worker<(), Update>,
    forecast: Option<Forecast>,
    due: Instant,
    /// The cause that was last told of, until all is well again.
    cause: Option<String>,
    has_warned: bool,
    event: Option<Event>,
}

impl Watch {
    pub(super) fn start(client: MetNorway, place: Place) -> Self {
        let mut is_first = true;
        let worker = Worker::start("weather", move |()| {
            let now = Timestamp::now();
            // What is stored shows at once, and not after a request that may stall.
            match std::mem::take(&mut is_first).then(|| client.stored(&place)).flatten() {
                None => client.update(&place, now),
                forecast => Update { forecast, problem: None, is_retiring: false, next: now },
            }
        });
        Self {
            worker,
            forecast: None,
            due: Instant::now(),
            cause: None,
            has_warned: false,
            event: None,
        }
    }

    /// The last good forecast. It never waits, and allocates nothing.
    pub fn latest(&mut self) -> Option<&Forecast> {
        if let Some(update) = self.worker.take(false) {
            self.accept(update);
        }
        if Instant::now() >= self.due && !self.worker.is_busy() {
            self.worker.give(());
        }
        self.forecast.as_ref()
    }

    /// What has gone wrong, if that is news. A failure that goes on is told once.
    pub fn take_event(&mut self) -> Option<Event> {
        self.event.take()
    }

    fn accept(&mut self, update: Update) {
        let wait = Duration::try_from(Timestamp::now().duration_until(update.next)).ok();
        self.due = Instant::now() + wait.unwrap_or_default().clamp(SOONEST_LOOK, LATEST_LOOK);
        self.forecast = update.forecast.or(self.forecast.take());
        if let Some(problem) = update.problem {
            let cause = match &problem {
                Problem::BackingOff { reason, .. } => reason.clone(),
                problem => problem.to_string(),
            };
            if self.cause.replace(cause) != self.cause {
                self.event = Some(Event::Weather(problem));
            }
        } else if wait.is_some() {
            self.cause = None;
        }
        if update.is_retiring && !std::mem::replace(&mut self.has_warned, true) {
            self.event = Some(Event::WeatherRetiring);
        }
    }
}
