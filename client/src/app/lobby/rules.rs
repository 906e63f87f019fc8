//! The rules of a challenge or a room: the page on which one player picks them, and the lines that the other reads.

use batalha_protocol::battle::{BattleOptions, First};
use batalha_protocol::glori::GloriOptions;
use batalha_protocol::{About, Options, Series};

use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::battle::next_switch_limit;
use crate::games::{glori, series};
use crate::saved::last_choices::{self, Rules};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{BattleText, GloriText, Lang, RosterName, SeriesText, Text, WhoStarts};

#[derive(Clone, Copy)]
enum Rule {
    Game,
    Roster,
    Switches,
    Length,
}

/// Who is to be offered the rules.
#[derive(Clone, Copy)]
pub enum Offer<'a> {
    Challenge(&'a str),
    Room,
}

/// Enter alone takes the last choices, or else the server's own rules.
pub async fn pick(
    screen: &mut Screen,
    session: &Session,
    offer: Offer<'_>,
) -> Result<Option<Rules>, Failure> {
    let (lang, about) = (screen.lang(), session.about().await?);
    let (go, mut notes) = match offer {
        Offer::Challenge(name) => {
            (SeriesText::ChallengeName(name), vec![head_to_head(lang, session, name).await?])
        }
        Offer::Room => (SeriesText::OpenRoom, Vec::new()),
    };
    notes.push(lang.text(SeriesText::ChangeARule));
    let games = games(&about, offer);
    let last = last_choices::load().rules.filter(|last| is_playable(last.options, &about, &games));
    let mut rules = last.unwrap_or(Rules { options: Options::Pokemon(about.battle), best_of: None });
    let mut cursor = 0;
    if let Options::Pokemon(battle) = &mut rules.options {
        // This page does not offer it, so another server's choice must not be carried here.
        battle.first = about.battle.first;
    }
    loop {
        let (rules_shown, labels): (Vec<_>, Vec<_>) = labels(lang, rules).into_iter().unzip();
        let mut page =
            Page::new(lang, SeriesText::TableRules, [vec![lang.text(go)], labels].concat(), Text::Back);
        (page.notes, page.suggested) = (notes.clone(), cursor);
        page.urgent = (!screen.is_live()).then_some(0);
        match screen.choose(&page).await {
            None => return Ok(None),
            Some(0) => return Ok(Some(rules)),
            Some(index) => {
                change(&mut rules, rules_shown[index - 1], &about, &games);
                last_choices::change(|last| last.rules = Some(rules));
                cursor = index;
            }
        }
    }
}

/// Every rule, for whoever is about to accept them.
pub fn lines(lang: Lang, rules: Rules) -> Vec<String> {
    let mut lines: Vec<_> = labels(lang, rules).into_iter().map(|(_, label)| label).collect();
    if let Options::Pokemon(BattleOptions { first: First::Random, .. }) = rules.options {
        lines.push(lang.text(WhoStarts(First::Random)));
    }
    lines
}

pub async fn head_to_head(lang: Lang, session: &Session, name: &str) -> Result<String, Failure> {
    Ok(series::head_to_head(lang, &session.versus(name).await?))
}

fn labels(lang: Lang, rules: Rules) -> Vec<(Rule, String)> {
    let game = |name: String| (Rule::Game, lang.text(SeriesText::GameIs(&name)));
    let mut labels = match rules.options {
        Options::Pokemon(battle) => vec![
            game(lang.text(BattleText::BattleName)),
            (Rule::Roster, lang.text(RosterName(battle.roster))),
            (
                Rule::Switches,
                lang.text(battle.max_switches.map_or(BattleText::NoSwitchLimit, BattleText::SwitchLimit)),
            ),
        ],
        Options::Glori(race) => {
            vec![game(format!("GLORI ({})", lang.text(GloriText::mode(race.mode, race.players))))]
        }
    };
    labels.push((Rule::Length, lang.text(rules.best_of.map_or(SeriesText::OneMatch, SeriesText::BestOf))));
    labels
}

/// Each game with the options that it starts from. A challenge has two seats.
fn games(about: &About, offer: Offer<'_>) -> Vec<Options> {
    let races = glori::TABLES.map(|(mode, players)| Options::Glori(GloriOptions { mode, players }));
    let all = [Options::Pokemon(about.battle)].into_iter().chain(races);
    all.filter(|options| matches!(offer, Offer::Room) || options.seats() == 2).collect()
}

/// The last choices may have been for another server, or for a larger table.
fn is_playable(options: Options, about: &About, games: &[Options]) -> bool {
    match options {
        Options::Pokemon(battle) => about.rosters.contains(&battle.roster),
        Options::Glori(_) => games.contains(&options),
    }
}

/// Moves `rule` on to its next value.
fn change(rules: &mut Rules, rule: Rule, about: &About, games: &[Options]) {
    match (rule, &mut rules.options) {
        (Rule::Game, Options::Pokemon(_)) => rules.options = games[1],
        (Rule::Game, race) => *race = next(games, *race),
        (Rule::Roster, Options::Pokemon(battle)) => battle.roster = next(&about.rosters, battle.roster),
        (Rule::Switches, Options::Pokemon(battle)) => {
            battle.max_switches = next_switch_limit(battle.max_switches)
        }
        (Rule::Roster | Rule::Switches, Options::Glori(_)) => {}
        (Rule::Length, _) => {
            // With no length, rematches keep a running score, which a series of one would not.
            rules.best_of =
                Some(next(&Series::LENGTHS, rules.best_of.unwrap_or(1))).filter(|&length| length > 1)
        }
    }
}

fn next<T: Copy + PartialEq>(values: &[T], current: T) -> T {
    let after = values.iter().skip_while(|&&value| value != current).nth(1);
    after.or(values.first()).copied().unwrap_or(current)
}
