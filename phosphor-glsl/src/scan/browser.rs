//! What WebGL2 refuses and desktop drivers let through. Each rule fires only where it is sure.

use std::collections::HashMap;

use super::Scan;
use super::condition::integer;
use super::lexer::Kind;
use super::outline::{Declaration, MOST_ALIKE, Outline, Role, Type};

const MOST_PARAMETERS: usize = 255;

const DEEPEST_STRUCT: usize = 4;
const VARIABLE_BYTES: i64 = 64 * 1024;

pub(super) fn check(scan: &mut Scan, outline: &Outline) {
    stray_semicolons(scan, outline);
    for (at, token) in outline.tokens.iter().enumerate() {
        let found = match (token.kind, token.text) {
            (Kind::Symbol, "?") => conditional(outline, at),
            (Kind::Name, "while" | "for") => endless_loop(outline, at),
            (Kind::Name, _) if outline.text(at + 1) == "(" => call(outline, at),
            (Kind::Name, "gl_FragData" | "gl_FragColor") => Some((
                format!("GLSL ES 3.00 has no `{}`", token.text),
                "write to the first parameter of `mainImage`".into(),
            )),
            _ => None,
        };
        if let Some((message, help)) = found {
            scan.error("browser", *token, message, help);
        }
    }
    let mut depths = HashMap::new();
    for (index, declared) in outline.declarations.iter().enumerate() {
        if let Some((message, help)) = declaration(outline, index, &mut depths) {
            scan.error("browser", outline.tokens[declared.at], message, help);
        }
    }
}

/// A message and its help.
type Found = Option<(String, String)>;

fn stray_semicolons(scan: &mut Scan, outline: &Outline) {
    let (mut at, mut is_complete) = (0, true);
    while let Some(token) = outline.tokens.get(at) {
        if token.text == ";" && is_complete {
            let place = if outline.before(at) == "}" {
                "after the body of a function"
            } else {
                "by itself outside a function"
            };
            scan.error(
                "browser",
                *token,
                format!("browsers refuse a semicolon {place}"),
                "remove this `;`",
            );
            scan.patch(token.file, token.span(), "");
        }
        is_complete = token.text == ";" || (token.text == "{" && outline.is_function_body(at));
        at = outline.step(at);
    }
}

fn call(outline: &Outline, at: usize) -> Found {
    let name = outline.text(at);
    if outline.named(name).next().is_none() {
        let rest = ["texture2D", "texture3D", "textureCube"]
            .iter()
            .find_map(|old| name.strip_prefix(old))?;
        let rest = Some(rest.trim_end_matches("EXT")).filter(|rest| {
            matches!(*rest, "" | "Lod" | "Proj" | "ProjLod" | "Grad" | "ProjGrad")
        })?;
        return Some((
            format!("GLSL ES 3.00 has no `{name}`, and browsers refuse it"),
            format!("write `texture{rest}`"),
        ));
    }
    // Nothing can be passed `void`, so a comma next to such a call is the operator.
    let by_comma = outline.before(at) == "," || outline.text(outline.step(at + 1)) == ",";
    (by_comma && returned(outline, name)?.name == "void").then(|| {
        (
            format!("browsers refuse the `,` operator next to `{name}`, which returns `void`"),
            "make the call a statement of its own, ending in `;`".into(),
        )
    })
}

fn conditional(outline: &Outline, question_mark: usize) -> Found {
    let (ty, _) =
        operand(outline, question_mark + 1, 0).filter(|&(_, end)| outline.text(end) == ":")?;
    let what = match ty {
        Type { array: Some(_), .. } => "arrays",
        Type { name: "void", .. } => "`void` calls",
        Type { name, .. } if outline.is_struct(name) => "structs",
        _ => return None,
    };
    Some((
        format!("browsers refuse the ternary operator `?:` on {what}"),
        "write it with `if` and `else`".into(),
    ))
}

/// The type and the end of a name, call or bracket with its fields and indices, where that is plain.
fn operand<'a>(outline: &Outline<'a>, start: usize, depth: usize) -> Option<(Type<'a>, usize)> {
    const DEEPEST: usize = 8;
    let name = outline.text(start);
    let (mut ty, mut at) = match (name, outline.text(start + 1)) {
        ("(", _) if depth < DEEPEST => {
            let (ty, end) = operand(outline, start + 1, depth + 1)?;
            (end == outline.partner(start)).then_some((ty, end + 1))?
        }
        _ if !outline.is_name(start) => return None,
        (_, "[") if outline.text(outline.step(start + 1)) == "(" => {
            (Type { name, array: Some(start + 1) }, outline.step(outline.step(start + 1)))
        }
        (_, "(") if outline.is_struct(name) => {
            (Type { name, array: None }, outline.step(start + 1))
        }
        (_, "(") => (returned(outline, name)?, outline.step(start + 1)),
        _ => (outline.resolve(start)?.ty, start + 1),
    };
    loop {
        (ty, at) = match outline.text(at) {
            "[" => (ty.array.map(|_| Type { array: None, ..ty })?, outline.step(at)),
            "." => (
                outline
                    .named(outline.text(at + 1))
                    .find(|field| field.role == Role::Field(ty.name))?
                    .ty,
                at + 2,
            ),
            _ => return Some((ty, at)),
        };
    }
}

/// What a function returns, if all its overloads agree.
fn returned<'a>(outline: &Outline<'a>, name: &str) -> Option<Type<'a>> {
    let mut all = outline
        .named(name)
        .take(MOST_ALIKE)
        .filter(|declared| declared.role == Role::Function)
        .map(|declared| declared.ty);
    let first = all.next()?;
    let agree =
        all.all(|other| other.name == first.name && other.array.is_some() == first.array.is_some());
    (agree && outline.named(name).nth(MOST_ALIKE).is_none()).then_some(first)
}

fn endless_loop(outline: &Outline, keyword: usize) -> Found {
    let open = Some(keyword + 1).filter(|&open| outline.text(open) == "(")?;
    let close = outline.partner(open);
    let condition = outline.tokens[open + 1..close]
        .split(|token| token.text == ";")
        .nth(usize::from(outline.text(keyword) == "for"))?;
    if !condition.iter().all(|token| token.text == "true") {
        return None;
    }
    let body = match (outline.text(close + 1), outline.before(keyword)) {
        ("{", _) => close + 1..outline.step(close + 1),
        (";", "}") if outline.before(outline.partner(keyword - 1)) == "do" => {
            outline.partner(keyword - 1)..keyword
        }
        _ => return None,
    };
    let has_exit = outline.tokens[body]
        .iter()
        .any(|token| matches!(token.text, "break" | "return" | "discard"));
    (!has_exit).then(|| {
        (
            "this loop has no way out, so it would hang the GPU".into(),
            "give it a condition, or a `break`".into(),
        )
    })
}

/// `depths` has how deeply each struct so far is nested.
fn declaration<'a>(
    outline: &Outline<'a>,
    index: usize,
    depths: &mut HashMap<&'a str, usize>,
) -> Found {
    let Declaration {
        name,
        ty,
        role,
        storage,
        at,
        scope: std::ops::Range { end: scope_end, .. },
        ..
    } = outline.declarations[index];
    match role {
        Role::Function => {
            let commas = outline.tokens[at..outline.partner(at + 1).max(at)]
                .iter()
                .filter(|token| token.text == ",")
                .count();
            (commas >= MOST_PARAMETERS).then(|| (format!("`{name}` has more than the {MOST_PARAMETERS} parameters that browsers allow"), "pass a struct or an array".into()))
        }
        Role::Field(_)
            if outline.named(name).take(MOST_ALIKE).any(|other| {
                other.at < at && other.role == role && other.scope.end == scope_end
            }) =>
        {
            Some((format!("browsers refuse a second field called `{name}`"), "rename one".into()))
        }
        Role::Field(owner) if outline.is_struct(ty.name) => {
            let depth = 1 + depths.get(ty.name).unwrap_or(&1);
            depths
                .entry(owner)
                .and_modify(|deepest| *deepest = depth.max(*deepest))
                .or_insert(depth);
            (depth == DEEPEST_STRUCT + 1).then(|| (format!("`{name}` nests structs deeper than the {DEEPEST_STRUCT} levels that browsers allow"), "flatten one of them".into()))
        }
        Role::Global | Role::Local if storage.is_empty() => {
            let open = ty.array.filter(|open| outline.text(open + 2) == "]")?;
            let floats =
                ty.name.split_once("vec").and_then(|(_, size)| size.parse().ok()).unwrap_or(1);
            let bytes = i64::from(constant(outline, open + 1)?) * floats * 4;
            (bytes >= VARIABLE_BYTES).then(|| {
                (
                    format!(
                        "`{name}` takes {} KB, and browsers allow a variable less than 64",
                        bytes / 1024
                    ),
                    "keep the data in a texture or a pass".into(),
                )
            })
        }
        _ => None,
    }
}

/// The value of a number, or of a name that is a `const` of one.
fn constant(outline: &Outline, at: usize) -> Option<i32> {
    match outline.resolve(at) {
        Some(named) if named.storage == "const" && named.scope.start == named.at + 3 => {
            integer(outline.text(named.at + 2))
        }
        _ => integer(outline.text(at)),
    }
}
