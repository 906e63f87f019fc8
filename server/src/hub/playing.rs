//! A match being played: moves, drop-outs, and tidying up after each.

use batalha_protocol::{Answer, EndReason, ErrorCode, MatchId, Refusal, Seat};

use super::peer::Place;
use super::{Hub, PeerId};

impl Hub {
    pub(super) fn answer(&mut self, peer: PeerId, answer: &Answer) -> Result<(), Refusal> {
        let (id, seat) = self.playing_seat(peer)?;
        if let Some(room) = self.rooms.get_mut(&id) {
            room.play(seat, answer, &mut self.mail)?;
        }
        self.settle(id);
        Ok(())
    }

    pub(super) fn forfeit(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let (id, seat) = self.playing_seat(peer)?;
        self.drop_out(id, &[seat], EndReason::Forfeit);
        Ok(())
    }

    pub(super) fn drop_out(&mut self, id: MatchId, seats: &[Seat], reason: EndReason) {
        if let Some(room) = self.rooms.get_mut(&id) {
            room.drop_out(seats, reason, &mut self.mail);
        }
        self.settle(id);
    }

    /// The seat in which `peer` has something at stake.
    pub(super) fn playing_seat(&self, peer: PeerId) -> Result<(MatchId, Seat), Refusal> {
        match self.player(peer)?.place {
            Place::Seated(id, seat) if self.rooms.get(&id).is_some_and(|room| room.is_playing(seat)) => {
                Ok((id, seat))
            }
            _ => Err(ErrorCode::OutOfPlace.because("this player is not playing a match")),
        }
    }

    /// Frees whatever a room that has changed no longer needs.
    pub(super) fn settle(&mut self, id: MatchId) {
        let Some(room) = self.rooms.get_mut(&id).filter(|room| room.is_over()) else { return };
        if let Some(code) = room.take_code() {
            self.lobby.free_code(&code);
        }
        if room.is_empty() {
            self.rooms.remove(&id);
        }
    }
}
