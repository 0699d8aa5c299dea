//! News for the user.

use std::path::PathBuf;

use phosphor_format::Font;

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
    /// The forecast could not be renewed. The stored one, if there is one, is still used.
    #[cfg(feature = "weather")]
    #[error("cannot renew the weather forecast: {0}")]
    Weather(crate::weather::Problem),
    /// The forecast came, but the service is about to close this version.
    #[error(
        "MET Norway is retiring the forecast service that this program uses; look for an update"
    )]
    WeatherRetiring,
    /// A font is not at hand.
    #[error("`{font}` is drawn as `builtin:sans`: {reason}")]
    NoFont {
        /// The font that was asked for.
        font: Font,
        /// Why it is not at hand.
        reason: String,
    },
    /// A `google:` font has not been downloaded, and the user has not agreed to that. Ask them.
    #[error("`{font}` is drawn as `builtin:sans`: it has not been downloaded")]
    FontNeedsConsent {
        /// The font that was asked for.
        font: Font,
    },
    /// No font on the machine has some characters. Each is drawn as the font's mark for that.
    #[error("no font has the characters of {characters:?}; install one that does")]
    NoGlyphs {
        /// Each of them, once.
        characters: String,
    },
    /// A photo scene has no folder, and shows stand-in pictures.
    #[error("no folder of photos is chosen, so these are stand-ins")]
    NoFolder,
    /// A folder gives no photos. Stand-in pictures are shown until it does.
    #[error("there are no photos from {}, so these are stand-ins: {reason}", folder.display())]
    NoPhotos {
        /// The folder that was chosen.
        folder: PathBuf,
        /// Why not.
        reason: String,
    },
    /// A photo cannot be shown. Later ones are skipped without a word.
    #[error("{} is skipped, as will be any other that cannot be shown: {reason}", path.display())]
    BadPhoto {
        /// Its file.
        path: PathBuf,
        /// Why not.
        reason: String,
    },
    /// A folder has pictures in formats that are not read.
    #[error("only JPEG, PNG and WebP photos are shown, which leaves out {}", tally(counts))]
    PhotoFormatsSkipped {
        /// Each extension, in capitals, with its number of files.
        counts: Vec<(&'static str, usize)>,
    },
    /// A video scene has no file, and shows its backdrop.
    #[error("no video is chosen")]
    NoVideo,
    /// A video cannot be played. The scene shows its backdrop.
    #[cfg(feature = "video")]
    #[error("cannot play {}: {error}", path.display())]
    Video {
        /// Its file.
        path: PathBuf,
        /// Why not.
        error: crate::video::VideoError,
    },
}

fn tally(counts: &[(&str, usize)]) -> String {
    Vec::from_iter(counts.iter().map(|(ending, count)| format!("{count} {ending}"))).join(", ")
}
