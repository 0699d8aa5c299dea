//! Searching the list of cities. It is read where it lies, so there is nothing to load.

use memchr::memmem::Finder;

use super::Place;
use super::fold::fold;

/// Show this wherever the user picks a city.
pub const CREDIT: &str = "Cities are a cut-down list from GeoNames (geonames.org), under CC BY 4.0 \
    (https://creativecommons.org/licenses/by/4.0/)";

/// A city a line, the largest first: folded name, name, line of its region, latitude, longitude and
/// population, with tabs between.
const CITIES: &str = include_str!("../../assets/cities.tsv");
/// Line by line, the other names of the larger cities, folded and between bars.
const OTHER_NAMES: &str = include_str!("../../assets/other-names.txt");
/// A region a line: its name, its country's, and the folded names and codes of both between bars.
const REGIONS: &str = include_str!("../../assets/regions.tsv");

/// The longest full name has fewer.
const MOST_WORDS: usize = 20;
const MOST_NAME_WORDS: usize = 10;

/// A town of over 15,000 people, or a capital.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct City {
    /// Its name in English, or else its own in Latin letters.
    pub name: &'static str,
    /// Its state or province. It may be empty.
    pub region: &'static str,
    /// Its country.
    pub country: &'static str,
    /// Degrees north, to two decimals.
    pub latitude: f64,
    /// Degrees east, to two decimals.
    pub longitude: f64,
    /// How many people live there.
    pub population: u32,
    /// Whether the search gave one of its names whole, and not a part or a misspelling.
    pub is_exact: bool,
}

impl City {
    /// It, as a place.
    pub fn place(&self) -> Place {
        let wider = [self.region, self.country].into_iter().filter(|name| !name.is_empty());
        Place {
            name: self.name.into(),
            whereabouts: wider.flat_map(|name| [", ", name]).collect(),
            latitude: self.latitude,
            longitude: self.longitude,
        }
    }
}

/// How well a name fits.
#[derive(Clone, Copy)]
enum Fit {
    Name,
    OtherName,
    Start,
    LaterWord,
    Misspelt,
}

impl Fit {
    /// Whether it is exact, and what a population counts for. Rome beats a small Roma; but a city
    /// that was once called Salem does not beat one of nearly its size that is.
    fn worth(self) -> (bool, f32) {
        match self {
            Self::Name => (true, 1.0),
            Self::OtherName => (true, 0.25),
            Self::Start | Self::Misspelt => (false, 1.0),
            Self::LaterWord => (false, 0.1),
        }
    }
}

/// One way to part a query into a city's name and where that is.
struct Reading<'a> {
    name: &'a str,
    whereabouts: &'a str,
    between_bars: Finder<'static>,
    after_space: Finder<'static>,
}

impl Reading<'_> {
    fn fit(&self, key: &str, other_names: &str) -> Option<Fit> {
        if key == self.name {
            Some(Fit::Name)
        } else if holds(&self.between_bars, other_names) {
            Some(Fit::OtherName)
        } else if key.len() <= self.name.len() {
            None
        } else if key.starts_with(self.name) {
            Some(Fit::Start)
        } else {
            holds(&self.after_space, key).then_some(Fit::LaterWord)
        }
    }

    /// A slip of the finger, or two in a long name.
    fn is_slip_for(&self, key: &str) -> bool {
        let slips = self.name.len().min(8) / 4;
        key.len().abs_diff(self.name.len()) <= slips
            && strsim::osa_distance(key, self.name) <= slips
    }
}

/// The `most` cities that fit `query` best, the exact and the large first.
///
/// Case, accents and punctuation do not matter. A region, a country or their codes may follow the
/// name. It takes a name that is half typed or slightly wrong, and for larger cities their names in
/// other languages.
///
/// ```
/// use phosphor_inputs::place::search;
///
/// assert_eq!(search("paris", 1)[0].country, "France");
/// assert_eq!(search("Paris, TX", 1)[0].region, "Texas");
/// assert_eq!(search("sao pau", 1)[0].name, "São Paulo");
/// assert_eq!(search("München", 1)[0].name, "Munich");
/// ```
pub fn search(query: &str, most: usize) -> Vec<City> {
    let query = fold(&query[..query.floor_char_boundary(400)]);
    if query.is_empty() || query.split(' ').count() > MOST_WORDS {
        return Vec::new();
    }
    let regions: Vec<_> = REGIONS.lines().collect();
    let ends = query.match_indices(' ').map(|(at, _)| at).chain([query.len()]);
    let readings: Vec<_> = ends
        .take(MOST_NAME_WORDS)
        .map(|end| Reading {
            name: &query[..end],
            whereabouts: query[end..].trim_start(),
            between_bars: Finder::new(&format!("|{}|", &query[..end])).into_owned(),
            after_space: Finder::new(&format!(" {}", &query[..end])).into_owned(),
        })
        .collect();

    let mut found = Vec::new();
    // Every reading starts with the same word, which rules most lines out at one look.
    let first_word = Finder::new(readings[0].name);
    for allows_slips in [false, true] {
        // Of those that fit loosely in one way, only the first few can be among the best.
        let mut counts = [0; 5];
        for (line, other_names) in
            lines(CITIES).zip(lines(OTHER_NAMES).chain(std::iter::repeat("")))
        {
            let key = &line[..memchr::memchr(b'\t', line.as_bytes()).unwrap_or(0)];
            let may_fit = match allows_slips {
                true => key.as_bytes().first() == query.as_bytes().first(),
                false => holds(&first_word, key) || holds(&first_word, other_names),
            };
            let fit = |reading: &Reading| match allows_slips {
                true => reading.is_slip_for(key).then_some(Fit::Misspelt),
                false => reading.fit(key, other_names),
            };
            for reading in readings.iter().rev().take_while(|_| may_fit) {
                if let Some(fit) = fit(reading)
                    && (counts[fit as usize] < most || fit.worth().0)
                    && let Some(city) = read(line, &regions, reading.whereabouts, fit)
                {
                    counts[fit as usize] += 1;
                    // After a city, CA is more often California than Canada.
                    let is_state =
                        city.country == "United States" && reading.whereabouts.len() == 2;
                    let worth = fit.worth().1 * if is_state { 10.0 } else { 1.0 };
                    found.push((city, (city.population + 1) as f32 * worth));
                    break;
                }
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    found.sort_by(|a, b| b.0.is_exact.cmp(&a.0.is_exact).then(b.1.total_cmp(&a.1)));
    found.into_iter().take(most).map(|(city, _)| city).collect()
}

fn holds(finder: &Finder, text: &str) -> bool {
    text.len() >= finder.needle().len() && finder.find(text.as_bytes()).is_some()
}

fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes())
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The city on `line`, if it is in `whereabouts`.
fn read(line: &'static str, regions: &[&'static str], whereabouts: &str, fit: Fit) -> Option<City> {
    let mut fields = line.split('\t').skip(1);
    let name = fields.next()?;
    let mut region = regions.get(fields.next()?.parse::<usize>().ok()?)?.split('\t');
    let (region, country, names) = (region.next()?, region.next()?, region.next()?);
    let is_whole = is_among(whereabouts, names, false);
    if !is_whole && !is_among(whereabouts, names, true) {
        return None;
    }
    Some(City {
        name,
        region,
        country,
        latitude: fields.next()?.parse().ok()?,
        longitude: fields.next()?.parse().ok()?,
        population: fields.next()?.parse().ok()?,
        is_exact: fit.worth().0 && is_whole,
    })
}

/// Whether `words` are some of `names` in a row, of which the last `may_be_cut`.
fn is_among(words: &str, names: &str, may_be_cut: bool) -> bool {
    words.is_empty()
        || names.split('|').any(|name| match words.strip_prefix(name) {
            Some("") => true,
            Some(rest) => {
                rest.strip_prefix(' ').is_some_and(|rest| is_among(rest, names, may_be_cut))
            }
            None => may_be_cut && name.starts_with(words),
        })
}
