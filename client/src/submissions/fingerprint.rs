//! A digest of all that decides how a bot plays. An old result for a bot that has changed would be a wrong one, so where
//! that cannot be told, the fingerprint is one that nothing else has.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use batalha_computer::Level;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::find::listing::is_wanted;
use super::find::word::{Word, paths_in};
use super::language::{Language, ending, is_write_up};

/// Of what a command may run.
const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 512 << 20;

pub fn of_computer(level: Level) -> String {
    format!("{level:?} {}", env!("CARGO_PKG_VERSION"))
}

/// `files` are in `folder`, and in order.
pub fn of_submission(folder: &Path, files: &[PathBuf], named: Option<&Path>) -> String {
    let files = files.iter().filter(|file| !is_write_up(file));
    digest(&named.unwrap_or(Path::new("")).to_string_lossy(), folder, files).unwrap_or_else(|_| unique())
}

/// Covers the line, what it names, the code in and under the folders of those, and the files there that the code
/// mentions. With `java Ana`, which names no code, that is the current folder.
pub fn of_command(line: &str, words: &[Word], out: Option<&Path>) -> String {
    let is_code =
        |file: &Path| Language::of(file).is_some() || matches!(ending(file).as_str(), "class" | "so" | "dll");
    let named = paths_in(line);
    let mut folders: Vec<PathBuf> = named
        .iter()
        .filter_map(|path| path.ancestors().find(|folder| folder.is_dir()))
        .map(Path::to_owned)
        .collect();
    if !named.iter().any(|path| is_code(path)) {
        folders.extend(Path::new(".").canonicalize());
    }
    folders.sort();
    folders.dedup();
    let is_a_class =
        |folder: &Path| words.iter().any(|word| matches!(word, Word::Path(None, path) if path == folder));
    let is_searched = |found: &walkdir::DirEntry| {
        is_wanted(found.path(), out) && !(found.file_type().is_dir() && is_a_class(found.path()))
    };
    let walk =
        |folder| WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_searched);
    let around: Vec<PathBuf> =
        folders.iter().flat_map(walk).flatten().take(MOST_FILES).map(|found| found.into_path()).collect();
    // Beside a script in another language, its modules have its ending.
    let counts = |file: &&PathBuf| {
        is_code(file)
            || named.iter().any(|path| {
                file.starts_with(path) || (path.extension().is_some() && ending(path) == ending(file))
            })
    };
    let code: Vec<&PathBuf> =
        named.iter().chain(around.iter().filter(counts)).filter(|file| file.is_file()).collect();
    if around.len() == MOST_FILES {
        return unique();
    }
    digest(line, Path::new(""), code.iter().copied())
        .and_then(|of_code| digest(&of_code, Path::new(""), mentioned_in(&code, &around)?.into_iter()))
        .unwrap_or_else(|_| unique())
}

/// Those of the `files` whose names are in the `code`, as in `open("data/pesos.txt")`.
fn mentioned_in<'a>(code: &[&PathBuf], files: &'a [PathBuf]) -> io::Result<Vec<&'a PathBuf>> {
    let name = |file: &'a PathBuf| file.file_name().unwrap_or_default().as_encoded_bytes();
    let mut unmentioned: HashSet<&[u8]> = files.iter().map(name).collect();
    for file in code {
        for piece in fs::read(file)?.split(|byte| br#""'`/\"#.contains(byte)) {
            unmentioned.remove(piece);
        }
    }
    Ok(files.iter().filter(|file| !unmentioned.contains(name(file)) && file.is_file()).collect())
}

fn digest<'a>(start: &str, folder: &Path, files: impl Iterator<Item = &'a PathBuf>) -> io::Result<String> {
    let (mut digest, mut buffer, mut bytes) = (Sha256::new_with_prefix(start), vec![0; 1 << 16], 0);
    for path in files {
        let mut file = File::open(folder.join(path))?;
        let size = file.metadata()?.len();
        bytes = size.saturating_add(bytes);
        if bytes > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        digest.update(format!("\0{}\0{size}\0", path.display()));
        while let length @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..length]);
        }
    }
    Ok(BASE64_URL_SAFE_NO_PAD.encode(digest.finalize()))
}

fn unique() -> String {
    rand::random::<u128>().to_string()
}
