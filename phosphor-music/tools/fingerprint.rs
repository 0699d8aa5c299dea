//! A hash of every bit that the analysis gives for the sample music. `fingerprints.json` has the
//! right ones: a test holds the native build to them, and `fingerprint.mjs` the WASM build.

use phosphor_music::{Analyzer, Config, SampleMusic, bytemuck};

/// FNV-1a over eight seconds of samples, frames and tempo; 0 for a rate that cannot be analysed.
#[allow(unsafe_code, reason = "WASM exports need their names")]
#[unsafe(no_mangle)]
pub extern "C" fn fingerprint(rate: u32) -> u32 {
    let (Ok(mut analyzer), Ok(music)) = (
        Analyzer::with_config(rate, 1, Config { noise_reduction: 0.9, tempo: true }),
        SampleMusic::new(rate),
    ) else {
        return 0;
    };
    let mut hash = 0x811c_9dc5_u32;
    for chunk in Vec::from_iter(music.take(8 * rate as usize)).chunks(rate as usize / 100) {
        analyzer.push(chunk);
        let tempo = analyzer.tempo().unwrap_or_default();
        for values in [
            chunk,
            analyzer.frame().as_vec4s().as_flattened(),
            &[tempo.bpm, tempo.phase, tempo.confidence],
        ] {
            hash = bytemuck::cast_slice(values)
                .iter()
                .fold(hash, |hash, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193));
        }
    }
    hash
}

#[test]
fn this_build_gives_the_same_bits_as_every_other() {
    let found = [8_000, 44_100, 48_000, 96_000, 192_000].map(|rate| [rate, fingerprint(rate)]);
    assert_eq!(format!("{found:?}"), include_str!("fingerprints.json").trim());
}
