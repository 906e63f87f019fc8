//! The catalogue holds only what something says.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "js") {
            found.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// Each entry of a file of the catalogue, as its enum's name and its key.
fn entries(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("    pub enum ").skip(1).flat_map(|block| {
        let name = words(block).next().unwrap();
        let lines = block.lines().take_while(|&line| line != "}");
        let keys = lines.filter_map(|line| words(line.strip_prefix("    ")?).next());
        keys.filter(|key| !key.is_empty()).map(move |key| (name, key))
    })
}

#[test]
fn every_sentence_is_used() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let all = [sources(&root.join("client")), sources(&root.join("server"))].concat();
    let (catalogue, code): (Vec<_>, Vec<_>) =
        all.iter().partition(|(path, _)| path.starts_with(root.join("server/words/src/text")));
    let code: Vec<(_, HashSet<_>)> = code.iter().map(|(path, text)| (path, words(text).collect())).collect();
    let is_used = |name: &str, key: &str| {
        // These two are looked up by their English.
        matches!(name, "ValueName" | "ClapText")
            || code.iter().any(|(path, words)| {
                words.contains(key) && (words.contains(name) || path.starts_with(root.join("server/web")))
            })
            || catalogue.iter().any(|(_, text)| text.contains(&format!("{name}::{key}")))
    };
    let entries: Vec<_> = catalogue.iter().flat_map(|(_, text)| entries(text)).collect();
    assert!(entries.contains(&("RoomText", "Lobby")));
    let unused: Vec<_> = entries.iter().filter(|(name, key)| !is_used(name, key)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}
