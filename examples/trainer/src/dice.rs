//! Seeded choices.

use std::ops::Range;

pub(crate) struct Dice(pub fastrand::Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    pub(crate) fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + self.0.f32() * (range.end - range.start)
    }

    /// Even on a logarithmic scale, as suits frequencies and times.
    pub(crate) fn log(&mut self, range: Range<f32>) -> f32 {
        self.between(range.start.ln()..range.end.ln()).exp()
    }

    /// The amplitude of a level in this range of decibels.
    pub(crate) fn gain(&mut self, db: Range<f32>) -> f32 {
        10_f32.powf(self.between(db) / 20.0)
    }

    /// From -1 to 1.
    pub(crate) fn noise(&mut self) -> f32 {
        self.0.i32(..) as f32 / i32::MAX as f32
    }

    /// Around 0, with a deviation of 1.
    pub(crate) fn bell(&mut self) -> f32 {
        self.noise() + self.noise() + self.noise()
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.0.usize(..items.len())]
    }
}
