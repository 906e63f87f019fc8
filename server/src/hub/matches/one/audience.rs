//! Who is at a match: arriving, going away, and watching.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::{ErrorCode, MatchInfo, Name, Seat, ServerMessage, VERSION, to_line};

use super::seat::Occupant;
use super::state::Match;
use crate::allowance::Pace;
use crate::hub::context::{Context, PeerId};

/// For all of a match's watchers together, and likewise its players. Each line goes to a whole crowd, and a peer's own
/// allowance starts afresh with each connection.
const CHAT: Pace = Pace { burst: 100, interval: Duration::from_millis(50) };

impl Match {
    /// Puts `peer` in its seat, and tells it all that it needs to play on.
    pub fn sit_down(&mut self, seat: Seat, peer: PeerId, context: &mut Context) {
        let question = self.question(seat);
        let Some(state) = self.seats.get_mut(seat.index()) else { return };
        let was_away = state.is_away();
        state.end_absence(context);
        if was_away {
            self.end_outage(context);
        }
        self.seats[seat.index()].occupant = Occupant::Person(Some(peer));
        self.from = context.connections.get(peer).map(|state| state.from);
        let info = self.shown_info(context);
        context.mail.send(peer, &ServerMessage::Matched { info, seat });
        context.mail.send_lines(peer, &self.log.to_vec());
        if let Some(question) = question {
            self.send_request(seat, question, context);
        }
        if was_away {
            self.tell_presence(seat, context);
        }
        self.tell_absences(peer, context);
        self.repeat_offer(seat, context);
    }

    /// Takes a person out of their seat. While they have something at stake, it is kept for them.
    pub fn leave_seat(&mut self, seat: Seat, context: &mut Context) {
        let is_playing = self.is_playing(seat);
        let Some(state) = self.seats.get_mut(seat.index()) else { return };
        let gone_since = context.last_there(state.peer());
        state.occupant = Occupant::Person(None);
        if is_playing {
            state.start_absence(gone_since, context);
            self.tell_presence(seat, context);
        }
        self.call_rematch_off(context);
        self.stop_if_outage(context);
    }

    pub fn add_watcher(&mut self, peer: PeerId, context: &mut Context) {
        self.change_watchers(context).insert(peer);
        let info = self.shown_info(context);
        context.mail.send(peer, &ServerMessage::Watching { info, protocol: VERSION });
        self.log.share().for_each(|chunk| context.mail.send_shared(peer, chunk));
        self.tell_absences(peer, context);
    }

    /// Only watchers hear it, so they cannot coach or heckle the players.
    pub fn pass_on_watchers_chat(
        &mut self,
        chat: &ServerMessage,
        context: &mut Context,
    ) -> Result<(), ErrorCode> {
        self.watchers_chat.spend(CHAT, context.now).map_err(|_| ErrorCode::SlowDown)?;
        self.tell_watchers(to_line(chat).as_bytes(), context);
        Ok(())
    }

    pub fn pass_on_players_chat(
        &mut self,
        chat: &ServerMessage,
        context: &mut Context,
    ) -> Result<(), ErrorCode> {
        self.players_chat.spend(CHAT, context.now).map_err(|_| ErrorCode::SlowDown)?;
        self.tell_all_but(None, to_line(chat).as_bytes(), context);
        Ok(())
    }

    pub fn remove_watcher(&mut self, peer: PeerId, context: &mut Context) {
        self.change_watchers(context).remove(&peer);
    }

    /// Stops keeping the seats that have nothing at stake any more, and returns their names.
    pub fn release_absentees(&mut self, context: &Context) -> Vec<Name> {
        let mut released = Vec::new();
        for seat in Seat::all(self.seats.len()) {
            if self.seats[seat.index()].is_away() && !self.is_playing(seat) {
                self.seats[seat.index()].end_absence(context);
                released.push(self.info.table.players[seat.index()].clone());
            }
        }
        released
    }

    pub fn is_empty(&self) -> bool {
        self.players().next().is_none() && self.watchers.is_empty()
    }

    /// The news so far is for those who were watching until now.
    fn change_watchers(&mut self, context: &mut Context) -> &mut BTreeSet<PeerId> {
        context.mail.slow.hand_out(self.info.id);
        Arc::make_mut(&mut self.watchers)
    }

    /// What somebody who sits down or begins to watch is told of the match.
    fn shown_info(&self, context: &mut Context) -> MatchInfo {
        MatchInfo { id: self.info.id, table: context.store.without_banned(&self.info.table) }
    }

    fn tell_absences(&self, newcomer: PeerId, context: &mut Context) {
        for (seat, state) in self.numbered_seats().filter(|(_, state)| state.is_away()) {
            let presence = state.presence(seat, context);
            context.mail.send(newcomer, &presence);
        }
    }
}
