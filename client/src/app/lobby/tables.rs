//! The page of a server's other tables: GLORI, private rooms, and those at which somebody waits.

use batalha_protocol::{GameKind, Join, RoomCode};

use super::live::{self, Printing};
use crate::app::host::announcer::Announcer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::story;
use crate::play::state::join_with;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, Text};

pub async fn choose(screen: &mut Screen, session: &mut Session) -> Result<Join, Failure> {
    let lang = screen.lang();
    let mut any_race = Join::default();
    any_race.game = Some(GameKind::Glori.as_str().to_owned());
    let look = async |session: &mut Session| {
        // With no table, a room's code is to be asked for.
        let mut entries = vec![
            (lang.text(Text::PlayGloriWithAnyone), Some(any_race.clone())),
            (lang.text(Text::PrivateRoom), None),
        ];
        for table in session.list().await?.open {
            let label = lang.text(Text::SitWith(&story::open_table(lang, &table)));
            entries.push((label, Some(join_with(Join::default(), table.options))));
        }
        let (items, choices) = entries.into_iter().unzip();
        Ok((Page::new(lang, Text::Tables, items, Text::Back), choices))
    };
    loop {
        match live::choose(screen, session, Printing::Once, look).await?.ok_or(Failure::Back)? {
            Some(join) => return Ok(join),
            None => match live::unless_seated(session, Announcer::of(screen), ask_room(screen)).await {
                Err(Failure::Back) => {}
                outcome => return outcome,
            },
        }
    }
}

async fn ask_room(screen: &mut Screen) -> Result<Join, Failure> {
    let mut join = Join::default();
    join.any_game = Some(true);
    while join.room.is_none() {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => join.room = Some(typed),
            Err(fault) => screen.say(ErrorText::BadRoom(&screen.lang().text(fault))),
        }
    }
    Ok(join)
}
