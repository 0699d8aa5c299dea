//! Finding the photos under a folder.
//!
//! A shuffle must start before a large folder on a slow share has been listed, and somewhere else
//! each time. So most files are passed on as they are listed, and folders are entered in a random order,
//! which a general walker does not offer together.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

const SHOWN: [&str; 6] = ["jpg", "jpeg", "jpe", "jfif", "png", "webp"];
/// Pictures that a user would miss.
const NOT_SHOWN: [&str; 19] = [
    "HEIC", "HEIF", "HIF", "AVIF", "JXL", "TIF", "TIFF", "GIF", "BMP", "DNG", "CR2", "CR3", "NEF",
    "ARW", "RAF", "ORF", "RW2", "PEF", "SRW",
];
/// Hidden by the systems that make them, though not by a dot: thumbnails and deleted files.
const HIDDEN: [&str; 6] =
    ["@eaDir", "@Recycle", "#recycle", "#snapshot", "$RECYCLE.BIN", "__MACOSX"];

/// So few wait their turn among a folder's subfolders, or else they would always open a shuffle.
const FEW_FILES: usize = 200;

pub(super) enum Found {
    Photo(PathBuf),
    /// A picture with this extension.
    OtherFormat(&'static str),
    /// A subfolder has been listed. Sending it finds out whether anyone still listens.
    Folder,
    /// The folder, or one in it, cannot be listed.
    Unreadable(String),
}

/// Scans on a thread, which ends when the scan does or the receiver is dropped. With no `shuffler`,
/// photos come by path, ignoring case.
pub(super) fn start(root: PathBuf, shuffler: Option<fastrand::Rng>) -> Receiver<Found> {
    let (sender, receiver) = mpsc::channel();
    let scan = move || match root.canonicalize().and_then(|real| real.read_dir().map(|_| real)) {
        Ok(real) => {
            Scan { sender, shuffler, seen: HashSet::new(), real_root: real.clone() }.run(root, real)
        }
        Err(_) if root.is_file() => {
            sender.send(Found::Unreadable("it is a file; choose its folder".into())).ok()
        }
        Err(error) => sender.send(Found::Unreadable(error.to_string())).ok(),
    };
    std::thread::Builder::new().name("photo scan".into()).spawn(scan).ok();
    receiver
}

struct Scan {
    sender: Sender<Found>,
    shuffler: Option<fastrand::Rng>,
    /// The real path of each folder so far.
    seen: HashSet<PathBuf>,
    real_root: PathBuf,
}

impl Scan {
    fn run(mut self, root: PathBuf, real: PathBuf) -> Option<()> {
        // What is yet to be visited, the next last. A folder has its real path too.
        let mut stack = vec![(root, Some(real))];
        while let Some((path, real)) = stack.pop() {
            let Some(real) = real else {
                self.file(path)?;
                continue;
            };
            if !self.seen.insert(real.clone()) {
                continue;
            }
            let first = stack.len();
            let entries = fs::read_dir(&path).inspect_err(|error| {
                self.sender.send(Found::Unreadable(format!("{}: {error}", path.display()))).ok();
            });
            for (count, entry) in entries.into_iter().flatten().map_while(Result::ok).enumerate() {
                match self.sort_out(&entry, &real) {
                    Some(None) if self.shuffler.is_some() && count > FEW_FILES => {
                        self.file(entry.path())?
                    }
                    Some(real) => stack.push((entry.path(), real)),
                    None => {}
                }
            }
            match &mut self.shuffler {
                Some(shuffler) => shuffler.shuffle(&mut stack[first..]),
                None => stack[first..].sort_by_cached_key(|(path, real)| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let key = name.to_lowercase() + if real.is_some() { "/" } else { "" };
                    std::cmp::Reverse((key, name.into_owned()))
                }),
            }
            self.sender.send(Found::Folder).ok()?;
        }
        Some(())
    }

    /// Nothing for what is left out. Otherwise the real path, if it is a folder.
    fn sort_out(&self, entry: &DirEntry, real_parent: &Path) -> Option<Option<PathBuf>> {
        let kind = entry.file_type().ok().filter(|_| !is_hidden(entry))?;
        if !kind.is_symlink() {
            let real = kind.is_dir().then(|| real_parent.join(entry.file_name()));
            return (kind.is_dir() || kind.is_file()).then_some(real);
        }
        // What is inside is found by its own name, and what is above was not chosen.
        let real = entry.path().canonicalize().ok()?;
        let is_inside = real
            .strip_prefix(&self.real_root)
            .is_ok_and(|rest| rest.iter().all(|name| !name.as_encoded_bytes().starts_with(b".")));
        let kind =
            real.metadata().ok().filter(|_| !is_inside && !self.real_root.starts_with(&real))?;
        (kind.is_dir() || kind.is_file()).then(|| kind.is_dir().then_some(real))
    }

    fn file(&self, path: PathBuf) -> Option<()> {
        let is =
            |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let found = match NOT_SHOWN.into_iter().find(is) {
            Some(ending) => Found::OtherFormat(ending),
            None if SHOWN.iter().any(is) => Found::Photo(path),
            None => return Some(()),
        };
        self.sender.send(found).ok()
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    if entry
        .metadata()
        .is_ok_and(|file| std::os::windows::fs::MetadataExt::file_attributes(&file) & 2 != 0)
    {
        return true;
    }
    let name = entry.file_name();
    // The libraries of Apple's Photos and of Lightroom hold many small copies of each photo.
    let in_library = entry
        .path()
        .parent()
        .and_then(Path::extension)
        .is_some_and(|ending| ending == "photoslibrary");
    name.as_encoded_bytes().starts_with(b".")
        || name.as_encoded_bytes().ends_with(b".lrdata")
        || in_library && name != "originals" && name != "Masters"
        || HIDDEN.iter().any(|hidden| name.eq_ignore_ascii_case(hidden))
}
