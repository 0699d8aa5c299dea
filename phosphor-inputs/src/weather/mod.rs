//! The weather, from MET Norway's Locationforecast 2.0.
//!
//! A [`Forecast`] is a reply that has been read, and gives the [`Conditions`] at any time that it
//! covers. With the feature `weather`, `MetNorway` fetches one within the service's terms.

#[cfg(feature = "weather")]
mod cache;
#[cfg(feature = "weather")]
mod client;
mod conditions;
mod forecast;
#[cfg(feature = "weather")]
mod watch;

#[cfg(feature = "weather")]
pub use self::client::{MetNorway, Problem, Update};
pub use self::conditions::{Conditions, Sky};
pub use self::forecast::{Forecast, ForecastError};
#[cfg(feature = "weather")]
pub use self::watch::Watch;

/// The licence asks that this be shown to whoever sees the weather.
pub const CREDIT: &str =
    "Data from MET Norway, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)";
