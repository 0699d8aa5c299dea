//! What the analysis gives: named fields for people, and the same bytes as 80 `vec4` for GPUs.

use std::ops::{Index, Range};

use bytemuck::{Pod, Zeroable};

use crate::spectrum::hz_at;

/// The state of the music at one moment. Every value is from 0 to 1 but [`Beat::count`], and all
/// are exactly 0 in silence.
///
/// An *envelope* jumps on a hit and then falls by e^(−6t), which is to a tenth in 0.4 s.
///
/// ```
/// let frame = phosphor_music::Frame::default();
/// assert_eq!(phosphor_music::bytemuck::bytes_of(&frame).len(), 1280); // for a uniform buffer
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    /// 128 bins from 141 Hz to 8.9 kHz on a logarithmic scale, with only what stands out of the mix
    /// left in. Quiet and loud music fill the same range. This is the one to draw.
    pub spectrum: [f32; 128],
    /// The same bins, not cleaned: -100 to -30 dB, tilted a little towards the treble.
    pub raw: [f32; 128],
    /// An envelope for each four bins of the cleaned spectrum.
    pub hits: [f32; 32],
    /// How loud it really is.
    pub level: Level,
    /// Hits in the bass, the mids and the treble.
    pub beat: Beat,
    /// The level of each named band, within its own recent range. `all` is their mean.
    pub bands: Bands,
    /// An envelope for each named band, which fires on any sudden rise. `all` is the strongest.
    pub onsets: Bands,
    /// An envelope for each drum.
    pub drums: Drums,
    /// Where in the spectrum things are happening.
    pub peak: Peak,
}

impl Frame {
    /// All the fields in order, as a shader's uniforms take them.
    pub fn as_vec4s(&self) -> &[[f32; 4]; 80] {
        bytemuck::cast_ref(self)
    }

    /// The frequency in Hz at a position in the spectrum, from 0 to 1. Bin `i` is at `(i + 0.5) / 128`.
    ///
    /// ```
    /// assert_eq!(phosphor_music::Frame::hz_at(0.5).round(), 1119.0);
    /// ```
    pub fn hz_at(position: f32) -> f32 {
        hz_at(position.into()) as f32
    }
}

/// Silence.
impl Default for Frame {
    fn default() -> Self {
        Self::zeroed()
    }
}

/// Loudness, with no automatic gain. It rises at 30 a second and falls at 6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Level {
    /// 20 to 250 Hz.
    pub bass: f32,
    /// 250 Hz to 4 kHz.
    pub mids: f32,
    /// 4 to 16 kHz.
    pub treble: f32,
    /// The mean of the three.
    pub overall: f32,
}

/// The onset envelopes of the named bands, in three groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Beat {
    /// The stronger of sub and punch.
    pub bass: f32,
    /// The stronger of low mid and mid.
    pub mid: f32,
    /// The stronger of high and air.
    pub treble: f32,
    /// Bass hits so far, at most one in 80 ms. It wraps at 65536, and silence clears it.
    pub count: f32,
}

/// A value for each named band. Index it with a [`Band`], or use the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bands {
    /// 20 to 60 Hz.
    pub sub: f32,
    /// 60 to 150 Hz.
    pub punch: f32,
    /// 150 to 400 Hz.
    pub low_mid: f32,
    /// 400 Hz to 2 kHz.
    pub mid: f32,
    /// 2 to 5 kHz.
    pub presence: f32,
    /// 5 to 10 kHz.
    pub high: f32,
    /// 10 to 20 kHz.
    pub air: f32,
    /// The seven together.
    pub all: f32,
}

impl Index<Band> for Bands {
    type Output = f32;

    fn index(&self, band: Band) -> &f32 {
        &bytemuck::cast_ref::<_, [f32; 8]>(self)[band as usize]
    }
}

/// One of the bands that a mixing engineer names.
///
/// ```
/// use phosphor_music::{Band, Frame};
///
/// assert_eq!(Band::Punch.hz(), 60.0..150.0);
/// assert!(Band::ALL.iter().all(|&band| Frame::default().bands[band] == 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the field of its name in `Bands`")]
pub enum Band {
    Sub,
    Punch,
    LowMid,
    Mid,
    Presence,
    High,
    Air,
}

impl Band {
    /// The seven, from low to high.
    pub const ALL: [Self; 7] =
        [Self::Sub, Self::Punch, Self::LowMid, Self::Mid, Self::Presence, Self::High, Self::Air];

    /// Its edges. At low sample rates a band ends at 0.45 of the rate, and one above that stays 0.
    pub fn hz(self) -> Range<f32> {
        const EDGES_HZ: [f32; 8] = [20.0, 60.0, 150.0, 400.0, 2_000.0, 5_000.0, 10_000.0, 20_000.0];
        EDGES_HZ[self as usize]..EDGES_HZ[self as usize + 1]
    }
}

/// An envelope for each drum. It jumps to between 0.3 and 1, which is the track's usual hit. Several
/// can fire at once, and toms are none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Drums {
    /// The bass drum.
    pub kick: f32,
    /// The snare, side sticks and claps.
    pub snare: f32,
    /// The hi-hat, closed or open.
    pub hihat: f32,
    /// Rides and crashes. It fires up to 150 ms late, once the stroke is heard to ring.
    pub cymbal: f32,
}

/// Two points that glide across the spectrum. [`Frame::hz_at`] turns a position into a frequency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Peak {
    /// Where hits are landing.
    pub position: f32,
    /// How hard. It fades at 4 a second.
    pub strength: f32,
    /// Where the cleaned spectrum is highest.
    pub dominant: f32,
    /// How high. It fades at 4 a second.
    pub dominant_level: f32,
}
