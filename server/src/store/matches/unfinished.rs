//! Reading back the matches that a restart interrupted.

use std::collections::BTreeMap;

use batalha_protocol::MatchId;
use batalha_rules::battle::Roster;
use rusqlite::{Connection, Row};

use super::journal::{Journal, RowId, Step};
use super::life_cycle::Setup;
use crate::error::ServerError;
use crate::store::database::{Store, from_json};

pub struct Unfinished {
    pub id: MatchId,
    /// Or what is wrong with it.
    pub setup: Result<Setup, String>,
    pub steps: Vec<(RowId, Step)>,
}

impl Store {
    /// A server reads these once, before it adds a step.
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

fn read_setups(db: &Connection) -> rusqlite::Result<BTreeMap<MatchId, Unfinished>> {
    let rosters: BTreeMap<i64, Option<Roster>> = db
        .prepare("SELECT id, species FROM rosters")?
        .query_map([], |row| Ok((row.get(0)?, from_json(row, 1).ok().map(Roster::new))))?
        .collect::<Result<_, _>>()?;
    db.prepare("SELECT id, setup, roster FROM live")?
        .query_map([], |row| {
            let id = row.get(0)?;
            Ok((id, Unfinished { id, setup: read_setup(row, &rosters), steps: Vec::new() }))
        })?
        .collect()
}

fn read_setup(row: &Row<'_>, rosters: &BTreeMap<i64, Option<Roster>>) -> Result<Setup, String> {
    let unreadable = |error| format!("its setup cannot be read: {error}");
    let mut setup: Setup = from_json(row, 1).map_err(unreadable)?;
    if let Some(roster) = row.get::<_, Option<i64>>(2).map_err(unreadable)? {
        setup.host_roster = Some(rosters.get(&roster).cloned().flatten().ok_or("its roster cannot be read")?);
    }
    Ok(setup)
}
