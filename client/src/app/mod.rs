//! What each command and menu entry does, up to the point where a screen takes over.

mod admin;
mod against;
mod analyze;
mod bot;
mod contest;
mod desk;
mod desk_orders;
mod driver;
mod embedded;
mod entrant;
mod export;
mod finder;
mod format_1;
mod glori_menu;
mod history;
mod host;
mod host_key;
mod host_page;
mod labs;
mod lineup;
mod live;
mod lobby;
mod login;
mod menu;
mod network;
mod password;
mod records;
mod replays;
mod resume;
mod roster;
mod servers;
mod settings;
mod source;
mod tables;
mod tournament;
mod watch;

use crate::bots::BotSpec;
use crate::cli::{Cli, Command, Who};
use crate::console::print_result;
use crate::failure::Failure;
use crate::output_file::{OutputFile, is_stream};
use crate::replay;
use crate::screen::Screen;
use crate::text::Lang;
use lineup::Lineup;
use source::Source;

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let screen = || Screen::open(lang, cli.plain);
    let Some(command) = cli.command else { return menu::run(&mut screen()?).await };
    match command {
        Command::Solo { against: Some(bot), who, table, .. } => {
            let bot = BotSpec::one(&bot, lang)?;
            against::play(&mut screen()?, bot, who, &table).await
        }
        Command::Contest(flags) => contest::run(&flags, lang).await,
        Command::Solo { level, who, table, .. } => embedded::solo(&mut screen()?, level, who, &table).await,
        Command::Local { names, table } => embedded::local(&mut screen()?, names, table).await,
        Command::Host(flags) => match flags.server.do_chore()? {
            Some(done) => print_result(&lang.text(&done)),
            None => {
                let lineup = Lineup::only(flags.who.clone());
                host::host(&mut screen()?, *flags, lineup).await
            }
        },
        Command::Join { address, room, mut who, reseat_code, password, table } => {
            let join = table.join_elsewhere(&room)?;
            who.reseat_code = reseat_code;
            network::join(&mut screen()?, address, password.given(), Lineup::only(who), join).await
        }
        Command::Bot(flags) => bot::run(&flags, lang).await,
        Command::Watch { address, id, save, force, password, who } => {
            let save = save.map(|path| OutputFile::new(&path, replay::is_replay, force, lang)).transpose()?;
            let mut screen = screen()?;
            let server = screen.meet(&password.server_at(address)).await?;
            watch::watch(&mut screen, &server, &who, id, save).await
        }
        Command::Replay { file } => {
            let view = replay::load(&file, lang)?;
            screen()?.replay(&view).await
        }
        Command::Ranking { address, game, ratings, password, json, who } => {
            let mut session =
                source::visit(address.map(|address| password.server_at(address)), &who, lang).await?;
            let (mut source, asker) = (Source::of(session.as_mut())?, who.name.as_ref());
            print_result(&match ratings {
                true => records::ratings_text(&mut source, asker, json, lang).await?,
                false => records::ranking_text(&mut source, game.kind, asker, json, lang).await?,
            })
        }
        Command::History { address, name, json, password } => {
            let server = address.map(|address| password.server_at(address));
            let mut session = source::visit(server, &Who::default(), lang).await?;
            let mut source = Source::of(session.as_mut())?;
            if !json && Screen::would_be_full(cli.plain) {
                history::browse(&mut screen()?, &mut source, name.as_ref()).await
            } else {
                print_result(&history::text(&mut source, name.as_ref(), json, lang).await?)
            }
        }
        Command::Export { sheet, address, data, number, output, force, password } => {
            let file = export::file_for(sheet, &output, force, lang)?;
            let server = address.map(|address| password.server_at(address));
            let mut session = source::visit_as_host(server, lang).await?;
            let mut source = match &mut session {
                Some(session) => Source::Server(session),
                None => Source::of_a_server_here(data)?,
            };
            let saved = export::save(&mut source, sheet, number, &file, lang).await?;
            // In a pipe, these words would be one more row.
            if is_stream(&output) { Ok(()) } else { print_result(&saved) }
        }
        Command::Admin { address, order, data, json, .. } => {
            admin::run(address, order, data, json, lang).await
        }
        // Plain, so that the key stays on the terminal.
        Command::Register { address, who, password } => {
            records::register(&mut Screen::open(lang, true)?, &password.server_at(address), who).await
        }
        Command::Analyze { file, json } => analyze::run(&file, json, cli.plain, lang).await,
        Command::Roster { file, json } => roster::run(&file, json, lang),
        Command::Lab(invocation) => labs::run(&invocation, lang, screen).await,
        Command::Completions { shell } => {
            batalha_words::command_line::print_completions::<Cli>(shell, lang).map_err(Failure::System)
        }
    }
}
