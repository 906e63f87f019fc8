//! Who is in a room: arriving, going away, watching, and staying for a rematch.

use batalha_protocol::{ErrorCode, Name, Seat, ServerMessage, VERSION};
use batalha_rules::Game;

use super::{Chair, Room};
use crate::hub::PeerId;
use crate::hub::context::Context;
use crate::hub::lobby::OpenTable;

impl Room {
    /// Puts `peer` in its seat, and tells it all that it needs to play on.
    pub fn seat(&mut self, seat: Seat, peer: PeerId, context: &mut Context) {
        let Some(chair) = self.chairs.get_mut(seat.index()) else { return };
        let was_away = chair.end_absence();
        chair.peer = Some(peer);
        context.mail.send(peer, &ServerMessage::Matched { info: self.info.clone(), seat });
        context.mail.send_lines(peer, &self.log);
        let question = self.live.as_ref().and_then(|live| live.game.question(seat));
        if let Some(request) = question.and_then(|question| chair.request(question, context)) {
            context.mail.send(peer, &request);
        }
        if was_away {
            self.tell_presence(seat, context);
        }
        self.tell_absences(peer, context);
    }

    /// Empties a chair. While its player has something at stake, it is kept for them.
    pub fn vacate(&mut self, seat: Seat, context: &mut Context) {
        let is_playing = self.is_playing(seat);
        let Some(chair) = self.chairs.get_mut(seat.index()) else { return };
        chair.peer = None;
        if is_playing {
            chair.start_absence(context);
            self.tell_presence(seat, context);
        } else if self.is_over() {
            self.deserted = true;
            for chair in &mut self.chairs {
                if std::mem::take(&mut chair.wants_rematch) {
                    context.mail.broadcast(chair.peer, &ServerMessage::Error(ErrorCode::OpponentLeft.into()));
                }
            }
        }
    }

    /// Notes that `seat` wants a rematch. Once all do, returns its table.
    pub fn ask_rematch(&mut self, seat: Seat, context: &mut Context) -> Result<Option<OpenTable>, ErrorCode> {
        if self.deserted {
            return Err(ErrorCode::OpponentLeft);
        }
        let Some(chair) = self.chairs.get_mut(seat.index()).filter(|chair| !chair.wants_rematch) else {
            return Ok(None);
        };
        chair.wants_rematch = true;
        let asker = chair.peer;
        if self.chairs.iter().any(|chair| !chair.wants_rematch) {
            let others = self.players().filter(|&peer| Some(peer) != asker);
            context.mail.broadcast(others, &ServerMessage::RematchOffered { seat });
            return Ok(None);
        }
        let options = self.info.table.options;
        let mut guests: Vec<_> = self.players().zip(self.info.table.players.iter().cloned()).collect();
        guests.rotate_right(Game::rematch_shift(options));
        // Watchers may stay on here.
        self.deserted = true;
        self.chairs.fill_with(Chair::default);
        Ok(Some(OpenTable { options, code: None, guests }))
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

    /// The players for whom a seat is being kept.
    pub fn absentees(&self) -> impl Iterator<Item = (Seat, &Name)> {
        let named = self.seats().zip(&self.info.table.players);
        named.filter(|((_, chair), _)| chair.is_away()).map(|((seat, _), name)| (seat, name))
    }

    /// Stops keeping the seats that have nothing at stake any more, and returns their names.
    pub fn release_absentees(&mut self) -> Vec<Name> {
        let done = self.absentees().filter(|&(seat, _)| !self.is_playing(seat));
        let (seats, names): (Vec<_>, Vec<_>) = done.map(|(seat, name)| (seat, name.clone())).unzip();
        for seat in seats {
            self.chairs[seat.index()].end_absence();
        }
        names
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
        self.chairs.iter().filter_map(|chair| chair.peer)
    }

    fn tell_presence(&self, seat: Seat, context: &mut Context) {
        let chair = &self.chairs[seat.index()];
        let presence = chair.presence(seat, context);
        context.mail.broadcast(self.audience().filter(|&peer| Some(peer) != chair.peer), &presence);
    }

    fn tell_absences(&self, newcomer: PeerId, context: &mut Context) {
        for (seat, chair) in self.seats().filter(|(_, chair)| chair.is_away()) {
            let presence = chair.presence(seat, context);
            context.mail.send(newcomer, &presence);
        }
    }
}
