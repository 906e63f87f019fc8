//! `students/NAME.html`: one file that can be handed to a bot's author.
//!
//! Of any other bot it has only the name and the moves.

use batalha_computer::analysis::Review;
use batalha_computer::bad_habit::{self, BadHabit, Finding};
use batalha_protocol::Name;
use maud::{Markup, PreEscaped, html};

use super::parts::{self, STYLE};
use super::viewer::{Gallery, Viewer};
use crate::bots::LeftOut;
use crate::contest::results::Results;
use crate::contest::standings::Row;
use crate::contest::{roll, summary};
use crate::games::battle::analysis::percent;
use crate::text::{BotText, Lang, ReportText, RoomText, Text, TournamentText, html_head};

const VIEWER_STYLE: &str = include_str!("viewer.css");
const MOST_LOSSES: usize = 3;
/// Of all its battles together, at about 3 KB each. One loss is shown in any case.
const MOST_STEPS: usize = 150;
/// A page is known by this, which its file's stem follows.
const MARK: &str = "</title>\n<meta name=\"batalha-student\" content=\"";

/// The stem of the file that `html` was written to, if it is a student's page.
pub fn stem_of(html: &str) -> Option<&str> {
    html.strip_prefix("<!doctype html>")?.split_once(MARK)?.1.split('"').next()
}

pub fn of_left_out(lang: Lang, results: &Results, bot: &LeftOut, stem: &str) -> String {
    let body = html! { h2 { (lang.text(ReportText::YourBotWasLeftOut)) } pre { (bot.reason) } };
    page(lang, &bot.name, roll::identity(results, bot.student), stem, body)
}

/// The `reviews` are of its losses, unless they were not analysed.
pub fn of_entrant(
    lang: Lang,
    results: &Results,
    row: &Row,
    reviews: Option<&[Review]>,
    stem: &str,
) -> String {
    let record = &results.records[row.entrant];
    let title =
        |&(number, opponent): &(u32, usize)| lang.text(BotText::InBattle(number, results.name(opponent)));
    let faults: Vec<Viewer<'_>> = (1..)
        .zip(&record.first_faults)
        .map(|(number, (key, fault))| Viewer::new(format!("fault{number}"), title(key), fault, &[], lang))
        .collect();

    let finding = reviews.and_then(bad_habit::costliest);
    let mistakes_in = |index: usize| reviews.map_or(&[][..], |reviews| &reviews[index].mistakes);
    // The habit's example comes first, and then the losses with the worst mistakes.
    let weight = |index: usize| match &finding {
        Some(finding) if finding.example.0 == index => f64::MAX,
        _ => mistakes_in(index).first().map_or(0.0, |mistake| mistake.cost),
    };
    let mut kept: Vec<_> = record.first_losses.iter().enumerate().collect();
    kept.sort_by(|(one, _), (other, _)| weight(*other).total_cmp(&weight(*one)));
    kept.truncate(MOST_LOSSES);
    let mut losses: Vec<Viewer<'_>> = (1..)
        .zip(kept)
        .map(|(number, (index, (key, loss)))| {
            Viewer::new(format!("loss{number}"), title(key), loss, mistakes_in(index), lang)
        })
        .collect();
    while losses.len() > 1 && faults.iter().chain(&losses).map(Viewer::length).sum::<usize>() > MOST_STEPS {
        losses.pop();
    }

    let mut gallery = Gallery::default();
    let body = html! {
        div.overview {
            p { (lang.text(BotText::Contest)) ": " (summary::setting(lang, results)) }
            @if let Some(line) = summary::interruption(lang, results) { p { (line) } }
            (figures(lang, results, row))
            @if !faults.is_empty() {
                h2 { (lang.text(BotText::ColumnFaults)) }
                p { (lang.text(ReportText::AboutFaults(row.faults))) }
                @if let Some(line) = summary::unplayed(lang, results, row.entrant) { p { (line) } }
            }
            @for fault in &faults {
                section.card id=(fault.id) {
                    h3 { (fault.title) }
                    (parts::fault(lang, fault.transcript))
                    p { a href=(fault.link_to_end()) { (lang.text(ReportText::SeeFault)) } }
                }
            }
            @if let Some(first) = losses.first() {
                h2 { (lang.text(ReportText::CostliestHabit)) }
                @match (reviews, &finding) {
                    (Some(reviews), Some(finding)) => (habit(lang, finding, reviews.len(), first)),
                    (Some(reviews), None) => p { (lang.text(ReportText::NoHabit(reviews.len()))) },
                    (None, _) => p { (lang.text(ReportText::NotAnalysed)) },
                }
                h2 { (lang.text(ReportText::LossesToStudy)) }
            }
            @for loss in &losses {
                section.card id=(loss.id) {
                    h3 { (loss.title) }
                    (loss.costliest_mistakes())
                    @if reviews.is_some() && loss.mistakes.is_empty() { p { (lang.text(ReportText::NoMistake)) } }
                    p { a href=(loss.link_to_start()) { (lang.text(ReportText::FromTheStart)) } }
                }
            }
            (by_opponent(lang, results, row.entrant))
        }
        @for viewer in faults.iter().chain(&losses) { (viewer.draw(&mut gallery)) }
        (gallery.draw())
    };
    page(lang, &row.name, row.author(results).map(roll::name_and_number), stem, body)
}

fn page(lang: Lang, name: &Name, identity: Option<String>, stem: &str, body: Markup) -> String {
    let head = html_head(lang, &html! { (name) }.into_string());
    let rest = html! {
        meta name="batalha-student" content=(stem);
        style { (PreEscaped(STYLE)) (PreEscaped(VIEWER_STYLE)) }
        main { h1 { (name) @if let Some(identity) = identity { " " small { (identity) } } } (body) }
    };
    head + &rest.into_string() + "\n</html>\n"
}

fn figures(lang: Lang, results: &Results, row: &Row) -> Markup {
    let figures = [
        (lang.text(RoomText::ColumnRank), lang.text(ReportText::Place(row.rank, results.entrants.len()))),
        ("Elo".to_owned(), format!("{:.0} ± {:.0}", row.elo, row.margin)),
        (lang.text(Text::ColumnWins), row.wins.to_string()),
        (lang.text(TournamentText::ColumnDraws), row.draws.to_string()),
        (lang.text(TournamentText::ColumnLosses), row.losses.to_string()),
        (lang.text(BotText::ColumnFaults), row.faults.to_string()),
    ];
    html! { dl { @for (title, figure) in figures { div { dt { (title) } dd { (figure) } } } } }
}

fn habit(lang: Lang, finding: &Finding<'_>, losses: usize, example: &Viewer<'_>) -> Markup {
    let (what, where_to_look) = match finding.habit {
        BadHabit::BringsInTheBeaten => (ReportText::BringsInTheBeaten, ReportText::CheckTheComparison),
        BadHabit::OverlooksElements => (ReportText::OverlooksElements, ReportText::CheckThePick),
        BadHabit::StaysWhenBeaten => (ReportText::StaysWhenBeaten, ReportText::CheckTheAttack),
        BadHabit::LeavesWhenWinning => (ReportText::LeavesWhenWinning, ReportText::CheckTheSwitch),
        BadHabit::SkipsKnockouts => (ReportText::SkipsKnockouts, ReportText::CheckTheHp),
        BadHabit::SwitchesForNothing => (ReportText::SwitchesForNothing, ReportText::CheckTheGain),
    };
    html! {
        section.card.habit {
            h3 { (lang.text(what)) }
            p {
                (lang.text(ReportText::HowOften(losses, finding.times, finding.occasions))) " "
                (lang.text(ReportText::WhatItCost(finding.mistakes, percent(finding.cost / finding.mistakes as f64))))
            }
            p { b { (lang.text(ReportText::WhereToLook)) } " " (lang.text(where_to_look)) }
            p { b { (lang.text(ReportText::Example)) } " " (example.mistake(finding.example.1)) }
        }
    }
}

/// Not in the order of the standings, which are the teacher's to show.
fn by_opponent(lang: Lang, results: &Results, entrant: usize) -> Markup {
    let (title, record) = (lang.text(ReportText::ByOpponent), &results.records[entrant]);
    let header = [
        lang.text(ReportText::ColumnOpponent),
        lang.text(Text::ColumnWins),
        lang.text(TournamentText::ColumnDraws),
        lang.text(TournamentText::ColumnLosses),
    ];
    let rows = html! {
        @for (other, others_record) in results.records.iter().enumerate().filter(|&(other, _)| other != entrant) {
            tr {
                th { (results.name(other)) }
                td { (record.wins[other]) } td { (record.draws[other]) } td { (others_record.wins[entrant]) }
            }
        }
    };
    html! { h2 { (title) } div.opponents { (parts::table(&title, &header, rows)) } }
}
