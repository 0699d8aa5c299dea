//! Small scenes to test with.

#![allow(dead_code, reason = "each test file uses a part")]

use std::path::Path;

use phosphor_format::{Draft, Files, Image, Severity};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub(crate) const SHADER: &str =
    "void mainImage(out vec4 color, in vec2 at) {\n    color = vec4(1.0);\n}\n";

pub(crate) type FileList = Vec<(String, Vec<u8>)>;

/// A valid manifest with `fields` laid over it.
pub(crate) fn manifest(fields: Value) -> String {
    let mut all = json!({ "phosphor": 1, "id": "test.pond", "name": "Pond", "author": "Test", "version": "1.0.0", "type": "shader", "shader": "scene.frag" });
    all.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    format!("{all:#}\n")
}

/// A manifest, `scene.frag`, and `more`, which may replace either.
pub(crate) fn files(fields: Value, more: &[(&str, &[u8])]) -> FileList {
    let mut all = vec![
        ("manifest.json".to_owned(), manifest(fields).into_bytes()),
        ("scene.frag".to_owned(), SHADER.into()),
    ];
    all.retain(|(name, _)| more.iter().all(|(other, _)| other != name));
    all.extend(more.iter().map(|&(name, bytes)| (name.into(), bytes.into())));
    all
}

pub(crate) fn draft(files: FileList) -> Draft {
    Draft::load(Files::from_iter(files))
}

/// The code of each error.
pub(crate) fn errors(draft: &Draft) -> Vec<&'static str> {
    assert_eq!(draft.scene.is_some(), draft.report.is_valid());
    draft
        .report
        .iter()
        .filter(|found| found.severity == Severity::Error)
        .map(|found| found.code)
        .collect()
}

/// The code of each finding.
pub(crate) fn codes(draft: &Draft) -> Vec<&'static str> {
    draft.report.iter().map(|found| found.code).collect()
}

pub(crate) fn write(root: &Path, files: &FileList) {
    for (name, bytes) in files {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), bytes).unwrap();
    }
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    Image::new([width, height], vec![200; (width * height * 4) as usize]).unwrap().to_png().unwrap()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
