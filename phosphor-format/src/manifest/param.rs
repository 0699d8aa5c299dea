//! A param, and the values that it takes.

use serde::Serialize;

use super::keywords;
use crate::diagnostic::quoted;
use crate::value::whole;
use crate::{Color, Font, Value, ValueError};

/// Something that a user can set. Most are a uniform too, `u_<id>`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Param {
    /// Unique in the scene.
    pub id: String,
    /// What its control is called; the id by default.
    pub label: String,
    /// Its type, default and range.
    #[serde(flatten)]
    pub kind: ParamKind,
    /// The heading that its control stands under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its control's tooltip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

keywords! {
    /// The type of a param, without its fields.
    ParamType {
        /// See [`ParamKind::Float`].
        Float = "float",
        /// See [`ParamKind::Int`].
        Int = "int",
        /// See [`ParamKind::Bool`].
        Bool = "bool",
        /// See [`ParamKind::Color`].
        Color = "color",
        /// See [`ParamKind::Vec2`].
        Vec2 = "vec2",
        /// See [`ParamKind::Select`].
        Select = "select",
        /// See [`ParamKind::Text`].
        Text = "text",
        /// See [`ParamKind::Font`].
        Font = "font",
        /// See [`ParamKind::Folder`].
        Folder = "folder",
        /// See [`ParamKind::Video`].
        Video = "video",
        /// See [`ParamKind::Youtube`].
        Youtube = "youtube",
    }
}

impl ParamType {
    /// Whether shaders get it as a uniform.
    pub fn has_uniform(self) -> bool {
        !matches!(self, Self::Font | Self::Folder | Self::Video | Self::Youtube)
    }
}

/// A range of numbers that a slider moves over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slider<T> {
    /// The least value.
    pub min: T,
    /// The greatest value.
    pub max: T,
    /// How far a notch moves it. Values between notches are valid too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f32>,
}

impl<T: PartialOrd> Slider<T> {
    fn holds(&self, value: &T) -> bool {
        &self.min <= value && value <= &self.max
    }
}

/// The type of a param, with the fields of that type.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum ParamKind {
    /// A `float`.
    Float {
        /// The first value.
        default: f32,
        /// The range.
        #[serde(flatten)]
        slider: Slider<f32>,
    },
    /// An `int`.
    Int {
        /// The first value.
        default: i32,
        /// The range.
        #[serde(flatten)]
        slider: Slider<i32>,
    },
    /// A `bool`.
    Bool {
        /// The first value.
        default: bool,
    },
    /// A colour, which is a `vec3`.
    Color {
        /// The first value.
        default: Color,
    },
    /// A `vec2`.
    Vec2 {
        /// The first value.
        default: [f32; 2],
        /// The range of both axes.
        #[serde(flatten)]
        slider: Slider<f32>,
    },
    /// One of a list, which is an `int`.
    Select {
        /// The index of the first choice.
        default: i32,
        /// The labels; at least one.
        options: Vec<String>,
    },
    /// A line of text, which is a `sampler2D` and its size.
    Text {
        /// The first value.
        default: String,
        /// The most chars that a value has.
        max_length: usize,
        /// What it is written in.
        #[serde(flatten)]
        font: TextFont,
        /// Whether its texture is a distance field.
        distance: bool,
        /// Values to offer.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        suggestions: Vec<String>,
    },
    /// A font, for text params to use.
    Font {
        /// The first value.
        default: Font,
    },
    /// A photo scene's folder.
    Folder {
        /// A path; may be empty.
        default: String,
    },
    /// A video scene's file.
    Video {
        /// A path; may be empty.
        default: String,
    },
    /// A YouTube scene's link.
    Youtube {
        /// A link; may be empty.
        default: String,
    },
}

/// What a text param is written in.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum TextFont {
    /// Always this font.
    #[serde(rename = "font")]
    Fixed(Font),
    /// The value of the `font` param with this id.
    #[serde(rename = "fontParam")]
    Param(String),
}

impl ParamKind {
    /// The type alone.
    pub fn param_type(&self) -> ParamType {
        match self {
            Self::Float { .. } => ParamType::Float,
            Self::Int { .. } => ParamType::Int,
            Self::Bool { .. } => ParamType::Bool,
            Self::Color { .. } => ParamType::Color,
            Self::Vec2 { .. } => ParamType::Vec2,
            Self::Select { .. } => ParamType::Select,
            Self::Text { .. } => ParamType::Text,
            Self::Font { .. } => ParamType::Font,
            Self::Folder { .. } => ParamType::Folder,
            Self::Video { .. } => ParamType::Video,
            Self::Youtube { .. } => ParamType::Youtube,
        }
    }

    /// The default, as a value.
    pub fn default_value(&self) -> Value {
        match self {
            Self::Float { default, .. } => (*default).into(),
            Self::Int { default, .. } | Self::Select { default, .. } => (*default).into(),
            Self::Bool { default } => (*default).into(),
            Self::Color { default } => (*default).into(),
            Self::Vec2 { default, .. } => (*default).into(),
            Self::Font { default } => default.clone().into(),
            Self::Text { default, .. }
            | Self::Folder { default }
            | Self::Video { default }
            | Self::Youtube { default } => default.clone().into(),
        }
    }

    /// Makes `value` the default, if the param takes it.
    ///
    /// # Errors
    /// It is of another type, or out of range.
    pub fn set_default(&mut self, value: Value) -> Result<(), ValueError> {
        match (self.accept(value)?, self) {
            (Value::Float(value), Self::Float { default, .. }) => *default = value,
            (Value::Int(value), Self::Int { default, .. } | Self::Select { default, .. }) => {
                *default = value
            }
            (Value::Bool(value), Self::Bool { default }) => *default = value,
            (Value::Color(value), Self::Color { default }) => *default = value,
            (Value::Vec2(value), Self::Vec2 { default, .. }) => *default = value,
            (Value::Font(value), Self::Font { default }) => *default = value,
            (
                Value::Text(value),
                Self::Text { default, .. }
                | Self::Folder { default }
                | Self::Video { default }
                | Self::Youtube { default },
            ) => *default = value,
            (value, kind) => return Err(ValueError::new(value, kind.expected())),
        }
        Ok(())
    }

    /// The value in the param's own type, if it is within range. Any number is a float, and a
    /// whole one is an int.
    pub(crate) fn accept(&self, value: Value) -> Result<Value, ValueError> {
        let refused = |value: &Value| ValueError::new(value, self.expected());
        let value = match (self, value) {
            (Self::Float { .. }, Value::Int(int)) => Value::Float(int as f32),
            (Self::Int { .. } | Self::Select { .. }, Value::Float(float)) => {
                whole(float.into()).map_or(Value::Float(float), Value::Int)
            }
            (Self::Color { .. }, Value::Text(text)) => Value::Color(text.parse()?),
            (Self::Font { .. }, Value::Text(text)) => Value::Font(text.parse()?),
            (_, value) => value,
        };
        let fits = match (self, &value) {
            (Self::Float { slider, .. }, Value::Float(float)) => slider.holds(float),
            (Self::Int { slider, .. }, Value::Int(int)) => slider.holds(int),
            (Self::Vec2 { slider, .. }, Value::Vec2(axes)) => {
                axes.iter().all(|axis| slider.holds(axis))
            }
            (Self::Select { options, .. }, Value::Int(index)) => {
                usize::try_from(*index).is_ok_and(|index| index < options.len())
            }
            (Self::Text { max_length, .. }, Value::Text(text)) => {
                text.chars().count() <= *max_length
            }
            (Self::Bool { .. }, Value::Bool(_))
            | (Self::Color { .. }, Value::Color(_))
            | (Self::Font { .. }, Value::Font(_))
            | (Self::Folder { .. } | Self::Video { .. } | Self::Youtube { .. }, Value::Text(_)) => {
                true
            }
            _ => false,
        };
        if fits { Ok(value) } else { Err(refused(&value)) }
    }

    /// Reads a value as a person types it.
    pub(crate) fn parse(&self, text: &str) -> Result<Value, ValueError> {
        let word = text.trim();
        let number = || word.parse().ok().map(Value::from_number);
        let value = match self {
            Self::Float { .. } | Self::Int { .. } => number(),
            Self::Bool { .. } => word.to_lowercase().parse().ok().map(Value::Bool),
            Self::Vec2 { .. } => {
                word.trim_matches(['[', ']']).split_once(',').and_then(|(x, y)| {
                    Some(Value::Vec2([x.trim().parse().ok()?, y.trim().parse().ok()?]))
                })
            }
            // An index comes first, so that a value always reads back from its own text.
            Self::Select { options, .. } => {
                number().and_then(|index| self.accept(index).ok()).or_else(|| {
                    let exact = options.iter().position(|label| label == text);
                    let index = exact.or_else(|| {
                        options.iter().position(|label| label.to_lowercase() == word.to_lowercase())
                    })?;
                    Some(Value::Int(index.try_into().ok()?))
                })
            }
            Self::Color { .. } | Self::Font { .. } => Some(word.into()),
            _ => Some(text.into()),
        };
        value
            .and_then(|value| self.accept(value).ok())
            .ok_or_else(|| ValueError::new(text, self.expected()))
    }

    /// What it takes, in words.
    pub(crate) fn expected(&self) -> String {
        const MOST_LISTED: usize = 16;
        match self {
            Self::Float { slider: Slider { min, max, .. }, .. } => {
                format!("a number from {min} to {max}")
            }
            Self::Int { slider: Slider { min, max, .. }, .. } => {
                format!("a whole number from {min} to {max}")
            }
            Self::Bool { .. } => "`true` or `false`".into(),
            Self::Color { .. } => Color::FORM.into(),
            Self::Vec2 { slider: Slider { min, max, .. }, .. } => {
                format!("a pair of numbers `[x, y]`, each from {min} to {max}")
            }
            Self::Select { options, .. } => {
                let listed = options.iter().enumerate().take(MOST_LISTED);
                let listed: Vec<_> =
                    listed.map(|(index, label)| format!("{index} for {}", quoted(label))).collect();
                format!(
                    "the index of an option: {}{}",
                    listed.join(", "),
                    if options.len() > MOST_LISTED { ", …" } else { "" }
                )
            }
            Self::Text { max_length, .. } => format!("text of at most {max_length} characters"),
            Self::Font { .. } => Font::FORM.into(),
            Self::Folder { .. } | Self::Video { .. } | Self::Youtube { .. } => "a string".into(),
        }
    }
}
