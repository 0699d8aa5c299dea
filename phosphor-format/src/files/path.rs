//! Paths inside a scene.

use unicode_normalization::UnicodeNormalization;

const MOST_PARTS: usize = 64;

/// Why a path is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Escape {
    #[error("climbs out of its folder with `..`")]
    Parent,
    #[error("is an absolute path")]
    Absolute,
    #[error("starts with a drive letter or a URL scheme")]
    Scheme,
    #[error("has more than {MOST_PARTS} parts")]
    Deep,
}

/// The path with `/` between its parts, and no empty or `.` part.
pub(crate) fn normalize(path: &str) -> Result<String, Escape> {
    if path.starts_with(['/', '\\']) {
        return Err(Escape::Absolute);
    }
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    // A colon by itself may be part of a name, as in a time of day.
    let is_scheme = |(word, rest): (&str, &str)| {
        word.len() == 1 || rest.is_empty() || ["data", "file"].contains(&word)
    };
    if parts.first().and_then(|first| first.split_once(':')).is_some_and(is_scheme) {
        Err(Escape::Scheme)
    } else if parts.len() > MOST_PARTS {
        Err(Escape::Deep)
    } else if parts.contains(&"..") {
        Err(Escape::Parent)
    } else {
        Ok(parts.join("/"))
    }
}

/// Whether a file or folder of this name is something that a system leaves behind.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "Thumbs.db", "desktop.ini"]
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Whether two names read the same. Finder stores `é` as two code points, and editors type one.
pub(crate) fn same(a: &str, b: &str) -> bool {
    a.nfd().eq(b.nfd())
}

pub(crate) fn same_ignoring_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.nfd().flat_map(char::to_lowercase).eq(b.nfd().flat_map(char::to_lowercase))
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_tidied_or_refused() {
        assert_eq!(normalize(r".\glsl//./a.frag").unwrap(), "glsl/a.frag");
        assert_eq!(normalize("a..b/10:30.png").unwrap(), "a..b/10:30.png");
        assert_eq!(normalize(r"a\..\b"), Err(Escape::Parent));
        assert_eq!(normalize(r"\\server\a"), Err(Escape::Absolute));
        assert_eq!(normalize("Shot-12:30.png").unwrap(), "Shot-12:30.png");
        assert_eq!(normalize(&"a/".repeat(65)), Err(Escape::Deep));
        assert_eq!(normalize("./C:a.frag"), Err(Escape::Scheme));
        assert_eq!(normalize("https://example.com/a.png"), Err(Escape::Scheme));
    }
}
