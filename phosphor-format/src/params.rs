//! The current value of each param of a scene.

use crate::diagnostic::{one_of, quoted};
use crate::manifest::Param;
use crate::{Scene, Value, ValueError};

/// The current value of each param of a scene, always of its type and within its range.
///
/// ```
/// # let scene = phosphor_format::Scene::from_bytes(r##"//== phosphor:manifest.json
/// # { "phosphor": 1, "id": "me.a", "name": "A", "author": "Me", "version": "1.0.0", "type": "shader", "shader": "a.frag",
/// #   "params": [{ "id": "speed", "type": "float", "default": 1, "min": 0, "max": 2 }],
/// #   "presets": [{ "name": "Fast", "values": { "speed": 2 } }] }
/// # //== phosphor:a.frag"##)?;
/// use phosphor_format::{Params, Value};
///
/// let mut params = Params::new(&scene);
/// params.set_preset("Fast")?;
/// assert_eq!(params.get("speed"), Some(&Value::Float(2.0)));
/// params.set("speed", "0.25")?;
/// assert_eq!(params.get("speed"), Some(&Value::Float(0.25)));
/// assert!(params.set("speed", 3).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Params {
    scene: Scene,
    values: Vec<Value>,
}

/// Why a param or preset could not be set. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParamError {
    /// The scene has no such param.
    #[error("the scene has no param {}; {}", quoted(id), choices(known))]
    UnknownParam {
        /// The id that was asked for.
        id: String,
        /// The ids that the scene has.
        known: Vec<String>,
    },
    /// The scene has no such preset.
    #[error("the scene has no preset {}; {}", quoted(name), choices(known))]
    UnknownPreset {
        /// The name that was asked for.
        name: String,
        /// The names that the scene has.
        known: Vec<String>,
    },
    /// The value is of another type, or out of range.
    #[error("param `{id}`: {reason}")]
    BadValue {
        /// The param.
        id: String,
        /// The value, and what the param takes.
        reason: ValueError,
    },
}

fn choices(known: &[String]) -> String {
    if known.is_empty() {
        "it has none".into()
    } else {
        format!("choose {}", one_of(known.iter().map(String::as_str)))
    }
}

impl Params {
    /// Every param at its default.
    pub fn new(scene: &Scene) -> Self {
        let values =
            scene.manifest().params.iter().map(|param| param.kind.default_value()).collect();
        Self { scene: scene.clone(), values }
    }

    /// The scene that these belong to.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The value of one param.
    pub fn get(&self, id: &str) -> Option<&Value> {
        self.iter().find(|(param, _)| param.id == id).map(|(_, value)| value)
    }

    /// Each param with its value, in the manifest's order.
    pub fn iter(&self) -> impl Iterator<Item = (&Param, &Value)> {
        self.scene.manifest().params.iter().zip(&self.values)
    }

    /// The values alone, in the manifest's order.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Sets one param. Text is read as the param's type: `0.5`, `true`, `#ff8800`, `0.1,0.2`, or
    /// an option's index or label. A value is never rounded to the param's `step`.
    ///
    /// # Errors
    /// There is no such param, or it does not take this value.
    pub fn set(&mut self, id: &str, value: impl Into<Value>) -> Result<(), ParamError> {
        let params = &self.scene.manifest().params;
        let Some((param, slot)) =
            params.iter().zip(&mut self.values).find(|(param, _)| param.id == id)
        else {
            return Err(ParamError::UnknownParam {
                id: id.into(),
                known: params.iter().map(|param| param.id.clone()).collect(),
            });
        };
        let checked = match value.into() {
            Value::Text(text) => param.kind.parse(&text),
            value => param.kind.accept(value),
        };
        *slot = checked.map_err(|reason| ParamError::BadValue { id: id.into(), reason })?;
        Ok(())
    }

    /// Goes back to the defaults, then takes a preset's values. Case does not matter in `name`.
    ///
    /// # Errors
    /// There is no such preset.
    pub fn set_preset(&mut self, name: &str) -> Result<(), ParamError> {
        let manifest = self.scene.manifest();
        let Some(preset) = manifest.preset(name) else {
            let known = manifest.presets.iter().map(|preset| preset.name.clone()).collect();
            return Err(ParamError::UnknownPreset { name: name.into(), known });
        };
        for (param, slot) in manifest.params.iter().zip(&mut self.values) {
            *slot =
                preset.values.get(&param.id).cloned().unwrap_or_else(|| param.kind.default_value());
        }
        Ok(())
    }

    /// Goes back to the defaults.
    pub fn reset(&mut self) {
        *self = Self::new(&self.scene);
    }
}
