//! Reading forecasts.

#![cfg(test)]

mod common;

use phosphor_inputs::format::values::FrameValues;
use phosphor_inputs::weather::{Conditions, Forecast, ForecastError, Sky};
use proptest::prelude::*;

const REPLY: &str = r#"{ "properties": { "meta": { "updated_at": "2027-01-05T08:15:00Z" }, "timeseries": [
  { "time": "2027-01-05T09:00:00Z", "data": {
    "instant": { "details": { "air_temperature": -2.5, "cloud_area_fraction": 75, "relative_humidity": 100.2, "wind_speed": 8, "wind_from_direction": 90 } },
    "next_1_hours": { "summary": { "symbol_code": "snow" }, "details": { "precipitation_amount": 0.25 } },
    "next_6_hours": { "summary": { "symbol_code": "sleet" }, "details": { "precipitation_amount": 9 } } } },
  { "time": "2027-01-06T06:00:00Z", "data": {
    "instant": { "details": { "air_temperature": 3, "cloud_area_fraction": null, "wind_speed": -9999, "relative_humidity": "wet" } },
    "next_6_hours": { "summary": { "symbol_code": "rain" }, "details": { "precipitation_amount": 3 } } } },
  { "time": "soon", "data": {} },
  { "time": "2027-01-06T12:00:00Z", "data": { "instant": { "details": { "air_temperature": 11 } } } }
] } }"#;

fn at(time: &str) -> Option<Conditions> {
    Forecast::parse(REPLY.as_bytes()).unwrap().at(format!("2027-01-{time}Z").parse().unwrap())
}

fn uniforms(time: &str) -> ([f32; 4], [f32; 4], i32) {
    let mut values = FrameValues { weather_code: 99, ..FrameValues::default() };
    Conditions::fill(at(time).as_ref(), &mut values);
    (values.weather, values.weather_more, values.weather_code)
}

#[test]
fn the_entry_in_force_gives_the_uniforms_and_what_it_lacks_has_no_data() {
    assert_eq!(uniforms("05T09:45"), ([-2.5, 0.75, 0.25, 8.0], [1.0, 90.0, 1.0, 1.5], 9));
    assert_eq!(uniforms("01T00:00"), ([-2.5, 0.75, 0.25, 8.0], [1.0, 90.0, 1.0, 0.0], 9));
    assert_eq!(uniforms("06T06:00"), ([3.0, 0.0, 0.5, 0.0], [0.5, 0.0, 1.0, 21.75], 6));
    assert_eq!(uniforms("06T18:00"), ([11.0, 0.0, 0.0, 0.0], [0.5, 0.0, 1.0, 33.75], 0));
    assert_eq!(uniforms("06T18:01"), ([15.0, 0.0, 0.0, 0.0], [0.5, 0.0, 0.0, 0.0], 0));
}

#[test]
fn high_and_low_look_a_day_ahead() {
    let range = |time| at(time).and_then(|now| now.low_c.zip(now.high_c)).unwrap();
    assert_eq!(
        ["05T11:59", "05T12:00", "06T07:00"].map(range),
        [(-2.5, 3.0), (-2.5, 11.0), (3.0, 11.0)]
    );
}

#[test]
fn all_83_symbols_have_their_code() {
    let mut symbols = Vec::new();
    let mut add = |name: String, sky| {
        let by_day = name.contains("showers") || matches!(sky, Sky::Clear | Sky::PartlyCloudy);
        let endings: &[_] = if by_day { &["_day", "_night", "_polartwilight"] } else { &[""] };
        symbols.extend(endings.iter().map(|ending| (format!("{name}{ending}"), sky)));
    };
    let dry = [Sky::Clear, Sky::PartlyCloudy, Sky::PartlyCloudy, Sky::Cloudy, Sky::Fog];
    (["clearsky", "fair", "partlycloudy", "cloudy", "fog"].iter().zip(dry))
        .for_each(|(name, sky)| add(name.to_string(), sky));
    let wet = [
        ("rain", [Sky::Drizzle, Sky::Rain, Sky::HeavyRain]),
        ("sleet", [Sky::Sleet; 3]),
        ("snow", [Sky::Snow; 3]),
    ];
    for (kind, skies) in wet {
        for (strength, sky) in ["light", "", "heavy"].into_iter().zip(skies) {
            for showers in ["", "showers"] {
                add(format!("{strength}{kind}{showers}"), sky);
                // The service misspells two.
                let slip = if strength == "light" && kind != "rain" && !showers.is_empty() {
                    "s"
                } else {
                    ""
                };
                add(format!("{strength}{slip}{kind}{showers}andthunder"), Sky::Thunder);
            }
        }
    }
    assert_eq!(symbols.len(), 83);
    for (symbol, sky) in symbols {
        assert_eq!(Sky::from_symbol(&symbol), sky, "{symbol}");
    }
    assert_eq!(
        [Sky::from_symbol("sandstorm"), Sky::Fog, Sky::Thunder].map(|sky| sky as i32),
        [0, 4, 10]
    );
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_forecast() {
    let marked = format!("\u{feff}{}\r\n", REPLY.replace('\n', "\r\n"));
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [marked.as_bytes(), &utf16] {
        assert_eq!(Forecast::parse(file).unwrap(), Forecast::parse(REPLY.as_bytes()).unwrap());
    }
    assert_eq!(Forecast::parse(b"<?xml?><weatherdata/>"), Err(ForecastError::Markup));
    assert_eq!(Forecast::parse(b"[1]"), Err(ForecastError::NoEntries));
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn no_damage_gives_a_uniform_that_is_not_a_number(at in 0..REPLY.len(), cut in 0..9_usize, junk in r#"[-0-9e"{}\[\]:,]{0,6}"#) {
        let damaged = [&REPLY[..at], &junk, &REPLY[(at + cut).min(REPLY.len())..]].concat();
        let now = Forecast::parse(damaged.as_bytes()).ok().and_then(|forecast| forecast.at(*forecast.span().start()));
        let mut values = FrameValues::default();
        Conditions::fill(now.as_ref(), &mut values);
        prop_assert!(values.weather.iter().chain(&values.weather_more).all(|value| value.is_finite()));
    }
}
