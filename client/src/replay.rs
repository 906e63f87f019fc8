//! Replay files: the `watching` line, then every event, one a line.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use batalha_protocol::{Event, Numbered, ServerMessage, VERSION, to_line};

use crate::failure::Failure;
use crate::view::View;

/// Far more than the longest match.
const MAX_BYTES: u64 = 64 << 20;

/// What is wrong at a line of a replay.
#[derive(Debug)]
pub enum Flaw {
    NotAReplay,
    LaterFormat(i64),
    NotAnEvent,
    OutOfSequence {
        expected: usize,
    },
    /// It holds the event that the rules give instead, where they leave no choice.
    AgainstRules(Option<String>),
    AfterTheEnd,
    /// The file ends before this line.
    Cut,
}

pub fn to_text(view: &View) -> String {
    let events =
        (1..).zip(view.events()).map(|(seq, event)| to_line(&Numbered { event: event.clone(), seq }));
    let first = to_line(&ServerMessage::Watching { info: view.info().clone(), protocol: VERSION });
    [first].into_iter().chain(events).collect()
}

/// Saves in the current folder, under a name that no file has yet.
pub fn save_here(view: &View) -> io::Result<PathBuf> {
    let id = view.info().id;
    let mut path = PathBuf::from(format!("batalha-{id}.jsonl"));
    for copy in 2.. {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path = format!("batalha-{id}-{copy}.jsonl").into()
            }
            file => {
                file?.write_all(to_text(view).as_bytes())?;
                break;
            }
        }
    }
    Ok(path)
}

/// Reads a whole match, checking each event against the rules.
pub fn load(path: &Path) -> Result<View, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::File(path.to_owned(), error))?;
    // Windows PowerShell's `>` writes UTF-16, which its BOM gives away.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text).map_err(|(line, flaw)| Failure::Replay(path.to_owned(), line, flaw))
}

fn parse(text: &str) -> Result<View, (usize, Flaw)> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut last, first) = lines.next().ok_or((1, Flaw::NotAReplay))?;
    let mut view = match serde_json::from_str(first) {
        Ok(ServerMessage::Watching { info, protocol: VERSION }) => View::new(info).ok_or(Flaw::NotAReplay),
        Ok(ServerMessage::Watching { protocol, .. }) => Err(Flaw::LaterFormat(protocol)),
        _ => Err(Flaw::NotAReplay),
    }
    .map_err(|flaw| (last, flaw))?;
    for (number, line) in lines {
        last = number;
        follow(&mut view, line).map_err(|flaw| (number, flaw))?;
    }
    if view.ending().is_some() { Ok(view) } else { Err((last + 1, Flaw::Cut)) }
}

fn follow(view: &mut View, line: &str) -> Result<(), Flaw> {
    let expected = view.events().len() + 1;
    match serde_json::from_str(line) {
        // A capture made with netcat has these too.
        Ok(ServerMessage::Chat { .. } | ServerMessage::Presence { .. }) => Ok(()),
        _ if view.ending().is_some() => Err(Flaw::AfterTheEnd),
        Ok(ServerMessage::Event(numbered)) if numbered.event != Event::Unknown => {
            if usize::try_from(numbered.seq) != Ok(expected) {
                return Err(Flaw::OutOfSequence { expected });
            }
            let instead = |event| to_line(&event).trim_end().to_owned();
            view.follow(numbered)
                .map(drop)
                .map_err(|illegal| Flaw::AgainstRules(illegal.expected.map(instead)))
        }
        _ => Err(Flaw::NotAnEvent),
    }
}
