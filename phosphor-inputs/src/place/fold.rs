//! Names reduced to what people agree on. The list's keys and a query go through the same.

/// Lower-case ASCII words with single spaces, and the usual short forms written out.
pub(crate) fn fold(name: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(name, " ").to_lowercase().replace(['\'', '`'], "");
    let words: Vec<_> =
        ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let written_out = words.iter().enumerate().map(|(index, &word)| match word {
        // At the end, it may be a state's code, or the start of a word that is being typed.
        _ if index + 1 == words.len() => word,
        "st" => "saint",
        "ste" => "sainte",
        "ft" => "fort",
        "mt" if index == 0 => "mount",
        _ => word,
    });
    written_out.collect::<Vec<_>>().join(" ")
}
