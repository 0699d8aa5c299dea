//! Any valid scene survives every container, and no bytes make the loader panic.

#![cfg(test)]

mod common;

use common::{FileList, SHADER, draft, manifest, png, seeded, write};
use phosphor_format::{Draft, Files, Manifest, Scene};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::{Value, json};

/// Text of `least` to `most` chars, with what JSON, bundles and decoders each treat specially.
fn words(least: usize, most: usize) -> impl Strategy<Value = String> {
    let odd = select(
        &['"', '\\', '\n', '\t', '\u{a0}', '\u{feff}', '`', '/', '*', '>', 'é', '波', '🐸', '\0'][..],
    );
    vec(prop_oneof![prop::char::range('a', 'z'), odd], 0..=most - least)
        .prop_map(move |chars| "x".repeat(least) + &String::from_iter(chars))
}

/// The fields of a param of any type that a shader scene can have, and a second value for it.
fn param() -> impl Strategy<Value = (Value, Value)> {
    let floats = || {
        prop::array::uniform4(prop::num::f32::NORMAL | prop::num::f32::ZERO)
            .prop_map(|mut all| (all.sort_by(f32::total_cmp), all).1)
    };
    let color = || "#[0-9a-fA-F]{6}";
    let font = || "builtin:(sans|serif|mono|display)|system:[A-Z][a-z ]{0,8}|google:[A-Z][a-z ]{0,8}(:bold)?";
    prop_oneof![
        floats().prop_map(|[min, a, b, max]| (json!({ "type": "float", "min": min, "max": max, "default": a, "step": 0.01 }), json!(b))),
        floats().prop_map(|[min, a, b, max]| (json!({ "type": "vec2", "min": min, "max": max, "default": [a, b] }), json!([max, min]))),
        any::<[i32; 2]>().prop_map(|[a, b]| (json!({ "type": "int", "min": a.min(b), "max": a.max(b), "default": a }), json!(b))),
        any::<bool>().prop_map(|on| (json!({ "type": "bool", "default": on }), json!(!on))),
        (color(), color()).prop_map(|(a, b)| (json!({ "type": "color", "default": a }), json!(b))),
        vec(words(0, 9), 1..5).prop_map(|options| (json!({ "type": "select", "default": options.len() - 1, "options": options }), json!(0))),
        (font(), font()).prop_map(|(a, b)| (json!({ "type": "font", "default": a }), json!(b))),
        (words(0, 9), font(), any::<bool>()).prop_map(|(text, font, distance)| {
            (json!({ "type": "text", "default": text, "maxLength": 9, "font": font, "distance": distance, "suggestions": [text] }), json!(""))
        }),
    ]
}

fn pass() -> impl Strategy<Value = Value> {
    let size = prop_oneof![
        (0.05..=1.0).prop_map(|scale| ("scale", json!(scale))),
        (16..=2048).prop_map(|side| ("resolution", json!(side)))
    ];
    (size, "rgba8|rgba16f", "linear|nearest", "clamp|repeat|mirror", 1..=40).prop_map(|((key, size), format, filter, wrap, iterations)| {
        json!({ key: size, "format": format, "filter": filter, "wrap": wrap, "iterations": iterations })
    })
}

fn shader() -> impl Strategy<Value = String> {
    let lines = [
        "",
        "  ",
        "\t// «é»\u{a0}波",
        "/*\n```glsl\n> quoted\n```\n*/",
        "float a = 1.0\n> 2.0 ? 1.0 : 0.0;",
        "// see //== phosphor:end",
        "// /*",
        SHADER,
    ];
    (vec(select(lines.to_vec()), 0..6), "\n|\r\n|\r").prop_map(|(lines, end)| lines.join(&end))
}

prop_compose! {
    /// A valid scene that a bundle can hold.
    fn scene()(
        (id, name, author, description, tags) in ("[a-z0-9_-]{1,9}(\\.[a-z0-9_-]{1,9}){1,3}", words(1, 48), words(1, 20), words(0, 60), vec(words(1, 9), 0..=8)),
        (version, duration, feedback, transparent) in ("[0-9]\\.[1-9][0-9]\\.0(-beta\\.1)?(\\+a)?", 0.01..1e6, any::<bool>(), any::<bool>()),
        inputs in subsequence(vec!["audio", "system", "location", "weather"], 0..=4).prop_shuffle(),
        (kind, picker) in select(vec![("shader", None), ("photo", Some("folder")), ("video", Some("video")), ("youtube", Some("youtube"))]),
        params in vec((param(), words(0, 9), any::<bool>()), 0..4),
        passes in vec((pass(), shader()), 0..4),
        (image, common) in (shader(), prop::option::of(shader())),
        folder in select(vec!["", "glsl/", "my shaders/é/"]),
    ) -> FileList {
        let mut files = vec![(format!("{folder}image.frag"), image)];
        let (mut param_list, mut values, mut pass_list) = (Vec::new(), json!({}), Vec::new());
        for (index, ((mut fields, other), label, is_in_preset)) in params.into_iter().enumerate() {
            let id = format!("p{index}");
            (fields["id"], fields["label"], fields["group"]) = (json!(id), json!(label), json!(is_in_preset.then_some(&label)));
            values[id] = json!(is_in_preset.then_some(other));
            param_list.push(fields);
        }
        param_list.extend(picker.map(|picker| json!({ "id": "source", "type": picker, "default": description })));
        for (index, (mut fields, text)) in passes.into_iter().enumerate() {
            files.push((format!("{folder}{index}.frag"), text));
            (fields["id"], fields["shader"]) = (json!(format!("b{index}")), json!(files[index + 1].0.replace('/', "\\")));
            pass_list.push(fields);
        }
        let json = manifest(json!({
            "id": id, "name": name, "author": author, "version": version, "description": description, "tags": tags, "duration": duration,
            "type": kind, "feedback": feedback, "transparent": transparent && kind != "youtube", "inputs": inputs,
            "shader": format!("./{}", files[0].0), "common": common.as_ref().map(|_| "common.glsl"),
            "params": param_list, "passes": pass_list, "presets": [{ "name": "Other", "values": values }],
        }));
        files.extend(common.map(|text| ("common.glsl".into(), text)).into_iter().chain([("manifest.json".into(), json)]));
        files.into_iter().map(|(name, text)| (name, text.into())).collect()
    }
}

/// Overwrites, inserts or cuts at a few places.
fn damaged(mut bytes: Vec<u8>, edits: &[(Index, u8, Vec<u8>)]) -> Vec<u8> {
    for (place, removed, inserted) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(
            start..bytes.len().min(start + usize::from(*removed)),
            inserted.iter().copied(),
        );
    }
    bytes
}

fn edits() -> impl Strategy<Value = Vec<(Index, u8, Vec<u8>)>> {
    let pieces = [
        "\"",
        "\\u",
        "\\ud800",
        "{",
        "]",
        ",",
        "\n",
        "null",
        "1e999",
        "-",
        "é",
        "\u{a0}",
        "```",
        "//== phosphor:",
        "..",
        "/",
    ];
    let inserted = prop_oneof![vec(any::<u8>(), 0..5), select(pieces.to_vec()).prop_map(Vec::from)];
    let overwrite = (any::<Index>(), vec(any::<u8>(), 1..5))
        .prop_map(|(place, bytes)| (place, bytes.len() as u8, bytes));
    vec(prop_oneof![(any::<Index>(), 0..9_u8, inserted), overwrite], 1..4)
}

/// Whatever was loaded, the verdict and the report agree, and the report can be shown.
fn assert_sound(draft: Draft) {
    assert_eq!(draft.scene.is_some(), draft.report.is_valid());
    assert_eq!(draft.report.to_string().is_empty(), draft.report.is_empty());
    assert!(serde_json::to_string(&draft.report).is_ok());
    if let Some(scene) = draft.scene {
        assert_eq!(Scene::from_bytes(scene.to_zip().unwrap()).unwrap(), scene);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_scene_survives_folder_zip_bundle_and_folder(files in scene()) {
        let root = tempfile::tempdir().unwrap();
        write(&root.path().join("first"), &files);
        let first = Scene::open(root.path().join("first")).unwrap();
        let zipped = Scene::from_bytes(first.to_zip().unwrap()).unwrap();
        let pasted = Scene::from_bytes(zipped.to_bundle().unwrap()).unwrap();
        pasted.write_folder(root.path().join("last")).unwrap();
        let last = Scene::open(root.path().join("last")).unwrap();
        for copy in [&zipped, &pasted, &last] {
            prop_assert_eq!((copy.manifest(), copy.sources()), (first.manifest(), first.sources()));
            prop_assert!(copy.warnings().is_empty(), "{}", copy.warnings());
        }
        prop_assert_eq!(zipped.to_zip().unwrap(), first.to_zip().unwrap());
    }

    #[test]
    fn a_manifest_survives_serde(files in scene()) {
        let scene = draft(files).scene.unwrap();
        let json = serde_json::to_string(scene.manifest()).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Manifest>(&json).unwrap(), scene.manifest());
    }

    #[test]
    fn no_bytes_panic(start in select(vec![&b""[..], b"PK\x03\x04", b"\xff\xfe", b"//== phosphor:manifest.json\n"]), rest in vec(any::<u8>(), 0..300)) {
        assert_sound(Draft::load(Files::from_bytes([start, &rest].concat())));
    }

    #[test]
    fn no_damage_to_a_container_panics(files in scene(), edits in vec(edits(), 8)) {
        let scene = draft(files).scene.unwrap();
        for bytes in [scene.to_zip().unwrap(), scene.to_bundle().unwrap().into()] {
            edits.iter().for_each(|edits| assert_sound(Draft::load(Files::from_bytes(damaged(bytes.clone(), edits)))));
        }
    }

    #[test]
    fn no_value_in_the_wrong_place_panics(mut files in scene(), place: Index, junk in select(vec![json!(""), json!(-1), json!(1e39), json!([]), json!([[]]), json!({}), json!(true)])) {
        fn pointers(value: &Value, path: String) -> Vec<String> {
            let fields = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
            let items = value.as_array().into_iter().flatten().enumerate().map(|(index, value)| (index.to_string(), value));
            fields.chain(items).flat_map(|(key, value)| pointers(value, format!("{path}/{key}"))).chain([path.clone()]).collect()
        }
        let (_, bytes) = files.last_mut().unwrap();
        let mut json: Value = serde_json::from_slice(bytes).unwrap();
        let pointer = place.get(&pointers(&json, String::new())).clone();
        *json.pointer_mut(&pointer).unwrap() = junk;
        *bytes = json.to_string().into();
        assert_sound(draft(files));
    }

    #[test]
    fn no_damage_to_a_texture_panics(edits in edits()) {
        assert_sound(draft(common::files(json!({ "textures": [{ "file": "t.png" }] }), &[("t.png", &damaged(png(9, 9), &edits))])));
    }
}
