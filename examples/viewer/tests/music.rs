//! Music from files, through `music` and into scenes.

#![cfg(test)]

mod common;

use common::{Folder, wav};
use phosphor_player::glsl::{Feed, UNIFORMS};
use phosphor_player::inputs::music::{Analyzer, Frame, SampleMusic};
use serde_json::Value;

/// Red is the kick, green the count of bass hits, and blue the overall level.
const LISTENER: &str = r#"//== phosphor:manifest.json
{ "phosphor": 1, "id": "a.b", "name": "A", "author": "A", "version": "1.0.0", "type": "shader", "shader": "a", "inputs": ["audio"] }
//== phosphor:a
void mainImage(out vec4 o, in vec2 p) { o = vec4(iMusicDrums.x, iMusicBeat.w / 255.0, iMusicLevel.w, 1.0); }
//== phosphor:end"#;

fn heard(rate: u32, samples: usize) -> Frame {
    let mut analyzer = Analyzer::new(rate, 1).unwrap();
    analyzer.push(&Vec::from_iter(SampleMusic::new(rate).unwrap().take(samples)));
    *analyzer.frame()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_line_has_exactly_what_the_library_gives_under_the_uniforms_names() {
    let folder = Folder::new();
    folder.write(
        "song",
        wav(
            44_100,
            2,
            SampleMusic::new(44_100).unwrap().take(45_000).flat_map(|sample| [sample; 2]),
        ),
    );
    let lines = lines(&folder.ok("music song --fps 49 --tempo").out);
    assert_eq!(
        (lines.len(), &lines[48]["t"], lines[48]["tempo"].as_object().unwrap().len()),
        (50, &1.0.into(), 3)
    );
    for number in [1, 7, 27, 50] {
        let frame = heard(44_100, number * 900);
        for row in UNIFORMS {
            let Feed::Music { first, len } = row.feed else { continue };
            let printed: Vec<f32> = serde_json::from_value(
                lines[number - 1][row.name["iMusic".len()..].to_lowercase()].clone(),
            )
            .unwrap();
            assert_eq!(
                printed,
                frame.as_vec4s()[first..first + len].as_flattened(),
                "{} of line {number}",
                row.name
            );
        }
    }
}

#[test]
fn a_scene_hears_a_file_the_sample_or_nothing() {
    let folder = Folder::new();
    folder.write("scene.txt", LISTENER);
    folder.write("song.wav", wav(8_000, 1, SampleMusic::new(8_000).unwrap().take(16_000)));
    for (flags, frame) in [
        ("--audio song.wav", Frame::default()),
        ("--audio song.wav --fps 10 --frames 12", heard(8_000, 8_800)),
        ("--audio song.wav --fps 0.01 --frames 9999", Frame::default()),
        ("--frames 3", heard(48_000, 4 * 48_000 + 1_600)),
        ("--audio none --frames 3", Frame::default()),
    ] {
        folder.ok(&format!("render scene.txt -o a.png --size 1x1 {flags}"));
        let due = [frame.drums.kick * 255.0, frame.beat.count, frame.level.overall * 255.0];
        assert!(
            folder
                .image("a.png")
                .rgba()
                .iter()
                .zip(due)
                .all(|(&found, due)| (f32::from(found) - due).abs() < 0.6),
            "{flags}"
        );
    }
}

#[test]
fn a_bad_file_gives_its_cause() {
    let folder = Folder::new();
    folder.write("slow.wav", wav(4_000, 1, [0.0; 99]));
    folder.write("cut.wav", &wav(8_000, 1, [0.5; 16_000])[..40_000]);
    for (line, status, cause) in [
        ("music gone.wav", 2, "cannot read gone.wav"),
        ("music .", 2, "cannot read ."),
        ("music card.txt", 1, "not WAV"),
        ("music slow.wav", 1, "4000 Hz"),
        ("music cut.wav", 1, "cut short"),
        ("music cut.wav --live", 2, "--live"),
        ("render card.txt -o a.png --audio card.txt", 1, "not WAV"),
    ] {
        let run = folder.run(line);
        assert!(run.status == status && run.err.contains(cause), "{line}: {}", run.err);
    }
    assert!(
        lines(&folder.run("music cut.wav").out).len() > 60,
        "what could be read is still analysed"
    );
}

#[test]
fn a_wav_that_was_written_to_a_pipe_reads_like_any_other() {
    let (folder, mut bytes) = (Folder::new(), wav(8_000, 1, [0.5; 8_000]));
    folder.write("clean.wav", &bytes);
    for (riff, data) in [(u32::MAX, u32::MAX), (0x7fff_f024, 0x7fff_f000)] {
        bytes[4..8].copy_from_slice(&riff.to_le_bytes());
        bytes[40..44].copy_from_slice(&data.to_le_bytes());
        folder.write("piped.wav", &bytes);
        let run = folder.run("music piped.wav");
        assert!(run.status == 0 && run.out == folder.run("music clean.wav").out, "{}", run.err);
    }
}
