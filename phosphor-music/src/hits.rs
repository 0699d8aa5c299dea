//! 32 onset envelopes, each over four bins of the cleaned spectrum.

use crate::envelope::Envelope;
use crate::math::{decay, follow, smoothstep};
use crate::spectrum::BINS;
use crate::{STEP_S, TICKS_PER_S};

pub(crate) const HITS: usize = 32;
const AVERAGE_KEPT: f32 = decay(2.5, STEP_S);

#[derive(Clone, Copy, Default)]
struct Band {
    envelope: Envelope<{ TICKS_PER_S / 2 }>,
    average: f32,
    /// From a hit until the band has dropped back, so that a held note fires once.
    is_spent: bool,
}

#[derive(Default)]
pub(crate) struct Hits([Band; HITS]);

impl Hits {
    /// Gives the strongest band that is in its attack, and its envelope.
    pub(crate) fn step(
        &mut self,
        cleaned: &[f32; BINS],
        hits: &mut [f32; HITS],
    ) -> Option<(usize, f32)> {
        let mut strongest: Option<(usize, f32)> = None;
        for (index, (band, [a, b, c, d])) in
            self.0.iter_mut().zip(cleaned.as_chunks().0).enumerate()
        {
            let level = (a + b + c + d) / 4.0;
            let rise = level - band.average;
            band.envelope.decay();
            if !band.is_spent && level > 0.08 && rise > 0.055 {
                band.envelope.fire();
                band.is_spent = true;
            } else if band.is_spent && rise < 0.025 && band.envelope.value < 0.2 {
                band.is_spent = false;
            }
            if band.envelope.is_in_attack() {
                band.envelope.raise(smoothstep(0.04, 0.18, rise));
                strongest = strongest
                    .filter(|&(_, most)| most >= band.envelope.value)
                    .or(Some((index, band.envelope.value)));
            }
            band.average = follow(band.average, level, AVERAGE_KEPT);
            hits[index] = band.envelope.value;
        }
        strongest
    }
}
