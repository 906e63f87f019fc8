//! What each command and menu entry does, up to the point where a screen takes over.

mod analyze;
mod embedded;
mod glori_menu;
mod host;
mod labs;
mod lineup;
mod live;
mod login;
mod menu;
mod network;
mod records;
mod servers;
mod settings;
mod unattended;
mod watch;

use std::io::{self, Write};
use std::net::Ipv4Addr;

use batalha_server::Server;
use clap::CommandFactory;
use serde_json::json;

use crate::address::Address;
use crate::cli::{Cli, Command, GameFlag};
use crate::failure::Failure;
use crate::replay;
use crate::screen::Screen;
use crate::text::{Lang, Text, ranking};
use lineup::Lineup;

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let screen = || Screen::open(lang, cli.plain);
    let Some(command) = cli.command else { return menu::run(&mut screen()?).await };
    match command {
        Command::Solo { level, who, table } => embedded::solo(&mut screen()?, level, who, &table).await,
        Command::Local { names, table } => embedded::local(&mut screen()?, names, table).await,
        Command::Host(flags) => match &flags.release {
            Some(name) => {
                batalha_server::records::release(&flags.server.data_folder()?, name)?;
                print(&lang.text(Text::Released(name)))
            }
            None => {
                let lineup = Lineup::only(flags.who.clone());
                host::host(&mut screen()?, *flags, lineup).await
            }
        },
        Command::Join { address, room, who, table } => {
            let wish = table.wish_elsewhere(&room)?;
            network::join(&mut screen()?, address, Lineup::only(who), wish).await
        }
        Command::Bot(flags) => unattended::play(&flags, lang).await,
        Command::Watch { address, id, save, who } => {
            watch::watch(&mut screen()?, &address, &who, id, save.as_deref()).await
        }
        Command::Replay { file } => {
            let view = replay::load(&file)?;
            screen()?.replay(&view).await
        }
        Command::Ranking { address, game: GameFlag { kind: None }, json: false, who } => {
            print(&records::both_rankings(address.as_ref(), &who, lang).await?.join("\n"))
        }
        Command::Ranking { address, game, json, who } => {
            let rows = records::ranking(address.as_ref(), &who, game.kind.unwrap_or_default()).await?;
            print(&if json { json!(rows).to_string() } else { ranking::table(lang, &rows).join("\n") })
        }
        // Plain, so that the key stays on the terminal.
        Command::Register { address, who } => {
            records::register(&mut Screen::open(lang, true)?, &address, who).await
        }
        Command::Analyze { file, json } => analyze::run(&file, json, lang),
        Command::Lab(invocation) => labs::run(&invocation, lang, screen).await,
        Command::Completions { shell } => {
            batalha_server::command_line::print_completions(shell, Cli::command()).map_err(Failure::System)
        }
    }
}

/// Prints a result for a command that asks nothing. If nobody reads it, there is no more to do.
fn print(text: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{text}").map_err(Failure::of_output)
}

/// Does `work` while `server` runs, then stops it. If the server fails first, that is the failure.
async fn beside(
    server: Server,
    work: impl AsyncFnOnce(&Address) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut address = server.address();
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let mut outcome = Ok(());
    server.run_until(async { outcome = work(&address.into()).await }).await?;
    outcome
}
