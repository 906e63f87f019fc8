//! A contest's results, for a terminal.

use unicode_width::UnicodeWidthStr;

use super::pair::CHANCES;
use super::results::Results;
use super::standings::Standings;
use crate::text::{BotText, Lang, last_lines, pad};

/// Of what a bot printed. The report has more.
const LAST_LINES: usize = 6;
/// In both tables, the column that has the names.
const NAMES: usize = 1;

pub fn setting(lang: Lang, results: &Results) -> String {
    lang.text(BotText::Setting(results.entrants.len(), results.games_a_pair, results.seed))
}

pub fn interruption(lang: Lang, results: &Results) -> Option<String> {
    (results.games.len() < results.planned())
        .then(|| lang.text(BotText::Interrupted(results.games.len(), results.planned())))
}

/// Why a bot that never finished a battle has fewer faults than games.
pub fn unplayed(lang: Lang, results: &Results, entrant: usize) -> Option<String> {
    let count = results.records[entrant].unplayed;
    (count > 0).then(|| lang.text(BotText::Unplayed(CHANCES, count)))
}

pub fn lines(lang: Lang, results: &Results, standings: &Standings) -> Vec<String> {
    let mut paragraphs = vec![
        aligned(&standings.table(lang, str::to_owned, |figure| format!("{figure:.0}"))),
        standings.doubts(lang),
        [vec![lang.text(BotText::CrossTable)], aligned(&standings.cross_table(results))].concat(),
    ];
    for row in &standings.rows {
        let Some(battle) = results.records[row.entrant].first_faults.values().next() else { continue };
        let (Some(fault), Some(last)) = (&battle.fault, battle.exchanges.last()) else { continue };
        let mut lines = vec![lang.text(BotText::FaultsOf(&row.name, row.faults))];
        let causes = unplayed(lang, results, row.entrant).into_iter().chain([lang.text(&fault.words)]);
        lines.extend(causes.map(|cause| format!("  {cause}")));
        let shown = last_lines(&fault.output, LAST_LINES).chain(last.answer.as_deref());
        lines.extend(shown.map(|line| format!("    {line}")));
        paragraphs.push(lines);
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.join(&String::new())
}

fn aligned(table: &[Vec<String>]) -> Vec<String> {
    let widths: Vec<usize> = (0..table[0].len())
        .map(|column| table.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let cell = |(column, text): (usize, &String)| match column {
        NAMES => pad(text, widths[column]),
        _ => format!("{text:>0$}", widths[column]),
    };
    table.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}
