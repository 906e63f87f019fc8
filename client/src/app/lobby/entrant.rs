//! Following the tournament as a player. An entrant stays on this page between battles, so that none is missed.

use std::cell::OnceCell;

use batalha_computer::Level;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{ClientMessage, Join, MatchId};

use super::live::{self, Printing};
use super::{standings, tournament_page};
use crate::app::host::announcer::Announcer;
use crate::app::host::{desk, tournament_questions};
use crate::app::join::lineup::{Lineup, Player};
use crate::app::join::{login, watch};
use crate::cli::Who;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::play::state::Goal;
use crate::screen::Screen;
use crate::screen::page::Page;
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
}

enum Leaving {
    No,
    Withdraw,
    ForNow,
}

/// Gives `None` once they go to the lobby, and ends with [`Failure::Seated`] when their battle begins.
pub async fn follow(screen: &mut Screen, session: &mut Session) -> Result<Option<Goal>, Failure> {
    let (lang, is_live, is_host) = (screen.lang(), screen.is_live(), session.login.server.host_key.is_some());
    let followed = OnceCell::new();
    let look = async |session: &mut Session| {
        let board = session
            .board()
            .await?
            .filter(|board| *followed.get_or_init(|| board.report.id) == board.report.id);
        Ok(page_of(lang, &board.ok_or(Failure::Back)?, is_live, is_host))
    };
    loop {
        let choice = match live::choose(screen, session, Printing::Again, &look).await {
            // It has given way to another tournament, which the lobby offers, or to a server with none.
            Err(Failure::Back) => return Ok(None),
            choice => choice?,
        };
        let Some(choice) = choice else {
            if !session.is_in_tournament() || withdraws(screen, session).await? {
                return Ok(None);
            }
            continue;
        };
        if let Some(goal) = open(screen, session, choice).await? {
            return Ok(Some(goal));
        }
    }
}

fn page_of(lang: Lang, board: &Board, is_live: bool, is_host: bool) -> (Page, Vec<Choice>) {
    let (mut page, tables) = tournament_page::of(lang, board, is_live, board.is_finished());
    let mut choices: Vec<_> = tables.into_iter().map(Choice::Table).collect();
    let (is_open, is_in_round) =
        (board.report.state == Stage::Open, !board.awaits_round() && !board.is_finished());
    // In a round, each result would have plain mode print the page again with another place.
    let place = story::own_place(lang, board).filter(|_| is_live || !is_in_round || !board.holds_viewer());
    let own: Vec<String> = place.into_iter().chain(story::own_future(lang, board)).collect();
    let own = (!own.is_empty()).then(|| own.join(" "));
    match page.asides.last_mut() {
        // Long standings would push it off a plain screen.
        Some((_, standings)) => standings.extend([String::new()].into_iter().chain(own)),
        None => page.notes.extend(own),
    }
    page.zero = if board.holds_viewer() {
        lang.text(TournamentText::Leave)
    } else {
        lang.text(RoomText::BackToLobby)
    };
    let go_on = tournament_questions::key_to_go_on(board).filter(|_| is_host);
    let letters = [
        (board.may_enter(), 't', TournamentText::KeyEnter, Choice::Enter),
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
async fn open(screen: &mut Screen, session: &mut Session, choice: Choice) -> Result<Option<Goal>, Failure> {
    let server = session.login.server.clone();
    match choice {
        Choice::Table(battle) => return Ok(battle.map(Goal::Watch)),
        Choice::Watch => return Ok(Some(Goal::Watch(watch::choose_match(screen, session).await?))),
        Choice::Practise => {
            let mut join = Join::default();
            Lineup(vec![Player::Remote, Player::Computer(Level::Normal)])
                .add_computer(&mut join, screen.lang());
            return Ok(Some(Goal::Play(join)));
        }
        Choice::Enter => session.enter_tournament().await?,
        Choice::Standings => standings::browse(screen, session).await?,
        Choice::GoOn => {
            let mut as_host = login::visitor(&server, &Who::default()).await?;
            live::unless_seated(
                session,
                Announcer::of(screen),
                tournament_questions::go_on(screen, &mut as_host),
            )
            .await?;
        }
        Choice::Desk => {
            live::unless_seated(session, Announcer::of(screen), desk::run(screen, &server, Text::Back))
                .await?
        }
    }
    Ok(None)
}

/// Asks an entrant who wants to leave how.
async fn withdraws(screen: &mut Screen, session: &mut Session) -> Result<bool, Failure> {
    let lang = screen.lang();
    let mut items = vec![lang.text(TournamentText::StayIn), lang.text(TournamentText::Withdraw)];
    // A host's program is everyone's server.
    items.extend(session.login.server.listening.is_none().then(|| lang.text(TournamentText::QuitForNow)));
    let page = Page::new(lang, TournamentText::LeaveIt, items, Text::Back);
    let look =
        async |_: &mut Session| Ok((page.clone(), vec![Leaving::No, Leaving::Withdraw, Leaving::ForNow]));
    match live::choose(screen, session, Printing::Once, look).await? {
        Some(Leaving::Withdraw) => session.ask(ClientMessage::Withdraw).await.map(|_| true),
        Some(Leaving::ForNow) => Err(Failure::Quit),
        Some(Leaving::No) | None => Ok(false),
    }
}
