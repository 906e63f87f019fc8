//! Who comes and goes, and under which name.

use std::net::IpAddr;
use std::time::Duration;

use batalha_protocol::{EndReason, ErrorCode, Hello, Name, Refusal, ServerMessage, VERSION};
use serde_json::json;

use super::admission::Admission;
use super::alarms::Alarm;
use super::identities::{IdentityId, Place};
use super::peer::{Peer, PeerId};
use super::state::Hub;
use crate::secret::{self, Digest};

const HELLO_TIME: Duration = Duration::from_secs(60);
/// On a full server, a newcomer has only this long to show that it holds a seat.
const HELLO_TIME_WHEN_FULL: Duration = Duration::from_secs(2);

impl Hub {
    pub(super) fn connect(&mut self, peer: PeerId, from: IpAddr) {
        let time = if self.peers.len() >= self.capacity.people { HELLO_TIME_WHEN_FULL } else { HELLO_TIME };
        self.alarms.set(Alarm::Hello(peer), self.context.now + time);
        self.peers.insert(peer, Peer::new(from, self.context.now));
        self.newcomers.insert(peer);
        if self.peers.len() > self.capacity.connections
            && let Some(&oldest) = self.newcomers.first()
        {
            self.refuse(oldest, ErrorCode::ServerFull.into());
        }
    }

    pub(super) fn hello_is_late(&mut self, peer: PeerId) {
        let was_full =
            self.peers.get(&peer).is_some_and(|state| self.context.now < state.opened + HELLO_TIME);
        self.refuse(peer, if was_full { ErrorCode::ServerFull } else { ErrorCode::HelloTimeout }.into());
    }

    pub(super) fn hello(&mut self, peer: PeerId, hello: &Hello) -> Result<(), Refusal> {
        if self.identity(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("this connection has said `hello` already"));
        }
        let (name, admission) = self.admission(peer, hello)?;
        let (identity, token) = match admission {
            Admission::Holder(identity, token) => (identity, token),
            Admission::Heir => {
                let identity = match self.identities.named(&name.folded()) {
                    Some(holder) => holder.id,
                    None => self.let_in(&name, Digest([0; 32]))?,
                };
                (identity, self.hand_down(identity)?)
            }
            Admission::Newcomer(token) => {
                let token = token.map_or_else(secret::generate, Ok)?;
                (self.let_in(&name, Digest::of(&token))?, token)
            }
        };
        self.replace_older_connection(identity);
        if hello.leave == Some(true)
            && self.identities.get(identity).is_some_and(|holder| self.playing_seat(holder).is_none())
        {
            self.leave_for_good(identity);
        }
        self.identities.connect(identity, peer, name.clone());
        self.newcomers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));
        self.identities.set_role(identity, hello);
        self.context.wants_state.extend((hello.state == Some(true)).then_some(peer));
        self.note_visit(identity);

        let welcome = ServerMessage::Welcome { protocol: VERSION, name, token, key: None };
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
        Ok(())
    }

    /// A server that is locked later lets this name back in.
    pub(super) fn note_visit(&mut self, identity: IdentityId) {
        if let Some(identity) = self.identities.get(identity)
            && !identity.is_visitor
            && !identity.is_host
        {
            self.context.store.note_visit(&identity.name.folded(), self.context.date);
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
            self.note_visit(identity);
            self.go_away(identity, peer);
        }
        self.peers.remove(&peer);
        self.context.wants_state.remove(&peer);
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
                self.identities.disconnect(peer);
                self.drop_out(id, &[seat], EndReason::Abandoned);
                self.stand_up(identity);
            }
            None => self.stand_up(identity),
        }
        self.decline_challenges_to(identity);
        self.identities.disconnect(peer);
        self.forget_if_unneeded(identity);
    }

    /// Gives a new identity its room. Those who hold a seat have theirs already, so they always get back in.
    fn let_in(&mut self, name: &Name, token: Digest) -> Result<IdentityId, ErrorCode> {
        if self.identities.count() >= self.capacity.people {
            tracing::info!(player = name.as_str(), "the server is full; --max-connections raises its limit");
            let idler = self.next_to_make_way().ok_or(ErrorCode::ServerFull)?;
            self.refuse(
                idler,
                ErrorCode::ServerFull.because("this connection was silent longest, and made way"),
            );
        }
        Ok(self.identities.add(name.clone(), token))
    }

    /// Closes the connection that an identity still has, if any. To the others in its match, nobody has left.
    fn replace_older_connection(&mut self, identity: IdentityId) {
        let Some(holder) = self.identities.get(identity) else { return };
        let Some(older) = holder.peer else { return };
        if !matches!(holder.place, Place::Seated(..)) {
            self.stand_up(identity);
        }
        self.identities.disconnect(older);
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
            self.log_about(peer).in_scope(|| tracing::info!("came back"));
        }
        self.repeat_placing(peer);
    }
}
