//! From interleaved samples, in pieces of any length, to whole ticks of mono.

use std::fmt;
use std::ops::RangeInclusive;

use crate::engine::Engine;
use crate::math::clamp;
use crate::{Frame, TICKS_PER_S, Tempo};

/// The sample rates that can be analysed, in Hz.
pub const RATES: RangeInclusive<u32> = 8_000..=192_000;

const MOST_TICK_SAMPLES: usize = (*RATES.end() / TICKS_PER_S) as usize;
/// Samples are held to this many times full scale.
const LOUDEST: f32 = 4.0;
/// The largest sample that is silence. It takes in the dither of 16 bits.
const SILENCE: f32 = 1e-4;
/// After this much silence, everything is 0 again.
const SILENCE_S: u32 = 2;

/// Why there can be no [`Analyzer`] for a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sample rate is outside [`RATES`].
    #[error("a sample rate of {rate} Hz cannot be analysed: it must be from {} to {}", RATES.start(), RATES.end())]
    Rate {
        /// The rate that was given.
        rate: u32,
    },
    /// There are no channels.
    #[error("audio with no channels cannot be analysed")]
    NoChannels,
}

/// What an [`Analyzer`] does beyond the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    /// How much of the cleaning [`Frame::spectrum`] gets, from 0 for the raw spectrum to 1, the default.
    pub noise_reduction: f32,
    /// Whether to follow the beat, for [`Analyzer::tempo`]. Off by default.
    pub tempo: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self { noise_reduction: 1.0, tempo: false }
    }
}

/// Listens to one stream of audio.
///
/// The samples are its only clock, so the same audio gives the same bits however it is cut into
/// pieces, however often it is read, and on every platform.
pub struct Analyzer {
    engine: Box<Engine>,
    rate: u32,
    channels: usize,
    /// The sum of the channels that have come of the next mono sample, and how many those are.
    partial: (f32, usize),
    /// The tick that is being filled, counted from 1 within its second.
    tick: u32,
    mono: Box<[f32; MOST_TICK_SAMPLES]>,
    filled: usize,
    /// Silent samples since the last sound; `None` while all is 0 and there is nothing to compute.
    silent_for: Option<u32>,
}

impl Analyzer {
    /// For audio of this sample rate and number of channels. All the memory is taken here.
    ///
    /// # Errors
    /// The rate is outside [`RATES`], or there are no channels.
    pub fn new(rate: u32, channels: usize) -> Result<Self, Error> {
        Self::with_config(rate, channels, Config::default())
    }

    /// As [`new`](Self::new), with a [`Config`].
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_config(rate: u32, channels: usize, config: Config) -> Result<Self, Error> {
        Self::check_format(rate, channels)?;
        let (engine, mono) =
            (Box::new(Engine::new(rate, config)), Box::new([0.0; MOST_TICK_SAMPLES]));
        let mut analyzer = Self {
            engine,
            rate,
            channels,
            partial: (0.0, 0),
            tick: 1,
            mono,
            filled: 0,
            silent_for: None,
        };
        analyzer.set_noise_reduction(config.noise_reduction);
        Ok(analyzer)
    }

    /// Whether audio of this rate and number of channels can be analysed.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn check_format(rate: u32, channels: usize) -> Result<(), Error> {
        match (RATES.contains(&rate), channels) {
            (false, _) => Err(Error::Rate { rate }),
            (_, 0) => Err(Error::NoChannels),
            _ => Ok(()),
        }
    }

    /// Follows a stream whose format may have changed. If it has, this starts afresh with the same
    /// [`Config`], and allocates.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and then nothing has changed.
    pub fn set_format(&mut self, rate: u32, channels: usize) -> Result<(), Error> {
        if (rate, channels) != (self.rate, self.channels) {
            let config = Config {
                noise_reduction: self.engine.noise_reduction,
                tempo: self.engine.tracker.is_some(),
            };
            *self = Self::with_config(rate, channels, config)?;
        }
        Ok(())
    }

    /// Listens to the next samples: interleaved, with full scale at ±1, and of any length. It never
    /// allocates, locks or panics, so an audio callback may call it.
    ///
    /// Two or more channels are summed and halved. A NaN or an infinity sets everything to 0, and
    /// analysis starts again after it. If your device sends nothing while nothing plays, push zeros.
    pub fn push(&mut self, mut samples: &[f32]) {
        while !samples.is_empty() {
            let whole = (samples.len() / self.channels).min(self.tick_samples() - self.filled);
            let (piece, rest) = samples.split_at(whole * self.channels);
            if self.partial.1 == 0
                && whole > 0
                && piece.iter().fold(true, |all, sample| all & (sample.abs() <= LOUDEST))
            {
                mix_down(piece, self.channels, &mut self.mono[self.filled..][..whole]);
                self.advance(whole);
                samples = rest;
            } else {
                // A part of one sample's channels, or samples that need a closer look.
                let count = if self.partial.1 > 0 {
                    self.channels - self.partial.1
                } else {
                    piece.len().max(1)
                };
                let (piece, rest) = samples.split_at(count.min(samples.len()));
                piece.iter().for_each(|&sample| self.push_one(sample));
                samples = rest;
            }
        }
    }

    /// The state of the music after the last whole 1/240 s.
    pub fn frame(&self) -> &Frame {
        &self.engine.frame
    }

    /// The beat, if [`Config::tempo`] asked for it.
    pub fn tempo(&self) -> Option<Tempo> {
        self.engine.tracker.as_ref().map(|tracker| tracker.tempo)
    }

    /// Whether there has been no sound yet, or none for 2 s. Every value is then exactly 0, and
    /// [`push`](Self::push) costs next to nothing.
    pub fn is_silent(&self) -> bool {
        self.silent_for.is_none()
            && self.mono[..self.filled].iter().all(|sample| sample.abs() <= SILENCE)
    }

    /// Changes [`Config::noise_reduction`]. Nothing but [`Frame::spectrum`] depends on it.
    pub fn set_noise_reduction(&mut self, share: f32) {
        self.engine.noise_reduction = clamp(share, 0.0, 1.0);
    }

    /// Forgets all that it has heard, as for a seek or another track.
    pub fn reset(&mut self) {
        self.forget();
        (self.partial, self.tick, self.filled) = ((0.0, 0), 1, 0);
    }

    /// The sample rate in Hz.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The number of channels.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// What the drum network heard at its last step.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn features(&self) -> &[i16; crate::training::FEATURES] {
        &self.engine.kit.features.values
    }

    fn push_one(&mut self, sample: f32) {
        let (sum, count) = self.partial;
        // A NaN stays in the sum, until all the channels have come.
        self.partial = (
            sum + if sample.is_finite() { clamp(sample, -LOUDEST, LOUDEST) } else { f32::NAN },
            count + 1,
        );
        if self.partial.1 == self.channels {
            let (sum, _) = std::mem::take(&mut self.partial);
            if sum.is_nan() {
                self.forget();
                self.mono[..=self.filled].fill(0.0);
            } else {
                self.mono[self.filled] = if self.channels == 1 { sum } else { sum / 2.0 };
            }
            self.advance(1);
        }
    }

    fn tick_samples(&self) -> usize {
        (self.tick * self.rate / TICKS_PER_S - (self.tick - 1) * self.rate / TICKS_PER_S) as usize
    }

    /// Counts mono samples that have been written, and runs the tick if they complete it.
    fn advance(&mut self, count: usize) {
        self.filled += count;
        if self.filled < self.tick_samples() {
            return;
        }
        let samples = &self.mono[..std::mem::take(&mut self.filled)];
        let trailing = samples.iter().rev().position(|sample| sample.abs() > SILENCE);
        self.silent_for = trailing
            .map(|count| count as u32)
            .or(self.silent_for.map(|count| count + samples.len() as u32));
        match self.silent_for {
            Some(count) if count < SILENCE_S * self.rate => {
                self.engine.tick(samples, self.tick.is_multiple_of(2))
            }
            _ => self.forget(),
        }
        self.tick = self.tick % TICKS_PER_S + 1;
    }

    fn forget(&mut self) {
        if self.silent_for.take().is_some() {
            self.engine.reset();
        }
    }
}

/// The same sums as `push_one` makes, for samples that are whole and within range.
fn mix_down(interleaved: &[f32], channels: usize, mono: &mut [f32]) {
    match channels {
        1 => mono.iter_mut().zip(interleaved).for_each(|(mono, sample)| *mono = 0.0 + sample),
        2 => mono
            .iter_mut()
            .zip(interleaved.as_chunks().0)
            .for_each(|(mono, [left, right])| *mono = (0.0 + left + right) / 2.0),
        _ => mono
            .iter_mut()
            .zip(interleaved.chunks_exact(channels))
            .for_each(|(mono, all)| *mono = all.iter().fold(0.0, |sum, sample| sum + sample) / 2.0),
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyzer")
            .field("rate", &self.rate)
            .field("channels", &self.channels)
            .finish_non_exhaustive()
    }
}
