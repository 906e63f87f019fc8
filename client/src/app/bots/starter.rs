//! `starter`: a first bot, written into a student's folder.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::cli::StarterLanguage;
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::text::{Lang, SubmissionText};

pub fn run(language: StarterLanguage, folder: &Path, lang: Lang) -> Result<(), Failure> {
    let (name, code) = match language {
        StarterLanguage::Python => ("bot.py", include_str!("../../../starters/bot.py")),
        StarterLanguage::Js => ("bot.js", include_str!("../../../starters/bot.js")),
        StarterLanguage::Java => ("Bot.java", include_str!("../../../starters/Bot.java")),
        StarterLanguage::Cpp => ("bot.cpp", include_str!("../../../starters/bot.cpp")),
    };
    fs::create_dir_all(folder).map_err(|error| Failure::File(folder.to_owned(), error))?;
    let file = folder.join(name);
    let (shown, code) = (file.to_string_lossy(), in_one_language(code, lang));
    File::create_new(&file).and_then(|mut file| file.write_all(code.as_bytes())).map_err(
        |error| match error.kind() {
            ErrorKind::AlreadyExists => Failure::Explained(lang.text(SubmissionText::AlreadyThere(&shown))),
            _ => Failure::File(file.clone(), error),
        },
    )?;
    let word = format!("{}={}", lang.text(SubmissionText::Myself), folder.display());
    let word = if word.contains(' ') { format!("\"{word}\"") } else { word };
    print_result(&lang.text(SubmissionText::StarterWritten(&shown, &word)))
}

/// A starter's comments and prints are written as `«Portuguese¦English»`.
fn in_one_language(code: &str, lang: Lang) -> String {
    let pieces = code.split(['«', '»']).map(|piece| match piece.split_once('¦') {
        Some((pt, _)) if lang == Lang::Pt => pt,
        Some((_, en)) => en,
        None => piece,
    });
    pieces.collect()
}
