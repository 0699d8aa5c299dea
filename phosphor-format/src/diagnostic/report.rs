//! All the findings of one run.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Diagnostic, Severity, terminal};

/// Findings kept of each severity. More than this is a wrong file, not a list to work through.
const MOST_KEPT: usize = 200;

/// All the findings of one run, file by file and in line order, none twice.
///
/// `{}` prints each with its source line underlined, and `{:#}` adds terminal colours. It
/// serialises as `{"valid": …, "diagnostics": […]}`. It keeps 200 errors and 200 warnings at most.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Report {
    /// Adds a finding, unless it is here already.
    pub fn push(&mut self, new: Diagnostic) {
        if self.count(new.severity) == MOST_KEPT || self.iter().any(|old| old.repeats(&new)) {
            return;
        }
        self.errors += usize::from(new.severity == Severity::Error);
        let start = |found: &Diagnostic| found.span().map(|(_, span)| span.start);
        let all = &self.diagnostics;
        let index =
            all.iter().position(|old| old.file() == new.file()).map_or(all.len(), |first| {
                let earlier =
                    |old: &&Diagnostic| old.file() == new.file() && start(old) <= start(&new);
                first + all[first..].iter().take_while(earlier).count()
            });
        self.diagnostics.insert(index, new);
    }

    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        self.errors == 0
    }

    /// Whether there is no finding at all.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        match severity {
            Severity::Error => self.errors,
            Severity::Warning => self.diagnostics.len() - self.errors,
        }
    }

    /// The findings.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.diagnostics.iter()
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut report = Self::default();
        report.push(diagnostic);
        report
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, found: I) {
        found.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl IntoIterator for Report {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.diagnostics.into_iter()
    }
}

impl<'a> IntoIterator for &'a Report {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut blocks: Vec<_> =
            self.iter().map(|found| terminal::show(found, f.alternate())).collect();
        if self.errors == MOST_KEPT {
            blocks.push(format!("only the first {MOST_KEPT} errors are shown"));
        }
        f.write_str(&blocks.join("\n\n"))
    }
}

/// The same text as `Display`, so that `unwrap` and a `main` that returns an error stay readable.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Report", 2)?;
        fields.serialize_field("valid", &self.is_valid())?;
        fields.serialize_field("diagnostics", &self.diagnostics)?;
        fields.end()
    }
}
