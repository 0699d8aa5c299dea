//! What holds for any audio at all.

#![cfg(test)]

mod common;

use common::{noise, sample, ticks, values};
use phosphor_music::{Analyzer, Config, Error, Frame, SampleMusic};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const COUNT: usize = 73 * 4 + 3;

fn rates() -> impl Strategy<Value = u32> {
    prop_oneof![select(vec![8_000, 16_000, 44_100, 48_000, 96_000, 192_000]), 8_000..=192_000_u32]
}

/// Stretches of music, noise, square waves, steady levels and silence, from faint to far too loud.
fn audio() -> impl Strategy<Value = Vec<f32>> {
    let stretch =
        (0..5, 1..9_000_usize, select(vec![1e-5, 3e-4, 0.02, 0.7, 3.0, 1e30]), 1..700_usize)
            .prop_map(|(kind, length, level, period)| match kind {
                0 => SampleMusic::default()
                    .skip(period * 999)
                    .take(length)
                    .map(|sample| sample * level)
                    .collect(),
                1 => noise(length, level),
                2 => (0..length)
                    .map(|index| if index / period % 2 == 0 { level } else { -level })
                    .collect(),
                3 => vec![level; length],
                _ => vec![0.0; length],
            });
    vec(stretch, 1..6).prop_map(|stretches| stretches.concat())
}

fn with_tempo(rate: u32, channels: usize) -> Analyzer {
    Analyzer::with_config(rate, channels, Config { tempo: true, ..Config::default() }).unwrap()
}

fn bits(analyzer: &Analyzer) -> Vec<u32> {
    let tempo = analyzer.tempo().unwrap();
    values(analyzer.frame())
        .iter()
        .chain(&[tempo.bpm, tempo.phase, tempo.confidence])
        .map(|value| value.to_bits())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn values_stay_in_range_and_envelopes_fall_no_faster_than_their_decay(rate in rates(), audio in audio()) {
        let frames = ticks(rate, &audio);
        for frame in &frames {
            prop_assert!(values(frame).iter().enumerate().all(|(index, value)| index == COUNT || (0.0..=1.0).contains(value)));
            prop_assert!(frame.beat.count >= 0.0 && frame.beat.count.fract() == 0.0);
        }
        // Over two ticks: hits; onsets and drums.
        let envelopes = |frame: &Frame| [&frame.as_vec4s()[64..72], &frame.as_vec4s()[76..79]].concat().concat();
        for pair in frames.windows(3).filter(|pair| pair[2] != Frame::default()) {
            for (index, (before, after)) in envelopes(&pair[0]).into_iter().zip(envelopes(&pair[2])).enumerate() {
                let decayed = before * libm::expf(-6.0 / 120.0);
                prop_assert!(after >= decayed - 1e-6);
                prop_assert!(index < 32 || after < decayed + 1e-6 || after > 0.29, "a hit of {after}");
            }
        }
    }

    #[test]
    fn any_chunking_gives_the_same_bits(rate in rates(), channels in 1..9_usize, mut audio in audio(), cuts in vec(0..900_usize, 1..9), bad in vec(any::<Index>(), 0..3)) {
        bad.iter().for_each(|place| *place.get_mut(&mut audio) = f32::NAN);
        let (mut whole, mut pieces, mut rest) = (with_tempo(rate, channels), with_tempo(rate, channels), &audio[..]);
        whole.push(&audio);
        for &cut in cuts.iter().chain(&[1]).cycle() {
            let Some(piece) = rest.split_off(..cut) else { break };
            pieces.push(piece);
        }
        pieces.push(rest);
        prop_assert_eq!(bits(&pieces), bits(&whole));
    }

    #[test]
    fn two_seconds_of_silence_leave_exactly_0(rate in rates(), audio in audio()) {
        let mut analyzer = with_tempo(rate, 1);
        analyzer.push(&audio);
        analyzer.push(&noise(rate as usize * 481 / 240 + 1, 1e-4));
        prop_assert!(analyzer.is_silent() && bits(&analyzer).iter().all(|bits| *bits == 0));
    }

    #[test]
    fn a_bad_sample_is_as_if_nothing_had_come_before(rate in rates(), before in audio(), after in audio(), bad in select(vec![f32::NAN, f32::INFINITY, f32::NEG_INFINITY])) {
        let (mut spoilt, mut fresh) = (with_tempo(rate, 1), with_tempo(rate, 1));
        spoilt.push(&[&before[..], &[bad]].concat());
        prop_assert!(bits(&spoilt).iter().all(|bits| *bits == 0));
        fresh.push(&vec![0.0; before.len() + 1]);
        [&mut spoilt, &mut fresh].into_iter().for_each(|analyzer| analyzer.push(&after));
        prop_assert_eq!(bits(&spoilt), bits(&fresh));
    }

    #[test]
    fn a_reset_is_as_good_as_new(rate in rates(), before in audio(), after in audio()) {
        let (mut used, mut fresh) = (with_tempo(rate, 2), with_tempo(rate, 2));
        used.push(&before);
        used.reset();
        [&mut used, &mut fresh].into_iter().for_each(|analyzer| analyzer.push(&after));
        prop_assert_eq!(bits(&used), bits(&fresh));
    }
}

#[test]
fn stereo_reads_the_same_on_any_device() {
    let mono = sample(48_000, 1);
    let [one, two, eight] = [1, 2, 8].map(|channels| {
        let mut analyzer = with_tempo(48_000, channels);
        analyzer.push(&Vec::from_iter(mono.iter().flat_map(|&sample| {
            (0..channels).map(move |channel| if channel < 2 { sample } else { 0.0 })
        })));
        bits(&analyzer)
    });
    assert!(one == two && two == eight);
}

#[test]
fn a_format_that_cannot_be_analysed_is_an_error() {
    assert_eq!(Analyzer::new(7_999, 1).err(), Some(Error::Rate { rate: 7_999 }));
    assert_eq!(Analyzer::new(192_001, 1).err(), Some(Error::Rate { rate: 192_001 }));
    assert_eq!(Analyzer::new(48_000, 0).err(), Some(Error::NoChannels));
    with_tempo(48_000, usize::MAX).push(&[1.0; 9]);
}

#[test]
fn push_allocates_nothing() {
    for rate in [8_000, 48_000, 192_000] {
        let (audio, mut analyzer) = (
            [sample(rate, 2), vec![f32::NAN], sample(rate, 1), vec![0.0; 3 * rate as usize]]
                .concat(),
            with_tempo(rate, 1),
        );
        let made = allocation_counter::measure(|| drop(with_tempo(rate, 1)));
        let pushed = allocation_counter::measure(|| {
            audio.chunks(333).for_each(|chunk| analyzer.push(chunk))
        });
        assert_eq!((made.count_total > 0, pushed.count_total), (true, 0));
    }
}
