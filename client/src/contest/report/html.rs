//! `report.html`: one file that needs no other.

use maud::{Markup, PreEscaped, html};

use crate::contest::results::{FAULT, Results, replay_path};
use crate::contest::standings::{Row, Standings};
use crate::contest::summary;
use crate::text::{BotText, Lang, TournamentText, html_head};

const STYLE: &str = include_str!("report.css");
/// The chart: where its scale begins, how wide that is, and the height of a row.
const LEFT: f64 = 220.0;
const SCALE: f64 = 460.0;
const ROW: usize = 26;

/// The `stems` begin the names of each entrant's files.
pub fn report(lang: Lang, results: &Results, standings: &Standings, stems: &[String]) -> String {
    let with_faults: Vec<&Row> = standings.rows.iter().filter(|row| row.faults > 0).collect();
    let body = html! {
        style { (PreEscaped(STYLE)) }
        main {
            h1 { (lang.text(BotText::Contest)) }
            p { (summary::setting(lang, results)) }
            @if let Some(line) = summary::interruption(lang, results) { p { (line) } }
            h2 { (lang.text(TournamentText::Standings)) }
            (table(&standings.table(lang, str::to_owned, |figure| format!("{figure:.0}")), false))
            p { (standings.doubts(lang).join(" ")) }
            h2 { (lang.text(BotText::Strengths)) }
            (chart(lang, &standings.rows))
            h2 { (lang.text(BotText::CrossTable)) }
            (table(&standings.cross_table(results), true))
            h2 { (lang.text(BotText::ColumnFaults)) }
            @if with_faults.is_empty() { p { (lang.text(BotText::NoFaults)) } }
            @for row in with_faults { (faults(lang, results, row, &stems[row.entrant])) }
        }
    };
    head(lang) + &body.into_string() + "\n</html>\n"
}

pub fn is_report(html: &str) -> bool {
    [Lang::Pt, Lang::En].into_iter().any(|lang| html.starts_with(&head(lang)))
}

/// An earlier report is known by these very bytes.
fn head(lang: Lang) -> String {
    html_head(lang, &lang.text(BotText::Contest))
}

/// With `is_shaded`, a percentage is darker the higher it is.
fn table(rows: &[Vec<String>], is_shaded: bool) -> Markup {
    html! {
        div { table {
            @for (index, row) in rows.iter().enumerate() { tr {
                @for (column, cell) in row.iter().enumerate() {
                    @let share = cell.parse::<u8>().ok().filter(|_| is_shaded && column > 1);
                    @if index == 0 || column == 1 { th { (cell) } }
                    @else { td style=[share.map(|share| format!("--share:{share}"))] { (cell) } }
                }
            } }
        } }
    }
}

fn chart(lang: Lang, rows: &[Row]) -> Markup {
    let lowest = rows.iter().map(|row| row.elo - row.margin).fold(f64::MAX, f64::min);
    let highest = rows.iter().map(|row| row.elo + row.margin).fold(f64::MIN, f64::max);
    let x_of = |elo: f64| format!("{:.1}", LEFT + (elo - lowest) / (highest - lowest).max(1.0) * SCALE);
    let (end, height) = (LEFT + SCALE, rows.len() * ROW);
    html! {
        svg viewBox={ "0 0 " (end + 110.0) " " (height) } role="img" aria-label=(lang.text(BotText::Strengths)) {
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
        h3 { (lang.text(BotText::FaultsOf(&row.name, row.faults))) }
        @if let Some(line) = summary::unplayed(lang, results, row.entrant) { p { (line) } }
        @for (index, (&(number, opponent), battle)) in first_faults.iter().enumerate() {
            details open[index == 0] {
                summary { (lang.text(BotText::InBattle(number, results.name(opponent)))) }
                @if let Some(fault) = &battle.fault { p { (lang.text(&fault.words)) } pre { (fault.output) } }
                @if let Some(last) = battle.exchanges.last() {
                    pre { (last.answer.as_deref().unwrap_or_default()) }
                    pre { (batalha_protocol::to_line(&last.request)) }
                }
                h4 { (lang.text(BotText::ToReplay)) }
                pre { "batalha replay " (replay_path(stem, FAULT, index + 1)) }
            }
        }
    }
}
