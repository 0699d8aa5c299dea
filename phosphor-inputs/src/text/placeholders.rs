//! What stands in for `{time}` and its like.

use std::fmt::Write;

use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;

use crate::Units;
use crate::weather::Conditions;

/// Each placeholder of a date, its name for a photo's, and its `strftime` form.
const DATES: [(&str, &str, &str); 9] = [
    ("time", "photoTime", "%H:%M:%S"),
    ("time12", "photoTime12", "%-I:%M:%S %p"),
    ("hm", "photoHm", "%H:%M"),
    ("hm12", "photoHm12", "%-I:%M %p"),
    ("date", "photoDate", "%B %-d, %-Y"),
    ("weekday", "photoWeekday", "%A"),
    ("month", "photoMonth", "%B"),
    ("day", "photoDay", "%-d"),
    ("year", "photoYear", "%-Y"),
];

const NO_DATA: &str = "--";
const MPH_PER_M_PER_S: f64 = 3600.0 / 1609.344;

/// What placeholders are filled from.
#[derive(Clone, Copy, Debug)]
pub struct Facts<'a> {
    /// Local time.
    pub now: DateTime,
    /// Without this, weather placeholders stay as they are typed.
    pub weather: Option<WeatherFacts<'a>>,
    /// When the photo on show was taken, if that is known. Where there are no photos, their
    /// placeholders stay as they are typed.
    pub photo: Option<Option<DateTime>>,
}

/// What weather placeholders are filled from.
#[derive(Clone, Copy, Debug, Default)]
pub struct WeatherFacts<'a> {
    /// What is absent shows as `--`.
    pub conditions: Option<Conditions>,
    /// For `{place}`.
    pub place: &'a str,
    /// For `{temp}`, `{high}`, `{low}` and `{wind}`.
    pub units: Units,
}

impl Facts<'_> {
    /// The time alone.
    pub fn at(now: DateTime) -> Self {
        Self { now, weather: None, photo: None }
    }

    /// Replaces `out` with `text`, its placeholders filled in. Others stay as they are. It allocates
    /// only if `out` has to grow.
    pub fn expand(&self, text: &str, out: &mut String) {
        out.clear();
        let mut pieces = text.split('{');
        out.push_str(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once('}').filter(|(name, _)| self.write(name, out).is_some()) {
                Some((_, rest)) => out.push_str(rest),
                None => out.extend(["{", piece]),
            }
        }
    }

    /// Nothing, if `name` is no placeholder here.
    fn write(&self, name: &str, out: &mut String) -> Option<()> {
        let Some((own, _, form)) =
            DATES.iter().find(|(own, photo, _)| [own, photo].contains(&&name))
        else {
            return self.weather?.write(name, out);
        };
        let date = if *own == name { Some(self.now) } else { self.photo? };
        date.map_or(Some(()), |date| BrokenDownTime::from(date).format(form, out).ok())
    }
}

impl WeatherFacts<'_> {
    fn write(&self, name: &str, out: &mut String) -> Option<()> {
        let now = self.conditions.unwrap_or_default();
        let is_metric = self.units == Units::Metric;
        let fahrenheit = |celsius: Option<f64>| celsius.map(|celsius| celsius * 9.0 / 5.0 + 32.0);
        let degrees = |celsius| (if is_metric { celsius } else { fahrenheit(celsius) }, "°");
        let (number, unit) = match name {
            "temp" => degrees(now.temperature_c),
            "high" => degrees(now.high_c),
            "low" => degrees(now.low_c),
            "tempC" => (now.temperature_c, "°C"),
            "tempF" => (fahrenheit(now.temperature_c), "°F"),
            "wind" if is_metric => (now.wind_m_per_s, " m/s"),
            "wind" => (now.wind_m_per_s.map(|speed| speed * MPH_PER_M_PER_S), " mph"),
            "humidity" => (now.humidity_percent, "%"),
            "weather" => return out.write_str(now.sky.map_or(NO_DATA, |sky| sky.name())).ok(),
            "place" => return out.write_str(self.place).ok(),
            _ => return None,
        };
        match number {
            Some(number) => write!(out, "{}{unit}", number.round() as i64).ok(),
            None => out.write_str(NO_DATA).ok(),
        }
    }
}
