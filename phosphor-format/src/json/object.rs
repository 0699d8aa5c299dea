//! A JSON object that remembers which keys were asked for, to tell the author about the others.

use std::ops::Range;

use jsonc_parser::ast::{self, ObjectProp, Value};

use super::{Document, Node, ROOT, span};
use crate::Diagnostic;
use crate::diagnostic::{nearest, one_of, quoted};

pub(crate) struct Object<'a> {
    document: &'a Document<'a>,
    object: &'a ast::Object<'a>,
    /// What messages call it, such as "param `speed`".
    name: String,
    known: Vec<&'static str>,
}

impl<'a> Object<'a> {
    pub(super) fn new(
        document: &'a Document<'a>,
        object: &'a ast::Object<'a>,
        name: String,
    ) -> Self {
        Self { document, object, name, known: Vec::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// From here on, messages call it `kind` and the string under `key`, where it has one.
    pub(crate) fn name_after(&mut self, kind: &str, key: &str) {
        if let Some(own) = self.object.get_string(key).filter(|own| !own.value.trim().is_empty()) {
            self.name = format!("{kind} {}", quoted(&own.value));
        }
    }

    /// The value under `key`, unless it is absent or `null`. A misspelt key serves too, so that its
    /// one error, which `finish` gives, brings on no others.
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Node<'a>> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        let find = |same: fn(&str, &str) -> bool| {
            self.present().find(|property| same(property.name.as_str(), key))
        };
        find(|a, b| a == b).or_else(|| find(alike)).map(|property| self.node(property))
    }

    /// As `get`, but absence is an error, whose help shows the `example` value.
    pub(crate) fn require(&mut self, key: &'static str, example: &str) -> Option<Node<'a>> {
        let node = self.get(key);
        if node.is_none() {
            let found = Diagnostic::error("missing-key", format!("{} has no `{key}`", self.name));
            self.report(found.with_help(format!("add `\"{key}\": {example}`")));
        }
        node
    }

    /// Every key, with its span and value.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'a str, Range<usize>, Node<'a>)> {
        self.present()
            .map(|property| (property.name.as_str(), span(&property.name), self.node(property)))
    }

    /// Reports at the opening brace.
    pub(crate) fn report(&self, found: Diagnostic) {
        let start = self.object.range.start;
        self.document.report(start..start + 1, found);
    }

    /// Reports the keys that nobody asked for.
    pub(crate) fn finish(self) {
        let known = || self.known.iter().copied();
        for property in self.present() {
            let key = property.name.as_str();
            if key == "$schema" || self.known.contains(&key) {
                continue;
            }
            let found = if let Some(right) = known().find(|right| alike(key, right)) {
                Diagnostic::error(
                    "key-spelling",
                    format!("the key {} of {} is misspelt", quoted(key), self.name),
                )
                .with_help(format!("write `{right}`"))
            } else {
                let help = match nearest(key, known()).or_else(|| {
                    known().find(|right| right.starts_with(key) || key.starts_with(right))
                }) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("remove it, or use one of {}", one_of(known())),
                };
                Diagnostic::warning(
                    "unknown-key",
                    format!("{} is no key of {}, and is ignored", quoted(key), self.name),
                )
                .with_help(help)
            };
            self.document.report(span(&property.name), found);
        }
    }

    fn present(&self) -> impl Iterator<Item = &'a ObjectProp<'a>> + use<'a> {
        self.object
            .properties
            .iter()
            .filter(|property| !matches!(property.value, Value::NullKeyword(_)))
    }

    fn node(&self, property: &'a ObjectProp<'a>) -> Node<'a> {
        let key = quoted(property.name.as_str());
        Node::new(
            self.document,
            &property.value,
            if self.name == ROOT { key } else { format!("{key} of {}", self.name) },
        )
    }
}

/// Whether two keys differ at most in case, `_` and `-`.
fn alike(a: &str, b: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes()
            .filter(|byte| !matches!(byte, b'_' | b'-'))
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
