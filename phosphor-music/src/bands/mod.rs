//! The seven named bands: their levels, their onsets, and the beat that those make.

mod filters;

use self::filters::Filters;
use crate::envelope::{Envelope, strength};
use crate::math::{clamp, decay, flush, follow, largest, max, min, sum};
use crate::{Band, Beat, Frame, TICK_S, TICKS_PER_S};

/// The seven bands and one to spare, which is two SIMD registers.
pub(crate) const LANES: usize = 8;
pub(crate) type Lanes = [f32; LANES];

const SMOOTH_RISING_KEPT: f32 = decay(90.0, TICK_S);
const SMOOTH_FALLING_KEPT: f32 = decay(14.0, TICK_S);
const PEAK_KEPT: f32 = decay(0.25, TICK_S);
const FLOOR_KEPT: f32 = decay(0.4, TICK_S);
/// The share of the floor that is taken off a level. With all of it, a held note would sink to 0.
const FLOOR_SHARE: f32 = 0.7;
/// The least amplitude that counts as a band's full range, so that hiss is not stretched over it.
const LEAST_RANGE: f32 = 0.002;

const AVERAGE_KEPT: f32 = decay(1.0 / 0.08, TICK_S);
const CEILING_KEPT: f32 = decay(8.0, TICK_S);
/// An onset has this many ticks to rise before it counts towards the ceiling that it must pass.
const CEILING_DELAY: usize = 3;
/// A rise is an onset by itself if it is this many times the ceiling. Noise and beating chords make
/// smaller ones all the time, so those count only while the network hears something start.
const UNMISTAKABLE: f32 = 4.0;
const OVER_AVERAGE: f32 = 1.25;
const LEAST_RISE: f32 = 0.06;
/// The network's log-odds above which something has started, and below which that is over.
const START_ODDS: f32 = 0.0;
const END_ODDS: f32 = -0.7;
/// The share of its peak by which a band rises on the track's usual hit.
const USUAL_RISE: f32 = 0.6;
const ONSET_GAP_S: f32 = 0.05;
const BASS_HIT_GAP_S: f32 = 0.08;

#[derive(Clone, Copy, Default)]
struct State {
    smooth: f32,
    floor: f32,
    smooth_peak: f32,
    average: f32,
    /// The latest amplitudes, newest first.
    recent: [f32; CEILING_DELAY],
    /// The top of what came before those.
    ceiling: f32,
    onset: Envelope<TICKS_PER_S>,
}

impl State {
    /// `least` is the least that counts as the full range.
    fn level(&mut self, amplitude: f32, least: f32) -> f32 {
        self.smooth = follow(
            self.smooth,
            amplitude,
            if amplitude > self.smooth { SMOOTH_RISING_KEPT } else { SMOOTH_FALLING_KEPT },
        );
        self.smooth_peak = max(self.smooth, flush(self.smooth_peak * PEAK_KEPT));
        self.floor = min(follow(self.floor, self.smooth, FLOOR_KEPT), self.smooth);
        let floor = FLOOR_SHARE * self.floor;
        clamp((self.smooth - floor) / (max(self.smooth_peak, least) - floor), 0.0, 1.0)
    }

    /// Whether an onset starts now. `start` says how many ticks ago the network heard one.
    fn listen(&mut self, amplitude: f32, range: f32, start: Option<u32>) -> bool {
        let rise = amplitude - self.average;
        // One start fires a band once, even where the band was first to hear it.
        let is_expected = start
            .is_some_and(|ticks| self.onset.has_rested(ticks as f32 * TICK_S + ONSET_GAP_S / 2.0));
        let is_over = is_expected && amplitude > OVER_AVERAGE * self.average
            || amplitude > UNMISTAKABLE * self.ceiling;
        self.onset.decay();
        let fires = is_over && rise > LEAST_RISE * range && self.onset.has_rested(ONSET_GAP_S);
        if fires {
            self.onset.fire_visibly();
        }
        self.onset.raise(strength(rise / (USUAL_RISE * range)));

        self.average = follow(self.average, amplitude, AVERAGE_KEPT);
        self.ceiling = max(flush(self.ceiling * CEILING_KEPT), self.recent[CEILING_DELAY - 1]);
        self.recent =
            std::array::from_fn(|age| if age == 0 { amplitude } else { self.recent[age - 1] });
        fires
    }
}

pub(crate) struct NamedBands {
    filters: Filters,
    /// For each band, the share of its peak that sets the least range of each other one.
    spill: [Lanes; LANES],
    states: [State; LANES],
    peaks: Lanes,
    bass_hit: Envelope<TICKS_PER_S>,
    /// Ticks since the network heard something start, for as long as it still does.
    start: Option<u32>,
}

impl NamedBands {
    pub(crate) fn new(rate: u32) -> Self {
        let filters = Filters::new(rate);
        // Four times the leakage keeps it to a quarter of the range. Any attack spills a little everywhere.
        let spill = filters.leakage.map(|row| row.map(|leakage| clamp(4.0 * leakage, 0.01, 0.25)));
        Self {
            filters,
            spill,
            states: Default::default(),
            peaks: [0.0; LANES],
            bass_hit: Envelope::default(),
            start: None,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.filters.reset();
        (self.states, self.peaks, self.bass_hit, self.start) = Default::default();
    }

    /// Takes one tick's samples, and gives the power in each band.
    pub(crate) fn filter(&mut self, samples: &[f32]) -> Lanes {
        self.filters.power(samples)
    }

    /// Takes the network's log-odds that something has just started.
    pub(crate) fn expect(&mut self, odds: f32) {
        self.start = self.start.filter(|_| odds > END_ODDS).or((odds > START_ODDS).then_some(0));
    }

    pub(crate) fn tick(&mut self, power: &Lanes, frame: &mut Frame) {
        let (amplitudes, mut least) = (power.map(f32::sqrt), [LEAST_RANGE; LANES]);
        for ((peak, amplitude), spill) in self.peaks.iter_mut().zip(amplitudes).zip(&self.spill) {
            *peak = max(amplitude, flush(*peak * PEAK_KEPT));
            least = std::array::from_fn(|lane| max(least[lane], *peak * spill[lane]));
        }

        let (mut levels, mut onsets, mut is_bass_hit) = ([0.0; LANES], [0.0; LANES], false);
        for (lane, state) in self.states.iter_mut().enumerate().take(self.filters.count) {
            levels[lane] = state.level(amplitudes[lane], least[lane]);
            is_bass_hit |=
                state.listen(amplitudes[lane], max(self.peaks[lane], least[lane]), self.start)
                    && lane <= Band::Punch as usize;
            onsets[lane] = state.onset.value;
        }
        (levels[LANES - 1], onsets[LANES - 1]) =
            (sum(&levels) / self.filters.count as f32, largest(&onsets));
        (frame.bands, frame.onsets) = (bytemuck::cast(levels), bytemuck::cast(onsets));

        self.bass_hit.decay();
        let mut count = frame.beat.count as u16;
        if is_bass_hit && self.bass_hit.has_rested(BASS_HIT_GAP_S + TICK_S / 2.0) {
            self.bass_hit.fire();
            count = count.wrapping_add(1);
        }
        let [sub, punch, low_mid, mid, _, high, air, _] = onsets;
        frame.beat = Beat {
            bass: max(sub, punch),
            mid: max(low_mid, mid),
            treble: max(high, air),
            count: count.into(),
        };
        self.start = self.start.map(|ticks| ticks.saturating_add(1));
    }
}
