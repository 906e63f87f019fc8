//! A contest's results, for a terminal.

use super::pair::CHANCES;
use super::results::Results;
use super::roll;
use super::standings::{Row, Standings};
use crate::text::{BotText, Lang, ReportText, aligned, last_lines};

/// Of what a bot printed. The report has more.
const LAST_LINES: usize = 6;
/// Of doubts, faults or reasons. When there are more, each is told in brief.
const MOST_IN_FULL: usize = 3;
/// A wider cross-table would not fit a terminal.
const MOST_CROSSED: usize = 12;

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
    // The columns of the bot's name and the full name.
    let names = [1, Standings::header(lang).len() + 1];
    let mut paragraphs =
        vec![aligned(&standings.table(lang, results), &names), standings.doubts(lang, MOST_IN_FULL)];
    if standings.rows.len() <= MOST_CROSSED {
        let table = aligned(&standings.cross_table(lang, results), &names[..1]);
        paragraphs.push([vec![lang.text(BotText::CrossTable)], table].concat());
    }
    let with_faults: Vec<&Row> = standings.rows.iter().filter(|row| row.faults > 0).collect();
    let faults = with_faults.iter().filter_map(|row| first_fault(lang, results, row));
    if with_faults.len() <= MOST_IN_FULL {
        paragraphs.extend(faults);
    } else {
        paragraphs.push(faults.flat_map(|lines| lines.into_iter().take(2)).collect());
    }
    paragraphs.extend([left_out(lang, results), missing(lang, results), vec![lang.text(results.sandbox)]]);
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.join(&String::new())
}

/// Its first two lines say whose it was, and what.
fn first_fault(lang: Lang, results: &Results, row: &Row) -> Option<Vec<String>> {
    let battle = results.records[row.entrant].first_faults.values().next()?;
    let (fault, last) = (battle.fault.as_ref()?, battle.exchanges.last()?);
    let mut lines =
        vec![lang.text(BotText::FaultsOf(&row.name, row.faults)), format!("  {}", lang.text(&fault.words))];
    let shown = last_lines(&fault.output, LAST_LINES).chain(last.answer.as_deref());
    lines.extend(shown.map(|line| format!("    {line}")));
    lines.extend(unplayed(lang, results, row.entrant).map(|line| format!("  {line}")));
    Some(lines)
}

fn left_out(lang: Lang, results: &Results) -> Vec<String> {
    let count = results.left_out.len();
    let mut lines = Vec::from_iter((count > 0).then(|| lang.text(ReportText::WereLeftOut(count))));
    for bot in &results.left_out {
        let identity = roll::identity(results, bot.student).map(|who| format!(", {who}")).unwrap_or_default();
        let mut reason: Vec<&str> = bot.reason.lines().collect();
        if count > MOST_IN_FULL && reason.len() > 3 {
            // A compiler names the cause at the start of its message, and Python at the end.
            reason.drain(2..reason.len() - 1);
        }
        lines.push(format!("  {}{identity}: {}", bot.name, reason.join("\n    ")));
    }
    lines
}

fn missing(lang: Lang, results: &Results) -> Vec<String> {
    let missing = roll::missing(results);
    let title = (!missing.is_empty()).then(|| lang.text(ReportText::AreMissing(missing.len())));
    title
        .into_iter()
        .chain(missing.into_iter().map(|student| format!("  {}", roll::name_and_number(student))))
        .collect()
}
