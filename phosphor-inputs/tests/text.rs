//! Placeholders, shaping and the two kinds of texture.

#![cfg(test)]

mod common;

use phosphor_inputs::Units;
use phosphor_inputs::format::values::TextTexture;
use phosphor_inputs::text::{Drawn, Facts, Line, Typesetter, WeatherFacts};
use phosphor_inputs::weather::{Conditions, Sky};
use proptest::prelude::*;

const FONTS: [&str; 4] = ["builtin:sans", "builtin:serif", "builtin:mono", "builtin:display"];
const INSTALL: &str = "install fonts-dejavu-core and fonts-noto-color-emoji";

fn expand(facts: Facts, text: &str) -> String {
    let mut out = "old".into();
    facts.expand(text, &mut out);
    out
}

fn draw_as(text: &str, font: &str, distance: bool, most_side: u32) -> Drawn {
    Typesetter::new()
        .draw(&Line { text: text.into(), font: font.parse().unwrap(), distance }, most_side)
}

fn draw(text: &str, font: &str) -> TextTexture {
    draw_as(text, font, false, 16_384).texture
}

fn width(text: &str, font: &str) -> u32 {
    draw(text, font).size()[0]
}

/// The left, bottom, right and top of the texels that are over half covered.
fn ink(texture: &TextTexture) -> [u32; 4] {
    let TextTexture::Coverage(mipmaps) = texture else { panic!("a distance field") };
    let covered = (0..).zip(mipmaps.image().rgba().chunks(4)).filter(|(_, texel)| texel[3] > 127);
    let places = covered.map(|(index, _)| [index % texture.size()[0], index / texture.size()[0]]);
    places.fold([u32::MAX, u32::MAX, 0, 0], |[l, b, r, t], [x, y]| {
        [l.min(x), b.min(y), r.max(x + 1), t.max(y + 1)]
    })
}

#[test]
fn dates_and_times_are_filled_in() {
    let at = |time: &str| Facts::at(time.parse().unwrap());
    let clocks = "{time} {hm} {time12} {hm12}";
    assert_eq!(expand(at("2027-02-03T00:04:05"), clocks), "00:04:05 00:04 12:04:05 AM 12:04 AM");
    assert_eq!(expand(at("2027-02-03T13:00:59.9"), clocks), "13:00:59 13:00 1:00:59 PM 1:00 PM");
    let facts = at("2027-02-03T00:00");
    assert_eq!(
        expand(facts, "{date}|{weekday}|{month}|{day}|{year}"),
        "February 3, 2027|Wednesday|February|3|2027"
    );
    assert_eq!(
        expand(facts, "{{day}} {Day} {temp} {photoDay} {} %Y {day"),
        "{3} {Day} {temp} {photoDay} {} %Y {day"
    );
    let photo = |taken| expand(Facts { photo: Some(taken), ..facts }, "[{photoYear} {photoHm12}]");
    assert_eq!([photo("1999-12-31T23:59".parse().ok()), photo(None)], ["[1999 11:59 PM]", "[ ]"]);
}

#[test]
fn the_weather_is_filled_in_in_the_users_units() {
    let text = |conditions, units| {
        let weather = Some(WeatherFacts { conditions, place: "{day}", units });
        let all = "{temp} {tempC} {tempF} {high} {low} {wind} {humidity} {weather} {place}";
        expand(Facts { weather, ..Facts::at(Default::default()) }, all)
    };
    let now = Some(Conditions {
        temperature_c: Some(-0.4),
        high_c: Some(2.5),
        low_c: Some(-17.9),
        wind_m_per_s: Some(10.0),
        humidity_percent: Some(64.5),
        sky: Some(Sky::HeavyRain),
        ..Default::default()
    });
    assert_eq!(text(now, Units::Metric), "0° 0°C 31°F 3° -18° 10 m/s 65% Heavy rain {day}");
    assert_eq!(text(now, Units::Imperial), "31° 0°C 31°F 37° 0° 22 mph 65% Heavy rain {day}");
    assert_eq!(text(None, Units::Metric), "-- -- -- -- -- -- -- -- {day}");
}

#[test]
fn each_built_in_font_has_capitals_of_128_and_all_of_latin_1() {
    let latin: String = (' '..='~').chain('\u{a0}'..='ÿ').collect();
    for font in FONTS {
        let h = draw("H", font);
        assert_eq!((h.size()[1], ink(&h)[1], ink(&h)[3]), (256, 64, 192), "{font}");
        assert_eq!(draw_as(&latin, font, false, 512).missing, "");
        assert_eq!(draw("", font), TextTexture::blank(false));
        assert_eq!(FONTS.iter().filter(|other| draw("H", other) == h).count(), 1);
    }
    assert_eq!(draw_as("", FONTS[0], true, 4096).texture, TextTexture::blank(true));
}

#[test]
fn letters_are_kerned_and_a_clock_keeps_its_width() {
    for font in &FONTS[..2] {
        assert!(width("AV", font) + 64 + 5 < width("A", font) + width("V", font), "{font}");
    }
    for font in FONTS {
        let widths = ["11:11:11", "00:00:00", "17:47:21"].map(|time| width(time, font));
        assert_eq!(widths, [widths[0]; 3], "{font}");
    }
}

#[test]
fn breaks_and_tabs_are_spaces_and_spaces_count() {
    for text in ["a\nb", "a\r\nb", "a\tb", "a\u{2029}b", "a\u{85}b"] {
        assert_eq!(draw(text, FONTS[0]), draw("a b", FONTS[0]), "{text:?}");
    }
    assert_eq!(width(" a  ", FONTS[2]), width("aaaa", FONTS[2]));
    assert_eq!(draw("e\u{301}", FONTS[0]), draw("é", FONTS[0]));
}

#[test]
fn a_line_that_is_too_long_shrinks_whole() {
    let (whole, small) =
        (draw("HHHHHHHH", FONTS[0]), |most| draw_as("HHHHHHHH", FONTS[0], false, most).texture);
    let half = small(whole.size()[0] / 2);
    assert_eq!(half.size(), whole.size().map(|side| side / 2));
    assert!(ink(&half).iter().zip(ink(&whole)).all(|(half, whole)| half.abs_diff(whole / 2) <= 1));
}

#[test]
fn other_fonts_give_what_one_lacks() {
    assert_eq!(draw_as("Ωж", "builtin:display", false, 4096).missing, "");
    let greek = |text| ink(&draw(text, "builtin:display"));
    assert_eq!(greek("Ωж \u{2800}")[..], greek("Ωж")[..], "one more font changes the others");
    let drawn = draw_as("שלום سلام 🎂 \u{10fffd}\u{10fffd}", FONTS[0], true, 4096);
    assert_eq!(drawn.missing, "\u{10fffd}", "{INSTALL}");
    let [left, bottom, right, top] = ink(&draw("🎂", FONTS[0]));
    assert!(left >= 24 && right > 150 && (10..70).contains(&bottom) && (180..250).contains(&top));
}

#[test]
fn arabic_is_joined_and_runs_from_the_right() {
    let font = "system:DejaVu Sans";
    assert!(width("سسس", font) + 60 < width("س\u{200c}س\u{200c}س", font), "{INSTALL}");
    // The tall letter comes first, so it stands on the right.
    let line = draw("ל ...", font);
    assert_eq!(ink(&line)[2], line.size()[0] - (width("ל", font) - ink(&draw("ל", font))[2]));
}

#[test]
fn a_system_font_is_found_by_any_of_its_names_or_else_is_sans() {
    let plain = draw_as("Wig", "system:DejaVu Serif", false, 4096);
    assert!(plain.has_font, "{INSTALL}");
    assert_eq!(draw("Wig", "system: dejavu-serif"), plain.texture);
    assert!(width("Wig", "system:DejaVu Serif Bold") > plain.texture.size()[0]);
    assert_eq!(draw("Wig", "system:DejaVu Serif Book"), plain.texture);
    for font in ["system:No Such Font", "google:Lobster"] {
        let drawn = draw_as("Wig", font, false, 4096);
        assert_eq!((drawn.has_font, drawn.texture), (false, draw("Wig", FONTS[0])));
    }
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn any_text_gives_a_field_that_changes_a_texel_at_a_time(text in "[ -~¡-ÿ\u{300}-\u{303}\u{200d}\u{202e}\u{627}-\u{633}\n]{0,5}", font in 0..4_usize) {
        let texture = draw_as(&text, FONTS[font], true, 4096).texture;
        let TextTexture::Distance(image) = &texture else { panic!("coverage") };
        let texels: Vec<_> = image.pixels().iter().map(|texel| texel.map(|bits| half::f16::from_bits(bits).to_f32())).collect();
        let (width, distance) = (texture.size()[0] as usize, |texel: &[f32; 4]| (0.5 - texel[0]) * 64.0);
        for (index, texel) in texels.iter().enumerate().skip(width).filter(|(index, _)| index % width > 0) {
            let step = [1, width].map(|back| (distance(texel) - distance(&texels[index - back])).abs());
            prop_assert!(step[0].max(step[1]) < 1.07, "a step of {step:?}");
            let (length, far) = (texel[1].hypot(texel[2]), distance(texel).abs());
            prop_assert!(far > 6.9 || (length - 1.0).abs() < 0.01);
            prop_assert!(far < 7.1 || length == 0.0);
        }
    }
}
