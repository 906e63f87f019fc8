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
        while let Ok(Some(line)) = read_line(&mut io::stdin().lock()) {
            if sender.blocking_send(line).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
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
