//! What a player sees: only the listed inputs, and frames that neither wait nor allocate.

#![cfg(test)]

mod common;

use std::sync::Arc;

use common::{Host, Mock, forecast, scene, wait_for};
use phosphor_inputs::format::Params;
use phosphor_inputs::format::values::TextTexture;
use phosphor_inputs::jiff::{SignedDuration, Timestamp};
use phosphor_inputs::text::{Line, Typesetter};
use phosphor_inputs::weather::MetNorway;
use phosphor_inputs::{Config, Weather};

const CLOCK: &str =
    r#""params": [{ "id": "t", "type": "text", "default": "{time}", "distance": true }]"#;

fn drawn(text: &str) -> Option<Arc<TextTexture>> {
    let line = Line { text: text.into(), distance: true, ..Line::default() };
    Some(Typesetter::new().draw(&line, 4096).texture.into())
}

fn online(mock: &Mock, place: Option<&str>) -> Config {
    let weather = Weather::MetNorway(MetNorway::new(mock.service()));
    Config { weather, place: place.map(|place| place.parse().unwrap()), ..Config::default() }
}

#[test]
fn a_live_clock_turns_on_the_frame_that_its_second_does() {
    let mut host = Host::new(Config::default(), CLOCK);
    assert!(host.text().is_none() && host.inputs.is_busy());
    wait_for("the first text", || host.text());
    for second in 0..3 {
        assert_eq!(host.text(), drawn(&format!("12:00:0{second}")));
        // A frame that is not live waits for what is being drawn ahead.
        host.moment.is_live = false;
        host.frame();
        host.moment.is_live = true;
        host.moment.local += SignedDuration::from_secs(1);
    }
}

#[test]
fn live_the_old_text_stays_until_the_new_is_drawn_and_a_still_waits() {
    let mut host = Host::new(Config::default(), CLOCK);
    host.moment.is_live = false;
    assert_eq!(host.text(), drawn("12:00:00"));
    host.moment.is_live = true;
    for typed in ["H", "He", "Hello"] {
        host.params.set("t", typed).unwrap();
        assert!(host.text().is_some() && host.inputs.is_busy());
    }
    wait_for("the last text", || host.text().filter(|_| !host.inputs.is_busy()));
    assert_eq!(host.text(), drawn("Hello"));
}

#[test]
fn a_scenes_text_never_shows_in_the_next() {
    let mut host = Host::new(Config::default(), CLOCK);
    host.frame();
    let next = scene(
        r#""params": [{ "id": "on", "type": "bool", "default": true }, { "id": "t", "type": "text", "default": "B", "distance": true }]"#,
    );
    host.inputs.begin(next.manifest());
    (host.params, host.moment.is_live) = (Params::new(&next), false);
    assert_eq!(host.frame().texts, [None, drawn("B")]);
}

#[test]
fn the_weather_follows_the_place_and_needs_one() {
    let mock = Mock::new();
    let mut host = Host::new(online(&mock, None), r#""inputs": ["weather"]"#);
    for (place, celsius) in [("Oslo", -3.0), ("Cairo", 24.0)] {
        mock.will_say(200, &[], forecast(Timestamp::now(), celsius));
        host.inputs.set_place(place.parse().ok());
        assert_eq!(host.frame().weather_more[2], 0.0);
        wait_for(place, || (host.frame().weather[0] == celsius as f32).then_some(()));
    }
    assert_eq!((mock.requests().len(), host.frame().location), (2, [0.0; 3]));
}

#[test]
fn nothing_is_asked_without_a_place_or_a_scene_that_reads_it() {
    let mock = Mock::new();
    for (place, inputs) in [(None, r#"["weather", "location"]"#), (Some("Oslo"), r#"["location"]"#)]
    {
        let mut host = Host::new(online(&mock, place), &format!(r#""inputs": {inputs}"#));
        for _ in 0..20 {
            assert_eq!(host.frame().location[2], f32::from(place.is_some()));
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }
    assert_eq!((mock.requests().len(), mock.cache.path().read_dir().unwrap().count()), (0, 0));
}

#[test]
fn frames_with_every_input_allocate_nothing() {
    let mock = Mock::new();
    mock.will_say(200, &[], forecast(Timestamp::now(), 4.0));
    let fields = format!(r#""inputs": ["system", "location", "weather"], {CLOCK}"#);
    let mut host = Host::new(online(&mock, Some("Oslo")), &fields);
    host.params.set("t", "{date} {time} {temp} {place}").unwrap();
    wait_for("every input", || {
        let values = host.frame();
        (values.system[1] > 0.0 && values.weather_code == 4 && !host.inputs.is_busy()).then_some(())
    });
    for is_live in [false, true, false, true] {
        host.moment.is_live = is_live;
        host.frame();
    }
    let allocations = allocation_counter::measure(|| {
        for _ in 0..70 {
            host.frame();
            std::thread::sleep(std::time::Duration::from_millis(16));
        }
    });
    assert_eq!(allocations.count_total, 0);
}
