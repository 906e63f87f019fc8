//! What each command and menu entry does, up to the point where a screen takes over.

mod analyze;
mod bot;
mod embedded;
mod finder;
mod glori_menu;
mod host;
mod labs;
mod lineup;
mod live;
mod login;
mod menu;
mod network;
mod records;
mod replays;
mod resume;
mod roster;
mod servers;
mod settings;
mod watch;

use batalha_protocol::KnownGame;
use serde_json::json;

use crate::cli::{Cli, Command};
use crate::console::print_result;
use crate::failure::Failure;
use crate::games::ranking;
use crate::known_server::KnownServer;
use crate::replay;
use crate::screen::Screen;
use crate::text::Lang;
use lineup::Lineup;

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let screen = || Screen::open(lang, cli.plain);
    let Some(command) = cli.command else { return menu::run(&mut screen()?).await };
    match command {
        Command::Solo { level, who, table } => embedded::solo(&mut screen()?, level, who, &table).await,
        Command::Local { names, table } => embedded::local(&mut screen()?, names, table).await,
        Command::Host(flags) => match flags.server.do_chore()? {
            Some(done) => print_result(&lang.text(&done)),
            None => {
                let lineup = Lineup::only(flags.who.clone());
                host::host(&mut screen()?, *flags, lineup).await
            }
        },
        Command::Join { address, room, who, table } => {
            let join = table.join_elsewhere(&room)?;
            network::join(&mut screen()?, address.map(KnownServer::at), Lineup::only(who), join).await
        }
        Command::Bot(flags) => bot::run(&flags, lang).await,
        Command::Watch { address, id, save, who } => {
            watch::watch(&mut screen()?, &KnownServer::at(address), &who, id, save.as_deref()).await
        }
        Command::Replay { file } => {
            let view = replay::load(&file, lang)?;
            screen()?.replay(&view).await
        }
        Command::Ranking { address, game, json, who } => {
            let shows_all = game.kind.is_none() && !json;
            let games = if shows_all { &KnownGame::ALL[..] } else { &[game.kind.unwrap_or_default()] };
            let rankings = records::rankings(address.map(KnownServer::at).as_ref(), &who, games).await?;
            print_result(&match rankings.as_slice() {
                [(_, rows)] if json => json!(rows).to_string(),
                [(_, rows)] => ranking::of_one_game(lang, rows).join("\n"),
                all => ranking::of_every_game(lang, all).join("\n"),
            })
        }
        // Plain, so that the key stays on the terminal.
        Command::Register { address, who } => {
            records::register(&mut Screen::open(lang, true)?, &KnownServer::at(address), who).await
        }
        Command::Analyze { file, json } => analyze::run(&file, json, lang),
        Command::Roster { file, json } => roster::run(&file, json, lang),
        Command::Lab(invocation) => labs::run(&invocation, lang, screen).await,
        Command::Completions { shell } => {
            batalha_words::command_line::print_completions::<Cli>(shell, lang).map_err(Failure::System)
        }
    }
}
