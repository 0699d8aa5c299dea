//! A place on Earth: found by name or by coordinates, with no network, and the sun as seen from it.
//!
//! ```
//! use phosphor_inputs::place::Place;
//!
//! let tromso: Place = "69.65 N, 18.96 E".parse()?;
//! let midnight_in_june = "2026-06-21T22:45:00Z".parse()?;
//! assert_eq!(tromso.sun(midnight_in_june).elevation.round(), 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cities")]
mod cities;
mod coordinates;
#[cfg(feature = "cities")]
mod fold;
mod sun;

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;

#[cfg(feature = "cities")]
pub use self::cities::{CREDIT, City, search};
pub use self::sun::Sun;

/// A position, and the name of its city if it has one.
///
/// It parses from a city (`Paris, TX`; the largest, if several fit) or from coordinates as maps
/// write them: `-33.9,151.2`, `33,9 S 151,2 E` or `33°54′S 151°12′E`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    name: String,
    /// The region and the country, each after a comma.
    whereabouts: String,
    latitude: f64,
    longitude: f64,
}

/// Why there is no such place.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// A coordinate is off the globe.
    #[error(
        "{latitude}, {longitude} is off the globe: latitude comes first, from -90 to 90, and then \
        longitude, from -180 to 180"
    )]
    OffTheGlobe {
        /// As given.
        latitude: f64,
        /// As given.
        longitude: f64,
    },
    /// It is not a pair of coordinates, and does not look like a name.
    #[error("write a city, or a latitude and a longitude such as 48.85,2.35")]
    NotCoordinates,
    /// No city has that name.
    #[error("no such city is listed; {}", advice(nearest))]
    NoSuchCity {
        /// The full names of a few that are like it.
        nearest: Vec<String>,
    },
}

fn advice(nearest: &[String]) -> String {
    match nearest {
        [] => "name a larger town nearby, or write coordinates such as 48.85,2.35".into(),
        _ => format!("did you mean \"{}\"?", nearest.join("\" or \"")),
    }
}

impl Place {
    /// A place with no name, in degrees north and east.
    ///
    /// # Errors
    /// [`PlaceError::OffTheGlobe`].
    pub fn new(latitude: f64, longitude: f64) -> Result<Self, PlaceError> {
        (latitude.abs() <= 90.0 && longitude.abs() <= 180.0)
            .then(|| Self { name: String::new(), whereabouts: String::new(), latitude, longitude })
            .ok_or(PlaceError::OffTheGlobe { latitude, longitude })
    }

    /// The same position, called `name`.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), whereabouts: String::new(), ..self }
    }

    /// What `{place}` shows. It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Degrees north, from -90 to 90.
    pub fn latitude(&self) -> f64 {
        self.latitude
    }

    /// Degrees east, from -180 to 180.
    pub fn longitude(&self) -> f64 {
        self.longitude
    }

    /// Where the sun is seen from here.
    pub fn sun(&self, now: Timestamp) -> Sun {
        Sun::new(self.latitude, self.longitude, now)
    }
}

impl FromStr for Place {
    type Err = PlaceError;

    fn from_str(text: &str) -> Result<Self, PlaceError> {
        if let Some([latitude, longitude]) = coordinates::parse(text) {
            return Self::new(latitude, longitude);
        }
        #[cfg(feature = "cities")]
        if coordinates::looks_like_a_name(text) {
            let mut nearest = search(text, 3);
            if let Some(city) = nearest.first().filter(|city| city.is_exact) {
                return Ok(city.place());
            }
            // The name may be right, and what follows it not understood.
            if let Some((name, _)) = text.split_once(',').filter(|_| nearest.is_empty()) {
                nearest = search(name, 3);
            }
            let nearest = nearest.iter().map(|city| city.place().to_string()).collect();
            return Err(PlaceError::NoSuchCity { nearest });
        }
        Err(PlaceError::NotCoordinates)
    }
}

/// Its name, region and country; or else its coordinates.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => f.pad(&format!("{},{}", self.latitude, self.longitude)),
            name => f.pad(&format!("{name}{}", self.whereabouts)),
        }
    }
}
