//! `admin`: one order to a server, from the command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use batalha_protocol::hosting::HostOrder;
use batalha_protocol::subscription::Topic;
use batalha_protocol::{ClientMessage, ErrorCode, Name, ServerMessage, check_chat, printable};
use serde_json::json;

use super::{host_key, host_page};
use crate::app::join::login;
use crate::app::lobby::live;
use crate::cli::{Order, Who};
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::text::{ErrorText, Lang, RoomText, TournamentText, spread};
use crate::tournament::{Plan, story};

const ROW_WIDTH: usize = 36;

pub async fn run(
    address: Address,
    order: Order,
    data: Option<PathBuf>,
    json: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let for_the_server = match order {
        Order::Password { remove: false } => Some(read_password(lang)?),
        _ => order.for_the_server(lang)?,
    };
    let mut server = login::meet(&KnownServer::at(address), lang).await?;
    server.host_key = Some(host_key::find(data, &server)?.ok_or(Failure::Usage(ErrorText::NoHostKey))?);
    let session = login::visitor(&server, &Who::default()).await.map_err(|failure| match failure.code() {
        Some(ErrorCode::BadKey) => Failure::Usage(ErrorText::WrongHostKey),
        _ => failure,
    })?;
    print_result(&match (for_the_server, order) {
        (Some(order), _) if json => json!(give(&session, &order).await?).to_string(),
        (Some(order), _) => give_and_describe(&session, &order, lang).await?,
        (None, Order::Tournament) => tournament(&session, json, lang).await?,
        (None, Order::Page) => return host_page::print_and_open(&server, lang).await,
        (None, _) => players(&session, json, lang).await?,
    })
}

pub async fn give(session: &Session, order: &HostOrder) -> Result<ServerMessage, Failure> {
    let failure = match session.ask(ClientMessage::Order(order.clone())).await {
        Err(failure) if failure.code() == Some(ErrorCode::OutOfPlace) => failure,
        outcome => return outcome,
    };
    Err(Failure::Untimely(match order {
        HostOrder::OpenTournament(_) => TournamentText::OneAtATime,
        HostOrder::NextRound => TournamentText::CannotStart,
        HostOrder::Void { id } => {
            let (rows, _) = session.history(None, Some(id.saturating_add(1))).await?;
            match rows.iter().find(|row| row.id == *id) {
                Some(row) if row.void => TournamentText::VoidAlready,
                Some(_) => TournamentText::TooLateToVoid,
                // A ban hides it from the history.
                None => TournamentText::VoidAlreadyOrTooLate,
            }
        }
        _ => return Err(failure),
    }))
}

/// Gives an order, and returns its reply in words.
pub async fn give_and_describe(session: &Session, order: &HostOrder, lang: Lang) -> Result<String, Failure> {
    // Any name can be banned, so a misspelt one would pass unnoticed.
    let warning = match order {
        HostOrder::Ban { name, .. } if !is_known(session, &Name::sanitized(name)).await? => {
            format!(" {}", lang.text(RoomText::BannedStranger))
        }
        _ => String::new(),
    };
    Ok(in_words(lang, order, &give(session, order).await?) + &warning)
}

/// Whether `name` is here, has played here, or is banned already.
async fn is_known(session: &Session, name: &Name) -> Result<bool, Failure> {
    session.subscribe(&[Topic::Players, Topic::Desk]).await?;
    let players = session.status().players();
    let desk = session.status().desk();
    let mut names =
        players.into_iter().map(|player| player.name).chain(desk.into_iter().flat_map(|desk| desk.banned));
    Ok(names.any(|other| other.folded() == name.folded())
        || !session.history(Some(name), None).await?.0.is_empty())
}

/// A command line can be read by other users, so the password is never on it.
fn read_password(lang: Lang) -> Result<HostOrder, Failure> {
    if !io::stdin().is_terminal() {
        let line = io::stdin().lines().next().transpose().map_err(Failure::System)?.unwrap_or_default();
        return set_password(lang, &line, &line);
    }
    let ask = |question| rpassword::prompt_password(lang.text(question)).map_err(Failure::System);
    set_password(lang, &ask(RoomText::AskNewPassword)?, &ask(RoomText::AskPasswordAgain)?)
}

/// A password is typed unseen, and so twice.
pub fn set_password(lang: Lang, typed: &str, again: &str) -> Result<HostOrder, Failure> {
    let password = typed.trim();
    let objection = match check_chat(password) {
        Err(fault) => lang.text(RoomText::BadPassword(&lang.text(fault))),
        Ok(()) if password != again.trim() => lang.text(RoomText::PasswordsDiffer),
        Ok(()) => return Ok(HostOrder::SetPassword { password: Some(password.to_owned()) }),
    };
    Err(Failure::Explained(objection))
}

async fn players(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let players = session.players().await?;
    let (title, rows) = live::who_is_here(lang, &players);
    let table: Vec<_> = [title].into_iter().chain(rows.iter().map(|row| spread(row, ROW_WIDTH))).collect();
    Ok(if json { json!(players).to_string() } else { table.join("\n") })
}

async fn tournament(session: &Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let board = session.board().await?.ok_or(Failure::Refused(ErrorCode::NoTournament.into()))?;
    if json {
        return Ok(json!(ServerMessage::Tournament(Box::new(board.report))).to_string());
    }
    let mut lines = vec![story::headline(lang, &board)];
    lines.extend(story::clock(lang, &board));
    lines.extend(story::hold_up(lang, &board));
    for (title, rows) in story::sections(lang, &board) {
        lines.extend([String::new(), title]);
        lines.extend(rows.iter().map(|row| row.trim_end().to_owned()));
    }
    Ok(lines.join("\n"))
}

/// The reply to an order. It repeats the name, so that a wrong pick is seen.
fn in_words(lang: Lang, order: &HostOrder, reply: &ServerMessage) -> String {
    match (order, reply) {
        (_, ServerMessage::Code { name, code }) => lang.text(RoomText::Code(name, &printable(code))),
        (HostOrder::OpenTournament(order), ServerMessage::Tournament(report)) => {
            let rounds = order.rounds.and_then(|rounds| rounds.try_into().ok());
            let estimate = Plan { rounds, ..Plan::of(report) }.estimate(lang, Plan::A_CLASS);
            format!("{} {estimate}", lang.text(TournamentText::Opened(&printable(&report.name))))
        }
        (HostOrder::Kick { name }, _) => lang.text(RoomText::Kicked(&printable(name))),
        (HostOrder::SetPassword { password: Some(_) }, _) => lang.text(RoomText::PasswordSet),
        (HostOrder::SetPassword { password: None }, _) => lang.text(RoomText::PasswordRemoved),
        (HostOrder::Ban { name, void: Some(true) }, _) => {
            lang.text(RoomText::BannedAndVoided(&printable(name)))
        }
        (HostOrder::Ban { name, .. }, _) => lang.text(RoomText::Banned(&printable(name))),
        (HostOrder::Mute { name, on: true }, _) => lang.text(RoomText::Muted(&printable(name))),
        _ => lang.text(RoomText::Done),
    }
}
