//! The ring between a device and a frame, and what to hear when it is empty or too full.

use std::time::{Duration, Instant};

use rtrb::{Consumer, Producer, RingBuffer};

/// Packets come every 10 ms or so. A shorter wait would turn their jitter into gaps, and gaps into beats.
const SILENT_AFTER: Duration = Duration::from_millis(100);
const MOST_BACKLOG: Duration = Duration::from_millis(250);
const RING: Duration = Duration::from_secs(1);

/// How an output's samples are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Samples a second in each channel.
    pub rate: u32,
    /// How many channels are interleaved.
    pub channels: usize,
}

impl Format {
    /// The samples of all channels in this time.
    fn samples(self, time: Duration) -> usize {
        (time.as_secs_f64() * f64::from(self.rate)).round() as usize * self.channels
    }
}

/// The device's end.
pub(super) struct Tap {
    ring: Producer<f32>,
    channels: usize,
}

impl Tap {
    /// Takes whole sets of channels, and drops what there is no room for.
    pub(super) fn write(&mut self, samples: impl ExactSizeIterator<Item = f32>) {
        let count = samples.len().min(self.ring.slots()) / self.channels * self.channels;
        if let Ok(room) = self.ring.write_chunk_uninit(count) {
            room.fill_from_iter(samples);
        }
    }
}

/// The frame's end.
#[derive(Debug)]
pub(super) struct Stream {
    ring: Consumer<f32>,
    format: Format,
    last_packet: Instant,
    /// How far past that packet zeros have been given.
    padded: Duration,
}

impl Stream {
    pub(super) fn new(format: Format, now: Instant) -> (Tap, Self) {
        let (producer, ring) = RingBuffer::new(format.samples(RING));
        (
            Tap { ring: producer, channels: format.channels },
            Self { ring, format, last_packet: now, padded: Duration::ZERO },
        )
    }

    pub(super) fn read(&mut self, now: Instant, mut hear: impl FnMut(Format, &[f32])) {
        const ZEROS: &[f32] = &[0.0; 2048];
        let (format, waiting) = (self.format, self.ring.slots());
        // A full ring has been dropping the newest samples, so all of it is old.
        let stale = if waiting == self.ring.buffer().capacity() {
            waiting
        } else {
            waiting.saturating_sub(format.samples(MOST_BACKLOG))
        };
        if let Ok(chunk) = self.ring.read_chunk(stale) {
            chunk.commit_all();
        }
        if let Ok(chunk) = self.ring.read_chunk(waiting - stale) {
            let (first, second) = chunk.as_slices();
            [first, second]
                .into_iter()
                .filter(|piece| !piece.is_empty())
                .for_each(|piece| hear(format, piece));
            chunk.commit_all();
        }

        let quiet = now.saturating_duration_since(self.last_packet);
        if waiting > 0 {
            (self.last_packet, self.padded) = (now, Duration::ZERO);
        } else if quiet >= SILENT_AFTER {
            let owed = format.samples(quiet.saturating_sub(self.padded).min(MOST_BACKLOG));
            let piece = ZEROS.len() / format.channels * format.channels;
            (0..owed)
                .step_by(piece.max(1))
                .for_each(|done| hear(format, &ZEROS[..piece.min(owed - done)]));
            self.padded = quiet;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_is_not_silence_but_a_longer_gap_is_and_a_backlog_is_dropped() {
        let start = Instant::now();
        let (mut tap, mut stream) = Stream::new(Format { rate: 8_000, channels: 2 }, start);
        // How many samples are heard at this time, and the first of them.
        let mut heard = |ms, written: usize| {
            tap.write((0..written).map(|index| 1.0 + index as f32));
            let mut all = Vec::new();
            stream.read(start + Duration::from_millis(ms), |_, samples| {
                all.extend_from_slice(samples)
            });
            (all.len(), all.first().copied())
        };
        assert_eq!(heard(10, 160), (160, Some(1.0)));
        assert_eq!(heard(100, 0), (0, None));
        assert_eq!(heard(130, 0), (1_920, Some(0.0)));
        assert_eq!(heard(140, 0), (160, Some(0.0)));
        assert_eq!(heard(60_000, 0), (4_000, Some(0.0)));
        assert_eq!(heard(60_500, 8_000), (4_000, Some(4_001.0)));
        assert_eq!(heard(70_000, 99_999), (0, None));
        assert_eq!(heard(70_010, 160), (160, Some(1.0)));
    }
}
