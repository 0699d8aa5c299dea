//! `phosphor places`

use anyhow::Result;
use phosphor_player::inputs::place::{self, Place};

use crate::output::{print, say};

const MOST_PLACES: usize = 10;

/// Find a city for --location
///
/// It lists the best matches, the one that --location would take first. It uses no network.
#[derive(clap::Args)]
pub(crate) struct Places {
    /// All or the start of a name. A region or a country may follow
    #[arg(required = true)]
    name: Vec<String>,
}

impl Places {
    pub(crate) fn run(self) -> Result<()> {
        let name = self.name.join(" ");
        let cities = place::search(&name, MOST_PLACES);
        if cities.is_empty() {
            return match name.parse::<Place>() {
                Ok(place) => print(format_args!("{place}\n")),
                Err(error) => Err(error.into()),
            };
        }
        for city in cities {
            let position = format!("{},{}", city.latitude, city.longitude);
            print(format_args!("{position:<16}{}\n", city.place()))?;
        }
        say(place::CREDIT);
        Ok(())
    }
}
