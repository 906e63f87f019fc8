//! `bot`: the computer on somebody's server, with no terminal.

use std::io::{self, Write};

use serde_json::json;

use super::login;
use crate::bot::Computer;
use crate::cli::BotFlags;
use crate::failure::Failure;
use crate::party::{Notice, Party};

use crate::text::{Lang, Text, story};

pub async fn play(flags: &BotFlags, lang: Lang) -> Result<(), Failure> {
    let session = login::unattended(&flags.address, &flags.who, "Bot").await?;
    let name = session.name().clone();
    let mut party = Party::new(None);
    party.add(session, Some(Computer::new(flags.level, flags.table.rules.seed)));
    for _ in 0..flags.games {
        party.join(flags.table.join(&flags.room));
        let (view, ending) = loop {
            let status = match party.next().await? {
                Notice::Waiting(table) => {
                    Some(Text::WaitingForPlayers(table.options.seats().saturating_sub(table.players.len())))
                }
                Notice::LinkLost { shut_down } => Some(Text::LinkLost(shut_down)),
                Notice::LinkBack => Some(Text::LinkBack),
                _ => None,
            };
            if let Some(status) = status {
                let _ = writeln!(io::stderr(), "{name}: {}", lang.text(status));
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
        super::print(&line)?;
    }
    Ok(())
}
