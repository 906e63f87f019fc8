use std::collections::VecDeque;

use batalha_protocol::glori::{Effect, GloriOptions, Mode, RaceStats, Roll};
use batalha_protocol::{EndReason, Ending, ErrorCode, Event, Move, Question, Seat};

use super::pawn::Pawn;
use super::teams::{PAIRS, are_partners, pair_of};
use super::{board, order};
use crate::dice::Dice;
use crate::illegal_event::{IllegalEvent, check_event};
use crate::score::Score;

const POINTS_FOR_A_PAIR: u32 = 2;
const DROP_OUT_REASONS: [EndReason; 3] = [EndReason::Forfeit, EndReason::Timeout, EndReason::Abandoned];

#[derive(Debug, Clone, PartialEq)]
enum Phase {
    /// The order has yet to be rolled for.
    Starting,
    Running,
    /// These points are out, and only the result is left.
    Closing(Vec<u32>),
    Over(Vec<Score>),
}

/// A race: whose roll it is, who has which place, and when it is over.
///
/// As in the battle, a move becomes an event, and others may follow by themselves.
#[derive(Debug, Clone, PartialEq)]
pub struct Race {
    options: GloriOptions,
    /// By seat.
    pawns: Vec<Pawn>,
    /// The seats with no place yet. The first is on turn.
    queue: VecDeque<Seat>,
    phase: Phase,
    /// Whether a player has dropped out since the last roll.
    after_drop_out: bool,
}

impl Race {
    /// A race before its first event, unless its mode has no table of that size.
    pub fn new(options: GloriOptions) -> Option<Race> {
        let options = GloriOptions::new(options.mode, Some(options.players))?;
        let pawns = vec![Pawn::AT_START; options.players.into()];
        Some(Race { options, pawns, queue: VecDeque::new(), phase: Phase::Starting, after_drop_out: false })
    }

    pub fn mode(&self) -> Mode {
        self.options.mode
    }

    pub fn pawn(&self, seat: Seat) -> Option<&Pawn> {
        self.pawns.get(seat.index())
    }

    pub fn pawns(&self) -> impl Iterator<Item = (Seat, &Pawn)> {
        Seat::all(self.pawns.len()).zip(&self.pawns)
    }

    /// The seat that must roll, if any.
    pub fn to_roll(&self) -> Option<Seat> {
        if !self.is_undecided() || self.automatic_event().is_some() {
            return None;
        }
        self.queue.front().copied()
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// A player who has a place may go at no cost.
    pub(crate) fn is_playing(&self, seat: Seat) -> bool {
        !self.is_over() && self.pawn(seat).is_some_and(|pawn| pawn.place().is_none())
    }

    pub(crate) fn question(&self, seat: Seat) -> Option<Question> {
        if self.to_roll() == Some(seat) { Some(Question::Roll) } else { None }
    }

    /// A race counts once it has had a roll, unless nobody won it.
    pub(crate) fn scores(&self) -> Option<Vec<Score>> {
        let Phase::Over(scores) = &self.phase else { return None };
        let has_winner = scores.iter().any(|score| score.won);
        if self.rolls() > 0 && has_winner { Some(scores.clone()) } else { None }
    }

    pub(crate) fn begin(&mut self, dice: &mut impl Dice) -> Vec<Event> {
        let mut events = Vec::new();
        let rolls =
            (0..).map(|count| if count < order::MOST_LOADED_ROLLS { dice.die() } else { dice.fair_die() });
        if let Some(start) = order::start(self.options, rolls) {
            self.record(Event::RaceStarted(Box::new(start)), &mut events);
        }
        events
    }

    pub(crate) fn play(
        &mut self,
        seat: Seat,
        play: &Move,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, ErrorCode> {
        if self.to_roll() != Some(seat) {
            return Err(ErrorCode::NotYourTurn);
        }
        if *play != Move::Roll {
            return Err(ErrorCode::WrongMove);
        }
        let mut events = Vec::new();
        self.record(self.roll_event(seat, dice.die()), &mut events);
        self.advance(EndReason::Finished, &mut events);
        Ok(events)
    }

    pub(crate) fn drop_out(&mut self, seats: &[Seat], reason: EndReason) -> Vec<Event> {
        let mut leaving: Vec<Seat> = self.queue.iter().copied().filter(|seat| seats.contains(seat)).collect();
        let mut events = Vec::new();
        if leaving.is_empty() || self.phase != Phase::Running {
            return events;
        }
        let nobody_scores = leaving.len() == self.queue.len() && self.first_to_arrive().is_none();
        if self.mode() == Mode::Singles {
            // Each takes the last free place, so the highest seat goes first.
            leaving.sort();
            for &seat in leaving.iter().rev() {
                self.record(self.last_free_place(seat), &mut events);
            }
        }
        if nobody_scores {
            self.close(Ending { winners: Vec::new(), reason }, &mut events);
        } else if self.mode() == Mode::Pairs {
            let winners = self.winning_pair_without(&leaving).into();
            self.close(Ending { winners, reason }, &mut events);
        } else {
            self.advance(reason, &mut events);
        }
        events
    }

    /// The pair that wins when `leaving` drop out. If both pairs lose a player, it is the one whose pawn arrived
    /// first, and failing that the lower seats.
    fn winning_pair_without(&self, leaving: &[Seat]) -> [Seat; 2] {
        for pair in PAIRS {
            if !pair.iter().any(|seat| leaving.contains(seat)) {
                return pair;
            }
        }
        match self.first_to_arrive() {
            Some(seat) => pair_of(seat),
            None => PAIRS[0],
        }
    }

    /// Applies an event that was made elsewhere, if this race could have made the same.
    pub(crate) fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        check_event(event, self.expected_event(event))?;
        self.apply(event);
        Ok(())
    }

    /// What this race would have made in place of `event`, given the same dice and the same drop-outs.
    fn expected_event(&self, event: &Event) -> Option<Event> {
        // Players who drop out together are all placed before anyone's lost turn comes round.
        if let Event::Finished { seat, .. } = *event
            && self.may_take_last_place(seat)
        {
            return Some(self.last_free_place(seat));
        }
        if let Some(automatic) = self.automatic_event() {
            return Some(automatic);
        }
        match (event, &self.phase) {
            (Event::RaceStarted(start), Phase::Starting) => {
                let dice = start.order_rolls.iter().flatten().map(|roll| roll.die);
                order::start(self.options, dice).map(|start| Event::RaceStarted(Box::new(start)))
            }
            (Event::Rolled(roll), _) if board::DIE.contains(&roll.die) => {
                self.to_roll().map(|seat| self.roll_event(seat, roll.die))
            }
            (Event::RaceStats(_), Phase::Running) => {
                let allowed =
                    self.possible_endings().iter().map(|ending| self.stats_event(&ending.winners)).collect();
                same_or_first(event, allowed)
            }
            (Event::Ended(_), Phase::Closing(points)) => {
                let mut endings = self.possible_endings();
                endings.retain(|ending| self.points(&ending.winners) == *points);
                same_or_first(event, endings.into_iter().map(Event::Ended).collect())
            }
            _ => None,
        }
    }

    /// Whether `seat` could be given the last free place now, as a player who drops out of singles is.
    fn may_take_last_place(&self, seat: Seat) -> bool {
        self.phase == Phase::Running
            && self.mode() == Mode::Singles
            && self.queue.contains(&seat)
            && self.unplaced_arrival().is_none()
    }

    fn roll_event(&self, seat: Seat, die: u8) -> Event {
        let is_own = |colour| {
            board::owner(colour, self.pawns.len()).map(|owner| are_partners(self.mode(), owner, seat))
        };
        let (to, effect) = board::walk(self.pawns[seat.index()].square(), die, is_own);
        Event::Rolled(Roll { seat, die, to, effect })
    }

    /// The event that gives `seat` the worst place that nobody has yet.
    fn last_free_place(&self, seat: Seat) -> Event {
        Event::Finished { seat, place: (self.arrivals() + self.queue.len()) as u8 }
    }

    fn stats_event(&self, winners: &[Seat]) -> Event {
        Event::RaceStats(Box::new(RaceStats {
            points: self.points(winners),
            speeds: self.pawns.iter().map(Pawn::speed).collect(),
            mean_rolls: f64::from(self.rolls()) / f64::from(self.options.players),
        }))
    }

    fn points(&self, winners: &[Seat]) -> Vec<u32> {
        let points = |(seat, pawn): (Seat, &Pawn)| match self.mode() {
            Mode::Singles if !winners.is_empty() => {
                pawn.place().map_or(0, |place| (self.options.players - place).into())
            }
            Mode::Pairs if winners.contains(&seat) => POINTS_FOR_A_PAIR,
            _ => 0,
        };
        self.pawns().map(points).collect()
    }

    /// Whether the race has begun, and the places given so far don't end it.
    fn is_undecided(&self) -> bool {
        self.phase == Phase::Running && self.winners().is_none()
    }

    /// The place or the lost turn that must be announced before anyone rolls.
    fn automatic_event(&self) -> Option<Event> {
        if !self.is_undecided() {
            return None;
        }
        let on_turn = *self.queue.front()?;
        if let Some(seat) = self.unplaced_arrival() {
            Some(Event::Finished { seat, place: self.arrivals() as u8 })
        } else if self.mode() == Mode::Singles && self.queue.len() == 1 {
            Some(self.last_free_place(on_turn))
        } else if self.pawns[on_turn.index()].loses_turn() {
            Some(Event::Skipped { seat: on_turn })
        } else {
            None
        }
    }

    /// The winners, if the places given so far end the race.
    fn winners(&self) -> Option<Vec<Seat>> {
        let place = |seat: &Seat| self.pawns[seat.index()].place();
        match self.mode() {
            Mode::Singles if !self.queue.is_empty() => None,
            Mode::Singles => {
                let first = Seat::all(self.pawns.len()).find(|seat| place(seat) == Some(1))?;
                Some(vec![first])
            }
            Mode::Pairs => {
                PAIRS.into_iter().find(|pair| pair.iter().all(|seat| place(seat).is_some())).map(Vec::from)
            }
        }
    }

    /// Every way that the race may end now. No event says who dropped out of a pair, or why anyone did.
    fn possible_endings(&self) -> Vec<Ending> {
        let mut possible_winners = match self.winners() {
            Some(winners) if !self.after_drop_out => {
                return vec![Ending { winners, reason: EndReason::Finished }];
            }
            Some(winners) => vec![winners],
            None if self.mode() == Mode::Pairs => PAIRS.map(Vec::from).into(),
            None => return Vec::new(),
        };
        if self.first_to_arrive().is_none() {
            // If all drop out together before any pawn arrives, nobody wins.
            possible_winners.push(Vec::new());
        }
        let mut endings = Vec::new();
        for winners in possible_winners {
            for reason in DROP_OUT_REASONS {
                endings.push(Ending { winners: winners.clone(), reason });
            }
        }
        endings
    }

    fn first_to_arrive(&self) -> Option<Seat> {
        self.pawns().find(|(_, pawn)| pawn.has_arrived() && pawn.place() == Some(1)).map(|(seat, _)| seat)
    }

    /// The seat whose pawn has just reached the finish, and has no place yet.
    fn unplaced_arrival(&self) -> Option<Seat> {
        self.queue.iter().copied().find(|seat| self.pawns[seat.index()].has_arrived())
    }

    fn arrivals(&self) -> usize {
        self.pawns.iter().filter(|pawn| pawn.has_arrived()).count()
    }

    fn rolls(&self) -> u32 {
        self.pawns.iter().map(Pawn::rolls).sum()
    }

    /// Adds the events that need nobody's roll, and the end if they bring it.
    fn advance(&mut self, reason: EndReason, events: &mut Vec<Event>) {
        while let Some(event) = self.automatic_event() {
            self.record(event, events);
        }
        if let Some(winners) = self.winners() {
            self.close(Ending { winners, reason }, events);
        }
    }

    /// Adds the statistics and the result.
    fn close(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.record(self.stats_event(&ending.winners), events);
        self.record(Event::Ended(ending), events);
    }

    /// Applies `event`, and adds it to `events`.
    fn record(&mut self, event: Event, events: &mut Vec<Event>) {
        self.apply(&event);
        events.push(event);
    }

    /// The only place where a race changes.
    fn apply(&mut self, event: &Event) {
        match event {
            Event::RaceStarted(start) => {
                self.queue = start.order.clone().into();
                self.phase = Phase::Running;
            }
            Event::Rolled(roll) => {
                self.pawns[roll.seat.index()].take_roll(roll);
                self.after_drop_out = false;
                if roll.effect != Effect::Again {
                    self.pass_turn();
                }
            }
            Event::Skipped { seat } => {
                self.pawns[seat.index()].skip_turn();
                self.pass_turn();
            }
            Event::Finished { seat, place } => {
                let pawn = &mut self.pawns[seat.index()];
                pawn.take_place(*place);
                // A place with no arrival means a drop-out, except for the last player left.
                if !pawn.has_arrived() && self.queue.len() > 1 {
                    self.after_drop_out = true;
                }
                self.queue.retain(|waiting| waiting != seat);
            }
            Event::RaceStats(stats) => self.phase = Phase::Closing(stats.points.clone()),
            Event::Ended(Ending { winners, .. }) => {
                let scores = Seat::all(self.pawns.len())
                    .zip(self.points(winners))
                    .map(|(seat, points)| Score { won: winners.contains(&seat), points });
                self.phase = Phase::Over(scores.collect());
            }
            _ => {}
        }
    }

    /// Sends the seat on turn to the back of the queue.
    fn pass_turn(&mut self) {
        if let Some(seat) = self.queue.pop_front() {
            self.queue.push_back(seat);
        }
    }
}

/// `event` if it is among `allowed`, or else the first of `allowed`.
fn same_or_first(event: &Event, allowed: Vec<Event>) -> Option<Event> {
    if allowed.contains(event) { Some(event.clone()) } else { allowed.into_iter().next() }
}
