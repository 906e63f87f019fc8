//! `watch`: following somebody else's match.

use batalha_protocol::MatchId;

use super::{login, password};
use crate::app::lobby::live::{self, Printing};
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::story;
use crate::play::party::Party;
use crate::play::replay;
use crate::play::state::Goal;
use crate::saved::output_file::{OutputFile, is_stream};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ErrorText, Text};

pub async fn watch(
    screen: &mut Screen,
    server: &KnownServer,
    who: &Who,
    id: Option<MatchId>,
    save: Option<OutputFile>,
) -> Result<(), Failure> {
    let server = password::on_screen(screen, server).await?;
    let mut session = screen.connecting(&server, login::visitor(&server, who)).await?;
    let id = match id {
        Some(id) => id,
        None if screen.is_interactive() => choose_match(screen, &mut session).await?,
        None => session.list().await?.matches.first().ok_or(Failure::Usage(ErrorText::NothingToWatch))?.id,
    };
    follow(screen, session, id, save).await
}

async fn follow(
    screen: &mut Screen,
    session: Session,
    id: MatchId,
    save: Option<OutputFile>,
) -> Result<(), Failure> {
    let mut party = Party::new(screen.lang(), vec![(session, 0)], Goal::Watch(id));
    // A host has come from the desk, which may be on a projector.
    let is_host = party.login.as_ref().is_some_and(|login| login.is_host);
    (party.state.hides_chat, party.state.has_desk) = (is_host, is_host);
    // A pipe would get the replay twice.
    party.replay_file = save.clone().filter(|file| !is_stream(&file.path));
    let outcome = screen.play(&mut party).await;
    if let Some((file, view)) = save.zip(party.state.view()) {
        file.write(&replay::to_text(view))?;
        if view.ending().is_none() {
            screen.say(Text::ReplayIncomplete(id));
        }
    }
    outcome
}

pub async fn choose_match(screen: &mut Screen, session: &mut Session) -> Result<MatchId, Failure> {
    let lang = screen.lang();
    let look = async |session: &mut Session| {
        let matches = session.list().await?.matches;
        let items = matches.iter().map(story::listed_match).collect();
        let mut page = Page::new(lang, Text::Matches, items, Text::Back);
        if matches.is_empty() {
            page.notes.push(lang.text(ErrorText::NothingToWatch));
        }
        Ok((page, matches.iter().map(|listed| listed.id).collect()))
    };
    live::choose(screen, session, Printing::Once, look).await?.ok_or(Failure::Back)
}
