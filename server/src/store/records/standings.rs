//! Each name's record in each game.

use batalha_protocol::records::Record;
use batalha_protocol::{Folded, GameKind, Name, Standing};
use batalha_rules::Score;
use rusqlite::{Row, params};

use super::ratings::to_a_tenth;
use crate::store::database::Store;

const RANKING_ROWS: u32 = 100;
pub const STANDINGS_ROWS: u32 = 500;
/// The records in one game of those who are not banned.
const SHOWN: &str = "SELECT name FROM standings WHERE game = ?1 AND name NOT IN (SELECT name FROM banned)";
const BEST_FIRST: &str = "ORDER BY points DESC, wins DESC, standings.played, name";

/// The query for the whole rows of the `names` that another query gives. Only battles have ratings.
fn records_of(names: &str) -> String {
    format!(
        "SELECT standings.shown, standings.played, wins, points,
            iif(game = 'pokemon', rating, NULL), iif(game = 'pokemon', deviation, NULL)
         FROM ({names}) CROSS JOIN standings USING (name) LEFT JOIN ratings USING (name) WHERE game = ?1 {BEST_FIRST}"
    )
}

impl Store {
    pub fn add_score(&mut self, game: GameKind, name: &Name, score: Score) {
        // A race goes on without a player who has been forgotten.
        if name.is_hidden() {
            return;
        }
        self.execute("INSERT INTO standings (game, name, shown, played, wins, points) VALUES (?1, ?2, ?3, 1, ?4, ?5)
                 ON CONFLICT DO UPDATE SET shown = ?3, played = played + 1, wins = wins + ?4, points = points + ?5", params![game.as_str(), name.folded().as_str(), name.as_str(), score.won, score.points]);
    }

    /// Takes back what `add_score` gave. A player with no match left has no row.
    pub fn remove_score(&mut self, game: GameKind, name: &Name, score: Score) {
        let name = name.folded();
        self.execute(
            "UPDATE standings SET played = played - 1, wins = max(wins - ?3, 0), points = max(points - ?4, 0)
             WHERE game = ?1 AND name = ?2",
            params![game.as_str(), name.as_str(), score.won, score.points],
        );
        let delete = "DELETE FROM standings WHERE game = ? AND name = ? AND played < 1";
        self.execute(delete, [game.as_str(), name.as_str()]);
    }

    /// The battles, wins and points of `name`, banned or not. They outlast the matches themselves.
    pub fn battle_record(&mut self, name: &Folded) -> [u32; 3] {
        let query = "SELECT played, wins, points FROM standings WHERE game = ? AND name = ?";
        let values = [GameKind::Pokemon.as_str(), name.as_str()];
        self.find(query, values, |row| Ok([row.get(0)?, row.get(1)?, row.get(2)?])).unwrap_or_default()
    }

    /// As its owner last played under it.
    pub fn spelling_of(&mut self, name: &Folded) -> Option<Name> {
        GameKind::ALL.into_iter().find_map(|game| {
            let query = "SELECT shown FROM standings WHERE game = ? AND name = ?";
            self.find(query, [game.as_str(), name.as_str()], |row| {
                Ok(Name::sanitized(row.get_ref(0)?.as_str()?))
            })
        })
    }

    /// The best players, then `asker` if not among them.
    pub fn ranking(&mut self, game: GameKind, asker: Option<&Name>) -> Vec<Standing> {
        let mut rows = self.records(game, 0, RANKING_ROWS);
        let asker = asker.map(Name::folded).filter(|name| rows.iter().all(|row| row.name.folded() != *name));
        let values = params![game.as_str(), asker.as_ref().map(Folded::as_str)];
        if let Some(mut own) = self.find(&records_of(&format!("{SHOWN} AND name = ?2")), values, read_record)
        {
            own.rank = self.rank_of(game, &own);
            rows.push(own);
        }
        let in_brief =
            |Record { rank, name, played, wins, points, .. }| Standing { rank, name, played, wins, points };
        rows.into_iter().map(in_brief).collect()
    }

    /// A page of the whole ranking.
    pub fn standings(&mut self, game: GameKind, skip: u32) -> Vec<Record> {
        self.records(game, skip, STANDINGS_ROWS)
    }

    fn records(&mut self, game: GameKind, skip: u32, count: u32) -> Vec<Record> {
        // Only names are skipped, which the index alone can do.
        let page = format!("{SHOWN} {BEST_FIRST} LIMIT ?2 OFFSET ?3");
        let mut rows = self.find_all(&records_of(&page), params![game.as_str(), count, skip], read_record);
        let figures = |row: &Record| (row.points, row.wins, row.played);
        for index in 0..rows.len() {
            rows[index].rank = match index {
                0 => self.rank_of(game, &rows[0]),
                _ if figures(&rows[index - 1]) == figures(&rows[index]) => rows[index - 1].rank,
                _ => skip + index as u32 + 1,
            };
        }
        rows
    }

    fn rank_of(&mut self, game: GameKind, Record { points, wins, played, .. }: &Record) -> u32 {
        self.read(|db| {
            db.prepare_cached(
                // Three plain ranges of the index are counted much faster than one comparison of rows.
                "SELECT 1 + (SELECT count(*) FROM standings WHERE game = ?1 AND points > ?2)
                 + (SELECT count(*) FROM standings WHERE game = ?1 AND points = ?2 AND wins > ?3)
                 + (SELECT count(*) FROM standings WHERE game = ?1 AND points = ?2 AND wins = ?3 AND played < ?4)
                 - (SELECT count(*) FROM banned CROSS JOIN standings USING (name)
                    WHERE game = ?1 AND (points, wins, -played) > (?2, ?3, -?4))",
            )?
            .query_row(params![game.as_str(), points, wins, played], |row| row.get(0))
        })
    }
}

fn read_record(row: &Row<'_>) -> rusqlite::Result<Record> {
    let name = Name::sanitized(row.get_ref(0)?.as_str()?);
    let (rating, deviation): (Option<f64>, Option<f64>) = (row.get(4)?, row.get(5)?);
    Ok(Record {
        rank: 0,
        name,
        played: row.get(1)?,
        wins: row.get(2)?,
        points: row.get(3)?,
        rating: rating.map(to_a_tenth),
        deviation: deviation.map(to_a_tenth),
    })
}
