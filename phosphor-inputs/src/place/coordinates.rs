//! Coordinates, as people type them and maps give them.

const HEMISPHERES: [char; 4] = ['N', 'S', 'E', 'W'];

/// Degrees north and east, of any size.
pub(super) fn parse(text: &str) -> Option<[f64; 2]> {
    let text = text.to_uppercase().replace(['\u{2212}', '\u{2013}'], "-");
    let text =
        text.trim().trim_start_matches("GEO:").trim_matches(['(', ')', '[', ']', '@']).trim();
    let (first, second) = halves(text)?;
    match [angle(first)?, angle(second)?] {
        [(north, None | Some('N' | 'S')), (east, None | Some('E' | 'W'))]
        | [(east, Some('E' | 'W')), (north, Some('N' | 'S'))] => Some([north, east]),
        _ => None,
    }
}

/// A comma may be the decimal mark, so it parts the two only where nothing else does.
fn halves(text: &str) -> Option<(&str, &str)> {
    if let [(first, _), (second, _)] = text.match_indices(HEMISPHERES).collect::<Vec<_>>()[..] {
        return Some(text.split_at(if first == 0 { second } else { first + 1 }));
    }
    let only = |mark: &str| text.split_once(mark).filter(|(_, rest)| !rest.contains(mark));
    let mut words = text.split_whitespace();
    let two_words = words.next().zip(words.next()).filter(|_| words.next().is_none());
    only(";").or(two_words).or_else(|| only(", ")).or_else(|| only(","))
}

/// Whether its first part has more letters than digits.
#[cfg(feature = "cities")]
pub(super) fn looks_like_a_name(text: &str) -> bool {
    let before_comma = text.split(',').next().unwrap_or_default();
    let count = |is: fn(char) -> bool| before_comma.chars().filter(|c| is(*c)).count();
    count(char::is_alphabetic) > count(char::is_numeric)
}

/// Degrees, with any minutes and seconds, and the letter that goes with them.
fn angle(text: &str) -> Option<(f64, Option<char>)> {
    let text = text.trim_matches(|mark: char| mark.is_whitespace() || ",;".contains(mark));
    let letter = text.chars().find(|letter| HEMISPHERES.contains(letter));
    let digits = text.trim_matches(HEMISPHERES).trim().replace(',', ".");
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(&digits);
    let numbers = unsigned
        .split(|mark: char| mark.is_whitespace() || "°º'′’\"″”".contains(mark))
        .filter(|number| !number.is_empty())
        .map(|number| {
            number.parse().ok().filter(|_| number.chars().all(|c| c.is_ascii_digit() || c == '.'))
        })
        .collect::<Option<Vec<f64>>>()?;
    let degrees = match numbers[..] {
        [degrees] => degrees,
        // Without a sign of minutes, a second number may be a slip.
        _ if letter.is_none() && !unsigned.contains(['°', 'º']) => return None,
        [degrees, minutes @ ..60.0] if degrees.fract() == 0.0 => degrees + minutes / 60.0,
        [degrees, minutes @ ..60.0, seconds @ ..60.0] if degrees.fract() == 0.0 => {
            degrees + minutes / 60.0 + seconds / 3600.0
        }
        _ => return None,
    };
    match (digits.starts_with('-'), letter) {
        (true, Some('N' | 'E')) => None,
        (true, _) | (_, Some('S' | 'W')) => Some((-degrees, letter)),
        _ => Some((degrees, letter)),
    }
}
