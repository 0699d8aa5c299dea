//! Logs as Mesa 22, NVIDIA 580 and ANGLE give them, turned into the author's own lines.

#![cfg(test)]

mod common;

use common::{PLAIN, places, snippet, sources};
use phosphor_format::Severity::Error;
use phosphor_glsl::{Dialect, Report, Sources, compile};
use serde_json::json;

/// Compiles with a driver that refuses any shader that holds `fault`, giving `log` with the number
/// of that line for `@`. Like Mesa, it pays no heed to source numbers.
fn replay(sources: &Sources, fault: &str, log: &str) -> Report {
    let driver = |text: &str| {
        let lines: Vec<_> = text.lines().take_while(|line| !line.contains(fault)).collect();
        let number = lines.iter().rev().take_while(|line| !line.starts_with("#line")).count() + 1;
        if text.contains(fault) { Err(log.replace('@', &number.to_string())) } else { Ok(()) }
    };
    compile(sources, Dialect::Es300, driver).report
}

#[test]
fn every_driver_gives_the_same_finding() {
    let passes =
        json!([{ "id": "a", "shader": "scene.frag" }, { "id": "b", "shader": "scene.frag" }]);
    let files = [
        ("scene.frag", PLAIN),
        ("common.glsl", "float glow;\n\nfloat f() {  return   gloww * 2.0; }"),
    ];
    let sources = sources(json!({ "common": "common.glsl", "passes": passes }), &files);
    let [mesa, nvidia, angle] = [
        "0:@(20): error: `gloww' undeclared\n0:@(20): error: operands to arithmetic operators must be numeric\n0:@(13): warning: `a' used uninitialized\n",
        "0(@) : error C1503: undefined variable \"gloww\"\n",
        "ERROR: 0:@: 'gloww' : undeclared identifier\nERROR: 0:@: 'return' : function return is not matching type:\nERROR: 2 compilation errors.  No code generated.\n\0",
    ]
    .map(|log| replay(&sources, "gloww", log));
    assert_eq!((&nvidia, &angle), (&mesa, &mesa));
    insta::assert_snapshot!(mesa);
}

#[test]
fn each_error_says_what_to_write() {
    let cases = [
        ("x = iMusicBeat.x;", "0:@(5): error: `iMusicBeat' undeclared"),
        (
            "x = phosphorMusic(x);",
            "ERROR: 0:@: 'phosphorMusic' : no matching overloaded function found",
        ),
        (
            "o = texture(iPrevFrame, iMouse.xy);",
            "0(@) : error C1503: undefined variable \"iPrevFrame\"\n0(@) : error C1503: undefined variable \"iMouse\"",
        ),
        ("o = texture(iChannel1, p);", "0:@(13): error: `iChannel1' undeclared"),
        ("x = noise(p);", "0(@) : error C7506: OpenGL does not define the global function noise"),
        (
            "x = pow(x, 2);",
            "0:@(5): error: no matching function for call to `pow(float, int)'; candidates are:\n0:@(5): error:    float pow(float, float)",
        ),
        (
            "x  =  /* twice */  x * 2;",
            "0:@(5): error: could not implicitly convert operands to arithmetic operator",
        ),
        ("x = x % 2.0;", "0(@) : error C1021: operands to \"%\" must be integral"),
        (
            "float sample = 1.0;",
            "0(@) : error C7614: GLSL ES doesn't allow use of reserved word sample",
        ),
        (
            "float x = 2.0;",
            "0(@) : error C1038: declaration of \"x\" conflicts with previous declaration at 0(21)",
        ),
    ];
    insta::assert_snapshot!(
        cases.map(|(line, log)| replay(&snippet("", line), line, log).to_string()).join("\n\n")
    );
}

#[test]
fn an_error_in_the_footer_or_nowhere_is_the_authors() {
    let call = "mainImage(c, ";
    for (text, log, place) in [
        (
            "\nvoid mainImage(vec4 o) {}",
            "0(@) : error C1104: too many parameters in function call",
            "scene.frag:2 no-main-image",
        ),
        (
            "\nvoid mainImage(out vec4 o, in vec2 p);",
            "error: unresolved reference to function `mainImage'",
            "scene.frag:2 no-main-image",
        ),
        (
            "void mainImage(out vec4 o, in vec2 p) {}\n#define c 1.0",
            "0:@(6): error: syntax error, unexpected FLOATCONSTANT",
            "scene.frag:2 compile",
        ),
        (
            "void mainImage(out vec4 o, in vec2 p) {}\nint f() { return f(); }",
            "error: function `int f()' has static recursion",
            "scene.frag:2 compile",
        ),
        (
            "float unused;",
            "0:@(1): error: no function with name 'mainImage'",
            "scene.frag:0 no-main-image",
        ),
        (PLAIN, "Something that no driver has said before", "scene.frag:0 compile"),
    ] {
        assert_eq!(
            places(&replay(&sources(json!({}), &[("scene.frag", text)]), call, log), Error),
            [place],
            "{log}"
        );
    }
}

#[test]
fn the_authors_line_directives_move_nothing() {
    let report = replay(
        &snippet("#line 500", "x = absent;"),
        "absent",
        "0:@(5): error: `absent' undeclared",
    );
    assert_eq!(places(&report, Error), ["scene.frag:3 undeclared"]);
}

#[test]
fn a_uniform_that_a_broken_manifest_left_out_is_no_second_error() {
    let with = |name: &str| {
        let text = format!("{PLAIN}float f() {{ return {name}; }}");
        let sources = sources(
            json!({ "params": [{ "id": "a", "type": "flaot" }] }),
            &[("scene.frag", &text)],
        );
        places(
            &replay(
                &sources,
                name,
                &format!("0:@(20): error: `{name}' undeclared\n0:@(20): error: type mismatch"),
            ),
            Error,
        )
    };
    assert_eq!([with("u_a"), with("absent")], [vec![], vec!["scene.frag:2 undeclared"]]);
}
