//! What is heard in sounds whose content is known.

#![cfg(test)]

mod common;

use common::{hits, noise, sample, signal, ticks, tone, values};
use phosphor_music::{Analyzer, Band, Config, Frame, SampleMusic, Tempo};

/// Asserts that there is one hit for each of these sixteenths of the sample music, and no other.
fn assert_hits_at(found: &[f32], sixteenths: &[u8], latest_s: f32) {
    let is_right = found.len() == sixteenths.len()
        && found
            .iter()
            .zip(sixteenths)
            .all(|(t, &due)| (0.0..latest_s).contains(&(t - f32::from(due) / 8.0)));
    assert!(is_right, "{:?} is not {sixteenths:?}", Vec::from_iter(found.iter().map(|t| t * 8.0)));
}

#[test]
fn each_drum_of_the_sample_music_is_heard_as_itself_loud_or_quiet() {
    for (rate, gain) in [(48_000, 1.0), (44_100, 0.05)] {
        let frames =
            ticks(rate, &Vec::from_iter(sample(rate, 4).iter().map(|sample| sample * gain)));
        assert_hits_at(&hits(&frames, |frame| frame.drums.kick), &[0, 8, 10, 16, 22, 24], 0.03);
        assert_hits_at(&hits(&frames, |frame| frame.drums.snare), &[4, 12, 20, 28], 0.03);
        assert_hits_at(&hits(&frames, |frame| frame.drums.cymbal), &[0], 0.15);
        let second_bar = Vec::from_iter(
            hits(&frames, |frame| frame.drums.hihat).into_iter().filter(|t| *t > 2.0),
        );
        assert!(
            (7..=9).contains(&second_bar.len()) && second_bar.iter().all(|t| t * 8.0 % 1.0 < 0.3),
            "{second_bar:?}"
        );
    }
}

#[test]
fn every_value_of_the_sample_music_moves_within_two_seconds() {
    let frames = ticks(48_000, &sample(48_000, 2));
    for index in 0..320 {
        assert!(frames.iter().any(|frame| values(frame)[index] > 0.02), "value {index}");
    }
    assert!(SampleMusic::default().take(16 * 48_000).all(|sample| sample.abs() < 1.0));
}

#[test]
fn a_held_note_fires_once_and_stays_level_in_its_own_band() {
    for (band, hz) in
        Band::ALL.into_iter().zip([38.0, 100.0, 250.0, 880.0, 3_000.0, 7_000.0, 15_000.0])
    {
        let frames = ticks(48_000, &signal(48_000, 4.0, |t| 0.3 * tone(hz, t - 0.2)));
        assert_eq!(hits(&frames, |frame| frame.onsets[band]).len(), 1, "{band:?}");
        assert!(
            frames[240..].iter().all(|frame| frame.bands[band] > 0.6 && frame.beat.count <= 1.0),
            "{band:?}"
        );
        let is_far = |other: &Band| (*other as usize).abs_diff(band as usize) > 1;
        assert!(
            Band::ALL
                .iter()
                .filter(|other| is_far(other))
                .all(|&other| frames[300].bands[other] < 0.3),
            "{:?}",
            frames[300].bands
        );
    }
}

#[test]
fn steady_sounds_have_no_drums_and_next_to_no_onsets() {
    let chord = signal(44_100, 8.0, |t| {
        [110.0, 110.6, 138.6, 164.8, 165.9]
            .iter()
            .map(|&hz| 0.1 * tone(hz, t) + 0.05 * tone(2.0 * hz, t))
            .sum()
    });
    for sound in [noise(8 * 44_100, 0.2), chord] {
        let frames = ticks(44_100, &sound);
        let later = |envelope: fn(&Frame) -> f32| {
            hits(&frames, envelope).into_iter().filter(|t| *t > 1.0).count()
        };
        assert_eq!(
            later(|frame| frame.drums.kick
                + frame.drums.snare
                + frame.drums.hihat
                + frame.drums.cymbal),
            0
        );
        assert!(later(|frame| frame.onsets.all) <= 2);
    }
}

#[test]
fn music_reads_alike_at_any_rate_as_far_as_it_reaches() {
    let usual = ticks(48_000, &sample(48_000, 4));
    for rate in [16_000, 22_050, 44_100, 96_000, 192_000] {
        let other = ticks(rate, &sample(rate, 4));
        let gap = usual
            .iter()
            .zip(&other)
            .map(|(a, b)| (a.bands.punch - b.bands.punch).abs() + (a.bands.mid - b.bands.mid).abs())
            .sum::<f32>()
            / 960.0;
        assert!(gap < 0.06, "{gap} at {rate}");
        // The noise in its snare differs with the rate, and one stroke may pass for a kick as well.
        let (on_snares, kicks): (Vec<_>, Vec<_>) = hits(&other, |frame| frame.drums.kick)
            .into_iter()
            .partition(|t| (t * 8.0) as u8 % 8 == 4);
        assert_hits_at(&kicks, &[0, 8, 10, 16, 22, 24], 0.05);
        assert!(on_snares.len() <= 1, "{on_snares:?} at {rate}");
    }
    let is_cut = |frame: &Frame| {
        frame.raw[104..] == [0.0; 24]
            && [frame.bands.high, frame.bands.air, frame.onsets.high, frame.onsets.air] == [0.0; 4]
    };
    assert!(ticks(8_000, &noise(8_000, 0.5)).iter().all(is_cut));
}

/// The tempo after each hundredth of a second of the sample music, played at each of these tempos in turn.
fn tempos(parts: &[(u32, usize)]) -> Vec<Tempo> {
    let mut analyzer =
        Analyzer::with_config(48_000, 1, Config { tempo: true, ..Config::default() }).unwrap();
    let sound: Vec<_> = parts
        .iter()
        .flat_map(|&(bpm, seconds)| {
            SampleMusic::new(48_000 * 120 / bpm).unwrap().take(seconds * 48_000)
        })
        .collect();
    let hear = |chunk| {
        analyzer.push(chunk);
        analyzer.tempo().unwrap()
    };
    sound.chunks(480).map(hear).collect()
}

#[test]
fn the_phase_wraps_on_the_beat_at_any_usual_tempo() {
    for bpm in [90, 100, 120, 144, 160] {
        let tempos = tempos(&[(bpm, 14)]);
        for (hundredth, tempo) in (1..).zip(&tempos).skip(600) {
            let late = (hundredth as f32 / 100.0 * bpm as f32 / 60.0 - tempo.phase + 0.5)
                .rem_euclid(1.0)
                - 0.5;
            assert!(
                (late * 60.0 / bpm as f32).abs() < 0.03
                    && (tempo.bpm - bpm as f32).abs() < 2.0
                    && tempo.confidence > 0.4,
                "{bpm}: {tempo:?}, {late}"
            );
        }
        assert!(
            tempos.windows(2).all(|pair| (pair[1].phase - pair[0].phase).rem_euclid(1.0) < 0.15),
            "it runs backwards or jumps"
        );
    }
}

#[test]
fn a_new_song_takes_over_and_noise_has_no_tempo() {
    assert!(
        tempos(&[(100, 12), (144, 8)])[1_800..].iter().all(|tempo| (tempo.bpm - 144.0).abs() < 3.0)
    );
    let mut analyzer =
        Analyzer::with_config(48_000, 1, Config { tempo: true, ..Config::default() }).unwrap();
    analyzer.push(&noise(10 * 48_000, 0.2));
    assert!(analyzer.tempo().unwrap().confidence < 0.1);
    assert_eq!(Analyzer::new(48_000, 1).unwrap().tempo(), None);
}

#[test]
fn out_of_silence_a_kick_is_a_kick_and_a_bass_note_is_not() {
    let kicks = |sound: &dyn Fn(f64) -> f64| {
        let sound = signal(48_000, 0.6, |t| if t > 0.25 { 0.5 * sound(t - 0.25) } else { 0.0 });
        hits(&ticks(48_000, &sound), |frame| frame.drums.kick).len()
    };
    for hz in [45.0, 55.0, 65.0] {
        let cycles = |t: f64| hz * t + 3.0 * (1.0 - libm::exp(-45.0 * t));
        assert_eq!(kicks(&|t| tone(1.0, cycles(t)) * libm::exp(-14.0 * t)), 1, "{hz}");
        assert_eq!(kicks(&|t| tone(1.5 * hz, t)), 0, "{hz}");
    }
}
