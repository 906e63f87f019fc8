//! Everything that the server knows, as one synchronous state machine.
//!
//! An input and the time go in; writes, lines and the next deadline come out. Nothing here touches a socket or a clock,
//! so nothing races, and a test needs neither.

mod alarms;
mod context;
mod lobby;
mod mail;
mod peer;
mod players;
mod playing;
mod records;
mod room;
mod seating;
#[cfg(test)]
mod tests;
mod watching;

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::{ClientMessage, ErrorCode, Folded, MatchId, Refusal, Seat, ServerMessage};
use rustc_hash::FxHashMap;

use crate::games::Games;
use crate::store::Store;
use crate::{Config, ServerError};
use alarms::{Alarm, Alarms};
use context::Context;
use lobby::Lobby;
use mail::Letter;
use peer::Peer;
pub use peer::PeerId;
use room::Room;

const HELLO_TIME: Duration = Duration::from_secs(60);
/// The refused line that makes this many in a row closes the connection.
const MAX_REFUSALS: u32 = 100;

/// Something that happened on a connection.
pub enum Input {
    Opened,
    Line(Result<ClientMessage, Refusal>),
    Closed,
}

pub struct Hub {
    games: Games,
    // The server picks these keys, so a quick hash is safe. Names keep the default one.
    peers: FxHashMap<PeerId, Peer>,
    /// The connection behind each name that is online.
    online: HashMap<Folded, PeerId>,
    /// The seats that are kept for names that are not.
    away: HashMap<Folded, (MatchId, Seat)>,
    lobby: Lobby,
    /// Matches being played, and finished ones that somebody is still at.
    rooms: FxHashMap<MatchId, Room>,
    /// The matches being played, in order.
    playing: BTreeSet<MatchId>,
    chat: bool,
    alarms: Alarms,
    context: Context,
}

impl Hub {
    /// A hub with every unfinished match in `store`, and all their clocks started afresh.
    pub fn restore(config: &Config, games: Games, store: Store, now: Instant) -> Result<Hub, ServerError> {
        let mut hub = Hub {
            games,
            chat: config.chat,
            playing: BTreeSet::new(),
            peers: FxHashMap::default(),
            online: HashMap::new(),
            away: HashMap::new(),
            lobby: Lobby::default(),
            rooms: FxHashMap::default(),
            alarms: Alarms::default(),
            context: Context::new(config, store, now),
        };
        for stored in hub.context.store.unfinished()? {
            let id = stored.id;
            if hub.reopen(stored).is_none() {
                return Err(hub.context.store.damaged(format!("match {id} breaks the rules")));
            }
        }
        hub.context.store.trust()?;
        if !hub.rooms.is_empty() {
            tracing::info!("carrying on {} unfinished matches", hub.rooms.len());
        }
        Ok(hub)
    }

    pub fn handle(&mut self, peer: PeerId, input: Input, now: Instant) {
        self.context.now = now;
        match input {
            Input::Opened => {
                self.peers.insert(peer, Peer::default());
                self.alarms.set(Alarm::Hello(peer), now + HELLO_TIME);
            }
            // What a peer had sent before the hub closed its connection counts for nothing.
            _ if !self.peers.contains_key(&peer) => {}
            Input::Line(message) => {
                let outcome = message.and_then(|message| self.dispatch(peer, message));
                self.conclude(peer, outcome);
            }
            Input::Closed => self.disconnect(peer),
        }
    }

    /// Acts on every deadline that has passed.
    pub fn tick(&mut self, now: Instant) {
        self.context.now = now;
        while let Some(alarm) = self.alarms.pop_due(now) {
            match alarm {
                Alarm::Hello(peer) => self.refuse(peer, ErrorCode::HelloTimeout.into()),
                Alarm::Room(id) => self.check_clocks(id),
            }
        }
    }

    /// When to call [`tick`](Hub::tick) next.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.alarms.next()
    }

    /// Stores all that has happened, and only then gives what there is to send, in one letter a peer.
    pub fn commit(&mut self) -> Result<impl Iterator<Item = (PeerId, Letter)>, ServerError> {
        self.context.store.commit()?;
        Ok(self.context.mail.take())
    }

    fn dispatch(&mut self, peer: PeerId, message: ClientMessage) -> Result<(), Refusal> {
        match message {
            ClientMessage::Ping => {
                self.context.mail.send(peer, &ServerMessage::Pong);
                Ok(())
            }
            ClientMessage::Hello(hello) => self.hello(peer, &hello),
            ClientMessage::Join(join) => self.join(peer, &join),
            ClientMessage::Answer(answer) => self.answer(peer, &answer),
            ClientMessage::Forfeit => self.forfeit(peer),
            ClientMessage::Leave => self.leave(peer),
            ClientMessage::Rematch => self.rematch(peer),
            ClientMessage::List => self.list(peer),
            ClientMessage::Watch { id } => self.watch(peer, id),
            ClientMessage::Chat { text } => self.chat(peer, text),
            ClientMessage::Register => self.register(peer),
            ClientMessage::Ranking { game } => self.ranking(peer, game.as_deref()),
            _ => Err(ErrorCode::BadMessage.because("this server does not know its `type`")),
        }
    }

    /// Gives a refused line its one error.
    fn conclude(&mut self, peer: PeerId, outcome: Result<(), Refusal>) {
        let Some(state) = self.peers.get_mut(&peer) else { return };
        let Err(refusal) = outcome else {
            state.refusals = 0;
            return;
        };
        state.refusals += 1;
        let too_many = state.refusals >= MAX_REFUSALS && !refusal.code.closes_connection();
        self.refuse(peer, if too_many { ErrorCode::TooManyErrors.into() } else { refusal });
    }

    fn refuse(&mut self, peer: PeerId, refusal: Refusal) {
        let code = refusal.code;
        tracing::debug!(?peer, ?code, "refused");
        self.context.mail.send(peer, &ServerMessage::Error(refusal));
        if code.closes_connection() {
            self.disconnect(peer);
        }
    }
}
