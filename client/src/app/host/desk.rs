//! The host's desk, which is also the projector's page. It shows no chat and no key.

use std::collections::BTreeMap;

use batalha_protocol::hosting::Desk;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{GameKind, Listing, MatchId, TournamentId, printable};
use batalha_server::host::{lan, qr};

use super::desk_orders::{self, Task};
use super::tournament_questions;
use crate::app::join::{login, watch};
use crate::app::lobby::live::{self, Printing};
use crate::app::lobby::tournament_page;
use crate::cli::Who;
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::screen::Screen;
use crate::screen::full::NEXT_ADDRESS;
use crate::screen::page::Page;
use crate::text::{Lang, RoomText, Secret, Text, TournamentText};
use crate::tournament::{Board, story as tournament_story};

/// The letters that the tournament's page shares with the desk.
const ON_BOTH_PAGES: [char; 7] = ['a', 'p', 't', 'e', 'r', 'v', 'x'];
/// How many addresses are named for each secret.
const MOST_GUESSERS: usize = 3;

enum Choice {
    Watch(Option<MatchId>),
    Do(Task),
    /// Of the address with this number.
    QrCode(usize),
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
    // Which of this machine's addresses the QR code has.
    let mut address = 0;
    loop {
        let look = async |session: &mut Session| {
            let url = page_at(server, address);
            let (mut page, mut choices) = match session.board().await? {
                Some(board) if Some(board.report.id) != hidden && !board.waits_for_host() => {
                    tournament_page(lang, session, &board, url.as_deref(), is_live).await?
                }
                board => desk_page(lang, session, board.as_ref(), url.as_deref()).await?,
            };
            page.zero = lang.text(zero);
            if page.board.as_ref().is_none_or(|board| board.report.state == Stage::Open) {
                let letters = [
                    (url.is_some(), 'g', RoomText::OrderQrCode, Choice::QrCode(address)),
                    (
                        url != page_at(server, address + 1),
                        NEXT_ADDRESS,
                        RoomText::OrderOtherAddress,
                        Choice::QrCode(address + 1),
                    ),
                    (!server.lacks_page, 'w', RoomText::OrderBrowser, Choice::Do(Task::OpenInBrowser)),
                ];
                for (_, letter, label, choice) in letters.into_iter().filter(|&(is_offered, ..)| is_offered) {
                    page.shortcuts.push((letter, lang.text(label)));
                    choices.push(choice);
                }
                page.qr_code = url;
            }
            Ok((page, choices))
        };
        let outcome = match live::choose(screen, &mut session, Printing::Unattended, look).await? {
            None => return Ok(()),
            Some(Choice::Watch(None)) => Ok(()),
            Some(Choice::Watch(id)) => watch::watch(screen, server, &Who::default(), id, None).await,
            Some(Choice::Do(task)) => desk_orders::carry_out(screen, &mut session, task).await,
            Some(Choice::QrCode(first)) => {
                show_qr_codes(screen, server, first).await.map(|last| address = last)
            }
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
    url: Option<&str>,
) -> Result<(Page, Vec<Choice>), Failure> {
    let Listing { matches, .. } = session.list().await?;
    let desk = session.desk().await?;
    let mut page =
        Page::new(lang, Text::Matches, matches.iter().map(story::listed_match).collect(), Text::Back);
    page.notes = how_to_join(lang, &session.login.server, url);
    page.notes.extend(session.login.server.fingerprint().map(|digits| lang.text(Text::Fingerprint(digits))));
    page.notes.extend(state_of_the_room(lang, &desk));
    let waiting = board.filter(|board| board.waits_for_host() || board.waits_for_room());
    page.notes.extend(waiting.and_then(|board| tournament_story::hold_up(lang, board)));
    page.asides.push(live::who_is_here(lang, &session.players().await?));
    let mut rows = Vec::new();
    for game in GameKind::ALL {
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
    if let Some(label) = waiting.and_then(tournament_questions::key_to_go_on) {
        offer('i', lang.text(label), Choice::Do(Task::GoOn));
    }
    if board.is_some_and(|board| !board.waits_for_host()) {
        offer('m', lang.text(TournamentText::KeyShow), Choice::Hide(None));
    }
    Ok((page, choices))
}

async fn tournament_page(
    lang: Lang,
    session: &mut Session,
    board: &Board,
    url: Option<&str>,
    is_live: bool,
) -> Result<(Page, Vec<Choice>), Failure> {
    let desk = session.desk().await?;
    let (mut page, tables) = tournament_page::of(lang, board, is_live, true);
    if board.report.state == Stage::Open {
        page.notes.extend(how_to_join(lang, &session.login.server, url));
        page.notes.push(lang.text(TournamentText::StartHint));
    }
    page.notes.extend(state_of_the_room(lang, &desk));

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
    offer('m', lang.text(TournamentText::KeyHostsDesk), Choice::Hide(Some(board.report.id)));
    Ok((page, choices))
}

/// Where others find the page, by one of this machine's addresses. They count from the best, and go round.
fn page_at(server: &KnownServer, address: usize) -> Option<String> {
    let addresses = lan::reachable_at(server.page_for_others().and(server.listening)?);
    Some(format!("http://{}", addresses[address.checked_rem(addresses.len())?]))
}

/// Gives the address that the host stopped at.
async fn show_qr_codes(
    screen: &mut Screen,
    server: &KnownServer,
    mut address: usize,
) -> Result<usize, Failure> {
    while let Some(url) = page_at(server, address) {
        let has_others = page_at(server, address + 1).is_some_and(|next| next != url);
        if !screen.show_qr_code(&url, has_others).await? {
            break;
        }
        address += 1;
    }
    Ok(address)
}

fn how_to_join(lang: Lang, server: &KnownServer, url: Option<&str>) -> Vec<String> {
    let addresses = addresses_to_type(server).join("  ");
    if addresses.is_empty() {
        return vec![lang.text(Text::NoNetwork)];
    }
    let mut lines = vec![lang.text(Text::HowToJoin), lang.text(Text::OrType(&addresses))];
    lines.extend(url.map(|url| qr::in_words(lang, url)));
    lines
}

/// The settings that are not the usual ones, and who is guessing a secret.
fn state_of_the_room(lang: Lang, desk: &Desk) -> Vec<String> {
    let settings = [
        (desk.password, RoomText::HasPassword),
        (desk.locked, RoomText::IsLocked),
        (desk.paused, RoomText::IsPaused),
        (!desk.chat, RoomText::ChatIsOff),
    ];
    let in_force: Vec<_> =
        settings.into_iter().filter(|&(is_on, _)| is_on).map(|(_, text)| lang.text(text)).collect();
    let mut lines: Vec<_> = (!in_force.is_empty()).then(|| in_force.join(" ")).into_iter().collect();
    let mut guessers = BTreeMap::<_, Vec<&str>>::new();
    for guesser in &desk.guessing {
        guessers.entry(guesser.secret).or_default().push(&guesser.address);
    }
    for (secret, addresses) in guessers {
        let addresses = printable(&tournament_story::first_few(&addresses, MOST_GUESSERS));
        lines.push(lang.text(RoomText::Guessing(&lang.text(Secret(secret)), &addresses)));
    }
    lines
}

/// The live addresses as a guest would type them, without the port where it is the usual one.
pub fn addresses_to_type(server: &KnownServer) -> Vec<String> {
    let addresses = server.listening.map(lan::reachable_at).unwrap_or_default();
    addresses.into_iter().map(|address| Address::from(address).short()).collect()
}
