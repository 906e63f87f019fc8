//! One match. A room knows seats, requests and a numbered log; the game says what they mean.

use batalha_protocol::{
    Answer, EndReason, ErrorCode, Event, MatchInfo, Numbered, Request, RequestId, RoomCode, Seat,
    ServerMessage,
};
use batalha_rules::{Game, RandomDice};

use super::PeerId;
use super::lobby::OpenTable;
use super::mail::Mail;

pub struct Room {
    info: MatchInfo,
    code: Option<RoomCode>,
    game: Game,
    dice: RandomDice,
    chairs: Vec<Chair>,
    last_seq: u32,
}

/// The state of one seat.
struct Chair {
    peer: Option<PeerId>,
    last_request: RequestId,
    /// Whether that request is still open.
    owes: bool,
    wants_rematch: bool,
}

impl Room {
    /// Tells the players that they are matched, and asks the first questions.
    pub fn start(
        info: MatchInfo,
        code: Option<RoomCode>,
        peers: &[PeerId],
        dice: RandomDice,
        mail: &mut Mail,
    ) -> Option<Room> {
        let game = Game::new(&info.table)?;
        let mut chairs = Vec::new();
        for (seat, &peer) in Seat::all(peers.len()).zip(peers) {
            mail.send(peer, &ServerMessage::Matched { info: info.clone(), seat });
            chairs.push(Chair { peer: Some(peer), last_request: 0, owes: false, wants_rematch: false });
        }
        let mut room = Room { info, code, game, dice, chairs, last_seq: 0 };
        room.announce(Vec::new(), mail);
        Some(room)
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn is_playing(&self, seat: Seat) -> bool {
        self.game.is_playing(seat)
    }

    pub fn is_empty(&self) -> bool {
        self.peers().next().is_none()
    }

    pub fn take_code(&mut self) -> Option<RoomCode> {
        self.code.take()
    }

    pub fn play(&mut self, seat: Seat, answer: &Answer, mail: &mut Mail) -> Result<(), ErrorCode> {
        let chair =
            self.chairs.get_mut(seat.index()).filter(|chair| chair.owes).ok_or(ErrorCode::NotYourTurn)?;
        if answer.id.is_some_and(|id| id != chair.last_request) {
            return Err(ErrorCode::StaleRequest);
        }
        let events = self.game.play(seat, &answer.play, &mut self.dice)?;
        chair.owes = false;
        self.announce(events, mail);
        Ok(())
    }

    pub fn drop_out(&mut self, seats: &[Seat], reason: EndReason, mail: &mut Mail) {
        let events = self.game.drop_out(seats, reason);
        self.announce(events, mail);
    }

    /// Lets a player go, which rules out a rematch.
    pub fn vacate(&mut self, seat: Seat, mail: &mut Mail) {
        if let Some(chair) = self.chairs.get_mut(seat.index()) {
            chair.peer = None;
        }
        for chair in &mut self.chairs {
            if std::mem::take(&mut chair.wants_rematch) {
                mail.broadcast(chair.peer, &ServerMessage::Error(ErrorCode::OpponentLeft.into()));
            }
        }
    }

    /// Notes that `seat` wants a rematch. Once all do, returns its table.
    pub fn ask_rematch(&mut self, seat: Seat, mail: &mut Mail) -> Result<Option<OpenTable>, ErrorCode> {
        if self.chairs.iter().any(|chair| chair.peer.is_none()) {
            return Err(ErrorCode::OpponentLeft);
        }
        let Some(chair) = self.chairs.get_mut(seat.index()).filter(|chair| !chair.wants_rematch) else {
            return Ok(None);
        };
        chair.wants_rematch = true;
        let asker = chair.peer;
        if self.chairs.iter().any(|chair| !chair.wants_rematch) {
            mail.broadcast(
                self.peers().filter(|&peer| Some(peer) != asker),
                &ServerMessage::RematchOffered { seat },
            );
            return Ok(None);
        }
        let options = self.info.table.options;
        let mut guests: Vec<_> = self.peers().zip(self.info.table.players.iter().cloned()).collect();
        guests.rotate_right(Game::rematch_shift(options));
        Ok(Some(OpenTable { options, code: None, guests }))
    }

    fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.chairs.iter().filter_map(|chair| chair.peer)
    }

    /// Sends the events, and only then the requests that they lead to.
    fn announce(&mut self, events: Vec<Event>, mail: &mut Mail) {
        for event in events {
            if let Event::Ended(ending) = &event {
                tracing::info!(id = self.info.id, reason = ?ending.reason, "match ended");
            }
            self.last_seq += 1;
            mail.broadcast(self.peers(), &ServerMessage::Event(Numbered { event, seq: self.last_seq }));
        }
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            let question = self.game.question(seat);
            let owed = std::mem::replace(&mut chair.owes, question.is_some());
            if let Some(question) = question.filter(|_| !owed) {
                chair.last_request += 1;
                mail.broadcast(
                    chair.peer,
                    &ServerMessage::Request(Request { id: chair.last_request, question }),
                );
            }
        }
    }
}
