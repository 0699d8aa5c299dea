//! A file that ends too early. A compiler would blame the next file, or the footer.

use phosphor_format::Diagnostic;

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

/// Whether a file keeps to itself. A backslash at its very end would join it to the engine's next line.
pub(super) fn last_line_stands_alone(scan: &mut Scan, file: usize) -> bool {
    let source = scan.files[file];
    let Some(at) = source.text().strip_suffix("\\\n").map(str::len) else { return true };
    // A comment at the end of `common` swallows only a `#line`.
    if file + 1 < scan.files.len() && source.text()[source.line_at(at)].contains("//") {
        scan.patch(file as u8, at..at + 1, "");
        return true;
    }
    let found = Diagnostic::error(
        "syntax",
        "this backslash joins the file's last line to the engine's code",
    );
    scan.report.push(found.at(source, at..at + 1).with_help("remove it"));
    false
}
