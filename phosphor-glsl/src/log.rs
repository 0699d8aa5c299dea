//! The errors in the logs of Mesa, NVIDIA and ANGLE. Apple's and AMD's read like ANGLE's.

/// One error of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub line: Option<usize>,
    /// From 1, counting a run of blanks or a comment as one character. Only Mesa gives it.
    pub column: Option<usize>,
    pub message: String,
}

impl Entry {
    /// The name that it says is not declared, as a variable or as a function.
    pub(crate) fn undeclared(&self) -> Option<&str> {
        const SIGNS: [&str; 5] = [
            "undeclared",
            "undefined variable",
            "no function with name",
            "no matching overloaded function",
            "is not defined",
        ];
        let unquoted =
            self.message.split_once("does not define the global function ").map(|(_, name)| name);
        unquoted.or_else(|| {
            SIGNS.iter().any(|sign| self.message.contains(sign)).then(|| self.quoted()).flatten()
        })
    }

    /// The first name or token that it quotes. Of a signature, that is the function's name.
    pub(crate) fn quoted(&self) -> Option<&str> {
        self.message
            .split('`')
            .nth(1)?
            .split('(')
            .next()?
            .rsplit(' ')
            .next()
            .filter(|name| !name.is_empty())
    }

    pub(crate) fn is_syntax(&self) -> bool {
        self.message.contains("syntax error")
    }
}

pub(crate) fn errors(log: &str) -> Vec<Entry> {
    log.lines().filter_map(|line| entry(line.trim_matches([' ', '\0', '\r']))).collect()
}

fn entry(text: &str) -> Option<Entry> {
    let (line, column, message) =
        mesa(text).or_else(|| nvidia(text)).or_else(|| angle(text)).or_else(|| unplaced(text))?;
    // Each driver has its own quote marks.
    let message = message.trim().replace(['\'', '"'], "`").replace("n`t ", "n't ");
    let is_summary =
        message.contains("compilation errors") || message.contains("compilation terminated");
    (!is_summary).then_some(Entry { line: line.filter(|&line| line > 0), column, message })
}

type Parts<'a> = (Option<usize>, Option<usize>, &'a str);

/// `0:12(5): error: …` or `0:12(5): preprocessor error: …`
fn mesa(text: &str) -> Option<Parts<'_>> {
    let (place, rest) = text.split_once("): ")?;
    let (line, column) = place.split_once(':')?.1.split_once('(')?;
    let message = rest.trim_start_matches("preprocessor ").strip_prefix("error:")?;
    Some((Some(line.parse().ok()?), column.parse().ok(), message))
}

/// `0(12) : error C1503: …`
fn nvidia(text: &str) -> Option<Parts<'_>> {
    let (place, rest) = text.split_once(") : ")?;
    let message = rest.trim_start_matches("fatal ").strip_prefix("error ")?.split_once(": ")?.1;
    // A second place in the message would be no line of the author's.
    let message = message.split(" at 0(").next()?;
    Some((place.split_once('(')?.1.parse().ok(), None, message))
}

/// `ERROR: 0:12: 'x' : …`
fn angle(text: &str) -> Option<Parts<'_>> {
    let (place, message) = text.strip_prefix("ERROR: ")?.split_once(": ")?;
    let (source, line) = place.split_once(':')?;
    source.parse::<i32>().ok()?;
    Some((line.parse().ok(), None, message.trim_start_matches("'' : ")))
}

/// `error: …`, as linkers write it.
fn unplaced(text: &str) -> Option<Parts<'_>> {
    Some((None, None, text.strip_prefix("error: ").or_else(|| text.strip_prefix("ERROR: "))?))
}
