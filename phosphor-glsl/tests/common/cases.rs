//! Shaders on which browsers and desktop drivers differ, and their near misses. `scan.rs` holds the
//! scan to these verdicts, and `chromium.rs` holds the verdicts to a real browser.

pub(crate) struct Case {
    pub is_valid: bool,
    pub globals: String,
    pub body: String,
}

pub(crate) fn all() -> Vec<Case> {
    let case = |is_valid| {
        move |globals: &str, body: &str| Case {
            is_valid,
            globals: globals.into(),
            body: body.into(),
        }
    };
    let (valid, refused) = (case(true), case(false));
    let joined = |count: usize, between: &str, item: fn(usize) -> String| {
        (0..count).map(item).collect::<Vec<_>>().join(between)
    };
    let hit = "struct Hit { float d; vec2 uv; }; struct Pair { Hit a, b[2]; }; Hit nearest() { return Hit(1.0, vec2(0)); }";
    let nested = |depth: usize| {
        format!(
            "struct S0 {{ float a; }}; {}",
            joined(depth - 1, " ", |i| format!("struct S{} {{ S{i} a; }};", i + 1))
        )
    };
    let parameters =
        |count| format!("void f({}) {{}}", joined(count, ", ", |i| format!("int a{i}")));
    vec![
        refused("", "x = texture2D(iFont, p).r;"),
        refused("#define READ(at) texture2DLod(iFont, at, 0.0)", "x = READ(p).r;"),
        refused(
            "#if __VERSION__ >= 300 && !defined(NOTHING)\n#define READ texture2D\n#endif",
            "x = READ(iFont, p).r;",
        ),
        valid("#define texture2D texture", "x = texture2D(iFont, p).r;"),
        valid("#define UNUSED texture2D(iFont, p)", "// texture2D(iFont, p)"),
        valid(
            "#if __VERSION__ < 300\n#define READ texture2D\n#else\n#define READ texture\n#endif",
            "x = READ(iFont, p).r;",
        ),
        valid(
            "#ifdef STANDALONE\n#version 100\nuniform float iTime;\nvoid main() { gl_FragColor = texture2D(a, b); };\n#endif",
            "",
        ),
        valid("float texture2D(float a) { return a; }", "x = texture2D(x);"),
        refused("void f() {};", ""),
        refused("float a;;", ""),
        refused("#define DECLARE(name) float name;\nDECLARE(a);", ""),
        valid(
            "struct S { float a; }; const float k[2] = float[](1.0, 2.0); void f();",
            "if (x > 0.0) {};;",
        ),
        refused(hit, "Hit a = nearest(), b = a; x = (x > 0.0 ? a : b).d;"),
        refused(hit, "x = (x > 0.0 ? (nearest()) : Hit(2.0, p)).d;"),
        refused(hit, "Pair q; q.a = x > 0.0 ? q.b[0] : q.b[1];"),
        refused(
            &format!("{hit}\n#define MIN(a, b) (a.d < b.d ? a : b)"),
            "Hit h = nearest(); x = MIN(h, nearest()).d;",
        ),
        refused("", "float a[2], b[2]; a = x > 0.0 ? a : b;"),
        refused("void f() {}", "x > 0.0 ? f() : f();"),
        valid(
            hit,
            "Hit a = nearest(); Pair q; x = x > 0.0 ? a.d : q.b[0].uv.x; x = x > 0.0 ? a == q.a ? 1.0 : 2.0 : 3.0;",
        ),
        valid(
            &format!("{hit} Hit a; float d(float a) {{ return a > 0.0 ? a : 0.0; }}"),
            "for (int a = 0; a < 2; a++) x += float(x > 0.0 ? a : 1);",
        ),
        valid(
            &format!("{hit} float nearest(float a) {{ return a; }}"),
            "float k[2]; x = x > 0.0 ? nearest(x) : k[0];",
        ),
        refused("void f() {}", "f(), x = 1.0;"),
        refused("void f() {}", "for (int i = 0; i < 2; i++, f()) x += 1.0;"),
        valid(
            "float f() { return 1.0; } void g(float a, float b) {}",
            "f(), x = 1.0; g(f(), f());",
        ),
        refused("", "while (true) { x += 1.0; }"),
        refused("", "for (;;) { x += 1.0; }"),
        valid(
            "#define LEAVE break",
            "while (true) { if (++x > 9.0) LEAVE; } for (;;) if (x > 1.0) break;",
        ),
        refused("", "float webgl_a = x;"),
        refused("#define HAS defined(A)\n#if HAS\n#endif", ""),
        refused("out vec4 second;", ""),
        valid("in vec2 unused;", ""),
        refused("struct S { float a; int a; };", ""),
        valid(
            "struct S { float a; }; struct T { float a; };",
            "float packed = x; struct S { int a; };",
        ),
        refused(&nested(5), ""),
        valid(&nested(4), ""),
        refused(&parameters(256), ""),
        valid(&parameters(255), ""),
        refused("const int N = 4096;", "vec4 big[N];"),
        valid("", "float big[8192]; vec4 fits[4095];"),
        refused("", &format!("x = {};", joined(300, " + ", |_| "x * 2.0".into()))),
        refused("", &format!("{};", joined(300, ", ", |_| "x += x".into()))),
        refused("", &joined(140, " else ", |i| format!("if (x < {i}.0) x = 1.0;"))),
        refused("", &format!("x = {}x{};", "sin(".repeat(300), ")".repeat(300))),
        valid("", &format!("x = {};", joined(240, " + ", |_| "x * x".into()))),
        valid("", &format!("x = {};", joined(400, " + ", |_| "1.0".into()))),
        valid("", &joined(115, " else ", |i| format!("if (x < {i}.0) {{ x = 1.0; }}"))),
        valid("", &joined(400, " ", |i| format!("if (x < {i}.0) x = 1.0; else x = 2.0;"))),
        valid("", &format!("float {};", joined(400, ", ", |i| format!("a{i} = x")))),
        valid(
            &format!(
                "const vec2 k[400] = vec2[400]({});",
                joined(400, ", ", |_| "vec2(-1.0, 2.0)".into())
            ),
            "x = k[int(x)].y;",
        ),
        valid("", &format!("x = {}x{};", "(".repeat(300), ")".repeat(300))),
    ]
}
