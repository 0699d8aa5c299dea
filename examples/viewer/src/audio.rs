//! Audio files, and the `--audio` flag.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use phosphor_player::inputs::{self, Audio, Recording};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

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
        Ok(inputs::Config {
            audio,
            noise_reduction: self.noise_reduction as f32,
            ..Default::default()
        })
    }
}

/// A file that is decoded as it is played, however long it is.
pub(crate) fn open(path: &Path, damage: &Damage) -> Result<Recording> {
    let file = File::open(path).and_then(|file| {
        if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { Ok(file) }
    });
    let file = file.with_context(|| format!("cannot read {}", path.display()))?;
    let path = path.to_owned();
    let bad = move |reason: String| BadAudio { path: path.clone(), reason };

    let mut decoder = Decoder::new(file).map_err(|error| {
        bad(format!("it is damaged, or not WAV, FLAC, MP3, Ogg Vorbis, AAC or AIFF ({error})"))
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

/// What is written to a pipe cannot say how long it will be, and claims 2 GB or more.
const PLACEHOLDER_SAMPLES: u64 = 260_000_000;
/// Containers round their timestamps. A longer gap than this is lost sound.
const LONGEST_GAP_S: f64 = 0.05;

struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The latest packet, interleaved.
    samples: Vec<f32>,
    /// When the latest packet ends, in the track's time base.
    end: Option<i64>,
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
        Ok(Self { reader, codec, track, samples: Vec::new(), end: None })
    }

    fn codec(reader: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>), Error> {
        let track = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
        let (id, params) = track.ok_or(Error::Unsupported("no audio track"))?;
        Ok((id, symphonia::default::get_codecs().make_audio_decoder(params, &Default::default())?))
    }

    fn track(&self) -> Option<&Track> {
        self.reader.tracks().iter().find(|track| track.id == self.track)
    }

    fn states_its_length(&self) -> bool {
        let samples = |track: &Track| {
            let channels = track.codec_params.as_ref()?.audio()?.channels.as_ref()?.count();
            track.num_frames?.checked_mul(channels as u64)
        };
        self.track().and_then(samples).is_some_and(|samples| samples < PLACEHOLDER_SAMPLES)
    }

    /// Readers pass over damage in silence, which would bring all that follows it too early.
    fn check_follows_on(&mut self, packet: &Packet) -> Result<(), Error> {
        let start = packet.pts.get();
        let end = self.end.replace(start.saturating_add_unsigned(packet.dur.get()));
        let gap_s = end.zip(self.track().and_then(|track| track.time_base)).map(|(end, base)| {
            start.saturating_sub(end) as f64 * f64::from(base.numer.get())
                / f64::from(base.denom.get())
        });
        if gap_s > Some(LONGEST_GAP_S) {
            Err(Error::DecodeError("a stretch is missing"))
        } else {
            Ok(())
        }
    }

    /// Decodes a packet, and gives its rate and channels; nothing at the end.
    fn next(&mut self) -> Result<Option<(u32, usize)>, Error> {
        self.samples.clear();
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => {
                    match self.codec.decode(&packet) {
                        Ok(audio) => {
                            self.samples.resize(audio.samples_interleaved(), 0.0);
                            audio.copy_to_slice_interleaved(&mut self.samples);
                            let format = (audio.spec().rate(), audio.spec().channels().count());
                            return self.check_follows_on(&packet).map(|()| Some(format));
                        }
                        // Players skip a bad packet, and an MP3 that was cut out of another starts with some.
                        Err(Error::DecodeError(_)) => {}
                        Err(error) => return Err(error),
                    }
                }
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                Err(Error::IoError(error))
                    if error.kind() == ErrorKind::UnexpectedEof && !self.states_its_length() =>
                {
                    return Ok(None);
                }
                Err(Error::ResetRequired) => {
                    (self.track, self.codec) = Self::codec(&*self.reader)?;
                    self.end = None;
                }
                Err(error) => return Err(error),
            }
        }
    }
}
