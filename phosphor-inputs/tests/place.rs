//! Finding places, and the sun over them.

#![cfg(test)]

mod common;

use phosphor_inputs::jiff::{SignedDuration, Timestamp};
use phosphor_inputs::place::{Place, PlaceError, search};
use proptest::prelude::*;
use solar_positioning::{Location, SolarPositions};

#[test]
fn cities_are_found_as_people_write_them() {
    let cases = [
        (
            "Paris, Île-de-France, France",
            &["paris", " PARIS ", "Paris, FR", "paris france", "Париж", "パリ"][..],
        ),
        (
            "Paris, Texas, United States",
            &["Paris, TX", "paris texas", "Paris,TX,USA", "Paris, US, Texas"],
        ),
        ("London, Ontario, Canada", &["London, ON", "London, Canada", "london ontario"]),
        (
            "London, England, United Kingdom",
            &["London", "London, UK", "London, U.K.", "London, England", "Londres"],
        ),
        ("São Paulo, São Paulo, Brazil", &["Sao Paulo", "SÃO PAULO", "sa\u{303}o\u{a0}paulo"]),
        (
            "St. Louis, Missouri, United States",
            &["St Louis, MO", "Saint Louis, Missouri", "st. louis usa"],
        ),
        (
            "New York City, New York, United States",
            &["New York", "NYC", "New York, NY", "new york city"],
        ),
        ("Washington, District of Columbia, United States", &["Washington, D.C.", "Washington DC"]),
        ("Rome, Lazio, Italy", &["Roma", "Rome"]),
        ("Tokyo, Tokyo, Japan", &["東京", "Tōkyō"]),
        ("Tromsø, Troms, Norway", &["Tromso", "tromsø"]),
        ("Łódź, Łódź Voivodeship, Poland", &["lodz"]),
        ("Hannover, Lower Saxony, Germany", &["Hanover"]),
        ("Richmond, California, United States", &["Richmond, CA 94801"]),
        ("Suzhou, Anhui, China", &["宿州"]),
        ("Portland, Maine, United States", &["Portland ME"]),
        ("Newcastle, New South Wales, Australia", &["Newcastle, NSW"]),
        ("Winston-Salem, North Carolina, United States", &["winston salem"]),
    ];
    for (city, query) in
        cases.iter().flat_map(|(city, queries)| queries.iter().map(move |query| (city, query)))
    {
        assert_eq!(
            query.parse::<Place>().map(|place| place.to_string()).as_deref(),
            Ok(*city),
            "{query}"
        );
    }
}

#[test]
fn a_part_or_a_slip_is_offered_and_never_taken() {
    let cases = [
        ("san fran", "San Francisco"),
        ("Amsterdma", "Amsterdam"),
        ("Philidelphya", "Philadelphia"),
        ("janeiro", "Rio de Janeiro"),
        ("Paris, Tex", "Paris, Texas"),
        ("Wien, Österreich", "Vienna"),
    ];
    for (query, city) in cases {
        let Err(PlaceError::NoSuchCity { nearest }) = query.parse::<Place>() else {
            panic!("{query}")
        };
        assert!(nearest[0].starts_with(city), "{query}: {nearest:?}");
    }
    for query in ["Paris, Japan", "Qqqqqq", "", " , "] {
        assert_eq!(search(query, 5), [], "{query}");
    }
}

#[test]
fn a_citys_full_name_finds_it() {
    for city in
        ('a'..='z').flat_map(|letter| search(&format!("{letter}a"), 400).into_iter().step_by(100))
    {
        let found = search(&city.place().to_string(), 3);
        assert!(
            found.iter().any(|found| found.is_exact && found.place() == city.place()),
            "{city:?}"
        );
    }
}

#[test]
fn coordinates_are_read_as_maps_write_them() {
    let forms = [
        "-33.9,151.2",
        "-33.9, 151.2",
        " -33.9 +151.2 ",
        "(\u{2212}33.9, 151.2)",
        "geo:-33.9,151.2",
        "-33,9; 151,2",
        "-33,9, 151,2",
        "-33,9 151,2",
        "33.9S 151.2E",
        "33.9° s, 151.2° e",
        "S33.9 E151.2",
        "151.2 E 33.9 S",
        "33°54′S 151°12′E",
        "33°54'00.0\"S 151°12'00.0\"E",
        "-33.9°, 151.2°",
    ];
    for text in forms {
        let place: Place = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(
            (place.latitude() + 33.9).abs() + (place.longitude() - 151.2).abs() < 1e-9,
            "{text}"
        );
        assert_eq!(place.name(), "");
    }
    for text in [
        "-33,9,151,2",
        "48.85",
        "1 2 3",
        "5 13, 2 4",
        "@48.85,2.35,12z",
        "-33.9 N 151.2 E",
        "1N 2N",
        "10°70′N 2°E",
        "1e1,2",
        "",
    ] {
        assert_eq!(text.parse::<Place>(), Err(PlaceError::NotCoordinates), "{text}");
    }
    assert!(matches!("151.2,-33.9".parse::<Place>(), Err(PlaceError::OffTheGlobe { .. })));
    assert_eq!("52,5 13".parse(), Place::new(52.5, 13.0));
    assert!(Place::new(f64::NAN, 0.0).is_err());
}

#[test]
fn the_polar_sun_stays_up_or_down_and_goes_round() {
    let day = |latitude, date: &str| {
        let (place, start) =
            (Place::new(latitude, 15.6).unwrap(), date.parse::<Timestamp>().unwrap());
        Vec::from_iter((0..24).map(|hour| place.sun(start + SignedDuration::from_hours(hour))))
    };
    for latitude in [78.2, 90.0, -78.2, -90.0] {
        for (date, is_north_lit) in [("2027-06-21T00:00Z", true), ("2027-12-21T00:00Z", false)] {
            let suns = day(latitude, date);
            assert!(
                suns.iter().all(|sun| (sun.elevation > 0.0) == (is_north_lit == (latitude > 0.0)))
            );
            let quarter = |index| suns.iter().any(|sun| (sun.azimuth / 90.0) as u8 == index);
            assert!((0..4).all(quarter), "{latitude} on {date}");
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn the_sun_agrees_with_nrels_method(latitude in -89.9..89.9, longitude in -180.0..180.0, second in 0..4_000_000_000_i64) {
        let ours = Place::new(latitude, longitude).unwrap().sun(Timestamp::from_second(second).unwrap());
        let time = chrono::DateTime::from_timestamp(second, 0).unwrap();
        let theirs = SolarPositions::new().at(&time, Location { latitude, longitude }, 0.0, 69.0, None).unwrap();
        // Theirs is without the air, which lifts the sun most at the horizon.
        let lift = if ours.elevation.abs() < 15.0 { 0.6 } else { 0.07 };
        prop_assert!((-0.02..lift).contains(&(ours.elevation - theirs.elevation_angle())));
        let turn = (ours.azimuth - theirs.azimuth() + 540.0) % 360.0 - 180.0;
        prop_assert!(turn.abs() * ours.elevation.to_radians().cos() < 0.02);
    }

    #[test]
    fn whatever_is_typed_gives_a_place_on_earth_or_an_error(text in "[-0-9.,; °'NSEWßé東]{0,14}") {
        let place = text.parse::<Place>().unwrap_or(Place::new(0.0, 0.0).unwrap());
        prop_assert!(place.latitude().abs() <= 90.0 && place.longitude().abs() <= 180.0);
    }
}
