//! What a video is, and so what to ask ffmpeg for.

use std::path::Path;
use std::process::Stdio;

use phosphor_format::values::{Transfer, VideoFormat};
use serde_json::Value;

use super::{VideoError, program};

const BT601: [f32; 2] = [0.299, 0.114];
const BT709: [f32; 2] = [0.2126, 0.0722];

/// The first stream of pictures that is not cover art.
pub(super) const STREAM: &str = "V:0";

pub(super) struct Plan {
    pub format: VideoFormat,
    /// They give that format, and cost nothing for a video that has it already.
    pub filters: String,
    /// For the decoder; 0 leaves it to ffmpeg. Waking several for each frame costs a sixth more,
    /// and up to full HD at 30 frames a second, H.264 takes a small part of one core.
    pub threads: &'static str,
    /// Whether ffmpeg gives every frame again when it loops this container.
    pub can_loop: bool,
    /// Its length, from a container that states that exactly; and as near as any does, or else 0.
    pub length_s: Option<f64>,
    pub about_s: f64,
}

pub(super) fn probe(file: &Path, most_side: u32) -> Result<Plan, VideoError> {
    let unreadable = |error: std::io::Error| VideoError::Unreadable { reason: error.to_string() };
    // A pipe or a device might never answer.
    if !file.metadata().map_err(unreadable)?.is_file() {
        return Err(VideoError::NotAVideo);
    }
    std::fs::File::open(file).map_err(unreadable)?;
    let options = ["-select_streams", STREAM, "-show_streams", "-show_format", "-of", "json"];
    let output = program::start("ffprobe", &[], file, &options, Stdio::piped())?
        .wait_with_output()
        .map_err(VideoError::undecodable)?;
    let log = String::from_utf8_lossy(&output.stderr);
    let found: Value =
        serde_json::from_str(&String::from_utf8_lossy(&output.stdout)).unwrap_or_default();
    plan(&found["streams"][0], &found["format"], most_side).ok_or_else(|| {
        match log.lines().next() {
            _ if log.contains("not on whitelist") => VideoError::NotAVideo,
            Some(_) if found["format"].is_null() => {
                VideoError::undecodable("it is cut short, or is no video")
            }
            Some(line) => VideoError::undecodable(program::reason(line)),
            None => VideoError::undecodable("it has no pictures that this ffmpeg can read"),
        }
    })
}

/// The seconds in `01:02:03.5`.
fn clock(text: &str) -> Option<f64> {
    text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}

fn ratio(text: &str, mark: char) -> Option<f64> {
    let (above, below) = text.split_once(mark)?;
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|ratio| ratio.is_normal())
}

fn plan(stream: &Value, container: &Value, most_side: u32) -> Option<Plan> {
    let text = |field: &str| stream[field].as_str().unwrap_or_default();
    let [width, height] =
        ["width", "height"].map(|side| stream[side].as_f64().filter(|side| *side > 0.0));
    let (width, height, pixels) = (width?, height?, stream["pix_fmt"].as_str()?);

    let mut size = [width * ratio(text("sample_aspect_ratio"), ':').unwrap_or(1.0), height];
    // ffmpeg turns the picture before our filters see it.
    let sides = stream["side_data_list"].as_array().into_iter().flatten();
    if sides
        .filter_map(|data| data["rotation"].as_f64())
        .any(|degrees| (degrees.abs() % 180.0 - 90.0).abs() < 1.0)
    {
        size.reverse();
    }
    let scale = (f64::from(most_side.max(1)) / size[0].max(size[1])).min(1.0);
    let size = size.map(|side| (side * scale).round().max(1.0) as u32);

    let is_yuv =
        ["yuv", "nv", "p01", "uyvy", "yuyv"].iter().any(|family| pixels.starts_with(family));
    let is_full_range = !is_yuv || pixels.starts_with("yuvj") || text("color_range") == "pc";
    let is_subsampled = is_yuv && !pixels.contains("44") && !pixels.contains("422");
    let matrix = match text("color_space") {
        _ if !is_yuv => BT709,
        "bt709" => BT709,
        "bt470bg" | "smpte170m" => BT601,
        "bt2020nc" | "bt2020c" => [0.2627, 0.0593],
        "smpte240m" => [0.212, 0.087],
        "fcc" => [0.3, 0.11],
        // Players go by the size where a file does not say.
        _ if width >= 1280.0 || height > 576.0 => BT709,
        _ => BT601,
    };
    let transfer = match text("color_transfer") {
        "arib-std-b67" => Transfer::Hlg,
        "smpte2084" => Transfer::Pq,
        _ => Transfer::Standard,
    };

    let deinterlace =
        if ["tt", "bb", "tb", "bt"].contains(&text("field_order")) { "yadif," } else { "" };
    let range = if is_full_range { "pc" } else { "tv" };
    let colors = if is_yuv { format!("in_range={range}") } else { "out_color_matrix=bt709".into() };
    let planes = [
        if pixels.starts_with("yuvj") { "yuvj" } else { "yuv" },
        if is_subsampled { "420p" } else { "444p" },
    ];
    let is_in = |names: &[&str]| {
        container["format_name"]
            .as_str()
            .is_some_and(|own| names.iter().any(|name| own.starts_with(name)))
    };
    let seconds = |of: &Value| of["duration"].as_str()?.parse::<f64>().ok();
    // In ticks it is exact, so that loops do not drift.
    let length_s = stream["duration_ts"]
        .as_f64()
        .zip(ratio(text("time_base"), '/'))
        .map(|(ticks, tick_s)| ticks * tick_s);
    let pixels_per_s = width * height * ratio(text("avg_frame_rate"), '/').unwrap_or(60.0);
    let bits_per_s =
        container["bit_rate"].as_str().and_then(|rate| rate.parse().ok()).unwrap_or(f64::MAX);
    let is_light = text("codec_name") == "h264" && pixels_per_s < 65e6 && bits_per_s < 25e6;
    Some(Plan {
        can_loop: is_in(&["mov", "matroska", "gif", "flv", "asf"]),
        length_s: length_s.filter(|_| is_in(&["mov", "gif"])),
        about_s: seconds(stream)
            .or_else(|| clock(stream["tags"]["DURATION"].as_str()?))
            .or(seconds(container))
            .unwrap_or(0.0),
        threads: if is_light { "1" } else { "0" },
        format: VideoFormat { size, is_subsampled, matrix, is_full_range, transfer },
        filters: format!(
            "{deinterlace}scale={}:{}:{colors}:out_range={range},format={}",
            size[0],
            size[1],
            planes.concat()
        ),
    })
}
