use std::time::{Duration, Instant};

use batalha_protocol::{
    EndReason, Folded, MatchId, MatchInfo, Name, Question, RequestId, RoomCode, Seat, ServerMessage, to_line,
};
use batalha_rules::battle::Roster;
use batalha_rules::{Game, RandomDice};

use super::log::Log;
use super::seat::{Occupant, SeatState};
use crate::allowance::Allowance;
use crate::games::Games;
use crate::hub::context::{Audience, Context, Origin, PeerId};
use crate::hub::matches::computer_turns::ComputerTurn;
use crate::store::{Finished, RematchOffer, RowId, Setup, Summary};

pub struct Match {
    pub(super) info: MatchInfo,
    code: Option<RoomCode>,
    pub is_private: bool,
    pub in_tournament: bool,
    /// Kept for a rematch, which the server's present roster may not suit.
    host_roster: Option<Roster>,
    pub(super) seats: Vec<SeatState>,
    pub(super) watchers: Audience,
    pub(super) log: Log,
    pub(super) players_chat: Allowance,
    pub(super) watchers_chat: Allowance,
    /// `None` once the match has ended.
    pub(super) live: Option<Live>,
    pub(super) winners: Vec<Seat>,
    /// From the match's end, for as long as a rematch may follow.
    pub(super) offer: Option<RematchOffer>,
    /// When that offer lapses, unless those who are missing come back.
    pub(super) offer_ends: Option<Instant>,
    /// While an outage has stopped its clocks.
    pub(super) stopped: Option<Wait>,
    /// Whether a clock has run out, and the hub is finding out who is still there.
    pub is_overdue: bool,
    /// Where the person who sat down last came from. The computer's thinking is shared out by it.
    pub from: Option<Origin>,
    /// The requests that the computer has been made, and that have yet to join its queue.
    pub new_for_computer: Vec<(Seat, RequestId)>,
}

/// How long a match whose clocks have stopped waits for somebody to come back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    ForTheNetwork,
    OneGraceTime,
}

/// What a match needs only until it ends.
pub(super) struct Live {
    pub game: Game,
    pub dice: RandomDice,
    pub last_seq: u32,
    pub steps: Vec<RowId>,
}

impl Match {
    /// A match in which nothing has happened, and no person has sat down yet.
    pub fn new(id: MatchId, setup: Setup, games: &mut Games) -> Match {
        let dice = games.next_dice(id);
        let game = Game::new(&setup.table, setup.host_roster.as_ref());
        let round_seconds = setup.tournament.and_then(|battle| battle.round_seconds);
        let time = round_seconds.map(|seconds| Duration::from_secs(seconds.into()) / 2);
        let mut seats: Vec<_> = setup.table.players.iter().map(|_| SeatState::with_time(time)).collect();
        for (seat, level) in setup.computers {
            if let Some(state) = seats.get_mut(seat.index()) {
                state.occupant = Occupant::Computer(level, games.computer(level));
            }
        }
        Match {
            info: MatchInfo { id, table: setup.table },
            // A database of format 1 has only the code.
            is_private: setup.is_private || setup.code.is_some(),
            in_tournament: setup.tournament.is_some(),
            code: setup.code,
            host_roster: setup.host_roster,
            seats,
            watchers: Audience::default(),
            players_chat: Allowance::default(),
            watchers_chat: Allowance::default(),
            log: Log::default(),
            live: game.map(|game| Live { game, dice, last_seq: 0, steps: Vec::new() }),
            winners: Vec::new(),
            offer: None,
            offer_ends: None,
            stopped: None,
            is_overdue: false,
            from: None,
            new_for_computer: Vec::new(),
        }
    }

    /// A match that has ended, and that everyone had left.
    pub fn finished(
        id: MatchId,
        Finished { table, log: lines }: Finished,
        offer: Option<RematchOffer>,
    ) -> Match {
        let mut log = Log::default();
        log.push(lines.as_bytes());
        Match {
            seats: table.players.iter().map(|_| SeatState::EMPTY).collect(),
            winners: Summary::of(&table, &lines).map(|summary| summary.winners).unwrap_or_default(),
            info: MatchInfo { id, table },
            code: None,
            is_private: false,
            in_tournament: false,
            host_roster: None,
            watchers: Audience::default(),
            players_chat: Allowance::default(),
            watchers_chat: Allowance::default(),
            log,
            live: None,
            offer,
            offer_ends: None,
            stopped: None,
            is_overdue: false,
            from: None,
            new_for_computer: Vec::new(),
        }
    }

    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    pub fn rename(&mut self, old: &Folded, new: &Name) {
        for (name, state) in self.info.table.players.iter_mut().zip(&self.seats) {
            if name.folded() == *old && !state.is_computer() {
                *name = new.clone();
            }
        }
    }

    pub fn code(&self) -> Option<&RoomCode> {
        self.code.as_ref()
    }

    pub fn host_roster(&self) -> Option<Roster> {
        self.host_roster.clone()
    }

    pub fn offer(&self) -> Option<&RematchOffer> {
        self.offer.as_ref()
    }

    pub fn log(&self) -> Vec<u8> {
        self.log.to_vec()
    }

    /// Gives 0 once it has ended.
    pub fn events_so_far(&self) -> u32 {
        self.live.as_ref().map_or(0, |live| live.last_seq)
    }

    /// The game, while it is being played.
    pub fn game(&self) -> Option<&Game> {
        self.live.as_ref().map(|live| &live.game)
    }

    pub fn is_over(&self) -> bool {
        self.live.is_none()
    }

    /// Whether `seat` still has something at stake.
    pub fn is_playing(&self, seat: Seat) -> bool {
        self.live.as_ref().is_some_and(|live| live.game.is_playing(seat))
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(SeatState::is_computer)
    }

    /// Whether `request` is the one that is open for `seat`.
    pub fn is_asking(&self, seat: Seat, request: RequestId) -> bool {
        self.seats.get(seat.index()).is_some_and(|state| state.open_request_id() == Some(request))
    }

    /// The move that the computer owes in `seat`, if it owes one.
    pub fn computer_turn(&self, seat: Seat, from: Option<Origin>) -> Option<ComputerTurn> {
        let state = self.seats.get(seat.index())?;
        let Occupant::Computer(_, computer) = state.occupant else { return None };
        let (request, question) = (state.open_request_id()?, self.question(seat)?);
        Some(ComputerTurn {
            computer,
            info: self.info.clone(),
            log: self.log(),
            seat,
            request,
            question,
            from,
        })
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.seats.iter().filter_map(SeatState::deadline).map(|(time, _)| time).chain(self.offer_ends).min()
    }

    /// The first deadline if it has passed by `now`, the seats that missed it, and why the first of them drops out.
    pub fn out_of_time(&self, now: Instant) -> Option<(Instant, Vec<Seat>, EndReason)> {
        let earliest = self.next_deadline().filter(|&deadline| deadline <= now)?;
        let mut late_seats = Vec::new();
        let mut first_reason = None;
        for (seat, state) in self.numbered_seats() {
            if let Some((deadline, reason)) = state.deadline()
                && deadline == earliest
            {
                late_seats.push(seat);
                first_reason.get_or_insert(reason);
            }
        }
        Some((earliest, late_seats, first_reason?))
    }

    pub(super) fn question(&self, seat: Seat) -> Option<Question> {
        self.live.as_ref()?.game.question(seat)
    }

    /// Sends the open request of `seat`, if there is one and somebody to send it to.
    pub(super) fn send_request(&self, seat: Seat, question: Question, context: &mut Context) {
        let state = &self.seats[seat.index()];
        if let (Some(peer), Some(mut request)) = (state.peer(), state.request(question, context)) {
            if context.connections.get(peer).is_some_and(|peer| peer.wants_state) {
                request.state = self.game().and_then(Game::battle).map(|battle| battle.state_for(seat));
            }
            context.mail.send(peer, &ServerMessage::Request(request));
        }
    }

    pub fn peer_in(&self, seat: Seat) -> Option<PeerId> {
        self.seats.get(seat.index())?.peer()
    }

    /// The connections of the players who are here.
    pub fn players(&self) -> impl Iterator<Item = PeerId> {
        self.seats.iter().filter_map(SeatState::peer)
    }

    /// The names in the seats that are not the computer's.
    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.info
            .table
            .players
            .iter()
            .zip(&self.seats)
            .filter(|(_, state)| !state.is_computer())
            .map(|(name, _)| name)
    }

    /// The people for whom a seat is being kept.
    pub fn absentees(&self) -> impl Iterator<Item = (Seat, &Name)> {
        let away = self.numbered_seats().filter(|(_, state)| state.is_away());
        away.map(|(seat, _)| (seat, &self.info.table.players[seat.index()]))
    }

    /// Sends `lines` to the players, but for any one that is `left_out`, and then to the watchers.
    pub(super) fn tell_all_but(&self, left_out: Option<PeerId>, lines: &[u8], context: &mut Context) {
        for peer in self.players().filter(|&peer| Some(peer) != left_out) {
            context.mail.send_lines(peer, lines);
        }
        self.tell_watchers(lines, context);
    }

    pub(super) fn tell_watchers(&self, lines: &[u8], context: &mut Context) {
        if !self.watchers.is_empty() && !lines.is_empty() {
            context.mail.slow.add_news(self.info.id, &self.watchers, lines);
        }
    }

    pub(super) fn tell_presence(&self, seat: Seat, context: &mut Context) {
        let state = &self.seats[seat.index()];
        let presence = state.presence(seat, context);
        self.tell_all_but(state.peer(), to_line(&presence).as_bytes(), context);
    }

    pub(super) fn numbered_seats(&self) -> impl Iterator<Item = (Seat, &SeatState)> {
        Seat::all(self.seats.len()).zip(&self.seats)
    }
}
