//! What each command and menu entry does, up to the point where a screen takes over.

mod bots;
mod class;
mod door;
mod host;
mod join;
mod lobby;
mod menu;
mod records;
mod test;

use crate::cli::{Cli, Command, Who};
use crate::failure::Failure;
use crate::play::replay;
use crate::saved::output_file::{OutputFile, is_stream};
use crate::screen::Screen;
use crate::screen::plain::console::print_result;
use crate::submissions;
use crate::text::Lang;
use bots::{against, bot, contest, starter};
use host::admin;
use join::lineup::Lineup;
use join::{embedded, watch};
use menu::labs;
use records::source::Source;
use records::{analyze, export, history, roster};

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let screen = || Screen::open(lang, cli.plain);
    let Some(command) = cli.command else { return menu::run(&mut screen()?).await };
    match command {
        Command::Solo { against: Some(bot), no_sandbox, who, table, .. } => {
            let (name, brain) = submissions::one(&bot, no_sandbox, lang).await?;
            against::play(&mut screen()?, name, brain, who, &table).await
        }
        Command::Contest(flags) => contest::run(&flags, lang).await,
        Command::Starter { language, folder } => starter::run(language, &folder, lang),
        Command::Test(flags) => test::run(&flags, lang).await,
        Command::Solo { level, who, table, .. } => embedded::solo(&mut screen()?, level, who, &table).await,
        Command::Local { names, table } => embedded::local(&mut screen()?, names, table).await,
        Command::Host(flags) => match flags.server.do_chore()? {
            Some(done) => print_result(&lang.text(&done)),
            None => {
                let lineup = Lineup::only(flags.who.clone());
                host::host(&mut screen()?, *flags, lineup).await
            }
        },
        Command::Join { address, room, who, password, table } => {
            let join = table.join_elsewhere(&room)?;
            join::join(&mut screen()?, address, password.given(), Lineup::only(who.into()), join).await
        }
        Command::Bot(flags) => bot::run(&flags, lang).await,
        Command::Watch { address, id, save, force, password, who } => {
            let save = save.map(|path| OutputFile::new(&path, replay::is_replay, force, lang)).transpose()?;
            let mut screen = screen()?;
            let Some(server) = screen.meet(&password.server_at(address)).await? else { return Ok(()) };
            watch::watch(&mut screen, &server, &who, id, save).await
        }
        Command::Replay { file } => {
            let view = replay::load(&file, lang)?;
            screen()?.replay(&view).await;
            Ok(())
        }
        Command::Ranking { address, game, ratings, password, json, who } => {
            let server = address.map(|address| password.server_at(address));
            let (mut source, asker) = (Source::visit(server, &who, false, lang).await?, who.name.as_ref());
            print_result(&match ratings {
                true => records::ratings_text(&mut source, asker, json, lang).await?,
                false => records::ranking_text(&mut source, game.kind, asker, json, lang).await?,
            })
        }
        Command::History { address, name, json, password } => {
            let server = address.map(|address| password.server_at(address));
            let mut source = Source::visit(server, &Who::default(), false, lang).await?;
            if !json && Screen::would_be_full(cli.plain) {
                history::browse(&mut screen()?, &mut source, name.as_ref()).await
            } else {
                print_result(&history::text(&mut source, name.as_ref(), json, lang).await?)
            }
        }
        Command::Export { sheet, address, folder, number, output, force, password } => {
            let target = export::Target::at(&output, sheet, force, lang)?;
            let server = address.map(|address| password.server_at(address));
            let mut source = export::open_source(server, folder.given()?, sheet, &target, lang).await?;
            let saved = export::save(&mut source, sheet, number, target, lang).await?;
            // In a pipe, these words would be one more row.
            if is_stream(&output) { Ok(()) } else { print_result(&saved) }
        }
        Command::Admin { address, order, folder, json, .. } => {
            admin::run(address, order, folder.given()?, json, lang).await
        }
        // Plain, so that the key stays on the terminal.
        Command::Register { address, who, password } => {
            records::register(&mut Screen::open(lang, true)?, &password.server_at(address), who).await
        }
        Command::Analyze { file, json } => analyze::run(&file, json, cli.plain, lang).await,
        Command::Roster { file, json } => roster::run(&file, json, lang),
        Command::Class { file, mut folder, json } => {
            folder.class = file.or(folder.class);
            class::run(&folder, json, lang)
        }
        Command::Cards(flags) => class::cards::run(&flags, lang),
        Command::Lab(invocation) => labs::run(&invocation, lang, screen).await,
        Command::Completions { shell } => {
            batalha_words::command_line::print_completions::<Cli>(shell, lang).map_err(Failure::System)
        }
    }
}
