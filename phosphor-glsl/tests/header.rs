//! The assembled text, which is part of the format.

#![cfg(test)]

mod common;

use common::{PLAIN, sources};
use phosphor_format::values::MUSIC_VEC4S;
use phosphor_glsl::{Dialect, Feed, Shader, Sources, Stage, UNIFORMS, compile};
use serde_json::json;

fn image(fields: serde_json::Value) -> String {
    Shader::new(&sources(fields, &[("scene.frag", PLAIN)]), Stage::Image).unwrap().to_string()
}

fn everything() -> Sources {
    let fields = json!({
        "inputs": ["weather", "location", "system", "audio"], "feedback": true, "transparent": true, "common": "common.glsl",
        "textures": [{ "file": "a.png" }, { "file": "b.png" }],
        "passes": [{ "id": "second", "shader": "pass.frag" }, { "id": "first", "shader": "pass.frag" }],
        "params": [
            { "id": "title", "type": "text", "default": "" },
            { "id": "face", "type": "font", "default": "builtin:mono" },
            { "id": "speed", "type": "float", "default": 0, "min": 0, "max": 1 },
            { "id": "count", "type": "int", "default": 0, "min": 0, "max": 1 },
            { "id": "glow", "type": "bool", "default": true },
            { "id": "tint", "type": "color", "default": "#000000" },
            { "id": "wind", "type": "vec2", "default": [0, 0], "min": 0, "max": 1 },
            { "id": "mode", "type": "select", "default": 0, "options": ["A"] },
        ],
    });
    sources(
        fields,
        &[
            ("scene.frag", PLAIN),
            ("pass.frag", &format!("// a pass\r\n{PLAIN}")),
            ("common.glsl", "\u{feff}// café\0, with no newline"),
        ],
    )
}

#[test]
fn plain() {
    insta::assert_snapshot!(image(json!({})));
}

#[test]
fn every_feature() {
    insta::assert_snapshot!(Shader::new(&everything(), Stage::Image).unwrap());
}

#[test]
fn pass() {
    let fields =
        json!({ "transparent": true, "passes": [{ "id": "dye", "shader": "scene.frag" }] });
    insta::assert_snapshot!(
        Shader::new(&sources(fields, &[("scene.frag", PLAIN)]), Stage::Pass(0)).unwrap()
    );
}

#[test]
fn photo() {
    insta::assert_snapshot!(image(
        json!({ "type": "photo", "params": [{ "id": "album", "type": "folder", "default": "" }] })
    ));
}

#[test]
fn video() {
    insta::assert_snapshot!(image(
        json!({ "type": "video", "params": [{ "id": "clip", "type": "video", "default": "" }] })
    ));
}

#[test]
fn youtube_adds_nothing() {
    assert_eq!(
        image(
            json!({ "type": "youtube", "params": [{ "id": "link", "type": "youtube", "default": "" }] })
        ),
        image(json!({}))
    );
}

#[test]
fn each_combination_is_the_sum_of_its_parts() {
    let parts = [
        ("inputs", json!(["audio"])),
        ("textures", json!([{ "file": "a.png" }])),
        ("feedback", json!(true)),
        ("passes", json!([{ "id": "a", "shader": "scene.frag" }])),
        ("type", json!("photo")),
        ("params", json!([{ "id": "t", "type": "text", "default": "" }])),
    ];
    let plain = image(json!({}));
    let (start, end) = plain.split_at(plain.find("out vec4 phosphor").unwrap());
    let added = parts.clone().map(|(key, value)| {
        image(json!({ key: value }))
            .strip_prefix(start)
            .unwrap()
            .strip_suffix(end)
            .unwrap()
            .to_owned()
    });
    for mask in 0..1 << parts.len() {
        let chosen = || (0..parts.len()).filter(|index| mask >> index & 1 == 1);
        let middle: String = chosen().map(|index| added[index].as_str()).collect();
        assert_eq!(
            image(chosen().map(|index| parts[index].clone()).collect()),
            format!("{start}{middle}{end}")
        );
    }
}

#[test]
fn a_driver_gets_ascii_in_its_dialect_and_feedback_unfaded() {
    let sources = everything();
    let texts = compile(&sources, Dialect::Core330, |text| Ok(text.to_owned())).programs.unwrap();
    let as_a_pass = Shader::new(&sources, Stage::Pass(0))
        .unwrap()
        .to_string()
        .replace("300 es", "330 core")
        .replace(['é', '\0'], " ");
    assert_eq!(texts, [as_a_pass.clone(), as_a_pass.clone(), as_a_pass.replace("// a pass\n", "")]);
}

#[test]
fn the_music_rows_tile_the_music_block() {
    let rows = UNIFORMS.iter().filter_map(|row| {
        if let Feed::Music { first, len } = row.feed { Some(first..first + len) } else { None }
    });
    assert!(rows.flatten().eq(0..MUSIC_VEC4S));
}
