//! A finished match in a few fields, for the history.

use batalha_protocol::{EndReason, Event, GameKind, MatchId, Name, Seat, Table};
use batalha_standings::SkillChange;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::store::database::to_json;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub game: GameKind,
    pub players: Vec<Name>,
    pub winners: Vec<Seat>,
    pub reason: EndReason,
    pub turns: u32,
    /// The computer's seats, where it has no record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<Seat>,
    /// By seat, if it was rated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rated: Option<[SkillChange; 2]>,
    /// The seats whose rating has gone since, in a merge or because they were forgotten.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Seat>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_tournament: bool,
}

impl Summary {
    /// Gives `None` for a log that does not end as a match does.
    pub fn of(table: &Table, log: &str) -> Option<Summary> {
        let mut newest_first = log.lines().rev().map(|line| serde_json::from_str::<Event>(line).ok());
        let Event::Ended(ending) = newest_first.next()?? else { return None };
        let (game, players) = (table.options.game(), table.players.clone());
        let turns = match (game, newest_first.next().flatten()) {
            (GameKind::Pokemon, Some(Event::Stats(stats))) => stats.turns,
            (GameKind::Pokemon, _) => 0,
            (GameKind::Glori, _) => log.matches(r#"{"type":"rolled""#).count() as u32,
        };
        Some(Summary {
            game,
            players,
            winners: ending.winners,
            reason: ending.reason,
            turns,
            unranked: Vec::new(),
            rated: None,
            frozen: Vec::new(),
            in_tournament: false,
        })
    }

    pub(in crate::store) fn insert(
        &self,
        db: &Connection,
        id: MatchId,
        ended_at: Option<i64>,
        is_void: bool,
    ) -> rusqlite::Result<()> {
        let mut banned = 0;
        for (seat, name) in Seat::all(self.players.len()).zip(&self.players) {
            // A person may have the computer's name, and is not to get its matches.
            if !self.unranked.contains(&seat) && !name.is_hidden() {
                let name = name.folded();
                db.prepare_cached("INSERT OR IGNORE INTO results_by_name VALUES (?, ?)")?
                    .execute(params![name.as_str(), id])?;
                banned += u32::from(
                    db.prepare_cached("SELECT 1 FROM banned WHERE name = ?")?.exists([name.as_str()])?,
                );
            }
        }
        let mut insert = db.prepare_cached("REPLACE INTO results VALUES (?, ?, ?, ?, ?)")?;
        insert.execute(params![id, to_json(self)?, ended_at, is_void, banned]).map(drop)
    }
}

/// Gives the matches of an older format their rows. One that is damaged gets none.
pub fn summarise_all(db: &Connection) -> rusqlite::Result<()> {
    let mut query = db.prepare("SELECT match, seating, log FROM finished")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        if let (Ok(seating), Ok(log)) = (row.get_ref(1)?.as_str(), row.get_ref(2)?.as_str())
            && let Ok(table) = serde_json::from_str(seating)
            && let Some(summary) = Summary::of(&table, log)
        {
            summary.insert(db, row.get(0)?, None, false)?;
        }
    }
    Ok(())
}
