//! The moment that a frame stands for.

use std::time::Duration;

use jiff::{SignedDuration, ZonedDateTime};
use phosphor_inputs::Moment;

/// The moment that a frame stands for. Only [`Tick::now`] reads a clock, so the same player serves
/// a window, a test and a video.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub(crate) step: Step,
    /// But for the scene's time, which the player's clock gives.
    pub(crate) moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// A reading of a clock that never goes back.
    Live(Duration),
    Fixed {
        frame: u32,
        fps: f64,
    },
}

impl Tick {
    /// Now, in the system's time zone.
    #[cfg(not(target_family = "wasm"))]
    pub fn now() -> Self {
        use std::sync::LazyLock;
        use std::time::Instant;

        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self::live(START.elapsed(), &ZonedDateTime::now())
    }

    /// A moment of your own clock. `monotonic` may count from anywhere, and `wall` gives `iDate`.
    ///
    /// A scene moves on by the time since the last tick, but by 0.25 s at most, so that a stall or a
    /// sleep does not make it jump.
    pub fn live(monotonic: Duration, wall: &ZonedDateTime) -> Self {
        Self::new(Step::Live(monotonic), wall)
    }

    /// Exactly frame number `frame` of a scene that started at `start` and runs at `fps`, which is
    /// held to 0.001 to 1,000,000. Such a frame waits for its pictures.
    pub fn fixed(frame: u32, fps: f64, start: &ZonedDateTime) -> Self {
        let fps = if fps.is_nan() { 60.0 } else { fps.clamp(1e-3, 1e6) };
        let wall = start.saturating_add(SignedDuration::from_secs_f64(f64::from(frame) / fps));
        Self::new(Step::Fixed { frame, fps }, &wall)
    }

    fn new(step: Step, wall: &ZonedDateTime) -> Self {
        let is_live = matches!(step, Step::Live(_));
        Self {
            step,
            moment: Moment { time_s: 0.0, now: wall.timestamp(), local: wall.datetime(), is_live },
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use jiff::tz::{self, TimeZone};

    use super::*;

    #[test]
    fn the_date_is_local_and_rolls_over_at_midnight() {
        let start = date(2030, 12, 31)
            .at(23, 59, 59, 0)
            .to_zoned_datetime(TimeZone::fixed(tz::offset(9)))
            .unwrap();
        assert_eq!(Tick::fixed(2, 4.0, &start).moment.date(), [2030.0, 11.0, 31.0, 86_399.5]);
        assert_eq!(Tick::fixed(5, 4.0, &start).moment.date(), [2031.0, 0.0, 1.0, 0.25]);
        assert!(Tick::fixed(9999, 10_000.0, &start).moment.date()[3] < 86_400.0);
    }

    #[test]
    fn no_rate_or_frame_overflows() {
        let start = date(9999, 1, 1).to_zoned_datetime(TimeZone::UTC).unwrap();
        for fps in [f64::NAN, 0.0, -1.0, f64::INFINITY, f64::MIN_POSITIVE] {
            assert_eq!(Tick::fixed(u32::MAX, fps, &start).moment.date()[0], 9999.0);
        }
    }
}
