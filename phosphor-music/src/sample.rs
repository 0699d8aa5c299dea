//! Eight bars of music, computed rather than recorded, for previews and tests.

use std::f32::consts::TAU;

use crate::math::{exp2, min, round};
use crate::{Error, RATES};

const SIXTEENTHS_PER_S: u64 = 8;
const SIXTEENTH_S: f32 = 1.0 / SIXTEENTHS_PER_S as f32;
const BARS: usize = 8;

/// A part has a character for each sixteenth of each bar, and a dot for a rest. For a drum, a digit
/// is how hard; for the bass, the semitones above the chord's root; for the tune, a note of `SCALE`.
type Part = [&'static [u8; 16]; BARS];

#[rustfmt::skip]
mod score {
    use super::{BARS, Part};

    pub(super) const KICK: Part = [b"9.......9.7.....", b"9.....7.9.......", b"9.......9.7.....", b"9.....7.9.....7.",
                                   b"9.......9.7.....", b"9.....7.9.......", b"9.......9.7.....", b"9.....7.9......."];
    pub(super) const SNARE: Part = [b"....9.......9...", b"....9.......9...", b"....9.......9...", b"....9.......9...",
                                    b"....9.......9...", b"....9.......9...", b"....9.......9...", b"....9.....6.8.99"];
    pub(super) const HIHAT: Part = [b"......9.6.9.6.9.", b"6.9.6.9.6.9.6.96", b"6.9.6.9.6.9.6.9.", b"6.9.6.9.6.9.6.96",
                                    b"......9.6.9.6.9.", b"6.9.6.9.6.9.6.96", b"6.9.6.9.6.9.6.9.", b"6.9.6.9.6......."];
    pub(super) const CRASH: Part = [b"9...............", b"................", b"7...............", b"................",
                                    b"9...............", b"................", b"7...............", b"................"];
    pub(super) const BASS: Part = [b"0..0..0.0.0...7.", b"0..0..0.0...7.0.", b"0..0..0.0.0...7.", b"0..0..0.0...4.7.",
                                   b"0..0..0.0.0...7.", b"0..0..0.0...7.0.", b"0..0..0.0.0...7.", b"0..0..0.0...7.4."];
    pub(super) const TUNE: Part = [b"4..2..4.7..6..4.", b"5..4..2.0...2...", b"4..2..4.6..4..2.", b"3.....1.....2.3.",
                                   b"4..2..4.7..8..9.", b"7.....5.4...5.7.", b"6..4..2.4..6..4.", b"3..1..3.1......."];
    /// A minor, F, C and G twice over, as MIDI notes: the bass's root, then the pad's three.
    pub(super) const CHORDS: [[u8; 4]; BARS / 2] = [[45, 57, 60, 64], [41, 57, 60, 65], [48, 55, 60, 64], [43, 55, 59, 62]];
    /// A minor, from the A above middle C.
    pub(super) const SCALE: [u8; 10] = [69, 71, 72, 74, 76, 77, 79, 81, 83, 84];
}

/// An endless loop of mono music: 16 s at 120 beats a minute, with all four drums, a bass, a pad and
/// a tune. Each sample depends on its index and the rate alone, and is the same on every platform.
///
/// ```
/// use phosphor_music::SampleMusic;
///
/// let first_second: Vec<f32> = SampleMusic::new(48_000)?.take(48_000).collect();
/// assert_eq!(SampleMusic::new(48_000)?.nth(16 * 48_000 + 500), Some(first_second[500]));
/// # Ok::<(), phosphor_music::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SampleMusic {
    rate: u32,
    /// The next sample, within the loop.
    index: u64,
}

impl SampleMusic {
    /// The music from its start, at this sample rate.
    ///
    /// # Errors
    /// The rate is outside [`RATES`].
    pub fn new(rate: u32) -> Result<Self, Error> {
        if RATES.contains(&rate) { Ok(Self { rate, index: 0 }) } else { Err(Error::Rate { rate }) }
    }

    /// Its sample rate in Hz.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    fn length(&self) -> u64 {
        u64::from(self.rate) * (16 * BARS) as u64 / SIXTEENTHS_PER_S
    }
}

/// At 48 kHz.
impl Default for SampleMusic {
    fn default() -> Self {
        Self { rate: 48_000, index: 0 }
    }
}

impl Iterator for SampleMusic {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let (rate, place) = (u64::from(self.rate), self.index * SIXTEENTHS_PER_S);
        let moment = Moment {
            sixteenth: (place / rate) as usize,
            since_s: (place % rate) as f32 / rate as f32 * SIXTEENTH_S,
            index: self.index as u32,
            highest_hz: 0.45 * rate as f32,
        };
        self.index = (self.index + 1) % self.length();
        Some(0.42 * (moment.drums() + moment.bass() + moment.pad() + moment.tune()))
    }

    /// It takes no time to skip.
    fn nth(&mut self, count: usize) -> Option<f32> {
        self.index = (self.index + count as u64 % self.length()) % self.length();
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

struct Moment {
    sixteenth: usize,
    since_s: f32,
    index: u32,
    highest_hz: f32,
}

impl Moment {
    /// The notes of a part within the last `reach` sixteenths, latest first: digit, bar and age in seconds.
    fn notes(&self, part: &'static Part, reach: usize) -> impl Iterator<Item = (u8, usize, f32)> {
        (0..reach).filter_map(move |back| {
            let at = (self.sixteenth + 16 * BARS - back) % (16 * BARS);
            Some((
                part[at / 16][at % 16].checked_sub(b'0')?,
                at / 16,
                self.since_s + back as f32 * SIXTEENTH_S,
            ))
        })
    }

    fn drums(&self) -> f32 {
        let hit = |part, reach, sound: &dyn Fn(f32) -> f32| {
            self.notes(part, reach)
                .next()
                .map_or(0.0, |(force, _, t)| f32::from(force) / 9.0 * sound(t))
        };
        let [hiss, before, earlier] = [0, 1, 2].map(|back| noise(self.index.wrapping_sub(back)));
        let (bright, dull) = ((hiss - 2.0 * before + earlier) / 3.0, (hiss + 0.6 * before) / 1.4);
        let metal =
            |t, partials: [f32; 4]| partials.map(|hz| self.tone(hz, t)).iter().sum::<f32>() / 4.0;

        hit(&score::KICK, 4, &|t| {
            sine(48.0 * t + 2.6 * (1.0 - fall(t, 0.022))) * fall(t, 0.07)
                + 0.12 * dull * fall(t, 0.003)
        }) + hit(&score::SNARE, 4, &|t| {
            0.42 * sine(185.0 * t + 0.5 * (1.0 - fall(t, 0.01))) * fall(t, 0.04)
                + 0.42 * dull * fall(t, 0.055)
        }) + hit(&score::HIHAT, 2, &|t| {
            (0.2 * bright + 0.05 * metal(t, [7_130.0, 8_420.0, 10_310.0, 12_790.0]))
                * fall(t, 0.022)
        }) + hit(&score::CRASH, 24, &|t| {
            (0.09 * (hiss - 0.7 * before) + 0.04 * metal(t, [3_170.0, 4_330.0, 5_210.0, 6_890.0]))
                * fall(t, 0.45)
        })
    }

    fn bass(&self) -> f32 {
        let note = |(semitones, bar, t): (u8, usize, f32)| {
            let hz = hz(score::CHORDS[bar % 4][0] + semitones);
            (sine(hz * t) + 0.45 * sine(2.0 * hz * t) + 0.2 * sine(3.0 * hz * t) * fall(t, 0.1))
                * gate(t, 0.012, 0.23)
        };
        0.2 * self.notes(&score::BASS, 2).map(note).sum::<f32>()
    }

    fn pad(&self) -> f32 {
        let t = (self.sixteenth % 16) as f32 * SIXTEENTH_S + self.since_s;
        let voice = |&note: &u8| {
            sine(hz(note) * t) + 0.6 * sine(1.004 * hz(note) * t) + 0.3 * sine(2.002 * hz(note) * t)
        };
        0.035
            * score::CHORDS[self.sixteenth / 16 % 4][1..].iter().map(voice).sum::<f32>()
            * gate(t, 0.25, 2.0)
    }

    fn tune(&self) -> f32 {
        let note = |(degree, _, t): (u8, usize, f32)| {
            let hz = hz(score::SCALE[usize::from(degree)]);
            let overtones =
                0.4 * self.tone(2.0 * hz, t) + 0.25 * self.tone(3.0 * hz, t) * fall(t, 0.12);
            (sine(hz * t) + overtones) * fall(t, 0.2) * gate(t, 0.005, 0.75)
        };
        0.16 * self.notes(&score::TUNE, 6).map(note).sum::<f32>()
    }

    /// A sine, unless it is too high for the sample rate.
    fn tone(&self, hz: f32, t: f32) -> f32 {
        if hz < self.highest_hz { sine(hz * t) } else { 0.0 }
    }
}

fn hz(midi_note: u8) -> f32 {
    440.0 * exp2((f32::from(midi_note) - 69.0) / 12.0)
}

fn sine(turns: f32) -> f32 {
    let turns = turns - round(turns);
    let x = TAU * min(turns.abs(), 0.5 - turns.abs());
    (x * (1.0 - x * x / 6.0 * (1.0 - x * x / 20.0 * (1.0 - x * x / 42.0 * (1.0 - x * x / 72.0)))))
        .copysign(turns)
}

/// e^(−t / `time_s`)
fn fall(t: f32, time_s: f32) -> f32 {
    exp2(-std::f32::consts::LOG2_E * min(t / time_s, 30.0))
}

/// Opens over `attack_s`, and has closed again by `length_s`.
fn gate(t: f32, attack_s: f32, length_s: f32) -> f32 {
    min(t / attack_s, (length_s - t) / (4.0 * attack_s)).clamp(0.0, 1.0)
}

/// From -1 to 1.
fn noise(index: u32) -> f32 {
    let mixed = [0x9e37_79b1_u32, 0x85eb_ca77, 0xc2b2_ae3d]
        .iter()
        .fold(index, |bits, odd| (bits ^ bits >> 15).wrapping_mul(*odd));
    mixed.cast_signed() as f32 / i32::MAX as f32
}
