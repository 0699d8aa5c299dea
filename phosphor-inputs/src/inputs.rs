//! Running the inputs that a scene lists, and no others.

use phosphor_format::Manifest;
use phosphor_format::manifest::Input;
use phosphor_format::values::{FrameValues, MUSIC_VEC4S};
use phosphor_music::{Analyzer, SampleMusic};

#[cfg(feature = "audio")]
use crate::Loopback;
use crate::Recording;

/// What scenes with the `audio` input listen to.
#[derive(Debug, Default)]
#[non_exhaustive]
pub enum Audio {
    /// Silence.
    #[cfg_attr(not(feature = "audio"), default)]
    None,
    /// What the machine is playing. It is the default.
    #[cfg(feature = "audio")]
    #[default]
    Loopback,
    /// This, at the pace of the scenes' own time.
    Recording(Recording),
}

/// Where inputs come from.
#[derive(Debug)]
pub struct Config {
    /// What scenes listen to.
    pub audio: Audio,
    /// How much `iMusicSpectrum` is cleaned, from 0 to 1, the default.
    pub noise_reduction: f32,
}

impl Default for Config {
    fn default() -> Self {
        Self { audio: Audio::default(), noise_reduction: 1.0 }
    }
}

/// Something about an input that a user may want to know. None stops a scene.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Event {
    /// Capture has started, or has moved to another output.
    #[error("listening to {output}")]
    Listening {
        /// The output's name.
        output: String,
    },
    /// There is nothing to listen to. It counts as silence, and capture goes on trying.
    #[error("cannot hear what the machine plays: {reason}")]
    Deaf {
        /// Why not.
        reason: String,
    },
}

/// The live inputs of the scene that is playing.
#[derive(Debug)]
pub struct Inputs {
    config: Config,
    /// Only while a scene listens.
    analyzer: Option<Analyzer>,
    #[cfg(feature = "audio")]
    loopback: Option<Loopback>,
    /// How far a recording had come at time 0 of this scene, and has come now.
    start_s: f64,
    now_s: f64,
}

impl Inputs {
    /// Nothing runs until a scene asks for it.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            analyzer: None,
            #[cfg(feature = "audio")]
            loopback: None,
            start_s: 0.0,
            now_s: 0.0,
        }
    }

    /// Begins a scene: starts the inputs that it lists and stops the others. One that the scene
    /// before had too runs on unbroken.
    pub fn begin(&mut self, manifest: &Manifest) {
        self.start_s = self.now_s;
        let listens =
            manifest.inputs.contains(&Input::Audio) && !matches!(self.config.audio, Audio::None);
        if listens == self.analyzer.is_some() {
            return;
        }
        let config =
            phosphor_music::Config { noise_reduction: self.config.noise_reduction, tempo: false };
        self.analyzer = listens
            .then(|| Analyzer::with_config(SampleMusic::default().rate(), 1, config).ok())
            .flatten();
        #[cfg(feature = "audio")]
        {
            self.loopback =
                (listens && matches!(self.config.audio, Audio::Loopback)).then(Loopback::start);
        }
    }

    /// Puts in `values` what the inputs are at this time of the scene. It never waits for a device.
    pub fn fill(&mut self, time_s: f64, values: &mut FrameValues) {
        let Some(analyzer) = &mut self.analyzer else {
            values.music = [[0.0; 4]; MUSIC_VEC4S];
            return;
        };
        if let Audio::Recording(recording) = &mut self.config.audio {
            self.now_s = self.now_s.max(self.start_s + time_s);
            recording.play_to(self.now_s, analyzer);
        }
        #[cfg(feature = "audio")]
        if let Some(loopback) = &mut self.loopback {
            loopback.feed(analyzer);
        }
        values.music = *analyzer.frame().as_vec4s();
    }

    /// Changes [`Config::noise_reduction`].
    pub fn set_noise_reduction(&mut self, share: f32) {
        self.config.noise_reduction = share;
        if let Some(analyzer) = &mut self.analyzer {
            analyzer.set_noise_reduction(share);
        }
    }

    /// The latest news of an input, once.
    pub fn take_event(&mut self) -> Option<Event> {
        #[cfg(feature = "audio")]
        if let Some(loopback) = &mut self.loopback {
            return loopback.take_event();
        }
        None
    }
}
