//! A match being played: moves, clocks and drop-outs.

use std::collections::hash_map::Entry;
use std::time::Instant;

use batalha_protocol::hosting::Authority;
use batalha_protocol::{Answer, EndReason, ErrorCode, MatchId, Refusal, Seat};

use super::alarms::Alarm;
use super::computer_turns::{ComputerMove, ComputerTurn};
use super::context::Context;
use super::identities::{IdentityId, Place};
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
        self.context.computer_queue.next(|from, (id, seat, request)| {
            self.matches
                .get(&id)
                .filter(|the_match| the_match.is_asking(seat, request))?
                .computer_turn(seat, from)
        })
    }

    pub fn play_computer_move(&mut self, computer_move: ComputerMove, now: Instant) {
        self.context.now = now;
        let ComputerMove { id, seat, request, play, from } = computer_move;
        self.context.computer_queue.finish(from);
        // The match may have ended while the computer thought.
        if !self.matches.get(&id).is_some_and(|the_match| the_match.is_asking(seat, request)) {
            return;
        }
        let was_played = play.is_some_and(|play| self.play(id, seat, &Answer { play, id: None }).is_ok());
        if !was_played {
            // It has no clock, so its opponent would wait for ever.
            tracing::error!("match" = id, %seat, "the computer found no legal move, and forfeits");
            self.drop_out(id, &[seat], EndReason::Forfeit);
        }
    }

    pub(super) fn drop_out(&mut self, id: MatchId, seats: &[Seat], reason: EndReason) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            let outcome = the_match.drop_out(seats, reason, None, &mut self.context);
            self.after_step(id, outcome);
        }
    }

    /// Forfeits for a seat, on a host's order.
    pub(super) fn rule_out(&mut self, id: MatchId, seat: Seat) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            let outcome =
                the_match.drop_out(&[seat], EndReason::Forfeit, Some(Authority::Host), &mut self.context);
            self.after_step(id, outcome);
        }
    }

    /// Ends a match that is being played, so that it counts for nobody.
    pub(super) fn void_in_play(&mut self, id: MatchId, by: Authority) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            let seats: Vec<Seat> = Seat::all(the_match.info().table.players.len()).collect();
            let outcome = the_match.drop_out(&seats, EndReason::Abandoned, Some(by), &mut self.context);
            self.after_step(id, outcome.map(|outcome| MatchOutcome { is_void: true, ..outcome }));
        }
    }

    /// Drops every seat out together, the computer's too, so that nobody wins by it.
    pub(super) fn abandon(&mut self, id: MatchId) {
        let count = self.matches.get(&id).map_or(0, |the_match| the_match.info().table.players.len());
        self.drop_out(id, &Seat::all(count).collect::<Vec<_>>(), EndReason::Abandoned);
    }

    /// Takes a person out of a seat. While they have something at stake, it is kept for them.
    pub(super) fn vacate(&mut self, id: MatchId, seat: Seat) {
        if let Some(the_match) = self.matches.get_mut(&id) {
            the_match.vacate(seat, &mut self.context);
        }
        self.set_alarm(id);
        self.unload_if_done(id);
        self.stop_if_pointless(id);
    }

    pub(super) fn after_step(&mut self, id: MatchId, outcome: Option<MatchOutcome>) {
        let released = self
            .matches
            .get_mut(&id)
            .map(|the_match| the_match.release_absentees(&self.context))
            .unwrap_or_default();
        match outcome {
            Some(outcome) => {
                self.record_outcome(id, outcome);
                self.unload_if_done(id);
            }
            None => self.set_alarm(id),
        }
        for name in &released {
            if let Some(identity) = self.identities.named(&name.folded()) {
                self.forget_if_unneeded(identity.id);
            }
        }
        if !released.is_empty() {
            self.stop_if_pointless(id);
        }
    }

    /// Frees the name of someone who is away, unless something is kept for them.
    pub(super) fn forget_if_unneeded(&mut self, identity: IdentityId) {
        if let Some(holder) = self.identities.get(identity)
            && holder.peer.is_none()
            && !holder.is_entrant
            && self.playing_seat(holder).is_none()
        {
            self.identities.remove(identity);
        }
    }

    pub(super) fn set_alarm(&mut self, id: MatchId) {
        if let Some(deadline) = self.matches.get(&id).and_then(Match::next_deadline) {
            self.game_alarms.set(Alarm::Match(id), deadline);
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

    /// The computer does not race on alone for nothing, or one player could keep it busy with any number of races.
    fn stop_if_pointless(&mut self, id: MatchId) {
        if let Some(the_match) = self.matches.get(&id)
            && !the_match.is_over()
            && the_match.is_empty()
            && the_match.absentees().next().is_none()
            && self.ranked_seats(the_match).is_empty()
        {
            self.abandon(id);
        }
    }
}
