use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use batalha_protocol::{About, ErrorCode, MatchId, Refusal, Seat, ServerMessage, to_line};
use batalha_standings::tournament::Tournament;
use rustc_hash::FxHashMap;
use tokio_util::bytes::Bytes;

use super::alarms::Alarms;
use super::analyses::Analyses;
use super::challenges::Challenges;
use super::context::Context;
use super::door::Door;
use super::identities::{Identities, Identity, IdentityId, Place};
use super::latest_tournament::LatestTournament;
use super::lobby::Lobby;
use super::matches::Match;
use super::origin::Origin;
use super::peer::PeerId;
use crate::allowance::Pace;
use crate::capacity::Capacity;
use crate::config::Config;
use crate::games::Games;
use crate::store::{Settings, Store};

/// For the messages that cost the server or other people something.
const COSTLY_MESSAGES: Pace = Pace { burst: 40, interval: Duration::from_millis(100) };

pub struct Hub {
    pub about: About,
    pub(super) games: Games,
    /// The peers that have yet to be welcomed, oldest first.
    pub(super) newcomers: BTreeSet<PeerId>,
    pub(super) capacity: Capacity,
    pub(super) overflow: Overflow,
    pub(super) identities: Identities,
    pub(super) lobby: Lobby,
    /// Matches being played, and finished ones that somebody is still at.
    pub(super) matches: FxHashMap<MatchId, Match>,
    /// The matches being played, in order.
    pub(super) playing: BTreeSet<MatchId>,
    /// The stored matches that could not be carried on.
    pub(super) set_aside: BTreeSet<MatchId>,
    pub(super) alarms: Alarms,
    /// These go by the matches' time, which a pause stops.
    pub(super) game_alarms: Alarms,
    pub(super) challenges: Challenges,
    pub(super) analyses: Analyses,
    pub(super) latest: Option<LatestTournament>,
    pub(super) door: Door,
    pub(super) is_locked: bool,
    pub(super) context: Context,
    pub(super) allows_chat: bool,
    pub(super) ranks_computer: bool,
    /// When the store was last told that the server is running.
    pub(super) date_stored: i64,
}

/// Those who could make way on a full server, in order.
#[derive(Default)]
pub struct Overflow {
    pub queue: VecDeque<IdentityId>,
    pub listed_at: Option<Instant>,
    /// The origin that has more than its share of the server.
    pub greedy: Option<Origin>,
}

impl Hub {
    pub(super) fn empty(
        config: &Config,
        id: String,
        games: Games,
        door: Door,
        mut store: Store,
        capacity: Capacity,
        now: Instant,
    ) -> Hub {
        let Settings { no_chat, locked, paused } = store.settings();
        let mut context = Context::new(config, store, now);
        context.set_paused(paused);
        Hub {
            about: About::new(
                id,
                config.shown_name(),
                env!("CARGO_PKG_VERSION").into(),
                door.password.is_some(),
                String::new(),
            ),
            newcomers: BTreeSet::new(),
            capacity,
            overflow: Overflow::default(),
            date_stored: 0,
            set_aside: BTreeSet::new(),
            games,
            identities: Identities::default(),
            lobby: Lobby::default(),
            matches: FxHashMap::default(),
            playing: BTreeSet::new(),
            alarms: Alarms::default(),
            game_alarms: Alarms::default(),
            challenges: Challenges::default(),
            analyses: Analyses::default(),
            latest: None,
            door,
            is_locked: locked,
            context,
            allows_chat: config.chat && !no_chat,
            ranks_computer: config.ranks_computer,
        }
    }

    pub fn host_key(&self) -> &str {
        &self.door.host_key.text
    }

    /// Who is behind a connection.
    pub(super) fn identity(&self, peer: PeerId) -> Result<&Identity, ErrorCode> {
        self.identities.behind(peer).ok_or(ErrorCode::HelloFirst)
    }

    /// Who is behind a costly message, unless they have sent too many.
    pub(super) fn paced_identity(&mut self, peer: PeerId) -> Result<&Identity, ErrorCode> {
        self.identity(peer)?;
        if let Some(state) = self.context.peers.get_mut(&peer) {
            state
                .costly_messages
                .spend(COSTLY_MESSAGES, self.context.now)
                .map_err(|_| ErrorCode::SlowDown)?;
        }
        self.identity(peer)
    }

    /// Refuses somebody who was already connected when the server was locked, but was not on the desk.
    pub(super) fn require_admitted(&mut self, peer: PeerId) -> Result<(), ErrorCode> {
        let identity = self.identities.behind(peer).ok_or(ErrorCode::HelloFirst)?;
        if self.is_locked && !identity.is_host && !self.context.store.is_admitted(&identity.name.folded()) {
            return Err(ErrorCode::Locked);
        }
        Ok(())
    }

    pub(super) fn tell_everyone(&mut self, message: &ServerMessage) {
        let line = Bytes::from(to_line(message));
        for peer in self.identities.in_order().filter_map(|identity| identity.peer) {
            self.context.mail.send_shared(peer, line.clone());
        }
    }

    /// A span whose lines in the log name this connection, its player and their match.
    pub(super) fn log_about(&self, peer: PeerId) -> tracing::Span {
        let identity = self.identities.behind(peer);
        let id = match identity.map(|identity| identity.place) {
            Some(Place::Seated(id, _) | Place::Watching(id)) => Some(id),
            _ => None,
        };
        let player = identity.map(|identity| identity.name.as_str());
        tracing::info_span!("peer", number = peer.0, player, "match" = id)
    }

    /// The seat in which `identity` has something at stake.
    pub(super) fn playing_seat(&self, identity: &Identity) -> Option<(MatchId, Seat)> {
        let Place::Seated(id, seat) = identity.place else { return None };
        if self.matches.get(&id)?.is_playing(seat) { Some((id, seat)) } else { None }
    }

    /// Refuses a player who is waiting or playing.
    pub(super) fn require_free(&self, identity: &Identity) -> Result<(), Refusal> {
        if matches!(identity.place, Place::Waiting(_) | Place::Challenging) {
            Err(ErrorCode::OutOfPlace.because("this player is waiting at a table; `leave` it first"))
        } else if self.playing_seat(identity).is_some() {
            Err(ErrorCode::OutOfPlace.because("this player is in a match"))
        } else {
            Ok(())
        }
    }

    pub(super) fn latest_tournament(&self) -> Option<&Tournament> {
        self.latest.as_ref().map(LatestTournament::get)
    }

    /// Refuses an entrant who can still be paired.
    pub(super) fn require_unbound(&self, identity: &Identity) -> Result<(), Refusal> {
        if identity.is_entrant
            && let Some(tournament) = self.latest_tournament()
            && tournament
                .seed_of(&identity.name)
                .is_some_and(|seed| tournament.still_to_play().contains(&seed))
        {
            return Err(
                ErrorCode::OutOfPlace.because("this player is in the tournament; `withdraw` leaves it")
            );
        }
        Ok(())
    }

    pub(super) fn require_free_to_play(&self, identity: &Identity) -> Result<(), Refusal> {
        self.require_free(identity).and_then(|()| self.require_unbound(identity))
    }
}
