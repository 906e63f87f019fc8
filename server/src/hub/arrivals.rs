//! Coming in with `hello`, and going.

use std::time::Duration;

use batalha_protocol::viewer::Challenger;
use batalha_protocol::{EndReason, ErrorCode, Hello, Name, Refusal, ServerMessage, VERSION, to_line};

use super::context::{Alarm, IdentityId, Origin, PeerId};
use super::people::{Admission, Place, Verdict};
use super::state::Hub;
use crate::secret::{self, Digest};

/// A client that promised to keep pinging has gone, once it has been silent for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// How long somebody may wait for the host's answer.
const TIME_TO_ASK: Duration = Duration::from_secs(5 * 60);

impl Hub {
    pub(super) fn connect(&mut self, peer: PeerId, from: Origin) {
        let due = self.context.connections.open(peer, from, self.context.now);
        self.context.alarms.set(Alarm::Hello(peer), due);
        if let Some(oldest) = self.context.connections.one_too_many() {
            self.refuse(oldest, ErrorCode::ServerFull.into());
        }
    }

    pub(super) fn hello(&mut self, peer: PeerId, hello: &Hello) -> Result<(), Refusal> {
        if self.people.behind(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("this connection has said `hello` already"));
        }
        let from = self.context.connections.get(peer).ok_or(ErrorCode::HelloFirst)?.from;
        let (name, admission) = match self.door.admit(peer, hello, &self.people, &mut self.context)? {
            Verdict::In(name, admission) => (name, admission),
            Verdict::Held => return Ok(()),
            Verdict::AskHost(name) => {
                let number = self.door.askers.add(peer, name, from)?;
                self.context.mail.send(peer, &ServerMessage::Asked { number });
                self.context.alarms.cancel(Alarm::Hello(peer));
                self.context.alarms.set(Alarm::Hello(peer), self.context.now + TIME_TO_ASK);
                return Ok(());
            }
        };
        let pass = if let Admission::Takeover(pass) = admission { pass } else { None };
        let (identity, token) = self.identity_for(&name, admission, from, hello)?;
        self.replace_older_connection(identity);
        let key = self.door.note_arrival(peer, &name.folded(), hello, pass, &mut self.context)?;
        self.people.rename(identity, name.clone(), &mut self.context.store);
        self.people.connect(identity, peer, from, hello, pass);
        self.context.connections.welcome(peer, hello);
        self.context.alarms.cancel(Alarm::Hello(peer));
        self.check_silence(peer);
        self.log_login(peer, hello.host_key.is_some());

        if hello.leave == Some(true) && self.matches.playing_seat(self.people.behind(peer)?).is_none() {
            self.turn_rematch_down(identity);
            self.move_on(identity);
        }
        let welcome = ServerMessage::Welcome { protocol: VERSION, name, token, key };
        if hello.welcome_last == Some(true) {
            self.resume(peer, hello)?;
            self.context.mail.send(peer, &welcome);
        } else {
            self.context.mail.send(peer, &welcome);
            self.resume(peer, hello)?;
        }
        if self.context.is_paused() {
            self.context.mail.send(peer, &ServerMessage::Paused { on: true });
        }
        for Challenger { name, options, best_of } in self.challenges.challengers_of(identity, &self.people) {
            self.context.mail.send(peer, &ServerMessage::Challenged { name, options, best_of });
        }
        self.start_agreed_rematch(identity);
        self.tell_tournament_of(identity);
        Ok(())
    }

    /// Disconnects a peer that promised to keep pinging and has stopped, or sets the alarm to look again.
    pub(super) fn check_silence(&mut self, peer: PeerId) {
        let Some(state) = self.context.connections.get(peer).filter(|state| state.pings) else { return };
        // Its pings are not read while it waits for an analysis.
        let since = if self.analyses.is_awaited_by(peer) { self.context.now } else { state.last_heard };
        if self.context.now < since + LONGEST_SILENCE {
            self.context.alarms.set(Alarm::Silence(peer), since + LONGEST_SILENCE);
        } else {
            self.disconnect(peer);
        }
    }

    /// Sends an error, and closes the connection if its code calls for that.
    pub(super) fn refuse(&mut self, peer: PeerId, refusal: Refusal) {
        let code = refusal.code;
        self.note_refusal(Some(peer), code);
        if code == ErrorCode::SlowDown && self.match_watched_by(peer).is_some() {
            // Their next line waits for this reply, so a crowd that floods is read a few at a time.
            self.context.mail.send_slowly(peer, to_line(&ServerMessage::Error(refusal)).into());
        } else {
            self.catch_up(peer);
            self.context.mail.send(peer, &ServerMessage::Error(refusal));
        }
        if code.closes_connection() {
            self.disconnect(peer);
        }
    }

    /// Its identity stays if it is playing or in the tournament. Otherwise its name is free.
    pub(super) fn disconnect(&mut self, peer: PeerId) {
        if let Ok(holder) = self.people.behind(peer) {
            self.door.note_departure(holder);
            let (identity, playing) = (holder.id, self.matches.playing_seat(holder));
            if playing.is_some() {
                self.log_about(peer).in_scope(|| tracing::info!("lost the connection"));
            }
            match playing {
                Some((id, seat)) if self.context.grace_time == Some(Duration::ZERO) => {
                    self.matches.drop_out(id, &[seat], EndReason::Abandoned, &mut self.context);
                    self.leave_place(identity);
                }
                _ => self.drop_from_place(identity),
            }
            self.challenges.cancel_all_to(identity, &mut self.people, &mut self.context);
            self.people.disconnect(peer, self.context.now);
            self.tell_tournament_of(identity);
            self.matches.free_name_if_unneeded(identity, &mut self.people);
            self.subscriptions.note_news(&mut self.context);
        }
        if self.door.askers.remove(peer) {
            self.subscriptions.note_news(&mut self.context);
        }
        self.subscriptions.remove(peer);
        self.context.connections.close(peer);
        self.context.alarms.cancel(Alarm::Silence(peer));
        self.context.alarms.cancel(Alarm::Hello(peer));
        self.context.mail.close(peer);
    }

    /// Returns it with its token.
    fn identity_for(
        &mut self,
        name: &Name,
        admission: Admission,
        from: Origin,
        hello: &Hello,
    ) -> Result<(IdentityId, String), Refusal> {
        let holder = self.people.named(&name.folded()).map(|holder| holder.id);
        // Whoever holds a name has their room already, and a host needs none.
        if holder.is_none() && hello.host_key.is_none() {
            self.make_room(name, from)?;
        }
        Ok(match admission {
            Admission::Holder(identity, token) => (identity, token),
            Admission::Takeover(_) => {
                let identity = holder
                    .unwrap_or_else(|| self.people.add(name.clone(), Digest([0; 32]), self.context.now));
                (identity, self.people.replace_tokens(identity, &mut self.context.store)?)
            }
            Admission::Newcomer(token) => {
                let token = token.map_or_else(secret::generate, Ok)?;
                (self.people.add(name.clone(), Digest::of(&token), self.context.now), token)
            }
        })
    }

    fn make_room(&mut self, name: &Name, from: Origin) -> Result<(), ErrorCode> {
        if self.people.count() < self.context.connections.capacity.people {
            return Ok(());
        }
        tracing::info!(player = name.as_str(), "the server is full; --max-connections raises its limit");
        let other =
            self.next_to_make_way(from).and_then(|id| self.people.get(id)).ok_or(ErrorCode::ServerFull)?;
        let peer = other.peer;
        if let Some((id, _)) = self.matches.playing_seat(other) {
            self.matches.abandon(id, None, &mut self.context);
        }
        if let Some(peer) = peer {
            self.refuse(peer, ErrorCode::ServerFull.because("this connection made way for another"));
        }
        Ok(())
    }

    /// Closes the connection that an identity still has, if any. To the others in its match, nobody has left.
    pub(super) fn replace_older_connection(&mut self, identity: IdentityId) {
        let Some((place, Some(older))) = self.people.get(identity).map(|holder| (holder.place, holder.peer))
        else {
            return;
        };
        if !matches!(place, Place::Seated(..)) {
            self.leave_place(identity);
        }
        self.people.disconnect(older, self.context.now);
        self.refuse(older, ErrorCode::Replaced.into());
    }

    /// Brings a player who has just come in back to their seat, or to the last one that they had.
    fn resume(&mut self, peer: PeerId, hello: &Hello) -> Result<(), ErrorCode> {
        let holder = self.people.behind(peer)?;
        if let Some(paired) = self
            .tournament
            .as_ref()
            .and_then(|director| director.pairing_to_repeat(holder, &self.matches, &mut self.context))
        {
            self.context.mail.send(peer, &paired);
        }
        let seat = match holder.place {
            Place::Seated(id, seat) => Some((id, seat)),
            _ => self.context.store.last_seat(&holder.token),
        };
        if let Some((id, seat)) =
            seat.filter(|&(id, seat)| self.matches.sit_down(id, seat, peer, &mut self.context))
        {
            self.people.set_place(holder.id, Place::Seated(id, seat));
            self.log_about(peer).in_scope(|| tracing::info!("came back"));
        }
        let holder = self.people.behind(peer)?;
        let is_screen_in_match = hello.pings == Some(true) && self.matches.playing_seat(holder).is_some();
        let director = self.tournament.as_mut();
        if let Some(news) = director
            .and_then(|director| director.news_to_repeat(holder, is_screen_in_match, &mut self.context))
        {
            self.context.mail.send(peer, &news);
        }
        Ok(())
    }

    pub(super) fn tell_tournament_of(&mut self, identity: IdentityId) {
        if let (Some(director), Some(holder)) = (&mut self.tournament, self.people.get(identity)) {
            director.note_presence(holder, &self.people, &mut self.matches, &mut self.context);
        }
    }
}
