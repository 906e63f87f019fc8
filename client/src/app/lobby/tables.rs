//! The page of a server's other tables: GLORI, private rooms, and those at which somebody waits.

use batalha_protocol::subscription::Topic;
use batalha_protocol::{GameKind, Join, RoomCode};

use super::live::{self, Printing};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::games::story;
use crate::play::state::join_with;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, Text};

pub async fn choose(screen: &mut Screen, session: &Session) -> Result<Option<Join>, Failure> {
    let lang = screen.lang();
    let any_race = Join { game: Some(GameKind::Glori.as_str().to_owned()), ..Join::default() };
    let look = |status: &Status| {
        // With no table, a room's code is to be asked for.
        let mut entries = vec![
            (lang.text(Text::PlayGloriWithAnyone), Some(any_race.clone())),
            (lang.text(Text::PrivateRoom), None),
        ];
        for table in status.listing().open {
            let label = lang.text(Text::SitWith(&story::open_table(lang, &table)));
            entries.push((label, Some(join_with(Join::default(), table.options))));
        }
        let (items, choices) = entries.into_iter().unzip();
        Some((Page::new(lang, Text::Tables, items, Text::Back), choices))
    };
    while let Some(table) = live::choose(screen, session, &[Topic::Matches], Printing::Once, look).await? {
        if table.is_some() {
            return Ok(table);
        } else if let Some(room) = ask_room(screen).await {
            return Ok(Some(room));
        }
    }
    Ok(None)
}

async fn ask_room(screen: &mut Screen) -> Option<Join> {
    let mut join = Join { any_game: Some(true), ..Join::default() };
    while join.room.is_none() {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => join.room = Some(typed),
            Err(fault) => screen.say(ErrorText::BadRoom(&screen.lang().text(fault))),
        }
    }
    Some(join)
}
