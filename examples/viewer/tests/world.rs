//! Places, weather and text, through the command.

#![cfg(test)]

mod common;

use common::{FORECAST, Folder, WEATHER_SCENE};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("sky.txt", WEATHER_SCENE);
    folder.write("forecast.json", FORECAST);
    folder
}

#[test]
fn render_takes_a_place_and_a_forecast() {
    let folder = folder();
    let render = |flags: &str| {
        let said = folder.ok(&format!("render sky.txt -o a.png --size 2x2 {flags}")).err;
        (folder.image("a.png").pixel(0, 0).unwrap(), said)
    };
    let (pixel, said) =
        render("--location reykjavik --weather forecast.json --date 2027-01-05T09:00");
    assert_eq!(pixel, [23, 64, 255, 255]);
    assert!(said.contains("the place is Reykjavík, Capital Region, Iceland"), "{said}");
    let imperial =
        "--location -33.9,151.2 --weather forecast.json --date 2027-01-05T09:00 --units imperial";
    assert_eq!(render(imperial).0, [23, 0, 0, 255]);

    let (pixel, said) = render("--weather forecast.json --date 2028-01-01T00:00");
    assert_eq!(pixel, [15, 0, 0, 255]);
    assert!(said.contains("Try --date 2027-01-05T09:00:00Z"), "{said}");
    assert!(render("--location Oslo").1.contains("has none without --weather"));
}

#[test]
fn a_wrong_place_or_forecast_is_named() {
    let folder = folder();
    let fails = |flags: &str, status, words: &str| {
        let run = folder.run(&format!("render sky.txt -o a.png {flags}"));
        assert!(run.status == status && run.err.contains(words), "{run:?}");
    };
    fails("--location Reykjavk", 2, "did you mean \"Reykjavík");
    fails("--location 151.2,-33.9", 2, "latitude comes first");
    fails("--weather card.txt", 1, "not whole JSON");
    fails("--weather nothing.json", 2, "cannot read nothing.json");
    assert!(!folder.names().contains(&"a.png".into()));
}

#[test]
fn render_warns_once_of_a_font_that_it_lacks() {
    let folder = folder();
    for (font, words) in [("google:Lobster", "--download-fonts"), ("system:Nope", "not installed")]
    {
        let cache = folder.0.path().join("cache");
        let said = folder
            .ok(&format!(
                "XDG_CACHE_HOME={} render sky.txt -o a.png --set face={font}",
                cache.display()
            ))
            .err;
        assert_eq!((said.matches(font).count(), said.matches(words).count()), (1, 1), "{said}");
        assert!(!cache.join("phosphor").exists());
    }
}

#[test]
fn places_lists_cities_and_credits_them() {
    let run = folder().ok("places portland");
    assert!(
        run.out.starts_with("45.52,-122.68   Portland, Oregon, United States\n"),
        "{}",
        run.out
    );
    assert!(run.err.contains("GeoNames"));
    assert_eq!(folder().run("places qqqqqq").status, 1);
}
