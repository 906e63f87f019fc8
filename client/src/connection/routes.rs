//! Whether the links made by invitations are direct or relayed, for whichever screen is up.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Once};
use std::time::Duration;

use batalha_protocol::Name;
use batalha_protocol::hosting::Player;
use batalha_protocol::invitation::Route;
use tokio::sync::watch;

use super::background;
use crate::text::{InvitationText, Lang, Linked};

/// How long the exit waits for a server that does not answer.
const GOODBYE_TIME: Duration = Duration::from_secs(1);

static ROUTES: LazyLock<watch::Sender<Routes>> = LazyLock::new(watch::Sender::default);

#[derive(Default)]
pub struct Routes {
    /// Of this program's open connections, oldest first.
    own: BTreeMap<u64, Route>,
    /// Of those whom a server inside this program has invited.
    guests: Vec<(Name, Route)>,
    /// Whether that server cannot reach its relay.
    pub lacks_relay: bool,
}

impl Routes {
    /// A sentence for each link.
    pub fn in_words(&self, lang: Lang) -> Vec<String> {
        let words = |route| lang.text(Linked(route));
        let guests =
            self.guests.iter().map(|(name, route)| lang.text(InvitationText::LinkOf(name, &words(*route))));
        self.own.values().last().copied().map(words).into_iter().chain(guests).collect()
    }
}

pub fn follow() -> watch::Receiver<Routes> {
    ROUTES.subscribe()
}

/// What a new connection calls with its route, and with `None` at its end.
pub fn listener() -> Box<dyn Fn(Option<Route>) + Send + Sync> {
    static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
    let number = CONNECTIONS.fetch_add(1, Ordering::Relaxed);
    Box::new(move |route| {
        ROUTES.send_if_modified(|routes| match route {
            Some(route) => routes.own.insert(number, route) != Some(route),
            None => routes.own.remove(&number).is_some(),
        });
    })
}

pub fn note_guests(players: Vec<Player>) {
    let guests = players.into_iter().filter_map(|player| Some((player.name, player.link?))).collect();
    ROUTES.send_modify(|routes| routes.guests = guests);
}

pub fn note_relay(is_lacking: bool) {
    ROUTES.send_modify(|routes| routes.lacks_relay = is_lacking);
}

/// Prints how the links are now, and from then on each change. Only the first call counts.
pub fn print_changes(lang: Lang, print: fn(&str)) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (mut routes, mut printed) = (follow(), Vec::new());
        let mut print_news = move |now: Vec<String>| {
            now.iter().filter(|line| !printed.contains(*line)).for_each(|line| print(line));
            printed = now;
        };
        print_news(routes.borrow_and_update().in_words(lang));
        tokio::spawn(async move {
            while routes.changed().await.is_ok() {
                let now = routes.borrow_and_update().in_words(lang);
                print_news(now);
            }
        });
    });
}

/// Waits until servers have had the last lines of the connections that were dropped. The system would see to that for
/// a socket, but these end with the program, and their names would stay taken for a while.
pub fn wait_for_goodbyes() {
    let mut routes = follow();
    let has_any = !routes.borrow().own.is_empty();
    if has_any && let Ok(runtime) = background::runtime() {
        let all_closed = routes.wait_for(|routes| routes.own.is_empty());
        runtime.block_on(async { drop(tokio::time::timeout(GOODBYE_TIME, all_closed).await) });
    }
}
