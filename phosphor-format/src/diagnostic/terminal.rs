//! A finding as text for a terminal.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::{Ansi, NoColor};
use codespan_reporting::term::{Config, emit_to_write_style};

use super::{Diagnostic, Position, Severity};

/// Bytes of a line shown on each side of a span, and of the span itself. A minified file is one
/// very long line.
const CONTEXT_BYTES: usize = 100;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&show(self, f.alternate()))
    }
}

pub(super) fn show(found: &Diagnostic, color: bool) -> String {
    let severity = match found.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    let mut shown = codespan::Diagnostic::new(severity)
        .with_code(found.code)
        .with_message(printable(&found.message));
    let excerpt = Excerpt::of(found);
    match (&excerpt, found.file()) {
        (Some(excerpt), _) => shown.labels.push(Label::primary((), excerpt.span.clone())),
        (None, Some(file)) if !found.message.contains(file) => {
            shown.notes.push(format!("in {}", printable(file)))
        }
        (None, _) => {}
    }
    shown.notes.extend(found.help.iter().map(|help| format!("help: {}", printable(help))));

    let (excerpt, config, mut bytes) = (excerpt.unwrap_or_default(), Config::default(), Vec::new());
    let written = if color {
        emit_to_write_style(&mut Ansi::new(&mut bytes), &config, &excerpt, &shown)
    } else {
        emit_to_write_style(&mut NoColor::new(&mut bytes), &config, &excerpt, &shown)
    };
    written.map_or(shown.message, |()| String::from_utf8_lossy(&bytes).trim_end().into())
}

/// A scene's own words, with U+FFFD for whatever a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| (c.is_control() && c != '\t') || reorders(c), "\u{fffd}")
}

/// The one line that a finding quotes.
#[derive(Default)]
struct Excerpt {
    file: String,
    text: String,
    span: Range<usize>,
    line: usize,
    column: usize,
}

impl Excerpt {
    fn of(found: &Diagnostic) -> Option<Self> {
        let ((source, span), Position { line, column }) = (found.span()?, found.position()?);
        let (all, bounds) = (source.text(), source.line_at(span.start));
        let forward = |from: usize| all.floor_char_boundary(from + CONTEXT_BYTES).min(bounds.end);
        let first =
            all.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES)).max(bounds.start);
        let end = span.end.min(forward(span.start));
        let last = forward(end);

        let mut text = String::from(if first > bounds.start { "…" } else { "" });
        text += &printable(&all[first..span.start]);
        let start = text.len();
        text += &printable(&all[span.start..end]);
        let span = start..text.len();
        text += &printable(&all[end..last]);
        text += if last < bounds.end { "…" } else { "" };
        Some(Self { file: printable(source.name()), text, span, line, column })
    }
}

impl<'a> Files<'a> for Excerpt {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.file)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, (): (), _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_number(&'a self, (): (), _: usize) -> Result<usize, Error> {
        Ok(self.line)
    }

    fn column_number(&'a self, (): (), _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.column)
    }

    fn line_range(&'a self, (): (), _: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.text.len())
    }
}
