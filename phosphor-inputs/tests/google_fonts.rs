//! Google Fonts, against a mock.

#![cfg(test)]

mod common;

use common::{Answer, Host, Mock, http, wait_for};
use phosphor_inputs::text::{FontError, GoogleFonts};
use phosphor_inputs::{Config, Event};

const FONT: &[u8] = include_bytes!("../assets/JetBrainsMono-Regular.ttf");

fn fonts(mock: &Mock, may_download: bool) -> GoogleFonts {
    GoogleFonts { service: mock.service(), may_download }
}

fn will_name_a_font(mock: &Mock, site: &str) {
    mock.will_say(
        200,
        &[],
        format!("@font-face {{\n  src: url({site}/s/a.ttf) format('truetype');\n}}"),
    );
}

#[test]
fn a_font_is_downloaded_once_and_only_with_consent() {
    let (mock, family) = (Mock::new(), "../A&text=b #");
    assert_eq!(fonts(&mock, false).get(family, true), Err(FontError::NeedsConsent));
    assert_eq!((mock.requests().len(), mock.cache.path().read_dir().unwrap().count()), (0, 0));

    will_name_a_font(&mock, &mock.url);
    mock.will_say(200, &[], FONT);
    for may_download in [true, true, false] {
        assert!(fonts(&mock, may_download).get(family, true).unwrap() == FONT);
    }
    let lines: Vec<_> =
        mock.requests().iter().map(|head| head.split(' ').nth(1).unwrap().to_owned()).collect();
    assert_eq!(lines, ["/css2?family=..%2FA%26text%3Db+%23%3Awght%40700", "/s/a.ttf"]);
    assert_eq!(fonts(&mock, false).stored(family, false), None);
}

#[test]
fn what_is_not_a_font_is_not_kept() {
    let (mock, other) = (Mock::new(), Mock::new());
    let fails = |words: &str| {
        let error = fonts(&mock, true).get("Lobster", false).unwrap_err().to_string();
        assert!(error.contains(words), "{error} lacks {words}");
        assert_eq!(fonts(&mock, true).stored("Lobster", false), None);
    };
    mock.will_say(400, &[], "");
    fails("no such family");
    mock.will_say(200, &[], "<html>Sign in</html>");
    fails("names no font");
    will_name_a_font(&mock, &other.url);
    fails("another site");
    let files = [
        (http(302, &[&format!("Location: {}/a.ttf", other.url)], ""), "302"),
        (http(200, &[], b"wOF2\0\x01\0\0 and so on"), "TrueType"),
        (http(200, &[], &FONT[..FONT.len() / 2]), "TrueType"),
        (http(200, &[], [&FONT[..4_000], &vec![0; FONT.len() - 4_000]].concat()), "TrueType"),
        (http(200, &[], FONT)[..9_000].to_vec(), "broke off"),
        (http(200, &[], vec![0; 33 << 20]), "over 32 MB"),
    ];
    for (file, words) in files {
        will_name_a_font(&mock, &mock.url);
        mock.will(Answer::Bytes(file));
        fails(words);
    }
    assert!(other.requests().is_empty());
}

fn show(google_fonts: GoogleFonts) -> Host {
    let fields = r#""params": [{ "id": "a", "type": "text", "default": "Secret", "font": "google:Lobster" },
        { "id": "sans", "type": "text", "default": "Secret" },
        { "id": "mono", "type": "text", "default": "Secret", "font": "builtin:mono" }]"#;
    Host::new(Config { google_fonts, ..Config::default() }, fields)
}

impl Host {
    /// Whether, after one more frame, the first text looks like that of another param.
    fn looks_like(&mut self, other: usize) -> Option<()> {
        let texts = &self.frame().texts;
        (texts[0].is_some() && texts[0] == texts[other]).then_some(())
    }
}

#[test]
fn a_scene_is_in_sans_until_the_user_agrees() {
    let mock = Mock::new();
    let mut host = show(fonts(&mock, false));
    wait_for("sans", || host.looks_like(1));
    let event = Event::FontNeedsConsent { font: "google:Lobster".parse().unwrap() };
    assert_eq!([host.inputs.take_event(), host.inputs.take_event()], [Some(event), None]);
    assert!(mock.requests().is_empty());

    will_name_a_font(&mock, &mock.url);
    mock.will_say(200, &[], FONT);
    host.inputs.set_may_download_fonts(true);
    wait_for("the font", || host.looks_like(2));
    assert!(host.inputs.take_event().is_none() && !mock.requests().concat().contains("Secret"));

    let mut next = show(fonts(&mock, false));
    wait_for("the stored font", || next.looks_like(2));
}

#[test]
fn a_stalled_download_holds_up_no_text() {
    let mock = Mock::new();
    mock.will(Answer::Stall(Vec::new()));
    let mut host = show(fonts(&mock, true));
    wait_for("the request", || host.looks_like(1).filter(|()| mock.requests().len() == 1));
    host.params.set("a", "New").and(host.params.set("sans", "New")).unwrap();
    let old = host.values.texts[0].clone();
    wait_for("the new text", || host.looks_like(1).filter(|()| host.values.texts[0] != old));
    assert_eq!(host.inputs.take_event(), None);
}
