//! `admin`: one order to a server, from the command line.

use std::path::PathBuf;

use batalha_protocol::hosting::HostOrder;
use batalha_protocol::{ClientMessage, ErrorCode, ServerMessage, printable};
use serde_json::json;

use super::{host_key, live, login};
use crate::address::Address;
use crate::cli::{Order, Who};
use crate::console::print_result;
use crate::failure::Failure;
use crate::known_server::KnownServer;
use crate::text::{ErrorText, Lang, RoomText, spread};

const ROW_WIDTH: usize = 36;

pub async fn run(
    address: Address,
    order: Order,
    data: Option<PathBuf>,
    json: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let mut server = KnownServer::at(address).identify().await?;
    server.host_key = Some(host_key::find(data, &server)?.ok_or(Failure::Usage(ErrorText::NoHostKey))?);
    let mut session =
        login::visitor(&server, &Who::default()).await.map_err(|failure| match failure.code() {
            Some(ErrorCode::BadKey) => Failure::Usage(ErrorText::WrongHostKey),
            _ => failure,
        })?;
    let Some(order) = order.for_the_server() else {
        let players = session.players().await?;
        let (title, rows) = live::who_is_here(lang, &players);
        let table: Vec<_> =
            [title].into_iter().chain(rows.iter().map(|row| spread(row, ROW_WIDTH))).collect();
        return print_result(&if json { json!(players).to_string() } else { table.join("\n") });
    };
    let reply = session.ask(ClientMessage::Order(order.clone())).await?;
    print_result(&if json { json!(reply).to_string() } else { in_words(lang, &order, &reply) })
}

/// The reply to an order. It repeats the name, so that a wrong pick is seen.
pub fn in_words(lang: Lang, order: &HostOrder, reply: &ServerMessage) -> String {
    match (order, reply) {
        (_, ServerMessage::Code { name, code }) => lang.text(RoomText::Code(name, &printable(code))),
        (HostOrder::Kick { name }, _) => lang.text(RoomText::Kicked(&printable(name))),
        (HostOrder::Ban { name }, _) => lang.text(RoomText::Banned(&printable(name))),
        (HostOrder::Mute { name, on: true }, _) => lang.text(RoomText::Muted(&printable(name))),
        _ => lang.text(RoomText::Done),
    }
}
