//! Variables that are read before they are set. Browsers give 0, and drivers need not.

use std::collections::HashSet;

use phosphor_format::Diagnostic;

use super::Scan;
use super::outline::{Outline, Role};

/// Warns where the first thing done to a variable is to change it or to count a loop with it.
pub(super) fn check(scan: &mut Scan, outline: &Outline) {
    let unset = outline.declarations.iter().filter(|declared| match declared.role {
        Role::Local => !declared.has_initialiser,
        Role::Parameter => declared.storage == "out",
        _ => false,
    });
    let (mut untouched, names): (HashSet<_>, HashSet<_>) =
        unset.map(|declared| (declared.at, declared.name)).unzip();

    // The last clause of a `for` runs after its body, so it is nothing's first use.
    let (mut at, mut last_clause) = (0, 0..0);
    while at < outline.tokens.len() && !untouched.is_empty() {
        if outline.text(at) == "for" && outline.text(at + 1) == "(" {
            let close = outline.partner(at + 1);
            last_clause = (at..close).rfind(|&at| outline.text(at) == ";").unwrap_or(close)..close;
        }
        if outline.is_name(at)
            && outline.before(at) != "."
            && !last_clause.contains(&at)
            && names.contains(outline.text(at))
            && outline.resolve(at).is_some_and(|declared| untouched.remove(&declared.at))
            && is_read(outline, at)
        {
            let name = outline.text(at);
            let found = Diagnostic::warning(
                "unset-variable",
                format!(
                    "`{name}` is read before it is set: browsers give 0, but a driver may give anything"
                ),
            );
            scan.report(outline.tokens[at], found.with_help(format!("set `{name}` first")));
        }
        at += 1;
    }
}

fn is_read(outline: &Outline, name: usize) -> bool {
    let mut next = name + 1;
    while let step @ ("." | "[") = outline.text(next) {
        next = if step == "." { next + 2 } else { outline.step(next) };
    }
    matches!(outline.text(next), "+=" | "-=" | "*=" | "/=" | "++" | "--")
        || matches!(outline.before(name), "++" | "--")
        || (outline.before(name) == ";" && matches!(outline.text(next), "<" | "<="))
}
