//! A bot that is ready to play.

use std::path::{Path, PathBuf};

use batalha_computer::Level;
use batalha_protocol::{Name, printable};
use clap::ValueEnum;
use serde::Serialize;

use super::program::Program;
use crate::failure::Failure;
use crate::text::{BotText, Lang};

#[allow(dead_code)]
#[derive(Debug, Clone)]
pub struct BotSpec {
    pub name: Name,
    pub brain: Brain,
    /// It changes whenever the bot may play differently.
    pub fingerprint: String,
    /// Its author's place in the class.
    pub student: Option<usize>,
}

#[derive(Debug, Clone)]
pub enum Brain {
    Computer(Level),
    Piped(Program),
}

/// A bot that cannot play.
#[allow(dead_code)]
#[derive(Debug, Clone, Serialize)]
pub struct LeftOut {
    pub name: Name,
    /// In words that its author can act on. It may have several lines.
    pub reason: String,
    #[serde(skip)]
    pub student: Option<usize>,
}

impl BotSpec {
    pub fn computer(name: &str, level: Level) -> BotSpec {
        let fingerprint = format!("{level:?} {}", env!("CARGO_PKG_VERSION"));
        BotSpec { name: Name::sanitized(name), brain: Brain::Computer(level), fingerprint, student: None }
    }
}

impl BotSpec {
    /// Every bot that the `words` name, each under a name of its own.
    pub fn all(words: &[String], lang: Lang) -> Result<Vec<BotSpec>, Failure> {
        let mut bots: Vec<BotSpec> = Vec::new();
        for word in words {
            for mut bot in BotSpec::named_by(word, lang)? {
                let (stem, mut number) = (bot.name.clone(), 1);
                while bots.iter().any(|other| other.name.folded() == bot.name.folded()) {
                    number += 1;
                    bot.name = stem.numbered(number);
                }
                bots.push(bot);
            }
        }
        Ok(bots)
    }

    pub fn one(word: &str, lang: Lang) -> Result<BotSpec, Failure> {
        let too_many = |_| Failure::Explained(lang.text(BotText::OnlyOneBot(&printable(word))));
        let [bot] = BotSpec::named_by(word, lang)?.try_into().map_err(too_many)?;
        Ok(bot)
    }

    fn named_by(word: &str, lang: Lang) -> Result<Vec<BotSpec>, Failure> {
        let path = Path::new(word);
        let unreadable = |error| Failure::File(path.to_owned(), error);
        if let Ok(level) = Level::from_str(word, false) {
            Ok(vec![BotSpec::computer(word, level)])
        } else if path.exists() {
            // A whole path is never taken for a flag, nor looked for on the PATH.
            let path = std::path::absolute(path).map_err(unreadable)?;
            let files = if path.is_dir() {
                contents_of(&path).map_err(unreadable)?.into_iter().filter(|file| is_program(file)).collect()
            } else {
                vec![path]
            };
            if files.is_empty() {
                return Err(Failure::Explained(lang.text(BotText::NoBotsIn(&printable(word)))));
            }
            Ok(files.into_iter().map(BotSpec::of_file).collect())
        } else if let Some((name, command)) = word
            .split_once('=')
            .filter(|(name, command)| !name.contains(std::path::is_separator) && !command.trim().is_empty())
        {
            let brain = Brain::Piped(Program::Typed(command.to_owned()));
            Ok(vec![BotSpec {
                name: Name::sanitized(name),
                brain,
                fingerprint: word.to_owned(),
                student: None,
            }])
        } else {
            Err(Failure::Explained(lang.text(BotText::NoSuchBot(&printable(word)))))
        }
    }

    fn of_file(file: PathBuf) -> BotSpec {
        let name = Name::sanitized(&file.file_stem().unwrap_or_default().to_string_lossy());
        let fingerprint = String::from_utf8_lossy(&std::fs::read(&file).unwrap_or_default()).into_owned();
        BotSpec { name, brain: Brain::Piped(Program::File(file)), fingerprint, student: None }
    }
}

/// The names of what is in the folders among `words`, and is neither a bot nor named itself.
pub fn left_out(words: &[String]) -> Vec<String> {
    let contents = words.iter().flat_map(|word| contents_of(Path::new(word)).unwrap_or_default());
    let others =
        contents.filter(|file| !is_program(file) && !words.iter().any(|word| file == Path::new(word)));
    others.map(|file| printable(&file.file_name().unwrap_or_default().to_string_lossy())).collect()
}

/// In the order of their names. A hidden file is nobody's bot: a Mac leaves `._ana.py` beside `ana.py`.
fn contents_of(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') && entry.file_name() != "__pycache__" {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// A `.java` file may be only a part of a program, so it is not one unless it is named.
fn is_program(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    file.is_file() && (matches!(ending.to_str(), Some("py" | "js" | "jar")) || is_executable(file))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ["exe", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
