//! The host's desk, which is also the projector's page. It shows no chat and no key.

use batalha_protocol::hosting::Desk;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{KnownGame, Listing, MatchId, TournamentId};
use batalha_server::{lan, qr};

use super::desk_orders::{self, Task};
use super::live::{self, Printing};
use super::{login, tournament, watch};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::known_server::KnownServer;
use crate::page::Page;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::{Lang, RoomText, Text, TournamentText};
use crate::tournament::Board;

/// The letters that the tournament's page shares with the desk.
const ON_BOTH_PAGES: [char; 7] = ['a', 'p', 't', 'e', 'r', 'v', 'x'];

enum Choice {
    Watch(Option<MatchId>),
    Do(Task),
    /// Shows the desk in place of this tournament, or with `None` the tournament again.
    Hide(Option<TournamentId>),
}

/// Stays until the host takes the way out, whose label is `zero`.
pub async fn run(screen: &mut Screen, server: &KnownServer, zero: Text<'_>) -> Result<(), Failure> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    let mut session = screen.connecting(server, login::visitor(server, &Who::default())).await?;
    // A projector goes back to a tournament that is unfinished. A host who plays has asked for the desk itself.
    let at_first = session.board().await?.filter(|board| board.is_finished() || matches!(zero, Text::Back));
    let mut hidden = at_first.map(|board| board.report.id);
    loop {
        let look = async |session: &mut Session| {
            let (mut page, mut choices) = match session.board().await? {
                Some(board) if Some(board.report.id) != hidden => {
                    tournament_page(lang, session, &board, is_live).await?
                }
                board => desk_page(lang, session, board.as_ref()).await?,
            };
            page.zero = lang.text(zero);
            if page.board.as_ref().is_none_or(|board| board.report.state == Stage::Open) {
                page.qr_code = server.page_for_others();
                for (letter, label, task) in desk_orders::for_the_page(server) {
                    page.shortcuts.push((letter, lang.text(label)));
                    choices.push(Choice::Do(task));
                }
            }
            Ok((page, choices))
        };
        let outcome = match live::choose(screen, &mut session, Printing::Unattended, look).await? {
            None => return Ok(()),
            Some(Choice::Watch(None)) => Ok(()),
            Some(Choice::Watch(id)) => watch::watch(screen, server, &Who::default(), id, None).await,
            Some(Choice::Do(task)) => desk_orders::carry_out(screen, &mut session, task).await,
            Some(Choice::Hide(tournament)) => {
                hidden = tournament;
                Ok(())
            }
        };
        match outcome {
            Err(Failure::Quit) => return Err(Failure::Quit),
            Err(failure) => screen.fail(&failure),
            Ok(()) => {}
        }
    }
}

async fn desk_page(
    lang: Lang,
    session: &mut Session,
    board: Option<&Board>,
) -> Result<(Page, Vec<Choice>), Failure> {
    let Listing { matches, .. } = session.list().await?;
    let desk = session.desk().await?;
    let mut page =
        Page::new(lang, Text::Matches, matches.iter().map(story::listed_match).collect(), Text::Back);
    page.notes = how_to_join(lang, &session.login.server);
    page.notes.extend(session.login.server.fingerprint().map(|digits| lang.text(Text::Fingerprint(digits))));
    page.notes.extend(unusual_settings(lang, &session.login.server, &desk));
    page.asides.push(live::who_is_here(lang, &session.players().await?));
    let mut rows = Vec::new();
    for game in KnownGame::ALL {
        rows.extend(ranking::in_brief(lang, game, &session.standings(game, 0).await?));
    }
    page.asides.push((lang.text(Text::Ranking), rows));

    let mut choices: Vec<_> = matches.iter().map(|listed| Choice::Watch(Some(listed.id))).collect();
    let mut offer = |letter, label, choice| {
        page.shortcuts.push((letter, label));
        choices.push(choice);
    };
    for (letter, label, task) in desk_orders::on_offer(&desk) {
        offer(letter, lang.text(label), Choice::Do(task));
    }
    if board.is_none_or(Board::is_finished) {
        offer('n', lang.text(TournamentText::KeyOpen), Choice::Do(Task::OpenTournament));
    }
    if board.is_some() {
        offer('m', lang.text(TournamentText::KeyShow), Choice::Hide(None));
    }
    Ok((page, choices))
}

async fn tournament_page(
    lang: Lang,
    session: &mut Session,
    board: &Board,
    is_live: bool,
) -> Result<(Page, Vec<Choice>), Failure> {
    let desk = session.desk().await?;
    let (mut page, tables) = tournament::page::of(lang, board, is_live, true);
    if board.report.state == Stage::Open {
        page.notes.extend(how_to_join(lang, &session.login.server));
        page.notes.push(lang.text(TournamentText::StartHint));
    }
    page.notes.extend(unusual_settings(lang, &session.login.server, &desk));

    let mut choices: Vec<_> = tables.into_iter().map(Choice::Watch).collect();
    let mut offer = |letter, label, choice| {
        page.shortcuts.push((letter, label));
        choices.push(choice);
    };
    for (letter, label, task) in desk_orders::for_tournament(board) {
        offer(letter, lang.text(label), Choice::Do(task));
    }
    for (letter, label, task) in desk_orders::on_offer(&desk) {
        if ON_BOTH_PAGES.contains(&letter) {
            offer(letter, lang.text(label), Choice::Do(task));
        }
    }
    offer('m', lang.text(TournamentText::KeyDesk), Choice::Hide(Some(board.report.id)));
    Ok((page, choices))
}

fn how_to_join(lang: Lang, server: &KnownServer) -> Vec<String> {
    let addresses = addresses_to_type(server).join("  ");
    match addresses.is_empty() {
        true => vec![lang.text(Text::NoNetwork)],
        false => {
            let in_a_browser = server.page_for_others().map(|url| qr::in_words(lang, &url));
            [lang.text(Text::HowToJoin), lang.text(Text::OrType(&addresses))]
                .into_iter()
                .chain(in_a_browser)
                .collect()
        }
    }
}

fn unusual_settings(lang: Lang, server: &KnownServer, desk: &Desk) -> Option<String> {
    let settings = [
        (server.needs_password, RoomText::HasPassword),
        (desk.locked, RoomText::IsLocked),
        (desk.paused, RoomText::IsPaused),
        (!desk.chat, RoomText::ChatIsOff),
    ];
    let in_force: Vec<_> =
        settings.into_iter().filter(|&(is_on, _)| is_on).map(|(_, text)| lang.text(text)).collect();
    (!in_force.is_empty()).then(|| in_force.join(" "))
}

/// The live addresses as a guest would type them, without the port where it is the usual one.
pub fn addresses_to_type(server: &KnownServer) -> Vec<String> {
    let addresses = server.listening.map(lan::reachable_at).unwrap_or_default();
    addresses.into_iter().map(|address| Address::from(address).short()).collect()
}
