//! What is found with no compiler.

#![cfg(test)]

mod common;

use common::{PLAIN, cases, places, snippet, sources};
use phosphor_format::Severity::{Error, Warning};
use phosphor_glsl::{Dialect, compile, scan};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

#[test]
fn it_refuses_what_browsers_refuse_and_no_more() {
    for case in cases::all() {
        let report = scan(&snippet(&case.globals, &case.body));
        assert_eq!(report.is_valid(), case.is_valid, "{}\n{}\n{report}", case.globals, case.body);
    }
}

#[test]
fn each_finding_says_what_to_write() {
    let text = "#version 300 es
precision mediump float;
uniform float iTime;
uniform vec4 iMouse;
#include \"noise.glsl\"
struct Hit { float d; };
Hit nearer(Hit a, Hit b) { return a.d < b.d ? a : b; };
void mainImage(out vec4 color, in vec2 at) {
\tfloat sum, iPos = 1.0 − 0.5; // “fine” here
\tsum += texture2D(iFont, at).r;
\tcolor = vec4(sum);
}
void main() {}
```
";
    insta::assert_snapshot!(scan(&sources(json!({}), &[("scene.frag", text)])));
}

#[test]
fn an_unfinished_file_is_blamed_once_and_not_compiled() {
    let fields =
        || json!({ "common": "common.glsl", "passes": [{ "id": "a", "shader": "scene.frag" }] });
    for (common, place) in [
        ("\nfloat f() {\nif (true) { return 1.0; }\n", "common.glsl:2 unclosed"),
        ("\n/* never\nclosed", "common.glsl:2 unclosed"),
        ("\n#ifdef A\n#if 1\n#endif\n", "common.glsl:2 unclosed"),
        ("\nconst float PI = 3.14 // no semicolon", "common.glsl:2 syntax"),
        ("struct S { float a;\n}", "common.glsl:2 syntax"),
        ("void f() {}\n}", "common.glsl:2 syntax"),
        ("\n#define A 1 \\", "common.glsl:2 syntax"),
    ] {
        let sources = sources(fields(), &[("scene.frag", PLAIN), ("common.glsl", common)]);
        let compiled = compile(&sources, Dialect::Es300, |_| -> Result<(), String> {
            panic!("compiled {common}")
        });
        assert_eq!(places(&compiled.report, Error), [place]);
    }
    assert!(
        scan(&snippet("#if 1\nvoid f() {\n#else\nvoid f(int a) {\n#endif\n} // { \\\n {", ""))
            .is_empty()
    );
}

#[test]
fn a_reserved_name_is_one_warning_for_the_whole_scene() {
    let pass = format!("\nfloat iPos, index, i2, a__b;\n#define u_x 1\n{PLAIN}");
    let files =
        [("a.frag", &*pass), ("scene.frag", &*format!("float iPos;\nfloat phosphor_t;\n{PLAIN}"))];
    let report = scan(&sources(json!({ "passes": [{ "id": "a", "shader": "a.frag" }] }), &files));
    assert_eq!(
        places(&report, Warning),
        ["a.frag:2", "a.frag:2", "a.frag:3", "scene.frag:2"]
            .map(|place| format!("{place} reserved-name"))
    );
}

#[test]
fn reading_before_setting_is_a_warning() {
    for (body, warnings) in [
        ("vec3 sum; sum.x += 1.0; sum.y += 1.0;", 1),
        ("for (float i; i < 3.0; i++) x += i;", 1),
        ("int n; ++n;", 1),
        ("float a; a = 0.0; a += 1.0; { float a = 1.0; a *= 2.0; }", 0),
        ("float d; for (int i = 0; i < 3; x += d, d *= 2.0) { d = x; i++; }", 0),
        ("float whole; modf(x, whole); whole += 1.0;", 0),
    ] {
        assert_eq!(
            places(&scan(&snippet("", body)), Warning),
            vec!["scene.frag:3 unset-variable"; warnings],
            "{body}"
        );
    }
}

#[test]
fn code_that_would_swamp_a_driver_never_reaches_it() {
    let doubling: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let nested = format!("x = {}x{};", "F(".repeat(5000), ")".repeat(5000));
    let calls: String = (1..30)
        .map(|n| format!("float f{n}(float x) {{ return f{0}(f{0}(x)); }}", n - 1))
        .collect();
    for sources in [
        snippet(&doubling, "M39"),
        snippet(&calls, "x = f29(x);"),
        snippet("#define F(a) a", &nested),
    ] {
        let compiled =
            compile(&sources, Dialect::Es300, |_| -> Result<(), String> { panic!("compiled") });
        assert_eq!(compiled.report.iter().map(|found| found.code).collect::<Vec<_>>(), ["limit"]);
    }
    assert!(scan(&snippet("#define x x\n#define A B\n#define B A\nfloat A;", "")).is_empty());
}

fn soup() -> impl Strategy<Value = String> {
    let words = "struct S s a f for while do true if else void float vec4 uniform in out const main ( ) [ ] { } () [] {} (a) [1] {float~a;} ; ; , . ? : = += + 1 4096 \
        \n \n#if~ \n#else\n \n#endif\n \n#define~ defined # // /* */ \\ ` é \0 texture2D";
    let words: Vec<_> = words.split(' ').map(|word| word.replace('~', " ")).collect();
    prop::collection::vec(prop::sample::select(words), 0..16).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_and_no_log_panics(globals in soup(), body in soup(), line in 0..40, column in 0..40, said in "[a-z`'\"(é ]{0,12}( undeclared| syntax error)?") {
        let log = format!("0:{line}({column}): error: {said}\nERROR: 0:{column}: {said}\n{said}");
        let compiled = compile(&snippet(&globals, &body), Dialect::Es300, |_| Err::<(), _>(log.clone()));
        prop_assert!(compiled.programs.is_none() && compiled.report.to_string().contains("error["));
    }
}
