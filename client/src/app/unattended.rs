//! `bot`: the computer on somebody's server, with no terminal.

use std::io::{self, Write};

use batalha_computer::Computer;
use serde_json::json;

use super::login;
use crate::cli::BotFlags;
use crate::console::print_result;
use crate::failure::Failure;
use crate::games::story;
use crate::party::{Notice, Party};

use crate::text::{Lang, Text};

pub async fn play(flags: &BotFlags, lang: Lang) -> Result<(), Failure> {
    let wish = flags.table.join_elsewhere(&flags.room)?;
    let session = login::unattended(&flags.address, &flags.who, "Bot").await?;
    let name = session.name().clone();
    let mut party = Party::new(None);
    party.add(session, Some(Computer::new(flags.level, flags.table.rules.seed)));
    for _ in 0..flags.games {
        party.join(wish.clone());
        let (view, ending) = loop {
            let notice = party.next().await?;
            if let Some(status) =
                notice.line(lang, party.view()).filter(|_| !matches!(notice, Notice::Chat(..)))
            {
                let _ = writeln!(io::stderr(), "{name}: {status}");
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
        print_result(&line)?;
    }
    Ok(())
}
