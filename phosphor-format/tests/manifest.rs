//! What a manifest may say, and what its author is told.

#![cfg(test)]

mod common;

use common::{SHADER, codes, draft, errors, files, manifest};
use phosphor_format::manifest::{
    BufferFormat, BufferSize, Filter, Input, ParamKind, PhotoOrder, TextFont, Wrap,
};
use phosphor_format::{Color, Draft, Font, Manifest, ParamError, Params, Value};
use serde_json::json;

fn from_text(text: &str) -> Draft {
    draft(files(json!({}), &[("manifest.json", text.as_bytes())]))
}

fn with(fields: serde_json::Value) -> Draft {
    draft(files(fields, &[("pass.frag", SHADER.as_bytes()), ("t.png", &common::png(1, 1))]))
}

#[test]
fn defaults_are_filled_in() {
    let read = Manifest::parse(&manifest(json!({
        "$schema": "anything", "description": null, "type": "photo", "photo": { "hold": 1e1 }, "inputs": ["weather", "audio", "weather"],
        "textures": [{ "file": ".\\art\\t.png" }], "passes": [{ "id": "a", "shader": "pass.frag" }],
        "params": [{ "id": "t", "type": "text", "default": "" }, { "id": "f", "type": "folder", "default": "" }],
    })))
    .unwrap();
    assert_eq!((read.duration, read.feedback, read.transparent), (60.0, false, false));
    assert_eq!(Vec::from_iter(read.inputs), [Input::Audio, Input::Weather]);
    let (texture, pass, photo) = (&read.textures[0], &read.passes[0], read.photo.unwrap());
    assert_eq!(
        (texture.file.as_str(), texture.filter, texture.wrap),
        ("art/t.png", Filter::Linear, Wrap::Repeat)
    );
    assert_eq!(
        (pass.size, pass.format, pass.filter, pass.wrap, pass.iterations),
        (BufferSize::Scale(1.0), BufferFormat::Rgba8, Filter::Linear, Wrap::Clamp, 1)
    );
    assert_eq!((photo.hold, photo.transition, photo.order), (10.0, 1.5, PhotoOrder::Shuffle));
    assert_eq!(read.params[0].label, "t");
    let text = ParamKind::Text {
        default: String::new(),
        max_length: 64,
        font: TextFont::Fixed(Font::default()),
        distance: false,
        suggestions: vec![],
    };
    assert_eq!(read.params[0].kind, text);
}

#[test]
fn one_run_reports_every_mistake() {
    let found = from_text(
        r##"{
  "phosphor": 1,
  "id": "My Scene",
  "name": " ",
  "version": "v1.0",
  "descripton": "Ripples",
  "type": "shader",
  "shader": "scene.frg",
  "Feedback": true,
  "inputs": ["Audio", "mouse"],
  "textures": [{ "file": "../stone.png", "wrap": "tile" }],
  "passes": [{ "id": "a__b", "shader": "scene.frag", "scale": 2, "iterations": 1.5 }],
  "params": [
    { "id": "speed", "type": "float", "default": 3, "min": 0, "max": 2 },
    { "id": "tint", "type": "colour", "default": "#fff" },
    { "id": "mode", "type": "select", "default": "Soft", "options": ["Hard", "Soft"] },
    { "id": "title", "type": "text", "default": "Hi", "max_length": 8, "fontParam": "speed" },
    { "id": "speed", "type": "bool", "default": 1, "default": true }
  ],
  "presets": [{ "name": "Fast", "values": { "sped": 1, "mode": 2, "tint": "#000000" } }]
}"##,
    );
    insta::assert_snapshot!(found.report);
    assert!(
        found.sources.is_some_and(|sources| sources.interface.feedback && !sources.interface_known)
    );
}

#[test]
fn a_syntax_error_says_which_slip_it_is() {
    let slips = [
        "{\n  \"a\": 1,\n}",
        "{\n  // note\n  \"a\": 1\n}",
        "{\n  \"a\": “b”\n}",
        "{\n  “a”: 1\n}",
        "{\n  \"a\": 'b'\n}",
        "{\n  \"a\": 1\n  \"b\": 2\n}",
        "{\n  \"a\": .5\n}",
        "{\n  \"a\": True\n}",
        "{\n  \"a\":\u{a0}1\n}",
        "{\n  \"a\": \"b\tc\"\n}",
        "{\n  \"a\": \"b,\n  \"c\": 1\n}",
        "{\n  \"a\": \"art\\stone.png\"\n}",
        "{\n  \"a\": 1",
        "{\0\n\0}\0",
        "[]",
        "",
    ];
    insta::assert_snapshot!(slips.map(|text| from_text(text).report.to_string()).join("\n\n"));
}

#[test]
fn a_newer_format_gets_one_refusal() {
    let found = with(json!({ "phosphor": 2, "type": "hologram", "id": 7, "shader": "gone.frag" }));
    assert_eq!((codes(&found), found.sources.is_none()), (vec!["newer-format"], true));
    assert!(found.report.to_string().contains("format 2"));
    assert_eq!(errors(&with(json!({ "phosphor": 0, "id": 7 }))).len(), 2);
}

#[test]
fn each_limit_holds_at_its_value_and_not_past_it() {
    fn many(count: usize, item: impl Fn(usize) -> serde_json::Value) -> serde_json::Value {
        (0..count).map(item).collect()
    }
    fn pass(index: usize) -> serde_json::Value {
        json!({ "id": format!("p{index}"), "shader": "pass.frag" })
    }
    fn text(index: usize) -> serde_json::Value {
        json!({ "id": format!("t{index}"), "type": "text", "default": "" })
    }
    type Make = fn(usize) -> serde_json::Value;
    let limits: [(usize, Make); 17] = [
        (64, |n| json!({ "id": format!("a.{}", "b".repeat(n - 2)) })),
        (48, |n| json!({ "name": "ö".repeat(n) })),
        (500, |n| json!({ "description": "🐸".repeat(n) })),
        (8, |n| json!({ "tags": many(n, |_| json!("calm")) })),
        (
            32,
            |n| json!({ "params": many(n, |i| json!({ "id": format!("p{i}"), "type": "bool", "default": true })) }),
        ),
        (24, |n| json!({ "passes": [{ "id": "p".repeat(n), "shader": "pass.frag" }] })),
        (16, |n| json!({ "presets": many(n, |i| json!({ "name": i.to_string(), "values": {} })) })),
        (32, |n| json!({ "presets": [{ "name": "n".repeat(n), "values": {} }] })),
        (4, |n| json!({ "textures": many(n, |_| json!({ "file": "t.png" })) })),
        (8, |n| json!({ "passes": many(n, pass) })),
        (8, |n| json!({ "passes": many(3, pass), "params": many(n - 3, text) })),
        (6, |n| json!({ "transparent": true, "params": many(n, text) })),
        (
            64,
            |n| json!({ "params": [{ "id": "t", "type": "text", "default": "", "maxLength": n }] }),
        ),
        (
            16,
            |n| json!({ "params": [{ "id": "t", "type": "text", "default": "", "suggestions": many(n, |_| json!("")) }] }),
        ),
        (64, |n| json!({ "passes": [{ "id": "p", "shader": "pass.frag", "iterations": n }] })),
        (2048, |n| json!({ "passes": [{ "id": "p", "shader": "pass.frag", "resolution": n }] })),
        (
            128,
            |n| json!({ "passes": many(3, |i| json!({ "id": format!("p{i}"), "shader": "pass.frag", "iterations": if i < 2 { 50 } else { n - 100 } })) }),
        ),
    ];
    for (limit, make) in limits {
        assert_eq!(codes(&with(make(limit))), [""; 0], "{}", make(limit));
        let past = with(make(limit + 1));
        assert_eq!(errors(&past), ["limit"], "{}", make(limit + 1));
        assert!(
            past.report
                .iter()
                .all(|found| serde_json::to_string(found).unwrap().contains(&limit.to_string()))
        );
    }
}

#[test]
fn one_mistake_gives_one_finding() {
    let param = |fields: serde_json::Value| json!({ "params": [fields], "presets": [{ "name": "A", "values": {} }] });
    let picker = |id: &str, kind: &str| json!({ "id": id, "type": kind, "default": "" });
    for (code, fields) in [
        ("bad-id", json!({ "id": "a..b" })),
        ("bad-value", json!({ "duration": 0 })),
        ("bad-value", json!({ "duration": 1e39 })),
        ("wrong-type", json!({ "feedback": 1 })),
        ("wrong-type", json!({ "passes": {} })),
        ("bad-path", json!({ "common": "C:\\common.glsl" })),
        (
            "bad-value",
            param(json!({ "id": "p", "type": "int", "default": 1.000_000_01, "min": 0, "max": 2 })),
        ),
        (
            "bad-value",
            param(
                json!({ "id": "p", "type": "int", "default": 0, "min": -2_147_483_649_i64, "max": 2 }),
            ),
        ),
        (
            "bad-value",
            param(json!({ "id": "p", "type": "float", "default": 1, "min": 2, "max": 0 })),
        ),
        (
            "bad-value",
            param(
                json!({ "id": "p", "type": "float", "default": 1, "min": 0, "max": 2, "step": 0 }),
            ),
        ),
        ("missing-key", param(json!({ "id": "p", "type": "vec2", "default": [1, 1], "min": 0 }))),
        (
            "bad-value",
            param(json!({ "id": "p", "type": "vec2", "default": [1], "min": 0, "max": 1 })),
        ),
        ("bad-value", param(json!({ "id": "p", "type": "select", "default": 0, "options": [] }))),
        ("bad-value", param(json!({ "id": "p", "type": "color", "default": "#+12345" }))),
        (
            "bad-value",
            param(json!({ "id": "p", "type": "font", "default": "google:Inter:italic" })),
        ),
        ("bad-id", param(json!({ "id": "p_", "type": "text", "default": "" }))),
        ("unknown-key", param(json!({ "id": "p", "type": "bool", "default": true, "min": 0 }))),
        (
            "conflict",
            json!({ "params": [{ "id": "t", "type": "text", "default": "", "font": "builtin:mono", "fontParam": "f" }, { "id": "f", "type": "font", "default": "system:Noto" }] }),
        ),
        (
            "duplicate",
            json!({ "params": [{ "id": "t_size", "type": "bool", "default": true }, picker("t", "text")] }),
        ),
        (
            "duplicate",
            json!({ "type": "video", "params": [picker("v", "video"), { "id": "video", "type": "bool", "default": true }] }),
        ),
        (
            "duplicate",
            json!({ "presets": [{ "name": "ÄRGER", "values": {} }, { "name": "ärger", "values": {} }] }),
        ),
        ("scene-type", json!({ "type": "video" })),
        (
            "scene-type",
            json!({ "type": "photo", "params": [picker("a", "folder"), picker("b", "folder")] }),
        ),
        (
            "scene-type",
            json!({ "type": "youtube", "transparent": true, "params": [picker("a", "youtube")] }),
        ),
        ("scene-type", json!({ "params": [picker("a", "video")] })),
        ("ignored", json!({ "video": "gone.mp4" })),
        (
            "ignored",
            json!({ "passes": [{ "id": "p", "shader": "pass.frag", "scale": 0.5, "resolution": 16 }] }),
        ),
    ] {
        assert_eq!(codes(&with(fields.clone())), [code], "{fields}");
    }
}

#[test]
fn json_output_has_the_place_and_the_help() {
    let found = from_text(
        "{\"phosphor\": 1, \"id\": \"a.b\", \"name\": \"é\", \"author\": \"é\",\n\"type\": \"shader\", \"shader\": \"scene.frag\", \"version\": 1}",
    );
    let diagnostic = json!({
        "severity": "error", "code": "wrong-type", "file": "manifest.json", "line": 2, "column": 54,
        "message": "`version` cannot be `1`; write a string, in double quotes",
    });
    assert_eq!(
        serde_json::to_value(&found.report).unwrap(),
        json!({ "valid": false, "diagnostics": [diagnostic] })
    );
}

#[test]
fn a_report_is_safe_and_short_on_a_terminal() {
    let keys: String = (0..5000).map(|index| format!("\"k{index}\\u001b[2J\": 0, ")).collect();
    let shown =
        from_text(&manifest(json!({})).replace('\n', "").replacen('{', &format!("{{{keys}"), 1))
            .report
            .to_string();
    assert!(!shown.contains('\u{1b}'));
    assert_eq!(shown.matches("warning[").count(), 200);
    assert!(shown.lines().all(|line| line.chars().count() < 350));
}

#[test]
fn params_take_values_as_people_type_them() {
    let scene = with(json!({
        "params": [
            { "id": "speed", "type": "float", "default": 1, "min": -2, "max": 2, "step": 0.5 },
            { "id": "count", "type": "int", "default": 1, "min": 0, "max": 2_000_000_001 },
            { "id": "glow", "type": "bool", "default": false },
            { "id": "tint", "type": "color", "default": "#000000" },
            { "id": "wind", "type": "vec2", "default": [0, 0], "min": -1, "max": 1 },
            { "id": "mode", "type": "select", "default": 0, "options": ["Dots", "Soft rings", "64"] },
            { "id": "title", "type": "text", "default": "", "maxLength": 4 },
        ],
        "presets": [{ "name": "Wild", "values": { "speed": 2 } }],
    }));
    let mut params = Params::new(&scene.scene.unwrap());
    for (id, typed, value) in [
        ("speed", "-0.3", Value::Float(-0.3)),
        ("count", "2000000001", Value::Int(2_000_000_001)),
        ("glow", "True", Value::Bool(true)),
        ("tint", "#FF8000", Value::Color(Color([255, 128, 0]))),
        ("wind", "0.5, -1", Value::Vec2([0.5, -1.0])),
        ("mode", "soft rings", Value::Int(1)),
        ("mode", "64", Value::Int(2)),
        ("title", " é= ", Value::Text(" é= ".into())),
    ] {
        params.set(id, typed).unwrap();
        assert_eq!(params.get(id), Some(&value));
        params.set(id, serde_json::from_value::<Value>(json!(value)).unwrap()).unwrap();
        params.set(id, value.to_string()).unwrap();
        assert_eq!(params.get(id), Some(&value));
    }
    let before = params.values().to_vec();
    for (id, typed) in [
        ("speed", "NaN"),
        ("speed", "2.1"),
        ("count", "1.5"),
        ("glow", "1"),
        ("wind", "1"),
        ("mode", "3"),
        ("title", "12345"),
    ] {
        assert!(matches!(params.set(id, typed), Err(ParamError::BadValue { .. })), "{id}={typed}");
    }
    assert!(matches!(params.set("sped", 1), Err(ParamError::UnknownParam { .. })));
    assert_eq!(params.values(), before);

    params.set_preset("wild").unwrap();
    assert_eq!(
        (params.get("speed"), params.get("glow")),
        (Some(&Value::Float(2.0)), Some(&Value::Bool(false)))
    );
}
