//! Following the tournament as a player. An entrant stays on this page between battles, so that none is missed.

use std::cell::OnceCell;

use batalha_computer::Level;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{ClientMessage, MatchId};

use super::live::{self, Printing};
use super::{own_name, standings, tournament_page};
use crate::app::host::desk::{self, OpenedFrom};
use crate::app::host::tournament_questions;
use crate::app::join::lineup::against_computer;
use crate::app::join::watch;
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::play::state::Goal;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::stop;
use crate::text::{Lang, RoomText, Text, TournamentText};
use crate::tournament::{Board, story};

#[derive(Clone, Copy)]
enum Choice {
    Table(Option<MatchId>),
    Enter,
    Watch,
    Standings,
    Practise,
    GoOn,
    Desk,
    OwnName(own_name::Action),
}

/// Gives `None` once they go to the lobby.
pub async fn follow(screen: &mut Screen, session: &Session) -> Result<Option<Goal>, Failure> {
    let (lang, is_live, followed) = (screen.lang(), screen.is_live(), OnceCell::new());
    // They may have entered from another computer.
    if session.status().is_in_tournament() {
        session.save_entry();
    }
    let look = |status: &Status| {
        // The lobby offers any tournament that has taken this one's place.
        let board =
            status.board().filter(|board| *followed.get_or_init(|| board.report.id) == board.report.id)?;
        let (mut page, mut choices) = page_of(lang, &board, is_live, status.login.is_host());
        for (shortcut, action) in own_name::on_offer(lang, status) {
            page.shortcuts.push(shortcut);
            choices.push(Choice::OwnName(action));
        }
        Some((page, choices))
    };
    loop {
        let choice = live::choose(screen, session, &Board::TOPICS, Printing::Again, look).await?;
        let is_in = session
            .status()
            .tournament()
            .is_some_and(|it| it.part.is_in && followed.get().is_none_or(|&id| id == it.id));
        let outcome = match choice {
            Some(choice) => open(screen, session, choice).await,
            None if !is_in => return Ok(None),
            None if !confirms_withdrawal(screen, session).await => continue,
            None => match session.ask(ClientMessage::Withdraw).await {
                Ok(_) => return Ok(None),
                Err(failure) => Err(failure),
            },
        };
        if let Some(goal) = screen.fail_unless_fatal(outcome)? {
            return Ok(Some(goal));
        }
    }
}

fn page_of(lang: Lang, board: &Board, is_live: bool, is_host: bool) -> (Page, Vec<Choice>) {
    let (mut page, tables) = tournament_page::of(lang, board, is_live, board.is_finished());
    let mut choices: Vec<_> = tables.into_iter().map(Choice::Table).collect();
    let (is_open, is_in_round) =
        (board.report.state == Stage::Open, board.report.state == Stage::Running && !board.report.in_break);
    // In a round, each result would have plain mode print the page again with another place.
    let place = story::own_place(lang, board).filter(|_| is_live || !is_in_round || !board.own.is_in);
    let own: Vec<String> = place.into_iter().chain(story::own_future(lang, board)).collect();
    let own = (!own.is_empty()).then(|| own.join(" "));
    match page.asides.last_mut() {
        // Long standings would push it off a plain screen.
        Some((_, standings)) => standings.extend([String::new()].into_iter().chain(own)),
        None => page.notes.extend(own),
    }
    page.zero =
        if board.own.is_in { lang.text(TournamentText::Leave) } else { lang.text(RoomText::BackToLobby) };
    let go_on = tournament_questions::key_to_go_on(board).filter(|_| is_host);
    let letters = [
        (board.own.may_enter, 't', TournamentText::KeyEnter, Choice::Enter),
        (is_in_round && !is_live, 'a', TournamentText::KeyWatch, Choice::Watch),
        (board.has_standings(), 'l', TournamentText::KeyStandings, Choice::Standings),
        (is_open, 'c', TournamentText::KeyPractise, Choice::Practise),
        (go_on.is_some(), 'i', go_on.unwrap_or(TournamentText::KeyStart), Choice::GoOn),
        (is_host, 'o', TournamentText::KeyHostsDesk, Choice::Desk),
    ];
    for (_, letter, label, choice) in letters.into_iter().filter(|&(is_offered, ..)| is_offered) {
        page.shortcuts.push((letter, lang.text(label)));
        choices.push(choice);
    }
    (page, choices)
}

/// Gives `None` for a choice that leads to no match.
async fn open(screen: &mut Screen, session: &Session, choice: Choice) -> Result<Option<Goal>, Failure> {
    let needs_server = !matches!(choice, Choice::OwnName(_));
    if needs_server && screen.connecting(&session.login().server, session.online()).await?.is_none() {
        return Ok(None);
    }
    match choice {
        Choice::Table(battle) => return Ok(battle.map(Goal::Watch)),
        Choice::Watch => return Ok(watch::choose_match(screen, session).await?.map(Goal::Watch)),
        Choice::Practise => return Ok(Some(Goal::Play(against_computer(Level::Normal, screen.lang())))),
        Choice::Enter => session.enter_tournament().await?,
        Choice::Standings => standings::browse(screen, session).await?,
        Choice::GoOn => tournament_questions::go_on(screen, session).await?,
        Choice::Desk => desk::run(screen, session, OpenedFrom::Lobby).await?,
        Choice::OwnName(action) => own_name::carry_out(screen, session, action).await?,
    }
    Ok(None)
}

/// An entrant who wants to leave may also close the program, and keep their place.
async fn confirms_withdrawal(screen: &mut Screen, session: &Session) -> bool {
    let lang = screen.lang();
    let mut items = vec![lang.text(TournamentText::StayIn), lang.text(TournamentText::Withdraw)];
    // A host's program is everyone's server.
    items.extend(session.login().server.listening.is_none().then(|| lang.text(TournamentText::QuitForNow)));
    match screen.choose(&Page::new(lang, TournamentText::LeaveIt, items, Text::Back)).await {
        Some(2) => stop::now().await,
        choice => choice == Some(1),
    }
}
