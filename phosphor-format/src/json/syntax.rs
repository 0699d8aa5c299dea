//! Parsing, and saying what kind of slip a syntax error is.

use std::collections::HashSet;

use jsonc_parser::ast::Value;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde::de::IgnoredAny;

use super::{Document, span};
use crate::diagnostic::quoted;
use crate::{Diagnostic, Source};

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) fn parse(source: &Source) -> Result<Value<'_>, Diagnostic> {
    let parsed = parse_to_ast(source.text(), &CollectOptions::default(), &STRICT)
        .map_err(|error| explain(source, &error))?;
    let empty = || {
        syntax("the file is empty", "write one JSON object, from `{` to `}`").in_file(source.name())
    };
    let value = parsed.value.ok_or_else(empty)?;

    // The parser above takes Unicode spaces between values and raw tabs in strings. Other engines do not.
    if let Err(error) = serde_json::from_str::<IgnoredAny>(source.text()) {
        let start = source
            .line(error.line())
            .map_or(0, |line| line.start + error.column())
            .saturating_sub(1);
        let start = source.text().floor_char_boundary(start);
        let odd = source.text()[start..]
            .char_indices()
            .take(2)
            .find_map(|(at, c)| Some((start + at, stray(c)?)));
        let (at, found) =
            odd.unwrap_or_else(|| (start, syntax(error.to_string(), "write strict JSON")));
        return Err(found.at(source, at..at + 1));
    }
    Ok(value)
}

fn syntax(message: impl Into<String>, help: &str) -> Diagnostic {
    Diagnostic::error("json-syntax", message).with_help(help)
}

fn explain(source: &Source, error: &ParseError) -> Diagnostic {
    use ParseErrorKind as Kind;

    let span = span(&error.range());
    let rest = source.text().get(span.start..).unwrap_or_default();
    let found = match error.kind() {
        Kind::CommentsNotAllowed
            if rest.lines().next().is_some_and(|line| line.contains("phosphor:")) =>
        {
            syntax(
                "this reads as a comment, which JSON does not have",
                "write a marker exactly as `//== phosphor:NAME`, alone on its line",
            )
        }
        Kind::ExpectedComma if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => syntax(
            "a stray letter follows this value",
            "remove it, or put the text in double quotes",
        ),
        Kind::CommentsNotAllowed | Kind::UnterminatedCommentBlock => {
            syntax("JSON has no comments", "remove the comment")
        }
        Kind::TrailingCommasNotAllowed => {
            syntax("JSON has no trailing comma after the last item", "remove the comma")
        }
        Kind::ExpectedComma => syntax("a comma is missing", "put `,` between the items"),
        Kind::SingleQuotedStringsNotAllowed => {
            syntax("JSON has no single quotes", "write `\"` on both sides")
        }
        Kind::NestingDepthExceeded => {
            syntax("the JSON is nested too deeply", "remove the extra brackets")
        }
        Kind::UnterminatedObject => {
            syntax("this `{` is never closed", "add the `}`, or see whether the file is cut short")
        }
        Kind::UnterminatedArray => {
            syntax("this `[` is never closed", "add the `]`, or see whether the file is cut short")
        }
        Kind::MultipleRootJsonValues => syntax(
            "there is more after the end of the JSON object",
            "remove it, or the `}` that ends the object early",
        ),
        Kind::BareDecimalPointNumbersNotAllowed => syntax(
            "a JSON number has a digit on each side of its point",
            "write `0.5`, not `.5`, and `1.0`, not `1.`",
        ),
        kind => rest.chars().next().filter(|c| *c != '\n').and_then(stray).unwrap_or_else(|| {
            let help = match kind {
                Kind::ExpectedStringObjectProperty => "put the key in double quotes",
                Kind::UnexpectedWord => {
                    "put text in double quotes; the only bare words are `true`, `false` and `null`"
                }
                Kind::String(_) => {
                    "close the string with `\"` on its own line, and write a backslash as `\\\\`"
                }
                _ => "look for a missing or stray quote, comma or bracket here",
            };
            let mut said = kind.to_string();
            said.make_ascii_lowercase();
            syntax(format!("this is not valid JSON: {said}"), help)
        }),
    };
    found.at(source, span)
}

/// The finding for a character that has no place in JSON where it stands.
fn stray(c: char) -> Option<Diagnostic> {
    let code = format!("U+{:04X}", u32::from(c));
    Some(match c {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            syntax(format!("`{c}` ({code}) is a curly quote"), "write a straight `\"`")
        }
        '\0' | char::REPLACEMENT_CHARACTER => not_utf8(),
        '\n' => syntax(
            "a string runs past the end of its line",
            "close it with `\"`, and write a line break as `\\n`",
        ),
        '`' => syntax("a stray backtick is left from a code fence", "remove the fence"),
        '\t' => syntax("a string holds a raw tab", "write `\\t` or a space"),
        '\u{a0}' => syntax(format!("stray no-break space ({code})"), "write a plain space"),
        _ if c.is_whitespace() && c != ' ' => {
            syntax(format!("stray space character {code}"), "write a plain space")
        }
        _ if c.is_control() || !c.is_ascii() => {
            syntax(format!("stray character `{c}` ({code})"), "remove it")
        }
        _ => return None,
    })
}

fn not_utf8() -> Diagnostic {
    Diagnostic::error("encoding", "this line holds bytes that are not UTF-8 text")
        .with_help("save the file as UTF-8")
}

/// Reports what parses but loses something: replaced bytes, and a key twice in one object.
pub(crate) fn check_text(document: &Document, root: &Value) {
    let mut start = 0;
    for line in document.source.text().split_inclusive('\n') {
        if let Some(at) = line.find(char::REPLACEMENT_CHARACTER) {
            document.report(start + at..start + at + 1, not_utf8());
        }
        start += line.len();
    }

    let (mut pending, mut keys) = (vec![root], HashSet::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(array) => pending.extend(&array.elements),
            Value::Object(object) => {
                for property in &object.properties {
                    if !keys.insert((object.range.start, property.name.as_str())) {
                        let message = format!(
                            "the key {} stands twice in one object",
                            quoted(property.name.as_str())
                        );
                        document.report(
                            span(&property.name),
                            Diagnostic::error("duplicate", message).with_help("remove one"),
                        );
                    }
                    pending.push(&property.value);
                }
            }
            _ => {}
        }
    }
}
