//! Matches: steps in the journal while they last, and one row once they end.

use batalha_computer::Level;
use batalha_protocol::{MatchId, RoomCode, Seat, Table};
use batalha_rules::battle::Roster;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::journal::{RowId, Step};
use crate::store::database::{Store, from_json, to_json};
use crate::store::records::summary::Summary;

/// What a match starts from. It holds no seed, so a copy of the database foretells no roll.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    #[serde(flatten)]
    pub table: Table,
    pub code: Option<RoomCode>,
    /// Whether its players chose each other, by a code or a challenge, for this match or the one that it repeats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
    /// The seats that the computer plays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computers: Vec<(Seat, Level)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentBattle>,
    /// Stored apart, since many matches share it.
    #[serde(skip)]
    pub host_roster: Option<Roster>,
}

/// What is special about a battle of a tournament.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TournamentBattle {
    pub round_seconds: Option<u32>,
}

pub struct Finished {
    pub table: Table,
    pub log: String,
}

impl Store {
    pub fn begin_match(&mut self, setup: &Setup) -> MatchId {
        let roster = setup.host_roster.as_ref().map(|roster| self.roster_row(roster));
        self.write(|db| {
            db.prepare_cached("INSERT INTO live (setup, roster) VALUES (?, ?)")?
                .insert(params![to_json(setup)?, roster])
        })
    }

    fn roster_row(&mut self, roster: &Roster) -> i64 {
        if let Some((last, row)) = &self.last_roster
            && last == roster
        {
            return *row;
        }
        self.execute(
            "DELETE FROM rosters WHERE id NOT IN (SELECT roster FROM live WHERE roster NOT NULL)",
            [],
        );
        let row = self.write(|db| {
            let upsert =
                "INSERT INTO rosters (species) VALUES (?) ON CONFLICT DO UPDATE SET id = id RETURNING id";
            db.query_row(upsert, [to_json(roster.species())?], |row| row.get(0))
        });
        self.last_roster = Some((roster.clone(), row));
        row
    }

    /// Journals a step, except in memory, where no restart could use it.
    pub fn add_step(&mut self, id: MatchId, step: &Step<&[u8]>) -> Option<RowId> {
        if self.journal.is_row_full() {
            self.write_steps();
        }
        if self.path.is_some() { Some(self.journal.add(id, step)) } else { None }
    }

    /// Swaps a match's steps for its whole log. `counts` says whether it is in anyone's record.
    pub fn finish_match(&mut self, id: MatchId, table: &Table, log: &[u8], steps: &[RowId], counts: bool) {
        for row in self.journal.release(steps) {
            self.execute("DELETE FROM steps WHERE id = ?", [row]);
        }
        self.execute("DELETE FROM live WHERE id = ?", [id]);
        let number = self.write(|db| {
            db.prepare_cached("REPLACE INTO finished (match, seating, log) VALUES (?, ?, CAST(? AS TEXT))")?
                .insert(params![id, to_json(table)?, log])
        });
        if counts {
            self.finished.counted += 1;
        } else {
            self.execute("REPLACE INTO uncounted VALUES (?)", [number]);
            self.finished.uncounted += 1;
        }
    }

    pub fn add_result(&mut self, id: MatchId, summary: &Summary, date: i64, is_void: bool) {
        self.write(|db| summary.insert(db, id, Some(date), is_void));
    }

    /// A row that makes no sense counts as gone. Its players come back by themselves, and must not stop the server.
    pub fn finished(&mut self, id: MatchId) -> Option<Finished> {
        let query = "SELECT seating, log FROM finished WHERE match = ?";
        let found = self.find(query, [id], |row| Ok(read_finished(row)));
        found?.inspect_err(|error| tracing::warn!("match" = id, %error, "a finished match is damaged")).ok()
    }
}

fn read_finished(row: &Row<'_>) -> rusqlite::Result<Finished> {
    Ok(Finished { table: from_json(row, 0)?, log: row.get(1)? })
}
