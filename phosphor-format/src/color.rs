//! The value of a `color` param.

use std::fmt;
use std::str::FromStr;

use crate::ValueError;

/// Red, green and blue display values, written `#rrggbb`.
///
/// ```
/// use phosphor_format::Color;
///
/// let color: Color = "#FF0033".parse()?;
/// assert_eq!(color.to_vec3(), [1.0, 0.0, 0.2]);
/// assert_eq!(color.to_string(), "#ff0033");
/// # Ok::<(), phosphor_format::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(crate) const FORM: &str = "`#` and six hex digits, such as `#ff8800`";

    /// What a shader gets: each byte over 255, not linearised.
    pub fn to_vec3(self) -> [f32; 3] {
        self.0.map(|byte| f32::from(byte) / 255.0)
    }
}

impl FromStr for Color {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = number.ok_or_else(|| ValueError::new(text, Self::FORM))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
