//! The page of a server's other tables: GLORI, private rooms, and those at which somebody waits.

use batalha_protocol::subscription::Topic;
use batalha_protocol::{GameKind, Join, RoomCode, Table};

use super::live::{self, Printing};
use super::rules::{self, Offer};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::games::story;
use crate::play::state::join_with;
use crate::saved::last_choices::Rules;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, RoomText, Text, join_names};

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
        } else if let Some(code) = ask_code(screen).await
            && let Some(room) = open_or_enter(screen, session, code).await?
        {
            return Ok(Some(room));
        }
    }
    Ok(None)
}

/// Whether a person wants the room that their flags name, under the rules of whoever is waiting there.
pub async fn accepts_room(screen: &mut Screen, session: &Session, join: &Join) -> Result<bool, Failure> {
    if let Some(code) = join.room.as_ref().filter(|_| screen.is_interactive())
        && let Some(table) = session.room(code).await?
    {
        return accepts(screen, session, &table).await;
    }
    Ok(true)
}

async fn open_or_enter(
    screen: &mut Screen,
    session: &Session,
    code: String,
) -> Result<Option<Join>, Failure> {
    let join = Join { room: Some(code.clone()), any_game: Some(true), ..Join::default() };
    if !screen.is_interactive() {
        return Ok(Some(join));
    }
    let mut picked = None;
    let rules = loop {
        // It asks again after the rules are picked, since two friends may type their code at the same time.
        match (session.room(&code).await?, picked) {
            (Some(table), _) => break accepts(screen, session, &table).await?.then(|| rules_of(&table)),
            (None, Some(rules)) => break rules,
            (None, None) => match rules::pick(screen, session, Offer::Room).await? {
                None => break None,
                rules => picked = Some(rules),
            },
        }
    };
    Ok(rules.map(|rules| Join { best_of: rules.best_of.map(i64::from), ..join_with(join, rules.options) }))
}

async fn accepts(screen: &mut Screen, session: &Session, table: &Table) -> Result<bool, Failure> {
    let (lang, names) = (screen.lang(), join_names(&table.players, ", "));
    let mut page = Page::new(lang, Text::IsWaiting(&names), vec![lang.text(RoomText::SitDown)], Text::Back);
    page.notes = rules::lines(lang, rules_of(table));
    if table.options.seats() == 2 {
        page.notes.push(rules::head_to_head(lang, session, &names).await?);
    }
    page.urgent = Some(0);
    Ok(screen.choose(&page).await.is_some())
}

fn rules_of(table: &Table) -> Rules {
    Rules { options: table.options, best_of: table.series.as_ref().and_then(|series| series.best_of) }
}

async fn ask_code(screen: &mut Screen) -> Option<String> {
    loop {
        let typed = screen.ask(Text::AskRoom).await?;
        match typed.parse::<RoomCode>() {
            Ok(_) => return Some(typed),
            Err(fault) => screen.say(ErrorText::BadRoom(&screen.lang().text(fault))),
        }
    }
}
