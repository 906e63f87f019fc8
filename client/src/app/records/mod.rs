//! `ranking` and `register`.

pub mod analyze;
pub mod export;
pub mod history;
pub mod roster;
pub mod source;

use std::cmp::Reverse;
use std::collections::HashSet;

use batalha_protocol::{ClientMessage, ErrorCode, GameKind, Listing, Name, ServerMessage, printable};
use batalha_server::host::records::Archive;
use serde_json::json;

use super::door::{login, password, person};
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::games::ranking;
use crate::saved::{self, keys, last_choices};
use crate::screen::Screen;
use crate::text::{ErrorText, Lang, RoomText, Text};
use source::Source;

/// With no `game`, a table has every game, and JSON the default one.
pub async fn ranking_text(
    source: &mut Source,
    game: Option<GameKind>,
    asker: Option<&Name>,
    json: bool,
    lang: Lang,
) -> Result<String, Failure> {
    if game.is_none() && !json {
        return Ok(every_ranking(source, asker, lang).await?.join("\n"));
    }
    let rows = source.ranking(game.unwrap_or_default(), asker).await?;
    Ok(if json { json!(rows).to_string() } else { ranking::of_one_game(lang, &rows).join("\n") })
}

pub async fn ratings_text(
    source: &mut Source,
    asker: Option<&Name>,
    json: bool,
    lang: Lang,
) -> Result<String, Failure> {
    let rows = source.ratings(asker).await?;
    Ok(if json { json!(rows).to_string() } else { ranking::of_ratings(lang, &rows).join("\n") })
}

/// Every game's ranking, and below them any ratings.
pub async fn show_ranking(screen: &mut Screen, source: &mut Source) -> Result<(), Failure> {
    let lang = screen.lang();
    let read = async {
        let mut lines = every_ranking(source, None, lang).await?;
        let ratings = source.ratings(None).await?;
        if !ratings.is_empty() {
            lines.extend([String::new(), lang.text(RoomText::Ratings)]);
            lines.extend(ranking::of_ratings(lang, &ratings));
        }
        Ok::<_, Failure>(lines)
    };
    if let Some(lines) = screen.busy(Text::Ranking, read).await {
        screen.show(&lang.text(Text::Ranking), lines?).await;
    }
    Ok(())
}

async fn every_ranking(
    source: &mut Source,
    asker: Option<&Name>,
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let mut rankings = Vec::new();
    for game in GameKind::ALL {
        rankings.push((game, source.ranking(game, asker).await?));
    }
    Ok(ranking::of_every_game(lang, &rankings))
}

/// The people who have played `solo` or `local` here, those who played most first.
pub fn known_names() -> Vec<Name> {
    let Ok(Ok(Some(mut archive))) = saved::local_games().map(|folder| Archive::open(&folder)) else {
        return Vec::new();
    };
    let mut rows: Vec<_> = GameKind::ALL.into_iter().flat_map(|game| archive.ranking(game, None)).collect();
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

/// The server as it describes itself, and what is being played there, if it answers. A closed door shows nothing.
pub async fn fetch_listing(server: &KnownServer) -> Option<(KnownServer, Listing)> {
    use ErrorCode::{BadPassword, Locked, NotInClass};
    match login::onlooker(server, &Who::default()).await {
        Ok(session) => Some((session.login().server, session.list().await.ok()?)),
        Err(failure) if matches!(failure.code(), Some(BadPassword | Locked | NotInClass)) => {
            Some((server.identify().await.ok()?, Listing::default()))
        }
        Err(_) => None,
    }
}

pub async fn register(screen: &mut Screen, server: &KnownServer, who: Who) -> Result<(), Failure> {
    let Some(server) = screen.meet(server).await? else { return Ok(()) };
    let Some(server) = password::on_screen(screen, &server).await? else { return Ok(()) };
    let session = person::log_in(screen, &server, who, Text::AskName, last_choices::load().name).await?;
    let Some(session) = session else { return Ok(()) };
    let (lang, name) = (screen.lang(), session.name());
    let key = match session.ask(ClientMessage::Register).await {
        Ok(ServerMessage::Registered { key }) => printable(&key),
        Ok(_) => return Err(Failure::BrokenRules),
        Err(failure) if failure.code() == Some(ErrorCode::OutOfPlace) => {
            // A name that registered itself has a key that its player has never seen.
            let unseen = session.login().key.filter(|_| keys::take_unseen(&server, &name));
            unseen.ok_or_else(|| Failure::Explained(lang.text(ErrorText::AlreadyRegistered(&name))))?
        }
        Err(failure) => return Err(failure),
    };
    screen.show(name.as_str(), login::save_new_key(lang, &session.login(), &key)).await;
    Ok(())
}
