//! Following the beat: the likeliest run of beats so far, carried on into the future.
//!
//! Each candidate is a period and the time of its latest beat. It scores the network's evidence at
//! each of its beats, and pays for changing its period. The best one steers a smooth clock.

use crate::math::{clamp, decay, follow, max, round};
use crate::{STEP_S, TICK_S};

/// The beat of the music. All three are 0 until one is heard, and in silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tempo {
    /// Beats a minute, from 60 to 200.
    pub bpm: f32,
    /// How far the present beat has run, from 0 up to 1. It wraps on the beat and not after it, and
    /// never runs backwards.
    pub phase: f32,
    /// From 0 for a guess to 1 for a beat that is plain to hear.
    pub confidence: f32,
}

impl Tempo {
    /// Seconds until the next beat, if there is a tempo.
    ///
    /// ```
    /// let tempo = phosphor_music::Tempo { bpm: 120.0, phase: 0.75, confidence: 1.0 };
    /// assert_eq!(tempo.next_beat_in(), Some(0.125));
    /// ```
    pub fn next_beat_in(&self) -> Option<f32> {
        (self.bpm > 0.0).then(|| (1.0 - self.phase) * 60.0 / self.bpm)
    }
}

/// Periods in steps of 1/120 s: 200 down to 60 beats a minute.
const SHORTEST: usize = 36;
const LONGEST: usize = 120;
const PERIODS: usize = LONGEST - SHORTEST + 1;
/// Steps of history, a power of two above the longest period.
const HISTORY: usize = 128;

/// The log-odds that the network gives a beat at a random moment.
const CHANCE: f32 = -2.4;
const EVIDENCE_STEPS: usize = 4;
/// How long after a beat its evidence is strongest.
const EVIDENCE_DELAY_S: f32 = 0.037;
/// What it costs to change the period by one, two and three steps from one beat to the next.
const DRIFT_COSTS: [f32; 3] = [0.3, 1.2, 2.7];
/// What it costs to start afresh, at any period and phase. It is how long a new song takes to win.
const FRESH_COST: f32 = 9.0;
/// People tap near this tempo where the music would allow half or double.
const PREFERRED_BPM: f32 = 115.0;
const PREFERENCE_PER_S: f32 = 5.0;
/// Steps between looks for the best candidate, which is the costly part.
const STEPS_PER_LOOK: usize = 6;

const BPM_KEPT: f32 = decay(1.5, STEP_S);
const CONFIDENCE_KEPT: f32 = decay(0.6, STEP_S);
const STEERING_PER_S: f32 = 6.0;

pub(crate) struct Tracker {
    /// For each recent step, the score of each period that had a beat then.
    scores: Box<[[f32; PERIODS]; HISTORY]>,
    /// What each period pays a beat for its distance from the preferred tempo.
    costs: [f32; PERIODS],
    recent: [f32; EVIDENCE_STEPS],
    now: usize,
    best_score: f32,
    /// The best candidate's period in steps, and its phase now.
    lead: Option<(f32, f32)>,
    /// How fast the best score has lately grown, a second.
    gain: f32,
    pub tempo: Tempo,
}

impl Tracker {
    pub(crate) fn new() -> Self {
        let costs = std::array::from_fn(|index| {
            let period_s = (SHORTEST + index) as f32 * STEP_S;
            let octaves = libm::log2f(60.0 / period_s / PREFERRED_BPM);
            PREFERENCE_PER_S * period_s * octaves * octaves
        });
        let scores = Box::new([[0.0; PERIODS]; HISTORY]);
        Self {
            scores,
            costs,
            recent: [0.0; EVIDENCE_STEPS],
            now: 0,
            best_score: 0.0,
            lead: None,
            gain: 0.0,
            tempo: Tempo::default(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.scores.as_flattened_mut().fill(0.0);
        (self.recent, self.now, self.best_score, self.lead, self.gain, self.tempo) =
            Default::default();
    }

    /// Runs the clock on, a little faster or slower where it is out of step with the best candidate.
    pub(crate) fn tick(&mut self) {
        let Some((period, phase)) = &mut self.lead else { return };
        let pace = TICK_S / (*period * STEP_S);
        let behind = *phase - self.tempo.phase;
        let steering = (behind - round(behind)) * STEERING_PER_S * TICK_S;
        self.tempo.phase = (self.tempo.phase + max(pace + steering, 0.2 * pace)) % 1.0;
        *phase += pace;
    }

    /// Takes the network's log-odds that a beat has just fallen.
    pub(crate) fn step(&mut self, odds: f32) {
        self.now = self.now.wrapping_add(1);
        self.recent[self.now % EVIDENCE_STEPS] = clamp(odds - CHANCE, -2.0, 5.0);
        let evidence = self.recent.iter().sum::<f32>() / EVIDENCE_STEPS as f32;

        // The candidates whose period has just run out, with room for drifting past either end.
        const REACH: usize = DRIFT_COSTS.len();
        let mut due = [f32::MIN; PERIODS + 2 * REACH];
        for (index, due) in due[REACH..][..PERIODS].iter_mut().enumerate() {
            *due = self.scores[self.now.wrapping_sub(SHORTEST + index) % HISTORY][index];
        }
        let fresh = self.best_score - FRESH_COST;
        for (index, score) in self.scores[self.now % HISTORY].iter_mut().enumerate() {
            let drifted = (1..=REACH).map(|by| {
                max(due[REACH + index - by], due[REACH + index + by]) - DRIFT_COSTS[by - 1]
            });
            *score =
                drifted.fold(max(due[REACH + index], fresh), max) + evidence - self.costs[index];
        }

        if self.now.is_multiple_of(STEPS_PER_LOOK) {
            self.look();
        }
        if let Some((period, _)) = self.lead {
            let bpm = 60.0 / (period * STEP_S);
            // Small changes are the steps between whole periods, and are averaged away.
            self.tempo.bpm = if (bpm - self.tempo.bpm).abs() < 0.06 * bpm {
                follow(self.tempo.bpm, bpm, BPM_KEPT)
            } else {
                bpm
            };
            self.tempo.confidence = clamp(self.gain / 5.0, 0.0, 1.0);
        }
    }

    fn look(&mut self) {
        let (mut best, mut best_age, mut best_row) = (f32::MIN, 0, 0);
        for age in 0..LONGEST {
            // Only those whose next beat is yet to come.
            let first = (age + 1).saturating_sub(SHORTEST);
            let row = self.now.wrapping_sub(age) % HISTORY;
            let most = most(&self.scores[row][first..]);
            if most > best {
                (best, best_age, best_row) = (most, age, row);
            }
        }
        let index = self.scores[best_row].iter().rposition(|&score| score == best).unwrap_or(0);
        let period = (SHORTEST + index) as f32;

        let seconds = STEPS_PER_LOOK as f32 * STEP_S;
        let growth = (best - self.best_score) / seconds;
        self.gain =
            (0..STEPS_PER_LOOK).fold(self.gain, |gain, _| follow(gain, growth, CONFIDENCE_KEPT));
        self.best_score = best;
        if self.lead.is_some() || self.gain > 1.0 {
            self.lead = Some((period, (best_age as f32 + EVIDENCE_DELAY_S / STEP_S) / period));
        }
        // Scores only matter against each other, and must not grow until they lose their digits.
        if best.abs() > 1000.0 {
            self.scores.as_flattened_mut().iter_mut().for_each(|score| *score -= best);
            self.best_score = 0.0;
        }
    }
}

/// The largest, found in eight running parts.
fn most(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let parts = chunks.iter().fold([f32::MIN; 8], |parts, chunk| {
        std::array::from_fn(|lane| max(parts[lane], chunk[lane]))
    });
    parts.iter().chain(rest).copied().fold(f32::MIN, max)
}
