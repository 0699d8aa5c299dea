//! Audio files, and the `--audio` flag.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use phosphor_player::inputs::{self, Audio, Recording};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::options::between;

/// A file's content is not audio that can be analysed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot listen to {}: {reason}", path.display())]
pub(crate) struct BadAudio {
    path: PathBuf,
    reason: String,
}

/// Where a file that is being played leaves word of damage further in.
#[derive(Clone, Default)]
pub(crate) struct Damage(Arc<OnceLock<BadAudio>>);

impl Damage {
    pub(crate) fn check(&self) -> Result<()> {
        self.0.get().map_or(Ok(()), |damage| Err(damage.clone().into()))
    }
}

#[derive(clap::Args)]
pub(crate) struct Cleaning {
    /// How much the spectrum is cleaned, from 0 for the raw one to 1
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = between(0.0, 1.0), help_heading = "Music")]
    pub noise_reduction: f64,
}

impl Default for Cleaning {
    fn default() -> Self {
        Self { noise_reduction: 1.0 }
    }
}

impl Cleaning {
    /// The inputs for `--audio choice`, which is `none`, `sample` or a file.
    pub(crate) fn inputs(&self, choice: Option<&Path>, damage: &Damage) -> Result<inputs::Config> {
        let audio = match choice {
            None => Audio::Loopback,
            Some(word) if word.as_os_str() == "none" => Audio::None,
            Some(word) if word.as_os_str() == "sample" => Audio::Recording(Recording::sample()),
            Some(path) => Audio::Recording(open(path, damage)?),
        };
        Ok(inputs::Config { audio, noise_reduction: self.noise_reduction as f32 })
    }
}

/// A file that is decoded as it is played, however long it is.
pub(crate) fn open(path: &Path, damage: &Damage) -> Result<Recording> {
    let file = File::open(path).and_then(|file| {
        if path.is_dir() { Err(std::io::ErrorKind::IsADirectory.into()) } else { Ok(file) }
    });
    let file = file.with_context(|| format!("cannot read {}", path.display()))?;
    let path = path.to_owned();
    let bad = move |reason: String| BadAudio { path: path.clone(), reason };

    let mut decoder = Decoder::new(file).map_err(|error| {
        bad(format!("it is not WAV, FLAC, MP3, Ogg Vorbis, AAC or AIFF ({error})"))
    })?;
    let first = decoder.next().map_err(|error| bad(error.to_string()))?;
    let (rate, channels) = first.ok_or_else(|| bad("it holds no sound".into()))?;
    let (refusal, damage, mut index) = (bad.clone(), damage.clone(), 0);
    let samples = std::iter::from_fn(move || {
        while index == decoder.samples.len() {
            index = 0;
            let reason = match decoder.next() {
                Ok(format) if format? == (rate, channels) => continue,
                Ok(_) => "its sample rate or channels change part of the way in".into(),
                Err(error) => format!("it is cut short or damaged ({error})"),
            };
            damage.0.get_or_init(|| bad(reason));
            return None;
        }
        index += 1;
        Some(decoder.samples[index - 1])
    });
    Ok(Recording::new(rate, channels, samples.fuse())
        .map_err(|error| refusal(error.to_string()))?)
}

struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The latest packet, interleaved.
    samples: Vec<f32>,
}

impl Decoder {
    fn new(file: File) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let reader = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let (track, codec) = Self::codec(&*reader)?;
        Ok(Self { reader, codec, track, samples: Vec::new() })
    }

    fn codec(reader: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>), Error> {
        let track = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
        let (id, params) = track.ok_or(Error::Unsupported("no audio track"))?;
        Ok((id, symphonia::default::get_codecs().make_audio_decoder(params, &Default::default())?))
    }

    /// Decodes a packet, and gives its rate and channels; nothing at the end.
    fn next(&mut self) -> Result<Option<(u32, usize)>, Error> {
        self.samples.clear();
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => match self
                    .codec
                    .decode(&packet)
                {
                    Ok(audio) => {
                        self.samples.resize(audio.samples_interleaved(), 0.0);
                        audio.copy_to_slice_interleaved(&mut self.samples);
                        return Ok(Some((audio.spec().rate(), audio.spec().channels().count())));
                    }
                    // Players skip a bad packet, and an MP3 that was cut out of another starts with some.
                    Err(Error::DecodeError(_)) => {}
                    Err(error) => return Err(error),
                },
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                Err(Error::ResetRequired) => (self.track, self.codec) = Self::codec(&*self.reader)?,
                Err(error) => return Err(error),
            }
        }
    }
}
