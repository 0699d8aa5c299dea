//! The fast engine against the formulas written out slowly, in 64 bits, with no FFT.

#![cfg(test)]
#![allow(clippy::disallowed_methods, reason = "this is the independent version")]

mod common;

use std::f64::consts::TAU;

use phosphor_music::{Analyzer, Config};

const DT: f64 = 1.0 / 120.0;

fn follow(value: &mut f64, target: f64, rate: f64) {
    *value += (target - *value) * (1.0 - (-rate * DT).exp());
}

fn gaussian(bins: &[f64], at: usize, stride: isize, sigma: f64) -> f64 {
    let taps = (-6..=6).filter_map(|tap| {
        Some((
            bins.get(at.checked_add_signed(tap * stride)?)?,
            (-0.5 * ((tap * stride) as f64 / sigma).powi(2)).exp(),
        ))
    });
    taps.clone().map(|(bin, weight)| bin * weight).sum::<f64>()
        / taps.map(|(_, weight)| weight).sum::<f64>()
}

fn assert_near(what: &str, step: usize, fast: &[f32], slow: &[f64], within: f64) {
    let worst = fast
        .iter()
        .zip(slow)
        .map(|(fast, slow)| (f64::from(*fast) - slow).abs())
        .fold(0.0, f64::max);
    assert!(worst < within, "{what} is {worst} off at step {step}");
}

#[test]
fn bytes_raw_spectrum_and_levels() {
    for (rate, points) in [(44_100, 1024), (96_000, 2048), (11_025, 1024)] {
        let sound = [vec![0.0; points], common::sample(rate, 1)].concat();
        let turns: Vec<_> =
            (0..points).map(|index| (TAU * index as f64 / points as f64).sin_cos()).collect();
        let (mut magnitudes, mut levels, mut wrong_bins) = (vec![0.0; points / 2], [0.0; 4], 0);
        for (step, frame) in
            common::ticks(rate, &sound[points..]).iter().skip(1).step_by(2).enumerate().take(8)
        {
            let heard = &sound[(step + 1) * rate as usize / 120..][..points];
            let windowed: Vec<_> = (0..points)
                .map(|n| {
                    f64::from(heard[n]) * (0.42 - 0.5 * turns[n].1 + 0.08 * turns[2 * n % points].1)
                })
                .collect();
            let mut fft = Vec::new();
            for (bin, magnitude) in magnitudes.iter_mut().enumerate() {
                let (re, im) = (0..points).fold((0.0, 0.0), |(re, im), n| {
                    (
                        re + windowed[n] * turns[bin * n % points].1,
                        im + windowed[n] * turns[bin * n % points].0,
                    )
                });
                *magnitude += (f64::hypot(re, im) / points as f64 - *magnitude)
                    * (1.0 - 0.8_f64.powf(60.0 * DT));
                fft.push(
                    (255.0 / 70.0 * (20.0 * magnitude.log10() + 100.0)).floor().clamp(0.0, 255.0)
                        / 255.0,
                );
            }

            let hz_per_bin = f64::from(rate) / points as f64;
            let raw = Vec::from_iter((0..128).map(|bin| {
                let x = (f64::from(bin) + 0.5) / 128.0;
                let p = 140.625 * (8906.25_f64 / 140.625).powf(x) / hz_per_bin;
                fft.get(p as usize + 1).map_or(0.0, |next| {
                    ((fft[p as usize] * (1.0 - p.fract()) + next * p.fract()) * (0.9 + 0.4 * x))
                        .min(1.0)
                })
            }));
            assert_near("raw", step, &frame.raw, &raw, 1.4 / 255.0);
            wrong_bins += frame
                .raw
                .iter()
                .zip(raw)
                .filter(|(fast, slow)| (f64::from(**fast) - slow).abs() > 1e-5)
                .count();

            let [bass, mids, treble] = [20.0..250.0, 250.0..4e3, 4e3..16e3].map(|hz| {
                let inside: Vec<_> = (0..fft.len())
                    .filter(|bin| hz.contains(&(*bin as f64 * hz_per_bin)))
                    .map(|bin| fft[bin])
                    .collect();
                inside.iter().sum::<f64>() / inside.len() as f64
            });
            for (level, target) in
                levels.iter_mut().zip([bass, mids, treble, (bass + mids + treble) / 3.0])
            {
                follow(level, target, if target > *level { 30.0 } else { 6.0 });
            }
            assert_near("level", step, &frame.as_vec4s()[72], &levels, 3e-4);
        }
        assert!(wrong_bins <= 4, "{wrong_bins} bins at {rate} Hz rest on a byte that is one off");
    }
}

#[test]
fn cleaning_hits_and_peak() {
    let (mut floor, mut gain, mut spectrum) = ([0.0; 128], 0.0_f64, [0.0_f64; 128]);
    let (mut envelopes, mut averages, mut is_armed, mut fired) =
        ([0.0_f64; 32], [0.0; 32], [true; 32], [None; 32]);
    let (mut peak, mut target) = ([0.0_f64; 4], 0.0);
    for (step, frame) in
        common::ticks(48_000, &common::sample(48_000, 4)).iter().skip(1).step_by(2).enumerate()
    {
        let raw = frame.raw.map(f64::from);
        (0..128).for_each(|bin| follow(&mut floor[bin], raw[bin], 0.4));
        let contrast = Vec::from_iter((0..128).map(|bin| {
            (raw[bin] - floor[bin]).max(0.0) + (raw[bin] - gaussian(&raw, bin, 3, 9.0)).max(0.0)
        }));
        gain = contrast.iter().copied().fold(gain * (-0.3 * DT).exp(), f64::max).max(0.05);
        for (bin, held) in spectrum.iter_mut().enumerate() {
            *held = (gaussian(&contrast, bin, 1, 2.0) / gain * 1.3)
                .min(1.0)
                .powf(1.3)
                .max(*held * (-6.0 * DT).exp());
        }
        assert_near("spectrum", step, &frame.spectrum, &spectrum, 1e-4);

        let mut strongest = None;
        for (band, bins) in frame.spectrum.chunks(4).enumerate() {
            let level = bins.iter().copied().map(f64::from).sum::<f64>() / 4.0;
            envelopes[band] *= (-6.0 * DT).exp();
            if is_armed[band] && level > 0.08 && level > averages[band] + 0.055 {
                (is_armed[band], fired[band]) = (false, Some(step));
            } else if level < averages[band] + 0.025 && envelopes[band] < 0.2 {
                is_armed[band] = true;
            }
            if fired[band].is_some_and(|then| (step - then) as f64 * DT < 0.0251) {
                let x = ((level - averages[band] - 0.04) / 0.14).clamp(0.0, 1.0);
                envelopes[band] = envelopes[band].max(x * x * (3.0 - 2.0 * x));
                strongest = strongest
                    .filter(|&other: &usize| frame.hits[other] >= frame.hits[band])
                    .or(Some(band));
            }
            follow(&mut averages[band], level, 2.5);
        }
        assert_near("hits", step, &frame.hits, &envelopes, 1e-3);

        target = strongest.map_or(target, |band| (band as f64 + 0.5) / 32.0);
        let loudest = (0..128)
            .rev()
            .max_by(|&a, &b| frame.spectrum[a].total_cmp(&frame.spectrum[b]))
            .unwrap();
        follow(&mut peak[0], target, 14.0);
        peak[1] = strongest.map_or(0.0, |band| envelopes[band]).max(peak[1] * (-4.0 * DT).exp());
        follow(&mut peak[2], (loudest as f64 + 0.5) / 128.0, 14.0);
        peak[3] = spectrum[loudest].max(peak[3] * (-4.0 * DT).exp());
        assert_near("peak", step, &frame.as_vec4s()[79], &peak, 1e-3);
    }
}

#[test]
fn noise_reduction_mixes_the_spectrum_and_nothing_else() {
    let [none, some, all] = [0.0, 0.25, 1.0].map(|noise_reduction| {
        let mut analyzer =
            Analyzer::with_config(48_000, 1, Config { noise_reduction, ..Config::default() })
                .unwrap();
        analyzer.push(&common::sample(48_000, 1));
        *analyzer.frame()
    });
    assert_eq!(none.spectrum, none.raw);
    let mixed = Vec::from_iter(
        all.raw
            .iter()
            .zip(all.spectrum)
            .map(|(raw, cleaned)| f64::from(0.75 * raw + 0.25 * cleaned)),
    );
    assert_near("spectrum", 0, &some.spectrum, &mixed, 1e-6);
    assert_eq!(some.as_vec4s()[32..], all.as_vec4s()[32..]);
}
