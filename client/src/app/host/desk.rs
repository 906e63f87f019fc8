//! The host's desk, which is also the projector's page. It shows no chat, no key and no full name.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use batalha_protocol::hosting::Desk;
use batalha_protocol::subscription::Topic;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{GameKind, MatchId, TournamentId, printable};
use batalha_server::host::{lan, qr};

use super::desk_orders::{self, Task};
use super::tournament_questions;
use crate::app::door::login;
use crate::app::join::watch;
use crate::app::lobby::live::{self, Printing};
use crate::app::lobby::tournament_page;
use crate::cli::Who;
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::games::{ranking, story};
use crate::screen::Screen;
use crate::screen::full::NEXT_ADDRESS;
use crate::screen::page::Page;
use crate::text::{InvitationText, Lang, PeopleText, RoomText, Secret, Text, TournamentText};
use crate::tournament::{Board, story as tournament_story};

/// The letters that the tournament's page shares with the desk.
const ON_BOTH_PAGES: [char; 10] = ['a', 'p', 't', 'e', 'r', 'v', 'x', 'j', 'o', '*'];
/// How many addresses are named for each secret.
const MOST_GUESSERS: usize = 3;
const TOPICS: [Topic; 7] = [
    Topic::Desk,
    Topic::Players,
    Topic::Matches,
    Topic::Standings,
    Topic::GloriStandings,
    Topic::Tournament,
    Topic::Progress,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpenedFrom {
    /// The host does not play, so the way out stops the server.
    Start,
    Lobby,
    Match,
}

enum Choice {
    Watch(Option<MatchId>),
    Do(Task),
    QrCode(Option<SocketAddr>),
    /// Shows the desk in place of this tournament, or with `None` the tournament again.
    Hide(Option<TournamentId>),
}

/// Stays until the host takes the way out.
pub async fn run(screen: &mut Screen, session: &Session, from: OpenedFrom) -> Result<(), Failure> {
    let (lang, is_live, server) = (screen.lang(), screen.is_live(), &session.login().server);
    let is_projector = from == OpenedFrom::Start;
    // A projector goes back to a tournament that is unfinished. A host who plays has asked for the desk itself.
    let at_first = session.board().await?.filter(|board| board.is_finished() || !is_projector);
    let mut hidden = at_first.map(|board| board.report.id);
    // Which of this machine's addresses the host wants in the QR code.
    let mut wanted = None;
    loop {
        let look = |status: &Status| {
            let [address, next] = this_and_next(&page_addresses(server), wanted);
            let (desk, url) = (status.desk()?, address.map(url_of));
            let (mut page, mut choices) = match status.board() {
                Some(board) if Some(board.report.id) != hidden && !board.waits_for_host() => {
                    tournament_page(lang, server, &desk, &board, url.as_deref(), is_live)
                }
                board => desk_page(lang, status, &desk, board.as_ref(), url.as_deref()),
            };
            page.zero = lang.text(if is_projector { Text::StopServer } else { Text::Back });
            (page.quits, page.is_unattended) = (is_projector, is_projector);
            if page.board.as_ref().is_none_or(|board| board.report.state == Stage::Open) {
                let letters = [
                    (url.is_some(), 'g', RoomText::OrderQrCode, Choice::QrCode(wanted)),
                    (next != address, NEXT_ADDRESS, RoomText::OrderOtherAddress, Choice::QrCode(next)),
                    (!server.lacks_page, 'w', RoomText::OrderBrowser, Choice::Do(Task::OpenInBrowser)),
                ];
                for (_, letter, label, choice) in letters.into_iter().filter(|&(is_offered, ..)| is_offered) {
                    page.shortcuts.push((letter, lang.text(label)));
                    choices.push(choice);
                }
                page.qr_code = url;
            }
            Some((page, choices))
        };
        let Some(choice) = live::choose(screen, session, &TOPICS, Printing::Again, look).await? else {
            return Ok(());
        };
        let outcome = match choice {
            Choice::Watch(None) => continue,
            Choice::QrCode(first) => {
                wanted = show_qr_codes(screen, server, first).await;
                continue;
            }
            Choice::Hide(tournament) => {
                hidden = tournament;
                continue;
            }
            Choice::Watch(Some(id)) => {
                let session = free_to_watch(session, from).await?;
                let outcome = watch::follow(screen, &session, id, None).await;
                screen.connecting(server, session.leave()).await.and(outcome)
            }
            Choice::Do(Task::History) => {
                desk_orders::carry_out(screen, &free_to_watch(session, from).await?, Task::History).await
            }
            Choice::Do(task) => desk_orders::carry_out(screen, session, task).await,
        };
        screen.fail_unless_fatal(outcome)?;
    }
}

/// A connection is at one match at a time, so a host who is at their own needs another to see a second one.
async fn free_to_watch(session: &Session, from: OpenedFrom) -> Result<Session, Failure> {
    match from {
        OpenedFrom::Match => login::visitor(&session.login().server, &Who::default()).await,
        _ => Ok(session.clone()),
    }
}

fn desk_page(
    lang: Lang,
    status: &Status,
    desk: &Desk,
    board: Option<&Board>,
    url: Option<&str>,
) -> (Page, Vec<Choice>) {
    let (matches, server) = (status.listing().matches, &status.login.server);
    let mut page =
        Page::new(lang, Text::Matches, matches.iter().map(story::listed_match).collect(), Text::Back);
    page.notes = how_to_join(lang, server, url);
    page.notes.extend(server.fingerprint().map(|digits| lang.text(Text::Fingerprint(digits))));
    page.notes.extend(state_of_the_room(lang, desk));
    let waiting = board.filter(|board| board.waits_for_host() || board.waits_for_room());
    page.notes.extend(waiting.and_then(|board| tournament_story::hold_up(lang, board)));
    page.asides.push(live::who_is_here(lang, &status.players()));
    let mut rows = Vec::new();
    for game in GameKind::ALL {
        rows.extend(ranking::in_brief(lang, game, &status.standings(game)));
    }
    page.asides.push((lang.text(Text::Ranking), rows));

    let mut choices: Vec<_> = matches.iter().map(|listed| Choice::Watch(Some(listed.id))).collect();
    let mut offer = |letter, label, choice| {
        page.shortcuts.push((letter, label));
        choices.push(choice);
    };
    for (letter, label, task) in desk_orders::on_offer(desk) {
        offer(letter, lang.text(label), Choice::Do(task));
    }
    for (letter, label, task) in desk_orders::for_people(desk, server.class.is_some()) {
        offer(letter, lang.text(label), Choice::Do(task));
    }
    if desk.invites {
        offer('+', lang.text(InvitationText::OrderInvitation), Choice::Do(Task::Invitation));
    }
    if board.is_some() {
        offer('l', lang.text(PeopleText::KeyTournaments), Choice::Do(Task::Tournaments));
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
    (page, choices)
}

fn tournament_page(
    lang: Lang,
    server: &KnownServer,
    desk: &Desk,
    board: &Board,
    url: Option<&str>,
    is_live: bool,
) -> (Page, Vec<Choice>) {
    let (mut page, tables) = tournament_page::of(lang, board, is_live, true);
    if board.report.state == Stage::Open {
        page.notes.extend(how_to_join(lang, server, url));
        page.notes.push(lang.text(TournamentText::StartHint));
    }
    page.notes.extend(state_of_the_room(lang, desk));

    let mut choices: Vec<_> = tables.into_iter().map(Choice::Watch).collect();
    let mut offer = |letter, label, choice| {
        page.shortcuts.push((letter, label));
        choices.push(choice);
    };
    for (letter, label, task) in desk_orders::for_tournament(board) {
        offer(letter, lang.text(label), Choice::Do(task));
    }
    for (letter, label, task) in desk_orders::on_offer(desk) {
        if ON_BOTH_PAGES.contains(&letter) {
            offer(letter, lang.text(label), Choice::Do(task));
        }
    }
    for (letter, label, task) in desk_orders::for_people(desk, server.class.is_some()) {
        if ON_BOTH_PAGES.contains(&letter) {
            offer(letter, lang.text(label), Choice::Do(task));
        }
    }
    offer('m', lang.text(TournamentText::KeyHostsDesk), Choice::Hide(Some(board.report.id)));
    (page, choices)
}

/// Where others find the page, best first.
fn page_addresses(server: &KnownServer) -> Vec<SocketAddr> {
    server.page_for_others().and(server.listening).map(lan::reachable_at).unwrap_or_default()
}

/// The `wanted` address for as long as this machine has it, or else the best; and the one after that, going round.
fn this_and_next(addresses: &[SocketAddr], wanted: Option<SocketAddr>) -> [Option<SocketAddr>; 2] {
    let place = addresses.iter().position(|&address| Some(address) == wanted).unwrap_or(0);
    [place, place + 1].map(|place| addresses.iter().copied().cycle().nth(place))
}

fn url_of(address: SocketAddr) -> String {
    format!("http://{address}")
}

/// Gives the address that the host stopped at.
async fn show_qr_codes(
    screen: &mut Screen,
    server: &KnownServer,
    mut wanted: Option<SocketAddr>,
) -> Option<SocketAddr> {
    loop {
        let [address, next] = this_and_next(&page_addresses(server), wanted);
        match address {
            Some(shown) if screen.show_qr_code(&url_of(shown), next != address).await => wanted = next,
            _ => return wanted,
        }
    }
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
    let mut in_force: Vec<_> =
        settings.into_iter().filter(|&(is_on, _)| is_on).map(|(_, text)| lang.text(text)).collect();
    in_force.extend(desk.guests.then(|| lang.text(PeopleText::GuestsComeIn)));
    if desk.roll_call {
        in_force.push(lang.text(PeopleText::RollCallIsOpen));
    } else if desk.address_changed {
        in_force.push(lang.text(PeopleText::AddressChanged));
    }
    let mut lines: Vec<_> = (!in_force.is_empty()).then(|| in_force.join(" ")).into_iter().collect();
    if !desk.not_looking.is_empty() {
        let names: Vec<_> = desk.not_looking.iter().map(|name| name.as_str()).collect();
        lines.push(lang.text(RoomText::AreNotLooking(names.len(), &names.join(", "))));
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_address_stays_while_others_come_and_go() {
        let [wifi, cable, vpn] = [1, 2, 3].map(|last| SocketAddr::from(([192, 0, 2, last], 7151)));
        assert_eq!(this_and_next(&[wifi, cable], Some(cable)), [Some(cable), Some(wifi)]);
        assert_eq!(this_and_next(&[vpn, wifi, cable], Some(cable))[0], Some(cable));
        assert_eq!(this_and_next(&[vpn, wifi], Some(cable))[0], Some(vpn));
        assert_eq!(this_and_next(&[], Some(cable)), [None, None]);
    }
}
