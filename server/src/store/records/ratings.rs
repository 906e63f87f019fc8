//! Each name's rating in battles.

use batalha_protocol::records::Rating;
use batalha_protocol::{Folded, MatchId, Name, Seat};
use batalha_standings::{Ladder, Skill, SkillChange};
use rusqlite::{Row, params};

use super::summary::Summary;
use crate::store::database::{Store, from_json, to_json};

const RATING_ROWS: u32 = 100;

impl Store {
    /// Rates a battle, and returns what it did to each side.
    pub fn rate(&mut self, players: [&Name; 2], winner: Option<usize>) -> [SkillChange; 2] {
        let before = players.map(|name| self.skill(&name.folded()).unwrap_or((Skill::NEWCOMER, 0)));
        let after = Skill::after_battle(before.map(|(skill, _)| skill), winner);
        [0, 1].map(|side| {
            let (skill, played) = before[side];
            self.set_skill(players[side], after[side], played + 1);
            after[side].change_since(skill)
        })
    }

    pub fn give_ratings_back(&mut self, summary: &Summary) {
        let sides = Seat::BOTH.into_iter().zip(&summary.players).zip(summary.rated.into_iter().flatten());
        for ((seat, name), change) in sides {
            if let Some((skill, played)) =
                self.skill(&name.folded()).filter(|_| !summary.frozen.contains(&seat))
            {
                self.set_skill(name, skill.without(change), played.saturating_sub(1));
            }
        }
    }

    /// Rates every battle that ended after match `id` again, so that they are as if a voided one had never been played.
    pub fn rate_again_since(&mut self, id: MatchId) {
        let query = "SELECT match, summary FROM finished CROSS JOIN results USING (match)
            WHERE number > (SELECT number FROM finished WHERE match = ?) AND NOT void AND instr(summary, '\"rated\"')
            ORDER BY number";
        let mut later: Vec<(MatchId, Summary)> =
            self.find_all(query, [id], |row| Ok((row.get(0)?, from_json(row, 1)?)));
        // It takes two ratings to rate a battle.
        later.retain(|(_, summary)| summary.frozen.is_empty());
        for (_, summary) in later.iter().rev() {
            self.give_ratings_back(summary);
        }
        for (id, mut summary) in later {
            let [one, other] = &summary.players[..] else { continue };
            summary.rated = Some(self.rate([one, other], summary.winners.first().map(|seat| seat.index())));
            self.write(|db| {
                db.prepare_cached("UPDATE results SET summary = ? WHERE match = ?")?
                    .execute(params![to_json(&summary)?, id])
            });
        }
    }

    /// The highest ratings, then that of `asker` if it is not among them.
    pub fn ratings(&mut self, asker: Option<&Name>) -> Vec<Rating> {
        const SHOWN: &str = "SELECT shown, rating, deviation, played FROM ratings WHERE name NOT IN (SELECT name FROM banned)";
        let highest = format!("{SHOWN} ORDER BY rating DESC, name LIMIT ?");
        let mut rows = self.find_all(&highest, [RATING_ROWS], read_rating);
        let name = asker.map(Name::folded);
        let own =
            self.find(&format!("{SHOWN} AND name = ?"), [name.as_ref().map(Folded::as_str)], read_rating);
        let own = own.filter(|own| !rows.contains(own));
        for index in 0..rows.len() {
            let is_tied = index > 0 && rows[index - 1].rating == rows[index].rating;
            rows[index].rank = if is_tied { rows[index - 1].rank } else { index as u32 + 1 };
        }
        if let Some(mut own) = own {
            own.rank = self.ladder().rank(own.rating);
            rows.push(own);
        }
        rows
    }

    /// A newcomer's, if they have none.
    pub fn rating(&mut self, name: &Name) -> f64 {
        self.skill(&name.folded()).map_or(Skill::NEWCOMER, |(skill, _)| skill).rating
    }

    /// Somebody with no rated battle has none.
    pub fn earned_rating(&mut self, name: &Folded) -> Option<f64> {
        self.skill(name).map(|(skill, _)| to_a_tenth(skill.rating))
    }

    pub(in crate::store) fn skill(&mut self, name: &Folded) -> Option<(Skill, u32)> {
        let query = "SELECT rating, deviation, volatility, played FROM ratings WHERE name = ?";
        self.find(query, [name.as_str()], |row| {
            let skill = Skill { rating: row.get(0)?, deviation: row.get(1)?, volatility: row.get(2)? };
            Ok((skill, row.get(3)?))
        })
    }

    /// A player with no rated battle has no row.
    fn set_skill(&mut self, name: &Name, Skill { rating, deviation, volatility }: Skill, played: u32) {
        let folded = name.folded();
        let row = params![folded.as_str(), name.as_str(), rating, deviation, volatility, played];
        self.keeping_ladder_true(&folded, |store| {
            match played {
                0 => store.execute("DELETE FROM ratings WHERE name = ?", [folded.as_str()]),
                _ => store.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", row),
            };
        });
    }

    /// Keeps the ladder true across a `change` to the rating of `name`, or to whether it is shown.
    pub(in crate::store) fn keeping_ladder_true(&mut self, name: &Folded, change: impl FnOnce(&mut Store)) {
        if self.ladder.is_none() {
            return change(self);
        }
        let shown_rating = |store: &mut Store| {
            if store.is_banned(name) { None } else { store.skill(name).map(|(skill, _)| skill.rating) }
        };
        let before = shown_rating(self);
        change(self);
        let after = shown_rating(self);
        before.into_iter().for_each(|rating| self.ladder().remove(rating));
        after.into_iter().for_each(|rating| self.ladder().add(rating));
    }

    /// Counting the rows above a rating would grow slower with every player. The ladder is made when somebody
    /// beyond the highest first asks for their rank.
    fn ladder(&mut self) -> &mut Ladder {
        let ladder = self.ladder.take().unwrap_or_else(|| {
            let mut ladder = Ladder::default();
            let query = "SELECT rating FROM ratings WHERE name NOT IN (SELECT name FROM banned)";
            self.find_all(query, [], |row| row.get(0)).into_iter().for_each(|rating| ladder.add(rating));
            ladder
        });
        self.ladder.insert(ladder)
    }
}

fn read_rating(row: &Row<'_>) -> rusqlite::Result<Rating> {
    let name = Name::sanitized(row.get_ref(0)?.as_str()?);
    Ok(Rating {
        rank: 0,
        name,
        rating: to_a_tenth(row.get(1)?),
        deviation: to_a_tenth(row.get(2)?),
        played: row.get(3)?,
    })
}

pub fn to_a_tenth(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}
