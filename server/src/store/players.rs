//! Players: their tokens, keys and records.

use batalha_protocol::{Folded, GameKind, MatchId, Name, Seat, Standing};
use batalha_rules::Score;
use rusqlite::{OptionalExtension, Row, params};

use super::matches::seat_number;
use super::{Store, from_json};
use crate::secret::Digest;

const RANKING_ROWS: u32 = 100;

/// Where a token last sat.
pub struct Ticket {
    pub id: MatchId,
    pub seat: Seat,
    /// Its holder has moved on, and is not sent that match again.
    pub dismissed: bool,
}

impl Store {
    pub fn seat(&mut self, token: &Digest, name: &Name, id: MatchId, seat: Seat) {
        self.write(|db| {
            db.prepare_cached(
                "REPLACE INTO tickets (token, name, match, seat, dismissed) VALUES (?, ?, ?, ?, 0)",
            )?
            .execute(params![token.0, name.folded().as_str(), id, seat_number(seat)])
        });
    }

    pub fn dismiss(&mut self, token: &Digest) {
        self.write(|db| {
            db.prepare_cached("UPDATE tickets SET dismissed = 1 WHERE token = ? AND NOT dismissed")?
                .execute([token.0])
        });
    }

    pub fn ticket(&mut self, token: &Digest, name: &Folded) -> Option<Ticket> {
        self.read(|db| {
            db.prepare_cached(
                "SELECT match, CAST(seat AS TEXT), dismissed FROM tickets WHERE token = ? AND name = ?",
            )?
            .query_row(params![token.0, name.as_str()], |row| {
                Ok(Ticket { id: row.get(0)?, seat: from_json(row, 1)?, dismissed: row.get(2)? })
            })
            .optional()
        })
    }

    pub fn key(&mut self, name: &Folded) -> Option<Digest> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT key FROM keys WHERE name = ?")?;
            query.query_row([name.as_str()], |row| row.get(0).map(Digest)).optional()
        })
    }

    /// Gives `name` its key, and cancels all its tokens but `token`.
    pub fn register(&mut self, name: &Folded, key: &Digest, token: &Digest) {
        self.write(|db| {
            db.prepare_cached("INSERT INTO keys (name, key) VALUES (?, ?)")?
                .execute(params![name.as_str(), key.0])?;
            db.prepare_cached("DELETE FROM tickets WHERE name = ? AND token != ?")?
                .execute(params![name.as_str(), token.0])
        });
    }

    /// Forgets the key of `name`, and says whether it had one.
    pub fn release(&mut self, name: &Folded) -> bool {
        self.write(|db| db.execute("DELETE FROM keys WHERE name = ?", [name.as_str()])) > 0
    }

    pub fn add_score(&mut self, game: GameKind, name: &Name, score: Score) {
        self.write(|db| {
            db.prepare_cached(
                "INSERT INTO standings (game, name, shown, played, wins, points) VALUES (?1, ?2, ?3, 1, ?4, ?5)
                 ON CONFLICT DO UPDATE SET shown = ?3, played = played + 1, wins = wins + ?4, points = points + ?5",
            )?
            .execute(params![game.as_str(), name.folded().as_str(), name.as_str(), score.won, score.points])
        });
    }

    /// The best players, then `asker` if not among them.
    pub fn ranking(&mut self, game: GameKind, asker: Option<&Name>) -> Vec<Standing> {
        self.read(|db| {
            let mut rows: Vec<Standing> = db
                .prepare_cached(
                    "SELECT shown, played, wins, points FROM standings WHERE game = ?
                     ORDER BY points DESC, wins DESC, played, name LIMIT ?",
                )?
                .query_map(params![game.as_str(), RANKING_ROWS], standing)?
                .collect::<Result<_, _>>()?;
            let own = db
                .prepare_cached(
                    "SELECT shown, played, wins, points FROM standings WHERE game = ? AND name = ?",
                )?
                .query_row(
                    params![game.as_str(), asker.map(Name::folded).as_ref().map(Folded::as_str)],
                    standing,
                )
                .optional()?;
            let missing = own.filter(|own| !rows.contains(own));
            rows.extend(missing);
            Ok(rows)
        })
    }
}

fn standing(row: &Row<'_>) -> rusqlite::Result<Standing> {
    let name = Name::sanitized(row.get_ref(0)?.as_str()?);
    Ok(Standing::new(name, row.get(1)?, row.get(2)?, row.get(3)?))
}
