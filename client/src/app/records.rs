//! `ranking` and `register`.

use std::cmp::Reverse;
use std::collections::HashSet;

use batalha_protocol::{
    ClientMessage, ErrorCode, GameKind, KnownGame, Listing, Name, ServerMessage, printable,
};

use super::login;
use crate::cli::Who;
use crate::failure::Failure;
use crate::known_server::KnownServer;
use crate::saved::{self, habits, keys};
use crate::screen::Screen;
use crate::session::{Rankings, Session};
use crate::text::{ErrorText, Lang, Text};

/// The rankings of a server, or with no address those of `solo` and `local`.
pub async fn rankings(
    server: Option<&KnownServer>,
    who: &Who,
    games: &[GameKind],
) -> Result<Rankings, Failure> {
    match server {
        Some(server) => visitor(server, who).await?.rankings(games).await,
        None => local_rankings(who, games),
    }
}

fn local_rankings(who: &Who, games: &[GameKind]) -> Result<Rankings, Failure> {
    let folder = saved::local_games().map_err(Failure::System)?;
    let of_game = |&game| Ok((game, batalha_server::records::ranking(&folder, game, who.name.as_ref())?));
    games.iter().map(of_game).collect()
}

/// The people who have played `solo` or `local` here, those who played most first.
pub fn known_names() -> Vec<Name> {
    let rankings = local_rankings(&Who::default(), &KnownGame::ALL).unwrap_or_default();
    let mut rows: Vec<_> = rankings.into_iter().flat_map(|(_, rows)| rows).collect();
    rows.sort_by_key(|row| Reverse(row.played));
    let computers = [Lang::Pt, Lang::En].map(|lang| lang.text(Text::ComputerName));
    let is_computer =
        |name: &Name| computers.iter().any(|stem| name.as_str().split(' ').next() == Some(stem));
    let mut seen = HashSet::new();
    rows.into_iter()
        .map(|row| row.name)
        .filter(|name| !is_computer(name) && seen.insert(name.folded()))
        .collect()
}

/// The server as it describes itself, and what is being played there, if it answers.
pub async fn look_in(server: &KnownServer) -> Option<(KnownServer, Listing)> {
    let mut session = visitor(server, &Who::default()).await.ok()?;
    let listing = session.list().await.ok()?;
    Some((session.login.server, listing))
}

/// A session for looking on. Its name matters little, so one that is busy playing gives way to a free one.
pub async fn visitor(server: &KnownServer, who: &Who) -> Result<Session, Failure> {
    // A class of thirty looks at once, and should not all try the same names.
    let stem = format!("Visitor {}", rand::random_range(1000..10_000));
    match login::unattended(server, who, &stem).await {
        Err(failure) if failure.code() == Some(ErrorCode::NameTaken) => {
            login::unattended(server, &Who::default(), &stem).await
        }
        outcome => outcome,
    }
}

pub async fn register(screen: &mut Screen, server: &KnownServer, who: Who) -> Result<(), Failure> {
    let mut session = login::person(screen, server, who, Text::AskName, habits::load().name).await?;
    let (lang, name) = (screen.lang(), session.login.name.clone());
    let key = match session.ask(ClientMessage::Register).await {
        Ok(ServerMessage::Registered { key }) => printable(&key),
        Ok(_) => return Err(Failure::BrokenRules),
        Err(failure) if failure.code() == Some(ErrorCode::OutOfPlace) => {
            return Err(Failure::Explained(lang.text(ErrorText::AlreadyRegistered(&name))));
        }
        Err(failure) => return Err(failure),
    };
    let saved = match keys::save(&session.login.server, &name, &key) {
        Ok(()) => lang.text(Text::KeySaved),
        Err(error) => lang.text(Text::KeyNotSaved(&lang.text(&error))),
    };
    screen.show(name.as_str(), vec![lang.text(Text::Registered(&name, &key)), saved]).await
}
