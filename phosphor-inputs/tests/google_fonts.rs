//! Google Fonts, against a mock.

#![cfg(test)]

mod common;

use common::{Answer, Mock, http, scene, wait_for};
use phosphor_inputs::format::Params;
use phosphor_inputs::format::values::FrameValues;
use phosphor_inputs::text::{FontError, GoogleFonts};
use phosphor_inputs::{Config, Event, Inputs, Moment};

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

struct Show {
    inputs: Inputs,
    params: Params,
    values: FrameValues,
}

impl Show {
    fn new(google_fonts: GoogleFonts) -> Self {
        let scene = scene(
            r#""params": [{ "id": "a", "type": "text", "default": "Secret", "font": "google:Lobster" },
            { "id": "sans", "type": "text", "default": "Secret" },
            { "id": "mono", "type": "text", "default": "Secret", "font": "builtin:mono" }]"#,
        );
        let mut inputs = Inputs::new(Config { google_fonts, ..Config::default() });
        inputs.begin(scene.manifest());
        Self { inputs, params: Params::new(&scene), values: FrameValues::default() }
    }

    /// Whether, after one more live frame, the first text looks like that of another param.
    fn looks_like(&mut self, other: usize) -> Option<()> {
        let moment = Moment { is_live: true, ..Moment::default() };
        self.inputs.fill_text(&moment, &self.params, 4096, &mut self.values);
        (self.values.texts[0].is_some() && self.values.texts[0] == self.values.texts[other])
            .then_some(())
    }
}

#[test]
fn a_scene_is_in_sans_until_the_user_agrees() {
    let mock = Mock::new();
    let mut show = Show::new(fonts(&mock, false));
    wait_for("sans", || show.looks_like(1));
    let event = Event::FontNeedsConsent { font: "google:Lobster".parse().unwrap() };
    assert_eq!([show.inputs.take_event(), show.inputs.take_event()], [Some(event), None]);
    assert!(mock.requests().is_empty());

    will_name_a_font(&mock, &mock.url);
    mock.will_say(200, &[], FONT);
    show.inputs.set_may_download_fonts(true);
    wait_for("the font", || show.looks_like(2));
    assert!(show.inputs.take_event().is_none() && !mock.requests().concat().contains("Secret"));

    let mut next = Show::new(fonts(&mock, false));
    wait_for("the stored font", || next.looks_like(2));
}

#[test]
fn a_stalled_download_holds_up_no_text() {
    let mock = Mock::new();
    mock.will(Answer::Stall(Vec::new()));
    let mut show = Show::new(fonts(&mock, true));
    wait_for("the request", || show.looks_like(1).filter(|()| mock.requests().len() == 1));
    show.params.set("a", "New").and(show.params.set("sans", "New")).unwrap();
    let old = show.values.texts[0].clone();
    wait_for("the new text", || show.looks_like(1).filter(|()| show.values.texts[0] != old));
    assert_eq!(show.inputs.take_event(), None);
}
