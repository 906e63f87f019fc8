//! Menus that follow a server while they are on screen.

use std::time::Duration;

use batalha_protocol::ClientMessage;
use batalha_protocol::hosting::Player;
use tokio::time::timeout;

use crate::app::host::announcer::Announcer;
use crate::app::records::source::Source;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Doing, Lang, RoomText, Text, TournamentText};

const REFRESH: Duration = Duration::from_secs(1);

/// What plain mode does with a menu that changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    /// It keeps its numbers.
    Once,
    Again,
    /// It is printed again, and stays when piped input ends.
    Unattended,
}

enum Change<T> {
    Page(Box<Page>, Vec<T>),
    Lost(Failure),
}

/// Offers the page that `look` makes of the server, with a value for each choice. `None` is the way out. It ends
/// with [`Failure::Seated`] if a match begins.
pub async fn choose<T>(
    screen: &mut Screen,
    session: &mut Session,
    printing: Printing,
    look: impl AsyncFn(&mut Session) -> Result<(Page, Vec<T>), Failure>,
) -> Result<Option<T>, Failure> {
    let (lang, server) = (screen.lang(), session.login.server.clone());
    let announcer = Announcer::of(screen);
    let look = async |session: &mut Session| {
        announce_tournament(session, &announcer);
        let (mut page, values) = look(session).await?;
        page.notes.extend(news_of(lang, session));
        if session.has_unfinished_match() { Err(Failure::Seated) } else { Ok((page, values)) }
    };
    let first_look = async {
        match look(session).await {
            // The link may have dropped while another screen was shown.
            Err(failure) if !is_the_end(&failure) => {
                session.heal().await?;
                look(session).await
            }
            outcome => outcome,
        }
    };
    let (mut page, mut values) = screen.connecting(&server, first_look).await?;
    let mut is_lost = false;
    let is_live = screen.is_live();
    let may_change = printing != Printing::Once || is_live;
    loop {
        let change = async {
            if !may_change {
                return Err(seated(session, &announcer).await);
            }
            loop {
                let outcome = match timeout(REFRESH, session.hear()).await {
                    Ok(Err(failure)) => Err(failure),
                    _ => look(session).await,
                };
                match outcome {
                    Ok((new_page, values)) if is_news(&new_page, &page, is_live) => {
                        return Ok(Change::Page(new_page.into(), values));
                    }
                    Ok(_) => {}
                    Err(failure) if is_the_end(&failure) => return Err(failure),
                    Err(_) if is_lost => session.heal().await?,
                    Err(failure) => return Ok(Change::Lost(failure)),
                }
            }
        };
        let choice = async {
            match (screen.choose(&page).await, &mut *screen) {
                (Err(Failure::Quit), Screen::Plain(console))
                    if printing == Printing::Unattended && !console.is_terminal =>
                {
                    Err(console.stopped().await)
                }
                (choice, _) => choice,
            }
        };
        let changed = tokio::select! {
            choice = choice => return Ok(choice?.map(|index| values.swap_remove(index))),
            menu = change => menu?,
        };
        is_lost = matches!(changed, Change::Lost(_));
        match changed {
            Change::Page(new_page, new_values) => (page, values) = (*new_page, new_values),
            Change::Lost(refusal @ Failure::Refused(_)) => page.notes.insert(0, refusal.explain(lang)),
            Change::Lost(_) => page.notes.insert(0, lang.text(Text::NotAnswering)),
        }
    }
}

/// Whether there is no use in looking again.
fn is_the_end(failure: &Failure) -> bool {
    failure.is_final() || matches!(failure, Failure::Seated | Failure::Back)
}

fn is_news(new: &Page, old: &Page, is_live: bool) -> bool {
    if is_live { new != old } else { Page { clock: old.clock.clone(), ..new.clone() } != *old }
}

/// Does `work` on the screen while it listens to the server, and calls it off if a match begins.
pub async fn unless_seated<T>(
    session: &mut Session,
    announcer: Announcer,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    tokio::select! {
        biased;
        outcome = work => outcome,
        failure = seated(session, &announcer) => Err(failure),
    }
}

/// The same for a page of records, which may have come from a folder.
pub async fn reading<T>(
    source: &mut Source<'_>,
    announcer: Announcer,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    match source {
        Source::Server(session) => unless_seated(session, announcer, work).await,
        Source::Folder(_) => work.await,
    }
}

/// The desk is where it was opened, and nobody may be there to clear the news.
fn announce_tournament(session: &mut Session, announcer: &Announcer) {
    let is_desk = session.login.is_host && session.login.is_visitor;
    if let Some(name) = session.news.opened.take().filter(|_| !is_desk) {
        announcer.say(TournamentText::HasOpened(&name));
    }
}

/// Waits until the server seats this player in a match, or sends them away. It is cancel safe.
async fn seated(session: &mut Session, announcer: &Announcer) -> Failure {
    while !session.has_unfinished_match() {
        announce_tournament(session, announcer);
        // A link that has died without a word fails a `ping`.
        let outcome = match timeout(REFRESH, session.hear()).await {
            Ok(heard) => heard,
            Err(_) => session.ask(ClientMessage::Ping).await.map(drop),
        };
        let outcome = match outcome {
            Err(failure) if !failure.is_final() => session.heal().await,
            outcome => outcome,
        };
        if let Err(failure) = outcome {
            return failure;
        }
    }
    Failure::Seated
}

/// The host's latest notice and any challenges, which every page of a server shows.
fn news_of(lang: Lang, session: &Session) -> Vec<String> {
    let news = &session.news;
    let warning = news.is_another_server.then_some(RoomText::IsAnotherServer);
    let notice = news.notice.as_deref().map(RoomText::Notice);
    let challenges = news.challenges().map(|(name, _)| RoomText::ChallengesYou(name));
    warning.into_iter().chain(notice).chain(challenges).map(|text| lang.text(text)).collect()
}

/// Who is on the server and what each is doing, as a page's aside.
pub fn who_is_here(lang: Lang, players: &[Player]) -> (String, Vec<String>) {
    let rows = players.iter().map(|player| format!("{}\t{}", player.name, lang.text(Doing(player.state))));
    (lang.text(RoomText::Here(players.len())), rows.collect())
}
