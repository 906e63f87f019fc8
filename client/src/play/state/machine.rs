//! The state itself, and what a screen can ask of it.

use std::collections::BTreeMap;

use batalha_protocol::{
    ClientMessage, Join, MatchId, Options, Question, RequestId, Seat, Series, TournamentId,
};
use serde_json::json;
use tokio::time::Instant;

use super::effect::{Effect, Notice};
use super::member::{Asking, Member, OpenRequest};
use crate::games::battle::team::TeamPicker;
use crate::play::view::View;
use crate::text::{BattleText, Lang, Text};

/// What the members are here for.
pub enum Goal {
    Play(Join),
    /// Make a challenge or accept one, with this message.
    Challenge(ClientMessage),
    /// Take up the match that their tokens lead to, and ask for later ones with this.
    Resume(Join),
    Watch(MatchId),
    /// Play the battles that the tournament gives them. They have entered it.
    Tournament,
}

/// Where the screen of a match leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// The player chose to leave.
    Left,
    /// They left a table that was still filling, or an entrant has seen their result.
    ToLobby,
    ToDesk,
    /// The tournament wants somebody who was waiting or watching.
    Called,
}

#[derive(Default)]
pub struct State {
    /// Set when the screen must close, though nobody has asked.
    pub exit: Option<Exit>,
    /// Whether the server has said that this match will have no rematch.
    pub is_rematch_off: bool,
    pub lang: Lang,
    pub members: Vec<Member>,
    /// The table to ask for.
    pub join: Join,
    pub after: AfterMatch,
    /// Whether a person is at the keys. A script has no key on its way to an older question.
    pub takes_keys: bool,
    /// Nothing can be chosen for a moment, because the choices have changed unasked.
    pub is_pausing: bool,
    /// When each player who is away will drop out.
    pub(super) back_by: BTreeMap<Seat, Instant>,
    /// Whether leaving leads to a lobby, and whether a host's desk is a key away.
    pub has_lobby: bool,
    pub has_desk: bool,
    pub hides_chat: bool,
    /// Whether the tournament chooses their matches, and their final rank once it has ended.
    pub is_entrant: bool,
    pub rank: Option<u32>,
    /// Whether it ended with no battle finished, so that the rank means nothing.
    pub is_called_off: bool,
    /// The latest tournament that they have heard of.
    pub known_tournament: Option<TournamentId>,
    /// What to say once the battle that `paired` has told of is here.
    pub(super) pairing_news: Option<String>,
    /// Whether to enter again after a drop, which may have had them withdrawn.
    pub(super) stays_entered: bool,
    /// Since when the host has had the clocks stopped.
    pub(super) clocks_stopped_at: Option<Instant>,
    /// What is sent in place of `join`, until it has led to a match.
    pub challenge: Option<ClientMessage>,
    /// How many are at the table that is filling, once the server has had them wait.
    pub(super) seated: Option<usize>,
    pub(super) watched: Option<MatchId>,
    pub(super) phase: Phase,
    pub(super) view: Option<View>,
    /// The last match that the members moved on from. A reconnection may send it again.
    pub(super) left_behind: Option<MatchId>,
    pub(super) effects: Vec<Effect>,
}

/// What the server has said since the match ended.
#[derive(Default)]
pub struct AfterMatch {
    /// In words.
    pub head_to_head: Option<String>,
    pub(super) score: Option<Series>,
    /// Who has asked for a rematch.
    pub(super) offered_by: Option<Seat>,
    pub(super) is_somebody_away: bool,
    pub(super) is_void: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// A saved match is still arriving.
    Resuming,
    #[default]
    Joining,
    AtMatch,
    /// Nobody here is asked anything until this seat's forfeit takes effect.
    GivingUp(Seat),
    AskedRematch,
}

/// What may be chosen now. A screen draws it anew when it changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Nothing,
    Turn(Turn),
    AfterMatch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub seat: Seat,
    pub request: RequestId,
    pub asking: Asking,
}

/// `join`, changed to ask for exactly these options.
pub fn join_with(mut join: Join, options: Options) -> Join {
    join.game = Some(options.game().as_str().to_owned());
    join.options = json!(options)["options"].as_object().cloned();
    join
}

impl State {
    pub fn new(lang: Lang, members: Vec<Member>, goal: Goal) -> State {
        let mut state = State { lang, members, ..State::default() };
        match goal {
            Goal::Play(join) => state.join_table(join),
            Goal::Challenge(message) => {
                state.challenge = Some(message);
                state.join_table(Join::default());
            }
            Goal::Resume(join) => {
                state.join = join;
                state.phase = Phase::Resuming;
                for member in &mut state.members {
                    member.has_joined = true;
                    member.is_catching_up = true;
                }
            }
            Goal::Tournament => (state.is_entrant, state.stays_entered) = (true, true),
            Goal::Watch(id) => {
                state.watched = Some(id);
                state.send_from_all(ClientMessage::Watch { id });
            }
        }
        state
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn view(&self) -> Option<&View> {
        if self.phase == Phase::Resuming { None } else { self.view.as_ref() }
    }

    pub fn prompt(&self) -> Prompt {
        if self.is_pausing {
            Prompt::Nothing
        } else if let Some((seat, request)) = self.open_request() {
            Prompt::Turn(Turn { seat, request: request.id, asking: request.asking })
        } else if self.has_ended() && self.phase != Phase::AskedRematch {
            Prompt::AfterMatch
        } else {
            Prompt::Nothing
        }
    }

    pub fn question(&self) -> Option<&Question> {
        Some(&self.open_request()?.1.question)
    }

    /// The team that is being chosen.
    pub fn team(&self) -> Option<&TeamPicker> {
        self.open_request()?.1.team.as_ref()
    }

    /// When the clock of the present turn runs out.
    pub fn deadline(&self) -> Option<Instant> {
        self.open_request()?.1.deadline.filter(|_| !self.are_clocks_stopped())
    }

    pub fn are_clocks_stopped(&self) -> bool {
        self.clocks_stopped_at.is_some()
    }

    /// When the player in `seat`, who is away, drops out.
    pub fn back_by(&self, seat: Seat) -> Option<Instant> {
        self.back_by.get(&seat).copied().filter(|_| !self.are_clocks_stopped())
    }

    /// What is being waited for from players elsewhere, in words.
    pub fn waiting_line(&self) -> Option<String> {
        let view = self.view()?;
        if self.fills_table() || self.expects_request() {
            return None;
        }
        if self.phase == Phase::AskedRematch {
            return Some(self.waiting_for_rematch(view));
        }
        let owes_move = |&seat: &Seat| self.is_elsewhere(seat) && view.game().question(seat).is_some();
        let names = view.names(view.seats().filter(owes_move));
        match view.game().question(view.seats().find(owes_move)?)? {
            Question::Order { .. } => Some(self.lang.text(BattleText::WaitingForOrder(&names))),
            _ => Some(self.lang.text(Text::WaitingFor(&names))),
        }
    }

    pub fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    /// Whether somebody here still has something at stake.
    pub fn is_playing(&self) -> bool {
        self.seats_at_stake().next().is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.view().is_some_and(|view| view.ending().is_some())
    }

    /// Whether only the members, and the computer that they asked for, are in the match.
    pub fn fills_table(&self) -> bool {
        let computers = self.join.computer_seats.as_ref().map_or(0, Vec::len);
        let seats = self.view.as_ref().map(|view| view.seats().count());
        !self.is_watching() && seats == Some(self.members.len() + computers)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.members.iter().filter_map(Member::seat)
    }

    /// Leaves any finished match, and sits down at the table that `join` describes.
    pub(super) fn join_table(&mut self, join: Join) {
        self.join = join;
        self.phase = Phase::Joining;
        if let Some(view) = self.view.take() {
            self.left_behind = Some(view.info().id);
            self.effects.push(Effect::ForgetSeats);
        }
        for member in &mut self.members {
            member.has_joined = false;
            member.place = None;
            member.request = None;
        }
        if !self.members.is_empty() {
            self.send_join(0);
        }
    }

    pub(super) fn send_join(&mut self, index: usize) {
        self.members[index].has_joined = true;
        self.send(index, self.challenge.clone().unwrap_or_else(|| ClientMessage::Join(self.join.clone())));
    }

    pub(super) fn send(&mut self, index: usize, message: ClientMessage) {
        self.effects.push(Effect::Send(self.members[index].id, message));
    }

    pub(super) fn send_from_all(&mut self, message: ClientMessage) {
        for index in 0..self.members.len() {
            self.send(index, message.clone());
        }
    }

    pub(super) fn pause(&mut self) {
        if self.takes_keys {
            self.is_pausing = true;
            self.effects.push(Effect::Pause);
        }
    }

    /// Only a person is called, and only for what people elsewhere have done.
    pub(super) fn call(&mut self, call: Effect) {
        if self.takes_keys && !self.fills_table() {
            self.effects.push(call);
        }
    }

    pub(super) fn show(&mut self, notice: Notice) {
        self.effects.push(Effect::Show(notice));
    }

    /// The request that somebody here must answer now. Where several must, the lowest seat goes first.
    pub(super) fn open_request(&self) -> Option<(Seat, &OpenRequest)> {
        let game = self.view()?.game();
        if self.expects_request() || matches!(self.phase, Phase::GivingUp(seat) if game.is_playing(seat)) {
            return None;
        }
        let requests = self.members.iter().filter_map(|member| Some((member.seat()?, member.unanswered()?)));
        requests.filter(|&(seat, _)| game.question(seat).is_some()).min_by_key(|&(seat, _)| seat)
    }

    pub(super) fn seats_at_stake(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.view().is_some_and(|view| view.game().is_playing(seat)))
    }

    pub(super) fn is_elsewhere(&self, seat: Seat) -> bool {
        let name = self.view.as_ref().map(|view| view.name(seat));
        self.is_watching()
            || self.members.iter().all(|member| Some(&member.name) != name && member.seat() != Some(seat))
    }

    /// One session may still be telling of a match that the others have left behind.
    pub(super) fn is_in_view(&self, member: &Member) -> bool {
        self.view.as_ref().is_some_and(|view| member.place.is_some_and(|(id, _)| id == view.info().id))
    }

    /// Whether the rules ask something of a member who has yet to hear of it.
    fn expects_request(&self) -> bool {
        let is_asked = |seat| self.view.as_ref().is_some_and(|view| view.game().question(seat).is_some());
        let is_behind = |member: &Member| {
            !self.is_in_view(member) || (member.awaits_request && member.seat().is_some_and(is_asked))
        };
        self.members.iter().any(is_behind)
    }
}
