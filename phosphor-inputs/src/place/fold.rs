//! Names reduced to what people agree on. The list's keys and a query go through the same.

/// Lower-case words with single spaces, and the usual short forms written one way. They are in ASCII,
/// but for Chinese characters: many different names sound alike.
pub(crate) fn fold(name: &str) -> String {
    let mut plain = String::new();
    // It means "city", and is written or not at will.
    for letter in name.trim().trim_end_matches('市').chars() {
        match letter {
            '\u{3400}'..='\u{9fff}' => plain.push(letter),
            _ => plain.push_str(deunicode::deunicode_char(letter).unwrap_or(" ")),
        }
    }
    let plain = plain.to_lowercase().replace(['\'', '`'], "");
    let is_postcode = |word: &str| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let words: Vec<_> = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !is_postcode(word))
        .collect();

    let mut folded = String::new();
    for (index, &word) in words.iter().enumerate() {
        // The letters of U.S.A. are one word.
        if index > 0 && word.len() + words[index - 1].len() > 2 {
            folded.push(' ');
        }
        folded.push_str(match word {
            // At the end, it may be a state's code, or the start of a word that is being typed.
            _ if index + 1 == words.len() => word,
            "st" => "saint",
            "ste" => "sainte",
            "ft" => "fort",
            "mt" if index == 0 => "mount",
            _ => word,
        });
    }
    folded
}
