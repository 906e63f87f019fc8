//! `analyze`: what decided a saved battle.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use batalha_computer::analysis::analyse;
use serde_json::json;

use crate::console::print_result;
use crate::failure::Failure;
use crate::games::battle::analysis;
use crate::replay;
use crate::text::{ErrorText, Lang, Text};

pub fn run(file: &Path, json: bool, lang: Lang) -> Result<(), Failure> {
    let view = replay::load(file, lang)?;
    let is_terminal = io::stderr().is_terminal();
    let progress = |percent: usize| {
        let line = lang.text(Text::Analysing(percent));
        let _ = match (is_terminal, percent) {
            (true, 100) => write!(io::stderr(), "\r{}\r", " ".repeat(line.len())),
            (true, _) => write!(io::stderr(), "\r{line}"),
            (false, _) => writeln!(io::stderr(), "{line}"),
        };
    };
    let found = analyse(view.info(), view.events(), progress).ok_or(Failure::Usage(ErrorText::NotABattle))?;
    print_result(&if json {
        json!(found.report(view.info())).to_string()
    } else {
        analysis::report(lang, &view, &found).join("\n")
    })
}
