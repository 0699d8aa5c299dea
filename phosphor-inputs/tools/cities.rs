//! Makes the list of cities in `assets` from GeoNames' data. See `assets/README.md`.

#[path = "../src/place/fold.rs"]
mod fold;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use serde_json::Value;

use crate::fold::fold;

/// Other names are most of the data, so only cities of this size keep theirs.
const LEAST_POPULATION_FOR_OTHER_NAMES: u64 = 50_000;

/// What people write for a country or a region, and GeoNames does not have.
const SHORT_FORMS: &str = "\
    GB=uk,GB=britain,GB=great britain,US=america,US=united states of america,AE=uae,NL=holland,\
    NL=netherlands,CZ=czech republic,TR=turkiye,KR=korea,DE=deutschland,ES=espana,IT=italia,BR=brasil,\
    CA.01=ab,CA.02=bc,CA.03=mb,CA.04=nb,CA.05=nl,CA.07=ns,CA.08=on,CA.09=pe,CA.10=qc,CA.11=sk,\
    CA.12=yt,CA.13=nt,CA.14=nu,AU.01=act,AU.02=nsw,AU.03=nt,AU.04=qld,AU.05=sa,AU.06=tas,AU.07=vic,\
    AU.08=wa";

fn text<'a>(record: &'a Value, field: &str) -> &'a str {
    record[field].as_str().unwrap_or_default().trim()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, cities, countries, regions, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: cities cities15000.json countries.json admin1.json FOLDER".into());
    };
    let cities: BTreeMap<String, Value> = serde_json::from_slice(&std::fs::read(cities)?)?;
    let countries: Value = serde_json::from_slice(&std::fs::read(countries)?)?;
    let regions: Vec<Value> = serde_json::from_slice(&std::fs::read(regions)?)?;
    let population = |city: &Value| city["population"].as_u64().unwrap_or(0);
    let mut cities: Vec<_> = cities.values().collect();
    cities.sort_by_key(|city| std::cmp::Reverse(population(city)));

    let [mut city_lines, mut other_lines, mut region_lines] = [const { String::new() }; 3];
    let mut region_numbers = BTreeMap::new();
    for city in cities {
        let (country_code, region_code) = (text(city, "countrycode"), text(city, "admin1code"));
        let (code, count) = (format!("{country_code}.{region_code}"), region_numbers.len());
        let number = *region_numbers.entry(code.clone()).or_insert(count);
        if number == count {
            let country = &countries[country_code];
            let region = regions.iter().find(|region| text(region, "code") == code);
            let region = region.map_or("", |region| text(region, "name"));
            let short_forms = SHORT_FORMS.split(',').filter_map(|pair| {
                pair.split_once('=').filter(|(of, _)| [country_code, &code].contains(of))
            });
            let names = [region, text(country, "name"), country_code, text(country, "iso3")]
                .into_iter()
                .chain(region_code.chars().all(char::is_alphabetic).then_some(region_code))
                .chain(short_forms.map(|(_, form)| form));
            writeln!(region_lines, "{region}\t{}\t{}", text(country, "name"), joined(names, ""))?;
        }

        let (name, key) = (text(city, "name"), fold(text(city, "name")));
        let [north, east] = ["latitude", "longitude"]
            .map(|axis| (city[axis].as_f64().unwrap_or(0.0) * 100.0).round() / 100.0 + 0.0);
        writeln!(city_lines, "{key}\t{name}\t{number}\t{north}\t{east}\t{}", population(city))?;
        if population(city) >= LEAST_POPULATION_FOR_OTHER_NAMES {
            // An airport's code names a city only where that is huge.
            let is_code =
                |name: &str| name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_uppercase());
            let names =
                city["alternatenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let names = names.filter(|name| !is_code(name) || population(city) > 3_000_000);
            writeln!(other_lines, "|{}|", joined(names, &key))?;
        }
    }
    for (file, lines) in [
        ("cities.tsv", city_lines),
        ("other-names.txt", other_lines),
        ("regions.tsv", region_lines),
    ] {
        std::fs::write(Path::new(folder).join(file), lines)?;
    }
    Ok(())
}

/// Each of `names` but `known`, folded, once, with bars between.
fn joined<'a>(names: impl Iterator<Item = &'a str>, known: &str) -> String {
    let names: BTreeSet<_> =
        names.map(fold).filter(|name| name.len() > 1 && name != known).collect();
    Vec::from_iter(names).join("|")
}
