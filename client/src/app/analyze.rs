//! `analyze`: what decided a saved battle.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use batalha_computer::analysis::{Analysis, Mistake, analyse};
use batalha_computer::to_move;
use serde_json::{Value, json};

use crate::console::print_result;
use crate::failure::Failure;
use crate::games::battle::analysis;
use crate::replay;
use crate::text::Text;
use crate::text::{ErrorText, Lang};
use crate::view::View;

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
        to_json(&view, &found).to_string()
    } else {
        analysis::report(lang, &view, &found).join("\n")
    })
}

fn to_json(view: &View, analysis: &Analysis) -> Value {
    let turns = analysis
        .chances
        .iter()
        .enumerate()
        .map(|(taken, chances)| json!({"turns_taken": taken, "chances": chances}));
    let mistake = |mistake: &Mistake| {
        json!({
            "turn": mistake.battle.turns_taken() + 1,
            "seat": mistake.seat,
            "forced": mistake.battle.is_replacing(),
            "played": to_move(mistake.played),
            "better": to_move(mistake.better),
            "chance": mistake.chance,
            "cost": mistake.cost,
        })
    };
    json!({
        "match": view.info().id,
        "players": view.info().table.players,
        "estimated": true,
        "turns": turns.collect::<Value>(),
        "mistakes": analysis.mistakes.iter().map(mistake).collect::<Value>(),
        "luck": analysis.luck,
    })
}
