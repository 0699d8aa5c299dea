//! Macro expansion, within bounds that a driver does not keep for itself.

use std::collections::HashMap;
use std::rc::Rc;

use super::lexer::{Kind, Token, tokens};

/// Tokens that the macros of one shader may make. Drivers take minutes and gigabytes beyond it.
pub(super) const MOST_TOKENS: usize = 500_000;
/// Macro calls inside the arguments of macro calls, or macros inside macros.
const DEEPEST: usize = 200;

/// What a browser defines before the first line.
const PREDEFINED: [(&str, &str); 5] = [
    ("GL_ES", "1"),
    ("GL_FRAGMENT_PRECISION_HIGH", "1"),
    ("__VERSION__", "300"),
    ("__LINE__", "1"),
    ("__FILE__", "0"),
];

struct Macro<'a> {
    /// The index of each. `None` for one that takes no parentheses.
    parameters: Option<HashMap<&'a str, usize>>,
    body: Vec<Token<'a>>,
}

/// The macro call at which expansion went past its bounds.
pub(super) struct Runaway<'a>(pub Token<'a>);

pub(super) struct Macros<'a> {
    defined: HashMap<&'a str, Rc<Macro<'a>>>,
    /// Those being expanded, which stand for themselves meanwhile.
    active: Vec<&'a str>,
    tokens_left: usize,
}

impl<'a> Macros<'a> {
    pub(super) fn new() -> Self {
        let plain = |(name, body)| {
            (name, Rc::new(Macro { parameters: None, body: tokens(body, 0).collect() }))
        };
        Self { defined: PREDEFINED.map(plain).into(), active: Vec::new(), tokens_left: MOST_TOKENS }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub(super) fn define(&mut self, name: Token<'a>, rest: &[Token<'a>]) {
        let takes_arguments = rest
            .first()
            .is_some_and(|next| next.text == "(" && next.span().start == name.span().end);
        let (parameters, body) =
            match rest.iter().position(|token| token.text == ")").filter(|_| takes_arguments) {
                Some(close) => {
                    let names = rest[..close].iter().filter(|token| token.kind == Kind::Name);
                    (Some(names.map(|token| token.text).zip(0..).collect()), &rest[close + 1..])
                }
                None => (None, rest),
            };
        self.defined.insert(name.text, Rc::new(Macro { parameters, body: body.into() }));
    }

    pub(super) fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// Adds `input` to `output`, expanded. A token keeps the place where it was written.
    pub(super) fn expand(
        &mut self,
        input: &[Token<'a>],
        output: &mut Vec<Token<'a>>,
    ) -> Result<(), Runaway<'a>> {
        self.expand_at(input, output, 0)
    }

    fn expand_at(
        &mut self,
        input: &[Token<'a>],
        output: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Result<(), Runaway<'a>> {
        // What is still to be read, last first. `None` is the end of a macro's body.
        let mut pending: Vec<_> = input.iter().rev().copied().map(Some).collect();
        while let Some(next) = pending.pop() {
            let Some(token) = next else {
                self.active.pop();
                continue;
            };
            let found = (token.kind == Kind::Name).then(|| self.defined.get(token.text)).flatten();
            let is_called = |found: &&Rc<Macro>| {
                found.parameters.is_none()
                    || pending.iter().rev().flatten().next().is_some_and(|next| next.text == "(")
            };
            let Some(found) =
                found.filter(|_| !self.active.contains(&token.text)).filter(is_called).cloned()
            else {
                output.push(token);
                continue;
            };
            if depth + self.active.len() > DEEPEST {
                return Err(Runaway(token));
            }
            let mut arguments = Vec::new();
            if found.parameters.is_some() {
                for written in self.take_arguments(&mut pending) {
                    self.spend(written.len(), token)?;
                    let mut expanded = Vec::new();
                    self.expand_at(&written, &mut expanded, depth + 1)?;
                    arguments.push(expanded);
                }
            }
            self.active.push(token.text);
            pending.push(None);
            for piece in found.body.iter().rev() {
                let parameter = found
                    .parameters
                    .as_ref()
                    .and_then(|parameters| parameters.get(piece.text).copied());
                let replacement = parameter
                    .and_then(|index| arguments.get(index))
                    .map_or(std::slice::from_ref(piece), Vec::as_slice);
                self.spend(replacement.len().max(1), token)?;
                pending.extend(replacement.iter().rev().copied().map(Some));
            }
        }
        Ok(())
    }

    fn spend(&mut self, count: usize, call: Token<'a>) -> Result<(), Runaway<'a>> {
        self.tokens_left = self.tokens_left.checked_sub(count).ok_or(Runaway(call))?;
        Ok(())
    }

    /// Takes a call's parentheses off `pending`, and gives what stands between its commas.
    fn take_arguments(&mut self, pending: &mut Vec<Option<Token<'a>>>) -> Vec<Vec<Token<'a>>> {
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        while let Some(next) = pending.pop() {
            let Some(token) = next else {
                self.active.pop();
                continue;
            };
            open += i32::from(token.text == "(") - i32::from(token.text == ")");
            match (token.text, open) {
                ("(", 1) => {}
                (",", 1) => arguments.push(std::mem::take(&mut current)),
                (_, 0) => break,
                _ => current.push(token),
            }
        }
        arguments.push(current);
        arguments
    }
}
