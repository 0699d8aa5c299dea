//! Calls that multiply. Drivers inline every one, and never finish with too many.

use std::collections::HashMap;

use super::Scan;
use super::outline::{Outline, Role};

/// Tokens of `mainImage` with every call written out. Past it, Mesa takes minutes.
const MOST_TOKENS: usize = 1_000_000;

/// Whether a driver can inline it all, by a count that takes the smallest of overloads.
pub(super) fn is_bounded(scan: &mut Scan, outline: &Outline) -> bool {
    let mut sizes = HashMap::new();
    for function in outline.declarations.iter().filter(|declared| declared.role == Role::Function) {
        let body = outline.step(function.at + 1);
        if outline.text(body) != "{" || function.scope.end != outline.tokens.len() {
            continue;
        }
        let called = |at| {
            (outline.text(at + 1) == "(").then(|| sizes.get(outline.text(at))).flatten().copied()
        };
        let size = (body..outline.partner(body))
            .map(|at| called(at).unwrap_or(1))
            .fold(0, usize::saturating_add);
        if function.name == "mainImage" && size > MOST_TOKENS {
            let message = format!(
                "with every call written out, as drivers do, `mainImage` has over {MOST_TOKENS} tokens"
            );
            scan.error(
                "limit",
                outline.tokens[function.at],
                message,
                "call the largest functions from a loop, rather than many times over",
            );
            return false;
        }
        sizes
            .entry(function.name)
            .and_modify(|least: &mut usize| *least = size.min(*least))
            .or_insert(size);
    }
    true
}
