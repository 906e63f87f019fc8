//! `bot`: the computer on somebody's server, with no terminal.

use std::io::{self, Write};

use serde_json::json;

use super::login;
use crate::bot::Computer;
use crate::cli::BotFlags;
use crate::failure::Failure;
use crate::party::{Notice, Party};
use crate::session::Session;
use crate::text::{Lang, Text, story};

pub async fn play(flags: &BotFlags, lang: Lang) -> Result<(), Failure> {
    let session = match &flags.who.name {
        Some(name) => Session::open(&flags.address, name).await?,
        None => login::any_free_name(&flags.address, "Bot").await?,
    };
    let name = session.name().clone();
    let mut party = Party::new();
    party.add(session, Some(Computer::new(flags.level, flags.table.rules.seed)));
    for _ in 0..flags.games {
        party.join(flags.table.join(&flags.room));
        let (view, ending) = loop {
            if let Notice::Waiting(table) = party.next().await? {
                let missing = table.options.seats().saturating_sub(table.players.len());
                let _ = writeln!(io::stderr(), "{name}: {}", lang.text(Text::WaitingForPlayers(missing)));
            }
            if let Some(end) = party.view().and_then(|view| Some((view, view.ending()?))) {
                break end;
            }
        };
        let info = view.info();
        let line = if flags.json {
            let seat = party.seats().next();
            let won = seat.is_some_and(|seat| ending.winners.contains(&seat));
            let (game, players) = (info.table.options.game(), &info.table.players);
            json!({"match": info.id, "game": game, "players": players, "seat": seat, "won": won,
                   "winners": ending.winners, "reason": ending.reason})
            .to_string()
        } else {
            let result = story::result(lang, view, ending).join(" ");
            format!("{} ({}): {result}", lang.text(Text::MatchNumber(info.id)), view.names(view.seats()))
        };
        writeln!(io::stdout(), "{line}").map_err(|_| Failure::Quit)?;
    }
    Ok(())
}
