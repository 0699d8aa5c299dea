//! The shape of every hit: a jump, and then a decay.

use crate::math::{decay, flush, max, min};

const RELEASE_PER_S: f32 = 6.0;
/// How long after it fires a hit may still grow. The first crossing of a threshold is always faint.
const ATTACK_S: f32 = 0.025;

/// An envelope that moves on `PER_S` times a second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Envelope<const PER_S: u32> {
    pub value: f32,
    /// Steps since it fired, counting that one; 0 if it never has.
    age: u32,
}

impl<const PER_S: u32> Envelope<PER_S> {
    const KEPT: f32 = decay(RELEASE_PER_S, 1.0 / PER_S as f32);
    const ATTACK_STEPS: u32 = (ATTACK_S * PER_S as f32 + 0.5) as u32;

    /// Starts a step.
    pub(crate) fn decay(&mut self) {
        self.value = flush(self.value * Self::KEPT);
        self.age = self.age.saturating_add(u32::from(self.age > 0));
    }

    pub(crate) fn fire(&mut self) {
        self.age = 1;
    }

    /// Fires, with a jump that shows even on top of an earlier, stronger hit.
    pub(crate) fn fire_visibly(&mut self) {
        const LEAST_JUMP: f32 = 0.15;
        self.fire();
        self.value = min(self.value + LEAST_JUMP, 1.0);
    }

    pub(crate) fn is_in_attack(&self) -> bool {
        (1..=Self::ATTACK_STEPS + 1).contains(&self.age)
    }

    /// Whether it has not fired in the last `seconds`.
    pub(crate) fn has_rested(&self, seconds: f32) -> bool {
        self.age == 0 || (self.age - 1) as f32 >= seconds * PER_S as f32 - 0.5
    }

    /// During the attack, rises to `strength` if that is more.
    pub(crate) fn raise(&mut self, strength: f32) {
        if self.is_in_attack() {
            self.value = max(self.value, strength);
        }
    }
}

/// The strength of an onset or a drum, from its share of the track's usual hit.
pub(crate) fn strength(share: f32) -> f32 {
    const FAINTEST: f32 = 0.3;
    min(FAINTEST + (1.0 - FAINTEST) * max(share, 0.0), 1.0)
}
