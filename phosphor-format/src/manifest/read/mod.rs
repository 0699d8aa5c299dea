//! From the text of `manifest.json` to a [`Manifest`], with every mistake reported.
//!
//! A field that is wrong gets a stand-in value and reading goes on. Such a manifest never leaves
//! the crate; it serves to find the mistakes in the files that it names.

mod params;
mod passes;
mod presets;
mod rules;

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Filter, Input, Manifest, Photo, PhotoOrder, SceneType, Texture, Version, Wrap};
use crate::diagnostic::{one_of, quoted};
use crate::files::path;
use crate::json::{self, Document, Node, Object};
use crate::{Diagnostic, FORMAT, Report, Source, limits};

const DEFAULT_DURATION_S: f64 = 60.0;

/// A manifest as far as it could be read. A path that could not be is empty.
pub(crate) struct Reading {
    pub manifest: Manifest,
    /// Each path that it names, and where.
    pub paths: Vec<(String, Range<usize>)>,
    /// False if a mistake leaves it open which uniforms the author meant to have.
    pub uniforms_known: bool,
}

/// There is no reading if the text is not a JSON object, or is of a newer format.
pub(crate) fn read(source: &Source) -> (Option<Reading>, Report) {
    let value = match json::parse(source) {
        Ok(value) => value,
        Err(found) => return (None, found.into()),
    };
    let document = Document::new(source);
    let reading = document.root(&value).object().and_then(|mut root| {
        check_format(&mut root)?;
        json::check_text(&document, &value);
        let mut reader = Reader { document: &document, paths: Vec::new(), uniforms_known: true };
        let manifest = reader.manifest(root);
        Some(Reading { manifest, paths: reader.paths, uniforms_known: reader.uniforms_known })
    });
    (reading, document.take_report())
}

/// The code of the one finding that a scene of a later format gets.
pub(crate) const NEWER_FORMAT: &str = "newer-format";

fn check_format(root: &mut Object) -> Option<()> {
    let Some(node) = root.require("phosphor", "1") else { return Some(()) };
    match node.as_number() {
        Some(number) if number == f64::from(FORMAT) => Some(()),
        Some(number) if number > f64::from(FORMAT) => {
            let message =
                format!("this scene is in format {number}, and this engine plays format {FORMAT}");
            node.report(
                Diagnostic::error(NEWER_FORMAT, message)
                    .with_help("update to a newer Phosphor to play it"),
            );
            None
        }
        _ => node.expected("bad-value", "the format number, `1`").or(Some(())),
    }
}

struct Reader<'a> {
    document: &'a Document<'a>,
    paths: Vec<(String, Range<usize>)>,
    uniforms_known: bool,
}

impl<'a> Reader<'a> {
    fn manifest(&mut self, mut root: Object<'a>) -> Manifest {
        let id = root.require("id", "\"yourname.my-scene\"").and_then(|node| scene_id(&node));
        let name =
            root.require("name", "\"My Scene\"").and_then(|node| node.words(limits::NAME_CHARS));
        let author =
            root.require("author", "\"Your Name\"").and_then(|node| node.words(usize::MAX));
        let version = root.require("version", "\"1.0.0\"").and_then(|node| {
            Version::parse(node.string()?).ok().or_else(|| {
                node.expected("bad-value", "a SemVer version of three numbers, such as `\"1.0.0\"`")
            })
        });
        let description =
            root.get("description").and_then(|node| node.string_up_to(limits::DESCRIPTION_CHARS));
        let tags = root.get("tags").and_then(|node| node.list(limits::TAGS)).unwrap_or_default();
        let scene_type = self.decisive(
            root.require("type", "\"shader\"").and_then(|node| node.keyword(SceneType::ALL)),
        );
        let inputs = self.items(root.get("inputs"), usize::MAX);
        let textures = self.items(root.get("textures"), limits::TEXTURES);
        let params = self.params(root.get("params"));

        let manifest = Manifest {
            phosphor: FORMAT,
            id: id.unwrap_or_default().into(),
            name: name.unwrap_or_default().into(),
            author: author.unwrap_or_default().into(),
            version: version.unwrap_or(Version::new(0, 0, 0)),
            description: description.unwrap_or_default().into(),
            scene_type: scene_type.unwrap_or_default(),
            shader: root
                .require("shader", "\"scene.frag\"")
                .map(|node| self.path(&node))
                .unwrap_or_default(),
            common: root.get("common").map(|node| self.path(&node)),
            tags: tags.iter().filter_map(|tag| tag.words(usize::MAX)).map(String::from).collect(),
            duration: root
                .get("duration")
                .and_then(|node| node.positive())
                .unwrap_or(DEFAULT_DURATION_S),
            feedback: root
                .get("feedback")
                .and_then(|node| self.decisive(node.bool()))
                .unwrap_or(false),
            transparent: root
                .get("transparent")
                .and_then(|node| self.decisive(node.bool()))
                .unwrap_or(false),
            inputs: inputs
                .iter()
                .filter_map(|node| self.decisive(node.keyword(Input::ALL)))
                .collect::<BTreeSet<_>>(),
            textures: textures.iter().map(|node| self.texture(node)).collect(),
            passes: self.passes(root.get("passes")),
            presets: self.presets(root.get("presets"), &params),
            params: params.iter().filter_map(|entry| entry.param.clone()).collect(),
            photo: {
                let photo = only_for(&mut root, "photo", SceneType::Photo, scene_type)
                    .and_then(|node| photo(&node));
                (scene_type == Some(SceneType::Photo)).then(|| photo.unwrap_or_default())
            },
            video: only_for(&mut root, "video", SceneType::Video, scene_type)
                .map(|node| self.path(&node)),
        };
        if scene_type.is_some() {
            rules::scene_type(&manifest, &mut root, &params);
        }
        rules::texture_units(&manifest, &mut root);
        root.finish();
        manifest
    }

    /// Passes on a value that the header depends on, and notes if it is missing.
    fn decisive<T>(&mut self, value: Option<T>) -> Option<T> {
        self.uniforms_known &= value.is_some();
        value
    }

    /// The items of an optional list that the header depends on.
    fn items(&mut self, list: Option<Node<'a>>, most: usize) -> Vec<Node<'a>> {
        let items = list.and_then(|list| self.decisive(list.list(most))).unwrap_or_default();
        self.uniforms_known &= items.len() <= most;
        items
    }

    fn path(&mut self, node: &Node) -> String {
        let help =
            "write a relative path that stays inside the scene, such as `textures/stone.png`";
        let path = node.string().and_then(|written| match path::normalize(written) {
            Ok(path) if path.is_empty() => node.refuse("bad-path", "names no file", help),
            Ok(path) => Some(path),
            Err(escape) => node.refuse(
                "bad-path",
                format_args!("is {}, which {escape}", quoted(written)),
                help,
            ),
        });
        self.paths.extend(path.clone().map(|path| (path, node.span())));
        path.unwrap_or_default()
    }

    fn texture(&mut self, node: &Node) -> Texture {
        let mut texture =
            Texture { file: String::new(), filter: Filter::Linear, wrap: Wrap::Repeat };
        if let Some(mut object) = node.object() {
            object.name_after("texture", "file");
            texture.file = object
                .require("file", "\"textures/stone.png\"")
                .map(|node| self.path(&node))
                .unwrap_or_default();
            sampling(&mut object, &mut texture.filter, &mut texture.wrap);
            object.finish();
        }
        texture
    }
}

/// Reads `filter` and `wrap` over their defaults.
fn sampling(object: &mut Object, filter: &mut Filter, wrap: &mut Wrap) {
    *filter = object.get("filter").and_then(|node| node.keyword(Filter::ALL)).unwrap_or(*filter);
    *wrap = object.get("wrap").and_then(|node| node.keyword(Wrap::ALL)).unwrap_or(*wrap);
}

fn scene_id<'a>(node: &Node<'a>) -> Option<&'a str> {
    let id = node.string_up_to(limits::ID_CHARS)?;
    let is_part = |part: &str| {
        !part.is_empty()
            && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'))
    };
    if id.contains('.') && id.split('.').all(is_part) {
        return Some(id);
    }
    node.expected(
        "bad-id",
        "`author.slug` in lower-case letters, digits, `-` and `_`, such as `\"yourname.my-scene\"`",
    )
}

/// The id of a param or a pass, which follows `prefix` in a uniform's name. A bad one comes back
/// too if it can still be part of a name, so that shaders which use it get no second error.
fn short_id<'a>(object: &mut Object<'a>, prefix: &str, in_uniform: bool) -> Option<&'a str> {
    let node = object.require("id", "\"a_name\"")?;
    let id = node.string()?;
    let is_word =
        !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_word
        || !id.starts_with(|c: char| c.is_ascii_lowercase())
        || id.contains(|c: char| c.is_ascii_uppercase())
    {
        node.expected::<()>("bad-id", "lower-case letters, digits and `_`, starting with a letter");
    } else if in_uniform && id.contains("__") {
        node.refuse::<()>(
            "bad-id",
            format_args!("puts `__` in `{prefix}{id}`, which browsers refuse"),
            "write a single `_`",
        );
    }
    node.string_up_to(limits::SHORT_ID_CHARS);
    Some(id).filter(|id| {
        is_word
            && (!in_uniform || !(id.starts_with('_') || id.contains("__")))
            && id.len() <= 4 * limits::SHORT_ID_CHARS
    })
}

/// The value of a key that only one type of scene has.
fn only_for<'a>(
    root: &mut Object<'a>,
    key: &'static str,
    owner: SceneType,
    actual: Option<SceneType>,
) -> Option<Node<'a>> {
    let node = root.get(key)?;
    match actual {
        Some(actual) if actual != owner => {
            let found =
                Diagnostic::warning("ignored", format!("`{key}` is ignored in a `{actual}` scene"));
            node.report(found.with_help(format!("remove it, or write `\"type\": \"{owner}\"`")));
            None
        }
        _ => Some(node),
    }
}

fn photo(node: &Node) -> Option<Photo> {
    let (mut object, default) = (node.object()?, Photo::default());
    let hold = object.get("hold").and_then(|node| node.positive());
    let transition = object.get("transition").and_then(|node| {
        Some(node.number()?)
            .filter(|seconds| *seconds >= 0.0)
            .or_else(|| node.expected("bad-value", "a number of seconds, 0 or more"))
    });
    let order = object.get("order").and_then(|node| {
        let word = node.string()?;
        PhotoOrder::ALL.iter().copied().find(|order| order.as_str() == word).or_else(|| {
            let found = Diagnostic::warning(
                "bad-value",
                format!("the photo `order` {} is read as `sequential`", quoted(word)),
            );
            node.report(found.with_help(format!(
                "write {}",
                one_of(PhotoOrder::ALL.iter().map(|order| order.as_str()))
            )));
            Some(PhotoOrder::Sequential)
        })
    });
    object.finish();
    Some(Photo {
        hold: hold.unwrap_or(default.hold),
        transition: transition.unwrap_or(default.transition),
        order: order.unwrap_or(default.order),
    })
}
