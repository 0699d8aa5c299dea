//! Reading `params`.

use std::fmt::Display;

use jsonc_parser::ast::Value as Json;

use super::{Reader, short_id};
use crate::diagnostic::quoted;
use crate::json::{Node, Object};
use crate::manifest::{Param, ParamKind, ParamType, Slider, TextFont};
use crate::value::whole;
use crate::{Color, Font, Value, limits};

/// An item of `params`.
pub(super) struct Entry<'a> {
    /// Its `id`, for messages about it as a whole.
    pub node: Node<'a>,
    pub id: &'a str,
    /// `None` if its type is unknown, or if it can have no uniform.
    pub param: Option<Param>,
}

impl Entry<'_> {
    pub(super) fn param_type(&self) -> Option<ParamType> {
        self.param.as_ref().map(|param| param.kind.param_type())
    }
}

impl<'a> Reader<'a> {
    pub(super) fn params(&mut self, list: Option<Node<'a>>) -> Vec<Entry<'a>> {
        let (mut entries, mut font_links) = (Vec::<Entry>::new(), Vec::new());
        for item in self.items(list, limits::PARAMS) {
            let Some(mut object) = self.decisive(item.object()) else { continue };
            object.name_after("param", "id");
            let node = object.get("id").unwrap_or(item);
            let id = node.value.as_string_lit().map_or("", |id| &id.value);
            let mut param = param(object, &mut font_links);
            if param.is_some() && entries.iter().any(|earlier| earlier.id == id) {
                param = node.refuse("duplicate", "is the id of an earlier param too", "rename one");
            }
            entries.push(Entry { node, id, param: self.decisive(param) });
        }

        for link in font_links {
            let target = link.string().map(|id| entries.iter().find(|entry| entry.id == id));
            if target.is_some_and(|target| {
                target.is_none_or(|entry| {
                    entry.param_type().is_some_and(|found| found != ParamType::Font)
                })
            }) {
                link.expected::<()>("bad-value", "the id of a param whose `type` is `font`");
            }
        }
        let texts: Vec<_> = entries
            .iter()
            .filter(|entry| entry.param_type() == Some(ParamType::Text))
            .map(|entry| entry.id)
            .collect();
        for entry in entries
            .iter_mut()
            .filter(|entry| entry.param_type().is_some_and(ParamType::has_uniform))
        {
            if let Some(text) = entry.id.strip_suffix("_size").filter(|text| texts.contains(text)) {
                let fault = format_args!(
                    "makes `u_{}`, which is already the size of the text param `{text}`",
                    entry.id
                );
                entry.param =
                    self.decisive(entry.node.refuse("duplicate", fault, "rename one of the two"));
            }
        }
        entries
    }
}

fn param<'a>(mut object: Object<'a>, font_links: &mut Vec<Node<'a>>) -> Option<Param> {
    let param_type =
        object.require("type", "\"float\"").and_then(|node| node.keyword(ParamType::ALL));
    let mut id = short_id(&mut object, "u_", param_type.is_some_and(ParamType::has_uniform));
    let [label, group, help] =
        ["label", "group", "help"].map(|key| object.get(key).and_then(|node| node.string()));

    let (mut kind, example) = kind(param_type?, &mut object, font_links);
    if let Some(value) =
        object.require("default", example).and_then(|node| read_value(&node, &kind))
    {
        kind.set_default(value).ok()?;
    }
    if let (Some(text), Some(ParamType::Text)) = (id.filter(|id| id.ends_with('_')), param_type) {
        id = object.get("id")?.refuse(
            "bad-id",
            format_args!("puts `__` in `u_{text}_size`, which browsers refuse"),
            "remove the last `_`",
        );
    }
    object.finish();
    Some(Param {
        id: id?.into(),
        label: label.or(id)?.into(),
        kind,
        group: group.map(Into::into),
        help: help.map(Into::into),
    })
}

/// The fields of one type, and an example of its default. The default itself is yet to be set.
/// A field that is wrong is as wide as can be, so that values get no error on its account.
fn kind<'a>(
    param_type: ParamType,
    object: &mut Object<'a>,
    font_links: &mut Vec<Node<'a>>,
) -> (ParamKind, &'static str) {
    let mut floats = || slider(object, Node::float, [f32::MIN, f32::MAX]);
    match param_type {
        ParamType::Float => (ParamKind::Float { default: 0.0, slider: floats() }, "0.5"),
        ParamType::Vec2 => (ParamKind::Vec2 { default: [0.0; 2], slider: floats() }, "[0.5, 0.5]"),
        ParamType::Int => (
            ParamKind::Int { default: 0, slider: slider(object, Node::int, [i32::MIN, i32::MAX]) },
            "1",
        ),
        ParamType::Bool => (ParamKind::Bool { default: false }, "false"),
        ParamType::Color => (ParamKind::Color { default: Color::default() }, "\"#ff8800\""),
        ParamType::Select => {
            (ParamKind::Select { default: 0, options: options(object).unwrap_or_default() }, "0")
        }
        ParamType::Text => (text(object, font_links), "\"Hello\""),
        ParamType::Font => (ParamKind::Font { default: Font::default() }, "\"builtin:sans\""),
        ParamType::Folder => (ParamKind::Folder { default: String::new() }, "\"\""),
        ParamType::Video => (ParamKind::Video { default: String::new() }, "\"\""),
        ParamType::Youtube => (ParamKind::Youtube { default: String::new() }, "\"\""),
    }
}

fn slider<'a, T: Copy + PartialOrd + Display>(
    object: &mut Object<'a>,
    read: fn(&Node<'a>) -> Option<T>,
    widest: [T; 2],
) -> Slider<T> {
    let min = object.require("min", "0").and_then(|node| read(&node)).unwrap_or(widest[0]);
    let bounds = object.require("max", "1").and_then(|node| Some((read(&node)?, node))).map_or(
        [min, widest[1]],
        |(max, node)| {
            if min <= max {
                [min, max]
            } else {
                node.refuse(
                    "bad-value",
                    format_args!("is {max}, below its `min` of {min}"),
                    "swap the two",
                )
                .unwrap_or(widest)
            }
        },
    );
    let step = object.get("step").and_then(|node| node.positive()).map(|step| step as f32);
    Slider { min: bounds[0], max: bounds[1], step }
}

fn options(object: &mut Object) -> Option<Vec<String>> {
    let node = object.require("options", "[\"First\", \"Second\"]")?;
    let items = node.list(usize::MAX)?;
    if items.is_empty() {
        return node.refuse("bad-value", "is empty", "list at least one label");
    }
    Some(items.iter().map(|item| item.string().unwrap_or_default().into()).collect())
}

fn text<'a>(object: &mut Object<'a>, font_links: &mut Vec<Node<'a>>) -> ParamKind {
    let max_length =
        object.get("maxLength").and_then(|node| node.int_in(1..=limits::TEXT_CHARS as u32));
    let max_length = max_length.map_or(limits::TEXT_CHARS, |chars| chars as usize);
    let (fixed, link) = (object.get("font"), object.get("fontParam"));
    if let (Some(_), Some(link)) = (&fixed, &link) {
        link.refuse::<()>("conflict", "cannot stand beside `font`", "remove one of the two");
    }
    let fixed = fixed.and_then(|node| {
        node.string()?.parse().ok().or_else(|| node.expected("bad-value", Font::FORM))
    });
    let font = match link.as_ref().and_then(Node::string) {
        Some(id) => TextFont::Param(id.into()),
        None => TextFont::Fixed(fixed.unwrap_or_default()),
    };
    font_links.extend(link);
    let suggestions = object
        .get("suggestions")
        .and_then(|node| node.list(limits::SUGGESTIONS))
        .unwrap_or_default();
    ParamKind::Text {
        default: String::new(),
        max_length,
        font,
        distance: object.get("distance").and_then(|node| node.bool()).unwrap_or(false),
        suggestions: suggestions
            .iter()
            .filter_map(|node| node.string_up_to(max_length))
            .map(Into::into)
            .collect(),
    }
}

/// A default or a preset's value, if a param of this `kind` takes it.
pub(super) fn read_value(node: &Node, kind: &ParamKind) -> Option<Value> {
    let value = match (node.value, kind) {
        // The options have had their own error.
        (_, ParamKind::Select { options, .. }) if options.is_empty() => return None,
        (Json::StringLit(label), ParamKind::Select { options, .. }) => {
            if let Some(index) = options.iter().position(|option| *option == label.value) {
                return node.refuse(
                    "bad-value",
                    format_args!("is the label {}", quoted(&label.value)),
                    format!("write its index, `{index}`"),
                );
            }
            None
        }
        (Json::NumberLit(_), ParamKind::Int { .. } | ParamKind::Select { .. }) => {
            node.as_number().and_then(whole).map(Value::Int)
        }
        (Json::NumberLit(_), _) => node.as_number().map(Value::from),
        (Json::BooleanLit(bool), _) => Some(bool.value.into()),
        (Json::StringLit(string), _) => Some(Value::from(&*string.value)),
        (Json::Array(pair), _) if pair.elements.len() == 2 => {
            let axis = |index: usize| {
                Some(pair.elements[index].as_number_lit()?.value.parse::<f64>().ok()? as f32)
            };
            axis(0).zip(axis(1)).map(|(x, y)| Value::Vec2([x, y]))
        }
        _ => None,
    };
    value
        .and_then(|value| kind.accept(value).ok())
        .or_else(|| node.expected("bad-value", kind.expected()))
}
