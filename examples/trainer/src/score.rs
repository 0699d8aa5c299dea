//! How well a model does on songs that it was not fitted to.

use phosphor_music::training::HIDDEN;

use crate::fit::to_rows;
use crate::model::{Model, Rows};
use crate::song::{STEPS_PER_S, Song};

pub(crate) const THRESHOLDS: [f32; 6] = [-1.0, -0.5, 0.0, 0.5, 1.0, 1.5];

/// For each drum and for onsets, the F-measure at each of the thresholds.
pub(crate) fn f_measures(model: &Model, songs: &[Song]) -> [[f32; THRESHOLDS.len()]; 5] {
    let odds: Vec<_> = songs
        .iter()
        .map(|song| {
            model.forward(&to_rows(song.features.iter()), &mut Rows::zeros((1, HIDDEN))).odds
        })
        .collect();
    let f_measure = |drum: usize, threshold: f32| {
        let (mut matched, mut all) = (0, 0);
        for (song, odds) in songs
            .iter()
            .zip(&odds)
            .filter(|(song, _)| song.targets.iter().any(|step| step[drum].is_some()))
        {
            let (mut events, mut is_spent) = (Vec::new(), false);
            for (step, &odds) in odds.column(drum).iter().enumerate() {
                let now_s = (step + 1) as f32 / STEPS_PER_S as f32;
                if odds > threshold
                    && !is_spent
                    && events.last().is_none_or(|last| now_s - last >= 0.05)
                {
                    events.push(now_s);
                }
                is_spent = odds > threshold - if is_spent { 0.5 } else { 0.0 };
            }
            let labels: Vec<_> = song.labels[drum]
                .iter()
                .filter(|time_s| (**time_s * STEPS_PER_S as f32) < odds.nrows() as f32)
                .collect();
            let due = -0.05..if drum == 3 { 0.15 } else { 0.05 };
            let mut free = events.iter().peekable();
            for &&label in &labels {
                while free.next_if(|event| *event - label < due.start).is_some() {}
                matched +=
                    usize::from(free.next_if(|event| due.contains(&(*event - label))).is_some());
            }
            all += labels.len() + events.len();
        }
        2.0 * matched as f32 / all.max(1) as f32
    };
    std::array::from_fn(|drum| THRESHOLDS.map(|threshold| f_measure(drum, threshold)))
}
