//! Paste bundles: a scene as text, inside whatever message carried it.

use std::collections::BTreeMap;

use super::entry_name;
use crate::diagnostic::quoted;
use crate::text::{NO_BREAK_SPACE, decode};
use crate::{Diagnostic, MANIFEST, Report, limits};

pub(crate) const MARKER: &str = "//== phosphor:";
pub(crate) const END: &str = "end";

/// The sections of the first bundle in a message, by name.
pub(super) fn split(
    bytes: &[u8],
    findings: &mut Report,
) -> Result<BTreeMap<String, Vec<u8>>, Diagnostic> {
    if bytes.len() as u64 > limits::BUNDLE_BYTES {
        let limit = limits::shown(limits::BUNDLE_BYTES);
        return Err(Diagnostic::error(
            "limit",
            format!("this is not a zip, and a paste bundle is at most {limit}"),
        )
        .with_help("give a scene's folder, its .phosphor file, or the bundle alone"));
    }
    let text = decode(bytes).replace(NO_BREAK_SPACE, " ");
    let mut lines = text.lines().peekable();
    let mut sections = BTreeMap::new();
    let mut ended = false;
    while let Some(Marker { margin, name }) = lines.find_map(Marker::parse) {
        if name == END {
            // With no section before it, it is part of the prose.
            ended = !sections.is_empty();
            if ended {
                break;
            }
            continue;
        }
        let own = std::iter::from_fn(|| lines.next_if(|line| Marker::parse(line).is_none()));
        let content = section(own.map(|line| without_margin(line, margin)));
        if sections.insert(entry_name(name)?, content.into_bytes()).is_some() {
            return Err(Diagnostic::error(
                "bad-bundle",
                format!("the bundle has the section {} twice", quoted(name)),
            )
            .with_help(format!("remove one, or put `{MARKER}{END}` after the first bundle")));
        }
    }

    if sections.is_empty() {
        return Err(Diagnostic::error("bad-bundle", format!("this is neither a zip nor a paste bundle: no line reads `{MARKER}{MANIFEST}`"))
            .with_help("give a scene's folder or its .phosphor file, or copy the bundle from its first marker on"));
    }
    if !ended {
        findings.push(
            Diagnostic::warning(
                "bundle-end",
                "the bundle has no end marker, so the paste may be cut short",
            )
            .with_help(format!("copy it up to the line `{MARKER}{END}`")),
        );
    } else if lines.filter_map(Marker::parse).any(|marker| marker.name != END) {
        findings.push(
            Diagnostic::warning(
                "second-bundle",
                "the text holds a second bundle, and only the first is used",
            )
            .with_help("paste each bundle by itself"),
        );
    }
    Ok(sections)
}

/// A line that holds a marker and nothing else, apart from what chat and mail put around it.
pub(crate) struct Marker<'a> {
    /// The indentation and quote marks before it.
    margin: &'a str,
    name: &'a str,
}

impl<'a> Marker<'a> {
    pub(crate) fn parse(line: &'a str) -> Option<Self> {
        let is_wrapping =
            |c: char| c.is_whitespace() || matches!(c, '>' | '`' | '\u{200b}' | '\u{feff}');
        let name = line.trim_matches(is_wrapping).strip_prefix(MARKER)?.trim_start();
        let margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
        (!name.is_empty() && !name.contains('`')).then_some(Self { margin, name })
    }
}

/// Takes off as much of `margin` as the line has: a quoted blank line is `>`, with no space.
fn without_margin<'a>(line: &'a str, margin: &str) -> &'a str {
    &line[line.bytes().zip(margin.bytes()).take_while(|(a, b)| a == b).count()..]
}

/// The file in the lines between two markers: less an opening fence, and up to a later one.
fn section<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let (mut content, mut may_open, mut in_comment) = (String::new(), true, false);
    for line in lines {
        if is_fence(line) && !in_comment {
            if !may_open {
                break;
            }
            content.clear();
            may_open = false;
            continue;
        }
        may_open &= line.trim().is_empty();
        in_comment = ends_in_comment(line, in_comment);
        content.extend([line, "\n"]);
    }
    content
}

pub(crate) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(if line.starts_with('~') { '~' } else { '`' });
    line.len() - language.len() >= 3 && !language.trim().contains(['`', '~'])
}

/// Whether a block comment is open after this line. A fence in one is the author's own text.
fn ends_in_comment(mut rest: &str, mut open: bool) -> bool {
    loop {
        let next = if open {
            rest.split_once("*/")
        } else {
            // A quote mark means JSON, where `/*` can only be part of a string.
            rest.split_once("/*")
                .filter(|(before, _)| !before.contains("//") && !before.contains('"'))
        };
        let Some((_, after)) = next else { return open };
        (rest, open) = (after, !open);
    }
}
