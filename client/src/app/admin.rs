//! `admin`: one order to a server, from the command line.

use std::path::PathBuf;

use batalha_protocol::hosting::HostOrder;
use batalha_protocol::{ClientMessage, ErrorCode, ServerMessage, printable};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::{host_key, live, login};
use crate::address::Address;
use crate::cli::{Order, Who};
use crate::console::print_result;
use crate::failure::Failure;
use crate::known_server::KnownServer;
use crate::session::Session;
use crate::text::{ErrorText, Lang, RoomText, TournamentText, spread};
use crate::tournament::{Plan, story};
use crate::trust;

const ROW_WIDTH: usize = 36;

pub async fn run(
    address: Address,
    order: Order,
    data: Option<PathBuf>,
    json: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let for_the_server = order.for_the_server(lang)?;
    let mut server = login::meet(&KnownServer::at(address), lang).await?;
    server.host_key = Some(host_key::find(data, &server)?.ok_or(Failure::Usage(ErrorText::NoHostKey))?);
    let mut session =
        login::visitor(&server, &Who::default()).await.map_err(|failure| match failure.code() {
            Some(ErrorCode::BadKey) => Failure::Usage(ErrorText::WrongHostKey),
            _ => failure,
        })?;
    print_result(&match (for_the_server, order) {
        (Some(order), _) => {
            let reply = give(&mut session, &order).await?;
            if json { json!(reply).to_string() } else { in_words(lang, &order, &reply) }
        }
        (None, Order::Tournament) => tournament(&mut session, json, lang).await?,
        (None, Order::Page) => {
            // With no browser here, the link is all that is needed.
            let _ = open::that_detached(hosts_page(&server));
            hosts_page(&server)
        }
        (None, _) => players(&mut session, json, lang).await?,
    })
}

pub async fn give(session: &mut Session, order: &HostOrder) -> Result<ServerMessage, Failure> {
    session.ask(ClientMessage::Order(order.clone())).await.map_err(|failure| match order {
        HostOrder::OpenTournament(_) => failure.if_out_of_place(TournamentText::OneAtATime),
        HostOrder::NextRound => failure.if_out_of_place(TournamentText::CannotStart),
        _ => failure,
    })
}

/// The key is in the fragment, which a browser sends to nobody.
pub fn hosts_page(server: &KnownServer) -> String {
    let key = utf8_percent_encode(server.host_key.as_deref().unwrap_or_default(), NON_ALPHANUMERIC);
    let is_certified =
        server.credentials.as_ref().is_some_and(|shown| trust::is_certified(shown, &server.address));
    format!("{}://{}/#host={key}", if is_certified { "https" } else { "http" }, server.address)
}

async fn players(session: &mut Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let players = session.players().await?;
    let (title, rows) = live::who_is_here(lang, &players);
    let table: Vec<_> = [title].into_iter().chain(rows.iter().map(|row| spread(row, ROW_WIDTH))).collect();
    Ok(if json { json!(players).to_string() } else { table.join("\n") })
}

async fn tournament(session: &mut Session, json: bool, lang: Lang) -> Result<String, Failure> {
    let board = session.board().await?.ok_or(Failure::Refused(ErrorCode::NoTournament.into()))?;
    if json {
        return Ok(json!(ServerMessage::Tournament(Box::new((*board.report).clone()))).to_string());
    }
    let mut lines = vec![story::headline(lang, &board)];
    lines.extend(story::clock(lang, &board));
    for (title, rows) in story::sections(lang, &board) {
        lines.extend([String::new(), title]);
        lines.extend(rows.iter().map(|row| row.trim_end().to_owned()));
    }
    Ok(lines.join("\n"))
}

/// The reply to an order. It repeats the name, so that a wrong pick is seen.
pub fn in_words(lang: Lang, order: &HostOrder, reply: &ServerMessage) -> String {
    match (order, reply) {
        (_, ServerMessage::Code { name, code }) => lang.text(RoomText::Code(name, &printable(code))),
        (HostOrder::OpenTournament(order), ServerMessage::Tournament(report)) => {
            let rounds = order.rounds.and_then(|rounds| rounds.try_into().ok());
            let estimate = Plan { rounds, ..Plan::of(report) }.estimate(lang, Plan::A_CLASS);
            format!("{} {estimate}", lang.text(TournamentText::Opened(&printable(&report.name))))
        }
        (HostOrder::Kick { name }, _) => lang.text(RoomText::Kicked(&printable(name))),
        (HostOrder::Ban { name, .. }, _) => lang.text(RoomText::Banned(&printable(name))),
        (HostOrder::Mute { name, on: true }, _) => lang.text(RoomText::Muted(&printable(name))),
        _ => lang.text(RoomText::Done),
    }
}
