//! The forms of a `BOT` on the command line.

use std::env;
use std::path::{PathBuf, is_separator};

use batalha_computer::Level;
use batalha_protocol::printable;
use clap::ValueEnum;

use crate::failure::Failure;
use crate::submissions::language::{Language, is_zip};
use crate::text::{BotText, Lang};

pub enum Word {
    Computer(String, Level),
    /// `PATH` or `NAME=PATH`. The path is whole, and its folder is no link.
    Path(Option<String>, PathBuf),
    /// `NAME=COMMAND`.
    Command(String, String),
}

impl Word {
    pub fn parse(word: &str, lang: Lang) -> Result<Word, Failure> {
        if let Ok(level) = Level::from_str(word, false) {
            return Ok(Word::Computer(word.to_owned(), level));
        } else if let Some(path) = existing(word) {
            return Ok(Word::Path(None, path));
        }
        let (name, rest) = word
            .split_once('=')
            .filter(|(name, rest)| !name.contains(is_separator) && !rest.trim().is_empty())
            .ok_or_else(|| Failure::Explained(lang.text(BotText::NoSuchBot(&printable(word)))))?;
        let is_a_submission = |path: &PathBuf| path.is_dir() || is_zip(path) || Language::of(path).is_some();
        Ok(match existing(rest).filter(is_a_submission) {
            Some(path) => Word::Path(Some(name.to_owned()), path),
            None => Word::Command(name.to_owned(), rest.to_owned()),
        })
    }

    /// The files and folders that it names.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Word::Computer(..) => Vec::new(),
            Word::Path(_, path) => vec![path.clone()],
            Word::Command(_, line) => paths_in(line),
        }
    }
}

/// Every piece of a command line that is a file or a folder, however its shell would split it.
pub fn paths_in(line: &str) -> Vec<PathBuf> {
    let quoted = line.split(['"', '\'']);
    let words = quoted.clone().flat_map(|text| text.split([' ', '=', ';', '&', '|', '<', '>', '(', ')']));
    let pieces = quoted.chain(words).flat_map(|text| text.split(':').chain([text]));
    // A pattern stands for its folder.
    let mut paths: Vec<_> = pieces.filter_map(|piece| existing(piece.split('*').next()?)).collect();
    paths.sort();
    paths.dedup();
    paths
}

/// No shell expands the `~` in `NAME=~/bot`. A file keeps its own name, even if it is a link.
fn existing(typed: &str) -> Option<PathBuf> {
    let path = match typed.strip_prefix("~/").or(typed.strip_prefix("$HOME/")) {
        Some(rest) => env::home_dir()?.join(rest),
        None => typed.into(),
    };
    if path.is_file() {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    } else {
        path.canonicalize().ok().filter(|path| path.is_dir())
    }
}
