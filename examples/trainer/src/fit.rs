//! Adam, over short stretches of many songs at once.

use std::f32::consts::PI;

use phosphor_music::training::{FEATURES, HIDDEN, ONE, OUTPUTS};
use rayon::prelude::*;

use crate::dice::Dice;
use crate::model::{Model, Rows};
use crate::song::{STEPS, Song};

/// The songs of an update are split this many ways whatever the machine, so that a seed gives one result.
const SHARDS: u64 = 2;
const SONGS_PER_SHARD: usize = 32;
const STRETCH_STEPS: usize = 80;
const PEAK_RATE: f32 = 3e-3;
const WEIGHT_DECAY: f32 = 0.03;
/// How much each output's errors count.
const IMPORTANCE: [f32; OUTPUTS] = [1.5, 1.8, 1.8, 0.8, 0.4, 0.15];

/// Some songs in progress, each at its own place.
struct Shard {
    dice: Dice,
    /// The index of each song and of its next step.
    places: Vec<(usize, usize)>,
    state: Rows,
}

impl Shard {
    /// The gradient and the loss over the next stretch.
    fn next(&mut self, model: &Model, songs: &[Song]) -> (Model, f32) {
        for (place, mut state) in self.places.iter_mut().zip(self.state.rows_mut()) {
            if place.1 + STRETCH_STEPS > STEPS {
                *place = (self.dice.0.usize(..songs.len()), 0);
                state.fill(0.0);
            }
        }
        let steps = || {
            (0..STRETCH_STEPS).flat_map(|ahead| {
                self.places.iter().map(move |&(song, step)| (&songs[song], step + ahead))
            })
        };
        let features = to_rows(steps().map(|(song, step)| &song.features[step]));
        let trace = model.forward(&features, &mut self.state);

        let (mut slopes, mut loss) = (trace.odds.clone(), 0.0);
        let share = 1.0 / (features.nrows() as f32 * SHARDS as f32);
        for (mut slopes, (song, step)) in slopes.rows_mut().into_iter().zip(steps()) {
            for ((slope, target), importance) in
                slopes.iter_mut().zip(song.targets[step]).zip(IMPORTANCE)
            {
                let error = target.map_or(0.0, |is_on| {
                    1.0 / (1.0 + (-slope.max(-20.0)).exp()) - f32::from(is_on)
                });
                loss += error * error * share;
                *slope = error * importance * share;
            }
        }
        self.places.iter_mut().for_each(|place| place.1 += STRETCH_STEPS);
        (model.backward(&features, &trace, &slopes, SONGS_PER_SHARD), loss)
    }
}

pub(crate) fn to_rows<'a>(steps: impl Iterator<Item = &'a [i16; FEATURES]>) -> Rows {
    steps
        .map(|features| features.map(|value| f32::from(value) * ONE.recip()))
        .collect::<Vec<_>>()
        .into()
}

/// `progress` gets the number of each update, and its mean squared error.
pub(crate) fn fit(
    seed: u64,
    songs: &[Song],
    updates: usize,
    mut progress: impl FnMut(usize, f32),
) -> Model {
    let mut model = Model::new(&mut Dice::new(seed));
    let shard = |index| {
        let mut dice = Dice::new(seed + 1 + index);
        let places = (0..SONGS_PER_SHARD)
            .map(|_| (dice.0.usize(..songs.len()), dice.0.usize(..STEPS)))
            .collect();
        Shard { dice, places, state: Rows::zeros((SONGS_PER_SHARD, HIDDEN)) }
    };
    let mut shards: Vec<_> = (0..SHARDS).map(shard).collect();
    let mut moments =
        vec![(0.0_f32, 0.0_f32); model.0.iter_mut().flat_map(|layer| layer.values()).count()];

    for update in 0..updates {
        let (mut gradient, mut loss) = (vec![0.0; moments.len()], 0.0);
        for (mut part, part_loss) in
            shards.par_iter_mut().map(|shard| shard.next(&model, songs)).collect::<Vec<_>>()
        {
            let mut sums = gradient.iter_mut();
            part.0.iter_mut().for_each(|layer| {
                layer.values().zip(&mut sums).for_each(|(slope, sum)| *sum += *slope)
            });
            loss += part_loss;
        }
        let clip = 1.0 / gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt().max(0.5);
        let rate = PEAK_RATE
            * (update as f32 / 300.0).min(1.0)
            * (0.5 + 0.5 * (PI * update as f32 / updates as f32).cos());
        let mut slopes = gradient.iter().zip(&mut moments);
        for layer in &mut model.0 {
            for (value, (slope, (mean, square))) in layer.values().zip(&mut slopes) {
                *mean += 0.1 * (slope * clip - *mean) + 1e-20;
                *square += 0.01 * ((slope * clip).powi(2) + 1e-16 - *square);
                *value -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *value);
            }
        }
        progress(update, loss);
    }
    model
}
