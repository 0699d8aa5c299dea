//! A file that ends too early. A compiler would blame the next file, or the footer.

use super::Scan;
use super::lexer::Token;

/// Whether the code of one file is whole. If not, it says why.
pub(super) fn is_whole(scan: &mut Scan, tokens: &[Token]) -> bool {
    let (mut open, mut last_opened) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "{" => open.push(at),
            "}" => match open.pop() {
                Some(opener) => last_opened = opener,
                None => {
                    scan.error(
                        "syntax",
                        *token,
                        "this `}` closes nothing",
                        "remove it or an earlier `}`, or add the missing `{`",
                    );
                    return false;
                }
            },
            _ => {}
        }
    }
    if let Some(&opener) = open.last() {
        scan.error(
            "unclosed",
            tokens[opener],
            "this `{` is never closed",
            "add the missing `}`, here or in a block inside this one",
        );
        return false;
    }
    let ends_function =
        || last_opened.checked_sub(1).is_some_and(|before| tokens[before].text == ")");
    match tokens.last() {
        Some(last) if last.text != ";" && !(last.text == "}" && ends_function()) => {
            scan.error(
                "syntax",
                *last,
                "the file ends in the middle of a declaration",
                "add the missing `;`, or remove what is not GLSL",
            );
            false
        }
        _ => true,
    }
}
