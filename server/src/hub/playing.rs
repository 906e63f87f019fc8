//! A match being played: moves, clocks and drop-outs.

use std::collections::hash_map::Entry;
use std::time::Instant;

use batalha_protocol::{Answer, EndReason, ErrorCode, MatchId, Refusal, Seat};

use super::alarms::Alarm;
use super::computer_turns::{ComputerMove, ComputerTurn};
use super::context::Context;
use super::identities::Place;
use super::matches::{Match, MatchOutcome};
use super::peer::PeerId;
use super::state::Hub;

fn not_playing() -> Refusal {
    ErrorCode::OutOfPlace.because("this player is not playing a match")
}

impl Hub {
    pub(super) fn answer(&mut self, peer: PeerId, answer: &Answer) -> Result<(), Refusal> {
        let Place::Seated(id, seat) = self.identity(peer)?.place else { return Err(not_playing()) };
        self.play(id, seat, answer)
    }

    pub(super) fn forfeit(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let (id, seat) = self.playing_seat(self.identity(peer)?).ok_or_else(not_playing)?;
        self.drop_out(id, &[seat], EndReason::Forfeit);
        Ok(())
    }

    /// The next move that the computer owes. Each is given once, and its answer goes to `play_computer_move`.
    pub fn next_computer_turn(&mut self) -> Option<ComputerTurn> {
        while let Some((id, seat)) = self.context.computer_queue.pop() {
            if let Some(turn) = self.matches.get(&id).and_then(|the_match| the_match.computer_turn(seat)) {
                return Some(turn);
            }
        }
        None
    }

    pub fn play_computer_move(&mut self, computer_move: ComputerMove, now: Instant) {
        self.context.now = now;
        let ComputerMove { id, seat, request, play } = computer_move;
        // The match may have ended while the computer thought.
        if !self.matches.get(&id).is_some_and(|the_match| the_match.is_asking(seat, request)) {
            return;
        }
        let was_played = play.is_some_and(|play| self.play(id, seat, &Answer { play, id: None }).is_ok());
        if !was_played {
            // It has no clock, so its opponent would wait for ever.
            tracing::error!(id, %seat, "the computer found no legal move, and forfeits");
            self.drop_out(id, &[seat], EndReason::Forfeit);
        }
    }

    pub(super) fn check_clocks(&mut self, id: MatchId) {
        match self.matches.get(&id).and_then(|the_match| the_match.out_of_time(self.context.now)) {
            Some((seats, reason)) => self.drop_out(id, &seats, reason),
            None => self.set_alarm(id),
        }
    }

    pub(super) fn drop_out(&mut self, id: MatchId, seats: &[Seat], reason: EndReason) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            let outcome = the_match.drop_out(seats, reason, &mut self.context);
            self.after_step(id, outcome);
        }
    }

    /// Takes a person out of a seat. While they have something at stake, it is kept for them.
    pub(super) fn vacate(&mut self, id: MatchId, seat: Seat) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            the_match.vacate(seat, &mut self.context);
        }
        self.set_alarm(id);
        self.unload_if_done(id);
    }

    pub(super) fn after_step(&mut self, id: MatchId, outcome: Option<MatchOutcome>) {
        self.free_names_no_longer_playing(id);
        match outcome {
            Some(outcome) => {
                self.record_outcome(id, outcome);
                self.unload_if_done(id);
            }
            None => self.set_alarm(id),
        }
    }

    pub(super) fn set_alarm(&mut self, id: MatchId) {
        if let Some(deadline) = self.matches.get(&id).and_then(Match::next_deadline) {
            self.alarms.set(Alarm::Match(id), deadline);
        }
    }

    /// Match `id`, fetched from the store if everyone had left it.
    pub(super) fn load_match(&mut self, id: MatchId) -> Option<(&mut Match, &mut Context)> {
        let the_match = match self.matches.entry(id) {
            Entry::Occupied(loaded) => loaded.into_mut(),
            Entry::Vacant(place) => place.insert(Match::finished(id, self.context.store.finished(id)?)),
        };
        Some((the_match, &mut self.context))
    }

    /// Leaves a match to the store, once it has ended and everyone has gone.
    pub(super) fn unload_if_done(&mut self, id: MatchId) {
        if self.matches.get(&id).is_some_and(|the_match| the_match.is_over() && the_match.is_empty()) {
            self.matches.remove(&id);
        }
    }

    fn play(&mut self, id: MatchId, seat: Seat, answer: &Answer) -> Result<(), Refusal> {
        let the_match = self.matches.get_mut(&id).filter(|found| !found.is_over()).ok_or_else(not_playing)?;
        let outcome = the_match.play(seat, answer, &mut self.context)?;
        self.after_step(id, outcome);
        Ok(())
    }

    fn free_names_no_longer_playing(&mut self, id: MatchId) {
        let Some(the_match) = self.matches.get_mut(&id) else { return };
        for (seat, name) in the_match.release_absentees() {
            if let Some(identity) = self.identities.named(&name.folded())
                && identity.place == Place::Seated(id, seat)
            {
                self.identities.remove(identity.id);
            }
        }
    }
}
