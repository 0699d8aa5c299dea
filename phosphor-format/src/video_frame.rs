//! One picture of a video, as decoders give it.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

/// How a video's pictures are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoFormat {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// Whether Cb and Cr have half as many pixels each way, rounded up: 4:2:0 rather than 4:4:4.
    pub is_subsampled: bool,
    /// The shares of red and of blue in Y′: 0.2126 and 0.0722 for BT.709.
    pub matrix: [f32; 2],
    /// Whether black is 0 and white 255, rather than 16 and 235.
    pub is_full_range: bool,
    /// What the values stand for.
    pub transfer: Transfer,
}

/// What a video's red, green and blue stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transfer {
    /// Display values, which are shown as they are.
    #[default]
    Standard,
    /// High dynamic range in BT.2020's colours, as phones record it. It is mapped to display values.
    Hlg,
    /// The same, as films have it.
    Pq,
}

impl VideoFormat {
    /// The size of Y′, of Cb and of Cr.
    pub fn plane_sizes(&self) -> [[u32; 2]; 3] {
        let chroma = self.size.map(|side| side.div_ceil(if self.is_subsampled { 2 } else { 1 }));
        [self.size, chroma, chroma]
    }

    fn plane_bytes(&self) -> [usize; 3] {
        self.plane_sizes().map(|[width, height]| width as usize * height as usize)
    }
}

/// One picture of a video: planes of Y′, Cb and Cr, a byte a pixel, top row first. The GPU turns it
/// into `u_video`, which costs far less than doing so before the upload.
#[derive(Clone, PartialEq)]
pub struct VideoFrame {
    serial: u64,
    format: VideoFormat,
    bytes: Vec<u8>,
}

fn next_serial() -> u64 {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    SERIAL.fetch_add(1, Ordering::Relaxed)
}

impl VideoFrame {
    /// One whose bytes are all 0.
    pub fn new(format: VideoFormat) -> Self {
        Self { serial: next_serial(), format, bytes: vec![0; format.plane_bytes().iter().sum()] }
    }

    /// How it is stored.
    pub fn format(&self) -> &VideoFormat {
        &self.format
    }

    /// Y′, Cb and Cr.
    pub fn planes(&self) -> [&[u8]; 3] {
        let [luma, chroma, _] = self.format.plane_bytes();
        [&self.bytes[..luma], &self.bytes[luma..][..chroma], &self.bytes[luma + chroma..]]
    }

    /// The three planes end to end, to write another picture into.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.serial = next_serial();
        &mut self.bytes
    }

    /// Two frames with the same number hold the same picture. A renderer uploads when it changes.
    pub fn serial(&self) -> u64 {
        self.serial
    }
}

impl fmt::Debug for VideoFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VideoFrame({}, {:?})", self.serial, self.format)
    }
}
