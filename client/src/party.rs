//! Everyone who plays from this program, people and computers, each through a session of their own.

use batalha_protocol::{
    ClientMessage, ErrorCode, Join, MatchId, MatchInfo, Move, Refusal, Request, Seat, ServerMessage, Table,
};
use tokio::sync::mpsc;

use crate::bot::Computer;
use crate::failure::Failure;
use crate::session::{Session, Update};
use crate::view::View;

/// A screen that falls this many updates behind makes its sessions wait.
const UPDATES: usize = 256;

/// What a screen should show or look at again.
pub enum Notice {
    Waiting(Table),
    Matched,
    /// The view has one more event.
    Event,
    /// There may be a new [`Party::turn`].
    Asked,
    Refused(Refusal),
    RematchOffered(Seat),
    OpponentLeft,
}

/// A request that a person at this terminal must answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub seat: Seat,
    pub request: Request,
}

struct Member {
    outgoing: mpsc::UnboundedSender<ClientMessage>,
    computer: Option<Computer>,
    /// Whether it has asked for the table that the party wants now.
    joined: bool,
    place: Option<(MatchId, Seat)>,
    /// Whether all that came with its `matched` has arrived.
    caught_up: bool,
    request: Option<Request>,
    answered: bool,
}

pub struct Party {
    members: Vec<Member>,
    sender: mpsc::Sender<(usize, Update)>,
    updates: mpsc::Receiver<(usize, Update)>,
    wish: Join,
    view: Option<View>,
    /// A seat that has given up. Nobody here is asked anything until that takes effect.
    forfeiting: Option<Seat>,
}

impl Party {
    pub fn new() -> Party {
        let (sender, updates) = mpsc::channel(UPDATES);
        Party { members: Vec::new(), sender, updates, wish: Join::default(), view: None, forfeiting: None }
    }

    /// Adds a person, or with `computer` a player that answers by itself. Members sit down in this order.
    pub fn add(&mut self, session: Session, computer: Option<Computer>) {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        tokio::spawn(session.run(self.members.len(), to_send, self.sender.clone()));
        let (place, request) = (None, None);
        self.members.push(Member {
            outgoing,
            computer,
            joined: false,
            place,
            caught_up: true,
            request,
            answered: false,
        });
    }

    /// Leaves any finished match, and sits down at the table that `wish` describes.
    pub fn join(&mut self, wish: Join) {
        self.wish = wish;
        self.view = None;
        for member in &mut self.members {
            (member.joined, member.place, member.request) = (false, None, None);
        }
        self.seat_next_member();
    }

    pub fn wish(&self) -> &Join {
        &self.wish
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// The seats of the people at this terminal.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.members.iter().filter(|member| member.computer.is_none()).filter_map(Member::seat)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.members.iter().filter_map(Member::seat)
    }

    /// Whether nobody in the match plays from elsewhere.
    pub fn fills_table(&self) -> bool {
        self.view().is_some_and(|view| view.seats().count() == self.members.len())
    }

    /// What a person here owes now. Where several do, the lowest seat goes first.
    pub fn turn(&self) -> Option<Turn> {
        let view = self.view.as_ref().filter(|_| self.is_caught_up())?;
        if self.forfeiting.is_some_and(|seat| view.game().is_playing(seat)) {
            return None;
        }
        let people = self.members.iter().filter(|member| member.computer.is_none() && !member.answered);
        let turns =
            people.filter_map(|member| Some(Turn { seat: member.seat()?, request: member.request.clone()? }));
        turns.filter(|turn| view.game().question(turn.seat).is_some()).min_by_key(|turn| turn.seat)
    }

    /// The players elsewhere who owe a move.
    pub fn awaited(&self) -> Vec<Seat> {
        let Some(view) = self.view.as_ref().filter(|_| self.is_caught_up()) else { return Vec::new() };
        let elsewhere = view.seats().filter(|&seat| self.seats().all(|own| own != seat));
        elsewhere.filter(|&seat| view.game().question(seat).is_some()).collect()
    }

    pub fn answer(&mut self, seat: Seat, play: Move) {
        if let Some(member) = self.members.iter_mut().find(|member| member.seat() == Some(seat)) {
            member.answered = true;
            member.send(play.answering(member.request.as_ref().map(|request| request.id)));
        }
    }

    /// Gives up for the person on turn, or else for the first one here who is still playing.
    pub fn forfeit(&mut self) {
        let playing = |&seat: &Seat| self.view().is_some_and(|view| view.game().is_playing(seat));
        let Some(seat) = self.turn().map(|turn| turn.seat).or_else(|| self.people().find(playing)) else {
            return;
        };
        if let Some(member) = self.members.iter_mut().find(|member| member.seat() == Some(seat)) {
            self.forfeiting = Some(seat);
            member.send(ClientMessage::Forfeit);
        }
    }

    pub fn rematch(&self) {
        self.members.iter().for_each(|member| member.send(ClientMessage::Rematch));
    }

    /// Waits for the next thing to show. It is cancel safe.
    pub async fn next(&mut self) -> Result<Notice, Failure> {
        while let Some((index, update)) = self.updates.recv().await {
            let notice = match update {
                Update::Message(message) => self.receive(index, message)?,
                Update::Failed(failure) => return Err(failure),
            };
            if let Some(notice) = notice {
                return Ok(notice);
            }
        }
        Err(Failure::Quit)
    }

    fn receive(&mut self, index: usize, message: ServerMessage) -> Result<Option<Notice>, Failure> {
        let current = self.view.as_ref().map(|view| view.info().id);
        let member = &mut self.members[index];
        // One session may still be telling of a match that the others have left behind.
        let in_view = member.place.is_some_and(|(id, _)| Some(id) == current);
        Ok(match message {
            ServerMessage::Waiting(table) => self.waiting(index, table),
            ServerMessage::Matched { info, seat } => self.matched(index, info, seat)?,
            ServerMessage::Pong => (!std::mem::replace(&mut member.caught_up, true)).then_some(Notice::Asked),
            ServerMessage::Event(event) => match self.view.as_mut().filter(|_| in_view) {
                Some(view) => view.follow(event).map_err(|_| Failure::BrokenRules)?.then_some(Notice::Event),
                None => None,
            },
            ServerMessage::Request(request) if in_view => self.asked(index, request)?,
            // To ignore one of these would leave the player waiting for ever.
            ServerMessage::Unknown(fields)
                if fields.contains_key("seq")
                    || fields.get("type").is_some_and(|kind| kind == "request" || kind == "matched") =>
            {
                return Err(Failure::BrokenRules);
            }
            ServerMessage::RematchOffered { seat }
                if index == 0 && in_view && self.seats().all(|own| own != seat) =>
            {
                Some(Notice::RematchOffered(seat))
            }
            ServerMessage::Error(refusal) => self.refused(index, refusal)?,
            _ => None,
        })
    }

    /// Members ask one after another, because seats go by order of arrival.
    fn seat_next_member(&mut self) -> bool {
        let Some(member) = self.members.iter_mut().find(|member| !member.joined) else { return false };
        member.joined = true;
        member.send(ClientMessage::Join(self.wish.clone()));
        true
    }

    fn waiting(&mut self, index: usize, table: Table) -> Option<Notice> {
        let is_latest = self.members.iter().rposition(|member| member.joined) == Some(index);
        (is_latest && !self.seat_next_member()).then_some(Notice::Waiting(table))
    }

    fn matched(&mut self, index: usize, info: MatchInfo, seat: Seat) -> Result<Option<Notice>, Failure> {
        let member = &mut self.members[index];
        (member.place, member.request, member.caught_up) = (Some((info.id, seat)), None, false);
        // The `pong` marks the end of what came with this message.
        member.send(ClientMessage::Ping);
        if self.view.as_ref().is_some_and(|view| view.info().id >= info.id) {
            return Ok(None);
        }
        self.view = Some(View::new(info).ok_or(Failure::BrokenRules)?);
        self.forfeiting = None;
        Ok(Some(Notice::Matched))
    }

    fn asked(&mut self, index: usize, request: Request) -> Result<Option<Notice>, Failure> {
        let member = &mut self.members[index];
        let (Some(view), Some(seat)) = (&self.view, member.seat()) else { return Ok(None) };
        let Some(computer) = member.computer else {
            (member.request, member.answered) = (Some(request), false);
            return Ok(Some(Notice::Asked));
        };
        if view.game().question(seat).is_some() {
            let play = computer.choose(view, seat, &request.question).ok_or(Failure::BrokenRules)?;
            member.send(play.answering(Some(request.id)));
        }
        Ok(None)
    }

    fn refused(&mut self, index: usize, refusal: Refusal) -> Result<Option<Notice>, Failure> {
        let member = &mut self.members[index];
        Ok(match refusal.code {
            ErrorCode::OpponentLeft => (index == 0 && member.place.is_some()).then_some(Notice::OpponentLeft),
            // The message crossed with the end of the match, or of the request.
            ErrorCode::OutOfPlace | ErrorCode::NotYourTurn | ErrorCode::StaleRequest => None,
            _ if member.place.is_none() || member.computer.is_some() => {
                return Err(Failure::Refused(refusal));
            }
            _ => {
                member.answered = false;
                Some(Notice::Refused(refusal))
            }
        })
    }

    fn is_caught_up(&self) -> bool {
        let current = self.view.as_ref().map(|view| view.info().id);
        self.members.iter().all(|member| member.caught_up && member.place.map(|(id, _)| id) == current)
    }
}

impl Member {
    fn seat(&self) -> Option<Seat> {
        self.place.map(|(_, seat)| seat)
    }

    fn send(&self, message: ClientMessage) {
        // A session that has ended says so in its last update.
        let _ = self.outgoing.send(message);
    }
}
