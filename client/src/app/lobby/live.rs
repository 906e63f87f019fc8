//! Menus that follow a server while they are on screen.

use std::time::Duration;

use batalha_protocol::ClientMessage;
use batalha_protocol::hosting::{HostOrder, Player};
use batalha_protocol::subscription::Topic;
use tokio::time::sleep;

use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Doing, Lang, Linked, PeopleText, RoomText, Text};

/// One change on the server may come as several lines.
const REST_OF_A_CHANGE: Duration = Duration::from_millis(15);
/// A host's pages have this machine's addresses, which change without a word.
pub const ADDRESS_CHECK: Duration = Duration::from_secs(1);
/// A host's letters for whoever asks to come in.
const LET_IN: char = 'y';
const TURN_AWAY: char = 'z';

/// What plain mode does with a menu that changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    /// It keeps its numbers.
    Once,
    Again,
}

/// Offers the page that `look` makes of these `topics`, with a value for each choice. It gives `None` for the way out,
/// and when `look` has no page any more.
pub async fn choose<T>(
    screen: &mut Screen,
    session: &Session,
    topics: &[Topic],
    printing: Printing,
    look: impl Fn(&Status) -> Option<(Page, Vec<T>)>,
) -> Result<Option<T>, Failure> {
    let (lang, is_live, server) = (screen.lang(), screen.is_live(), session.login().server);
    let look = |status: &Status| {
        let (page, values) = look(status)?;
        Some((with_askers(lang, with_news(lang, page, status), status, is_live), values))
    };
    if screen.connecting(&server, subscribe(session, topics)).await?.is_none() {
        return Ok(None);
    }
    loop {
        let (shown, asker) = {
            let status = session.status();
            (look(&status), status.asking.first().map(|asker| asker.number))
        };
        let Some((page, mut values)) = shown else { return Ok(None) };
        let is_news = |status: &Status| match look(status) {
            _ if !is_live && printing == Printing::Once => false,
            // Plain mode would print the page again for each second.
            Some((new, _)) if !is_live => Page { clock: page.clock.clone(), ..new } != page,
            new => new.is_none_or(|(new, _)| new != page),
        };
        let change = async {
            loop {
                tokio::select! {
                    outcome = session.wait_for(|status| is_news(status).then_some(())) => outcome?,
                    () = sleep(ADDRESS_CHECK), if server.listening.is_some() => continue,
                }
                sleep(REST_OF_A_CHANGE).await;
                return Ok::<_, Failure>(());
            }
        };
        let choice = tokio::select! {
            choice = screen.choose(&page) => choice,
            outcome = change => {
                outcome?;
                continue;
            }
        };
        let Some((index, number)) = choice.filter(|&index| index >= values.len()).zip(asker) else {
            return Ok(choice.map(|index| values.swap_remove(index)));
        };
        let agrees = page.index_of_letter(&LET_IN.to_string()) == Some(index);
        let order = if agrees { HostOrder::LetIn { number } } else { HostOrder::TurnAway { number } };
        let outcome = session.ask(ClientMessage::Order(order)).await.map(drop);
        screen.fail_unless_fatal(outcome)?;
        sleep(REST_OF_A_CHANGE).await;
    }
}

/// In an outage it waits, unless these topics have come before.
async fn subscribe(session: &Session, topics: &[Topic]) -> Result<(), Failure> {
    let is_known = session.status().has(topics);
    loop {
        match session.subscribe(topics).await {
            Err(Failure::Offline(outage)) if is_known && !outage.is_final => return Ok(()),
            Err(Failure::Offline(_)) => session.online().await?,
            outcome => return outcome,
        }
    }
}

/// Adds what every page of a server shows: an outage, the host's latest notice and any challenges.
fn with_news(lang: Lang, mut page: Page, status: &Status) -> Page {
    if let Some(outage) = &status.outage {
        page.notes.insert(
            0,
            match outage.cause.code() {
                Some(_) => outage.cause.explain(lang),
                // No network lies between this program and a server inside it.
                None if status.login.server.listening.is_some() => lang.text(Text::NotAnswering),
                None => lang.text(Text::Reconnecting),
            },
        );
    }
    page.notes.extend(status.was_renamed.then(|| lang.text(PeopleText::NowCalled(&status.login.name))));
    let warning = status.is_another_server.then_some(RoomText::IsAnotherServer);
    let notice = status.notice.as_deref().map(RoomText::Notice);
    let challenges = status.challenges().iter().map(|challenger| RoomText::ChallengesYou(&challenger.name));
    page.notes.extend(warning.into_iter().chain(notice).chain(challenges).map(|text| lang.text(text)));
    page
}

/// Adds who is asking this host to let them in. Any page that shows letters gets two more, to answer the first.
fn with_askers(lang: Lang, mut page: Page, status: &Status, is_live: bool) -> Page {
    let [first, others @ ..] = &status.asking[..] else { return page };
    let mut alert = lang.text(first);
    if !others.is_empty() {
        alert += &format!(" ({})", lang.text(RoomText::AndMore(others.len())));
    }
    page.alerts.push(alert);
    if page.scrolls() || !is_live {
        let keys = [(LET_IN, PeopleText::KeyLetIn(first.number)), (TURN_AWAY, PeopleText::KeyTurnAway)];
        page.shortcuts.extend(keys.map(|(letter, label)| (letter, lang.text(label))));
    }
    page
}

/// Who is on the server and what each is doing, as a page's aside.
pub fn who_is_here(lang: Lang, players: &[Player]) -> (String, Vec<String>) {
    let rows = players.iter().flat_map(|player| {
        let link = player.link.map(|route| format!("\t{}", lang.text(Linked(route))));
        [format!("{}\t{}", player.name, lang.text(Doing(player.state)))].into_iter().chain(link)
    });
    (lang.text(RoomText::Here(players.len())), rows.collect())
}
