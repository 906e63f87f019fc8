//! Keeping a list of the servers that are there now.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use batalha_protocol::{DEFAULT_PORT, Listing};
use batalha_server::host::lan::{self, Found, Search};
use tokio::task::JoinSet;
use tokio::time::{Instant, Interval, MissedTickBehavior};

use crate::app::records;
use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
use crate::saved::last_server;

/// How often the network is searched anew, and each server asked what is being played.
const ROUND: Duration = Duration::from_secs(2);
/// A server that crashes says no goodbye. This allows for two rounds in which its packets were lost.
const FORGET_AFTER: Duration = Duration::from_secs(7);

/// One address of a server.
#[derive(Clone)]
pub struct Offer {
    pub server: KnownServer,
    /// `None` if it did not answer.
    pub listing: Option<Listing>,
    /// When it last answered or was announced.
    heard_at: Instant,
}

pub struct Finder {
    last_used: Option<KnownServer>,
    search: Option<Search>,
    /// Each gives the address visited, and who answered there.
    visits: JoinSet<(Address, Option<(KnownServer, Listing)>)>,
    /// One for each address.
    offers: Vec<Offer>,
    next_round: Interval,
    rounds_begun: usize,
}

impl Finder {
    pub fn start() -> Finder {
        let mut next_round = tokio::time::interval(ROUND);
        next_round.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Finder {
            last_used: last_server::load(),
            search: None,
            visits: JoinSet::new(),
            offers: Vec::new(),
            next_round,
            rounds_begun: 0,
        }
    }

    /// Ends when there may be something new to offer. It is cancel safe.
    pub async fn learn_more(&mut self) {
        tokio::select! {
            Some(Ok((address, answer))) = self.visits.join_next() => self.visited(address, answer),
            Some(found) = async { self.search.as_ref()?.next().await } => self.heard_of(found),
            _ = self.next_round.tick() => self.begin_round(),
        }
    }

    /// Whether it has looked for long enough to say what there is. A host that is just starting gets a second round.
    pub fn has_looked(&self) -> bool {
        self.rounds_begun > if self.is_empty() { 2 } else { 1 }
    }

    pub fn has_had_a_round(&self) -> bool {
        self.rounds_begun > 1
    }

    pub fn is_empty(&self) -> bool {
        self.offers.is_empty()
    }

    pub fn is_last_used(&self, server: &KnownServer) -> bool {
        self.last_used.as_ref().is_some_and(|last| match last.id {
            Some(_) => last.id == server.id,
            None => last.address.identity() == server.address.identity(),
        })
    }

    /// One address for each server: one that answers, and IPv4 if it can. This machine comes first.
    pub fn offers(&self) -> Vec<Offer> {
        let mut offers = self.offers.clone();
        offers.sort_by_key(|offer| {
            let is_ipv6 = offer.server.address.host.contains(':');
            (Reverse(offer.listing.is_some()), Reverse(offer.is_this_machine()), is_ipv6)
        });
        let mut seen = HashSet::new();
        offers.retain(|offer| seen.insert(offer.identity()));
        offers.sort_by_key(|offer| (Reverse(offer.is_this_machine()), offer.server.name.clone()));
        // The last one used may only be slow to start, so it stays while no other server has its address.
        if let Some(last) = &self.last_used
            && self.has_looked()
            && last.address.identity() != this_machine().identity()
            && self.position_of(&last.address).is_none()
            && !offers.iter().any(|offer| self.is_last_used(&offer.server))
        {
            offers.push(Offer::new(last.clone()));
        }
        offers
    }

    fn begin_round(&mut self) {
        self.rounds_begun += 1;
        // One long search would ask ever more rarely, and go on believing old answers.
        self.search = Search::start();
        self.offers.retain(|offer| offer.heard_at.elapsed() < FORGET_AFTER);
        let mut addresses = vec![this_machine()];
        addresses.extend(self.last_used.iter().map(|last| last.address.clone()));
        addresses.extend(self.offers.iter().map(|offer| offer.server.address.clone()));
        let mut seen = HashSet::new();
        for address in addresses.into_iter().filter(|address| seen.insert(address.identity())) {
            self.visit(address);
        }
    }

    fn heard_of(&mut self, found: Found) {
        let is_here =
            |address: &_| lan::own_addresses(*address).contains(address) && address.port() == DEFAULT_PORT;
        if found.addresses.iter().any(is_here) {
            return;
        }
        for address in found.addresses.into_iter().map(Address::from) {
            if self.position_of(&address).is_none() {
                self.visit(address.clone());
            }
            // Offered even if it never answers, so that choosing it names the firewall.
            let offer = self.heard_at(address);
            // What a server says of itself counts for more than an announcement.
            if offer.listing.is_none() {
                offer.server.id = Some(found.id.clone());
            }
            offer.server.name.get_or_insert_with(|| found.name.clone());
        }
    }

    fn visit(&mut self, address: Address) {
        self.visits.spawn(async move {
            let answer = records::fetch_listing(&KnownServer::at(address.clone())).await;
            (address, answer)
        });
    }

    fn visited(&mut self, address: Address, answer: Option<(KnownServer, Listing)>) {
        if let Some((server, listing)) = answer {
            let offer = self.heard_at(address);
            (offer.server.id, offer.server.needs_password) = (server.id, server.needs_password);
            (offer.server.name, offer.server.class) = (server.name, server.class);
            offer.listing = Some(listing);
        } else if let Some(position) = self.position_of(&address) {
            self.offers[position].listing = None;
        }
    }

    /// Notes a sign of life at `address`, and returns its offer.
    fn heard_at(&mut self, address: Address) -> &mut Offer {
        let position = self.position_of(&address).unwrap_or(self.offers.len());
        if position == self.offers.len() {
            self.offers.push(Offer::new(KnownServer::at(address)));
        }
        self.offers[position].heard_at = Instant::now();
        &mut self.offers[position]
    }

    fn position_of(&self, address: &Address) -> Option<usize> {
        self.offers.iter().position(|offer| offer.server.address.identity() == address.identity())
    }
}

impl Offer {
    fn new(mut server: KnownServer) -> Offer {
        server.was_found = true;
        Offer { server, listing: None, heard_at: Instant::now() }
    }

    /// The same at every address of one server.
    pub fn identity(&self) -> String {
        self.server.label()
    }

    pub fn is_this_machine(&self) -> bool {
        self.server.address.identity() == this_machine().identity()
    }
}

fn this_machine() -> Address {
    Address::new("localhost", DEFAULT_PORT)
}
