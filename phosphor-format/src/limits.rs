//! Every limit of format 1. All are inclusive, and "chars" are Unicode scalar values.

use std::ops::RangeInclusive;

const KB: u64 = 1024;
const MB: u64 = 1024 * KB;

/// Bytes of a `.phosphor` zip.
pub const ZIP_BYTES: u64 = 20 * MB;
/// Entries in a zip, folders included.
pub const ZIP_ENTRIES: usize = 4096;
/// Bytes of all the entries of a zip, unpacked.
pub const UNPACKED_BYTES: u64 = 256 * MB;
/// Bytes of a paste bundle, with the message around it.
pub const BUNDLE_BYTES: u64 = 8 * MB;
/// Bytes of `manifest.json`.
pub const MANIFEST_BYTES: u64 = MB;
/// Bytes of one shader, as UTF-8 with LF line ends.
pub const SHADER_BYTES: u64 = 256 * KB;
/// Bytes of one shader as saved, which leaves room for UTF-16 and CRLF.
pub const SHADER_FILE_BYTES: u64 = 2 * MB;
/// Bytes of one image file.
pub const IMAGE_BYTES: u64 = 100 * MB;
/// Bytes of a shipped video.
pub const VIDEO_BYTES: u64 = 512 * MB;

/// Chars of a scene's `id`.
pub const ID_CHARS: usize = 64;
/// Chars of a scene's `name`.
pub const NAME_CHARS: usize = 48;
/// Chars of a scene's `description`.
pub const DESCRIPTION_CHARS: usize = 500;
/// Tags of a scene.
pub const TAGS: usize = 8;

/// Params of a scene.
pub const PARAMS: usize = 32;
/// Chars of a param's or a pass's `id`.
pub const SHORT_ID_CHARS: usize = 24;
/// Chars of a text param's value, before placeholders expand.
pub const TEXT_CHARS: usize = 64;
/// Suggestions of one text param.
pub const SUGGESTIONS: usize = 16;
/// Presets of a scene.
pub const PRESETS: usize = 16;
/// Chars of a preset's `name`.
pub const PRESET_NAME_CHARS: usize = 32;

/// Textures of a scene.
pub const TEXTURES: usize = 4;
/// Pixels on a side of a texture.
pub const TEXTURE_SIDE: u32 = 4096;
/// Text params and passes together.
pub const TEXTS_AND_PASSES: usize = 8;
/// Text params and passes together, in a transparent scene.
pub const TEXTS_AND_PASSES_TRANSPARENT: usize = 6;

/// Passes of a scene.
pub const PASSES: usize = 8;
/// `iterations` of one pass.
pub const ITERATIONS: RangeInclusive<u32> = 1..=64;
/// `iterations` of all passes together.
pub const TOTAL_ITERATIONS: u32 = 128;
/// `scale` of a pass.
pub const SCALE: RangeInclusive<f64> = 0.05..=1.0;
/// `resolution` of a pass, in pixels.
pub const RESOLUTION: RangeInclusive<u32> = 16..=2048;
/// Pixels on a side of a pass's buffer. A larger one is scaled down, which is no error.
pub const BUFFER_SIDE: u32 = 4096;

/// The least size of `preview.png`, in pixels.
pub const PREVIEW_SIZE: [u32; 2] = [640, 360];

/// A byte limit as people write it, such as `20 MB`.
pub(crate) fn shown(bytes: u64) -> String {
    if bytes >= MB { format!("{} MB", bytes / MB) } else { format!("{} KB", bytes / KB) }
}
