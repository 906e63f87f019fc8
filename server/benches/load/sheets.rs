//! What a teacher exports after a term: 500 students, 10,000 matches and 20 tournaments.

use std::path::Path;
use std::time::Instant;

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::export::{Export, FileFormat, Sheet};
use batalha_protocol::tournament::Format;
use batalha_protocol::{ClientMessage, Connection, Hello, Name, ServerMessage};
use batalha_standings::tournament::{Outcome, Rules, Tournament};
use rusqlite::params;

use crate::process::Process;
use crate::records;
use crate::sample::median;
use crate::subject::data_folder;

const STUDENTS: u32 = 500;
const MATCHES: u32 = 10_000;
const TOURNAMENTS: u32 = 20;
/// They play seven rounds, so most of the matches are a tournament's.
const ENTRANTS: u32 = 128;
const LESSONS: u32 = 30;
const REPEATS: usize = 5;

pub async fn run() {
    let folder = data_folder();
    drop(Process::server(Some(folder.path())));
    records::fill(folder.path(), MATCHES, STUDENTS);
    add_class_and_tournaments(folder.path()).expect("a class");
    let server = Process::server(Some(folder.path()));
    let key = batalha_server::host::host_key::read(folder.path()).expect("the host key");
    println!("\n| export | rows | first piece | whole |\n|---|---|---|---|");
    for sheet in [Sheet::Marks, Sheet::Matches] {
        for format in [FileFormat::Csv, FileFormat::Xlsx] {
            let mut runs = Vec::new();
            for _ in 0..REPEATS {
                // A new one has its whole allowance of questions.
                let mut connection = Connection::open(server.address).await.expect("a connection");
                let hello = Hello { host_key: key.clone(), ..Hello::new("Oak") };
                connection.send(&ClientMessage::Hello(hello)).await.expect("a hello");
                connection.receive().await.expect("a welcome");
                runs.push(export(&mut connection, sheet, format).await);
            }
            let [first, whole] = [0, 1].map(|index| median(runs.iter().map(|(_, times)| times[index])));
            let (file, rows) = (format!("{}.{}", sheet.as_str(), format.as_str()), runs[0].0);
            println!("| {file} | {rows} | {first:.0} ms | {whole:.0} ms |");
        }
    }
}

/// The rows, and the milliseconds until the first piece and the last.
async fn export(connection: &mut Connection, sheet: Sheet, format: FileFormat) -> (usize, [f64; 2]) {
    let mut question = Export {
        sheet,
        format: Some(format),
        lang: "pt".into(),
        time_zone: None,
        tournament: None,
        from: None,
    };
    let (start, mut rows, mut times) = (Instant::now(), 0, Vec::new());
    while times.is_empty() || question.from.is_some() {
        connection.send(&ClientMessage::Export(question.clone())).await.expect("a question");
        let reply = connection.receive().await.expect("a reply");
        let piece =
            if let ServerMessage::Export(piece) = reply { Ok(piece) } else { Err(reply) }.expect("a piece");
        (rows, question.from) = (rows + piece.rows, piece.next);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    (rows, [times[0], times[times.len() - 1]])
}

fn add_class_and_tournaments(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let db = rusqlite::Connection::open(folder.join("batalha.db"))?;
    db.execute_batch("BEGIN; UPDATE settings SET class = 'turma'")?;
    for number in 0..STUDENTS {
        let student =
            "INSERT INTO students VALUES (?1, ?1, 'Maria Aparecida dos Santos ' || ?1, ?2, ?2, ?2, 1)";
        db.execute(student, params![number, format!("p{number}")])?;
        for day in 1..=LESSONS {
            db.execute(
                "INSERT INTO days VALUES (?, ?)",
                [format!("p{number}"), format!("2026-03-{day:02}")],
            )?;
        }
    }
    let mut last_battle = 0;
    for id in 1..=TOURNAMENTS {
        let tournament = played_tournament(id, &mut last_battle);
        db.execute(
            "INSERT INTO tournaments VALUES (?, ?)",
            params![id, serde_json::to_string(&tournament)?],
        )?;
        for (round, meetings) in (1_u32..).zip(tournament.rounds()) {
            db.execute(
                "INSERT INTO rounds VALUES (?, ?, ?)",
                params![id, round, serde_json::to_string(meetings)?],
            )?;
        }
    }
    Ok(db.execute_batch("COMMIT")?)
}

fn played_tournament(id: u32, last_battle: &mut i64) -> Tournament {
    let mut tournament = Tournament::new(Rules {
        name: "Campeonato".into(),
        format: Format::Swiss,
        rounds: None,
        options: BattleOptions::default(),
        host_roster: None,
        round_seconds: None,
        break_seconds: None,
    });
    for seed in 0..ENTRANTS {
        tournament.enter(&Name::sanitized(&format!("p{}", (id * ENTRANTS + seed) % STUDENTS)));
    }
    tournament.start(|_| 1500.0);
    loop {
        while let Some(table) = tournament.table_to_seat() {
            *last_battle += 1;
            tournament.seat(table, *last_battle);
            tournament.score(table, Outcome::FirstWon);
        }
        if tournament.is_last_round() {
            tournament.finish();
            return tournament;
        }
        tournament.begin_round(tournament.pair());
    }
}
