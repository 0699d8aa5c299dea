//! The network in floats, with its gradients. It mirrors `drums::network` of phosphor-music.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, Axis, Zip, s};
use phosphor_music::training::{
    DENSE, FEATURES, HEAD, HIDDEN, MOST_ACTIVATION, OUTPUTS, sigmoid, tanh,
};

use crate::dice::Dice;

/// A row for each step of each song: all the songs' first steps, then their second.
pub(crate) type Rows = Array2<f32>;

#[derive(Clone)]
pub(crate) struct Layer {
    pub weights: Array2<f32>,
    pub bias: Array1<f32>,
}

impl Layer {
    fn apply(&self, inputs: ArrayView2<f32>) -> Rows {
        let mut outputs = Rows::zeros((inputs.nrows(), self.bias.len()));
        outputs.assign(&self.bias);
        general_mat_mul(1.0, &inputs, &self.weights.t(), 1.0, &mut outputs);
        outputs
    }

    /// Its gradient, given its inputs and the gradient of its outputs.
    fn gradient(inputs: ArrayView2<f32>, outputs: &Rows) -> Self {
        Self {
            weights: outputs.t().dot(&inputs).as_standard_layout().into_owned(),
            bias: outputs.sum_axis(Axis(0)),
        }
    }

    pub(crate) fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain(&mut self.bias)
    }
}

/// The dense layer, the GRU from its input and from its state, the head, and the output.
#[derive(Clone)]
pub(crate) struct Model(pub [Layer; 5]);

/// What the way back needs of the way forward.
pub(crate) struct Trace {
    /// The dense layer beside the new state.
    both: Rows,
    before: Rows,
    /// Reset, keep, candidate, and the candidate's share from the state.
    gates: Rows,
    head: Rows,
    pub odds: Rows,
}

fn rectify(rows: Rows) -> Rows {
    rows.mapv_into(|x| x.clamp(0.0, MOST_ACTIVATION))
}

fn pass_where_active(mut gradient: Rows, outputs: ArrayView2<f32>) -> Rows {
    Zip::from(&mut gradient).and(outputs).for_each(|gradient, &output| {
        *gradient *= f32::from(output > 0.0 && output < MOST_ACTIVATION)
    });
    gradient
}

fn row(rows: &Rows, index: usize) -> &[f32] {
    &rows.as_slice().unwrap_or_default()[index * rows.ncols()..][..rows.ncols()]
}

fn row_mut(rows: &mut Rows, index: usize) -> &mut [f32] {
    let width = rows.ncols();
    &mut rows.as_slice_mut().unwrap_or_default()[index * width..][..width]
}

impl Model {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let shapes = [
            (DENSE, FEATURES),
            (3 * HIDDEN, DENSE),
            (3 * HIDDEN, HIDDEN),
            (HEAD, DENSE + HIDDEN),
            (OUTPUTS, HEAD),
        ];
        let mut layers = shapes.map(|shape| Layer {
            weights: Array2::from_shape_simple_fn(shape, || {
                0.8 * dice.bell() / (shape.1 as f32).sqrt()
            }),
            bias: Array1::zeros(shape.0),
        });
        // Some units start with a long memory, and the outputs start as rare as hits are.
        layers[2]
            .bias
            .slice_mut(s![HIDDEN..2 * HIDDEN])
            .assign(&Array1::linspace(-1.0, 4.0, HIDDEN));
        layers[4].bias.fill(-2.5);
        Self(layers)
    }

    /// Runs some steps of as many songs as `state` has rows, and leaves it as it is after them.
    pub(crate) fn forward(&self, features: &Rows, state: &mut Rows) -> Trace {
        let ([dense, from_input, from_state, head, output], songs, count) =
            (&self.0, state.nrows(), features.nrows());
        let dense = rectify(dense.apply(features.view()));
        let heard = from_input.apply(dense.view());
        let [mut both, mut before, mut gates] =
            [DENSE + HIDDEN, HIDDEN, 4 * HIDDEN].map(|width| Rows::zeros((count, width)));
        both.slice_mut(s![.., ..DENSE]).assign(&dense);
        for first in (0..count).step_by(songs) {
            let recalled = from_state.apply(state.view());
            before.slice_mut(s![first..first + songs, ..]).assign(state);
            for song in 0..songs {
                let (heard, recalled) =
                    (&row(&heard, first + song)[..3 * HIDDEN], &row(&recalled, song)[..3 * HIDDEN]);
                let (gates, state) = (
                    &mut row_mut(&mut gates, first + song)[..4 * HIDDEN],
                    &mut row_mut(state, song)[..HIDDEN],
                );
                for unit in 0..HIDDEN {
                    let [reset, keep] =
                        [unit, HIDDEN + unit].map(|gate| sigmoid(heard[gate] + recalled[gate]));
                    let candidate =
                        tanh(heard[2 * HIDDEN + unit] + reset * recalled[2 * HIDDEN + unit]);
                    state[unit] = candidate + keep * (state[unit] - candidate);
                    (
                        gates[unit],
                        gates[HIDDEN + unit],
                        gates[2 * HIDDEN + unit],
                        gates[3 * HIDDEN + unit],
                    ) = (reset, keep, candidate, recalled[2 * HIDDEN + unit]);
                }
            }
            both.slice_mut(s![first..first + songs, DENSE..]).assign(state);
        }
        let head = rectify(head.apply(both.view()));
        Trace { odds: output.apply(head.view()), both, before, gates, head }
    }

    /// The gradient of every weight, given that of the outputs.
    pub(crate) fn backward(
        &self,
        features: &Rows,
        trace: &Trace,
        odds: &Rows,
        songs: usize,
    ) -> Self {
        let ([_, from_input, from_state, head, output], count) = (&self.0, features.nrows());
        let of_head = pass_where_active(odds.dot(&output.weights), trace.head.view());
        let of_both = of_head.dot(&head.weights);

        let [mut of_heard, mut of_recalled] = [(); 2].map(|()| Rows::zeros((count, 3 * HIDDEN)));
        let mut of_state = Rows::zeros((songs, HIDDEN));
        for first in (0..count).step_by(songs).rev() {
            for song in 0..songs {
                let index = first + song;
                let (gates, before, from_head) = (
                    &row(&trace.gates, index)[..4 * HIDDEN],
                    &row(&trace.before, index)[..HIDDEN],
                    &row(&of_both, index)[DENSE..][..HIDDEN],
                );
                let (of_heard, of_state) = (
                    &mut row_mut(&mut of_heard, index)[..3 * HIDDEN],
                    &mut row_mut(&mut of_state, song)[..HIDDEN],
                );
                let of_recalled = &mut row_mut(&mut of_recalled, index)[..3 * HIDDEN];
                for unit in 0..HIDDEN {
                    let [reset, keep, candidate, recalled] =
                        [0, 1, 2, 3].map(|part| gates[part * HIDDEN + unit]);
                    let of_new = of_state[unit] + from_head[unit];
                    let of_candidate = of_new * (1.0 - keep) * (1.0 - candidate * candidate);
                    let of_reset = of_candidate * recalled * reset * (1.0 - reset);
                    let of_keep = of_new * (before[unit] - candidate) * keep * (1.0 - keep);
                    (of_heard[unit], of_heard[HIDDEN + unit], of_heard[2 * HIDDEN + unit]) =
                        (of_reset, of_keep, of_candidate);
                    (
                        of_recalled[unit],
                        of_recalled[HIDDEN + unit],
                        of_recalled[2 * HIDDEN + unit],
                    ) = (of_reset, of_keep, of_candidate * reset);
                    // Left to fade, it would turn subnormal, and slow.
                    of_state[unit] = of_new * keep + 1e-20;
                }
            }
            general_mat_mul(
                1.0,
                &of_recalled.slice(s![first..first + songs, ..]),
                &from_state.weights,
                1.0,
                &mut of_state,
            );
        }

        let dense = trace.both.slice(s![.., ..DENSE]);
        let of_dense = pass_where_active(
            of_heard.dot(&from_input.weights) + of_both.slice(s![.., ..DENSE]),
            dense,
        );
        Self([
            Layer::gradient(features.view(), &of_dense),
            Layer::gradient(dense, &of_heard),
            Layer::gradient(trace.before.view(), &of_recalled),
            Layer::gradient(trace.both.view(), &of_head),
            Layer::gradient(trace.head.view(), odds),
        ])
    }

    /// The file that phosphor-music embeds: each row's weights as bytes, after their scale and the bias.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (weights, bias) in
            self.0.iter().flat_map(|layer| layer.weights.rows().into_iter().zip(&layer.bias))
        {
            let scale = weights.fold(1e-9, |most: f32, weight| most.max(weight.abs())) / 127.0;
            bytes.extend([scale, *bias].map(f32::to_le_bytes).as_flattened());
            bytes.extend(
                weights.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned()),
            );
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_step_changes_the_output_as_the_gradient_says() {
        let dice = &mut Dice::new(1);
        let (model, features) =
            (Model::new(dice), Rows::from_shape_simple_fn((12, FEATURES), || dice.noise()));
        let run = |model: &Model| model.forward(&features, &mut Rows::zeros((2, HIDDEN)));
        let gradient = model.backward(&features, &run(&model), &Rows::ones((12, OUTPUTS)), 2);
        for (layer, slope) in gradient.0.iter().map(|layer| &layer.weights).enumerate() {
            let (mut moved, length) = (model.clone(), slope.pow2().sum().sqrt());
            moved.0[layer].weights.scaled_add(1e-3 / length, slope);
            let found = (run(&moved).odds - run(&model).odds).sum() / 1e-3;
            assert!((found / length - 1.0).abs() < 0.1, "layer {layer}: {found} against {length}");
        }
    }
}
