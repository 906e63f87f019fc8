//! Moving all that is stored under one name to another, and erasing it.

use std::error::Error;

use batalha_protocol::{Folded, MatchId, Name, Seat, Table};
use batalha_standings::tournament::Tournament;
use rusqlite::params;
use serde::Serialize;

use super::orders::Sanction;
use crate::store::database::{Store, from_json, to_json};
use crate::store::matches::life_cycle::Setup;
use crate::store::migrations::delete_copies;

/// The tables whose rows go along with a name, unless the other name has that row already.
const BELONGINGS: [&str; 7] =
    ["keys", "identities", "standings", "ratings", "results_by_name", "admitted", "days"];

impl Store {
    /// Gives `to` all that is stored under `from`. If both have a record they are added, and the rating of `to` stays.
    pub fn rename(&mut self, from: &Name, to: &Name) {
        let (old, new) = (from.folded(), to.folded());
        let sanctions = [Sanction::Ban, Sanction::Mute].map(|kind| (kind, self.lift(kind, &[from, to])));
        let loses_rating = old != new && self.skill(&new).is_some();
        self.respell(&old, to, loses_rating);
        if old != new {
            let names = [new.as_str(), old.as_str()];
            self.execute(
                "UPDATE standings SET played = standings.played + old.played, wins = standings.wins + old.wins,
                     points = standings.points + old.points
                 FROM standings AS old WHERE standings.name = ? AND old.name = ? AND old.game = standings.game",
                names,
            );
            for table in BELONGINGS.iter().chain(&["former_names"]) {
                self.execute(&format!("UPDATE OR IGNORE {table} SET name = ? WHERE name = ?"), names);
            }
            self.copy_versus(&old, &new);
            self.delete_rows_of(&old);
            self.execute("REPLACE INTO former_names VALUES (?2, ?1, '')", names);
        }
        for table in ["standings", "ratings", "former_names"] {
            self.execute(
                &format!("UPDATE {table} SET shown = ? WHERE name = ?"),
                [to.as_str(), new.as_str()],
            );
        }
        for (kind, was_in_force) in sanctions {
            self.set_sanction(kind, to, was_in_force);
        }
    }

    /// Deletes all that is stored under `name`. Its opponents keep their matches, against `***`.
    pub fn forget_person(&mut self, name: &Name) {
        for kind in [Sanction::Ban, Sanction::Mute] {
            self.lift(kind, &[name]);
        }
        self.respell(&name.folded(), &Name::hidden(), true);
        self.delete_rows_of(&name.folded());
        self.execute("DELETE FROM former_names WHERE former = ?", [name.folded().as_str()]);
        self.execute("UPDATE settings SET must_scrub = 1", []);
        self.must_scrub = true;
    }

    /// Deleted text stays in the file's free space, in its log and in the copies from upgrades, until this is done.
    pub(in crate::store) fn scrub(&mut self) -> Result<(), Box<dyn Error>> {
        let Some(path) = &self.path else { return Ok(()) };
        delete_copies(path)?;
        self.db.execute_batch("VACUUM")?;
        if self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
            return Err("another program is reading the database".into());
        }
        Ok(self.db.execute_batch("UPDATE settings SET must_scrub = 0")?)
    }

    /// Says whether any of the `names` was under it.
    fn lift(&mut self, kind: Sanction, names: &[&Name]) -> bool {
        let was_in_force = names.iter().any(|name| self.is_under(kind, &name.folded()));
        names.iter().for_each(|name| self.set_sanction(kind, name, false));
        was_in_force
    }

    fn delete_rows_of(&mut self, name: &Folded) {
        for table in BELONGINGS.iter().chain(&["former_names", "codes"]) {
            self.execute(&format!("DELETE FROM {table} WHERE name = ?"), [name.as_str()]);
        }
        self.execute("DELETE FROM versus WHERE ? IN (name, other)", [name.as_str()]);
        self.ladder = None;
        self.tiers.clear();
    }

    /// Writes `new` wherever a match or a tournament spells `old` out.
    fn respell(&mut self, old: &Folded, new: &Name, loses_rating: bool) {
        for id in self.matches_of(old) {
            if let Some((mut summary, _)) = self.result(id) {
                let seats = replace_name(&mut summary.players, old, new);
                summary.frozen.extend(seats.into_iter().filter(|_| loses_rating));
                self.rewrite("UPDATE results SET summary = ? WHERE match = ?", &summary, id);
            }
            let query = "SELECT seating FROM finished WHERE match = ?";
            if let Some(mut table) = self.find::<Table>(query, [id], |row| from_json(row, 0)) {
                replace_name(&mut table.players, old, new);
                self.rewrite("UPDATE finished SET seating = ? WHERE match = ?", &table, id);
            }
        }
        let live: Vec<(MatchId, Setup)> =
            self.find_all("SELECT id, setup FROM live", [], |row| Ok((row.get(0)?, from_json(row, 1)?)));
        for (id, mut setup) in live {
            let seats = replace_name(&mut setup.table.players, old, new);
            // The computer may go by the same name as a person.
            if seats.iter().any(|seat| setup.computers.iter().all(|(its_seat, _)| its_seat != seat)) {
                self.rewrite("UPDATE live SET setup = ? WHERE id = ?", &setup, id);
            }
        }
        let tournaments: Vec<(i64, Tournament)> =
            self.find_all("SELECT id, state FROM tournaments", [], |row| {
                Ok((row.get(0)?, from_json(row, 1)?))
            });
        for (id, mut tournament) in tournaments {
            if tournament.rename(old, new) {
                self.rewrite("UPDATE tournaments SET state = ? WHERE id = ?", &tournament, id);
            }
        }
    }

    fn rewrite(&mut self, update: &str, document: &impl Serialize, id: i64) {
        self.write(|db| db.prepare_cached(update)?.execute(params![to_json(document)?, id]));
    }
}

/// Returns the seats that had the `old` name.
fn replace_name(players: &mut [Name], old: &Folded, new: &Name) -> Vec<Seat> {
    let seats: Vec<Seat> =
        Seat::all(players.len()).filter(|seat| players[seat.index()].folded() == *old).collect();
    seats.iter().for_each(|seat| players[seat.index()] = new.clone());
    seats
}
