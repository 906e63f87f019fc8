//! Replay files: the `watching` line, then every event, one a line.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use batalha_protocol::{Event, Numbered, ServerMessage, VERSION, to_line};

use crate::failure::Failure;
use crate::text::{ErrorText, Lang};
use crate::view::View;

/// Far more than the longest match.
const MAX_BYTES: u64 = 64 << 20;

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
    let mut copy = 1;
    let mut file = loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            created => break created?,
        }
        path = PathBuf::from(format!("batalha-{id}-{copy}.jsonl"));
    };
    file.write_all(to_text(view).as_bytes())?;
    Ok(path)
}

/// Reads a whole match, checking each event against the rules.
pub fn load(path: &Path, lang: Lang) -> Result<View, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::File(path.to_owned(), error))?;
    // Windows PowerShell's `>` writes UTF-16, which its BOM gives away.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text, lang).map_err(|(line, flaw)| {
        Failure::Explained(format!("{}: {}", path.display(), lang.text(ErrorText::AtLine(line, &flaw))))
    })
}

/// Fails with the number of a line, and what is wrong with it.
fn parse(text: &str, lang: Lang) -> Result<View, (usize, String)> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut last, first) = lines.next().unwrap_or((1, ""));
    let view = match serde_json::from_str(first) {
        Ok(ServerMessage::Watching { info, protocol: VERSION }) => {
            View::new(info).ok_or(ErrorText::NotAReplay)
        }
        Ok(ServerMessage::Watching { protocol, .. }) => Err(ErrorText::LaterFormat(protocol)),
        _ => Err(ErrorText::NotAReplay),
    };
    let mut view = view.map_err(|flaw| (last, lang.text(flaw)))?;
    for (number, line) in lines {
        last = number;
        follow(&mut view, line, lang).map_err(|flaw| (number, flaw))?;
    }
    if view.ending().is_some() { Ok(view) } else { Err((last + 1, lang.text(ErrorText::Cut(last)))) }
}

fn follow(view: &mut View, line: &str, lang: Lang) -> Result<(), String> {
    let numbered = match serde_json::from_str(line) {
        // A capture made with netcat has these too.
        Ok(ServerMessage::Chat { .. } | ServerMessage::Presence { .. }) => return Ok(()),
        _ if view.ending().is_some() => return Err(lang.text(ErrorText::AfterTheEnd)),
        Ok(ServerMessage::Event(numbered)) if numbered.event != Event::Unknown => numbered,
        _ => return Err(lang.text(ErrorText::NotAnEvent)),
    };
    let expected = view.events().len() + 1;
    if usize::try_from(numbered.seq) != Ok(expected) {
        return Err(lang.text(ErrorText::OutOfSequence(expected)));
    }
    let Err(illegal) = view.follow(numbered) else { return Ok(()) };
    Err(match illegal.expected {
        Some(event) => lang.text(ErrorText::RulesGive(to_line(&event).trim_end())),
        None => lang.text(ErrorText::AgainstRules),
    })
}
