//! `watch`: following somebody else's match.

use batalha_protocol::MatchId;
use batalha_protocol::subscription::Topic;

use crate::app::door::{login, password};
use crate::app::lobby::live::{self, Printing};
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::games::story;
use crate::play::party::Party;
use crate::play::replay;
use crate::play::state::Goal;
use crate::saved::output_file::{OutputFile, is_stream};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::stop;
use crate::text::{ErrorText, Text};

pub async fn watch(
    screen: &mut Screen,
    server: &KnownServer,
    who: &Who,
    id: Option<MatchId>,
    save: Option<OutputFile>,
) -> Result<(), Failure> {
    let Some(session) = visit(screen, server, who).await? else { return Ok(()) };
    let id = match id {
        Some(id) => id,
        None if screen.is_interactive() => match choose_match(screen, &session).await? {
            Some(id) => id,
            None => return Ok(()),
        },
        None => session.list().await?.matches.first().ok_or(Failure::Usage(ErrorText::NothingToWatch))?.id,
    };
    follow(screen, &session, id, save).await
}

/// Logs in to look on, and asks for the password if there is one.
pub async fn visit(screen: &mut Screen, server: &KnownServer, who: &Who) -> Result<Option<Session>, Failure> {
    let Some(server) = password::on_screen(screen, server).await? else { return Ok(None) };
    screen.connecting(&server, login::visitor(&server, who)).await
}

pub async fn follow(
    screen: &mut Screen,
    session: &Session,
    id: MatchId,
    save: Option<OutputFile>,
) -> Result<(), Failure> {
    session.forget_old_updates();
    let mut party = Party::new(screen.lang(), vec![(session.clone(), 0)], Goal::Watch(id));
    // A host has come from the desk, which may be on a projector.
    let is_host = session.login().is_host();
    (party.state.hides_chat, party.state.has_desk) = (is_host, is_host);
    // A pipe would get the replay twice.
    party.replay_file = save.clone().filter(|file| !is_stream(&file.path));
    let outcome = stop::cut_short(async { screen.play(&mut party).await.map(drop) }).await;
    if let Some((file, view)) = save.zip(party.state.view()) {
        file.write(replay::to_text(view))?;
        if view.ending().is_none() {
            screen.say(Text::ReplayIncomplete(id));
        }
    }
    stop::if_requested().await;
    outcome
}

pub async fn choose_match(screen: &mut Screen, session: &Session) -> Result<Option<MatchId>, Failure> {
    let lang = screen.lang();
    let look = |status: &Status| {
        let matches = status.listing().matches;
        let items = matches.iter().map(story::listed_match).collect();
        let mut page = Page::new(lang, Text::Matches, items, Text::Back);
        if matches.is_empty() {
            page.notes.push(lang.text(ErrorText::NothingToWatch));
        }
        Some((page, matches.iter().map(|listed| listed.id).collect()))
    };
    live::choose(screen, session, &[Topic::Matches], Printing::Once, look).await
}
