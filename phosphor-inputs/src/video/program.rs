//! Running ffmpeg's programs so that they read one file and nothing else, and do not outlive us.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use std::time::Duration;

use super::VideoError;

pub(super) const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "winget install ffmpeg"
} else if cfg!(target_vendor = "apple") {
    "brew install ffmpeg"
} else {
    "on Debian: apt install ffmpeg"
};

/// Containers that hold their own pictures. Playlists and the like name other files and addresses.
const CONTAINERS: &str = "mov,matroska,avi,mpegts,mpeg,ogg,flv,asf,gif";

/// Starts `program` on `file`, with `before` and `after` it as options. Its errors are
/// piped. On Linux it is killed when the calling thread ends; anywhere, it ends when it next
/// writes to a pipe that has closed.
pub(super) fn start(
    program: &'static str,
    before: &[&str],
    file: &Path,
    after: &[&str],
    output: Stdio,
) -> Result<Child, VideoError> {
    // With this in front, no name is an option or an address.
    let mut input = OsString::from("file:");
    input.push(file);
    let mut command = Command::new(program);
    command
        .args(["-v", "error", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS])
        .args(before)
        .arg("-i")
        .arg(input)
        .args(after)
        .env("AV_LOG_FORCE_NOCOLOR", "1")
        .env_remove("FFREPORT")
        .stdin(Stdio::null())
        .stdout(output)
        .stderr(Stdio::piped());
    tie(&mut command);
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => VideoError::NotInstalled { program },
        _ => VideoError::undecodable(format!("`{program}` cannot be started ({error})")),
    })
}

/// The two ends of a channel for frames. A socket carries them for less than a pipe does.
#[cfg(unix)]
pub(super) fn channel(timeout: Duration) -> io::Result<(impl Read, Stdio)> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    ours.set_read_timeout(Some(timeout))?;
    rustix::net::sockopt::set_socket_send_buffer_size(&theirs, 4 << 20).ok();
    Ok((ours, std::os::fd::OwnedFd::from(theirs).into()))
}

#[cfg(not(unix))]
pub(super) fn channel(_: Duration) -> io::Result<(impl Read, Stdio)> {
    io::pipe().map(|(ours, theirs)| (ours, theirs.into()))
}

/// A line of its log, without the addresses and the file's name that lead it.
pub(super) fn reason(line: &str) -> &str {
    let line = line.rsplit_once("] ").map_or(line, |(_, rest)| rest);
    line.strip_prefix("file:").and_then(|line| line.rsplit(": ").next()).unwrap_or(line).trim()
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "only the child itself can ask to die with its parent")]
fn tie(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    let ask = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec it makes one system call, and neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
}

#[cfg(windows)]
fn tie(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(not(any(windows, target_os = "linux")))]
fn tie(_: &mut Command) {}
