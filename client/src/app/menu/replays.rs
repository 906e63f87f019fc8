//! Choosing a replay from the menu.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use batalha_protocol::printable;
use percent_encoding::percent_decode_str;

use crate::play::replay;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Text, join_names};

pub async fn run(screen: &mut Screen) {
    // A script has a path ready, and no number.
    let listed = if screen.is_interactive() { in_this_folder() } else { Vec::new() };
    loop {
        let Some(chosen) = choose(screen, &listed).await else { return };
        let path = match chosen {
            Some(path) => path,
            None => match screen.ask(Text::AskReplayFile).await {
                Some(typed) if !typed.is_empty() => path_meant_by(&typed),
                _ if listed.is_empty() => return,
                _ => continue,
            },
        };
        match replay::load(&path, screen.lang()) {
            Ok(view) if listed.is_empty() => return screen.replay(&view).await,
            Ok(view) => screen.replay(&view).await,
            Err(failure) => screen.fail(&failure),
        }
    }
}

/// The choice is `None` for a path that is to be typed.
async fn choose(screen: &mut Screen, listed: &[(PathBuf, String)]) -> Option<Option<PathBuf>> {
    if listed.is_empty() {
        return Some(None);
    }
    let lang = screen.lang();
    let items = listed.iter().map(|(_, label)| label.clone()).chain([lang.text(Text::AnotherFile)]).collect();
    let index = screen.choose(&Page::new(lang, Text::Replays, items, Text::Back)).await?;
    Some(listed.get(index).map(|(path, _)| path.clone()))
}

/// Each replay with its label, newest first.
fn in_this_folder() -> Vec<(PathBuf, String)> {
    let mut entries: Vec<_> = fs::read_dir(".").into_iter().flatten().flatten().collect();
    entries
        .retain(|entry| entry.path().extension().is_some_and(|end| end == "jsonl") && entry.path().is_file());
    entries.sort_by_cached_key(|entry| Reverse(entry.metadata().and_then(|file| file.modified()).ok()));
    let labelled = |entry: fs::DirEntry| {
        let players = join_names(&replay::players_in(&entry.path())?, " vs ");
        Some((entry.path(), format!("{}: {players}", printable(&entry.file_name().to_string_lossy()))))
    };
    entries.into_iter().filter_map(labelled).collect()
}

/// A path as it is typed, or as a file manager pastes it: in quotes, with its spaces escaped, or as an address.
fn path_meant_by(typed: &str) -> PathBuf {
    let bare = typed.trim_matches(['"', '\'']);
    let mut readings = vec![PathBuf::from(typed), bare.replace("\\ ", " ").into()];
    readings.extend(
        bare.strip_prefix("file://")
            .map(|path| percent_decode_str(path).decode_utf8_lossy().into_owned().into()),
    );
    readings.extend(
        bare.strip_prefix("~/")
            .zip(std::env::var_os("HOME"))
            .map(|(rest, home)| PathBuf::from(home).join(rest)),
    );
    readings.into_iter().find(|path| path.exists()).unwrap_or_else(|| bare.into())
}
