//! `bot`: the computer or a piped bot as a player on somebody's server, with no terminal.

use std::io::{self, Write};

use batalha_protocol::Name;
use serde_json::json;

use super::driver::{Driver, Report};
use crate::app::door::{login, password};
use crate::bots::{Bot, Brain, Log};
use crate::cli::BotFlags;
use crate::connection::login::Login;
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::games::story;
use crate::play::party::Party;
use crate::play::state::{Goal, State};
use crate::play::view::View;
use crate::screen::plain::console::print_result;
use crate::text::{Lang, Text, TournamentText};
use crate::{stop, submissions};

/// A draw counts for nobody, so two bots that always draw would never finish a series.
const MOST_DRAWS_IN_A_ROW: u32 = 3;

pub async fn run(flags: &BotFlags, lang: Lang) -> Result<(), Failure> {
    let join = flags.table.join_elsewhere(&flags.room)?;
    let (name, brain) = match &flags.run {
        Some(word) => submissions::one(word, flags.no_sandbox, lang).await?,
        None => (Name::sanitized("Bot"), Brain::Computer(flags.level)),
    };
    let server = login::meet(&flags.password.server_at(flags.address.clone()), lang).await?;
    let server = password::at_terminal(server, lang).await?;
    let session = login::unattended(Login::new(&server, &name), &flags.who).await?;
    let name = session.name();
    let goal = if flags.tournament {
        session.enter_tournament().await?;
        Goal::Tournament
    } else if session.has_new_match() {
        Goal::Resume(join)
    } else {
        Goal::Play(join)
    };
    let bot = Bot::new(brain, flags.table.rules.seed.unwrap_or_else(rand::random), Log::shown());
    let mut driver = Driver::new(Party::new(lang, vec![(session, 0)], goal), bot);
    let tell = |report: Report<'_>| {
        let text = match report {
            Report::News(line) => format!("{name}: {line}\n"),
            Report::Fault(lines) => lines.join("\n") + "\n",
        };
        // In one write, since many bots may share a terminal.
        let _ = io::stderr().write_all(text.as_bytes());
    };
    // Ctrl-C must unwind, or the bot's process would be left running.
    stop::on_signal().map_err(Failure::System)?;
    if flags.tournament {
        play_tournament(&mut driver, flags, tell).await?;
    } else {
        play_games(&mut driver, flags, tell).await?;
    }
    driver.bot.finish().await;
    Ok(())
}

async fn play_games(driver: &mut Driver, flags: &BotFlags, tell: impl Fn(Report<'_>)) -> Result<(), Failure> {
    for game in 1..=flags.games {
        play_series(driver, flags, &tell).await?;
        if game < flags.games {
            driver.party.choose(Choice::NewOpponent);
        }
    }
    driver.party.leave_ended_match().await;
    Ok(())
}

/// Plays one match, or all those of a series.
async fn play_series(
    driver: &mut Driver,
    flags: &BotFlags,
    tell: impl Fn(Report<'_>),
) -> Result<(), Failure> {
    let mut draws = 0;
    loop {
        driver.play_to_the_end(&tell).await?;
        let state = &driver.party.state;
        print_result(&result_line(state, flags.json).unwrap_or_default())?;
        let is_draw = state.view().and_then(View::ending).is_some_and(|ending| ending.winners.is_empty());
        draws = if is_draw { draws + 1 } else { 0 };
        if draws == MOST_DRAWS_IN_A_ROW || !goes_on_with_series(driver, &tell).await? {
            return Ok(());
        }
    }
}

/// Waits for the next match of a series, and says whether there is one.
async fn goes_on_with_series(driver: &mut Driver, tell: impl Fn(Report<'_>)) -> Result<bool, Failure> {
    if driver.party.state.is_mid_series() {
        driver.party.choose(Choice::Rematch);
    }
    while driver.party.state.is_mid_series() && !driver.party.state.is_rematch_off {
        driver.take_news(&tell).await?;
    }
    Ok(!driver.party.state.has_ended())
}

/// Prints a line for each battle, and then the bot's rank.
async fn play_tournament(
    driver: &mut Driver,
    flags: &BotFlags,
    tell: impl Fn(Report<'_>),
) -> Result<(), Failure> {
    loop {
        let had_ended = driver.party.state.has_ended();
        driver.take_news(&tell).await?;
        let state = &driver.party.state;
        if let Some(line) = result_line(state, flags.json).filter(|_| !had_ended) {
            print_result(&line)?;
        }
        match state.rank {
            Some(rank) if flags.json && state.is_called_off => {
                return print_result(&json!({"rank": rank, "called_off": true}).to_string());
            }
            Some(rank) if flags.json => return print_result(&json!({"rank": rank}).to_string()),
            Some(_) if state.is_called_off => {
                return print_result(&state.lang.text(TournamentText::WasCalledOff));
            }
            Some(rank) => return print_result(&state.lang.text(TournamentText::Placed(rank))),
            None => {}
        }
    }
}

fn result_line(state: &State, as_json: bool) -> Option<String> {
    let (view, seat) = (state.view()?, state.seats().next()?);
    let (info, ending) = (view.info(), view.ending()?);
    if as_json {
        let result = json!({
            "match": info.id, "game": view.kind(), "players": info.table.players, "seat": seat,
            "won": ending.winners.contains(&seat), "winners": ending.winners, "reason": ending.reason,
        });
        return Some(result.to_string());
    }
    let result = story::course_result(state.lang, view, ending).join(" ");
    Some(format!("{} ({}): {result}", state.lang.text(Text::MatchNumber(info.id)), view.names(view.seats())))
}
