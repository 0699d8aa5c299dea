//! The scan's verdicts and the reading of ANGLE's logs, against a real browser's WebGL2.
//!
//! It is not among the default tests: `cargo test -p phosphor-glsl --test chromium`.

#![cfg(test)]

mod common;

use std::process::Command;

use common::{PLAIN, cases, places, snippet, sources};
use phosphor_format::Severity;
use phosphor_glsl::{Dialect, Shader, Stage, compile};
use serde_json::json;

/// The log of each shader that does not compile.
fn chromium(shaders: &[String]) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let script = format!(
        "const gl = document.createElement('canvas').getContext('webgl2');
        const logs = {}.map(text => {{
            const shader = gl.createShader(gl.FRAGMENT_SHADER);
            gl.shaderSource(shader, text);
            gl.compileShader(shader);
            return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
        }});
        document.getElementById('logs').textContent = JSON.stringify(logs);",
        json!(shaders).to_string().replace('<', "\\u003c")
    );
    std::fs::write(
        &page,
        format!("<script id=logs type=application/json></script><script>{script}</script>"),
    )
    .unwrap();

    let flags = "--headless --dump-dom --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic \
        --disable-background-networking --disable-component-update --disable-sync";
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let mut command = Command::new("chromium");
    command
        .args(flags.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().display()));
    let output = command
        .arg(page)
        .output()
        .expect("this test needs Chromium (on Debian: apt install chromium)");
    let dom = String::from_utf8(output.stdout).unwrap();
    let logs = dom
        .split_once("application/json\">")
        .and_then(|(_, rest)| serde_json::from_str(rest.split_once("</script>")?.0).ok());
    logs.unwrap_or_else(|| {
        panic!("Chromium gave no WebGL2: {}", String::from_utf8_lossy(&output.stderr))
    })
}

#[test]
fn the_browser_agrees_with_every_verdict() {
    let cases = cases::all();
    let shaders: Vec<_> = cases
        .iter()
        .map(|case| {
            Shader::new(&snippet(&case.globals, &case.body), Stage::Image).unwrap().to_string()
        })
        .collect();
    let logs = chromium(&shaders);
    assert_eq!(logs.len(), cases.len());
    for (case, log) in cases.iter().zip(logs) {
        assert_eq!(log.is_none(), case.is_valid, "{}\n{}\n{log:?}", case.globals, case.body);
    }
}

#[test]
fn its_errors_come_to_the_authors_lines() {
    let files = [
        ("common.glsl", "\nfloat wave() { return absent * 2.0; }"),
        ("scene.frag", &format!("{PLAIN}\n\nfloat half_of = 1;")),
    ];
    let sources = sources(json!({ "common": "common.glsl", "inputs": ["audio"] }), &files);
    let compiled = compile(&sources, Dialect::Es300, |text| {
        chromium(&[text.into()]).remove(0).map_or(Ok(()), Err)
    });
    assert_eq!(
        places(&compiled.report, Severity::Error),
        ["common.glsl:2 undeclared", "scene.frag:4 compile"]
    );
}
