//! Which files of a download are whose, as each school system lays them out.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::listing::{Entry, Source};
use crate::submissions::language::{is_document, stem};

/// What a bot is known by, before it has a name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// It tells namesakes apart, and stays the same when the work is handed in again.
    pub origin: String,
    pub text: String,
    /// Whether a school system wrote the text, which is then a person's name and no more.
    pub is_from_school: bool,
}

impl Label {
    pub fn plain(text: &str, origin: &str) -> Label {
        Label { origin: origin.to_owned(), text: text.to_owned(), is_from_school: false }
    }
}

/// The submissions among `entries`, each with paths from its own folder.
pub fn submissions(mut entries: Vec<Entry>) -> BTreeMap<Label, Vec<Entry>> {
    let is_handed_in = |entry: &Entry| {
        let top = top(entry);
        !top.is_empty()
            && (is_in_folder(entry) || !is_document(&entry.path) || from_school(&top, false).is_some())
    };
    entries.retain(is_handed_in);
    look_through_wrapper(&mut entries);
    entries.retain(is_handed_in);
    let mut all: BTreeMap<Label, Vec<Entry>> = BTreeMap::new();
    for mut entry in entries {
        all.entry(take_label(&mut entry)).or_default().push(entry);
    }
    for (label, entries) in &mut all {
        undo_renaming(label, entries);
    }
    all
}

/// Whose `entry` is. Its path loses the part that says so.
pub fn take_label(entry: &mut Entry) -> Label {
    let (top, rest) = (top(entry), entry.path.iter().skip(1));
    if let Some((label, file)) = from_school(&top, is_in_folder(entry)) {
        entry.path = Path::new(file).iter().chain(rest).collect();
        label
    } else if is_in_folder(entry) {
        entry.path = rest.collect();
        Label::plain(&top, &top)
    } else {
        Label::plain(&stem(&entry.path), &top)
    }
}

/// The author, and the name that they gave the file, which is empty for a folder of Moodle's.
pub fn from_school(name: &str, is_folder: bool) -> Option<(Label, &str)> {
    let is_number = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    let (author, id, file) = if let Some((who, rest)) = name.split_once("_assignsubmission_") {
        let (author, id) = who.rsplit_once('_')?;
        (author, id, rest.trim_start_matches(char::is_alphabetic).trim_start_matches('_'))
    } else if is_folder {
        // Canvas makes none, and `ep_2026_1_ana` must not be joined with `ep_2026_1_bia`.
        return None;
    } else {
        let (author, rest) = name.split_once('_')?;
        let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
        let (id, rest) = rest.split_once('_')?;
        let (upload, file) = rest.split_once('_')?;
        (author, id, is_number(upload).then_some(file)?)
    };
    let label = Label { origin: format!("{author}_{id}"), text: author.to_owned(), is_from_school: true };
    // A folder of Moodle's that was zipped by itself has only an ending left.
    is_number(id).then_some((label, if file.starts_with('.') { name } else { file }))
}

/// Canvas calls a file that is sent again `util-1.py`, and the bot still imports `util`.
fn undo_renaming(label: &Label, entries: &mut [Entry]) {
    let original = |path: &Path| -> Option<PathBuf> {
        let (stem, ending) = (stem(path), path.extension()?.to_string_lossy());
        let (start, count) = stem.rsplit_once('-')?;
        count.parse::<u8>().ok().map(|_| format!("{start}.{ending}").into())
    };
    let is_canvas = label.is_from_school && !label.text.contains(char::is_uppercase);
    let names: Vec<PathBuf> =
        entries.iter().map(|entry| original(&entry.path).unwrap_or(entry.path.clone())).collect();
    let is_flat = entries.iter().all(|entry| !is_in_folder(entry));
    if is_canvas && is_flat && names.iter().collect::<HashSet<_>>().len() == names.len() {
        entries.iter_mut().zip(names).for_each(|(entry, name)| entry.path = name);
    }
}

fn look_through_wrapper(entries: &mut [Entry]) {
    let counts = |entry: &&Entry| is_in_folder(entry) || !matches!(entry.source, Source::Refused(_));
    let Some(wrapper) = entries.iter().find(|entry| is_in_folder(entry)).map(top) else { return };
    if from_school(&wrapper, true).is_none()
        && entries.iter().filter(counts).all(|entry| top(entry) == wrapper)
    {
        for entry in entries {
            entry.path = entry.path.strip_prefix(&wrapper).unwrap_or(&entry.path).to_owned();
        }
    }
}

fn top(entry: &Entry) -> String {
    entry.path.iter().next().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_in_folder(entry: &Entry) -> bool {
    matches!(entry.source, Source::Folder) || entry.path.iter().nth(1).is_some()
}
