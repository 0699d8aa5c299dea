//! The value of a param.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::quoted;
use crate::{Color, Font};

/// The value of a param. It serialises as it stands in a manifest.
///
/// Deserialising cannot tell a colour or a font from other text, and gives [`Value::Text`];
/// [`Params::set`](crate::Params::set) turns that into what the param takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// Of a `bool` param.
    Bool(bool),
    /// Of an `int` param, or the index of a `select` param's option.
    Int(i32),
    /// Of a `float` param.
    Float(f32),
    /// Of a `vec2` param.
    Vec2([f32; 2]),
    /// Of a `text`, `folder`, `video` or `youtube` param.
    Text(String),
    /// Of a `color` param.
    #[serde(skip_deserializing)]
    Color(Color),
    /// Of a `font` param.
    #[serde(skip_deserializing)]
    Font(Font),
}

impl Value {
    /// An int if the number is one, since a float holds fewer digits.
    pub(crate) fn from_number(number: f64) -> Self {
        whole(number).map_or(number.into(), Self::Int)
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Int, f32 => Float, [f32; 2] => Vec2, String => Text, &str => Text, Color => Color, Font => Font);

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value as f32)
    }
}

/// As a person would type it, so that [`Params::set`](crate::Params::set) reads it back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Vec2([x, y]) => write!(f, "{x},{y}"),
            Self::Text(value) => value.fmt(f),
            Self::Color(value) => value.fmt(f),
            Self::Font(value) => value.fmt(f),
        }
    }
}

/// A value that a param does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {expected}", quoted(found))]
#[non_exhaustive]
pub struct ValueError {
    /// The value, as text.
    pub found: String,
    /// What the param takes, such as "a number from 0 to 2".
    pub expected: String,
}

impl ValueError {
    pub(crate) fn new(found: impl ToString, expected: impl Into<String>) -> Self {
        Self { found: found.to_string(), expected: expected.into() }
    }
}

/// The int that a number is, however it was written.
pub(crate) fn whole(number: f64) -> Option<i32> {
    Some(number as i32).filter(|&int| f64::from(int) == number)
}
