//! What a studio does to a sound.

use std::f32::consts::TAU;

use crate::dice::Dice;

/// Everything is made at this rate.
pub(crate) const RATE: f32 = 44_100.0;

pub(crate) type Sound = Vec<f32>;

pub(crate) fn samples(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

/// A state-variable filter, whose three outputs make every kind that is needed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filter {
    gains: [f32; 3],
    damping: f32,
    state: [f32; 2],
}

impl Filter {
    pub(crate) fn new(hz: f32, q: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hz, q);
        filter
    }

    pub(crate) fn tune(&mut self, hz: f32, q: f32) {
        let g = (TAU / 2.0 * (hz / RATE).min(0.48)).tan();
        let a = 1.0 / (1.0 + g * (g + 1.0 / q));
        (self.gains, self.damping) = ([a, a * g, a * g * g], 1.0 / q);
    }

    /// The low, band and high parts, which sum to the input.
    pub(crate) fn split(&mut self, input: f32) -> [f32; 3] {
        let ([a, b, c], [first, second]) = (self.gains, self.state);
        let drive = input + 1e-15 - second;
        let (band, low) = (a * first + b * drive, second + b * first + c * drive);
        self.state = [2.0 * band - first, 2.0 * low - second];
        [low, self.damping * band, input - self.damping * band - low]
    }
}

pub(crate) const LOW_PASS: [f32; 3] = [1.0, 0.0, 0.0];
pub(crate) const BAND_PASS: [f32; 3] = [0.0, 1.0, 0.0];
pub(crate) const HIGH_PASS: [f32; 3] = [0.0, 0.0, 1.0];

/// Keeps these shares of what is below, around and above `hz`.
pub(crate) fn filter(sound: &mut [f32], hz: f32, q: f32, [low, band, high]: [f32; 3]) {
    let mut filter = Filter::new(hz, q);
    for sample in sound {
        let parts = filter.split(*sample);
        *sample = low * parts[0] + band * parts[1] + high * parts[2];
    }
}

/// Random shelves and bells of up to `db`.
pub(crate) fn equalise(dice: &mut Dice, sound: &mut [f32], stages: usize, db: f32) {
    for _ in 0..stages {
        filter(
            sound,
            dice.log(70.0..12_000.0),
            dice.log(0.5..1.6),
            [dice.gain(-db..db), dice.gain(-db..db), dice.gain(-db..db)],
        );
    }
}

pub(crate) fn peak(sound: &[f32]) -> f32 {
    sound.iter().fold(1e-9, |most, sample| sample.abs().max(most))
}

pub(crate) fn rms(sound: &[f32]) -> f32 {
    (sound.iter().step_by(3).map(|sample| sample * sample).sum::<f32>() * 3.0
        / sound.len().max(1) as f32)
        .sqrt()
        .max(1e-9)
}

pub(crate) fn amplify(sound: &mut [f32], gain: f32) {
    sound.iter_mut().for_each(|sample| *sample *= gain);
}

/// Brings its first 50 ms, where a hit is heard, to a level of 1.
pub(crate) fn level_attack(sound: &mut [f32]) {
    amplify(sound, 1.0 / rms(&sound[..samples(0.05).min(sound.len())]));
}

/// Adds `sound` from sample `at` on.
pub(crate) fn mix(track: &mut [f32], at: usize, sound: &[f32], gain: f32) {
    track.iter_mut().skip(at).zip(sound).for_each(|(sum, sample)| *sum += gain * sample);
}

/// As `mix`, but after `held` samples it is faded out over `release`.
pub(crate) fn mix_held(
    track: &mut [f32],
    at: usize,
    sound: &[f32],
    gain: f32,
    held: usize,
    release: usize,
) {
    let (body, tail) = sound.split_at(held.min(sound.len().saturating_sub(release)));
    mix(track, at, body, gain);
    for ((sum, sample), left) in
        track.iter_mut().skip(at + body.len()).zip(tail).zip((0..release).rev())
    {
        *sum += gain * sample * (left as f32 / release as f32).powi(2);
    }
}

/// Plays it `speed` times as fast, for at most `seconds`.
pub(crate) fn resample(sound: &[f32], speed: f32, seconds: f32) -> Sound {
    let length = ((sound.len().saturating_sub(4) as f32 / speed) as usize).min(samples(seconds));
    let at = |index: usize| {
        let place = index as f64 * f64::from(speed);
        let (whole, t) = (place as usize, (place - place as usize as f64) as f32);
        let [a, b, c, d] =
            [sound[whole.saturating_sub(1)], sound[whole], sound[whole + 1], sound[whole + 2]];
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    };
    (0..length).map(at).collect()
}

/// Makes it die away with this time constant, and drops what is then too faint to hear.
pub(crate) fn damp(sound: &mut Sound, time_s: f32) {
    sound.truncate(samples(9.0 * time_s));
    let (mut gain, kept) = (1.0, (-1.0 / (time_s * RATE)).exp());
    for sample in sound {
        *sample *= gain;
        gain *= kept;
    }
}

/// Soft clipping, of a sound whose peak is first brought to `drive`.
pub(crate) fn saturate(sound: &mut [f32], drive: f32) {
    let gain = drive / peak(sound);
    sound
        .iter_mut()
        .for_each(|sample| *sample = *sample * gain / (1.0 + (*sample * gain).powi(2)).sqrt());
}

pub(crate) fn compress(dice: &mut Dice, sound: &mut [f32]) {
    const BLOCK: usize = 32;
    let (threshold, slope) = (peak(sound) * dice.gain(-24.0..-6.0), dice.between(0.4..0.9));
    let [attack, release] = [0.001..0.03, 0.04..0.3]
        .map(|seconds| 1.0 - (-(BLOCK as f32) / (dice.log(seconds) * RATE)).exp());
    let (mut level, mut gain) = (0.0, 1.0);
    for block in sound.chunks_mut(BLOCK) {
        let now = peak(block);
        level += (now - level) * if now > level { attack } else { release };
        let change = ((threshold / level).min(1.0).powf(slope) - gain) / BLOCK as f32;
        for sample in block {
            gain += change;
            *sample *= gain;
        }
    }
}

/// Adds a room: combs side by side, then all-passes in a row.
pub(crate) fn reverberate(dice: &mut Dice, sound: &mut [f32]) {
    /// `line[n] += gain * line[n - delay]`, a block at a time.
    fn feed_back(line: &mut [f32], delay: usize, gain: f32) {
        for start in (delay..line.len()).step_by(delay) {
            let (earlier, later) = line.split_at_mut(start);
            later
                .iter_mut()
                .zip(&earlier[start - delay..])
                .for_each(|(sample, echo)| *sample += gain * echo + 1e-15);
        }
    }
    let (length_s, size_s) = (dice.log(0.15..1.8), dice.log(0.008..0.035));
    let mut wet = vec![0.0; sound.len()];
    for _ in 0..5 {
        let (delay_s, mut line) = (size_s * dice.between(0.7..1.6), sound.to_vec());
        feed_back(&mut line, samples(delay_s), -(10_f32.powf(-3.0 * delay_s / length_s)));
        mix(&mut wet, samples(delay_s * 0.6), &line, 1.0);
    }
    for delay_s in [0.0051, 0.0037, 0.0013] {
        let delay = samples(delay_s * dice.between(0.8..1.3));
        feed_back(&mut wet, delay, 0.7);
        let line = wet.clone();
        amplify(&mut wet, -0.7);
        mix(&mut wet, delay, &line, 1.0);
    }
    filter(&mut wet, dice.log(2_000.0..12_000.0), 0.5, [1.0, 0.5, 0.1]);
    let gain = rms(sound) / rms(&wet) * dice.gain(-22.0..-3.0);
    mix(sound, 0, &wet, gain);
}
