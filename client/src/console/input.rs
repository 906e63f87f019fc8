//! Standard input, as lines.

use std::io::{self, BufRead, Read};
use std::thread;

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
            while chat_text(&line).is_some() && more_was_pasted() {
                let Ok(Some(more)) = read_line(&mut input) else { break };
                if line.len() < MAX_LINE as usize {
                    line = format!("{line} {more}");
                }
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

/// Whether a terminal has another line waiting already.
#[cfg(unix)]
fn more_was_pasted() -> bool {
    use std::io::IsTerminal;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdin = io::stdin();
    stdin.is_terminal()
        && poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

/// The Windows console shows no sign of a line until it is asked for one.
#[cfg(windows)]
fn more_was_pasted() -> bool {
    false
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
