//! `watch`: following somebody else's match.

use std::fs::{self, File};
use std::path::Path;

use batalha_protocol::MatchId;

use super::records;
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::party::Party;
use crate::replay;
use crate::screen::{Page, Screen};
use crate::session::Session;
use crate::text::{Text, story};

pub async fn watch(
    screen: &mut Screen,
    address: &Address,
    who: &Who,
    id: Option<MatchId>,
    save: Option<&Path>,
) -> Result<(), Failure> {
    let session = screen.busy(Text::Connecting(address), records::visitor(address, who)).await?;
    on_session(screen, session, id, save).await
}

pub async fn on_session(
    screen: &mut Screen,
    mut session: Session,
    id: Option<MatchId>,
    save: Option<&Path>,
) -> Result<(), Failure> {
    let id = match id {
        Some(id) => id,
        None => choose_match(screen, &mut session).await?,
    };
    if let Some(path) = save {
        check_writable(path).map_err(|error| Failure::File(path.to_owned(), error))?;
    }
    let mut party = Party::new(None);
    party.add(session, None);
    party.watch(id);
    let outcome = screen.play(&mut party).await;
    if let Some((path, view)) = save.zip(party.view()) {
        fs::write(path, replay::to_text(view)).map_err(|error| Failure::File(path.to_owned(), error))?;
    }
    outcome
}

/// A person chooses; a pipe gets the newest.
async fn choose_match(screen: &mut Screen, session: &mut Session) -> Result<MatchId, Failure> {
    let (lang, matches) = (screen.lang(), session.list().await?.matches);
    let newest = matches.first().ok_or(Failure::NothingToWatch)?;
    if !screen.is_interactive() {
        return Ok(newest.id);
    }
    let items = matches.iter().map(story::listed_match).collect();
    let choice = screen.choose(&Page::new(lang, Text::Matches, items, Text::Back)).await?;
    Ok(matches[choice.ok_or(Failure::Back)?].id)
}

/// Finds a bad path before the match rather than after it, and leaves the file as it was.
fn check_writable(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        File::options().append(true).open(path).map(drop)
    } else {
        File::create_new(path).map(drop).and_then(|()| fs::remove_file(path))
    }
}
