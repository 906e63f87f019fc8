//! How a match moves on: each step is stored, then told, then followed by the requests that it leads to.

use batalha_protocol::hosting::Authority;
use batalha_protocol::{
    Answer, EndReason, Ending, ErrorCode, Event, Move, Numbered, Seat, ServerMessage, to_line, write_line,
};
use batalha_rules::Score;

use super::state::{Live, Match};
use crate::hub::context::{Context, PeerId};
use crate::store::{RowId, Step};

/// Few moves add more bytes than this to a log.
const USUAL_STEP: usize = 256;

/// What the step that ends a match hands to the hub.
pub struct MatchOutcome {
    pub ending: Ending,
    /// By seat, or empty if the rules count it for nobody.
    pub scores: Vec<Score>,
    /// Its stored steps, which its whole log now replaces.
    pub steps: Vec<RowId>,
    pub is_void: bool,
    /// The seats that answered no request at all.
    pub unanswered: Vec<Seat>,
}

/// The rules disagree with a stored step.
pub struct BrokenMatch;

impl Match {
    /// Seats the `people`, each with their connection unless they are away, and starts the match.
    #[must_use]
    pub fn begin(
        &mut self,
        people: &[(Seat, Option<PeerId>)],
        context: &mut Context,
    ) -> Option<MatchOutcome> {
        // Absences come first, so that those who are here are told of them as they sit down.
        for (seat, _) in people.iter().filter(|(_, peer)| peer.is_none()) {
            self.seats[seat.index()].start_absence(context.game_time(), context);
        }
        for &(seat, peer) in people {
            if let Some(peer) = peer {
                self.sit_down(seat, peer, context);
            }
        }
        self.stop_if_outage(context);
        let live = self.live.as_mut()?;
        let events = live.game.begin(&mut live.dice);
        if events.is_empty() {
            self.update_requests(context);
            return None;
        }
        self.take_step(None, None, events, context)
    }

    pub fn play(
        &mut self,
        seat: Seat,
        answer: &Answer,
        context: &mut Context,
    ) -> Result<Option<MatchOutcome>, ErrorCode> {
        let (Some(live), Some(state)) = (&mut self.live, self.seats.get_mut(seat.index())) else {
            return Err(ErrorCode::OutOfPlace);
        };
        state.check_answer(answer.id)?;
        let events = live.game.play(seat, &answer.play, &mut live.dice)?;
        state.close_request(context);
        state.has_answered = true;
        let secret = if events.is_empty() { Some(answer.play.clone()) } else { None };
        Ok(self.take_step(Some(seat), secret, events, context))
    }

    #[must_use]
    pub fn drop_out(
        &mut self,
        seats: &[Seat],
        reason: EndReason,
        by: Option<Authority>,
        context: &mut Context,
    ) -> Option<MatchOutcome> {
        let events = self.live.as_mut()?.game.drop_out(seats, reason);
        if let (Some(by), Some(Event::Ended(_))) = (by, events.last()) {
            self.tell_all_but(None, to_line(&ServerMessage::Verdict { by }).as_bytes(), context);
        }
        self.take_step(None, None, events, context)
    }

    /// Goes through a stored match's steps again. It ends with every person away.
    pub fn retrace(&mut self, steps: Vec<(RowId, Step)>, context: &mut Context) -> Result<(), BrokenMatch> {
        self.update_requests(context);
        for (id, step) in steps {
            let live = self.live.as_mut().ok_or(BrokenMatch)?;
            retrace_step(live, &step)?;
            live.steps.push(id);
            self.log.push(step.lines.as_bytes());
            if let Some(seat) = step.mover {
                let state = self.seats.get_mut(seat.index()).ok_or(BrokenMatch)?;
                state.close_request(context);
                state.has_answered = true;
            }
            self.update_requests(context);
        }
        if self.live.as_ref().is_none_or(|live| live.game.is_over()) {
            return Err(BrokenMatch);
        }
        for seat in Seat::all(self.seats.len()) {
            if self.is_playing(seat) && !self.is_computer(seat) {
                self.seats[seat.index()].start_absence(context.game_time(), context);
            }
        }
        self.stop_if_outage(context);
        Ok(())
    }

    fn take_step(
        &mut self,
        mover: Option<Seat>,
        secret: Option<Move>,
        events: Vec<Event>,
        context: &mut Context,
    ) -> Option<MatchOutcome> {
        let live = self.live.as_mut()?;
        let mut lines = Vec::with_capacity(USUAL_STEP);
        let ending = if let Some(Event::Ended(ending)) = events.last() { Some(ending.clone()) } else { None };
        for event in events {
            live.last_seq += 1;
            write_line(&mut lines, &Numbered { event, seq: live.last_seq });
        }

        let mut outcome = None;
        if let Some(ending) = ending {
            outcome = self.end(ending, context);
        } else {
            let step = Step { mover, secret, lines: lines.as_slice() };
            live.steps.extend(context.store.add_step(self.info.id, &step));
        }
        self.log.push(&lines);
        self.tell_all_but(None, &lines, context);
        self.update_requests(context);
        outcome
    }

    fn end(&mut self, ending: Ending, context: &mut Context) -> Option<MatchOutcome> {
        let live = self.live.take()?;
        self.winners = ending.winners.clone();
        self.open_offer(ending.reason, context);
        Some(MatchOutcome {
            ending,
            scores: live.game.scores().unwrap_or_default(),
            steps: live.steps,
            is_void: false,
            unanswered: self
                .numbered_seats()
                .filter(|(_, state)| !state.has_answered)
                .map(|(seat, _)| seat)
                .collect(),
        })
    }

    /// Gives each seat that owes a move a request, and closes those of the others.
    fn update_requests(&mut self, context: &mut Context) {
        for seat in Seat::all(self.seats.len()) {
            let question = self.question(seat);
            let state = &mut self.seats[seat.index()];
            match question {
                Some(_) if state.open_request_id().is_some() => {}
                Some(question) => {
                    let request = state.open_request(context);
                    if state.is_computer() {
                        self.new_for_computer.push((seat, request));
                    } else {
                        self.send_request(seat, question, context);
                    }
                    let state = &self.seats[seat.index()];
                    if state.turn_ends_absence() {
                        let presence = to_line(&state.presence(seat, context));
                        self.tell_all_but(None, presence.as_bytes(), context);
                    }
                }
                None => state.close_request(context),
            }
        }
    }
}

fn retrace_step(live: &mut Live, step: &Step) -> Result<(), BrokenMatch> {
    if let Some(secret) = &step.secret {
        let mover = step.mover.ok_or(BrokenMatch)?;
        let events = live.game.play(mover, secret, &mut live.dice).map_err(|_| BrokenMatch)?;
        if !events.is_empty() {
            return Err(BrokenMatch);
        }
    }
    for line in step.lines.lines() {
        let Numbered { event, seq } = serde_json::from_str(line).map_err(|_| BrokenMatch)?;
        live.last_seq += 1;
        if seq != live.last_seq || live.game.follow(&event).is_err() {
            return Err(BrokenMatch);
        }
    }
    Ok(())
}
