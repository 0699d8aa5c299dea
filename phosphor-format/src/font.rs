//! The value of a `font` param.

use std::fmt;
use std::str::FromStr;

use crate::ValueError;
use crate::manifest::keywords;

keywords! {
    /// The fonts that every engine has.
    #[derive(Default)]
    BuiltinFont {
        /// A sans-serif.
        #[default]
        Sans = "sans",
        /// A serif.
        Serif = "serif",
        /// A monospaced font.
        Mono = "mono",
        /// A font for headlines.
        Display = "display",
    }
}

/// The name of a font. Only its form is checked, not whether it is installed.
///
/// ```
/// use phosphor_format::Font;
///
/// let font: Font = "google:Crimson Pro:bold".parse()?;
/// assert_eq!(font, Font::Google { family: "Crimson Pro".into(), bold: true });
/// # Ok::<(), phosphor_format::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    /// `builtin:sans`, `builtin:serif`, `builtin:mono` or `builtin:display`.
    Builtin(BuiltinFont),
    /// `system:NAME`, a family installed on the machine.
    System(String),
    /// `google:FAMILY` or `google:FAMILY:bold`, from Google Fonts.
    Google {
        /// The family's name.
        family: String,
        /// Whether to use weight 700.
        bold: bool,
    },
}

impl Font {
    pub(crate) const FORM: &str = "a font: `builtin:sans`, `builtin:serif`, `builtin:mono`, \
        `builtin:display`, `system:NAME`, `google:FAMILY` or `google:FAMILY:bold`";
}

impl Default for Font {
    fn default() -> Self {
        Self::Builtin(BuiltinFont::default())
    }
}

impl FromStr for Font {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let is_name = |name: &str| !name.trim().is_empty();
        let font = match text.split_once(':') {
            Some(("builtin", name)) => BuiltinFont::ALL
                .iter()
                .find(|font| font.as_str() == name)
                .map(|font| Self::Builtin(*font)),
            Some(("system", name)) if is_name(name) => Some(Self::System(name.into())),
            Some(("google", name)) => {
                let family = name.strip_suffix(":bold").unwrap_or(name);
                (is_name(family) && !family.contains(':'))
                    .then(|| Self::Google { family: family.into(), bold: family != name })
            }
            _ => None,
        };
        font.ok_or_else(|| ValueError::new(text, Self::FORM))
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(font) => write!(f, "builtin:{font}"),
            Self::System(name) => write!(f, "system:{name}"),
            Self::Google { family, bold } => {
                write!(f, "google:{family}{}", if *bold { ":bold" } else { "" })
            }
        }
    }
}

impl serde::Serialize for Font {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
