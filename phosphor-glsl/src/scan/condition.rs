//! The value of an `#if`, and the precedence of GLSL's binary operators.

use super::lexer::{Kind, Token};

const DEEPEST: usize = 128;

/// How tightly a binary operator binds, from 1 for `||`.
pub(super) fn precedence(operator: &str) -> Option<usize> {
    Some(match operator {
        "||" => 1,
        "^^" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

/// The value of an integer literal: decimal, octal or hex.
pub(super) fn integer(text: &str) -> Option<i32> {
    let text = text.trim_end_matches(['u', 'U']);
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().map(u32::cast_signed)
}

/// The value of tokens whose macros are expanded. `None` is for the compiler to complain about.
pub(super) fn evaluate(mut tokens: &[Token]) -> Option<i32> {
    binary(&mut tokens, 0, 0).filter(|_| tokens.is_empty())
}

fn binary(tokens: &mut &[Token], loosest: usize, depth: usize) -> Option<i32> {
    let mut left = unary(tokens, depth)?;
    while let Some((operator, tightness)) =
        tokens.first().and_then(|next| Some((next.text, precedence(next.text)?)))
        && tightness > loosest
    {
        tokens.split_off_first();
        let right = binary(tokens, tightness, depth + 1)?;
        left = match operator {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "|" => left | right,
            "^" => left ^ right,
            "&" => left & right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "<<" => left.wrapping_shl(right.cast_unsigned()),
            ">>" => left.wrapping_shr(right.cast_unsigned()),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            // This side may be one that `&&` or `||` leaves out.
            "/" => left.checked_div(right).unwrap_or(0),
            "%" => left.checked_rem(right).unwrap_or(0),
            _ => return None,
        };
    }
    Some(left)
}

fn unary(tokens: &mut &[Token], depth: usize) -> Option<i32> {
    let token = tokens.split_off_first().filter(|_| depth < DEEPEST)?;
    match (token.kind, token.text) {
        (Kind::Number, text) => integer(text),
        (Kind::Name, _) => Some(0),
        (_, "(") => binary(tokens, 0, depth + 1)
            .filter(|_| tokens.split_off_first().is_some_and(|next| next.text == ")")),
        (_, "!") => Some((unary(tokens, depth + 1)? == 0).into()),
        (_, "~") => Some(!unary(tokens, depth + 1)?),
        (_, "-") => Some(unary(tokens, depth + 1)?.wrapping_neg()),
        (_, "+") => unary(tokens, depth + 1),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::lexer::tokens;

    #[test]
    fn conditions_follow_c() {
        for (text, value) in [
            ("1 + 2 * 3 == 7 && !0", Some(1)),
            ("8 - 4 - 2", Some(2)),
            ("(0x10 >> 2 | 010) % 5", Some(2)),
            ("0 && 1 / 0", Some(0)),
            ("-~3", Some(4)),
            ("1.0", None),
            ("(1", None),
            ("1 2", None),
        ] {
            assert_eq!(super::evaluate(&tokens(text, 0).collect::<Vec<_>>()), value, "{text}");
        }
    }
}
