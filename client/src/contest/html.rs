//! `report.html`: one file that needs no other. Whatever came from a bot goes in through `text`.

use html_escape::encode_text as text;

use super::results::{FAULT, Results, replay_path};
use super::standings::{Row, Standings};
use super::summary;
use crate::text::{BotText, Lang, TournamentText};

const STYLE: &str = include_str!("report.css");
/// The chart: where its scale begins, how wide that is, and the height of a row.
const LEFT: f64 = 220.0;
const SCALE: f64 = 460.0;
const ROW: usize = 26;

/// The `stems` begin the names of each entrant's files.
pub fn report(lang: Lang, results: &Results, standings: &Standings, stems: &[String]) -> String {
    let title = lang.text(BotText::Contest);
    let paragraphs =
        |lines: Vec<String>| lines.iter().map(|line| format!("<p>{}</p>\n", text(line))).collect::<String>();
    let heading = |words: String| format!("<h2>{words}</h2>\n");
    let with_faults: Vec<&Row> = standings.rows.iter().filter(|row| row.faults > 0).collect();
    let parts = [
        head(lang),
        format!("<style>{STYLE}</style>\n<main>\n<h1>{title}</h1>\n"),
        paragraphs(
            [summary::setting(lang, results)]
                .into_iter()
                .chain(summary::interruption(lang, results))
                .collect(),
        ),
        heading(lang.text(TournamentText::Standings)),
        table(&standings.table(lang, str::to_owned, |figure| format!("{figure:.0}")), false),
        format!("<p>{}</p>\n", text(&standings.doubts(lang).join(" "))),
        heading(lang.text(BotText::Strengths)),
        chart(lang, &standings.rows),
        heading(lang.text(BotText::CrossTable)),
        table(&standings.cross_table(results), true),
        heading(lang.text(BotText::ColumnFaults)),
        paragraphs(with_faults.is_empty().then(|| lang.text(BotText::NoFaults)).into_iter().collect()),
        with_faults.iter().map(|row| faults(lang, results, row, &stems[row.entrant])).collect(),
        "</main>\n</html>\n".to_owned(),
    ];
    parts.concat()
}

pub fn is_report(html: &str) -> bool {
    [Lang::Pt, Lang::En].into_iter().any(|lang| html.starts_with(&head(lang)))
}

fn head(lang: Lang) -> String {
    let (code, title) = (lang.code(), lang.text(BotText::Contest));
    format!(
        r#"<!doctype html>
<html lang="{code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
"#
    )
}

/// With `is_shaded`, a percentage is darker the higher it is.
fn table(rows: &[Vec<String>], is_shaded: bool) -> String {
    let mut html = String::from("<div><table>\n");
    for (index, row) in rows.iter().enumerate() {
        let cell = |(column, cell): (usize, &String)| match cell.parse::<u8>() {
            _ if index == 0 || column == 1 => format!("<th>{}</th>", text(cell)),
            Ok(share) if is_shaded && column > 1 => format!("<td style=\"--share:{share}\">{share}</td>"),
            _ => format!("<td>{}</td>", text(cell)),
        };
        html += &format!("<tr>{}</tr>\n", row.iter().enumerate().map(cell).collect::<String>());
    }
    html + "</table></div>\n"
}

fn chart(lang: Lang, rows: &[Row]) -> String {
    let lowest = rows.iter().map(|row| row.elo - row.margin).fold(f64::MAX, f64::min);
    let highest = rows.iter().map(|row| row.elo + row.margin).fold(f64::MIN, f64::max);
    let x_of = |elo: f64| LEFT + (elo - lowest) / (highest - lowest).max(1.0) * SCALE;
    let (width, height, label) = (LEFT + SCALE + 110.0, rows.len() * ROW, lang.text(BotText::Strengths));
    let mut svg = format!("<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{label}\">\n");
    for (index, Row { name, elo, margin, .. }) in rows.iter().enumerate() {
        let (y, end) = (index * ROW + ROW / 2, LEFT + SCALE);
        let [low, middle, high] = [elo - margin, *elo, elo + margin].map(x_of);
        svg += &format!(
            r#"<text x="{}" y="{y}" dy="4" text-anchor="end">{}</text><line x1="{LEFT}" x2="{end}" y1="{y}" y2="{y}"/>
<line class="interval" x1="{low:.1}" x2="{high:.1}" y1="{y}" y2="{y}"/><circle cx="{middle:.1}" cy="{y}" r="5"/>
<text x="{}" y="{y}" dy="4">{elo:.0} ± {margin:.0}</text>
"#,
            LEFT - 12.0,
            text(name.as_str()),
            end + 14.0,
        );
    }
    svg + "</svg>\n"
}

fn faults(lang: Lang, results: &Results, row: &Row, stem: &str) -> String {
    let mut html = format!("<h3>{}</h3>\n", text(&lang.text(BotText::FaultsOf(&row.name, row.faults))));
    html.extend(summary::unplayed(lang, results, row.entrant).map(|line| format!("<p>{line}</p>\n")));
    for (index, (&(number, opponent), (fault, _))) in
        results.records[row.entrant].first_faults.iter().enumerate()
    {
        let (open, place) = (
            if index == 0 { " open" } else { "" },
            lang.text(BotText::InBattle(number, results.name(opponent))),
        );
        html += &format!(
            "<details{open}><summary>{}</summary>\n<p>{}</p>\n",
            text(&place),
            text(&fault.in_words(lang))
        );
        for (title, evidence) in fault.evidence(lang) {
            html += &format!("<h4>{title}</h4><pre>{}</pre>\n", text(&evidence));
        }
        let (title, replay) = (lang.text(BotText::ToReplay), replay_path(stem, FAULT, index + 1));
        html += &format!("<h4>{title}</h4><pre>batalha replay {replay}</pre></details>\n");
    }
    html
}
