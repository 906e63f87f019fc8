//! Replay files: the `watching` line, then every event, one a line.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use batalha_protocol::{
    Event, GameKind, MatchInfo, Name, Numbered, ServerMessage, VERSION, printable, to_line,
};
use serde_json::{Map, Value};

use super::view::View;
use crate::failure::Failure;
use crate::text::{ErrorText, Lang, Text};

/// Far more than the longest match.
const MAX_BYTES: u64 = 64 << 20;
/// Far more than the longest line.
const MAX_LINE_KIB: usize = 64;

pub fn to_text(view: &View) -> String {
    view.lines.iter().map(|line| format!("{line}\n")).collect()
}

/// For a match that no server has sent.
pub fn of_events(info: &MatchInfo, events: &[Event]) -> String {
    let events = (1..).zip(events).map(|(seq, event)| to_line(&Numbered { event: event.clone(), seq }));
    to_line(&ServerMessage::Watching { info: info.clone(), protocol: VERSION }) + &events.collect::<String>()
}

/// A watcher's first line as it is, or a player's turned into one.
pub fn first_line(line: &str) -> String {
    let mut fields: Map<String, Value> = serde_json::from_str(line).unwrap_or_default();
    if fields.remove("seat").is_none() {
        return line.to_owned();
    }
    fields.extend([("type".into(), "watching".into()), ("protocol".into(), VERSION.into())]);
    Value::from(fields).to_string()
}

/// The game that a message names, if only a later version knows it.
pub fn unknown_game_in(fields: &Map<String, Value>) -> Option<String> {
    let game = fields.get("game")?.as_str()?;
    let is_known = GameKind::ALL.iter().any(|known| known.as_str() == game);
    if is_known { None } else { Some(printable(game).chars().take(40).collect()) }
}

/// Saves in the current folder, and says in words how that went.
pub fn save_and_say(view: &View, lang: Lang) -> Result<String, String> {
    match save_here(view) {
        Ok(path) => Ok(lang.text(Text::ReplaySaved(&path.to_string_lossy()))),
        Err(error) => Err(lang.text(Text::ReplayNotSaved(&lang.text(&error)))),
    }
}

/// Saves under a name that no file has yet.
fn save_here(view: &View) -> io::Result<PathBuf> {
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
    file.write_all(to_text(view).as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}

/// Whether `text` is a replay, of any game and even cut short, with nothing but messages in it.
pub fn is_replay(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty());
    let mut messages = lines.map(|line| serde_json::from_str::<Value>(line).unwrap_or_default());
    messages.next().is_some_and(|first| first["type"] == "watching")
        && messages.all(|message| message["type"].is_string())
}

/// Who played, if the file begins as a replay does.
pub fn players_in(path: &Path) -> Option<Vec<Name>> {
    let text = read_text(path, MAX_LINE_KIB as u64 * 1024).ok()?;
    match serde_json::from_str(text.trim_start().split(['\n', '\r']).next()?) {
        Ok(ServerMessage::Watching { info, .. }) => Some(info.table.players),
        _ => None,
    }
}

fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    // Windows PowerShell's `>` writes UTF-16, which its BOM gives away.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads a whole match, checking each event against the rules.
pub fn load(path: &Path, lang: Lang) -> Result<View, Failure> {
    let text = read_text(path, MAX_BYTES).map_err(|error| Failure::File(path.to_owned(), error))?;
    parse(&text, lang).map_err(|(line, flaw)| {
        Failure::Explained(format!("{}: {}", path.display(), lang.text(ErrorText::AtLine(line, &flaw))))
    })
}

/// Reads a whole match that a server or its data folder gave.
pub fn from_text(text: &str, lang: Lang) -> Result<View, Failure> {
    let mut view = parse(text, lang).map_err(|_| Failure::BrokenRules)?;
    view.lines = text.lines().map(str::to_owned).collect();
    Ok(view)
}

/// Fails with the number of a line, and what is wrong with it.
fn parse(text: &str, lang: Lang) -> Result<View, (usize, String)> {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let mut lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    if let Some((number, _)) = lines.clone().find(|(_, line)| line.len() > MAX_LINE_KIB * 1024) {
        return Err((number, lang.text(ErrorText::LineTooLong(MAX_LINE_KIB))));
    }
    let (mut last, first) = lines.next().unwrap_or((1, ""));
    let view = match serde_json::from_str(first) {
        Ok(ServerMessage::Watching { info, protocol: VERSION }) => {
            View::new(info).ok_or(ErrorText::NotAReplay)
        }
        Ok(ServerMessage::Watching { protocol, .. }) => Err(ErrorText::LaterFormat(protocol)),
        Ok(ServerMessage::Unknown(fields))
            if fields.get("type").is_some_and(|kind| kind == "watching")
                && let Some(game) = unknown_game_in(&fields) =>
        {
            return Err((last, lang.text(ErrorText::UnknownGame(&game))));
        }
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
        Ok(ServerMessage::Unknown(fields)) if fields.contains_key("type") && !fields.contains_key("seq") => {
            return Ok(());
        }
        _ if view.ending().is_some() => return Err(lang.text(ErrorText::AfterTheEnd)),
        Ok(ServerMessage::Event(numbered)) => numbered,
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
