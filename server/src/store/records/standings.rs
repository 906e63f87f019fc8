//! Each name's record in each game.

use batalha_protocol::records::Record;
use batalha_protocol::{Folded, GameKind, Name, Standing};
use batalha_rules::Score;
use batalha_standings::{Figures, Tiers};
use rusqlite::{Row, params};

use super::ratings::to_a_tenth;
use crate::store::database::Store;

const RANKING_ROWS: u32 = 100;
pub const STANDINGS_ROWS: u32 = 500;
/// The records in one game of those who are not banned.
const SHOWN: &str = "FROM standings WHERE game = ?1 AND name NOT IN (SELECT name FROM banned)";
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
        let add = "INSERT INTO standings (game, name, shown, played, wins, points) VALUES (?1, ?2, ?3, 1, ?4, ?5)
            ON CONFLICT DO UPDATE SET shown = ?3, played = played + 1, wins = wins + ?4, points = points + ?5";
        let folded = name.folded();
        self.keeping_tiers_true(game, &folded, |store| {
            store.execute(
                add,
                params![game.as_str(), folded.as_str(), name.as_str(), score.won, score.points],
            );
        });
    }

    /// Takes back what `add_score` gave. A player with no match left has no row.
    pub fn remove_score(&mut self, game: GameKind, name: &Name, score: Score) {
        let subtract =
            "UPDATE standings SET played = played - 1, wins = max(wins - ?3, 0), points = max(points - ?4, 0)
            WHERE game = ?1 AND name = ?2";
        let delete = "DELETE FROM standings WHERE game = ? AND name = ? AND played < 1";
        let name = name.folded();
        self.keeping_tiers_true(game, &name, |store| {
            store.execute(subtract, params![game.as_str(), name.as_str(), score.won, score.points]);
            store.execute(delete, [game.as_str(), name.as_str()]);
        });
    }

    /// The battles, wins and points of `name`, banned or not. They outlast the matches themselves.
    pub fn battle_record(&mut self, name: &Folded) -> Figures {
        let query = "SELECT played, wins, points FROM standings WHERE game = ? AND name = ?";
        let values = [GameKind::Pokemon.as_str(), name.as_str()];
        self.find(query, values, read_figures).unwrap_or_default()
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
        if let Some(mut own) =
            self.find(&records_of(&format!("SELECT name {SHOWN} AND name = ?2")), values, read_record)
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
        let page = format!("SELECT name {SHOWN} {BEST_FIRST} LIMIT ?2 OFFSET ?3");
        let mut rows = self.find_all(&records_of(&page), params![game.as_str(), count, skip], read_record);
        let figures = |row: &Record| (row.points, row.wins, row.played);
        for index in 0..rows.len() {
            rows[index].rank = match index {
                0 if skip == 0 => 1,
                0 => self.rank_of(game, &rows[0]),
                _ if figures(&rows[index - 1]) == figures(&rows[index]) => rows[index - 1].rank,
                _ => skip + index as u32 + 1,
            };
        }
        rows
    }

    /// Counting the rows above a record would grow slower with every player. A game's tiers are made when somebody
    /// first asks for a rank beyond the best.
    fn rank_of(&mut self, game: GameKind, &Record { played, wins, points, .. }: &Record) -> u32 {
        // Tiers that are empty come from a read that failed.
        let tiers = self.tiers.remove(&game).filter(|tiers| !tiers.is_empty()).unwrap_or_else(|| {
            let mut tiers = Tiers::default();
            let all =
                self.find_all(&format!("SELECT played, wins, points {SHOWN}"), [game.as_str()], read_figures);
            all.into_iter().for_each(|figures| tiers.add(figures));
            tiers
        });
        self.tiers.entry(game).or_insert(tiers).rank([played, wins, points])
    }

    /// Keeps the tiers of `game` true across a `change` to the record of `name`.
    fn keeping_tiers_true(&mut self, game: GameKind, name: &Folded, change: impl FnOnce(&mut Store)) {
        let Some(mut tiers) = self.tiers.remove(&game).filter(|tiers| !tiers.is_empty()) else {
            return change(self);
        };
        let query = format!("SELECT played, wins, points {SHOWN} AND name = ?2");
        let figures = |store: &mut Store| store.find(&query, [game.as_str(), name.as_str()], read_figures);
        figures(self).into_iter().for_each(|before| tiers.remove(before));
        change(self);
        figures(self).into_iter().for_each(|after| tiers.add(after));
        self.tiers.insert(game, tiers);
    }
}

fn read_figures(row: &Row<'_>) -> rusqlite::Result<Figures> {
    Ok([row.get(0)?, row.get(1)?, row.get(2)?])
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
