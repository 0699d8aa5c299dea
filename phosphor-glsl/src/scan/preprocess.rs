//! The preprocessor, as a browser runs it, so that the checks see only code that counts.

use super::Scan;
use super::condition::evaluate;
use super::lexer::{Kind, Token, tokens};
use super::macros::{MOST_TOKENS, Macros, Runaway};

/// An `#if` that has not met its `#endif`.
struct Conditional<'a> {
    directive: Token<'a>,
    /// Whether the present branch counts.
    live: bool,
    /// Whether no later branch can.
    settled: bool,
}

/// What the compiler proper would see.
pub(super) struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Where in `tokens` each file ends.
    pub file_ends: Vec<usize>,
    /// The name in each `#define` that counts.
    pub macro_names: Vec<Token<'a>>,
}

struct Preprocessor<'a, 'b> {
    scan: &'b mut Scan<'a>,
    macros: Macros<'a>,
    open: Vec<Conditional<'a>>,
    /// Code since the last directive, with its macros yet to be expanded.
    pending: Vec<Token<'a>>,
    code: Code<'a>,
}

/// Gives nothing where the text is beyond a compiler, which it reports.
pub(super) fn preprocess<'a>(scan: &mut Scan<'a>) -> Option<Code<'a>> {
    let code = Code { tokens: Vec::new(), file_ends: Vec::new(), macro_names: Vec::new() };
    let mut preprocessor =
        Preprocessor { scan, macros: Macros::new(), open: Vec::new(), pending: Vec::new(), code };
    for file in 0..preprocessor.scan.files.len() {
        preprocessor.file(file)?;
    }
    if let Some(unclosed) = preprocessor.open.last() {
        let message = format!("this `#{}` is never closed", unclosed.directive.text);
        preprocessor.scan.error(
            "unclosed",
            unclosed.directive,
            message,
            "add `#endif` where it should end",
        );
        return None;
    }
    Some(preprocessor.code)
}

impl<'a> Preprocessor<'a, '_> {
    fn file(&mut self, file: usize) -> Option<()> {
        let all: Vec<_> = tokens(self.scan.files[file].text(), file as u8).collect();
        super::ending::last_line_stands_alone(self.scan, file).then_some(())?;
        let mut end = 0;
        for whole in all.split_inclusive(|token| token.kind == Kind::Newline) {
            // Mesa counts code after a comment of several lines as being on the comment's first.
            for token in whole {
                let gap = std::mem::replace(&mut end, token.span().end)..token.span().start;
                if gap.len() > 4
                    && token.kind != Kind::Newline
                    && whole[0].text != "#"
                    && self.scan.files[file].text()[gap.clone()].contains("*/")
                {
                    self.scan.patch(token.file, gap, "");
                }
            }
            let line = whole
                .split_last()
                .filter(|(last, _)| last.kind == Kind::Newline)
                .map_or(whole, |(_, line)| line);
            if let Some(open) = line.last().filter(|token| token.kind == Kind::OpenComment) {
                self.scan.error(
                    "unclosed",
                    *open,
                    "this comment is never closed",
                    "add `*/` where it should end",
                );
                return None;
            }
            let cleaned = super::characters::check(self.scan, line, self.is_live());
            match cleaned.as_deref().unwrap_or(line) {
                [hash, name, rest @ ..] if hash.text == "#" => {
                    self.flush()?;
                    self.directive(*hash, *name, rest)?;
                }
                [hash] if hash.text == "#" => {}
                line if self.is_live() => self.pending.extend(line),
                _ => {}
            }
        }
        self.flush()?;
        self.code.file_ends.push(self.code.tokens.len());
        Some(())
    }

    fn is_live(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.live)
    }

    fn flush(&mut self) -> Option<()> {
        let done = self.macros.expand(&self.pending, &mut self.code.tokens);
        self.pending.clear();
        self.within_bounds(done)
    }

    fn within_bounds(&mut self, expansion: Result<(), Runaway>) -> Option<()> {
        let Err(Runaway(call)) = expansion else { return Some(()) };
        let message =
            format!("macros nest too deeply here, or expand to more than {MOST_TOKENS} tokens");
        self.scan.error("limit", call, message, "turn the largest macros into functions");
        None
    }

    fn directive(&mut self, hash: Token<'a>, name: Token<'a>, rest: &[Token<'a>]) -> Option<()> {
        let whole = hash.span().start..rest.last().unwrap_or(&name).span().end;
        match name.text {
            "if" | "ifdef" | "ifndef" => {
                let outer = self.is_live();
                let live = outer && self.holds(name, rest)?;
                self.open.push(Conditional { directive: name, live, settled: live || !outer });
            }
            "elif" | "else" => {
                if let Some(conditional) = self.open.pop() {
                    let live = !conditional.settled && self.holds(name, rest)?;
                    self.open.push(Conditional {
                        live,
                        settled: live || conditional.settled,
                        ..conditional
                    });
                }
            }
            "endif" => drop(self.open.pop()),
            _ if !self.is_live() => {}
            "define" => {
                if let [defined, body @ ..] = rest {
                    self.macros.define(*defined, body);
                    self.code.macro_names.push(*defined);
                }
            }
            "undef" => rest.iter().for_each(|token| self.macros.undefine(token.text)),
            "version" => {
                self.scan.error(
                    "engine-owned",
                    name,
                    "the engine writes the `#version` line",
                    "remove this one",
                );
                self.scan.patch(hash.file, whole, "");
            }
            "include" => {
                self.scan.error(
                    "syntax",
                    name,
                    "GLSL has no `#include`",
                    "put shared code in one file, and name it as `common` in the manifest",
                );
                self.scan.patch(hash.file, whole, "");
            }
            // It would throw off the lines of the compiler's log.
            "line" => self.scan.patch(hash.file, whole, ""),
            _ => {}
        }
        Some(())
    }

    /// Whether the branch that this directive opens is taken.
    fn holds(&mut self, directive: Token<'a>, mut rest: &[Token<'a>]) -> Option<bool> {
        match (directive.text, rest.first()) {
            ("else", _) => return Some(true),
            ("ifdef" | "ifndef", Some(name)) => {
                return Some(self.macros.has(name.text) == (directive.text == "ifdef"));
            }
            _ => {}
        }
        // Lines are not counted here, so the compiler has the say on such a branch.
        if rest.iter().any(|token| token.text == "__LINE__") {
            return Some(true);
        }
        let mut plain = Vec::new();
        while let Some(token) = rest.split_off_first() {
            let (name, after) = match rest {
                [open, name, _, after @ ..] if token.text == "defined" && open.text == "(" => {
                    (name, after)
                }
                [name, after @ ..] if token.text == "defined" => (name, after),
                _ => {
                    plain.push(*token);
                    continue;
                }
            };
            plain.extend(tokens(if self.macros.has(name.text) { "1" } else { "0" }, 0));
            rest = after;
        }
        let mut expanded = Vec::new();
        let done = self.macros.expand(&plain, &mut expanded);
        self.within_bounds(done)?;
        if let Some(defined) = expanded.iter().find(|token| token.text == "defined") {
            self.scan.error(
                "browser",
                *defined,
                "browsers refuse `defined` that comes out of a macro",
                "write it in the `#if` itself",
            );
        }
        Some(evaluate(&expanded).is_some_and(|value| value != 0))
    }
}
