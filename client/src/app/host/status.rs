//! `admin status`: how busy a server is, and who is banned or muted.

use batalha_protocol::hosting::ServerStatus;
use batalha_protocol::subscription::Topic;
use batalha_protocol::{Name, printable};
use serde_json::json;

use crate::connection::session::Session;
use crate::failure::Failure;
use crate::text::{Lang, RoomText};

pub async fn describe(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    session.subscribe(&[Topic::Desk]).await?;
    let desk = session.status().desk().unwrap_or_default();
    let status = session.server_status().await?;
    if json {
        let mut whole = json!(status);
        (whole["banned"], whole["muted"]) = (json!(desk.banned), json!(desk.muted));
        return Ok(whole.to_string());
    }
    let list = |items: Vec<String>| {
        if items.is_empty() { lang.text(RoomText::NoneOfThem) } else { items.join(", ") }
    };
    let names = |names: &[Name]| list(names.iter().map(Name::to_string).collect());
    let refusals = status.refusals.iter().map(|(code, count)| format!("{} {count}", printable(code)));
    let minutes = status.uptime_seconds / 60;
    let mut lines = vec![
        lang.text(RoomText::StatusUptime(minutes / 60 / 24, minutes / 60 % 24, minutes % 60)),
        lang.text(RoomText::StatusPeople(status.connections, status.players)),
        lang.text(RoomText::StatusMatches(status.matches_playing, status.matches_finished)),
        lang.text(RoomText::StatusMoves(status.moves)),
    ];
    lines.extend(commits(&status, lang));
    lines.extend([
        lang.text(RoomText::StatusRefusals(&list(refusals.collect()))),
        lang.text(RoomText::StatusBanned(&names(&desk.banned))),
        lang.text(RoomText::StatusMuted(&names(&desk.muted))),
    ]);
    Ok(lines.join("\n"))
}

/// A server in memory makes none.
fn commits(status: &ServerStatus, lang: Lang) -> Option<String> {
    let mean = (status.commits > 0).then(|| status.commit_seconds * 1000.0 / status.commits as f64)?;
    let mean = lang.figure(format!("{mean:.1}"));
    Some(lang.text(RoomText::StatusCommits(status.commits, &mean)))
}
