//! Fading a scene in from black and out to it.

pub(crate) const FADE_S: f64 = 1.0;

/// Where `iFade` comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fade {
    /// In over a scene's first second, and out over its last if it has an end.
    #[default]
    Timed,
    /// Always this, from 0 for black to 1. Stills and thumbnails want 1.
    Fixed(f32),
}

impl Fade {
    pub(crate) fn at(self, time_s: f64, end_s: f64) -> f32 {
        match self {
            Self::Fixed(fade) => fade.clamp(0.0, 1.0),
            Self::Timed => {
                let x = (time_s.min(end_s - time_s) / FADE_S).clamp(0.0, 1.0);
                (x * x * (3.0 - 2.0 * x)) as f32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_fades_are_smoothsteps_inside_the_duration() {
        let at = |time_s| Fade::Timed.at(time_s, 10.0);
        assert_eq!(
            [0.0, 0.25, 0.5, 1.0, 9.0, 9.75, 10.0, 11.0].map(at),
            [0.0, 0.15625, 0.5, 1.0, 1.0, 0.15625, 0.0, 0.0]
        );
        assert_eq!(Fade::Timed.at(1e9, f64::INFINITY), 1.0);
    }

    #[test]
    fn a_short_scene_turns_back_halfway() {
        assert_eq!(
            [0.25, 0.5, 0.75].map(|time_s| Fade::Timed.at(time_s, 1.0)),
            [0.15625, 0.5, 0.15625]
        );
    }
}
