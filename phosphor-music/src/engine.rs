//! The order in which the stages run on one tick of mono samples.

use crate::analyser_node::AnalyserNode;
use crate::bands::{Lanes, NamedBands};
use crate::drums::Kit;
use crate::fft::Fft;
use crate::hits::Hits;
use crate::levels::Levels;
use crate::math::min;
use crate::peak::Chaser;
use crate::spectrum::{Cleaner, Resampler};
use crate::tempo::Tracker;
use crate::{Config, Frame};

/// Web Audio's usual smoothing, for a node that is read 60 times a second.
const SMOOTHING_AT_60_HZ: f32 = 0.8;

pub(crate) struct Engine {
    fft: Fft,
    node: AnalyserNode,
    resampler: Resampler,
    cleaner: Cleaner,
    hits: Hits,
    levels: Levels,
    chaser: Chaser,
    bands: NamedBands,
    /// Of the tick before, and of this one.
    band_power: [Lanes; 2],
    pub kit: Kit,
    pub tracker: Option<Tracker>,
    pub noise_reduction: f32,
    pub frame: Frame,
}

impl Engine {
    pub(crate) fn new(rate: u32, config: Config) -> Self {
        let fft = Fft::new(rate);
        let (bins, hz_per_bin) = (fft.bins(), fft.hz_per_bin);
        Self {
            fft,
            node: AnalyserNode::new(bins, SMOOTHING_AT_60_HZ.sqrt()),
            resampler: Resampler::new(bins, hz_per_bin),
            cleaner: Cleaner::new(),
            hits: Hits::default(),
            levels: Levels::new(bins, hz_per_bin),
            chaser: Chaser::default(),
            bands: NamedBands::new(rate),
            band_power: Default::default(),
            kit: Kit::new(bins, hz_per_bin),
            tracker: config.tempo.then(Tracker::new),
            noise_reduction: 1.0,
            frame: Frame::default(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.fft.reset();
        self.node.reset();
        self.cleaner.reset();
        self.bands.reset();
        self.kit.reset();
        if let Some(tracker) = &mut self.tracker {
            tracker.reset();
        }
        (self.hits, self.chaser, self.band_power, self.frame) = Default::default();
    }

    pub(crate) fn tick(&mut self, samples: &[f32], is_even: bool) {
        self.fft.push(samples);
        self.band_power = [self.band_power[1], self.bands.filter(samples)];
        self.kit.decay();
        if let Some(tracker) = &mut self.tracker {
            tracker.tick();
        }
        if is_even {
            self.step();
        }
        self.bands.tick(&self.band_power[1], &mut self.frame);
        self.frame.drums = self.kit.envelopes();
    }

    fn step(&mut self) {
        let (power, frame) = (self.fft.power(), &mut self.frame);
        let (onset, beat) = self.kit.step(power, &self.band_power);
        self.bands.expect(onset);
        if let Some(tracker) = &mut self.tracker {
            tracker.step(beat);
        }

        let bytes = self.node.step(power);
        self.levels.step(bytes, &mut frame.level);
        self.resampler.read(bytes, &mut frame.raw);
        self.cleaner.step(&frame.raw);
        let (cleaned, share) = (&self.cleaner.cleaned, self.noise_reduction);
        frame.spectrum = std::array::from_fn(|bin| {
            min(frame.raw[bin] * (1.0 - share) + cleaned[bin] * share, 1.0)
        });
        let strongest = self.hits.step(cleaned, &mut frame.hits);
        self.chaser.step(strongest, cleaned, &mut frame.peak);
    }
}
