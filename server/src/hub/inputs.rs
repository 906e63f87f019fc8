//! What goes into the hub, and what comes out.

use std::net::IpAddr;
use std::time::Instant;

use batalha_protocol::{ClientMessage, ErrorCode, Refusal, ServerMessage};
use serde_json::json;

use super::alarms::Alarm;
use super::mail::Letter;
use super::password::{CheckedPassword, PasswordCheck};
use super::peer::PeerId;
use super::state::Hub;
use crate::error::ServerError;
use crate::secret;

/// The refused line that makes this many in a row closes the connection.
const MAX_REFUSALS: u32 = 100;

/// Something that happened on a connection.
#[expect(clippy::large_enum_variant, reason = "nearly every input is a line, so a box would only add work")]
pub enum Input {
    Opened(IpAddr),
    Line {
        message: Result<ClientMessage, Refusal>,
        /// The line as it came, if the log is to show those that are refused.
        text: Option<Box<str>>,
    },
    Closed,
    /// The peer has stopped reading, and its connection is closed.
    FellBehind,
}

impl Hub {
    pub fn handle(&mut self, peer: PeerId, input: Input, now: Instant) {
        self.context.now = now;
        match input {
            Input::Opened(from) => self.connect(peer, from),
            // What a peer had sent before the hub closed its connection counts for nothing.
            _ if !self.context.peers.contains_key(&peer) => {}
            Input::Line { message, text } => self.handle_line(peer, message, text),
            Input::Closed => self.disconnect(peer),
            Input::FellBehind => {
                self.log_about(peer).in_scope(|| tracing::info!("dropped, because it has stopped reading"));
                self.disconnect(peer);
            }
        }
        self.follow_tournament();
    }

    /// Acts on every deadline that has passed.
    pub fn tick(&mut self, now: Instant) {
        self.context.now = now;
        while let Some(alarm) =
            self.alarms.pop_due(now).or_else(|| self.game_alarms.pop_due(self.context.game_time()))
        {
            match alarm {
                Alarm::Hello(peer) => self.hello_is_late(peer),
                Alarm::Silence(peer) => self.check_silence(peer),
                Alarm::Prune => self.prune(),
                Alarm::Challenge(challenger) => self.send_back(challenger),
                Alarm::Match(id) => self.check_clocks(id),
                Alarm::Break => self.end_break(),
                Alarm::Forecast => self.forecast(),
            }
            self.follow_tournament();
        }
    }

    /// When to call [`tick`](Hub::tick) next.
    pub fn next_deadline(&self) -> Option<Instant> {
        let of_a_game = self.game_alarms.next().and_then(|deadline| self.context.real_time(deadline));
        [self.alarms.next(), of_a_game].into_iter().flatten().min()
    }

    /// The next password to check. Its result goes to `take_checked_password`, and only then is another given.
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

    /// Whether the last commit has left the reply to a line of `peer` still to come.
    pub fn owes_reply(&self, peer: PeerId) -> bool {
        self.context.mail.is_put_off(peer) || self.owes_analysis(peer) || self.door.is_holding(peer)
    }

    /// Stores all that has happened, and only then gives what there is to send, in one letter a peer. Of a crowd of
    /// watchers it gives only the next few.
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
        if let Some(state) = self.context.peers.get_mut(&peer) {
            state.last_heard = self.context.now;
        }
        self.check_overdue_clock(peer);
        let result = message.and_then(|message| self.dispatch(peer, message));
        let Some(state) = self.context.peers.get_mut(&peer) else { return };
        let Err(refusal) = result else {
            state.refusals = 0;
            return;
        };
        state.refusals += 1;
        let too_many = state.refusals >= MAX_REFUSALS && !refusal.code.closes_connection();
        if let Some(line) = text {
            let why = secret::hide_in(refusal.message.as_bytes());
            self.log_about(peer)
                .in_scope(|| tracing::debug!(code = %json!(refusal.code), ?why, ?line, "refused"));
        }
        self.refuse(peer, if too_many { ErrorCode::TooManyErrors.into() } else { refusal });
    }

    fn dispatch(&mut self, peer: PeerId, message: ClientMessage) -> Result<(), Refusal> {
        use ClientMessage::{Accept, Challenge, Chat, Enter, Join, Rematch};
        if matches!(message, Join(_) | Challenge(_) | Accept { .. } | Rematch | Enter | Chat { .. }) {
            self.require_admitted(peer)?;
        }
        match message {
            ClientMessage::Ping => {
                self.context.mail.send(peer, &ServerMessage::Pong);
                Ok(())
            }
            ClientMessage::About => {
                self.context.mail.send(peer, &ServerMessage::About(self.about.clone()));
                Ok(())
            }
            ClientMessage::Hello(hello) => self.hello(peer, &hello),
            ClientMessage::Join(join) => self.join(peer, &join),
            ClientMessage::Answer(answer) => self.answer(peer, &answer),
            ClientMessage::Forfeit => self.forfeit(peer),
            ClientMessage::Leave => self.leave(peer),
            ClientMessage::Rematch => self.rematch(peer),
            ClientMessage::List => self.list(peer),
            ClientMessage::Watch { id } => self.watch(peer, id),
            ClientMessage::Chat { text } => self.chat(peer, text),
            ClientMessage::Register => self.register(peer),
            ClientMessage::Ranking { game } => self.ranking(peer, game.as_deref()),
            ClientMessage::Standings { game, skip } => self.standings(peer, game.as_deref(), skip),
            ClientMessage::Ratings => self.ratings(peer),
            ClientMessage::History { name, before } => self.history(peer, name.as_deref(), before),
            ClientMessage::Analyze { id } => self.analyze(peer, id),
            ClientMessage::Players => self.players(peer),
            ClientMessage::Challenge(challenge) => self.challenge(peer, challenge),
            ClientMessage::Accept { name } => self.accept(peer, &name),
            ClientMessage::Decline { name } => self.decline(peer, &name),
            ClientMessage::Enter => self.enter(peer),
            ClientMessage::Withdraw => self.withdraw(peer),
            ClientMessage::Tournament { id } => self.tournament(peer, id),
            ClientMessage::Progress => self.progress(peer),
            ClientMessage::Order(order) => self.obey(peer, order),
            _ => Err(ErrorCode::BadMessage.because("this server does not know its `type`")),
        }
    }
}
