//! A contest's ranking.

use batalha_protocol::Name;
use batalha_server::class::Student;
use batalha_server::spreadsheet::{as_student_number, as_text};
use batalha_standings::Strengths;
use serde::Serialize;
use serde_json::{Value, json};

use super::results::Results;
use super::roll;
use crate::text::{BotText, Lang, ReportText, RoomText, SheetText, Text, TournamentText};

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
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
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

    /// The spreadsheet's, with a class. The columns before these are where they are without one.
    pub fn class_header(lang: Lang) -> Vec<String> {
        let more = [SheetText::ColumnNumber, SheetText::ColumnFullName, SheetText::ColumnState];
        [Standings::header(lang), more.map(|column| lang.text(column)).to_vec()].concat()
    }

    /// A header and a row for each bot, for a person to read.
    pub fn table(&self, lang: Lang, results: &Results) -> Vec<Vec<String>> {
        let mut table = vec![Standings::header(lang)];
        table.extend(
            self.rows.iter().map(|row| row.cells(row.name.to_string(), |figure| format!("{figure:.0}"))),
        );
        if results.class.is_some() {
            table[0]
                .extend([SheetText::ColumnNumber, SheetText::ColumnFullName].map(|column| lang.text(column)));
            for (cells, row) in table[1..].iter_mut().zip(&self.rows) {
                cells.extend(number_and_name(row.author(results)));
            }
        }
        table
    }

    /// The same for a spreadsheet. With a class, everybody on the list has a row.
    pub fn sheet(&self, lang: Lang, results: &Results) -> Vec<Vec<String>> {
        let figures = |row: &Row| row.cells(as_text(row.name.as_str()), |figure| lang.figure(figure));
        if results.class.is_none() {
            return [Standings::header(lang)].into_iter().chain(self.rows.iter().map(figures)).collect();
        }
        let no_figures = |name: &Name| {
            let mut cells = vec![String::new(), as_text(name.as_str())];
            cells.resize(Standings::header(lang).len(), String::new());
            cells
        };
        let mut sheet = vec![Standings::class_header(lang)];
        let mut add = |cells: Vec<String>, student: Option<&Student>, state: String| {
            let [number, name] = number_and_name(student);
            sheet.push([cells, vec![as_student_number(&number), as_text(&name), state]].concat());
        };
        for row in &self.rows {
            add(figures(row), row.author(results), lang.text(ReportText::Played));
        }
        for bot in &results.left_out {
            let state = lang
                .text(ReportText::WasLeftOut(&bot.reason.split_whitespace().collect::<Vec<_>>().join(" ")));
            add(no_figures(&bot.name), roll::student(results, bot.student), state);
        }
        for student in roll::missing(results) {
            add(no_figures(&student.name), Some(student), lang.text(ReportText::HandedInNothing));
        }
        sheet
    }

    /// The same bots across and down, with each one's percentage against each. A column is headed by its row's number.
    pub fn cross_table(&self, lang: Lang, results: &Results) -> Vec<Vec<String>> {
        let header = ["#".to_owned(), lang.text(BotText::ColumnBot)]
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

    /// A sentence for each two neighbours whose order may be chance, or only their number if that is over `most`.
    pub fn doubts(&self, lang: Lang, most: usize) -> Vec<String> {
        let neighbours = self.rows.iter().zip(self.rows.iter().skip(1));
        let close =
            neighbours.filter(|(one, other)| !self.strengths.can_tell_apart(one.entrant, other.entrant));
        let mut doubts: Vec<String> =
            close.map(|(one, other)| lang.text(BotText::TooClose(&one.name, &other.name))).collect();
        if doubts.len() > most {
            doubts = vec![lang.text(ReportText::ManyTooClose(doubts.len()))];
        }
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
        // With a class, even a bot that is nobody's has both keys.
        let signed = |mut bot: Value, student: Option<&Student>| {
            if results.class.is_some() {
                bot["id"] = json!(student.map(|student| &student.id));
                bot["full_name"] = json!(student.map(|student| &student.full_name));
            }
            bot
        };
        let bots = self.rows.iter().map(|row| signed(json!(row), row.author(results)));
        let left_out =
            results.left_out.iter().map(|bot| signed(json!(bot), roll::student(results, bot.student)));
        let mut all = json!({
            "seed": results.seed,
            "played": results.played,
            "sandbox": results.sandbox,
            "bots": Value::from_iter(bots),
            "left_out": Value::from_iter(left_out),
            "pairs": pairs,
        });
        if results.class.is_some() {
            let missing = roll::missing(results).into_iter();
            all["missing"] =
                missing.map(|student| signed(json!({"name": student.name}), Some(student))).collect();
        }
        all
    }
}

impl Row {
    /// Each kind of output writes a `name` and a `figure` in its own way.
    fn cells(&self, name: String, figure: impl Fn(f64) -> String) -> Vec<String> {
        let counts =
            [self.games, self.wins, self.draws, self.losses, self.faults].map(|count| count.to_string());
        [self.rank.to_string(), name, figure(self.elo), figure(self.margin)]
            .into_iter()
            .chain(counts)
            .collect()
    }

    pub fn author<'a>(&self, results: &'a Results) -> Option<&'a Student> {
        roll::student(results, results.entrants[self.entrant].spec.student)
    }
}

fn number_and_name(student: Option<&Student>) -> [String; 2] {
    student
        .map(|student| [student.id.clone().unwrap_or_default(), student.full_name.clone()])
        .unwrap_or_default()
}
