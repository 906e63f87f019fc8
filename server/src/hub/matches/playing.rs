//! From a match's start to its end: sitting down, moves, and drop-outs.

use batalha_protocol::hosting::Authority;
use batalha_protocol::{Answer, EndReason, ErrorCode, MatchId, Name, Refusal, Seat};

use super::computer_turns::{ComputerMove, ComputerTurn};
use super::one::{Match, MatchOutcome};
use super::state::{MatchNews, Matches};
use crate::games::Games;
use crate::hub::context::{Context, PeerId};
use crate::hub::people::Place;
use crate::store::{Setup, Unfinished};

impl Matches {
    /// Starts a match that the store has numbered. Each of the `people` has their connection, unless they are away.
    pub fn start(
        &mut self,
        id: MatchId,
        setup: Setup,
        people: &[(Seat, Option<PeerId>)],
        games: &mut Games,
        context: &mut Context,
    ) {
        let players: Vec<_> = setup.table.players.iter().map(Name::as_str).collect();
        tracing::info!("match" = id, ?players, "match started");
        let mut started = Match::new(id, setup, games);
        let outcome = started.begin(people, context);
        self.add(started, outcome, context);
    }

    /// Brings a stored match back, with all its people away. `is_busy` says who is in another already.
    pub fn reopen(
        &mut self,
        Unfinished { id, setup, steps }: Unfinished,
        is_busy: impl Fn(&Name) -> bool,
        games: &mut Games,
        context: &mut Context,
    ) -> Result<(), String> {
        let mut reopened = Match::new(id, setup?, games);
        if reopened.retrace(steps, context).is_err() {
            let players: Vec<_> = reopened.info().table.players.iter().map(Name::as_str).collect();
            return Err(format!("the stored moves of {players:?} break the rules"));
        } else if let Some((_, name)) = reopened.absentees().find(|(_, name)| is_busy(name)) {
            return Err(format!("{:?} is in a later match", name.as_str()));
        }
        self.add(reopened, None, context);
        Ok(())
    }

    /// Puts `peer` back in a seat, and says whether that match is still kept.
    pub fn sit_down(&mut self, id: MatchId, seat: Seat, peer: PeerId, context: &mut Context) -> bool {
        let is_kept =
            self.load(id, context).map(|the_match| the_match.sit_down(seat, peer, context)).is_some();
        self.set_alarm(id, context);
        is_kept
    }

    /// Takes a person out of a seat. While they have something at stake, it is kept for them.
    pub fn leave_seat(&mut self, id: MatchId, seat: Seat, context: &mut Context) {
        if let Some(the_match) = self.loaded.get_mut(&id) {
            the_match.leave_seat(seat, context);
        }
        self.set_alarm(id, context);
        self.unload_if_done(id);
        self.abandon_if_only_the_computer_is_left(id, context);
    }

    /// The same for somebody whose connection has dropped. After the end, a rematch waits for them.
    pub fn drop_from_seat(&mut self, id: MatchId, seat: Seat, context: &mut Context) {
        match self.loaded.get_mut(&id).filter(|found| found.is_over()) {
            Some(ended) => ended.drop_from_ended(seat, context),
            None => return self.leave_seat(id, seat, context),
        }
        self.unload_if_done(id);
        self.set_alarm(id, context);
    }

    pub fn call_rematch_off(&mut self, id: MatchId, context: &mut Context) {
        match self.loaded.get_mut(&id) {
            Some(ended) => ended.call_rematch_off(context),
            None => context.store.drop_rematch_offer(id),
        }
        self.set_alarm(id, context);
    }

    pub fn stop_watching(&mut self, id: MatchId, peer: PeerId, context: &mut Context) {
        if let Some(watched) = self.loaded.get_mut(&id) {
            watched.remove_watcher(peer, context);
        }
        self.unload_if_done(id);
    }

    pub fn play(&mut self, place: Place, answer: &Answer, context: &mut Context) -> Result<(), Refusal> {
        let not_playing = || ErrorCode::OutOfPlace.because("this player is not playing a match");
        let Place::Seated(id, seat) = place else { return Err(not_playing()) };
        let the_match = self.loaded.get_mut(&id).filter(|found| !found.is_over()).ok_or_else(not_playing)?;
        let outcome = the_match.play(seat, answer, context)?;
        context.tally.moves += 1;
        self.after_step(id, outcome, context);
        Ok(())
    }

    /// The next move that the computer owes. Each is given once, and its answer goes to `play_computer_move`.
    pub fn next_computer_turn(&mut self) -> Option<ComputerTurn> {
        self.computer_queue.next(|from, (id, seat, request)| {
            self.loaded
                .get(&id)
                .filter(|the_match| the_match.is_asking(seat, request))?
                .computer_turn(seat, from)
        })
    }

    pub fn play_computer_move(
        &mut self,
        ComputerMove { id, seat, request, play, from }: ComputerMove,
        context: &mut Context,
    ) {
        self.computer_queue.finish(from);
        // The match may have ended while the computer thought.
        if !self.get(id).is_some_and(|the_match| the_match.is_asking(seat, request)) {
            return;
        }
        if play.is_none_or(|play| {
            self.play(Place::Seated(id, seat), &Answer { play, id: None }, context).is_err()
        }) {
            // It has no clock, so its opponent would wait for ever.
            tracing::error!("match" = id, %seat, "the computer found no legal move, and forfeits");
            self.forfeit((id, seat), None, context);
        }
    }

    /// `by` says whose doing it is, if it is not the player's own.
    pub fn forfeit(&mut self, (id, seat): (MatchId, Seat), by: Option<Authority>, context: &mut Context) {
        let outcome = self
            .loaded
            .get_mut(&id)
            .and_then(|found| found.drop_out(&[seat], EndReason::Forfeit, by, context));
        self.after_step(id, outcome, context);
    }

    pub fn drop_out(&mut self, id: MatchId, seats: &[Seat], reason: EndReason, context: &mut Context) {
        let outcome = self.loaded.get_mut(&id).and_then(|found| found.drop_out(seats, reason, None, context));
        self.after_step(id, outcome, context);
    }

    /// Drops every seat out together, the computer's too, so that nobody wins by it. If it is `voided_by` somebody,
    /// it does not even count for those who had finished a race.
    pub fn abandon(&mut self, id: MatchId, voided_by: Option<Authority>, context: &mut Context) {
        let Some(the_match) = self.loaded.get_mut(&id) else { return };
        let seats: Vec<Seat> = Seat::all(the_match.info().table.players.len()).collect();
        let outcome = the_match.drop_out(&seats, EndReason::Abandoned, voided_by, context);
        self.after_step(
            id,
            outcome.map(|outcome| MatchOutcome { is_void: voided_by.is_some(), ..outcome }),
            context,
        );
    }

    fn add(&mut self, the_match: Match, outcome: Option<MatchOutcome>, context: &mut Context) {
        let id = the_match.info().id;
        self.loaded.insert(id, Box::new(the_match));
        self.playing.insert(id);
        self.after_step(id, outcome, context);
    }

    fn after_step(&mut self, id: MatchId, outcome: Option<MatchOutcome>, context: &mut Context) {
        let Some(the_match) = self.loaded.get_mut(&id) else { return };
        for (seat, request) in the_match.new_for_computer.drain(..) {
            self.computer_queue.add(the_match.from, (id, seat, request));
        }
        let released = the_match.release_absentees(context);
        if let Some(outcome) = outcome {
            self.record_outcome(id, outcome, context);
            self.unload_if_done(id);
        }
        self.set_alarm(id, context);
        if !released.is_empty() {
            self.news.extend(released.into_iter().map(MatchNews::Released));
            self.abandon_if_only_the_computer_is_left(id, context);
        }
    }

    /// Otherwise one player could keep the computer busy with any number of races that count for nobody.
    fn abandon_if_only_the_computer_is_left(&mut self, id: MatchId, context: &mut Context) {
        if let Some(the_match) = self.get(id)
            && !the_match.is_over()
            && the_match.is_empty()
            && the_match.absentees().next().is_none()
            && self.ranked_seats(the_match).is_empty()
        {
            self.abandon(id, None, context);
        }
    }
}
