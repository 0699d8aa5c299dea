//! Which face a name means, and which others stand in for it.

use std::sync::LazyLock;

use cosmic_text::fontdb::{FaceInfo, Style};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use cosmic_text::{Fallback, FontSystem, PlatformFallback, Weight};

/// Those that end in another come before it.
const WEIGHTS: [(&str, u16); 12] = [
    ("thin", 100),
    ("extralight", 200),
    ("light", 300),
    ("regular", 400),
    ("book", 400),
    ("medium", 500),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("bold", 700),
    ("black", 900),
    ("heavy", 900),
];

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !c.is_whitespace() && *c != '-').flat_map(char::to_lowercase)
}

/// The plainest face of a family, or the one that a name such as `DejaVu Sans Bold Italic` is nearest
/// to. Case, spaces and hyphens do not matter.
pub(super) fn find(fonts: &FontSystem, name: &str) -> Option<FaceInfo> {
    let name: String = letters(name).collect();
    nearest(fonts, &name, false, 400).or_else(|| {
        let upright = name.strip_suffix("italic").or(name.strip_suffix("oblique"));
        let rest = upright.unwrap_or(&name);
        let weighted =
            WEIGHTS.iter().find_map(|(word, weight)| Some((rest.strip_suffix(word)?, *weight)));
        let (family, weight) = weighted.unwrap_or((rest, 400));
        let mut face = nearest(fonts, family, upright.is_some(), weight)?;
        let has_any_weight = fonts.db().with_face_data(face.id, |file, index| {
            let axis =
                FontRef::from_index(file, index).ok()?.axes().get_by_tag(Tag::new(b"wght"))?;
            Some((axis.min_value()..=axis.max_value()).contains(&weight.into()))
        });
        if has_any_weight == Some(Some(true)) {
            face.weight = Weight(weight);
        }
        Some(face)
    })
}

fn nearest(fonts: &FontSystem, name: &str, is_slanted: bool, weight: u16) -> Option<FaceInfo> {
    let is_named = |other: &str| letters(other).eq(name.chars());
    let faces = fonts.db().faces().filter(|face| {
        face.families.iter().any(|(family, _)| is_named(family)) || is_named(&face.post_script_name)
    });
    let distance = |face: &&FaceInfo| {
        let width = face.stretch.to_number().abs_diff(5);
        ((face.style != Style::Normal) != is_slanted, width, face.weight.0.abs_diff(weight))
    };
    faces.min_by_key(distance).cloned()
}

/// The platform's lists of stand-ins, with the built-in fonts before its general ones.
pub(super) struct OwnFirst;

impl Fallback for OwnFirst {
    fn common_fallback(&self) -> &[&'static str] {
        static FAMILIES: LazyLock<Vec<&str>> = LazyLock::new(|| {
            [&["builtin:sans", "builtin:serif", "builtin:mono"], PlatformFallback.common_fallback()]
                .concat()
        });
        &FAMILIES
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        PlatformFallback.forbidden_fallback()
    }

    fn script_fallback(&self, script: unicode_script::Script, locale: &str) -> &[&'static str] {
        PlatformFallback.script_fallback(script, locale)
    }
}
