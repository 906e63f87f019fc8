//! Who has beaten whom, and how often. Like the ranking, it outlasts the battles themselves.

use batalha_protocol::records::Versus;
use batalha_protocol::{Folded, GameKind, Name, Seat};
use rusqlite::{Connection, params};

use super::summary::Summary;
use crate::store::database::{Store, from_json};

impl Store {
    pub fn versus(&mut self, asker: &Folded, name: Name) -> Versus {
        let mut row_of = |name: &Folded, other: &Folded| -> (u32, u32) {
            let query = "SELECT max(wins, 0), max(draws, 0) FROM versus WHERE name = ? AND other = ?";
            self.find(query, [name.as_str(), other.as_str()], |row| row.try_into()).unwrap_or_default()
        };
        let ((wins, draws), (losses, _)) = (row_of(asker, &name.folded()), row_of(&name.folded(), asker));
        Versus { name, wins, losses, draws }
    }

    /// For a match that counts.
    pub fn add_to_versus(&mut self, summary: &Summary) {
        self.write(|db| tally(db, summary, 1));
    }

    pub fn remove_from_versus(&mut self, summary: &Summary) {
        self.write(|db| tally(db, summary, -1));
    }

    /// Adds the battles of `old` to those of `new`. Battles between the two are dropped.
    pub(in crate::store) fn copy_versus(&mut self, old: &Folded, new: &Folded) {
        self.execute(
            "INSERT INTO versus SELECT iif(name = ?1, ?2, name), iif(other = ?1, ?2, other), wins, draws
             FROM versus WHERE ?1 IN (name, other) AND ?2 NOT IN (name, other)
             ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws",
            [old.as_str(), new.as_str()],
        );
    }
}

/// Fills the table in for an older format, from the battles that it still holds.
pub fn tally_kept_battles(db: &Connection) -> rusqlite::Result<()> {
    let mut counted =
        db.prepare("SELECT summary FROM results JOIN finished USING (match) WHERE number NOT IN uncounted")?;
    // A row that makes no sense is left out.
    for summary in counted.query_map([], |row| from_json(row, 0))?.flatten() {
        tally(db, &summary, 1)?;
    }
    Ok(())
}

fn tally(db: &Connection, summary: &Summary, change: i64) -> rusqlite::Result<()> {
    let (GameKind::Pokemon, [one, two]) = (summary.game, &summary.players[..]) else { return Ok(()) };
    if one.is_hidden() || two.is_hidden() {
        return Ok(());
    }
    for (seat, name, other) in [(Seat::FIRST, one, two), (Seat::SECOND, two, one)] {
        let (wins, draws) = match summary.winners.first() {
            Some(&winner) if winner == seat => (change, 0),
            Some(_) => continue,
            None => (0, change),
        };
        db.prepare_cached(
            "INSERT INTO versus VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET wins = wins + ?3, draws = draws + ?4",
        )?
        .execute(params![name.folded().as_str(), other.folded().as_str(), wins, draws])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use batalha_protocol::EndReason;

    use super::*;

    #[test]
    fn a_draw_counts_once_for_each() {
        let (mut store, [ash, misty]) =
            (Store::open(None, 0).unwrap(), ["Ash", "Misty"].map(Name::sanitized));
        let draw = serde_json::json!({
            "game": "pokemon", "players": [ash, misty], "winners": [], "reason": EndReason::TurnLimit, "turns": 500,
        });
        store.add_to_versus(&serde_json::from_value(draw).unwrap());
        for (asker, name) in [(&ash, &misty), (&misty, &ash)] {
            let Versus { wins, losses, draws, .. } = store.versus(&asker.folded(), name.clone());
            assert_eq!([wins, losses, draws], [0, 0, 1]);
        }
    }
}
