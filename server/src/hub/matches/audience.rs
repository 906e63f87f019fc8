//! Who is at a match: arriving, going away, watching, and staying for a rematch.

use batalha_protocol::{ErrorCode, Name, Seat, ServerMessage, VERSION};

use super::seat::{Occupant, SeatState};
use super::state::Match;
use crate::hub::context::Context;
use crate::hub::peer::PeerId;

impl Match {
    /// Puts `peer` in its seat, and tells it all that it needs to play on.
    pub fn sit_down(&mut self, seat: Seat, peer: PeerId, context: &mut Context) {
        let question = self.question(seat);
        let Some(state) = self.seats.get_mut(seat.index()) else { return };
        let was_away = state.is_away();
        state.end_absence();
        state.occupant = Occupant::Person(Some(peer));
        context.mail.send(peer, &ServerMessage::Matched { info: self.info.clone(), seat });
        context.mail.send_lines(peer, &self.log);
        if let Some(question) = question {
            state.send_request(question, context);
        }
        if was_away {
            self.tell_presence(seat, context);
        }
        self.tell_absences(peer, context);
    }

    /// Takes a person out of their seat. While they have something at stake, it is kept for them.
    pub fn vacate(&mut self, seat: Seat, context: &mut Context) {
        let is_playing = self.is_playing(seat);
        let Some(state) = self.seats.get_mut(seat.index()) else { return };
        state.occupant = Occupant::Person(None);
        if is_playing {
            state.start_absence(context);
            self.tell_presence(seat, context);
        } else if self.is_over() {
            self.call_rematch_off(context);
        }
    }

    /// Notes that `seat` wants a rematch. Once every person does, empties the seats and returns who was in them.
    pub fn ask_rematch(
        &mut self,
        seat: Seat,
        context: &mut Context,
    ) -> Result<Option<Vec<Occupant>>, ErrorCode> {
        if !self.allows_rematch {
            return Err(ErrorCode::OpponentLeft);
        }
        let Some(asker) = self.seats.get_mut(seat.index()).filter(|state| !state.wants_rematch) else {
            return Ok(None);
        };
        asker.wants_rematch = true;
        let asker = asker.peer();
        if self.seats.iter().any(|state| !state.wants_rematch && !state.is_computer()) {
            let others = self.players().filter(|&peer| Some(peer) != asker);
            context.mail.broadcast(others, &ServerMessage::RematchOffered { seat });
            return Ok(None);
        }
        let occupants = self.seats.iter().map(|state| state.occupant).collect();
        // Watchers may stay on here.
        self.seats.fill_with(|| SeatState::EMPTY);
        self.allows_rematch = false;
        Ok(Some(occupants))
    }

    pub fn add_watcher(&mut self, peer: PeerId, context: &mut Context) {
        self.watchers.insert(peer);
        context.mail.send(peer, &ServerMessage::Watching { info: self.info.clone(), protocol: VERSION });
        context.mail.send_lines(peer, &self.log);
        self.tell_absences(peer, context);
    }

    pub fn remove_watcher(&mut self, peer: PeerId) {
        self.watchers.remove(&peer);
    }

    /// The people for whom a seat is being kept.
    pub fn absentees(&self) -> impl Iterator<Item = (Seat, &Name)> {
        let away = self.numbered_seats().filter(|(_, state)| state.is_away());
        away.map(|(seat, _)| (seat, &self.info.table.players[seat.index()]))
    }

    /// Stops keeping the seats that have nothing at stake any more, and returns their names.
    pub fn release_absentees(&mut self) -> Vec<Name> {
        let mut released = Vec::new();
        for seat in Seat::all(self.seats.len()) {
            if self.seats[seat.index()].is_away() && !self.is_playing(seat) {
                self.seats[seat.index()].end_absence();
                released.push(self.info.table.players[seat.index()].clone());
            }
        }
        released
    }

    pub fn is_empty(&self) -> bool {
        self.audience().next().is_none()
    }

    /// Everyone who gets this match's events.
    pub fn audience(&self) -> impl Iterator<Item = PeerId> {
        self.players().chain(self.watchers())
    }

    pub fn watchers(&self) -> impl Iterator<Item = PeerId> {
        self.watchers.iter().copied()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PeerId> {
        self.seats.iter().filter_map(SeatState::peer)
    }

    fn call_rematch_off(&mut self, context: &mut Context) {
        self.allows_rematch = false;
        for state in self.seats.iter_mut().filter(|state| state.wants_rematch) {
            state.wants_rematch = false;
            if let Some(peer) = state.peer() {
                context.mail.send(peer, &ServerMessage::Error(ErrorCode::OpponentLeft.into()));
            }
        }
    }

    fn tell_presence(&self, seat: Seat, context: &mut Context) {
        let state = &self.seats[seat.index()];
        let presence = state.presence(seat, context);
        context.mail.broadcast(self.audience().filter(|&peer| Some(peer) != state.peer()), &presence);
    }

    fn tell_absences(&self, newcomer: PeerId, context: &mut Context) {
        for (seat, state) in self.numbered_seats().filter(|(_, state)| state.is_away()) {
            let presence = state.presence(seat, context);
            context.mail.send(newcomer, &presence);
        }
    }
}
