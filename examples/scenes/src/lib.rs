#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

use include_dir::{Dir, include_dir};
pub use phosphor_format::Files;

static SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenes");

/// The name of the scene to play when none is chosen.
pub const DEFAULT: &str = "aurora";

/// The name of each scene, in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    SCENES.dirs().filter_map(|folder| folder.path().to_str())
}

/// The files of the scene of this name.
pub fn files(name: &str) -> Option<Files> {
    let mut folders = vec![SCENES.dirs().find(|folder| folder.path().as_os_str() == name)?];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path().to_string_lossy(), file.contents())));
    }
    Some(Files::from_iter(files))
}
