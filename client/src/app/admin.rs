//! `admin`: one order to a server, from the command line.

use std::path::PathBuf;

use batalha_protocol::{ClientMessage, ErrorCode, ServerMessage, printable};
use batalha_server::flags::{HOST_KEY_VARIABLE, ServerFlags, from_environment};
use batalha_server::host_key;
use batalha_server::records::Archive;
use serde_json::json;

use super::{live, login};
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
    let key = match from_environment(HOST_KEY_VARIABLE) {
        Some(key) => key,
        None => key_in(data, &server)?.ok_or(Failure::Usage(ErrorText::NoHostKey))?,
    };
    server.host_key = Some(key);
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
    let reply = session.ask(ClientMessage::Order(order)).await?;
    print_result(&if json { json!(reply).to_string() } else { in_words(lang, &reply) })
}

/// The reply to an order.
pub fn in_words(lang: Lang, reply: &ServerMessage) -> String {
    match reply {
        ServerMessage::Code { name, code } => lang.text(RoomText::Code(name, &printable(code))),
        _ => lang.text(RoomText::Done),
    }
}

/// The key in a data folder, unless that is another server's: a key is sent only where it belongs.
fn key_in(data: Option<PathBuf>, server: &KnownServer) -> Result<Option<String>, Failure> {
    let folder = ServerFlags { data, ..ServerFlags::default() }.data_folder()?;
    if Archive::open(&folder)?.is_none_or(|archive| archive.server_id() != server.id) {
        return Ok(None);
    }
    host_key::read(&folder).map_err(|error| Failure::File(folder, error))
}
