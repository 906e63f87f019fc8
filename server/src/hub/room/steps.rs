//! How a match moves on: each step is stored, then told, then followed by the requests that it leads to.

use batalha_protocol::{Answer, EndReason, ErrorCode, Event, Move, Numbered, Seat, write_line};

use super::Room;
use crate::hub::context::Context;
use crate::store::{Step, StepId};

/// Few moves add more bytes than this to a log.
const USUAL_STEP: usize = 256;
/// Logs are most of a server's memory, so they grow by this much rather than doubling.
const LOG_GROWTH: usize = 1024;

impl Room {
    /// Starts the match, once its players are seated.
    pub fn begin(&mut self, context: &mut Context) {
        match self.live.as_mut().map(|live| live.game.begin(&mut live.dice)) {
            Some(events) if !events.is_empty() => self.take_step(None, None, events, context),
            _ => self.ask(context),
        }
    }

    pub fn play(&mut self, seat: Seat, answer: &Answer, context: &mut Context) -> Result<(), ErrorCode> {
        let (live, chair) =
            self.live.as_mut().zip(self.chairs.get_mut(seat.index())).ok_or(ErrorCode::OutOfPlace)?;
        chair.check_answer(answer.id)?;
        let events = live.game.play(seat, &answer.play, &mut live.dice)?;
        chair.close_request();
        let secret = events.is_empty().then(|| answer.play.clone());
        self.take_step(Some(seat), secret, events, context);
        Ok(())
    }

    pub fn drop_out(&mut self, seats: &[Seat], reason: EndReason, context: &mut Context) {
        if let Some(live) = &mut self.live {
            let events = live.game.drop_out(seats, reason);
            self.take_step(None, None, events, context);
        }
    }

    /// Goes through a stored match's steps again. Gives `None` if the rules disagree with one.
    pub fn retrace(&mut self, steps: Vec<(StepId, Step)>, context: &mut Context) -> Option<()> {
        self.ask(context);
        for (id, Step { mover, secret, lines }) in steps {
            let live = self.live.as_mut()?;
            if let Some(play) = secret {
                live.game.play(mover?, &play, &mut live.dice).ok().filter(Vec::is_empty)?;
            }
            for line in lines.lines() {
                let Numbered { event, seq } = serde_json::from_str(line).ok()?;
                live.last_seq += 1;
                live.game.follow(&event).ok().filter(|()| seq == live.last_seq)?;
            }
            live.steps.push(id);
            self.log.extend_from_slice(lines.as_bytes());
            if let Some(seat) = mover {
                self.chairs.get_mut(seat.index())?.close_request();
            }
            self.ask(context);
        }
        let game = &self.live.as_ref().filter(|live| !live.game.is_over())?.game;
        let playing =
            Seat::all(self.chairs.len()).zip(&mut self.chairs).filter(|&(seat, _)| game.is_playing(seat));
        playing.for_each(|(_, chair)| chair.start_absence(context));
        Some(())
    }

    fn take_step(
        &mut self,
        mover: Option<Seat>,
        secret: Option<Move>,
        events: Vec<Event>,
        context: &mut Context,
    ) {
        let Some(live) = &mut self.live else { return };
        let start = self.log.len();
        if self.log.capacity() - start < USUAL_STEP {
            self.log.reserve_exact(LOG_GROWTH);
        }
        for event in events {
            live.last_seq += 1;
            write_line(&mut self.log, &Numbered { event, seq: live.last_seq });
        }

        if live.game.is_over() {
            self.finish(context);
        } else {
            live.steps.extend(
                context.store.add_step(self.info.id, &Step { mover, secret, lines: &self.log[start..] }),
            );
        }
        self.players().for_each(|peer| context.mail.send_lines(peer, &self.log[start..]));
        self.watchers().for_each(|peer| context.mail.send_to_watcher(peer, &self.log[start..]));
        self.ask(context);
    }

    /// Stores the log and the scores in one transaction, so that a result counts exactly once.
    fn finish(&mut self, context: &mut Context) {
        let Some(live) = self.live.take() else { return };
        let (id, table) = (self.info.id, &self.info.table);
        context.store.finish_match(id, table, &self.log, &live.steps);
        for (name, score) in table.players.iter().zip(live.game.scores().unwrap_or_default()) {
            context.store.add_score(table.options.game(), name, score);
        }
        self.deserted = self.chairs.iter().any(|chair| chair.peer.is_none());
        tracing::info!(id, "match ended");
    }

    /// Gives each seat that owes a move a request, and closes those of the others.
    fn ask(&mut self, context: &mut Context) {
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            let Some(question) = self.live.as_ref().and_then(|live| live.game.question(seat)) else {
                chair.close_request();
                continue;
            };
            if chair.open_request(context)
                && let Some((peer, request)) = chair.peer.zip(chair.request(question, context))
            {
                context.mail.send(peer, &request);
            }
        }
    }
}
