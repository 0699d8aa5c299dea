//! The monitor of the default sink, over PulseAudio's protocol, which PipeWire speaks too.
//!
//! Two obvious ways end on the microphone: PipeWire takes `@DEFAULT_MONITOR@` for the default
//! source, and PulseAudio moves a stream there when its sink is unplugged. So the monitor is opened
//! by name, may not be moved, and stays corked until the server has said that it is the one.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, Command, CommandReply, SampleFormat, SampleSpec, TagStructReader,
};

use super::{Failure, Format, Link};

/// How often a quiet connection looks up, to see whether it is still wanted.
const WAKE: Duration = Duration::from_millis(250);
/// PipeWire's own choice is 2 s.
const PACKETS_PER_S: u32 = 100;
const MOST_PACKET_BYTES: u32 = 16 << 20;
const COMMAND_CHANNEL: u32 = u32::MAX;

/// Captures until the default output may have changed, or capture is no longer wanted.
pub(super) fn capture(link: &mut Link) -> Result<(), Failure> {
    let mut server = Server::connect(link)?;
    server.send(&Command::Subscribe(protocol::SubscriptionMask::SERVER))?;
    server.acknowledged(link)?;

    let defaults: protocol::ServerInfo = server.ask(link, &Command::GetServerInfo)?;
    let name = Some(defaults.default_sink_name.ok_or("the sound server has no output")?);
    let sink: protocol::SinkInfo =
        server.ask(link, &Command::GetSinkInfo(protocol::GetSinkInfo { name, index: None }))?;
    let monitor = sink.monitor_source_name.ok_or("the output has no monitor")?;

    // The sink's own layout, so that nothing is resampled or mixed on the way.
    let rate = Some(sink.sample_spec.sample_rate)
        .filter(|rate| phosphor_music::RATES.contains(rate))
        .unwrap_or(48_000);
    let channels = sink.channel_map.num_channels();
    let sample_spec = SampleSpec { format: SampleFormat::Float32Le, channels, sample_rate: rate };
    let params = protocol::RecordStreamParams {
        sample_spec,
        channel_map: sink.channel_map,
        source_name: Some(monitor.clone()),
        buffer_attr: BufferAttr {
            fragment_size: rate / PACKETS_PER_S * u32::from(channels) * 4,
            ..BufferAttr::default()
        },
        flags: StreamFlags {
            start_corked: true,
            no_move: true,
            adjust_latency: true,
            no_inhibit_auto_suspend: true,
            ..StreamFlags::default()
        },
        ..Default::default()
    };
    let stream: protocol::CreateRecordStreamReply =
        server.ask(link, &Command::CreateRecordStream(params))?;
    if stream.sink_name != Some(monitor) || stream.sample_spec != sample_spec {
        return Err("the sound server offered something other than the output's monitor".into());
    }
    server.send(&Command::CorkRecordStream(protocol::CorkStreamParams {
        channel: stream.channel,
        cork: false,
    }))?;

    let (mut tap, ring) = Link::ring(Format { rate, channels: channels.into() })?;
    link.announce(sink.description.unwrap_or(sink.name).to_string_lossy().into(), ring);
    while !server.has_changed {
        if server.receive(link)? == stream.channel {
            tap.write(server.packet.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        } else {
            server.reply()?;
        }
    }
    Ok(())
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    packet: Vec<u8>,
    /// Whether the server has said that its defaults changed, or that the stream is not what it was.
    has_changed: bool,
}

impl Server {
    fn connect(link: &Link) -> Result<Self, Failure> {
        const ABSENT: &str = "neither PulseAudio nor PipeWire is running";
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().ok_or(ABSENT)?)
            .map_err(|error| format!("{ABSENT} ({error})"))?;
        socket.set_read_timeout(Some(WAKE))?;
        let mut server = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            packet: Vec::new(),
            has_changed: false,
        };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // With none, the server goes by who owns the socket; it still wants one of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        };
        server.version = server
            .ask::<protocol::AuthReply>(link, &Command::Auth(auth))?
            .version
            .min(server.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Phosphor");
        server.ask::<protocol::SetClientNameReply>(link, &Command::SetClientName(props))?;
        Ok(server)
    }

    /// Only one command is ever in flight, so they need no numbers.
    fn send(&mut self, command: &Command) -> Result<(), Failure> {
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?)
    }

    fn ask<T: CommandReply>(&mut self, link: &Link, command: &Command) -> Result<T, Failure> {
        self.send(command)?;
        let start = self.acknowledged(link)?;
        Ok(TagStructReader::new(&mut &self.packet[start..], self.version).read()?)
    }

    /// Waits for a reply, and gives where in `packet` its content starts.
    fn acknowledged(&mut self, link: &Link) -> Result<usize, Failure> {
        loop {
            if self.receive(link)? == COMMAND_CHANNEL
                && let Some(start) = self.reply()?
            {
                return Ok(start);
            }
        }
    }

    /// Acts on the command in `packet`. If it is a reply, gives where its content starts.
    fn reply(&mut self) -> Result<Option<usize>, Failure> {
        let mut rest = self.packet.as_slice();
        match Command::read_tag_prefixed(&mut rest, self.version).map(|(_, command)| command) {
            Ok(Command::Reply) => return Ok(Some(self.packet.len() - rest.len())),
            Ok(Command::Error(error)) => {
                return Err(format!("the sound server refused: {error}").into());
            }
            Ok(
                Command::SubscribeEvent(_)
                | Command::RecordStreamKilled(_)
                | Command::RecordStreamMoved(_),
            ) => self.has_changed = true,
            _ => {}
        }
        Ok(None)
    }

    /// Waits for a packet, and gives its channel.
    fn receive(&mut self, link: &Link) -> Result<u32, Failure> {
        loop {
            if !link.is_wanted() {
                return Err("capture was stopped".into());
            }
            match self.socket.fill_buf() {
                Ok([]) => return Err("the sound server has gone".into()),
                Ok(_) => break,
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                Err(error) => return Err(error.into()),
            }
        }
        let descriptor = protocol::read_descriptor(&mut self.socket)?;
        if descriptor.length > MOST_PACKET_BYTES {
            return Err("the sound server sent something that is not its protocol".into());
        }
        self.packet.resize(descriptor.length as usize, 0);
        self.socket.read_exact(&mut self.packet)?;
        Ok(descriptor.channel)
    }
}
