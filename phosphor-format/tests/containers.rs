//! Folders, zips and pastes, as people really make them.

#![cfg(test)]

mod common;

use std::io::{Cursor, Write};

use common::{FileList, SHADER, codes, draft, errors, files, manifest, png, write};
use phosphor_format::{Draft, Error, Files, Scene, limits, write_atomically};
use serde_json::json;
use zip::write::SimpleFileOptions;

fn plain() -> Scene {
    draft(files(json!({}), &[])).scene.unwrap()
}

fn zip(files: &FileList) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn from_bytes(bytes: impl Into<Vec<u8>>) -> Draft {
    Draft::load(Files::from_bytes(bytes))
}

fn under(folder: &str, files: FileList) -> FileList {
    files.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)).collect()
}

fn assert_plain(draft: Draft) {
    assert_eq!(codes(&draft), [""; 0], "{}", draft.report);
    assert_eq!(draft.scene.unwrap().to_zip().unwrap(), plain().to_zip().unwrap());
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in ways {
        assert_plain(draft(files(
            json!({}),
            &[
                ("manifest.json", &save(&manifest(json!({})))),
                ("scene.frag", &save(SHADER.trim_end())),
            ],
        )));
        assert_plain(from_bytes(save(&plain().to_bundle().unwrap())));
    }
    let latin_1: Vec<u8> = manifest(json!({ "author": "Zoë" })).chars().map(|c| c as u8).collect();
    assert_eq!(errors(&draft(files(json!({}), &[("manifest.json", &latin_1)]))), ["encoding"]);
}

#[test]
fn chat_and_mail_change_nothing() {
    let (bundle, json) = (plain().to_bundle().unwrap(), manifest(json!({})));
    let prefixed =
        |margin: &str| bundle.lines().map(|line| format!("{margin}{line}\n")).collect::<String>();
    for paste in [
        format!(
            "It starts at `//== phosphor:manifest.json` and ends at\n//== phosphor:end\n\n```glsl\n{bundle}```\nHave fun!"
        ),
        format!(
            "//== phosphor:scene.frag\n\n~~~~ glsl\n{SHADER}~~~~\nThen:\n`//== phosphor:manifest.json`\n```json\n{json}```\n//== phosphor:end"
        ),
        prefixed("> > "),
        prefixed("\t"),
        bundle.replace(' ', "\u{a0}"),
    ] {
        assert_plain(from_bytes(paste));
    }
}

#[test]
fn a_doubtful_paste_is_reported() {
    let bundle = plain().to_bundle().unwrap();
    let cut = bundle.replace("//== phosphor:end\n", "");
    for (code, paste) in [
        ("bundle-end", cut.clone()),
        ("second-bundle", bundle.repeat(2)),
        ("bad-bundle", cut.repeat(2)),
        ("bad-bundle", SHADER.into()),
        ("unused-section", format!("//== phosphor:notes.txt\n{bundle}")),
        ("no-manifest", format!("//== phosphor:scene.frag\n{SHADER}//== phosphor:end")),
        ("not-in-container", bundle.replacen('{', "{ \"textures\": [{ \"file\": \"t.png\" }],", 1)),
        ("limit", " ".repeat(limits::BUNDLE_BYTES as usize + 1)),
    ] {
        assert_eq!(codes(&from_bytes(paste)), [code]);
    }
}

#[test]
fn a_wrapping_folder_and_litter_change_nothing() {
    let mut wrapped =
        under("My Pond/", files(json!({}), &[(".DS_Store", b"x"), ("Thumbs.db", b"x")]));
    wrapped.push(("__MACOSX/My Pond/._manifest.json".into(), vec![0]));
    assert_plain(from_bytes(zip(&wrapped)));
    assert_plain(from_bytes(zip(&under(".\\pond\\", files(json!({}), &[])))));

    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &wrapped);
    for path in ["", "My Pond", "My Pond/manifest.json"] {
        let found = Draft::load(Files::open(folder.path().join(path)).unwrap());
        assert_eq!(found.unused, [""; 0]);
        assert_plain(found);
    }
}

#[test]
fn a_missing_manifest_names_the_near_miss() {
    let scene = || files(json!({}), &[]);
    for (files, hint) in [
        (vec![("manifest.json.txt".into(), vec![])], "rename `manifest.json.txt`"),
        (vec![("pond.phosphor".into(), zip(&scene()))], "`pond.phosphor` is a zip"),
        ([under("a/", scene()), under("b/", scene())].concat(), "open `a` or `b`"),
        (under("a/b/", scene()), "open `a/b`"),
    ] {
        let report = from_bytes(zip(&files)).report.to_string();
        assert!(report.contains(hint), "{report}");
    }
}

#[test]
fn names_match_exactly_or_else_without_case() {
    let shader = SHADER.as_bytes();
    let found = |names: &[&str]| {
        let more: Vec<_> = names.iter().map(|name| (*name, shader)).collect();
        let found = draft(files(json!({ "shader": "glsl/caf\u{e9}.frag" }), &more));
        (
            codes(&found),
            found.scene.map(|scene| scene.sources().image.clone().unwrap().name().to_owned()),
        )
    };
    assert_eq!(
        found(&["GLSL/café.frag", "glsl/café.frag"]),
        (vec![], Some("glsl/café.frag".into()))
    );
    assert_eq!(found(&["glsl/cafe\u{301}.frag"]), (vec![], Some("glsl/cafe\u{301}.frag".into())));
    assert_eq!(found(&["GLSL/CAFÉ.frag"]), (vec!["file-case"], Some("GLSL/CAFÉ.frag".into())));
    assert_eq!(found(&["GLSL/café.frag", "glsl/Café.frag"]), (vec!["file-case"], None));
    assert_eq!(found(&[]), (vec!["missing-file"], None));
}

#[test]
fn a_bad_zip_says_what_is_wrong_with_it() {
    let good = zip(&files(json!({}), &[]));
    let central = good.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let many: FileList =
        (0..limits::ZIP_ENTRIES).map(|index| (index.to_string(), vec![])).collect();
    for (bytes, cause) in [
        (good[..good.len() - 30].to_vec(), "cut short"),
        (patched(central + 8, &[1]), "encrypted"),
        (patched(central + 10, &[12]), "other than store or deflate"),
        (patched(central + 16, &[0; 4]), "corrupt"),
        (patched(central + 24, &[9, 0, 0, 0]), "corrupt"),
        (patched(central + 24, &[0, 0, 0, 32]), "256 MB"),
        (zip(&files(json!({}), &[("../escaped", b"")])), "`..`"),
        (zip(&files(json!({}), &[("./scene.frag", b"")])), "twice"),
        (zip(&[files(json!({}), &[]), many].concat()), "4096"),
        ([good.clone(), vec![0; limits::ZIP_BYTES as usize]].concat(), "20 MB"),
    ] {
        let found = from_bytes(bytes);
        assert!(
            errors(&found).len() == 1 && found.report.to_string().contains(cause),
            "{cause}: {}",
            found.report
        );
    }
}

#[cfg(unix)]
#[test]
fn links_stay_inside_the_scene() {
    use std::os::unix::fs::symlink;

    let root = tempfile::tempdir().unwrap();
    let scene = root.path().join("pond");
    write(root.path(), &vec![("outside/a.frag".into(), SHADER.into())]);
    write(&scene, &files(json!({}), &[("folder.frag/x", b"")]));
    for (name, to) in [
        ("in.frag", "scene.frag"),
        ("out.frag", "../outside/a.frag"),
        ("out", "../outside"),
        ("loop.frag", "loop.frag"),
    ] {
        symlink(to, scene.join(name)).unwrap();
    }
    symlink(&scene, root.path().join("shortcut")).unwrap();
    for (shader, is_valid) in [
        ("in.frag", true),
        ("out.frag", false),
        ("out/a.frag", false),
        ("loop.frag", false),
        ("folder.frag", false),
    ] {
        std::fs::write(scene.join("manifest.json"), manifest(json!({ "shader": shader }))).unwrap();
        assert_eq!(
            errors(&Draft::load(Files::open(root.path().join("shortcut")).unwrap())),
            &["bad-file"][usize::from(is_valid)..],
            "{shader}"
        );
    }
    assert!(matches!(Scene::open(root.path().join("nowhere")), Err(Error::Read { .. })));
}

#[test]
fn a_shader_at_its_limit_stays_valid_when_packed() {
    let padded = |bytes: usize| {
        draft(files(
            json!({}),
            &[(
                "scene.frag",
                format!("{SHADER}//{}", "-".repeat(bytes - SHADER.len() - 2)).as_bytes(),
            )],
        ))
    };
    let full = padded(256 * 1024).scene.unwrap();
    assert_eq!(Scene::from_bytes(full.to_zip().unwrap()).unwrap(), full);
    assert_eq!(errors(&padded(256 * 1024 + 1)), ["limit"]);
}

#[test]
fn a_preview_only_ever_warns() {
    let with = |preview: &[u8]| draft(files(json!({}), &[("preview.png", preview)]));
    for (preview, warnings) in [
        (png(640, 360), 0),
        (png(1366, 768), 0),
        (png(320, 180), 1),
        (png(640, 480), 1),
        (b"text".into(), 1),
    ] {
        let scene = with(&preview).scene.unwrap();
        assert_eq!(scene.warnings().iter().count(), warnings);
        assert_eq!(
            Scene::from_bytes(scene.to_zip().unwrap()).unwrap().preview(),
            Some(&preview[..])
        );
    }
}

#[test]
fn a_video_ships_only_in_a_folder() {
    let root = tempfile::tempdir().unwrap();
    let shipped = files(
        json!({ "type": "video", "video": "media/clip.mp4" }),
        &[("media/clip.mp4", b"frames"), ("notes/a.txt", b"")],
    );
    write(&root.path().join("a"), &shipped);
    let found = Draft::load(Files::open(root.path().join("a")).unwrap());
    assert_eq!(found.unused, ["notes/"]);
    let scene = found.scene.unwrap();
    assert!(matches!(
        (scene.to_zip(), scene.to_bundle()),
        (Err(Error::Invalid(_)), Err(Error::Invalid(_)))
    ));
    assert_eq!(errors(&from_bytes(zip(&shipped))), ["not-in-container"]);

    scene.write_folder(root.path().join("b")).unwrap();
    assert_eq!(
        std::fs::read(Scene::open(root.path().join("b")).unwrap().video().unwrap()).unwrap(),
        b"frames"
    );
}

#[test]
fn a_bundle_that_would_read_back_differently_is_refused() {
    let with = |text: &str| {
        draft(files(json!({}), &[("scene.frag", format!("{SHADER}{text}").as_bytes())]))
            .scene
            .unwrap()
            .to_bundle()
    };
    assert!(with("/* Use it so:\n```glsl\nfloat a;\n```\n*/\n").is_ok());
    let Err(Error::Invalid(report)) = with("//== phosphor:end\n") else {
        panic!("a marker was written")
    };
    assert_eq!(report.iter().next().unwrap().position().unwrap().line, 4);
}

#[test]
fn writing_replaces_a_file_whole_and_never_a_folder() {
    let root = tempfile::tempdir().unwrap();
    let (file, names) =
        (root.path().join("a.phosphor"), || std::fs::read_dir(root.path()).unwrap().count());
    write_atomically(&file, b"old, and longer").unwrap();
    write_atomically(&file, b"new").unwrap();
    assert_eq!((std::fs::read(&file).unwrap(), names()), (b"new".into(), 1));

    assert!(matches!(plain().write_folder(root.path()), Err(Error::Write { .. })));
    assert!(matches!(plain().write_folder(&file), Err(Error::Write { .. })));
    assert!(matches!(write_atomically(root.path().join("no/such"), b""), Err(Error::Write { .. })));
    assert_eq!((std::fs::read(&file).unwrap(), names()), (b"new".into(), 1));
}

#[test]
fn a_zip_records_nothing_of_when_or_where_it_was_made() {
    let scene = draft(files(
        json!({ "textures": [{ "file": "a.png" }] }),
        &[("a.png", &png(2, 2)), ("secret.txt", b"")],
    ))
    .scene
    .unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(scene.to_zip().unwrap())).unwrap();
    let entries = (0..zip.len()).map(|index| {
        let entry = zip.by_index(index).unwrap();
        format!(
            "{} {} {:o}",
            entry.name().unwrap(),
            entry.last_modified().unwrap(),
            entry.unix_mode().unwrap()
        )
    });
    assert_eq!(
        entries.collect::<Vec<_>>(),
        ["manifest.json", "a.png", "scene.frag"]
            .map(|name| format!("{name} 1980-01-01 00:00:00 100644"))
    );
}
