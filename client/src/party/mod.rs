//! Everyone who plays from this program, people and computers, each through a session of their own.

mod member;
mod news;
mod notice;
mod thinking;

use std::path::{Path, PathBuf};

use batalha_computer::Computer;
use batalha_protocol::{
    BadText, ClientMessage, Join, MatchId, Move, Options, Question, RequestId, Seat, check_chat,
};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::failure::Failure;
use crate::saved::seats::SeatFile;
use crate::session::{Session, Update};
use crate::view::View;
pub use member::Guest;
use member::{Link, Member};
pub use notice::Notice;
use thinking::Thought;

/// A screen that falls this many updates behind makes its sessions wait.
const UPDATES: usize = 256;

/// A request that a person at this terminal must answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub seat: Seat,
    pub id: RequestId,
    pub question: Question,
}

pub struct Party {
    members: Vec<Member>,
    /// Dropping these closes the connections.
    sessions: JoinSet<()>,
    sender: mpsc::Sender<(usize, Update)>,
    updates: mpsc::Receiver<(usize, Update)>,
    thoughts: (mpsc::UnboundedSender<Thought>, mpsc::UnboundedReceiver<Thought>),
    is_analysing: bool,
    wish: Join,
    /// The match to watch, for a party that does not play.
    watched: Option<MatchId>,
    /// Written as soon as that match ends, in case the window is then closed.
    replay_file: Option<PathBuf>,
    view: Option<View>,
    /// The last match that the party moved on from. A reconnection may send it again.
    left_behind: MatchId,
    /// Whether a saved match is still arriving.
    resuming: bool,
    /// A seat that has given up. Nobody here is asked anything until that takes effect.
    forfeiting: Option<Seat>,
    wants_rematch: bool,
    seat_file: Option<SeatFile>,
    /// A notice that came with another.
    pending: Option<Notice>,
}

/// Asks for a public table with exactly these options.
pub fn wish_for(options: Options) -> Join {
    // On the wire, `Options` is the fields `game` and `options` of a `join`.
    serde_json::from_value(json!(options)).unwrap_or_default()
}

impl Party {
    /// A party with no members yet. While it is in a match, its seats are saved in `seat_file`.
    pub fn new(seat_file: Option<SeatFile>) -> Party {
        let (sender, updates) = mpsc::channel(UPDATES);
        Party {
            members: Vec::new(),
            sessions: JoinSet::new(),
            sender,
            updates,
            thoughts: mpsc::unbounded_channel(),
            is_analysing: false,
            wish: Join::default(),
            watched: None,
            replay_file: None,
            view: None,
            left_behind: 0,
            resuming: false,
            forfeiting: None,
            wants_rematch: false,
            seat_file,
            pending: None,
        }
    }

    /// Adds a person, or with `computer` a player that answers by itself. Members sit down in this order.
    pub fn add(&mut self, session: Session, computer: Option<Computer>) {
        self.admit([Guest { session, computer, position: self.members.len() }]);
    }

    /// Adds players who may leave seats between them for people elsewhere.
    pub fn admit(&mut self, guests: impl IntoIterator<Item = Guest>) {
        for guest in guests {
            let (tag, (outgoing, to_send)) = (self.members.len(), mpsc::unbounded_channel());
            self.members.push(Member::new(tag, &guest, outgoing));
            self.sessions.spawn(guest.session.run(tag, to_send, self.sender.clone()));
        }
    }

    /// Leaves any finished match, and sits down at the table that `wish` describes.
    pub fn join(&mut self, wish: Join) {
        (self.wish, self.wants_rematch, self.resuming) = (wish, false, false);
        self.left_behind = self.view.take().map_or(self.left_behind, |view| view.info().id);
        for member in &mut self.members {
            (member.joined, member.place, member.request) = (false, None, None);
        }
        self.seat_next_member(usize::MAX);
    }

    /// Takes up the match that the members' tokens lead to. Later ones are asked for with `wish`.
    pub fn resume(&mut self, wish: Join) {
        (self.wish, self.resuming) = (wish, true);
        for member in &mut self.members {
            member.joined = true;
            member.catch_up(Link::Welcomed);
        }
    }

    pub fn watch(&mut self, id: MatchId, replay_file: Option<&Path>) {
        (self.watched, self.replay_file) = (Some(id), replay_file.map(Path::to_owned));
        self.members.iter().for_each(|member| member.send(ClientMessage::Watch { id }));
    }

    pub fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    /// Whether a person here still has something at stake.
    pub fn is_playing(&self) -> bool {
        self.people_playing().next().is_some()
    }

    /// Whether a computer here is still playing against people elsewhere, and would drop out if this program left.
    pub fn has_computer_at_stake(&self) -> bool {
        let computers = self.members.iter().filter(|member| member.computer.is_some());

        !self.fills_table() && computers.filter_map(Member::seat).any(|seat| self.has_stake(seat))
    }

    pub fn wish(&self) -> &Join {
        &self.wish
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref().filter(|_| !self.resuming)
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
        self.view().is_some_and(|view| view.seats().all(|seat| !self.is_elsewhere(seat)))
    }

    pub fn has_ended(&self) -> bool {
        self.view().is_some_and(|view| view.ending().is_some())
    }

    /// Whether the match has ended, and nothing that was chosen after it is still under way.
    pub fn is_ready_for_sequel(&self) -> bool {
        self.has_ended() && !self.wants_rematch && !self.is_analysing
    }

    pub fn wants_rematch(&self) -> bool {
        self.wants_rematch
    }

    /// What a person here owes now. Where several do, the lowest seat goes first.
    pub fn turn(&self) -> Option<Turn> {
        let game = self.view().filter(|_| self.is_caught_up())?.game();
        if self.forfeiting.is_some_and(|seat| game.is_playing(seat)) {
            return None;
        }
        let turns = self.members.iter().filter(|member| member.computer.is_none()).filter_map(|member| {
            let request = member.request.as_ref().filter(|request| request.answer.is_none())?;
            Some(Turn { seat: member.seat()?, id: request.id, question: request.question.clone() })
        });
        turns.filter(|turn| game.question(turn.seat).is_some()).min_by_key(|turn| turn.seat)
    }

    /// When the clock of the present turn runs out.
    pub fn deadline(&self) -> Option<Instant> {
        self.member_on_turn()?.request.as_ref()?.deadline
    }

    /// Says `text` as the person on turn, or else as the first member.
    pub fn chat(&self, text: &str) -> Result<(), BadText> {
        check_chat(text)?;
        if let Some(member) = self.member_on_turn().or(self.members.first()) {
            member.send(ClientMessage::Chat { text: text.to_owned() });
        }
        Ok(())
    }

    pub fn answer(&mut self, seat: Seat, play: Move) {
        if let Some(member) = self.member_in(seat) {
            member.answer(play);
        }
    }

    /// Gives up for the person on turn, or else for the first one here who is still playing.
    pub fn forfeit(&mut self) {
        self.forfeiting = self.turn().map(|turn| turn.seat).or_else(|| self.people_playing().next());
        if let Some(member) = self.forfeiting.and_then(|seat| self.member_in(seat)) {
            member.send(ClientMessage::Forfeit);
        }
    }

    pub fn rematch(&mut self) {
        self.wants_rematch = true;
        self.members.iter().for_each(|member| member.send(ClientMessage::Rematch));
    }

    /// Waits for the next thing to show. It is cancel safe.
    pub async fn next(&mut self) -> Result<Notice, Failure> {
        loop {
            if let Some(notice) = self.pending.take() {
                return Ok(notice);
            }
            let notice = tokio::select! {
                biased;
                Some((tag, update)) = self.updates.recv() => match self.members.iter().position(|member| member.tag == tag) {
                    Some(index) => self.take_update(index, update)?,
                    None => None,
                },
                Some(thought) = self.thoughts.1.recv() => self.take_thought(thought)?,
                else => return Err(Failure::Quit),
            };
            if let Some(notice) = notice {
                return Ok(notice);
            }
        }
    }

    /// Members ask one after another, because seats go by order of arrival.
    fn seat_next_member(&mut self, seated: usize) -> bool {
        let next = self.members.iter_mut().find(|member| !member.joined);
        let Some(member) = next.filter(|member| member.position <= seated) else { return false };
        member.joined = true;
        member.send(ClientMessage::Join(self.wish.clone()));
        true
    }

    fn people_playing(&self) -> impl Iterator<Item = Seat> {
        self.people().filter(|&seat| self.has_stake(seat))
    }

    fn has_stake(&self, seat: Seat) -> bool {
        self.view().is_some_and(|view| view.game().is_playing(seat))
    }

    fn member_on_turn(&self) -> Option<&Member> {
        let seat = self.turn()?.seat;
        self.members.iter().find(|member| member.seat() == Some(seat))
    }

    fn member_in(&mut self, seat: Seat) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.seat() == Some(seat))
    }

    fn is_elsewhere(&self, seat: Seat) -> bool {
        self.seats().all(|own| own != seat)
    }

    /// Whether every member has all that came with the view's match. A link that drops later does not undo that.
    fn is_caught_up(&self) -> bool {
        self.members.iter().all(|member| member.link != Link::Matched && self.is_in_view(member))
    }

    /// One session may still be telling of a match that the others have left behind.
    fn is_in_view(&self, member: &Member) -> bool {
        self.view.as_ref().zip(member.place).is_some_and(|(view, (id, _))| view.info().id == id)
    }
}
