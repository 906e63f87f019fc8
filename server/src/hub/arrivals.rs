//! Who comes and goes, and under which name.

use std::net::IpAddr;
use std::time::Duration;

use batalha_protocol::{EndReason, ErrorCode, Hello, Name, Refusal, ServerMessage, VERSION};
use serde_json::json;

use super::admission::Admission;
use super::alarms::Alarm;
use super::identities::{IdentityId, Place};
use super::origin::Origin;
use super::peer::{Peer, PeerId};
use super::state::Hub;
use crate::secret::{self, Digest};

const HELLO_TIME: Duration = Duration::from_secs(60);
/// On a full server, a newcomer has only this long to show that it holds a seat.
const HELLO_TIME_WHEN_FULL: Duration = Duration::from_secs(2);
/// A client that promised to keep pinging has gone, once it has been silent for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

impl Hub {
    pub(super) fn connect(&mut self, peer: PeerId, from: IpAddr) {
        let time =
            if self.context.peers.len() >= self.capacity.people { HELLO_TIME_WHEN_FULL } else { HELLO_TIME };
        self.alarms.set(Alarm::Hello(peer), self.context.now + time);
        self.context.peers.insert(peer, Peer::new(from.into(), self.context.now));
        self.newcomers.insert(peer);
        if self.context.peers.len() > self.capacity.connections
            && let Some(&oldest) = self.newcomers.first()
        {
            self.refuse(oldest, ErrorCode::ServerFull.into());
        }
    }

    pub(super) fn hello_is_late(&mut self, peer: PeerId) {
        let was_full =
            self.context.peers.get(&peer).is_some_and(|state| self.context.now < state.opened + HELLO_TIME);
        self.refuse(peer, if was_full { ErrorCode::ServerFull } else { ErrorCode::HelloTimeout }.into());
    }

    pub(super) fn hello(&mut self, peer: PeerId, hello: &Hello) -> Result<(), Refusal> {
        if self.identity(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("this connection has said `hello` already"));
        }
        let from = self.context.peers.get(&peer).ok_or(ErrorCode::HelloFirst)?.from;
        let (name, admission) = self.admission(peer, hello)?;
        let (identity, token, key) = match admission {
            Admission::Holder(identity, token) => (identity, token, None),
            Admission::Takeover { replaces_key } => {
                let identity = match self.identities.named(&name.folded()) {
                    Some(holder) => holder.id,
                    None => self.let_in(&name, Digest([0; 32]), from, hello)?,
                };
                let token = self.replace_tokens(identity)?;
                let key = if replaces_key { self.replace_key(&name, &token)? } else { None };
                if replaces_key && self.is_locked {
                    self.context.store.admit(&name.folded());
                }
                (identity, token, key)
            }
            Admission::Newcomer(token) => {
                let token = token.map_or_else(secret::generate, Ok)?;
                (self.let_in(&name, Digest::of(&token), from, hello)?, token, None)
            }
            Admission::Later => {
                self.door.hold(peer, hello.clone());
                return Ok(());
            }
        };
        self.replace_older_connection(identity);
        if hello.leave == Some(true)
            && self.identities.get(identity).is_some_and(|holder| self.playing_seat(holder).is_none())
        {
            self.leave_for_good(identity);
        }
        self.identities.connect(identity, peer, from, name.clone(), hello);
        self.newcomers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));
        if let Some(state) = self.context.peers.get_mut(&peer) {
            (state.pings, state.wants_state) = (hello.pings == Some(true), hello.state == Some(true));
        }
        self.check_silence(peer);
        let welcome = ServerMessage::Welcome { protocol: VERSION, name, token, key };
        if hello.welcome_last == Some(true) {
            self.resume(peer);
            self.context.mail.send(peer, &welcome);
        } else {
            self.context.mail.send(peer, &welcome);
            self.resume(peer);
        }
        if self.context.is_paused() {
            self.context.mail.send(peer, &ServerMessage::Paused { on: true });
        }
        self.repeat_challenges(identity, peer);
        self.repeat_opening(peer);
        self.note_entrant_presence(identity);
        Ok(())
    }

    /// Disconnects a peer that promised to keep pinging and has stopped, or sets the alarm to look again.
    pub(super) fn check_silence(&mut self, peer: PeerId) {
        let Some(state) = self.context.peers.get(&peer).filter(|state| state.pings) else { return };
        // Its pings are not read while it is owed a reply.
        let since = if self.owes_analysis(peer) { self.context.now } else { state.last_heard };
        if self.context.now < since + LONGEST_SILENCE {
            self.alarms.set(Alarm::Silence(peer), since + LONGEST_SILENCE);
        } else {
            self.disconnect(peer);
        }
    }

    /// Sends an error, and closes the connection if its code calls for that.
    pub(super) fn refuse(&mut self, peer: PeerId, refusal: Refusal) {
        let code = refusal.code;
        self.context.mail.send(peer, &ServerMessage::Error(refusal));
        if code.closes_connection() {
            self.log_about(peer).in_scope(|| tracing::debug!(code = %json!(code), "sent away"));
            self.disconnect(peer);
        }
    }

    pub(super) fn disconnect(&mut self, peer: PeerId) {
        if let Ok(identity) = self.identity(peer).map(|identity| identity.id) {
            self.go_away(identity, peer);
        }
        self.context.peers.remove(&peer);
        self.alarms.cancel(Alarm::Silence(peer));
        self.newcomers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));
        self.context.mail.close(peer);
    }

    /// Keeps the identity if it is playing or in the tournament, and otherwise frees its name.
    fn go_away(&mut self, identity: IdentityId, peer: PeerId) {
        let playing = self.identities.get(identity).and_then(|holder| self.playing_seat(holder));
        if playing.is_some() {
            self.log_about(peer).in_scope(|| tracing::info!("lost the connection"));
        }
        match playing {
            Some((id, seat)) if self.context.grace_time != Some(Duration::ZERO) => self.vacate(id, seat),
            Some((id, seat)) => {
                // The tournament must see that they are offline.
                self.identities.disconnect(peer, self.context.now);
                self.drop_out(id, &[seat], EndReason::Abandoned);
                self.stand_up(identity);
            }
            None => self.stand_up(identity),
        }
        self.decline_challenges_to(identity);
        self.identities.disconnect(peer, self.context.now);
        self.note_entrant_presence(identity);
        self.forget_if_unneeded(identity);
    }

    /// Gives a new identity its room. A host needs none, and those who hold a seat have theirs already.
    fn let_in(
        &mut self,
        name: &Name,
        token: Digest,
        from: Origin,
        hello: &Hello,
    ) -> Result<IdentityId, ErrorCode> {
        if self.identities.count() >= self.capacity.people && hello.host_key.is_none() {
            tracing::info!(player = name.as_str(), "the server is full; --max-connections raises its limit");
            let other = self.next_to_make_way(from).ok_or(ErrorCode::ServerFull)?;
            let (peer, seat) = (other.peer, other.seat);
            if let Some((id, _)) = seat {
                self.abandon(id);
            }
            if let Some(peer) = peer {
                self.refuse(peer, ErrorCode::ServerFull.because("this connection made way for another"));
            }
        }
        Ok(self.identities.add(name.clone(), token, self.context.now))
    }

    /// Closes the connection that an identity still has, if any. To the others in its match, nobody has left.
    fn replace_older_connection(&mut self, identity: IdentityId) {
        let Some(holder) = self.identities.get(identity) else { return };
        let Some(older) = holder.peer else { return };
        if !matches!(holder.place, Place::Seated(..)) {
            self.stand_up(identity);
        }
        self.identities.disconnect(older, self.context.now);
        self.refuse(older, ErrorCode::Replaced.into());
    }

    /// Brings a player who has just come in back to their seat, or to the last one that they had.
    fn resume(&mut self, peer: PeerId) {
        self.repeat_pairing(peer);
        let Some(holder) = self.identities.behind(peer) else { return };
        let identity = holder.id;
        let seat = match holder.place {
            Place::Seated(id, seat) => Some((id, seat)),
            _ => self.context.store.last_seat(&holder.token),
        };
        if let Some((id, seat)) = seat
            && let Some((the_match, context)) = self.load_match(id)
        {
            the_match.sit_down(seat, peer, context);
            self.identities.set_place(identity, Place::Seated(id, seat));
            self.set_alarm(id);
            self.log_about(peer).in_scope(|| tracing::info!("came back"));
        }
        self.repeat_placing(peer);
    }
}
