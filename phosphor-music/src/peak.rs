//! A point that chases the hits across the spectrum, and one that follows its loudest bin.

use crate::hits::HITS;
use crate::math::{decay, flush, follow, largest, max};
use crate::spectrum::BINS;
use crate::{Peak, STEP_S};

const GLIDE_KEPT: f32 = decay(14.0, STEP_S);
const FADE_KEPT: f32 = decay(4.0, STEP_S);

#[derive(Default)]
pub(crate) struct Chaser {
    /// Where the latest hit landed.
    target: f32,
}

impl Chaser {
    pub(crate) fn step(
        &mut self,
        hit: Option<(usize, f32)>,
        cleaned: &[f32; BINS],
        peak: &mut Peak,
    ) {
        if let Some((band, _)) = hit {
            self.target = (band as f32 + 0.5) / HITS as f32;
        }
        peak.position = follow(peak.position, self.target, GLIDE_KEPT);
        peak.strength =
            max(hit.map_or(0.0, |(_, strength)| strength), flush(peak.strength * FADE_KEPT));

        let loudest = largest(cleaned);
        if let Some(bin) =
            cleaned.iter().position(|&level| level == loudest).filter(|_| loudest > 0.0)
        {
            peak.dominant = follow(peak.dominant, (bin as f32 + 0.5) / BINS as f32, GLIDE_KEPT);
        }
        peak.dominant_level = max(loudest, flush(peak.dominant_level * FADE_KEPT));
    }
}
