//! A match being played: moves, clocks, drop-outs, and tidying up after each.

use std::collections::hash_map::Entry;

use batalha_protocol::{Answer, EndReason, ErrorCode, MatchId, Refusal, Seat};

use super::alarms::Alarm;
use super::context::Context;
use super::peer::Place;
use super::room::Room;
use super::{Hub, PeerId};
use crate::store::Unfinished;

const NOT_PLAYING: &str = "this player is not playing a match";

impl Hub {
    pub(super) fn answer(&mut self, peer: PeerId, answer: &Answer) -> Result<(), Refusal> {
        let no_match = || ErrorCode::OutOfPlace.because(NOT_PLAYING);
        let Place::Seated(id, seat) = self.player(peer)?.place else { return Err(no_match()) };
        let room = self.rooms.get_mut(&id).filter(|room| !room.is_over()).ok_or_else(no_match)?;
        room.play(seat, answer, &mut self.context)?;
        self.settle(id);
        Ok(())
    }

    pub(super) fn forfeit(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let (id, seat) = self.playing_seat(peer)?;
        self.drop_out(id, &[seat], EndReason::Forfeit);
        Ok(())
    }

    pub(super) fn check_clocks(&mut self, id: MatchId) {
        match self.rooms.get(&id).and_then(|room| room.out_of_time(self.context.now)) {
            Some((seats, reason)) => self.drop_out(id, &seats, reason),
            None => self.settle(id),
        }
    }

    /// Brings a stored match back, with all its players away. Gives `None` if it makes no sense.
    pub(super) fn reopen(&mut self, stored: Unfinished) -> Option<()> {
        let Unfinished { id, setup, steps } = stored;
        if let Some(code) = &setup.code {
            self.lobby.reserve_code(code.clone(), setup.table.options.game());
        }
        let mut room = Room::new(id, setup, self.games.next_dice());
        room.retrace(steps, &mut self.context)?;
        self.away.extend(room.absentees().map(|(seat, name)| (name.folded(), (id, seat))));
        self.rooms.insert(id, room);
        self.playing.insert(id);
        self.settle(id);
        Some(())
    }

    pub(super) fn drop_out(&mut self, id: MatchId, seats: &[Seat], reason: EndReason) {
        if let Some(room) = self.rooms.get_mut(&id) {
            room.drop_out(seats, reason, &mut self.context);
        }
        self.settle(id);
    }

    /// The seat in which `peer` has something at stake.
    pub(super) fn playing_seat(&self, peer: PeerId) -> Result<(MatchId, Seat), Refusal> {
        match self.player(peer)?.place {
            Place::Seated(id, seat) if self.rooms.get(&id).is_some_and(|room| room.is_playing(seat)) => {
                Ok((id, seat))
            }
            _ => Err(ErrorCode::OutOfPlace.because(NOT_PLAYING)),
        }
    }

    /// After a room has changed: sets its alarm, and frees whatever it no longer needs.
    pub(super) fn settle(&mut self, id: MatchId) {
        let Some(room) = self.rooms.get_mut(&id) else { return };
        for name in room.release_absentees() {
            self.away.remove(&name.folded());
        }
        if let Some(deadline) = room.next_deadline() {
            self.alarms.set(Alarm::Room(id), deadline);
        }
        if room.is_over() {
            self.playing.remove(&id);
            self.alarms.cancel(Alarm::Room(id));
            if let Some(code) = room.take_code() {
                self.lobby.free_code(&code);
            }
            if room.is_empty() {
                self.rooms.remove(&id);
            }
        }
    }

    /// The room of match `id`, fetched from the store if everyone had left it. Call `settle` after using it.
    pub(super) fn load_room(&mut self, id: MatchId) -> Option<(&mut Room, &mut Context)> {
        let room = match self.rooms.entry(id) {
            Entry::Occupied(room) => room.into_mut(),
            Entry::Vacant(place) => place.insert(Room::finished(id, self.context.store.finished(id)?)),
        };
        Some((room, &mut self.context))
    }
}
