//! Standard input, as lines.

use std::io::{self, BufRead, Read};
use std::thread;

#[cfg(unix)]
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};
use tokio::sync::mpsc;

/// Nothing that a player means is longer. The rest of such a line is discarded.
const MAX_LINE: u64 = 4096;
const LINES_AHEAD: usize = 1024;

/// Reads on a plain thread, because a pending read of tokio's `stdin` would keep the program from exiting.
pub fn lines() -> io::Result<mpsc::Receiver<String>> {
    let (sender, receiver) = mpsc::channel(LINES_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(mut line)) = read_line(&mut input) {
            // The further lines of a paste into chat are chat too, and never moves.
            if chat_text(&line).is_some() {
                let rest = rest_of_paste(&mut input).unwrap_or_default();
                line.extend(String::from_utf8_lossy(&rest).lines().map(|more| format!(" {}", more.trim())));
            }
            if sender.blocking_send(line).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

pub fn chat_text(line: &str) -> Option<&str> {
    let (word, text) = line.split_once(' ').unwrap_or((line, ""));
    if word.eq_ignore_ascii_case("/chat") { Some(text.trim()) } else { None }
}

/// What a terminal has waiting already, even with no line end after it. It fails for a pipe.
#[cfg(unix)]
fn rest_of_paste(input: &mut impl Read) -> io::Result<Vec<u8>> {
    // In this mode a read gives what there is, and never waits.
    let _at_once = ChangedMode::begin(|mode| {
        mode.local_modes.remove(LocalModes::ICANON);
        mode.special_codes[SpecialCodeIndex::VMIN] = 0;
        mode.special_codes[SpecialCodeIndex::VTIME] = 0;
    })?;
    let mut rest = Vec::new();
    let _ = input.take(1 << 20).read_to_end(&mut rest);
    Ok(rest)
}

/// The Windows console shows no sign of a line until it is asked for one.
#[cfg(windows)]
fn rest_of_paste(_: &mut impl Read) -> io::Result<Vec<u8>> {
    Ok(Vec::new())
}

/// The terminal shows nothing that is typed but Enter. A password crate would have to read the line itself, and the
/// thread in [`lines`] is reading already.
#[cfg(unix)]
pub fn hide_typing() -> io::Result<ChangedMode> {
    ChangedMode::begin(|mode| {
        mode.local_modes.remove(LocalModes::ECHO);
        mode.local_modes.insert(LocalModes::ECHONL);
    })
}

/// A change to the terminal's mode, which lasts until this is dropped.
#[cfg(unix)]
pub struct ChangedMode {
    usual: Termios,
}

#[cfg(unix)]
impl ChangedMode {
    fn begin(change: impl FnOnce(&mut Termios)) -> io::Result<ChangedMode> {
        let usual = tcgetattr(io::stdin())?;
        let mut changed = usual.clone();
        change(&mut changed);
        tcsetattr(io::stdin(), OptionalActions::Now, &changed)?;
        Ok(ChangedMode { usual })
    }
}

#[cfg(unix)]
impl Drop for ChangedMode {
    fn drop(&mut self) {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.usual);
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned()))
}
