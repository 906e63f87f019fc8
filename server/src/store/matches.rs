//! Matches: steps in the journal while they last, and one row once they end.

use std::collections::{BTreeMap, HashMap};

use batalha_computer::Level;
use batalha_protocol::{MatchId, RoomCode, Seat, Table};
use batalha_rules::battle::Roster;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::database::{Store, from_json, to_json};
use super::journal::{Journal, RowId, Step};
use crate::error::ServerError;

/// What a match starts from. It holds no seed, so a copy of the database foretells no roll.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    #[serde(flatten)]
    pub table: Table,
    pub code: Option<RoomCode>,
    /// The seats that the computer plays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computers: Vec<(Seat, Level)>,
    /// Stored apart, since many matches share it.
    #[serde(skip)]
    pub host_roster: Option<Roster>,
}

pub struct Unfinished {
    pub id: MatchId,
    pub setup: Setup,
    pub steps: Vec<(RowId, Step)>,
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
        let row = self.write(|db| {
            db.execute(
                "DELETE FROM rosters WHERE id NOT IN (SELECT roster FROM live WHERE roster NOT NULL)",
                [],
            )?;
            let upsert =
                "INSERT INTO rosters (species) VALUES (?) ON CONFLICT DO UPDATE SET id = id RETURNING id";
            db.query_row(upsert, [to_json(roster.species())?], |row| row.get(0))
        });
        self.last_roster = Some((roster.clone(), row));
        row
    }

    /// Journals a step, except in memory, where no restart could use it.
    pub fn add_step(&mut self, id: MatchId, step: &Step<&[u8]>) -> Option<RowId> {
        if self.path.is_some() { Some(self.journal.add(id, step)) } else { None }
    }

    /// Swaps a match's steps for its whole log, and forgets the oldest matches beyond those to keep.
    pub fn finish_match(&mut self, id: MatchId, table: &Table, log: &[u8], steps: &[RowId]) {
        let unused_rows = self.journal.release(steps);
        let number = self.write(|db| {
            let mut delete_row = db.prepare_cached("DELETE FROM steps WHERE id = ?")?;
            for row in unused_rows {
                delete_row.execute([row])?;
            }
            db.prepare_cached("DELETE FROM live WHERE id = ?")?.execute([id])?;
            db.prepare_cached("INSERT INTO finished (match, seating, log) VALUES (?, ?, CAST(? AS TEXT))")?
                .insert(params![id, to_json(table)?, log])
        });
        self.forget_finished_up_to(number - i64::from(self.keep_matches));
    }

    /// The identities that last sat in these matches go with them.
    fn forget_finished_up_to(&mut self, number: i64) {
        self.write(|db| {
            db.prepare_cached(
                "DELETE FROM identities
                 WHERE token IN (SELECT token FROM finished JOIN seats USING (match) WHERE number <= ?)",
            )?
            .execute([number])?;
            db.prepare_cached("DELETE FROM finished WHERE number <= ?")?.execute([number])
        });
    }

    /// A row that makes no sense counts as gone. Its players come back by themselves, and must not stop the server.
    pub fn finished(&mut self, id: MatchId) -> Option<Finished> {
        let found = self.read(|db| {
            let mut query = db.prepare_cached("SELECT seating, log FROM finished WHERE match = ?")?;
            query.query_row([id], |row| Ok(read_finished(row))).optional()
        });
        found?.inspect_err(|error| tracing::warn!(id, %error, "a finished match is damaged")).ok()
    }

    /// Reads the unfinished matches. A server does so once, before it adds a step.
    pub fn unfinished(&mut self) -> Result<Vec<Unfinished>, ServerError> {
        let mut matches = read_setups(&self.db).map_err(|error| self.damaged(error))?;
        let keep = |id, row, step| {
            let Some(unfinished) = matches.get_mut(&id) else { return false };
            unfinished.steps.push((row, step));
            true
        };
        self.journal = Journal::load(&self.db, keep).map_err(|error| self.damaged(error))?;
        Ok(matches.into_values().collect())
    }
}

fn read_finished(row: &Row<'_>) -> rusqlite::Result<Finished> {
    Ok(Finished { table: from_json(row, 0)?, log: row.get(1)? })
}

fn read_setups(db: &Connection) -> rusqlite::Result<BTreeMap<MatchId, Unfinished>> {
    let rosters: HashMap<Option<i64>, Roster> = db
        .prepare("SELECT id, species FROM rosters")?
        .query_map([], |row| Ok((row.get(0)?, Roster::new(from_json(row, 1)?))))?
        .collect::<Result<_, _>>()?;
    db.prepare("SELECT id, setup, roster FROM live")?
        .query_map([], |row| {
            let setup = Setup { host_roster: rosters.get(&row.get(2)?).cloned(), ..from_json(row, 1)? };
            Ok((row.get(0)?, Unfinished { id: row.get(0)?, setup, steps: Vec::new() }))
        })?
        .collect()
}
