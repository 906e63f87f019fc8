//! What each `BOT` on the command line stands for.

pub mod layout;
pub mod listing;
pub mod unpack;
pub mod word;

use std::fs;
use std::path::{Path, PathBuf};

use batalha_computer::Level;
use batalha_words::Sentence;

use super::language::{Language, is_executable, is_zip};
use crate::failure::Failure;
use crate::text::{BotText, Lang, SubmissionText};
use layout::Label;
use listing::Entry;
use unpack::Files;
use word::Word;

/// In one folder or archive.
const MOST_SUBMISSIONS: usize = 500;
/// Of the modules that a file which was named by itself takes with it.
pub const MOST_MODULE_BYTES: u64 = 4 << 20;

pub struct Found {
    pub label: Label,
    /// Whether the user chose its name.
    pub is_named: bool,
    pub kind: Kind,
}

pub enum Kind {
    Computer(Level),
    Command(String),
    /// With the file that it starts at, if that was named by itself.
    Submission(Result<Files, Sentence>, Option<PathBuf>),
}

pub struct Finder<'a> {
    pub words: &'a [Word],
    /// The whole path of the folder for the results.
    pub out: Option<&'a Path>,
    pub lang: Lang,
}

impl Finder<'_> {
    pub fn bots_in(&self, word: &Word) -> Result<Vec<Found>, Failure> {
        match word {
            Word::Path(None, path) if holds_files(path) => self.submissions_in(path),
            _ => Ok(vec![self.one(word)?]),
        }
    }

    /// A folder or a `.zip` is one submission here.
    pub fn one(&self, word: &Word) -> Result<Found, Failure> {
        let named = |name: &str, kind| Found { label: Label::plain(name, name), is_named: true, kind };
        let (name, path) = match word {
            Word::Computer(name, level) => return Ok(named(name, Kind::Computer(*level))),
            Word::Command(name, line) => return Ok(named(name, Kind::Command(line.clone()))),
            Word::Path(name, path) => (name, path),
        };
        let mut entry = Entry::of_file(path);
        let (label, kind) = if holds_files(path) {
            let files = Files::open(self.entries_in(path)?, usize::from(path.is_file()));
            if path.is_dir() {
                entry.source = listing::Source::Folder;
            }
            (layout::take_label(&mut entry), Kind::Submission(files, None))
        } else {
            let (label, start) = (layout::take_label(&mut entry), entry.path.clone());
            let entries = [entry].into_iter().chain(self.modules_beside(path)).collect();
            (label, Kind::Submission(Files::open(entries, 0), Some(start)))
        };
        Ok(match name {
            Some(name) => named(name, kind),
            None => Found { label, is_named: false, kind },
        })
    }

    fn submissions_in(&self, download: &Path) -> Result<Vec<Found>, Failure> {
        let mut entries = self.entries_in(download)?;
        entries.retain(|entry| {
            !entry.path.iter().next().is_some_and(|top| self.plays_by_name(&download.join(top)))
        });
        let (all, shown) = (layout::submissions(entries), shown(download));
        if all.is_empty() {
            return Err(Failure::Explained(self.lang.text(BotText::NoBotsIn(&shown))));
        } else if all.len() > MOST_SUBMISSIONS {
            return Err(Failure::Explained(
                self.lang.text(SubmissionText::TooMany(&shown, MOST_SUBMISSIONS)),
            ));
        }
        let (is_archive, mut opened) = (download.is_file(), Vec::new());
        for (label, entries) in all {
            opened.push((label, Files::open(entries, usize::from(is_archive))));
            if is_archive {
                unpack::make_room(opened.iter_mut().map(|(_, files)| files));
            }
        }
        let found = |(label, files)| Found { label, is_named: false, kind: Kind::Submission(files, None) };
        Ok(opened.into_iter().map(found).collect())
    }

    fn entries_in(&self, path: &Path) -> Result<Vec<Entry>, Failure> {
        let unreadable = |error| Failure::File(path.to_owned(), error);
        if path.is_dir() {
            return listing::of_folder(path, self.out).map_err(unreadable);
        }
        let unopened = |error| Failure::Explained(self.lang.text(&unpack::unopened(&shown(path), &error)));
        listing::of_zip(fs::File::open(path).map_err(unreadable)?).map_err(unopened)
    }

    /// In `class/ class/Bot.java` or `class/ class/inner`, the second word says how that submission plays. A file that
    /// runs as it is plays once for each word.
    fn plays_by_name(&self, submission: &Path) -> bool {
        let runs =
            || Language::of(submission).map_or(is_executable(submission), |language| !language.is_compiled());
        self.words.iter().any(|word| matches!(word, Word::Path(_, path) if path.starts_with(submission)))
            && !runs()
    }

    /// The smallest first, as many as fit.
    fn modules_beside(&self, file: &Path) -> Vec<Entry> {
        let (Some(language), Some(folder)) = (Language::of(file), file.parent()) else { return Vec::new() };
        let entrants: Vec<PathBuf> = self.words.iter().flat_map(Word::paths).collect();
        let is_a_class =
            self.words.iter().any(|word| matches!(word, Word::Path(None, path) if path == folder));
        let is_module = |other: &PathBuf| {
            let name = other.file_name().unwrap_or_default().to_string_lossy();
            let is_of_its_kind = match language {
                Language::JavaScript if name == "package.json" => true,
                _ => Language::of(other) == Some(language) && !is_a_class,
            };
            is_of_its_kind
                && !entrants.contains(other)
                && layout::from_school(&name, false).is_none()
                && listing::is_wanted(other, None)
        };
        let beside = folder.read_dir().into_iter().flatten().flatten();
        let files = beside
            .filter(|other| other.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|other| other.path());
        let mut modules: Vec<Entry> = files.filter(is_module).map(|module| Entry::of_file(&module)).collect();
        modules.sort_by_key(|module| (module.size, module.path.clone()));
        let mut bytes = 0;
        modules.retain(|module| {
            bytes = module.size.saturating_add(bytes);
            bytes <= MOST_MODULE_BYTES
        });
        modules
    }
}

/// From the current folder, as the user is likely to have typed it.
fn shown(path: &Path) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    listing::shown(path.strip_prefix(here).ok().filter(|rest| rest.iter().next().is_some()).unwrap_or(path))
}

pub fn holds_files(path: &Path) -> bool {
    path.is_dir() || is_zip(path)
}
