//! Who comes and goes, and under which name.

use std::time::Duration;

use batalha_protocol::{
    EndReason, ErrorCode, Folded, Hello, MatchId, Name, Refusal, Seat, ServerMessage, VERSION,
};

use super::alarms::Alarm;
use super::peer::{Place, Player};
use super::{Hub, PeerId};
use crate::secret::{self, Digest};

impl Hub {
    pub(super) fn hello(&mut self, peer: PeerId, hello: &Hello) -> Result<(), Refusal> {
        if self.player(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("this connection has said `hello` already"));
        }
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        let folded = name.folded();
        let (token, seat) = match &hello.token {
            Some(token) => (token.clone(), self.admit_holder(&folded, &Digest::of(token))?),
            None => {
                self.admit_newcomer(&folded, hello.key.as_deref())?;
                (secret::generate()?, None)
            }
        };
        let player = Player { name: name.clone(), token: Digest::of(&token), place: Place::Nowhere };
        self.peers.entry(peer).or_default().player = Some(player);
        self.alarms.cancel(Alarm::Hello(peer));
        self.context.mail.send(peer, &ServerMessage::Welcome { protocol: VERSION, name, token });
        let taken_over = self.online.get(&folded).copied().and_then(|older| self.replace(older));
        self.away.remove(&folded);
        self.online.insert(folded, peer);
        if let Some((id, seat)) = taken_over.or(seat) {
            self.resume(peer, id, seat);
        }
        Ok(())
    }

    pub(super) fn disconnect(&mut self, peer: PeerId) {
        let name = self.player(peer).map(|player| player.name.folded());
        if let (Ok(name), Ok((id, seat))) = (&name, self.playing_seat(peer)) {
            if self.context.grace_time == Some(Duration::ZERO) {
                self.drop_out(id, &[seat], EndReason::Abandoned);
            } else {
                self.away.insert(name.clone(), (id, seat));
            }
        }
        self.stand_up(peer);
        if let Ok(name) = name {
            self.online.remove(&name);
        }
        self.peers.remove(&peer);
        self.alarms.cancel(Alarm::Hello(peer));
        self.context.mail.close(peer);
    }

    fn admit_newcomer(&mut self, name: &Folded, key: Option<&str>) -> Result<(), ErrorCode> {
        if self.online.contains_key(name) || self.away.contains_key(name) {
            return Err(ErrorCode::NameTaken);
        }
        match self.context.store.key(name) {
            Some(registered) if Some(registered) != key.map(Digest::of) => Err(ErrorCode::BadKey),
            _ => Ok(()),
        }
    }

    /// Checks a token, and returns the seat to bring its holder back to.
    fn admit_holder(&mut self, name: &Folded, token: &Digest) -> Result<Option<(MatchId, Seat)>, ErrorCode> {
        let ticket = self.context.store.ticket(token, name);
        let online =
            self.online.get(name).and_then(|&peer| self.player(peer).ok()).map(|player| player.token);
        let seat = ticket.as_ref().map(|ticket| (ticket.id, ticket.seat));
        if online != Some(*token) {
            seat.ok_or(ErrorCode::BadToken)?;
            if online.is_some() || self.away.get(name).is_some_and(|&kept| Some(kept) != seat) {
                return Err(ErrorCode::NameTaken);
            }
        }
        Ok(seat.filter(|_| ticket.is_some_and(|ticket| !ticket.dismissed)))
    }

    /// Closes a connection whose token has come again, and returns its seat. To the other players, nobody has left.
    fn replace(&mut self, older: PeerId) -> Option<(MatchId, Seat)> {
        let mut seat = None;
        if let Ok(&Player { place: Place::Seated(id, taken), .. }) = self.player(older) {
            seat = Some((id, taken));
            self.set_place(older, Place::Nowhere);
        }
        self.refuse(older, ErrorCode::Replaced.into());
        seat
    }

    fn resume(&mut self, peer: PeerId, id: MatchId, seat: Seat) {
        if let Some((room, context)) = self.load_room(id) {
            room.seat(seat, peer, context);
            self.set_place(peer, Place::Seated(id, seat));
            self.settle(id);
        }
    }

    pub(super) fn player(&self, peer: PeerId) -> Result<&Player, ErrorCode> {
        self.peers.get(&peer).and_then(|state| state.player.as_ref()).ok_or(ErrorCode::HelloFirst)
    }

    /// Notes where a player is now, and returns where they were.
    pub(super) fn set_place(&mut self, peer: PeerId, place: Place) -> Place {
        let player = self.peers.get_mut(&peer).and_then(|state| state.player.as_mut());
        player.map_or(Place::Nowhere, |player| std::mem::replace(&mut player.place, place))
    }
}
