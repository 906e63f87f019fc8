//! `bot`: the computer as a player on somebody's server, with no terminal.

use std::io::{self, Write};

use batalha_computer::Computer;
use batalha_protocol::Name;
use serde_json::json;

use super::{login, password};
use crate::cli::BotFlags;
use crate::console::print_result;
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::games::story;
use crate::party::Party;
use crate::session::{Login, Session};
use crate::state::{Goal, Notice, Prompt, State};
use crate::text::{Lang, Text, TournamentText};

pub async fn run(flags: &BotFlags, lang: Lang) -> Result<(), Failure> {
    let join = flags.table.join_elsewhere(&flags.room)?;
    let server = password::at_terminal(flags.password.server_at(flags.address.clone()), lang).await?;
    let session = login::unattended(Login::new(&server, &Name::sanitized("Bot")), &flags.who).await?;
    let name = session.login.name.clone();
    let computer = Computer::new(flags.level, flags.table.rules.seed);
    // In one write, since many bots may share a terminal.
    let tell = |status: &str| drop(io::stderr().write_all(format!("{name}: {status}\n").as_bytes()));
    if flags.tournament {
        return play_tournament(session, computer, flags.json, lang, tell).await;
    }
    let goal = if session.has_unfinished_match() { Goal::Resume(join) } else { Goal::Play(join) };
    let mut party = Party::new(lang, vec![(session, 0)], goal);
    for game in 1..=flags.games {
        play_to_the_end(&mut party, computer, tell).await?;
        print_result(&result_line(&party.state, flags.json).unwrap_or_default())?;
        if game < flags.games {
            party.choose(Choice::NewOpponent);
        }
    }
    Ok(())
}

/// Prints a line for each battle, and then the bot's rank.
async fn play_tournament(
    mut session: Session,
    computer: Computer,
    as_json: bool,
    lang: Lang,
    tell: impl Fn(&str),
) -> Result<(), Failure> {
    // One that is started again has its place still.
    if !session
        .board()
        .await?
        .is_some_and(|board| !board.is_finished() && board.own_row().is_some_and(|own| !own.withdrawn))
    {
        session.enter_tournament().await?;
    }
    let mut party = Party::new(lang, vec![(session, 0)], Goal::Tournament);
    let rank = loop {
        let had_ended = party.state.has_ended();
        take_news(&mut party, computer, &tell).await?;
        if let Some(line) = result_line(&party.state, as_json).filter(|_| !had_ended) {
            print_result(&line)?;
        }
        if let Some(rank) = party.state.rank {
            break rank;
        }
    };
    print_result(&if as_json {
        json!({"rank": rank}).to_string()
    } else {
        lang.text(TournamentText::Placed(rank))
    })
}

/// Has `computer` answer for the party until its match ends. `tell` gets any news but chat.
pub async fn play_to_the_end(
    party: &mut Party,
    computer: Computer,
    tell: impl Fn(&str),
) -> Result<(), Failure> {
    while !party.state.has_ended() {
        take_news(party, computer, &tell).await?;
    }
    Ok(())
}

/// Waits for news, and makes any move that is then owed.
async fn take_news(party: &mut Party, computer: Computer, tell: impl Fn(&str)) -> Result<(), Failure> {
    for notice in party.next().await? {
        match notice {
            Notice::Refused(refusal, _) => return Err(Failure::Refused(refusal)),
            Notice::Chat(_) => {}
            _ if party.state.rank.is_some() => {}
            _ => notice.line().into_iter().for_each(&tell),
        }
    }
    let state = &party.state;
    if let (Prompt::Turn(turn), Some(view), Some(question)) = (state.prompt(), state.view(), state.question())
    {
        let play = computer.choose(view.info(), view.events(), turn.seat, question);
        party.choose(Choice::Play(play.ok_or(Failure::BrokenRules)?));
    }
    Ok(())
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
