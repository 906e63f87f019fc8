//! Spreadsheets, in pieces.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use batalha_protocol::Name;
use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use super::bench::{Bench, order};
use crate::Config;
use crate::class::{Card, Class, Student};
use crate::hub::PeerId;

const DAY: u64 = 24 * 60 * 60;

/// The rows of a sheet in English, and how many pieces they came in. `meanwhile` runs after the first.
fn export(bench: &mut Bench, sheet: &str, meanwhile: impl Fn(&mut Bench)) -> (Vec<String>, usize) {
    let asker = if sheet == "marks" { bench.host() } else { bench.log_in(sheet) };
    let (mut texts, mut from) = (Vec::new(), Value::Null);
    while texts.is_empty() || !from.is_null() {
        let piece = bench.ask(asker, json!({"type": "export", "sheet": sheet, "lang": "en", "from": from}));
        assert!(piece.to_string().len() < 100_000);
        texts.push(piece["text"].as_str().unwrap().to_owned());
        from = piece["next"].clone();
        if texts.len() == 1 {
            meanwhile(bench);
        }
    }
    bench.close(asker);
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

fn rows(bench: &mut Bench, sheet: &str) -> Vec<String> {
    export(bench, sheet, |_| {}).0
}

/// The fields of each row from column `first` on, counting from 0.
fn columns_from(first: usize, rows: &[String]) -> Vec<&str> {
    rows.iter().map(|row| row.splitn(first + 1, ',').last().unwrap()).collect()
}

fn for_workbook(sheet: &str, from: &Value) -> Value {
    json!({"type": "export", "sheet": sheet, "format": "xlsx", "lang": "en", "time_zone": "-03:00", "from": from})
}

/// The file, and how many pieces it came in.
fn download(bench: &mut Bench, asker: PeerId, sheet: &str) -> (Vec<u8>, usize) {
    let (mut pieces, mut from) = (Vec::new(), Value::Null);
    while pieces.is_empty() || !from.is_null() {
        let piece = bench.ask(asker, for_workbook(sheet, &from));
        assert!(piece.to_string().len() < 100_000 && piece["file"].as_str().unwrap().ends_with(".xlsx"));
        pieces.push(BASE64_STANDARD.decode(piece["text"].as_str().unwrap()).unwrap());
        from = piece["next"].clone();
    }
    (pieces.concat(), pieces.len())
}

/// Every row, the header first.
fn cells(file: &[u8]) -> Vec<Vec<Data>> {
    let range = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    range.rows().map(<[Data]>::to_vec).collect()
}

/// Results between strangers, whose names hardly compress.
fn add_matches(bench: &mut Bench, ids: std::ops::RangeInclusive<i64>) {
    for id in ids {
        let name = |seat: i64| {
            Name::sanitized(&format!("{:x}", (id * 2 + seat).wrapping_mul(0x5851_F42D_4C95_7F2D)))
        };
        let summary = json!({"game": "pokemon", "players": [name(0), name(1)], "winners": [], "reason": "forfeit", "turns": 0});
        let summary = serde_json::from_value(summary).unwrap();
        bench.hub.context.store.add_result(id, &summary, 0, false);
    }
}

/// Gives the store a class. The door has not seen it, so its students come in by name.
fn enrol(bench: &mut Bench, students: &[[&str; 3]]) {
    let student = |&[id, full_name, name]: &[&str; 3]| Student {
        id: Some(id.to_owned()).filter(|id| !id.is_empty()),
        full_name: full_name.into(),
        name: Name::sanitized(name),
        card: Card::generate().unwrap(),
        is_listed: !full_name.ends_with("Gone"),
    };
    let class = Class { name: "2º A".into(), students: students.iter().map(student).collect() };
    bench.hub.context.store.save_class(&class);
}

/// Plays a Swiss of one battle, which the second loses.
fn cup(bench: &mut Bench, players: [PeerId; 2]) {
    bench.try_to_open(json!({}));
    bench.all_send(players, json!({"type": "enter"}));
    bench.order(json!({"type": "next_round"})).give_up(players[1]);
}

#[test]
fn a_workbook_has_typed_cells_and_the_same_bytes_at_any_time() {
    let mut bench = Bench::new();
    bench.at(90).duel(["=1+1", "007"], json!({"type": "join"}), 2);
    let asker = bench.log_in("C");
    let (file, _) = download(&mut bench, asker, "matches");
    let row = &cells(&file)[1];
    assert_eq!(row[0], 1.0);
    assert!(
        matches!(&row[1], Data::DateTime(time) if time.to_ymd_hms_milli() == (2025, 12, 31, 21, 1, 0, 0))
    );
    assert_eq!(row[3..6], ["=1+1".into(), "007".into(), Data::Empty]);
    assert_eq!(cells(&download(&mut bench, asker, "ranking").0)[1][5], 1662.3);
    // The library would write the machine's time here.
    let properties = zip::ZipArchive::new(Cursor::new(&file))
        .map(|mut archive| std::io::read_to_string(archive.by_name("docProps/core.xml").unwrap()));
    assert_eq!(properties.unwrap().unwrap().matches(">2000-01-01T00:00:00Z<").count(), 2);
    assert_eq!(download(bench.at(95), asker, "matches").0, file);
}

#[test]
fn only_a_host_gets_a_long_workbook() {
    let mut bench = Bench::new();
    let (player, host) = (bench.log_in("Ash"), bench.host());
    add_matches(&mut bench, 1..=1000);
    assert_eq!(cells(&download(&mut bench, player, "matches").0).len(), 1001);
    add_matches(&mut bench, 1001..=1001);
    assert_eq!(bench.ask(player, for_workbook("matches", &Value::Null))["code"], "not_host");
    assert_eq!(bench.ask(host, for_workbook("matches", &Value::Null))["rows"], 1001);
}

#[test]
fn a_connection_keeps_one_workbook_until_its_last_piece() {
    let mut bench = Bench::new();
    let (player, host) = (bench.log_in("Ash"), bench.host());
    add_matches(&mut bench, 1..=2000);
    let (file, pieces) = download(&mut bench, host, "matches");
    assert_eq!((cells(&file).len(), pieces), (2001, 2));
    let next = bench.ask(host, for_workbook("matches", &Value::Null))["next"].clone();
    let mut beyond = next.clone();
    beyond["bytes"] = u64::MAX.into();
    for (asker, sheet, from) in
        [(player, "matches", &next), (host, "ranking", &next), (host, "matches", &beyond)]
    {
        assert_eq!(bench.ask(asker, for_workbook(sheet, from))["code"], "out_of_place");
    }
    assert_eq!(bench.ask(host, for_workbook("matches", &next))["type"], "export");
    assert_eq!(bench.ask(host, for_workbook("matches", &next))["code"], "out_of_place");

    bench.ask(host, for_workbook("matches", &Value::Null));
    download(&mut bench, host, "ranking");
    assert_eq!(bench.ask(host, for_workbook("matches", &next))["code"], "out_of_place");
}

#[test]
fn a_match_has_its_tournament_and_round_even_if_it_was_played_again() {
    let mut bench = Bench::new();
    let players = ["Ana", "Bia"].map(|name| bench.log_in(name));
    let friendly = |bench: &mut Bench| {
        bench.all_send(players, json!({"type": "join"}));
        bench.give_up(players[1]);
    };
    friendly(&mut bench);
    bench.order(json!({"type": "void", "match": 1}));
    cup(&mut bench, players);
    bench.order(json!({"type": "void", "match": 2})).give_up(players[0]);
    bench.try_to_open(json!({"name": "Never begun"}));
    bench.order(json!({"type": "close_tournament"}));
    friendly(&mut bench);
    players.into_iter().for_each(|peer| bench.close(peer));
    let [ana, _, caio, davi] = bench.start(json!({"name": "=Cup"}));
    bench.give_up(caio).give_up(davi).order(json!({"type": "next_round"})).give_up(ana);
    let third = "'=Cup (#3)";
    assert_eq!(
        columns_from(11, &rows(&mut bench, "matches")),
        [
            ",",
            "Cup (#1),1",
            "Cup (#1),1",
            ",",
            &format!("{third},1"),
            &format!("{third},1"),
            &format!("{third},2")
        ]
    );
    assert_eq!(
        columns_from(3, &rows(&mut bench, "tournaments")),
        ["Swiss,finished,Bia,1,2", "Swiss,called off,,0,0", "Swiss,under way,,2,4"]
    );
}

#[test]
fn a_later_piece_of_matches_does_not_read_the_earlier_tournaments_again() {
    let mut bench = Bench::new();
    let players = ["Ana", "Bia"].map(|name| bench.log_in(name));
    (0..3).for_each(|_| cup(&mut bench, players));
    add_matches(&mut bench, 4..=600);
    let next = bench.as_host(json!({"type": "export", "sheet": "matches", "lang": "en"}))["next"].clone();
    assert_eq!(next["tournament"], 3);
}

#[test]
fn every_tournament_is_listed_once_and_no_cursor_breaks_a_sheet() {
    let mut bench = Bench::new();
    let players = ["Ana", "Bia"].map(|name| bench.log_in(name));
    (1..=45).for_each(|second| cup(bench.at(second), players));
    let (rows, pieces) = export(&mut bench, "tournaments", |_| {});
    let numbers: Vec<u32> = rows.iter().map(|row| row.split(',').next().unwrap().parse().unwrap()).collect();
    assert_eq!((numbers, pieces), ((1..=45).collect(), 3));
    enrol(&mut bench, &[["1", "Ana Lima", "Ana"]]);
    for sheet in ["ranking", "matches", "tournament", "tournaments", "marks"] {
        for (rows, id) in [(0, i64::MIN), (1, i64::MIN), (1, i64::MAX), (u32::MAX, 0)] {
            let from = json!({"games": 0, "rows": rows, "after": 0, "tournament": id, "bytes": 0});
            let question = json!({"type": "export", "sheet": sheet, "lang": "en", "from": from});
            assert_eq!(bench.as_host(question)["type"], "export");
        }
    }
}

#[test]
fn marks_are_for_the_host_of_a_class() {
    let (mut bench, question) = (Bench::new(), json!({"type": "export", "sheet": "marks", "lang": "pt"}));
    assert_eq!(bench.as_host(question.clone())["code"], "out_of_place");
    enrol(&mut bench, &[["1", "Ana Lima", "Ana"]]);
    let ana = bench.log_in("Ana");
    assert_eq!(bench.ask(ana, question.clone())["code"], "not_host");
    assert_eq!(bench.ask(ana, for_workbook("marks", &Value::Null))["code"], "not_host");
    assert!(bench.as_host(question)["file"].as_str().unwrap().starts_with("batalha-notas-2o-a-"));
}

#[test]
fn marks_have_each_listed_student_in_order_whatever_has_been_pruned() {
    let mut bench = Bench::with(Config { keep_matches: Some(1), ..Config::default() });
    let students = [
        ["0042", "Zeca Absent", "Zeca"],
        ["", "Bia Banned", "Bia"],
        ["7", "Ana Lima", "Ana"],
        ["8", "Caio Gone", "Caio"],
    ];
    enrol(&mut bench, &students);
    let players = ["Ana", "Guest"].map(|name| bench.log_in(name));
    cup(&mut bench, players);
    players.into_iter().for_each(|peer| bench.close(peer));
    for (second, names) in [(1, ["Ana", "Caio"]), (2, ["Bia", "Ana"])] {
        bench.at(second).duel(names, json!({"type": "join"}), 2);
    }
    for day in [0, 0, 7] {
        bench.hub.context.store.note_presence(&Name::sanitized("Ana").folded(), (day * DAY) as i64);
    }
    assert!(bench.at(3).hub.context.store.result(1).is_none());
    bench.order(json!({"type": "ban", "name": "Bia"}));
    assert!(rows(&mut bench, "ranking")[0].contains(",Ana,1,1,2,1497.5,"));
    assert_eq!(
        rows(&mut bench, "marks"),
        [
            "0042,Zeca Absent,Zeca,0,0,0,0,,",
            ",Bia Banned,Bia,0,1,1,1,1731.9,",
            "7,Ana Lima,Ana,2,2,1,1,1497.5,1"
        ]
    );
}

#[test]
fn marks_have_a_column_for_each_tournament_that_has_begun() {
    let mut bench = Bench::new();
    enrol(&mut bench, &[["1", "Ana Lima", "Ana"], ["2", "Bia Reis", "Bia"]]);
    let [ana, bia, alias] = ["Ana", "Bia", "Aninha"].map(|name| bench.log_in(name));
    cup(&mut bench, [bia, ana]);
    cup(&mut bench, [alias, ana]);
    bench.order(json!({"type": "merge", "name": "Aninha", "into": "Ana"}));
    bench.try_to_open(json!({"name": "Called off"}));
    bench.all_send([ana, bia], json!({"type": "enter"}));
    bench.order(json!({"type": "next_round"})).all_send([ana, bia], order());
    bench.order(json!({"type": "close_tournament"})).try_to_open(json!({"name": "Still open"}));
    let text = bench.as_host(json!({"type": "export", "sheet": "marks", "lang": "en"}))["text"].clone();
    let lines: Vec<String> = text.as_str().unwrap().lines().map(String::from).collect();
    assert_eq!(
        columns_from(8, &lines),
        ["Place in Cup (#1),Place in Cup (#2),Place in Called off (#3)", "2,1,", "1,,"]
    );
}

#[test]
fn long_marks_keep_their_columns_when_a_tournament_begins_meanwhile() {
    let mut bench = Bench::new();
    let names: Vec<_> = (0..500).map(|number| (format!("S{number}"), "\"".repeat(100))).collect();
    enrol(&mut bench, &names.iter().map(|(name, long)| [name.as_str(), long, name]).collect::<Vec<_>>());
    let players = ["S0", "S499"].map(|name| bench.log_in(name));
    cup(&mut bench, players);
    let (rows, pieces) = export(&mut bench, "marks", |bench| cup(bench, players));
    assert!(pieces > 1 && rows.len() == 500 && rows.iter().all(|row| row.split(',').count() == 9));
    assert!(rows[499].starts_with("S499,") && rows[499].ends_with(",2"), "{}", rows[499]);
}

#[test]
fn a_students_number_is_unchanged_unless_a_spreadsheet_could_run_it() {
    let mut bench = Bench::new();
    let numbers = ["007", "2026.1-04", "1e5", "-12", "+5511", "=1+1", "-2+3", "@SUM(A1)"];
    enrol(&mut bench, &numbers.map(|number| [number, "=Ana", number]));
    let rows = rows(&mut bench, "marks");
    let first: Vec<&str> = rows.iter().map(|row| row.split_once(",'=Ana,").unwrap().0).collect();
    assert_eq!(first, ["007", "2026.1-04", "1e5", "-12", "+5511", "'=1+1", "'-2+3", "'@SUM(A1)"]);
    let host = bench.host();
    let first: Vec<Data> =
        cells(&download(&mut bench, host, "marks").0).iter().map(|row| row[0].clone()).collect();
    assert_eq!(first[1..], numbers.map(Data::from));
}
