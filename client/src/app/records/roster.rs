//! `roster`: what a roster file loads as.

use std::io::{self, Write};
use std::path::Path;

use batalha_server::host::roster_file;
use serde_json::json;

use crate::failure::Failure;
use crate::games::battle::plain::roster_rows;
use crate::screen::plain::console::print_result;
use crate::text::{BattleText, Lang};

pub fn run(file: &Path, json: bool, lang: Lang) -> Result<(), Failure> {
    let roster = roster_file::read(file)?;
    if json {
        print_result(&json!(roster.species).to_string())?;
    } else {
        let count = roster.species.len();
        print_result(&roster_rows(lang, &roster.species, 0..count).join("\n"))?;
        print_result(&format!("\n{}", lang.text(BattleText::SpeciesCount(count))))?;
    }
    for notice in &roster.notices {
        let _ = writeln!(io::stderr(), "{}", lang.text(notice));
    }
    Ok(())
}
