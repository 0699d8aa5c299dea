//! What the engine writes or keeps for itself, and an author's file should not.

use std::cell::OnceCell;
use std::collections::HashSet;

use phosphor_format::Diagnostic;

use super::Scan;
use super::lexer::Token;
use super::outline::{Outline, Role};
use crate::Uniform;
use crate::uniforms::is_reserved;

pub(crate) const SIGNATURE: &str = "void mainImage(out vec4 fragColor, in vec2 fragCoord)";

pub(super) fn check(scan: &mut Scan, outline: &Outline, macro_names: &[Token], header: &[Uniform]) {
    macro_names.iter().for_each(|name| check_reserved(scan, *name));
    let used = OnceCell::new();
    for declared in &outline.declarations {
        let (token, name) = (outline.tokens[declared.at], declared.name);
        let is_global = matches!(declared.role, Role::Global | Role::Function)
            || (declared.role == Role::Struct && declared.scope.end == outline.tokens.len());
        let owned = if declared.role == Role::Function && name == "main" {
            Some((
                "the engine writes `main()`".into(),
                format!("remove it, and draw in `{SIGNATURE}`"),
            ))
        } else if is_global
            && (name == "phosphor_FragColor" || header.iter().any(|uniform| uniform.name == name))
        {
            Some((
                format!("the engine already declares `{name}`"),
                "remove this declaration".into(),
            ))
        } else if is_global && declared.storage == "out" {
            Some((
                format!("the engine declares the only output, so `{name}` cannot be one"),
                "remove it, and write to the first parameter of `mainImage`".into(),
            ))
        } else if is_global
            && declared.storage == "in"
            && used.get_or_init(|| uses(outline)).contains(&declared.at)
        {
            Some((
                format!("nothing feeds the input `{name}`"),
                "remove it, and work from `fragCoord / iResolution.xy`".into(),
            ))
        } else {
            None
        };

        if let Some((message, help)) = owned {
            scan.error("engine-owned", token, message, help);
            // Under another name it is harmless, and the compiler can go on to what else is wrong.
            if !matches!(declared.storage, "in" | "out") {
                scan.patch(token.file, token.span().start..token.span().start + 1, "Z");
            }
        } else if (is_global && declared.storage == "uniform")
            || matches!(declared.role, Role::Field(block) if !block.is_empty() && !outline.is_struct(block))
        {
            let help = if declared.ty.name.contains("sampler") {
                "remove it: an entry in `textures` or `passes` declares its own"
            } else if name == "iMouse" {
                "a screensaver has no mouse: make it a `const`"
            } else {
                "make it a `const`, or a param in the manifest"
            };
            scan.report(
                token,
                Diagnostic::warning(
                    "unset-uniform",
                    format!("nothing sets the uniform `{name}`, so it is always 0"),
                )
                .with_help(help),
            );
        } else if declared.role == Role::Parameter
            && outline.text(declared.at.wrapping_sub(3)) == "mainImage"
            && declared.storage.is_empty()
            && declared.ty.name == "vec4"
        {
            let found = Diagnostic::warning(
                "no-main-image",
                format!("`{name}` is not `out`, so the colour never leaves `mainImage`"),
            );
            scan.report(token, found.with_help(format!("write `out vec4 {name}`")));
        } else if name.starts_with("webgl_") || name.starts_with("_webgl_") {
            scan.error(
                "browser",
                token,
                format!("browsers keep names like `{name}` for themselves"),
                "rename it",
            );
        } else {
            check_reserved(scan, token);
        }
    }

    for token in outline.tokens.iter().filter(|token| token.text == "precision") {
        let found =
            Diagnostic::warning("engine-owned", "the engine already sets `precision` to `highp`");
        scan.report(
            *token,
            found.with_help("remove this line, as a lower one draws differently from GPU to GPU"),
        );
    }
}

/// Where each name that is used was declared.
fn uses(outline: &Outline) -> HashSet<usize> {
    (0..outline.tokens.len())
        .filter_map(|at| outline.resolve(at))
        .map(|declared| declared.at)
        .collect()
}

fn check_reserved(scan: &mut Scan, token: Token) {
    let name = token.text;
    let found = if name.contains("__") {
        Diagnostic::warning(
            super::RESERVED_NAME,
            format!("`{name}` holds `__`, which GLSL reserves and browsers refuse"),
        )
    } else if is_reserved(name) {
        Diagnostic::warning(
            super::RESERVED_NAME,
            format!(
                "`{name}` is a reserved name: the engine keeps `i` with a capital, `u_` and `phosphor_`"
            ),
        )
    } else {
        return;
    };
    scan.report(token, found.with_help("rename it"));
}
