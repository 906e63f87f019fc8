//! Tournaments, and the tokens of the latest one's entrants.

use batalha_protocol::tournament::{PastTournament, Stage};
use batalha_protocol::{Folded, Name, TournamentId};
use batalha_standings::tournament::{Seed, Tournament};
use rusqlite::{OptionalExtension, params};

use super::history::rfc_3339;
use crate::secret::Digest;
use crate::store::database::{Store, from_json, to_json};
use crate::store::people::orders::Sanction;

impl Store {
    /// Stores a new tournament, and lets go of the last one's entrants.
    pub fn add_tournament(&mut self, tournament: &Tournament) -> TournamentId {
        self.write(|db| {
            db.execute_batch(
                "DELETE FROM identities WHERE token IN entrants AND NOT EXISTS (
                     SELECT 1 FROM seats WHERE seats.token = identities.token
                     AND (match IN (SELECT id FROM live) OR match IN (SELECT match FROM finished))
                 );
                 DELETE FROM entrants",
            )?;
            db.prepare("INSERT INTO tournaments (state) VALUES (?)")?.insert([to_json(tournament)?])
        })
    }

    /// Stores a tournament, with its rounds from number `since` on.
    pub fn save_tournament(&mut self, id: TournamentId, tournament: &Tournament, since: u32) {
        self.write(|db| {
            db.prepare_cached("UPDATE tournaments SET state = ? WHERE id = ?")?
                .execute(params![to_json(tournament)?, id])?;
            for (number, meetings) in (1..).zip(tournament.rounds()).filter(|&(number, _)| number >= since) {
                db.prepare_cached("REPLACE INTO rounds VALUES (?, ?, ?)")?.execute(params![
                    id,
                    number,
                    to_json(meetings)?
                ])?;
            }
            Ok(())
        });
    }

    pub fn latest_tournament(&mut self) -> Option<TournamentId> {
        self.find("SELECT max(id) FROM tournaments", [], |row| row.get(0))?
    }

    /// One that is damaged is logged, and left as it is.
    pub fn tournament(&mut self, id: TournamentId) -> Option<Tournament> {
        self.read(|db| {
            let state = db.query_row("SELECT state FROM tournaments WHERE id = ?", [id], |row| {
                from_json::<Tournament>(row, 0)
            });
            let Some(state) = state.optional()? else { return Ok(None) };
            let mut query = db.prepare("SELECT meetings FROM rounds WHERE tournament = ? ORDER BY number")?;
            let rounds = query.query_map([id], |row| from_json(row, 0))?.collect::<Result<_, _>>()?;
            let damaged =
                || rusqlite::Error::ToSqlConversionFailure(format!("tournament {id} makes no sense").into());
            state.with_rounds(rounds).map(Some).ok_or_else(damaged)
        })
    }

    /// Newest first.
    pub fn tournaments(&mut self) -> Vec<PastTournament> {
        let ids = self.find_all("SELECT id FROM tournaments ORDER BY id DESC", [], |row| row.get(0));
        ids.into_iter().filter_map(|id| self.past_tournament(id)).collect()
    }

    /// An entrant who never played is stored nowhere else.
    pub fn spelling_in_tournaments(&mut self, name: &Name) -> Option<Name> {
        let all: Vec<Tournament> =
            self.find_all("SELECT state FROM tournaments", [], |row| from_json(row, 0));
        let found = all.iter().find_map(|tournament| Some(&tournament.entrants()[tournament.seed_of(name)?]));
        found.map(|entrant| entrant.name.clone()).filter(|name| !name.is_hidden())
    }

    pub fn past_tournament(&mut self, id: TournamentId) -> Option<PastTournament> {
        let tournament = self.tournament(id)?;
        let standings = tournament.standings(&self.banned_entrants(&tournament));
        let (state, called_off) = (tournament.stage(), tournament.is_called_off());
        let winners = standings.iter().filter(|row| row.rank == 1 && state == Stage::Finished && !called_off);
        let first_battle = tournament.rounds().iter().flatten().find_map(|meeting| meeting.battle);
        let ended_at =
            self.find("SELECT ended_at FROM results WHERE match = ?", [first_battle], |row| row.get(0));
        Some(PastTournament {
            id,
            name: tournament.rules.name.clone(),
            format: tournament.rules.format,
            state,
            called_off,
            rounds: tournament.round(),
            entrants: standings.len(),
            winners: winners.map(|row| row.name.clone()).collect(),
            played_at: rfc_3339(ended_at.flatten()),
        })
    }

    /// The entrants whose names are left out of every list.
    pub fn banned_entrants(&mut self, tournament: &Tournament) -> Vec<Seed> {
        self.names_under(Sanction::Ban).iter().filter_map(|name| tournament.seed_of(name)).collect()
    }

    pub fn keep_entrant(&mut self, token: &Digest, name: &Folded) {
        self.keep_identity(token, name);
        self.execute("INSERT OR IGNORE INTO entrants VALUES (?)", [token.0]);
    }

    pub fn release_entrant(&mut self, token: &Digest) {
        self.execute("DELETE FROM entrants WHERE token = ?", [token.0]);
        let delete =
            "DELETE FROM identities WHERE token = ?1 AND NOT EXISTS (SELECT 1 FROM seats WHERE token = ?1)";
        self.execute(delete, [token.0]);
    }

    /// The token with which `name` is in the latest tournament.
    pub fn entrant_token(&mut self, name: &Folded) -> Option<Digest> {
        let query = "SELECT token FROM identities CROSS JOIN entrants USING (token) WHERE name = ?";
        self.find(query, [name.as_str()], |row| row.get(0).map(Digest))
    }
}
