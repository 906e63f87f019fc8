//! `report.html`: the teacher's view of the whole contest.

use maud::{Markup, PreEscaped, html};

use super::parts::{self, STYLE};
use crate::contest::results::{FAULT, Results, replay_path};
use crate::contest::standings::{Row, Standings};
use crate::contest::{roll, summary};
use crate::text::{BotText, Lang, ReportText, TournamentText, html_head};

pub const STUDENTS: &str = "students";
/// The chart: where its scale begins, how wide that is, and the height of a row.
const LEFT: f64 = 220.0;
const SCALE: f64 = 460.0;
const ROW: usize = 26;

/// The `stems` begin the names of each entrant's files, and then of each that was left out.
pub fn report(lang: Lang, results: &Results, standings: &Standings, stems: &[String]) -> String {
    let with_faults: Vec<&Row> = standings.rows.iter().filter(|row| row.faults > 0).collect();
    let body = html! {
        style { (PreEscaped(STYLE)) }
        main {
            h1 { (lang.text(BotText::Contest)) }
            p { (summary::setting(lang, results)) }
            @if let Some(line) = summary::interruption(lang, results) { p { (line) } }
            p { (lang.text(results.sandbox)) }
            h2 { (lang.text(TournamentText::Standings)) }
            p { (lang.text(ReportText::AboutPages)) }
            (ranking(lang, results, standings, stems))
            p { (standings.doubts(lang, usize::MAX).join(" ")) }
            (absent(lang, results, &stems[results.entrants.len()..]))
            h2 { (lang.text(BotText::Strengths)) }
            (chart(lang, &standings.rows))
            h2 { (lang.text(BotText::CrossTable)) }
            (cross_table(lang, results, standings))
            h2 { (lang.text(BotText::ColumnFaults)) }
            @if with_faults.is_empty() { p { (lang.text(BotText::NoFaults)) } }
            @for row in with_faults { (faults(lang, results, row, &stems[row.entrant])) }
        }
    };
    head(lang) + &body.into_string() + "\n</html>\n"
}

pub fn page_path(stem: &str) -> String {
    format!("{STUDENTS}/{stem}.html")
}

pub fn is_report(html: &str) -> bool {
    [Lang::Pt, Lang::En]
        .into_iter()
        .any(|lang| html.strip_prefix(&head(lang)).is_some_and(|rest| rest.starts_with("<style>")))
}

/// An earlier report is known by these very bytes.
fn head(lang: Lang) -> String {
    html_head(lang, &lang.text(BotText::Contest))
}

fn ranking(lang: Lang, results: &Results, standings: &Standings, stems: &[String]) -> Markup {
    let table = standings.table(lang, results);
    let rows = html! {
        @for (row, cells) in standings.rows.iter().zip(&table[1..]) { tr {
            td { (row.rank) }
            th { a href=(page_path(&stems[row.entrant])) { (row.name) } }
            @for cell in &cells[2..] { td { (cell) } }
        } }
    };
    parts::table(&lang.text(TournamentText::Standings), &table[0], rows)
}

/// Who was left out, whose files have these `stems`, and who handed in nothing.
fn absent(lang: Lang, results: &Results, stems: &[String]) -> Markup {
    let missing = roll::missing(results);
    html! {
        @if !results.left_out.is_empty() { h2 { (lang.text(ReportText::WereLeftOut(results.left_out.len()))) } }
        @for (bot, stem) in results.left_out.iter().zip(stems) {
            h3 {
                a href=(page_path(stem)) { (bot.name) }
                @if let Some(identity) = roll::identity(results, bot.student) { " " small { (identity) } }
            }
            pre { (bot.reason) }
        }
        @if !missing.is_empty() {
            h2 { (lang.text(ReportText::AreMissing(missing.len()))) }
            ul { @for student in missing { li { (roll::name_and_number(student)) } } }
        }
    }
}

/// A percentage is darker the higher it is.
fn cross_table(lang: Lang, results: &Results, standings: &Standings) -> Markup {
    let table = standings.cross_table(lang, results);
    let rows = html! {
        @for cells in &table[1..] { tr {
            td { (cells[0]) }
            th { (cells[1]) }
            @for cell in &cells[2..] { td style=[cell.parse::<u8>().ok().map(|share| format!("--share:{share}"))] { (cell) } }
        } }
    };
    parts::table(&lang.text(BotText::CrossTable), &table[0], rows)
}

fn chart(lang: Lang, rows: &[Row]) -> Markup {
    let lowest = rows.iter().map(|row| row.elo - row.margin).fold(f64::MAX, f64::min);
    let highest = rows.iter().map(|row| row.elo + row.margin).fold(f64::MIN, f64::max);
    let x_of = |elo: f64| format!("{:.1}", LEFT + (elo - lowest) / (highest - lowest).max(1.0) * SCALE);
    let (end, height) = (LEFT + SCALE, rows.len() * ROW);
    html! {
        svg.chart viewBox={ "0 0 " (end + 110.0) " " (height) } role="img" aria-label=(lang.text(BotText::Strengths)) {
            @for (index, Row { name, elo, margin, .. }) in rows.iter().enumerate() {
                @let y = index * ROW + ROW / 2;
                text x=(LEFT - 12.0) y=(y) dy="4" text-anchor="end" { (name) }
                line x1=(LEFT) x2=(end) y1=(y) y2=(y) {}
                line.interval x1=(x_of(elo - margin)) x2=(x_of(elo + margin)) y1=(y) y2=(y) {}
                circle cx=(x_of(*elo)) cy=(y) r="5" {}
                text x=(end + 14.0) y=(y) dy="4" { (format!("{elo:.0} ± {margin:.0}")) }
            }
        }
    }
}

fn faults(lang: Lang, results: &Results, row: &Row, stem: &str) -> Markup {
    let first_faults = &results.records[row.entrant].first_faults;
    html! {
        h3 { a href=(page_path(stem)) { (lang.text(BotText::FaultsOf(&row.name, row.faults))) } }
        @if let Some(line) = summary::unplayed(lang, results, row.entrant) { p { (line) } }
        @for (index, (&(number, opponent), battle)) in first_faults.iter().enumerate() {
            details open[index == 0] {
                summary { (lang.text(BotText::InBattle(number, results.name(opponent)))) }
                (parts::fault(lang, battle))
                @if let Some(last) = battle.exchanges.last() {
                    h4 { (lang.text(BotText::TheRequest)) }
                    (parts::request(&last.request))
                }
                h4 { (lang.text(BotText::ToReplay)) }
                pre { "batalha replay " (replay_path(stem, FAULT, index + 1)) }
            }
        }
    }
}
