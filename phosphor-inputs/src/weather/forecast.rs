//! Reading a Locationforecast reply.

use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Conditions, Sky};

/// How long the last entry holds for.
const LAST_ENTRY_LASTS: SignedDuration = SignedDuration::from_hours(6);
const DAY: SignedDuration = SignedDuration::from_hours(24);

/// The weather at one place, for some days. Clones share it.
///
/// ```
/// use phosphor_inputs::weather::Forecast;
///
/// let forecast = Forecast::parse(br#"{ "properties": { "timeseries": [{
///     "time": "2027-01-05T09:00:00Z",
///     "data": { "instant": { "details": { "air_temperature": -4.5 } } }
/// }] } }"#)?;
/// let now = forecast.at("2027-01-05T09:40:00Z".parse()?).unwrap();
/// assert_eq!((now.temperature_c, now.wind_m_per_s), (Some(-4.5), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    made_at: Option<Timestamp>,
    /// In order of time; at least one.
    entries: Arc<[(Timestamp, Conditions)]>,
}

/// Why bytes are not a forecast.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ForecastError {
    /// It starts as HTML or XML does.
    #[error("it is a web page or XML, and not a forecast in JSON")]
    Markup,
    /// It is not JSON, or is cut short.
    #[error("it is not whole JSON ({reason})")]
    Syntax {
        /// What the parser said, and where.
        reason: String,
    },
    /// It is JSON of something else.
    #[error(
        "it is no Locationforecast 2.0 reply: `properties.timeseries` has no entry with a time and data"
    )]
    NoEntries,
    /// It is over [`Forecast::MOST_MEGABYTES`].
    #[error("it is over {} MB, and no forecast is", Forecast::MOST_MEGABYTES)]
    TooLarge,
}

impl Forecast {
    /// A real one is under a tenth of a megabyte.
    pub const MOST_MEGABYTES: u64 = 2;

    /// Reads a `compact` or `complete` reply. A value that is absent or makes no sense is left out,
    /// and the rest still counts.
    ///
    /// # Errors
    /// It is not a forecast at all.
    pub fn parse(reply: &[u8]) -> Result<Self, ForecastError> {
        if reply.len() as u64 > Self::MOST_MEGABYTES << 20 {
            return Err(ForecastError::TooLarge);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(reply);
        if text.trim_start().starts_with('<') {
            return Err(ForecastError::Markup);
        }
        let reply: Value = serde_json::from_str(text.trim())
            .map_err(|error| ForecastError::Syntax { reason: error.to_string() })?;
        let series = reply["properties"]["timeseries"].as_array().into_iter().flatten();
        let mut entries: Vec<_> = series
            .filter_map(|entry| Some((time(&entry["time"])?, conditions(&entry["data"]))))
            .collect();
        if entries.iter().all(|(_, conditions)| *conditions == Conditions::default()) {
            return Err(ForecastError::NoEntries);
        }
        entries.sort_by_key(|(time, _)| *time);
        Ok(Self {
            made_at: time(&reply["properties"]["meta"]["updated_at"]),
            entries: entries.into(),
        })
    }

    /// The entry in force at `now`, or the first if that is yet to come. Six hours after the last
    /// there is none. It does not allocate.
    pub fn at(&self, now: Timestamp) -> Option<Conditions> {
        if now.duration_since(*self.span().end()) > LAST_ENTRY_LASTS {
            return None;
        }
        let index = self.entries.partition_point(|(time, _)| *time <= now).saturating_sub(1);
        let (start, conditions) = *self.entries.get(index)?;
        let day = self.entries[index..]
            .iter()
            .take_while(|(time, _)| time.duration_since(now.max(start)) <= DAY)
            .filter_map(|(_, conditions)| conditions.temperature_c);
        let age = self.made_at.map(|made_at| now.duration_since(made_at)).unwrap_or_default();
        Some(Conditions {
            high_c: day.clone().reduce(f64::max),
            low_c: day.reduce(f64::min),
            age_h: (age.as_secs_f64() / 3600.0).max(0.0),
            ..conditions
        })
    }

    /// From its first entry to its last.
    pub fn span(&self) -> RangeInclusive<Timestamp> {
        let time = |entry: Option<&(Timestamp, _)>| entry.map(|entry| entry.0).unwrap_or_default();
        time(self.entries.first())..=time(self.entries.last())
    }
}

fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

fn conditions(data: &Value) -> Conditions {
    let number = |value: &Value, least: f64, most: f64| {
        // The margin is for a model's rounding. Beyond it are stand-ins for "none", such as -9999.
        let is_sensible = |number: &f64| (least - 5.0..=most + 5.0).contains(number);
        value.as_f64().filter(is_sensible).map(|number| number.clamp(least, most))
    };
    let now = &data["instant"]["details"];
    let (ahead, hours) = match &data["next_1_hours"] {
        Value::Object(_) => (&data["next_1_hours"], 1.0),
        _ => (&data["next_6_hours"], 6.0),
    };
    Conditions {
        temperature_c: number(&now["air_temperature"], -150.0, 150.0),
        cloud_percent: number(&now["cloud_area_fraction"], 0.0, 100.0),
        humidity_percent: number(&now["relative_humidity"], 0.0, 100.0),
        wind_m_per_s: number(&now["wind_speed"], 0.0, 200.0),
        wind_from_degrees: number(&now["wind_from_direction"], 0.0, 360.0),
        precipitation_mm_per_h: number(&ahead["details"]["precipitation_amount"], 0.0, 2_000.0)
            .map(|amount| amount / hours),
        sky: ahead["summary"]["symbol_code"].as_str().map(Sky::from_symbol),
        ..Conditions::default()
    }
}
