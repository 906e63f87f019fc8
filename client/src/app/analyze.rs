//! `analyze`: what decided a saved battle.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use batalha_computer::analysis::{Analysis, Mistake, analyse};
use batalha_computer::to_move;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::replay;
use crate::text::{Lang, Text, analysis};
use crate::view::View;

pub fn run(file: &Path, json: bool, lang: Lang) -> Result<(), Failure> {
    let (view, is_terminal) = (replay::load(file)?, io::stderr().is_terminal());
    let progress = |percent: usize| {
        let line = lang.text(Text::Analysing(percent));
        let _ = match (is_terminal, percent) {
            (true, 100) => write!(io::stderr(), "\r{}\r", " ".repeat(line.len())),
            (true, _) => write!(io::stderr(), "\r{line}"),
            (false, _) => writeln!(io::stderr(), "{line}"),
        };
    };
    let found = analyse(view.info(), view.events(), progress).ok_or(Failure::NotABattle)?;
    super::print(&if json {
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
    let mistake = |Mistake { battle, seat, played, better, chance, cost }: &Mistake| json!({"turn": battle.turns_taken() + 1, "seat": seat, "forced": battle.is_replacing(), "played": to_move(*played), "better": to_move(*better), "chance": chance, "cost": cost});
    json!({
        "match": view.info().id,
        "players": view.info().table.players,
        "estimated": true,
        "turns": turns.collect::<Value>(),
        "mistakes": analysis.mistakes.iter().map(mistake).collect::<Value>(),
        "luck": analysis.luck,
    })
}
