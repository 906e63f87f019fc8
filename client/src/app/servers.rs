//! Choosing a server when no address was given.

use std::collections::HashSet;
use std::pin::pin;
use std::time::Duration;

use batalha_protocol::{DEFAULT_PORT, Listing};
use batalha_server::lan::{self, Found, Search};
use tokio::task::JoinSet;
use tokio::time::Interval;

use super::records;
use crate::address::Address;
use crate::failure::Failure;
use crate::games::story;
use crate::page::Page;
use crate::saved::last_server;
use crate::screen::Screen;
use crate::text::{ErrorText, Lang, Text};

/// How long to search before saying that nothing was found. A live page searches on.
const SEARCH_TIME: Duration = Duration::from_secs(2);

/// Sorted as they are offered.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    ThisMachine,
    Lan { machine: String, id: String },
    LastUsed,
}

struct Offer {
    source: Source,
    address: Address,
    /// `None` if it did not answer.
    listing: Option<Listing>,
}

/// Gathers servers, asking each what is being played.
struct Finder {
    search: Option<Search>,
    visits: JoinSet<Offer>,
    offers: Vec<Offer>,
    next_round: Interval,
}

pub async fn choose(screen: &mut Screen) -> Result<Address, Failure> {
    let mut finder = Finder::start();
    let mut search_time = pin!(tokio::time::sleep(SEARCH_TIME));
    if !screen.is_live() {
        screen.say(Text::Searching);
    }
    loop {
        let is_searching = !search_time.is_elapsed();
        let page = finder.page(screen.lang(), is_searching);
        // A printed page must keep its numbers.
        let may_ask = screen.is_live() || !is_searching;
        let may_change = screen.is_live() || is_searching;
        tokio::select! {
            choice = screen.choose(&page), if may_ask => {
                return match finder.offers.get(choice?.ok_or(Failure::Back)?) {
                    Some(offer) => Ok(offer.address.clone()),
                    None => ask_address(screen).await,
                };
            }
            () = finder.learn_more(), if may_change => {}
            () = &mut search_time, if is_searching => {}
        }
    }
}

async fn ask_address(screen: &mut Screen) -> Result<Address, Failure> {
    loop {
        let typed = screen.ask(Text::AskAddress).await?;
        match if typed.is_empty() { "localhost" } else { &typed }.parse() {
            Ok(address) => return Ok(address),
            Err(_) => screen.say(ErrorText::BadAddress),
        }
    }
}

fn this_machine() -> Address {
    Address { host: "localhost".to_owned(), port: DEFAULT_PORT }
}

impl Finder {
    fn start() -> Finder {
        let mut finder = Finder {
            search: Search::start(),
            visits: JoinSet::new(),
            offers: Vec::new(),
            next_round: tokio::time::interval(SEARCH_TIME),
        };

        if let Some(address) = last_server::load().filter(|last| last.identity() != this_machine().identity())
        {
            finder.offer(Offer { source: Source::LastUsed, address, listing: None });
        }
        finder
    }

    /// Ends when there may be something new to offer. It is cancel safe.
    async fn learn_more(&mut self) {
        tokio::select! {
            Some(Ok(offer)) = self.visits.join_next() => self.offer(offer),
            Some(found) = async { self.search.as_ref()?.next().await } => self.heard_of(found),
            _ = self.next_round.tick() => {
                let others = self.offers.iter().filter(|offer| offer.source != Source::ThisMachine);
                let known: Vec<_> = others.map(|offer| (offer.source.clone(), offer.address.clone())).collect();
                for (source, address) in known.into_iter().chain([(Source::ThisMachine, this_machine())]) {
                    self.visit(source, address);
                }
            }
        }
    }

    fn heard_of(&mut self, found: Found) {
        let is_here =
            |address: &_| lan::own_addresses(*address).contains(address) && address.port() == DEFAULT_PORT;
        if found.addresses.iter().any(is_here) {
            return;
        }
        let source = Source::Lan { machine: found.machine.to_string(), id: found.id };
        for address in
            found.addresses.into_iter().filter(|address| !address.ip().is_loopback()).map(Address::from)
        {
            // Offered even if it never answers, so that choosing it names the firewall.
            if self.offers.iter().all(|offer| offer.address != address) {
                self.offer(Offer { source: source.clone(), address: address.clone(), listing: None });
            }
            self.visit(source.clone(), address);
        }
    }

    fn visit(&mut self, source: Source, address: Address) {
        self.visits.spawn(async move {
            let listing = records::listing(&address).await;
            Offer { source, address, listing }
        });
    }

    /// Keeps one address a server: one that answers, and IPv4 if it can.
    fn offer(&mut self, new: Offer) {
        let merit = |offer: &Offer| (offer.listing.is_some(), !offer.address.host.contains(':'));
        match self.offers.iter_mut().find(|offer| offer.source == new.source) {
            Some(old) if merit(&new) > merit(old) || new.address == old.address => *old = new,
            None => self.offers.push(new),
            _ => {}
        }
        self.offers.sort_by(|one, other| one.source.cmp(&other.source));
        // A restarted host has a new id, and the last server used may be on the LAN too.
        let mut seen = HashSet::new();
        self.offers.retain(|offer| {
            (offer.listing.is_some() || offer.source != Source::ThisMachine)
                && seen.insert(offer.address.identity())
        });
    }

    fn page(&self, lang: Lang, is_searching: bool) -> Page {
        let items =
            self.offers.iter().map(|offer| offer.describe(lang)).chain([lang.text(Text::TypeAddress)]);
        let mut page = Page::new(lang, Text::Servers, items.collect(), Text::Back);
        if self.offers.iter().all(|offer| offer.source == Source::LastUsed) {
            page.notes.push(lang.text(if is_searching { Text::Searching } else { Text::NothingFound }));
        }
        page
    }
}

impl Offer {
    fn describe(&self, lang: Lang) -> String {
        let name = match &self.source {
            Source::ThisMachine => lang.text(Text::ThisMachine),
            Source::Lan { machine, .. } => machine.clone(),
            Source::LastUsed => lang.text(Text::LastUsed),
        };
        let mut details = Vec::new();
        match &self.listing {
            Some(listing) => {
                details.push(lang.text(Text::MatchCount(listing.matches.len())));
                details.extend(listing.open.iter().map(|table| story::open_table(lang, table)));
            }
            None => details.push(lang.text(Text::NoAnswerYet)),
        }
        format!("{name} ({})\n{}", self.address, details.join(" · "))
    }
}
