//! When a frame is.

use jiff::Timestamp;
use jiff::civil::DateTime;

/// The time that inputs are asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Seconds since the scene started.
    pub time_s: f64,
    /// The instant, for the sun and the weather.
    pub now: Timestamp,
    /// The same, as a clock on the wall shows it.
    pub local: DateTime,
    /// A live frame waits for nothing. Any other waits for its text, photos and video.
    pub is_live: bool,
}

impl Moment {
    /// `iDate`: year, month from 0, day from 1, and seconds since local midnight.
    pub fn date(&self) -> [f32; 4] {
        const DAY_S: f32 = 86_400.0;
        let seconds = self.local.duration_since(self.local.start_of_day()).as_secs_f64() as f32;
        [
            self.local.year().into(),
            (self.local.month() - 1).into(),
            self.local.day().into(),
            seconds.min(DAY_S.next_down()),
        ]
    }
}

/// The first frame of a still, at noon UTC on 21 June 2026.
impl Default for Moment {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            now: Timestamp::constant(1_782_043_200, 0),
            local: jiff::civil::datetime(2026, 6, 21, 12, 0, 0, 0),
            is_live: false,
        }
    }
}
