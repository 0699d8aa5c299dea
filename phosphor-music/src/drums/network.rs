//! A small recurrent network: a dense layer, a GRU, and a head that reads both.
//!
//! Its sums are in integers, which are exact in any order. So the compiler may use whatever SIMD it
//! has, and every target still gives the same bits.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::features::{FEATURES, ONE};
use crate::math::{clamp, flush, to_i16};

/// Units of the first layer.
pub const DENSE: usize = 96;
/// Units of the GRU.
pub const HIDDEN: usize = 64;
/// Units of the head.
pub const HEAD: usize = 32;
/// The log-odds of a kick, a snare, a hi-hat, a cymbal, an onset of anything, and a beat.
pub const OUTPUTS: usize = 6;
/// Where the rectified layers are cut off, so that they fit 16 bits.
pub const MOST_ACTIVATION: f32 = 16.0;

/// For each row of each layer: a scale and a bias as little-endian `f32`, then a byte for each input.
const WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// A rational curve close to the hyperbolic tangent.
#[inline]
pub fn tanh(x: f32) -> f32 {
    let x = clamp(x, -3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

/// The logistic curve that goes with [`tanh`].
#[inline]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

struct Row<const INPUTS: usize> {
    weights: [i16; INPUTS],
    scale: f32,
    bias: f32,
}

struct Layer<const INPUTS: usize, const ROWS: usize>(Vec<Row<INPUTS>>);

impl<const INPUTS: usize, const ROWS: usize> Layer<INPUTS, ROWS> {
    fn read(bytes: &mut impl Iterator<Item = u8>) -> Self {
        let row = |_| {
            let mut byte = |_| bytes.next().unwrap_or(0);
            let [scale, bias] =
                [(); 2].map(|()| f32::from_le_bytes(std::array::from_fn(&mut byte)));
            Row {
                weights: std::array::from_fn(byte).map(|byte| byte.cast_signed().into()),
                scale: scale / ONE,
                bias,
            }
        };
        Self((0..ROWS).map(row).collect())
    }

    #[inline(always)]
    fn apply(&self, inputs: &[i16; INPUTS]) -> [f32; ROWS] {
        let mut outputs = [0.0; ROWS];
        for (output, row) in outputs.iter_mut().zip(&self.0) {
            let sum: i32 = row
                .weights
                .iter()
                .zip(inputs)
                .map(|(&weight, &input)| i32::from(weight) * i32::from(input))
                .sum();
            *output = sum as f32 * row.scale + row.bias;
        }
        outputs
    }
}

struct Layers {
    dense: Layer<FEATURES, DENSE>,
    /// The GRU's reset, update and candidate rows.
    from_input: Layer<DENSE, { 3 * HIDDEN }>,
    from_state: Layer<HIDDEN, { 3 * HIDDEN }>,
    head: Layer<{ DENSE + HIDDEN }, HEAD>,
    output: Layer<HEAD, OUTPUTS>,
}

impl Layers {
    fn read(bytes: &mut impl Iterator<Item = u8>) -> Self {
        Self {
            dense: Layer::read(bytes),
            from_input: Layer::read(bytes),
            from_state: Layer::read(bytes),
            head: Layer::read(bytes),
            output: Layer::read(bytes),
        }
    }
}

pub(crate) struct Network {
    layers: &'static Layers,
    state: [f32; HIDDEN],
}

impl Network {
    pub(crate) fn new() -> Self {
        static LAYERS: LazyLock<Layers> =
            LazyLock::new(|| Layers::read(&mut WEIGHTS.iter().copied()));
        Self { layers: &LAYERS, state: [0.0; HIDDEN] }
    }

    pub(crate) fn reset(&mut self) {
        self.state = [0.0; HIDDEN];
    }

    pub(crate) fn step(&mut self, features: &[i16; FEATURES]) -> [f32; OUTPUTS] {
        dispatch!(Level::new(), _ => self.run(features))
    }

    /// It is compiled for each width of SIMD.
    #[inline(always)]
    fn run(&mut self, features: &[i16; FEATURES]) -> [f32; OUTPUTS] {
        let rectify = |x| to_i16(clamp(x, 0.0, MOST_ACTIVATION) * ONE);
        let quantise = |x: f32| to_i16(x * ONE);
        let dense = self.layers.dense.apply(features).map(rectify);
        let (heard, recalled) = (
            self.layers.from_input.apply(&dense),
            self.layers.from_state.apply(&self.state.map(quantise)),
        );
        for (unit, state) in self.state.iter_mut().enumerate() {
            let reset = sigmoid(heard[unit] + recalled[unit]);
            let keep = sigmoid(heard[HIDDEN + unit] + recalled[HIDDEN + unit]);
            let candidate = tanh(heard[2 * HIDDEN + unit] + reset * recalled[2 * HIDDEN + unit]);
            *state = flush(candidate + keep * (*state - candidate));
        }
        let mut both = [0; DENSE + HIDDEN];
        both[..DENSE].copy_from_slice(&dense);
        both[DENSE..].copy_from_slice(&self.state.map(quantise));
        self.layers.output.apply(&self.layers.head.apply(&both).map(rectify))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_fill_the_layers_exactly_within_64_kb() {
        let mut bytes = WEIGHTS.iter().copied().chain([0]);
        Layers::read(&mut bytes);
        assert_eq!(bytes.count(), 1);
        assert!(WEIGHTS.len() <= 64 * 1024);
    }
}
