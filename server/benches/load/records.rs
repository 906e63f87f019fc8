//! `history` and `ratings` on a large database, beside one a tenth of its size.

use std::path::Path;
use std::time::{Duration, Instant};

use batalha_protocol::{ClientMessage, Connection, Hello, ServerMessage};
use rusqlite::params;

use crate::process::Process;
use crate::sample::median;
use crate::subject::data_folder;

/// Few enough for the server not to say `slow_down`.
const REPEATS: usize = 39;

pub async fn run() {
    let questions = [
        ("history", ClientMessage::History { name: None, before: None }),
        (
            "history of one name, from the middle",
            ClientMessage::History { name: Some("p1".into()), before: Some(5000) },
        ),
        ("ratings, for the lowest player", ClientMessage::Ratings),
        ("ranking, for the lowest player", ClientMessage::Ranking { game: None }),
    ];
    let folders = [10_000, 100_000].map(|matches| (data_folder(), matches));
    let servers = folders.each_ref().map(|(folder, matches)| {
        drop(Process::start(&mut Process::server_command(Some(folder.path()))));
        fill(folder.path(), *matches, matches / 5);
        Process::start(&mut Process::server_command(Some(folder.path())))
    });
    println!(
        "\n| question | 10,000 matches, 2,000 players | 100,000 and 20,000 | ratio |\n|---|---|---|---|"
    );
    for (title, question) in questions {
        let mut connections = [log_in(&servers[0]).await, log_in(&servers[1]).await];
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..REPEATS {
            for (connection, times) in connections.iter_mut().zip(&mut times) {
                times.push(time(connection, &question).await.as_secs_f64() * 1000.0);
            }
        }
        let [small, large] = times.map(|times| median(times.into_iter()));
        println!("| {title} | {small:.2} ms | {large:.2} ms | {:.2} |", large / small);
    }
}

/// Player 1 is in one match of every 40, and player 0 is rated lowest.
pub fn fill(folder: &Path, matches: u32, players: u32) {
    let mut db = rusqlite::Connection::open(folder.join("batalha.db")).expect("the database");
    let rows = db.transaction().expect("a transaction");
    for id in 1..=matches {
        let names = [if id % 40 == 0 { 1 } else { id % players }, (id + 7) % players]
            .map(|number| format!("p{number}"));
        let summary = serde_json::json!({"game": "pokemon", "players": names, "winners": [1], "reason": "knockout", "turns": 40});
        rows.execute("INSERT INTO results VALUES (?, ?, 0, 0, 0)", params![id, summary.to_string()])
            .expect("a result");
        for name in names {
            rows.execute("INSERT OR IGNORE INTO results_by_name VALUES (?, ?)", params![name, id])
                .expect("a name");
        }
    }
    for number in 0..players {
        let rating = 1000.0 + 1000.0 * f64::from(number) / f64::from(players);
        rows.execute(
            "INSERT INTO ratings VALUES (?1, ?1, ?2, 80, 0.06, 10)",
            params![format!("p{number}"), rating],
        )
        .expect("a rating");
        let standing = "INSERT INTO standings VALUES ('pokemon', ?1, ?1, 200, ?2, ?2)";
        rows.execute(standing, params![format!("p{number}"), 200 * number / players]).expect("a standing");
    }
    rows.commit().expect("a commit");
}

async fn log_in(server: &Process) -> Connection {
    loop {
        let mut connection = Connection::open(server.address).await.expect("a connection");
        connection.send(&ClientMessage::Hello(Hello::new("p0"))).await.expect("a hello");
        // The name is free again once the server has seen the last connection close.
        if let Ok(ServerMessage::Welcome { .. }) = connection.receive().await {
            return connection;
        }
    }
}

async fn time(connection: &mut Connection, question: &ClientMessage) -> Duration {
    let start = Instant::now();
    connection.send(question).await.expect("a question");
    let line = connection.receive_line().await.expect("a reply");
    let time = start.elapsed();
    assert!(line.matches("\"name\"").count() == 101 || line.matches("\"match\"").count() == 50, "{line}");
    time
}
