//! Who comes and goes, and under which name.

use batalha_protocol::{EndReason, ErrorCode, Hello, Name, Refusal, ServerMessage, VERSION};

use super::alarms::Alarm;
use super::peer::{Place, Player};
use super::{Hub, PeerId, secret};

impl Hub {
    pub(super) fn hello(&mut self, peer: PeerId, hello: &Hello) -> Result<(), Refusal> {
        if self.player(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("this connection has said `hello` already"));
        }
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        if self.online.contains_key(&name.folded()) {
            return Err(ErrorCode::NameTaken.into());
        }
        let token = secret::generate().map_err(|error| ErrorCode::ShuttingDown.because(error))?;
        self.mail.send(peer, &ServerMessage::Welcome { protocol: VERSION, name: name.clone(), token });
        self.alarms.cancel(Alarm::Hello(peer));
        self.online.insert(name.folded(), peer);
        self.peers.entry(peer).or_default().player = Some(Player { name, place: Place::Nowhere });
        Ok(())
    }

    pub(super) fn disconnect(&mut self, peer: PeerId) {
        if let Ok((id, seat)) = self.playing_seat(peer) {
            self.drop_out(id, &[seat], EndReason::Abandoned);
        }
        self.stand_up(peer);
        if let Some(player) = self.peers.remove(&peer).and_then(|state| state.player) {
            self.online.remove(&player.name.folded());
        }
        self.alarms.cancel(Alarm::Hello(peer));
        self.mail.close(peer);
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
