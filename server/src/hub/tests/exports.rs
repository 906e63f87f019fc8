//! Spreadsheets, in pieces.

use serde_json::{Value, json};

use super::bench::Bench;

/// The rows of a sheet in English, and how many pieces they came in. `meanwhile` runs after the first.
fn export(bench: &mut Bench, sheet: &str, meanwhile: impl Fn(&mut Bench)) -> (Vec<String>, usize) {
    let (asker, mut texts, mut from) = (bench.log_in(sheet), Vec::new(), Value::Null);
    while texts.is_empty() || !from.is_null() {
        let piece = bench.ask(asker, json!({"type": "export", "sheet": sheet, "lang": "en", "from": from}));
        assert!(piece.to_string().len() < 100_000);
        texts.push(piece["text"].as_str().unwrap().to_owned());
        from = piece["next"].clone();
        if texts.len() == 1 {
            meanwhile(bench);
        }
    }
    (texts.concat().lines().skip(1).map(String::from).collect(), texts.len())
}

#[test]
fn long_sheets_come_in_small_pieces_with_every_row_once() {
    let (mut bench, join) = (Bench::new(), json!({"type": "join"}));
    for number in 100..400 {
        let [winner, loser] = ["W", "L"].map(|side| format!("{side}{number}{}", "\"".repeat(20)));
        bench.duel([&winner, &loser], join.clone(), 1);
    }
    let (mut rows, pieces) = export(&mut bench, "ranking", |_| {});
    rows.dedup();
    assert_eq!((rows.len(), pieces), (600, 3));
    let (rows, pieces) = export(&mut bench, "matches", |bench| bench.duel(["A", "B"], join.clone(), 1));
    let numbers: Vec<u32> = rows.iter().map(|row| row.split(',').next().unwrap().parse().unwrap()).collect();
    assert_eq!((numbers, pieces), ((1..=301).collect(), 2));
}

#[test]
fn times_are_in_the_askers_zone() {
    let mut bench = Bench::new();
    bench.at(60).duel(["A", "B"], json!({"type": "join"}), 1);
    let asker = bench.log_in("C");
    let mut ask = |zone| {
        bench.ask(asker, json!({"type": "export", "sheet": "matches", "lang": "pt", "time_zone": zone}))
    };
    for zone in ["America/Sao_Paulo", "-03:00", "BRT3"] {
        let piece = ask(zone);
        assert!(piece["text"].as_str().unwrap().contains("\n1;2025-12-31 21:01;"), "{piece}");
        assert_eq!(piece["file"], "batalha-partidas-2025-12-31-210100.csv");
    }
    assert_eq!(ask("Kanto/Pallet")["code"], "bad_option");
}

#[test]
fn a_tournament_that_was_called_off_has_no_ranks_and_no_points() {
    let mut bench = Bench::new();
    let question = json!({"type": "export", "sheet": "tournament", "lang": "en", "time_zone": "UTC"});
    assert_eq!(bench.as_host(question.clone())["code"], "no_tournament");
    bench.start::<3>(json!({"name": "../Taça: 1º/B"}));
    let running = bench.as_host(question.clone());
    assert_eq!(running["file"], "batalha-tournament-taca-1o-b-2026-01-01-000000.csv");
    assert!(running["text"].as_str().unwrap().contains(",1,0,0,0,1,1,1,no"), "{running}");
    bench.order(json!({"type": "close_tournament"}));
    let closed = bench.as_host(question);
    let bye: Vec<&str> = closed["text"].as_str().unwrap().lines().last().unwrap().split(',').collect();
    assert_eq!((bye[0], &bye[2..9]), ("", &["", "0", "0", "0", "1", "", ""][..]));
}
