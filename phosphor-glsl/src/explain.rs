//! What a compiler's error means for the author: which bytes, and what to write instead.

use std::ops::{Range, RangeInclusive};

use phosphor_format::manifest::Input;
use phosphor_format::{Diagnostic, Source, nearest};

use crate::log::Entry;
use crate::scan::lexer::{Kind, Token, tokens};
use crate::scan::{SIGNATURE, Scan};
use crate::uniforms::is_music_helper;
use crate::{UNIFORMS, Uniform, When};

/// Words that GLSL ES 3.00 keeps, and that authors reach for.
const KEPT_WORDS: [&str; 16] = [
    "active",
    "attribute",
    "cast",
    "common",
    "double",
    "filter",
    "fixed",
    "half",
    "input",
    "long",
    "output",
    "patch",
    "sample",
    "short",
    "smooth",
    "varying",
];

/// How far from the line of an error its statement is followed.
const NEAR_LINES: usize = 24;

fn line_tokens(source: &Source, number: usize) -> impl Iterator<Item = Token<'_>> {
    source.line(number).into_iter().flat_map(|line| tokens(&source.text()[line], 0))
}

/// The lines of the statement that line `number` is a part of.
pub(crate) fn statement_lines(source: &Source, number: usize) -> RangeInclusive<usize> {
    let ends = |&number: &usize| {
        line_tokens(source, number).last().is_some_and(|last| matches!(last.text, ";" | "{" | "}"))
    };
    let first = (1..number)
        .rev()
        .take(NEAR_LINES)
        .find(ends)
        .map_or(number.saturating_sub(NEAR_LINES), |before| before + 1);
    first..=(number..).take(NEAR_LINES).find(ends).unwrap_or(number)
}

/// The line that holds an undeclared name. After a macro call of several lines, Mesa gives its first.
pub(crate) fn true_line(entry: &Entry, source: &Source, reported: usize) -> usize {
    let holds = |name, number| line_tokens(source, number).any(|token| token.text == name);
    let found = entry.undeclared().and_then(|name| {
        (reported..=*statement_lines(source, reported).end()).find(|&number| holds(name, number))
    });
    found.unwrap_or(reported)
}

/// An error on this line of one of the author's files.
pub(crate) fn in_file(
    entry: &Entry,
    source: &Source,
    line: Range<usize>,
    scan: &Scan,
    header: &[Uniform],
) -> Diagnostic {
    let on_line: Vec<_> = tokens(&source.text()[line.clone()], 0).collect();
    let named = entry.quoted().and_then(|name| on_line.iter().find(|token| token.text == name));
    let at_column = entry.column.and_then(|column| token_at(&on_line, column));
    let (first, last) = match (named, at_column) {
        (_, Some(token)) if entry.is_syntax() || entry.quoted() == Some(token.text) => {
            (Some(token), Some(token))
        }
        (Some(token), _) if token.kind == Kind::Name => (named, named),
        _ => (at_column.or(on_line.first()), on_line.last()),
    };
    let span =
        first.zip(last).map_or(0..line.len(), |(first, last)| first.span().start..last.span().end);

    let is_unknown = |name: &&str| !entry.message.contains("overloaded") || is_music_helper(name);
    let found = match entry.undeclared().filter(is_unknown) {
        Some(name) => Diagnostic::error("undeclared", format!("`{name}` is not declared"))
            .with_help(undeclared(name, scan, header)),
        None => {
            let starts_line =
                entry.column.is_none() || on_line.first().is_some_and(|token| token.span() == span);
            let help = advice(entry, &on_line, starts_line.then(|| &source.text()[..line.start]));
            let mut found = Diagnostic::error(
                if entry.is_syntax() { "syntax" } else { "compile" },
                tidy(&entry.message),
            );
            found.help = help;
            found
        }
    };
    found.at(source, line.start + span.start..line.start + span.end)
}

/// An error that the compiler puts in the footer or nowhere. It is the author's all the same.
pub(crate) fn outside(entry: &Entry, is_in_footer: bool, own: &Source, scan: &Scan) -> Diagnostic {
    const FOOTER_WORDS: [&str; 10] =
        ["c", "desk", "main", "xy", "rgb", "a", "vec4", "texture", "mix", "clamp"];
    if is_in_footer
        && !entry.message.contains("mainImage")
        && let Some(name) = scan.macro_names.iter().find(|name| FOOTER_WORDS.contains(&name.text))
    {
        let found = Diagnostic::error(
            "compile",
            format!(
                "the macro `{0}` rewrites the engine's `main()`, which uses `{0}` too",
                name.text
            ),
        );
        return scan.place(
            *name,
            found.with_help(format!("rename it, or end the file with `#undef {}`", name.text)),
        );
    }
    // With no macro in the way, all that can fail in the footer is its call.
    let is_about_main_image =
        entry.message.contains("mainImage") || (is_in_footer && !entry.is_syntax());
    let found = match is_about_main_image {
        true => Diagnostic::error("no-main-image", "the engine cannot call this `mainImage`")
            .with_help(format!("define it as `{SIGNATURE}`")),
        false => Diagnostic::error("compile", tidy(&entry.message)),
    };
    let name = if is_about_main_image { Some("mainImage") } else { entry.quoted() };
    let files = scan.files.iter().enumerate();
    let mention = files
        .flat_map(|(index, file)| tokens(file.text(), index as u8))
        .find(|token| token.kind == Kind::Name && Some(token.text) == name);
    match mention {
        Some(token) => scan.place(token, found),
        None => found.in_file(own.name()),
    }
}

/// The token that starts at one of Mesa's columns.
fn token_at<'a>(line: &'a [Token<'a>], column: usize) -> Option<&'a Token<'a>> {
    let (mut at, mut end) = (1, 0);
    line.iter().find(|token| {
        let start = at + usize::from(token.span().start > end);
        (at, end) = (start + token.text.len(), token.span().end);
        start == column
    })
}

/// The message without the names that a parser has for its tokens.
fn tidy(message: &str) -> String {
    let message = message.split("; candidates are").next().unwrap_or(message);
    [
        ("NEW_IDENTIFIER", "name"),
        ("TYPE_IDENTIFIER", "type"),
        ("IDENTIFIER", "name"),
        ("BASIC_TYPE_TOK", "type"),
        ("FLOATCONSTANT", "number"),
        ("INTCONSTANT", "number"),
        ("DOT_TOK", "`.`"),
        ("VOID_TOK", "`void`"),
        ("_TOK", ""),
    ]
    .iter()
    .fold(message.into(), |message: String, (jargon, word)| message.replace(jargon, word))
}

fn undeclared(name: &str, scan: &Scan, header: &[Uniform]) -> String {
    let stem = |row: &Uniform| row.name.split_once('<').map(|(stem, _)| stem.to_owned());
    let built_in = UNIFORMS
        .iter()
        .find(|row| row.name == name)
        .map(|row| row.when)
        .or(is_music_helper(name).then_some(When::Input(Input::Audio)));
    if let Some(when) = built_in.filter(|when| !header.iter().any(|uniform| uniform.when == *when))
    {
        return format!("it needs {when} in the manifest");
    }
    match name {
        "iMouse" => return "a screensaver has no mouse: use a constant, a param, or something that moves with `iTime`".into(),
        "iGlobalTime" | "u_time" | "time" | "TIME" => return "write `iTime`".into(),
        "u_resolution" | "resolution" | "RENDERSIZE" => return "write `iResolution.xy`".into(),
        "iChannelResolution" => return "write `vec2(textureSize(iChannel0, 0))`".into(),
        "iChannelTime" => return "write `iTime`".into(),
        "iFrameRate" => return "write `1.0 / iTimeDelta`".into(),
        _ => {}
    }
    if header.iter().any(|uniform| uniform.name.strip_prefix("u_") == Some(name)) {
        return format!("write `u_{name}`");
    }
    let is_channel =
        name.strip_prefix("iChannel").is_some_and(|number| number.parse::<u8>().is_ok());
    let known = header.iter().map(|uniform| &*uniform.name).chain(scan.names.iter().copied());
    let near = nearest(name, known)
        .filter(|_| !is_channel && name.len() > 2)
        .map(|near| format!("did you mean `{near}`?"));
    let family = UNIFORMS.iter().find(|row| stem(row).is_some_and(|stem| name.starts_with(&stem)));
    match (near, family) {
        (Some(near), Some(row)) => {
            format!("{near} Otherwise it needs {} in the manifest", row.when)
        }
        (None, Some(row)) => format!("it needs {} in the manifest", row.when),
        _ if scan.names.contains(&name) => {
            "declare it above this line, in this block or one around it".into()
        }
        (near, None) => near.unwrap_or_else(|| {
            "declare it above this line, or in the file that the manifest names as `common`".into()
        }),
    }
}

/// `earlier` is the text before the line, if the error may be at the line's start.
fn advice(entry: &Entry, line: &[Token], earlier: Option<&str>) -> Option<String> {
    let message = entry.message.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| message.contains(word));
    if line.first().is_some_and(|first| matches!(first.text, "varying" | "attribute")) {
        return Some(
            "remove this line: a scene has no vertex shader, so work from `fragCoord`".into(),
        );
    }
    if says(&["#extension"]) {
        return Some("remove it: scenes are plain GLSL ES 3.00, which has derivatives and `textureLod` built in".into());
    }
    if let Some(word) = line
        .iter()
        .find(|token| KEPT_WORDS.contains(&token.text))
        .filter(|_| says(&["reserved", "syntax error", "does not allow"]))
    {
        return Some(format!(
            "GLSL ES 3.00 keeps the word `{}` for itself: use another",
            word.text
        ));
    }
    if entry.is_syntax() {
        let last = earlier
            .and_then(|text| tokens(text, 0).filter(|token| token.kind != Kind::Newline).last());
        let is_unfinished = last.is_some_and(|token| !matches!(token.text, ";" | "{" | "}" | ","));
        return Some(
            if is_unfinished {
                "add the `;` that the line before may be missing"
            } else {
                "look for a missing `;`, bracket or operator just before this"
            }
            .into(),
        );
    }
    if says(&["operator %", "`%`"]) {
        return Some("`%` is for ints: for floats, write `mod(a, b)`".into());
    }
    let has_int =
        line.iter().any(|token| token.kind == Kind::Number && !token.text.contains(['.', 'e']));
    if says(&["implicit", "convert", "wrong operand types"])
        || (says(&["int"]) && says(&["float", "no matching"]))
        || (has_int && says(&["type", "no matching"]))
    {
        return Some("make the types agree; an int never becomes a float by itself, so write `2.0` or `float(n)`".into());
    }
    if says(&["constant expression", "non constant expression"]) {
        return Some("outside a function, and for `const`, only constants serve: set it inside a function, or use `#define`".into());
    }

    says(&["no matching", "compatible overloaded"])
        .then(|| "check the number and the types of the arguments".into())
}
