//! Expressions too deep for a browser. Far deeper ones overflow the stack of a desktop driver.

use super::Scan;
use super::condition::precedence;
use super::lexer::{Kind, Token};

/// The depth of syntax tree that WebGL2 allows.
const DEEPEST: usize = 256;
/// The bound on what browsers do not count: bare brackets, and sums of plain numbers.
const DEEPEST_FOR_DRIVERS: usize = 2048;

/// What has been seen directly inside one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    /// How deep the bracket itself is.
    base: usize,
    /// Each `if`, `else` and loop that the present statement belongs to.
    statements: usize,
    /// Whether a comma here separates arguments or declarators, rather than being an operator.
    is_list: bool,
    commas: usize,
    /// Assignments and `?`, each of which holds what follows it.
    nested: usize,
    /// The precedence of the loosest binary operator since then, and how many there are of it.
    loosest: usize,
    chained: usize,
    /// Unary operators, fields and indices of the present operand.
    affixes: usize,
    /// Operators between plain numbers, which a browser folds and a driver may not.
    folded: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.base + self.statements + self.commas.max(self.nested + self.chained.max(self.affixes))
    }

    /// The level at the start of a statement, or of the next branch of the same one.
    fn restart(self, goes_on: bool) -> Self {
        Self {
            base: self.base,
            statements: if goes_on { self.statements } else { 0 },
            ..Self::default()
        }
    }
}

/// Whether every statement is shallow enough, by a count that errs on the low side.
pub(super) fn is_shallow(scan: &mut Scan, tokens: &[Token]) -> bool {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let (before_kind, before) =
            at.checked_sub(1).map_or((Kind::Symbol, ""), |at| (tokens[at].kind, tokens[at].text));
        let after_operand =
            before_kind != Kind::Symbol || matches!(before, ")" | "]" | "++" | "--");
        let goes_on = || tokens.get(at + 1).is_some_and(|next| next.text == "else");
        level = match token.text {
            "(" | "[" | "{" => {
                let is_list = token.text == "(" && (before_kind == Kind::Name || before == "]");
                outer.push(Level {
                    affixes: level.affixes + usize::from(token.text == "["),
                    ..level
                });
                let base = level.base
                    + level.statements
                    + level.nested
                    + usize::from(is_list || token.text != "(");
                Level { base, is_list, ..Level::default() }
            }
            ")" | "]" => outer.pop().unwrap_or_default(),
            "}" => outer.pop().unwrap_or_default().restart(goes_on()),
            ";" => level.restart(goes_on()),
            "," => Level {
                is_list: level.is_list,
                commas: level.commas + usize::from(!level.is_list),
                ..level.restart(true)
            },
            "if" | "else" | "for" | "while" | "do" => {
                Level { statements: level.statements + 1, ..level }
            }
            "." | "!" | "~" | "++" | "--" => Level { affixes: level.affixes + 1, ..level },
            "+" | "-" if !after_operand => Level { affixes: level.affixes + 1, ..level },
            // Two names in a row are a type and its first declarator.
            _ if token.kind == Kind::Name => Level {
                is_list: level.is_list
                    || (before_kind == Kind::Name && !matches!(before, "return" | "else" | "do")),
                ..level
            },
            text => match precedence(text) {
                // Numbers in a row are folded into one.
                Some(_) if before_kind == Kind::Number && level.loosest == 0 => {
                    Level { folded: level.folded + 1, ..level }
                }
                Some(tightness) if tightness == level.loosest => {
                    Level { chained: level.chained + 1, affixes: 0, ..level }
                }
                Some(loosest) if loosest < level.loosest || level.loosest == 0 => {
                    Level { loosest, chained: 1, affixes: 0, ..level }
                }
                Some(_) => Level { affixes: 0, ..level },
                None if text.ends_with(['=', '?', ':']) => Level {
                    nested: level.nested + usize::from(text != ":"),
                    loosest: 0,
                    chained: 0,
                    affixes: 0,
                    ..level
                },
                None => level,
            },
        };
        if level.depth() > DEEPEST || level.folded.max(outer.len()) > DEEPEST_FOR_DRIVERS {
            let message =
                format!("this is nested or chained too deeply: browsers allow {DEEPEST} levels");
            scan.error(
                "browser",
                *token,
                message,
                "split it into several statements, or use a loop",
            );
            return false;
        }
    }
    true
}
