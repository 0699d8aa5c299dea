//! WASAPI loopback, and Core Audio's tap: in cpal, an input stream on an output device.

use std::sync::mpsc;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Failure, Format, Link};

/// How often to look whether the default output is still this one. A stream does not follow it.
const WAKE: Duration = Duration::from_millis(500);

/// Captures until the default output has changed, or capture is no longer wanted.
pub(super) fn capture(link: &mut Link) -> Result<(), Failure> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no sound output")?;
    // On macOS, cpal would open those inputs instead of a tap.
    if device.supports_input() {
        return Err("the output has inputs too, and opening it would open its microphone".into());
    }
    let (id, config) = (device.id()?, device.default_output_config()?);
    let format = Format { rate: config.sample_rate(), channels: config.channels().into() };

    let (mut tap, stream) = Link::ring(format)?;
    let (failed, failure) = mpsc::sync_channel(1);
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            failed.try_send(()).ok();
        }
    };
    // Both systems mix in 32-bit floats.
    let capture = device.build_input_stream(
        config.into(),
        move |samples: &[f32], _: &_| tap.write(samples.iter().copied()),
        on_error,
        None,
    )?;
    capture.play()?;
    link.announce(device.description()?.name().into(), stream);

    let is_default =
        || host.default_output_device().and_then(|device| device.id().ok()).as_ref() == Some(&id);
    while failure.recv_timeout(WAKE) == Err(mpsc::RecvTimeoutError::Timeout)
        && link.is_wanted()
        && is_default()
    {}
    Ok(())
}
