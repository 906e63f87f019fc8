//! What each command and menu entry does, up to the point where a screen takes over.

mod embedded;
mod login;
mod menu;
mod network;
mod records;
mod unattended;

use std::io::{self, Write};

use batalha_protocol::GameKind;
use batalha_server::Server;
use serde_json::json;

use crate::address::Address;
use crate::cli::{Cli, Command};
use crate::failure::Failure;
use crate::plain::Console;
use crate::text::{Lang, ranking};

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let screen = || Console::new(lang);
    match cli.command {
        None => menu::run(&mut screen()?).await,
        Some(Command::Solo { level, who, table }) => embedded::solo(&mut screen()?, level, who, &table).await,
        Some(Command::Local { names, table }) => embedded::local(&mut screen()?, names, &table).await,
        Some(Command::Join { address, room, who, table }) => {
            network::join(&mut screen()?, address, room, who, &table).await
        }
        Some(Command::Bot(flags)) => unattended::play(&flags, lang).await,
        Some(Command::Ranking { address, json, who }) => {
            let rows = records::ranking(address.as_ref(), &who, GameKind::Pokemon).await?;
            print(&if json { json!(rows).to_string() } else { ranking::table(lang, &rows).join("\n") })
        }
        Some(Command::Register { address, who }) => records::register(&mut screen()?, &address, who).await,
    }
}

/// Prints a result for a command that asks nothing. If nobody reads it, there is no more to do.
fn print(text: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{text}").map_err(|_| Failure::Quit)
}

/// Does `work` while `server` runs, then stops it. If the server fails first, that is the failure.
async fn beside(
    server: Server,
    work: impl AsyncFnOnce(&Address) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let address = server.address().into();
    let mut outcome = Ok(());
    server.run_until(async { outcome = work(&address).await }).await?;
    outcome
}
