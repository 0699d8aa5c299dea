//! Scenes to test with.

#![allow(dead_code, reason = "each test file uses a part")]

pub(crate) mod cases;

use phosphor_format::{Draft, Files, Report, Severity, Sources};
use serde_json::{Value, json};

pub(crate) const PLAIN: &str = "void mainImage(out vec4 o, in vec2 p) { o = vec4(1.0); }\n";

/// The sources of a scene with these manifest `fields`, whose image shader is `scene.frag`.
pub(crate) fn sources(fields: Value, files: &[(&str, &str)]) -> Sources {
    let mut manifest = json!({ "phosphor": 1, "id": "a.b", "name": "A", "author": "A", "version": "1.0.0", "type": "shader", "shader": "scene.frag" });
    manifest.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let manifest = manifest.to_string();
    Draft::load(Files::from_iter(
        files.iter().copied().chain([("manifest.json", manifest.as_str())]),
    ))
    .sources
    .unwrap()
}

/// A scene with `globals` on line 1, and `body` on line 3, where `x` is a float.
pub(crate) fn snippet(globals: &str, body: &str) -> Sources {
    let text = format!(
        "{globals}\nvoid mainImage(out vec4 o, in vec2 p) {{ float x = iTime;\n{body}\no = vec4(x); }}\n"
    );
    sources(json!({}), &[("scene.frag", &text)])
}

/// Each finding of one severity, as `file:line code`.
pub(crate) fn places(report: &Report, severity: Severity) -> Vec<String> {
    let found = report.iter().filter(|found| found.severity == severity);
    found
        .map(|found| {
            format!(
                "{}:{} {}",
                found.file().unwrap(),
                found.position().map_or(0, |at| at.line),
                found.code
            )
        })
        .collect()
}
