//! Reading `presets`.

use std::collections::BTreeMap;

use super::Reader;
use super::params::{Entry, read_value};
use crate::diagnostic::{nearest, one_of, quoted};
use crate::json::{Node, Object};
use crate::manifest::Preset;
use crate::{Diagnostic, Value, limits};

impl Reader<'_> {
    pub(super) fn presets(&self, list: Option<Node>, params: &[Entry]) -> Vec<Preset> {
        let mut presets: Vec<Preset> = Vec::new();
        for node in list.and_then(|list| list.list(limits::PRESETS)).unwrap_or_default() {
            let Some(mut object) = node.object() else { continue };
            object.name_after("preset", "name");
            let name = object.require("name", "\"Calm\"").and_then(|node| {
                let name = node.words(limits::PRESET_NAME_CHARS)?;
                let taken = presets
                    .iter()
                    .any(|earlier| earlier.name.to_lowercase() == name.to_lowercase());
                if taken {
                    node.refuse(
                        "duplicate",
                        "is the name of an earlier preset too, ignoring case",
                        "rename one",
                    )
                } else {
                    Some(name)
                }
            });
            let values = object.require("values", "{}").and_then(|node| node.object());
            let values = values.map(|values| self.preset_values(&values, object.name(), params));
            object.finish();
            presets.extend(
                name.zip(values).map(|(name, values)| Preset { name: name.into(), values }),
            );
        }
        presets
    }

    fn preset_values(
        &self,
        values: &Object,
        preset: &str,
        params: &[Entry],
    ) -> BTreeMap<String, Value> {
        let ids = || params.iter().map(|entry| entry.id);
        let mut read = BTreeMap::new();
        for (id, key_span, node) in values.entries() {
            if let Some(entry) = params.iter().find(|entry| entry.id == id) {
                let value = entry.param.as_ref().and_then(|param| read_value(&node, &param.kind));
                read.extend(value.map(|value| (id.into(), value)));
            } else {
                let help = match nearest(id, ids()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if params.is_empty() => "remove it, or add it to `params`".into(),
                    None => format!("remove it, or use {}", one_of(ids())),
                };
                let found = Diagnostic::error(
                    "unknown-param",
                    format!("{preset} sets {}, which is no param", quoted(id)),
                );
                self.document.report(key_span, found.with_help(help));
            }
        }
        read
    }
}
