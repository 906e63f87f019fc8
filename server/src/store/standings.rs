//! Each name's record in each game.

use batalha_protocol::{GameKind, Name, Standing};
use batalha_rules::Score;
use rusqlite::{OptionalExtension, Row, params};

use super::database::Store;

const RANKING_ROWS: u32 = 100;

impl Store {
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
        let mut rows: Vec<Standing> = self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT shown, played, wins, points FROM standings WHERE game = ?
                 ORDER BY points DESC, wins DESC, played, name LIMIT ?",
            )?;
            // A row that makes no sense is left out.
            Ok(query.query_map(params![game.as_str(), RANKING_ROWS], read_standing)?.flatten().collect())
        });
        if let Some(own) = asker.and_then(|name| self.standing(game, name))
            && !rows.contains(&own)
        {
            rows.push(own);
        }
        rows
    }

    fn standing(&mut self, game: GameKind, name: &Name) -> Option<Standing> {
        self.read(|db| {
            db.prepare_cached(
                "SELECT shown, played, wins, points FROM standings WHERE game = ? AND name = ?",
            )?
            .query_row(params![game.as_str(), name.folded().as_str()], read_standing)
            .optional()
        })
    }
}

fn read_standing(row: &Row<'_>) -> rusqlite::Result<Standing> {
    let name = Name::sanitized(row.get_ref(0)?.as_str()?);
    Ok(Standing::new(name, row.get(1)?, row.get(2)?, row.get(3)?))
}
