//! The form on which a host plans a tournament. Enter alone opens the usual one.

use batalha_protocol::tournament::{Format, MAX_TITLE, USUAL_BREAK, USUAL_ROUND};

use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{AboutFormat, FormatName, Lang, Text, TournamentText};
use crate::tournament::{Plan, story};

const FORMATS: [Format; 3] = [Format::Swiss, Format::Knockout, Format::RoundRobin];
const CLOCKS: [Option<u32>; 6] = [Some(USUAL_ROUND), Some(480), Some(600), None, Some(180), Some(240)];
const BREAKS: [Option<u32>; 4] = [Some(USUAL_BREAK), Some(60), None, Some(10)];
const ROUNDS: [Option<u32>; 8] = [None, Some(2), Some(3), Some(4), Some(5), Some(6), Some(7), Some(8)];

/// `people` is how many are on the server, for the estimate.
pub async fn fill_in(screen: &mut Screen, people: usize) -> Option<Plan> {
    let lang = screen.lang();
    let mut plan = Plan::usual(lang, Format::Swiss);
    loop {
        match screen.choose(&page_of(lang, &plan, people)).await? {
            0 => return Some(plan),
            1 => plan.format = next(&FORMATS, plan.format),
            2 => {
                let typed =
                    screen.ask_suggesting(&lang.text(TournamentText::AskTournamentName), &plan.name).await;
                if let Some(name) = typed.filter(|name| !name.is_empty()) {
                    plan.name = name.chars().take(MAX_TITLE).collect();
                }
            }
            3 => plan.round_seconds = next(&CLOCKS, plan.round_seconds),
            4 => plan.break_seconds = next(&BREAKS, plan.break_seconds),
            _ => plan.rounds = next(&ROUNDS, plan.rounds),
        }
    }
}

fn page_of(lang: Lang, plan: &Plan, people: usize) -> Page {
    let time = |seconds: Option<u32>, none| seconds.map_or_else(|| lang.text(none), story::minutes);
    let mut items = vec![
        lang.text(TournamentText::OpenEntries),
        lang.text(TournamentText::FormatIs(
            &lang.text(FormatName(plan.format)),
            &lang.text(AboutFormat(plan.format)),
        )),
        lang.text(TournamentText::NameIs(&plan.name)),
        lang.text(TournamentText::ClockIs(&time(plan.round_seconds, TournamentText::NoClock))),
        lang.text(TournamentText::BreakIs(&time(plan.break_seconds, TournamentText::UntilIStart))),
    ];
    if plan.format == Format::Swiss {
        let rounds =
            plan.rounds.map_or_else(|| lang.text(TournamentText::ByEntries), |rounds| rounds.to_string());
        items.push(lang.text(TournamentText::RoundsAre(&rounds)));
    }
    let mut page = Page::new(lang, TournamentText::NewTournament, items, Text::Back);
    page.notes.extend((people >= 2).then(|| plan.estimate(lang, people)));
    // The rest of a class may be still to come.
    page.notes.extend((people < Plan::A_CLASS).then(|| plan.estimate(lang, Plan::A_CLASS)));
    page
}

/// The choice after `now`, going round.
fn next<T: Copy + PartialEq>(choices: &[T], now: T) -> T {
    let place = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    choices[(place + 1) % choices.len()]
}
