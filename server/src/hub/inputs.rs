//! What goes into the hub, and what comes out.

use std::time::Instant;

use batalha_protocol::hosting::SettingsChange;
use batalha_protocol::invitation::Route;
use batalha_protocol::{ClientMessage, ErrorCode, MatchId, Refusal};
use serde_json::json;

use super::context::{Alarm, Context, Letter, Origin, PeerId};
use super::matches::{Analysed, AnalysisTask, ComputerMove, ComputerTurn, Room};
use super::people::{CheckedPassword, PasswordCheck, Place};
use super::state::Hub;
use crate::error::ServerError;
use crate::secret;

/// After so many seconds switched off or asleep, the next class has come.
const LONG_DOWNTIME: i64 = 60 * 60;

/// Something that happened on a connection.
#[expect(clippy::large_enum_variant, reason = "nearly every input is a line, so a box would only add work")]
pub enum Input {
    Opened(Origin),
    Line {
        message: Result<ClientMessage, Refusal>,
        /// The line as it came, if the log is to show those that are refused.
        text: Option<Box<str>>,
    },
    Closed,
    /// It has become a WebSocket. Behind a proxy, that shows where it really comes from.
    Upgraded(Origin),
    /// How the packets of an invited peer travel now.
    Routed(Route),
    /// The peer reads more slowly than it is written to, or has caught up again.
    Lagging(bool),
    /// The peer has stopped reading, and its connection is closed.
    FellBehind,
}

impl Hub {
    pub fn handle(&mut self, peer: PeerId, input: Input, now: Instant) {
        self.context.now = now;
        match input {
            Input::Opened(from) => self.connect(peer, from),
            // What a peer had sent before the hub closed its connection counts for nothing.
            _ if self.context.connections.get(peer).is_none() => {}
            Input::Line { message, text } => self.handle_line(peer, message, text),
            Input::Closed => self.disconnect(peer),
            Input::Upgraded(from) => self.context.connections.note_origin(peer, from),
            Input::Routed(route) => {
                self.context.connections.note_route(peer, route);
                self.subscriptions.note_news(&mut self.context);
            }
            Input::Lagging(is_behind) => self.subscriptions.set_behind(peer, is_behind, &mut self.context),
            Input::FellBehind => {
                self.log_about(peer).in_scope(|| tracing::info!("dropped, because it has stopped reading"));
                self.disconnect(peer);
            }
        }
        self.settle();
    }

    /// Acts on every deadline that has passed.
    pub fn tick(&mut self, now: Instant) {
        self.context.now = now;
        while let Some(alarm) = self.context.pop_due_alarm() {
            let (people, context) = (&mut self.people, &mut self.context);
            match (alarm, &mut self.tournament) {
                (Alarm::Hello(peer), _) => {
                    self.refuse(peer, self.context.connections.why_too_late(peer, now).into())
                }
                (Alarm::Silence(peer), _) => self.check_silence(peer),
                (Alarm::Prune, _) => self.prune(),
                (Alarm::Challenge(challenger), _) => self.challenges.cancel(challenger, people, context),
                (Alarm::Match(id), _) => self.check_clocks(id),
                (Alarm::Break, Some(director)) => director.end_break(people, &mut self.matches, context),
                (Alarm::Forecast, Some(director)) => director.forecast(context),
                (Alarm::Break | Alarm::Forecast, None) => {}
                (Alarm::Publish, _) => self.publish(),
            }
            if !matches!(alarm, Alarm::Silence(_) | Alarm::Publish) {
                self.subscriptions.note_news(&mut self.context);
            }
            self.settle();
        }
    }

    /// Tells subscribers at once what they would otherwise hear of in a moment.
    pub fn publish_now(&mut self) {
        self.context.alarms.cancel(Alarm::Publish);
        self.publish();
    }

    /// When to call [`tick`](Hub::tick) next.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.context.next_deadline()
    }

    /// Tells the calendar's time, in seconds since 1970. A server that is running does so many times a second.
    pub fn set_date(&mut self, date: i64) {
        let last = std::mem::replace(&mut self.context.date, date);
        if date - last >= LONG_DOWNTIME {
            let off = Some(false);
            self.change_settings(SettingsChange {
                locked: off,
                paused: off,
                roll_call: off,
                guests: off,
                ..Default::default()
            });
            self.tournament.iter_mut().for_each(|director| director.set_dormant(true));
            self.subscriptions.note_news(&mut self.context);
            self.settle();
        }
        self.context.store.note_running_each_minute(date);
    }

    /// The next move that the computer owes. Its answer goes to `play_computer_move`.
    pub fn next_computer_turn(&mut self) -> Option<ComputerTurn> {
        self.matches.next_computer_turn()
    }

    pub fn play_computer_move(&mut self, computer_move: ComputerMove, now: Instant) {
        self.context.now = now;
        self.matches.play_computer_move(computer_move, &mut self.context);
        self.subscriptions.note_news(&mut self.context);
        self.settle();
    }

    /// The next analysis to make. Its result goes to `pass_on_analysis`.
    pub fn next_analysis(&mut self) -> Option<AnalysisTask> {
        self.analyses.next(&mut self.context)
    }

    pub fn pass_on_analysis(&mut self, analysed: Analysed) {
        self.analyses.finish(analysed, &mut self.context);
    }

    /// The next password to check. Its result goes to `take_checked_password`.
    pub fn next_password_check(&mut self) -> Option<PasswordCheck> {
        self.door.next_check()
    }

    pub fn take_checked_password(&mut self, checked: CheckedPassword, now: Instant) {
        for (peer, hello) in self.door.finish_check(checked) {
            self.handle(peer, Input::Line { message: Ok(ClientMessage::Hello(hello)), text: None }, now);
        }
    }

    /// Whether the next commit will wait for the disk.
    pub fn needs_sync(&self) -> bool {
        self.context.store.needs_sync()
    }

    /// Whether another commit would give more to send.
    pub fn has_mail(&self) -> bool {
        !self.context.mail.is_empty()
    }

    /// Whether the next line of `peer` must wait for a reply that is still to come. A player's never waits for an
    /// analysis, since it may be a move.
    pub fn owes_reply(&self, peer: PeerId) -> bool {
        let is_free = || self.people.behind(peer).is_ok_and(|identity| self.why_busy(identity).is_none());
        self.context.mail.slow.has_letter_for(peer)
            || self.door.is_holding(peer)
            || self.subscriptions.owes_reply(peer)
            || (self.analyses.is_awaited_by(peer) && is_free())
    }

    /// Stores all that has happened, and only then gives what there is to send, the players' letters first. Of a
    /// crowd of watchers it gives only the next few.
    pub fn commit(&mut self) -> Result<impl Iterator<Item = (PeerId, Letter)>, ServerError> {
        self.context.store.commit()?;
        Ok(self.context.mail.take())
    }

    /// Lets the store do its chores. They wait for the disk, so call it once the mail has gone.
    pub fn tidy(&mut self) {
        self.context.store.checkpoint_if_due();
    }

    /// Acts on a line, or gives it its one error.
    fn handle_line(&mut self, peer: PeerId, message: Result<ClientMessage, Refusal>, text: Option<Box<str>>) {
        self.context.connections.note_heard(peer, self.context.now);
        // A line shows that its sender is there, so a clock that has run out is acted on before any move in it.
        if let Ok(Place::Seated(id, _)) = self.people.behind(peer).map(|identity| identity.place)
            && self.matches.get(id).is_some_and(|the_match| the_match.is_overdue)
        {
            self.check_clocks(id);
            self.subscriptions.note_news(&mut self.context);
            self.settle();
        }
        // Moves and chat get no reply of their own.
        if !matches!(message, Ok(ClientMessage::Answer(_) | ClientMessage::Chat { .. })) {
            self.catch_up(peer);
        }
        let result = message.and_then(|message| self.dispatch(peer, message));
        let is_one_too_many = self.context.connections.count_line(peer, result.is_err());
        let Err(refusal) = result else { return };
        // Before a login, any part of a line may be a secret. In a class, it may be a student's full name or number.
        if let Some(line) = text.filter(|_| self.door.students.is_none() && self.people.behind(peer).is_ok())
        {
            let why = secret::hide_in(refusal.message.as_bytes());
            self.log_about(peer)
                .in_scope(|| tracing::debug!(code = %json!(refusal.code), ?why, ?line, "a line is refused"));
        }
        let closes_anyway = refusal.code.closes_connection();
        self.refuse(
            peer,
            if is_one_too_many && !closes_anyway { ErrorCode::TooManyErrors.into() } else { refusal },
        );
    }

    fn check_clocks(&mut self, id: MatchId) {
        let director = self.tournament.as_ref();
        let room = |time, context: &Context| {
            director.map_or(Room::There, |director| director.room(time, &self.people, context))
        };
        for gone in self.matches.check_clocks(id, room, &mut self.context) {
            self.disconnect(gone);
        }
    }
}
