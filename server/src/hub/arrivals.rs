//! Who comes and goes, and under which name.

use std::time::Duration;

use batalha_protocol::{EndReason, ErrorCode, Hello, Name, Refusal, ServerMessage, VERSION};
use serde_json::json;

use super::alarms::Alarm;
use super::identities::{IdentityId, Place};
use super::peer::{Peer, PeerId};
use super::state::Hub;
use crate::secret::{self, Digest};

const HELLO_TIME: Duration = Duration::from_secs(60);
/// On a full server, a newcomer has only this long to show that it holds a seat.
const HELLO_TIME_WHEN_FULL: Duration = Duration::from_secs(2);

impl Hub {
    pub(super) fn connect(&mut self, peer: PeerId) {
        let time = if self.peers.len() >= self.capacity.people { HELLO_TIME_WHEN_FULL } else { HELLO_TIME };
        self.alarms.set(Alarm::Hello(peer), self.context.now + time);
        self.peers.insert(peer, Peer::new(self.context.now));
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
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        let (identity, token) = match &hello.token {
            Some(token) => (self.admit_by_token(&name, Digest::of(token))?, token.clone()),
            None => self.admit_newcomer(&name, hello.key.as_deref())?,
        };
        self.replace_older_connection(identity);
        self.identities.connect(identity, peer, name.clone());
        self.newcomers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));

        let welcome = ServerMessage::Welcome { protocol: VERSION, name, token };
        if hello.welcome_last == Some(true) {
            self.resume(peer);
            self.context.mail.send(peer, &welcome);
        } else {
            self.context.mail.send(peer, &welcome);
            self.resume(peer);
        }
        Ok(())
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
        if let Ok(identity) = self.identity(peer) {
            self.go_away(identity.id, peer);
        }
        self.peers.remove(&peer);
        self.newcomers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));
        self.context.mail.close(peer);
    }

    /// Keeps the identity and its seat if it is playing, and otherwise frees its name.
    fn go_away(&mut self, identity: IdentityId, peer: PeerId) {
        let playing = self.identities.get(identity).and_then(|holder| self.playing_seat(holder));
        if playing.is_some() {
            self.log_about(peer).in_scope(|| tracing::info!("lost the connection"));
        }
        match playing {
            Some((id, seat)) if self.context.grace_time != Some(Duration::ZERO) => self.vacate(id, seat),
            Some((id, seat)) => {
                self.drop_out(id, &[seat], EndReason::Abandoned);
                self.stand_up(identity);
            }
            None => self.stand_up(identity),
        }
        self.identities.disconnect(peer);
        self.forget_if_unneeded(identity);
    }

    /// Gives a free name a new identity, and returns it with its token.
    fn admit_newcomer(&mut self, name: &Name, key: Option<&str>) -> Result<(IdentityId, String), Refusal> {
        if self.identities.named(&name.folded()).is_some() {
            return Err(ErrorCode::NameTaken.into());
        }
        let registered = self.context.store.key(&name.folded());
        if registered.is_some() && registered != key.map(Digest::of) {
            return Err(ErrorCode::BadKey.into());
        }
        let token = secret::generate()?;
        Ok((self.let_in(name, Digest::of(&token))?, token))
    }

    fn admit_by_token(&mut self, name: &Name, token: Digest) -> Result<IdentityId, ErrorCode> {
        let folded = name.folded();
        match self.identities.named(&folded) {
            Some(holder) if holder.token == token => Ok(holder.id),
            _ if !self.context.store.has_identity(&token, &folded) => Err(ErrorCode::BadToken),
            Some(_) => Err(ErrorCode::NameTaken),
            None => match self.context.store.last_seat(&token) {
                // Its client would wait for ever for that match.
                Some((id, _)) if self.set_aside.contains(&id) => Err(ErrorCode::BadToken),
                _ => self.let_in(name, token),
            },
        }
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
    }
}
