//! A contest's ranking.

use batalha_protocol::Name;
use batalha_standings::Strengths;
use serde::Serialize;
use serde_json::{Value, json};

use super::results::Results;
use crate::text::{BotText, Lang, RoomText, Text, TournamentText};

pub struct Standings {
    /// The strongest first.
    pub rows: Vec<Row>,
    strengths: Strengths,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(skip)]
    pub entrant: usize,
    pub rank: usize,
    pub name: Name,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    pub faults: u32,
    pub elo: f64,
    pub margin: f64,
}

impl Standings {
    pub fn of(results: &Results) -> Standings {
        let everyone = 0..results.entrants.len();
        let scores: Vec<Vec<f64>> = everyone
            .clone()
            .map(|one| everyone.clone().map(|other| results.score(one, other)).collect())
            .collect();
        let strengths = Strengths::fit(&scores);
        let to_a_tenth = |figure: f64| (figure * 10.0).round() / 10.0;
        let elos: Vec<f64> = everyone.clone().map(|entrant| to_a_tenth(strengths.elo(entrant))).collect();
        let row = |entrant: usize| {
            let record = &results.records[entrant];
            let (wins, draws) = (record.wins.iter().sum(), record.draws.iter().sum());
            let losses = results.records.iter().map(|other| other.wins[entrant]).sum();
            Row {
                entrant,
                rank: elos.iter().filter(|&&other| other > elos[entrant]).count() + 1,
                name: results.name(entrant).clone(),
                games: wins + draws + losses,
                wins,
                draws,
                losses,
                faults: record.faults,
                elo: elos[entrant],
                margin: to_a_tenth(strengths.margin(entrant)),
            }
        };
        let mut rows: Vec<Row> = everyone.map(row).collect();
        rows.sort_by_key(|row| row.rank);
        Standings { rows, strengths }
    }

    pub fn header(lang: Lang) -> Vec<String> {
        vec![
            lang.text(RoomText::ColumnRank),
            lang.text(BotText::ColumnBot),
            "Elo".to_owned(),
            lang.text(BotText::ColumnMargin),
            lang.text(Text::ColumnPlayed),
            lang.text(Text::ColumnWins),
            lang.text(TournamentText::ColumnDraws),
            lang.text(TournamentText::ColumnLosses),
            lang.text(BotText::ColumnFaults),
        ]
    }

    /// A header and a row for each bot. `name` and `figure` write those that each kind of output writes its own way.
    pub fn table(
        &self,
        lang: Lang,
        name: impl Fn(&str) -> String,
        figure: impl Fn(f64) -> String,
    ) -> Vec<Vec<String>> {
        let cells = |row: &Row| {
            let counts =
                [row.games, row.wins, row.draws, row.losses, row.faults].map(|count| count.to_string());
            [row.rank.to_string(), name(row.name.as_str()), figure(row.elo), figure(row.margin)]
                .into_iter()
                .chain(counts)
                .collect()
        };
        [Standings::header(lang)].into_iter().chain(self.rows.iter().map(cells)).collect()
    }

    /// The same bots across and down, with each one's percentage against each. A column is headed by its row's number.
    pub fn cross_table(&self, results: &Results) -> Vec<Vec<String>> {
        let header = [String::new(), String::new()]
            .into_iter()
            .chain((1..=self.rows.len()).map(|number| number.to_string()));
        let mut table = vec![header.collect()];
        for (number, row) in (1..).zip(&self.rows) {
            let percent = |other: &Row| {
                results
                    .share(row.entrant, other.entrant)
                    .map_or("·".into(), |share| format!("{:.0}", share * 100.0))
            };
            table.push(
                [format!("{number}"), row.name.to_string()]
                    .into_iter()
                    .chain(self.rows.iter().map(percent))
                    .collect(),
            );
        }
        table
    }

    /// A sentence for each two neighbours whose order may be chance.
    pub fn doubts(&self, lang: Lang) -> Vec<String> {
        let neighbours = self.rows.iter().zip(self.rows.iter().skip(1));
        let close =
            neighbours.filter(|(one, other)| !self.strengths.can_tell_apart(one.entrant, other.entrant));
        let mut doubts: Vec<String> =
            close.map(|(one, other)| lang.text(BotText::TooClose(&one.name, &other.name))).collect();
        if !doubts.is_empty() {
            doubts.push(lang.text(BotText::MoreGames));
        }
        doubts
    }

    pub fn to_json(&self, results: &Results) -> Value {
        let mut pairs = Vec::new();
        for (one, record) in results.records.iter().enumerate() {
            for other in one + 1..results.records.len() {
                let wins = [record.wins[other], results.records[other].wins[one]];
                pairs.push(json!({"bots": [results.name(one), results.name(other)], "wins": wins, "draws": record.draws[other]}));
            }
        }
        json!({"seed": results.seed, "bots": self.rows, "pairs": pairs})
    }
}
