//! `analyze`: what decided a saved battle.

use std::path::Path;

use batalha_computer::analysis::analyse;
use serde_json::json;

use crate::failure::Failure;
use crate::games::battle::analysis::report;
use crate::play::replay;
use crate::screen::Screen;
use crate::screen::plain::console::print_result;
use crate::text::{ErrorText, Lang};

pub async fn run(file: &Path, json: bool, plain: bool, lang: Lang) -> Result<(), Failure> {
    let view = replay::load(file, lang)?;
    let found = analyse(view.info(), view.events()).ok_or(Failure::Usage(ErrorText::NotABattle))?;
    if json {
        print_result(&json!(found.report(view.info())).to_string())
    } else {
        Screen::open(lang, plain)?.show_analysis(&view, &report(lang, &view, found, None)).await;
        Ok(())
    }
}
