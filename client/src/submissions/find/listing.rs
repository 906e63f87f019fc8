//! What is in a folder or a `.zip`. Nothing is unpacked here.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use batalha_protocol::printable;
use batalha_words::Sentence;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::unstable::read::ZipIterable;

use crate::text::SubmissionText;

/// With what is passed over, and all held in memory.
const MOST_ENTRIES: usize = 500_000;
const LONGEST_INDEX: u64 = 64 << 20;
/// What a contest writes.
const RESULTS: [&str; 7] =
    ["report.html", "standings.csv", "games.csv", "results.jsonl", "logs", "replays", "students"];

pub struct Entry {
    /// From the folder or the archive.
    pub path: PathBuf,
    pub size: u64,
    pub source: Source,
}

pub enum Source {
    Folder,
    Disk(PathBuf),
    Zipped(Rc<RefCell<ZipArchive<BufReader<fs::File>>>>, usize),
    /// Why its submission is left out.
    Refused(Sentence),
}

impl Entry {
    pub fn of_file(file: &Path) -> Entry {
        let name = decoded(file.file_name().unwrap_or_default().as_encoded_bytes());
        let size = file.metadata().map_or(0, |file| file.len());
        Entry { path: name.into(), size, source: Source::Disk(file.to_owned()) }
    }

    /// Writes no more than its `size`, so that a false one gets nothing past a limit.
    pub fn copy_to(&self, target: &mut impl io::Write) -> io::Result<()> {
        let mut copy = |source: &mut dyn Read| {
            io::copy(&mut source.take(self.size), target)?;
            if source.read(&mut [0])? == 0 { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
        };
        match &self.source {
            Source::Disk(file) => copy(&mut fs::File::open(file)?),
            Source::Zipped(archive, index) => copy(&mut archive.borrow_mut().by_index(*index)?),
            Source::Folder | Source::Refused(_) => Ok(()),
        }
    }
}

/// `out` is the whole path of the folder for the results, which are passed over.
pub fn of_folder(folder: &Path, out: Option<&Path>) -> io::Result<Vec<Entry>> {
    let (folder, mut entries) = (folder.canonicalize()?, Vec::new());
    folder.read_dir()?;
    let is_wanted = |found: &walkdir::DirEntry| is_wanted(found.path(), out);
    for found in WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let whole = found.as_ref().map_or_else(|error| error.path().unwrap_or(&folder), |found| found.path());
        let inner = whole.strip_prefix(&folder).unwrap_or(whole);
        let path: PathBuf = inner.iter().map(|part| decoded(part.as_encoded_bytes())).collect();
        let (size, source) = match found.as_ref().ok().and_then(|found| found.metadata().ok()) {
            Some(file) if file.is_dir() => (0, Source::Folder),
            Some(file) if file.is_file() => (file.len(), Source::Disk(whole.to_owned())),
            Some(_) => (0, Source::Refused(SubmissionText::HasLink(&shown(&path)).into())),
            None => (0, Source::Refused(SubmissionText::Unreadable(&shown(&path)).into())),
        };
        entries.push(Entry { path, size, source });
        if entries.len() > MOST_ENTRIES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    Ok(entries)
}

/// Whether what is at this whole path may be part of a bot.
pub fn is_wanted(path: &Path, out: Option<&Path>) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_a_result = Some(path) == out || (path.parent() == out && RESULTS.contains(&&*name));
    !is_a_result && !is_passed_over(&name) && !path.join("pyvenv.cfg").exists()
}

pub fn of_zip(file: fs::File) -> io::Result<Vec<Entry>> {
    check_index(&file)?;
    let archive = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(file))?));
    let (listing, mut entries) = (archive.borrow(), Vec::new());
    // In a download that was cut short, the index that is found may be that of a student's zip inside it.
    if listing.offset() > 0 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    for index in 0..listing.len() {
        let found = listing.by_index_data(index)?;
        let name = decoded(found.name_raw());
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let path: PathBuf = parts.clone().take_while(|part| !is_passed_over(part)).collect();
        let is_rooted = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let refused = |why: SubmissionText<'_>| Source::Refused(why.into());
        let (path, size, source) = if name.ends_with(['/', '\\']) && parts.clone().next().is_none() {
            continue;
        } else if is_rooted || parts.clone().any(|part| part == "..") || found.enclosed_name().is_none() {
            // It counts against the folder that it starts in, and not the one that it aims at.
            let own = if is_rooted || path.iter().next().is_none() { "" } else { &*path.to_string_lossy() };
            let path = Path::new(own).join(name.replace(['/', '\\', ':', '.'], "_"));
            (path, 0, refused(SubmissionText::LeavesItsFolder(&printable(&name))))
        } else if found.is_dir() || parts.clone().any(is_passed_over) {
            (path, 0, Source::Folder)
        } else if found.is_symlink() {
            (path, 0, refused(SubmissionText::HasLink(&printable(&name))))
        } else {
            (path, found.size(), Source::Zipped(archive.clone(), index))
        };
        entries.push(Entry { path, size, source });
    }
    entries.retain(|entry| entry.path.iter().next().is_some());
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(entries)
}

/// An archive's index is loaded whole, and can be a bomb by itself.
fn check_index(file: &fs::File) -> io::Result<()> {
    let mut index = ZipIterable::try_new(BufReader::new(file), Default::default())?;
    let (count, mut start) = (index.len(), None);
    for entry in index.files()? {
        let place = entry?.central_header_start();
        if count > MOST_ENTRIES || place - *start.get_or_insert(place) > LONGEST_INDEX {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    Ok(())
}

/// A path inside a submission, as any system shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy().replace('\\', "/"))
}

/// Hidden names include `.git`, and the `._ana.py` that a Mac leaves beside `ana.py`.
fn is_passed_over(name: &str) -> bool {
    name.starts_with('.')
        || matches!(name, "__MACOSX" | "__pycache__" | "venv" | "node_modules" | "Thumbs.db" | "desktop.ini")
}

/// Windows writes names in its console's code page, which in Brazil is 850. A Mac writes accents apart from their letters.
fn decoded(name: &[u8]) -> String {
    str::from_utf8(name).map_or_else(|_| yore::code_pages::CP850.decode(name), Cow::from).nfc().collect()
}
