//! From a submission's entries to a folder of its own, within the limits.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use batalha_words::Sentence;
use tempfile::TempDir;

use super::listing::{self, Entry, Source, shown};
use crate::submissions::language::{Language, is_write_up, is_zip};
use crate::text::SubmissionText;

const MOST_BYTES: u64 = 512 << 20;
const MOST_FILES: u64 = 20_000;
/// The download itself is the first.
const DEEPEST: usize = 3;
const MOST_FOLDERS_IN_A_PATH: usize = 32;
/// In one submission. Each stays open.
const MOST_ARCHIVES: usize = 10;

/// A submission's files, with its archives opened. It is within the limits.
pub struct Files {
    entries: Vec<Entry>,
    /// With the archives inside it, which had to be unpacked to be read.
    size: Size,
    archives: usize,
}

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: u64,
    files: u64,
}

impl Size {
    fn add(&mut self, other: Size) {
        (self.bytes, self.files) = (self.bytes.saturating_add(other.bytes), self.files + other.files);
    }

    /// Of the limit that it is nearest to.
    fn share(self) -> f64 {
        f64::max(self.bytes as f64 / MOST_BYTES as f64, self.files as f64 / MOST_FILES as f64)
    }
}

impl Files {
    /// `depth` is how many archives the `entries` are in.
    pub fn open(entries: Vec<Entry>, depth: usize) -> Result<Files, Sentence> {
        let mut files = Files { entries: Vec::new(), size: Size::default(), archives: 0 };
        files.add(entries, depth)?;
        let mut folders = HashSet::new();
        for entry in &files.entries {
            for folder in entry.path.ancestors().skip(1) {
                if !folders.insert(folder) {
                    break;
                } else if folders.len() as u64 > MOST_FILES {
                    return Err(too_big());
                }
            }
        }
        Ok(files)
    }

    fn add(&mut self, mut entries: Vec<Entry>, depth: usize) -> Result<(), Sentence> {
        entries.retain(|entry| !matches!(entry.source, Source::Folder));
        for entry in &entries {
            if let Source::Refused(why) = &entry.source {
                return Err(why.clone());
            } else if entry.path.iter().nth(MOST_FOLDERS_IN_A_PATH + 1).is_some() {
                return Err(SubmissionText::TooDeep(MOST_FOLDERS_IN_A_PATH).into());
            } else if !entry.path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(SubmissionText::LeavesItsFolder(&shown(&entry.path)).into());
            }
            self.size.add(Size { bytes: entry.size, files: 1 });
        }
        if self.size.share() > 1.0 {
            return Err(too_big());
        }
        // Beside code, an archive is the bot's data or an old version.
        let has_code = entries.iter().any(|entry| Language::of(&entry.path).is_some());
        for entry in entries {
            if has_code || !is_zip(&entry.path) {
                self.entries.push(entry);
            } else if depth == DEEPEST || self.archives == MOST_ARCHIVES {
                return Err(SubmissionText::TooManyArchives(DEEPEST, MOST_ARCHIVES).into());
            } else {
                self.archives += 1;
                let mut inner = entries_in(&entry).map_err(|error| unopened(&shown(&entry.path), &error))?;
                let folder = entry.path.with_extension("");
                inner.iter_mut().for_each(|inner| inner.path = folder.join(&inner.path));
                self.add(inner, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Gives their paths in order, less any folders that wrap them all, and writes all but the write-ups.
    pub fn write(self) -> Result<(TempDir, Vec<PathBuf>), Sentence> {
        let folder = crate::sandbox::private_folder().map_err(|error| Sentence::of(&error))?;
        let (wrapper, mut paths) = (self.wrapper(), Vec::new());
        for entry in &self.entries {
            let Ok(path) = entry.path.strip_prefix(&wrapper) else { continue };
            paths.push(path.to_owned());
            if is_write_up(path) {
                continue;
            }
            write_file(entry, &folder.path().join(path)).map_err(|error| {
                match (&entry.source, error.raw_os_error()) {
                    (Source::Zipped(..), None) => SubmissionText::Damaged(&shown(path)).into(),
                    _ => Sentence::by(|lang| format!("{}: {}", shown(path), lang.text(&error))),
                }
            })?;
        }
        paths.sort();
        paths.dedup();
        Ok((folder, paths))
    }

    /// A bot opens its files from the folder that its author ran it in, whatever that was wrapped in.
    fn wrapper(&self) -> PathBuf {
        let paths = self.entries.iter().map(|entry| &entry.path).filter(|path| !is_write_up(path));
        let mut folders = paths.clone().take(1).flat_map(|path| path.ancestors().skip(1));
        folders
            .find(|folder| paths.clone().all(|path| path.starts_with(folder)))
            .map(Path::to_owned)
            .unwrap_or_default()
    }
}

/// Leaves out the largest of one archive's submissions until the rest fit, so that nobody's size costs a classmate.
pub fn make_room<'a>(all: impl Iterator<Item = &'a mut Result<Files, Sentence>>) {
    let size = |files: &Result<Files, Sentence>| files.as_ref().map_or(Size::default(), |files| files.size);
    let (mut all, mut kept): (Vec<_>, _) = (all.collect(), Size::default());
    all.sort_by(|one, other| size(one).share().total_cmp(&size(other).share()));
    for files in all {
        let mut with_these = kept;
        with_these.add(size(files));
        match with_these.share() > 1.0 {
            true => *files = Err(too_big()),
            false => kept = with_these,
        }
    }
}

pub fn unopened(archive: &str, error: &io::Error) -> Sentence {
    match error.kind() {
        io::ErrorKind::FileTooLarge => too_big(),
        _ => SubmissionText::BadArchive(archive).into(),
    }
}

fn too_big() -> Sentence {
    SubmissionText::TooBig(MOST_BYTES >> 20, MOST_FILES).into()
}

fn entries_in(archive: &Entry) -> io::Result<Vec<Entry>> {
    if let Source::Disk(file) = &archive.source {
        return listing::of_zip(fs::File::open(file)?);
    }
    let mut file = tempfile::tempfile()?;
    archive.copy_to(&mut file)?;
    listing::of_zip(file)
}

fn write_file(entry: &Entry, path: &Path) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    entry.copy_to(&mut fs::File::create(path)?)
}
