//! Running the inputs that a scene lists, and no others.

use std::collections::BTreeSet;

use phosphor_format::manifest::Input;
use phosphor_format::values::{FrameValues, sun_by_clock};
use phosphor_format::{Manifest, Params};

use crate::listener::Listener;
use crate::place::Place;
use crate::weather::{Conditions, Forecast};
use crate::{Config, Event, Moment, Units, Weather};

/// The live inputs of the scene that is playing.
///
/// For each scene call [`begin`](Self::begin), and for each frame [`fill`](Self::fill) and then
/// [`fill_text`](Self::fill_text).
#[derive(Debug)]
pub struct Inputs {
    config: Config,
    listed: BTreeSet<Input>,
    listener: Listener,
    #[cfg(feature = "system")]
    system: Option<crate::system::Watch>,
    #[cfg(feature = "weather")]
    weather: Option<crate::weather::Watch>,
    /// As of the last frame.
    conditions: Option<Conditions>,
    #[cfg(feature = "text")]
    texts: crate::text::Texts,
}

impl Inputs {
    /// Nothing runs until a scene asks for it.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            listed: BTreeSet::new(),
            listener: Listener::default(),
            #[cfg(feature = "system")]
            system: None,
            #[cfg(feature = "weather")]
            weather: None,
            conditions: None,
            #[cfg(feature = "text")]
            texts: Default::default(),
        }
    }

    /// Begins a scene: starts the inputs that it lists and stops the others. One that the scene
    /// before had too runs on unbroken.
    pub fn begin(&mut self, manifest: &Manifest) {
        self.listed.clone_from(&manifest.inputs);
        self.listener.begin(self.lists(Input::Audio), &self.config);
        #[cfg(feature = "system")]
        {
            let reads = self.lists(Input::System) && self.config.system == crate::System::Counters;
            self.system =
                reads.then(|| self.system.take().unwrap_or_else(crate::system::Watch::start));
        }
        self.watch_weather(false);
        #[cfg(feature = "text")]
        self.texts.begin(manifest);
    }

    /// Puts in `values` what the inputs are at this moment. It never waits, and allocates only for
    /// news.
    pub fn fill(&mut self, moment: &Moment, values: &mut FrameValues) {
        values.music = self.listener.hear(moment.time_s, &mut self.config.audio);

        #[cfg(feature = "system")]
        {
            let load = self.system.as_mut().map(|system| system.latest());
            values.system = load.unwrap_or_default().to_vec4();
        }

        let place = self.config.place.as_ref().filter(|_| self.lists(Input::Location));
        values.location = place
            .map_or([0.0; 3], |place| [place.latitude() as f32, place.longitude() as f32, 1.0]);
        values.sun = place.map_or_else(
            || sun_by_clock(moment.date()[3]),
            |place| place.sun(moment.now).to_vec2(),
        );

        self.conditions = self.forecast().and_then(|forecast| forecast.at(moment.now));
        Conditions::fill(self.conditions.as_ref(), values);
    }

    /// Puts in `values` the textures of the text params, none over `most_side` texels wide. Live, a
    /// text that has changed stays as it was until the new one is drawn.
    #[cfg_attr(not(feature = "text"), expect(unused_variables))]
    pub fn fill_text(
        &mut self,
        moment: &Moment,
        params: &Params,
        most_side: u32,
        values: &mut FrameValues,
    ) {
        #[cfg(feature = "text")]
        {
            use crate::text::{Facts, WeatherFacts};
            let weather = self.lists(Input::Weather).then(|| WeatherFacts {
                conditions: self.conditions,
                place: self.config.place.as_ref().map_or("", Place::name),
                units: self.config.units,
            });
            let photo = params.scene().manifest().photo.map(|_| None);
            let facts = Facts { now: moment.local, weather, photo };
            self.texts.fill(&facts, moment.is_live, params, most_side, &self.config);
            self.texts.lend(&mut values.texts);
        }
    }

    /// Whether a text is still being drawn. A host that has paused should repaint until it is not.
    pub fn is_busy(&self) -> bool {
        #[cfg(feature = "text")]
        if self.texts.is_busy() {
            return true;
        }
        false
    }

    /// The choices in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Changes [`Config::noise_reduction`].
    pub fn set_noise_reduction(&mut self, share: f32) {
        self.config.noise_reduction = share;
        if let Some(analyzer) = &mut self.listener.analyzer {
            analyzer.set_noise_reduction(share);
        }
    }

    /// Changes [`Config::place`]. The old place's forecast is dropped at once.
    pub fn set_place(&mut self, place: Option<Place>) {
        if self.config.place != place {
            self.config.place = place;
            self.watch_weather(true);
        }
    }

    /// Changes [`Config::weather`].
    pub fn set_weather(&mut self, weather: Weather) {
        self.config.weather = weather;
        self.watch_weather(true);
    }

    /// Changes [`Config::units`].
    pub fn set_units(&mut self, units: Units) {
        self.config.units = units;
    }

    /// Records the user's answer to [`Event::FontNeedsConsent`].
    #[cfg(feature = "google-fonts")]
    pub fn set_may_download_fonts(&mut self, may_download: bool) {
        self.config.google_fonts.may_download = may_download;
        self.texts.look_again();
    }

    /// The next piece of news. Each is given once.
    pub fn take_event(&mut self) -> Option<Event> {
        let event = self.listener.take_event();
        #[cfg(feature = "weather")]
        let event = event.or_else(|| self.weather.as_mut()?.take_event());
        #[cfg(feature = "text")]
        let event = event.or_else(|| self.texts.take_event());
        event
    }

    fn lists(&self, input: Input) -> bool {
        self.listed.contains(&input)
    }

    fn forecast(&mut self) -> Option<&Forecast> {
        match &self.config.weather {
            Weather::None => None,
            Weather::Forecast(forecast) => self.lists(Input::Weather).then_some(forecast),
            #[cfg(feature = "weather")]
            Weather::MetNorway(_) => self.weather.as_mut()?.latest(),
        }
    }

    #[cfg_attr(not(feature = "weather"), expect(unused_variables))]
    fn watch_weather(&mut self, afresh: bool) {
        self.conditions = None;
        #[cfg(feature = "weather")]
        {
            let running = self.weather.take().filter(|_| !afresh);
            if let (Weather::MetNorway(client), Some(place), true) =
                (&self.config.weather, &self.config.place, self.lists(Input::Weather))
            {
                self.weather = running.or_else(|| Some(client.clone().watch(place.clone())));
            }
        }
    }
}
