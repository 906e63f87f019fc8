use std::collections::VecDeque;

use batalha_protocol::glori::{Effect, GloriOptions, Mode, RaceStats, Roll};
use batalha_protocol::{EndReason, Ending, ErrorCode, Event, Move, Question, Seat};

use super::teams::{PAIRS, are_partners, pair_of};
use super::{Pawn, board, order};
use crate::{Dice, IllegalEvent, Score};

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
/// As in the battle, a move becomes an event, and applying that event may make others due.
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
        GloriOptions::new(options.mode, Some(options.players))?;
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
        let is_settled = self.phase == Phase::Running && self.due().is_none() && self.winners().is_none();
        self.queue.front().copied().filter(|_| is_settled)
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// A player who has a place may go at no cost.
    pub(crate) fn is_playing(&self, seat: Seat) -> bool {
        !self.is_over() && self.pawn(seat).is_some_and(|pawn| pawn.place().is_none())
    }

    pub(crate) fn question(&self, seat: Seat) -> Option<Question> {
        (self.to_roll() == Some(seat)).then_some(Question::Roll)
    }

    /// A race counts once it has had a roll, unless nobody won it.
    pub(crate) fn scores(&self) -> Option<Vec<Score>> {
        let Phase::Over(scores) = &self.phase else { return None };
        (self.rolls() > 0 && scores.iter().any(|score| score.won)).then(|| scores.clone())
    }

    pub(crate) fn begin(&mut self, dice: &mut impl Dice) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(start) = order::start(self.options, std::iter::repeat_with(|| dice.die())) {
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
        self.question(seat).ok_or(ErrorCode::NotYourTurn)?;
        if *play != Move::Roll {
            return Err(ErrorCode::WrongMove);
        }
        let mut events = Vec::new();
        self.record(self.roll(seat, dice.die()), &mut events);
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
            while let Some(seat) = leaving.pop() {
                self.record(self.last_free_place(seat), &mut events);
            }
        }
        if nobody_scores {
            self.close(Ending { winners: Vec::new(), reason }, &mut events);
        } else if self.mode() == Mode::Pairs {
            // If both pairs lose a player, the one that has a pawn home comes first, and failing that the lower seats.
            let intact = PAIRS.into_iter().find(|pair| !pair.iter().any(|seat| leaving.contains(seat)));
            let winners = intact.or(self.first_to_arrive().map(pair_of)).unwrap_or(PAIRS[0]).into();
            self.close(Ending { winners, reason }, &mut events);
        } else {
            self.advance(reason, &mut events);
        }
        events
    }

    /// Applies an event that was made elsewhere, if this race could have made the same.
    pub(crate) fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        let (is_running, is_singles) = (self.phase == Phase::Running, self.mode() == Mode::Singles);
        let expected = match (event, &self.phase) {
            // Players who drop out together are all placed before anyone's lost turn comes round.
            (&Event::Finished { seat, .. }, _)
                if is_running
                    && is_singles
                    && self.queue.contains(&seat)
                    && self.unplaced_arrival().is_none() =>
            {
                Some(self.last_free_place(seat))
            }
            _ if let Some(due) = self.due() => Some(due),
            (Event::RaceStarted(start), Phase::Starting) => {
                let dice = start.order_rolls.iter().flatten().map(|roll| roll.die);
                order::start(self.options, dice).map(|start| Event::RaceStarted(Box::new(start)))
            }
            (Event::Rolled(roll), _) if board::DIE.contains(&roll.die) => {
                self.to_roll().map(|seat| self.roll(seat, roll.die))
            }
            (Event::RaceStats(_), Phase::Running) => {
                one_of(self.possible_endings().iter().map(|ending| self.stats(&ending.winners)), event)
            }
            (Event::Ended(_), Phase::Closing(points)) => {
                let endings = self
                    .possible_endings()
                    .into_iter()
                    .filter(|ending| self.points(&ending.winners) == *points);
                one_of(endings.map(Event::Ended), event)
            }
            _ => None,
        };
        IllegalEvent::unless_equal(event, expected)?;
        self.apply(event);
        Ok(())
    }

    fn roll(&self, seat: Seat, die: u8) -> Event {
        let is_own = |colour| {
            board::owner(colour, self.pawns.len()).map(|owner| are_partners(self.mode(), owner, seat))
        };
        let (to, effect) = board::walk(self.pawns[seat.index()].square(), die, is_own);
        Event::Rolled(Roll { seat, die, to, effect })
    }

    fn last_free_place(&self, seat: Seat) -> Event {
        Event::Finished { seat, place: (self.arrivals() + self.queue.len()) as u8 }
    }

    fn stats(&self, winners: &[Seat]) -> Event {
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

    /// The event that must come next, short of the end.
    fn due(&self) -> Option<Event> {
        let &on_turn =
            self.queue.front().filter(|_| self.phase == Phase::Running && self.winners().is_none())?;
        if let Some(seat) = self.unplaced_arrival() {
            Some(Event::Finished { seat, place: self.arrivals() as u8 })
        } else if self.mode() == Mode::Singles && self.queue.len() == 1 {
            Some(self.last_free_place(on_turn))
        } else {
            self.pawns[on_turn.index()].loses_turn().then_some(Event::Skipped { seat: on_turn })
        }
    }

    /// The winners, if the places given so far end the race.
    fn winners(&self) -> Option<Vec<Seat>> {
        let place = |seat: &Seat| self.pawns[seat.index()].place();
        match self.mode() {
            Mode::Singles => Seat::all(self.pawns.len())
                .find(|seat| self.queue.is_empty() && place(seat) == Some(1))
                .map(|seat| vec![seat]),
            Mode::Pairs => {
                PAIRS.into_iter().find(|pair| pair.iter().all(|seat| place(seat).is_some())).map(Vec::from)
            }
        }
    }

    /// Every way that the race may end now. No event says who dropped out of a pair, or why anyone did.
    fn possible_endings(&self) -> Vec<Ending> {
        let mut sides = match self.winners() {
            Some(winners) if !self.after_drop_out => {
                return vec![Ending { winners, reason: EndReason::Finished }];
            }
            Some(winners) => vec![winners],
            None if self.mode() == Mode::Pairs => PAIRS.map(Vec::from).into(),
            None => return Vec::new(),
        };
        sides.extend(self.first_to_arrive().is_none().then(Vec::new));
        sides
            .into_iter()
            .flat_map(|winners| DROP_OUT_REASONS.map(|reason| Ending { winners: winners.clone(), reason }))
            .collect()
    }

    fn first_to_arrive(&self) -> Option<Seat> {
        self.pawns().find(|(_, pawn)| pawn.has_arrived() && pawn.place() == Some(1)).map(|(seat, _)| seat)
    }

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
        while let Some(event) = self.due() {
            self.record(event, events);
        }
        if let Some(winners) = self.winners() {
            self.close(Ending { winners, reason }, events);
        }
    }

    fn close(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.record(self.stats(&ending.winners), events);
        self.record(Event::Ended(ending), events);
    }

    fn record(&mut self, event: Event, events: &mut Vec<Event>) {
        self.apply(&event);
        events.push(event);
    }

    /// The only place where a race changes.
    fn apply(&mut self, event: &Event) {
        match event {
            Event::RaceStarted(start) => {
                (self.queue, self.phase) = (start.order.clone().into(), Phase::Running)
            }
            Event::Rolled(roll) => {
                self.pawns[roll.seat.index()].take_roll(roll);
                self.after_drop_out = false;
                self.queue.rotate_left(usize::from(roll.effect != Effect::Again));
            }
            Event::Skipped { seat } => {
                self.pawns[seat.index()].sit_out();
                self.queue.rotate_left(1);
            }
            Event::Finished { seat, place } => {
                let pawn = &mut self.pawns[seat.index()];
                pawn.take_place(*place);
                // The last one left has not dropped out.
                self.after_drop_out |= !pawn.has_arrived() && self.queue.len() > 1;
                self.queue.retain(|waiting| waiting != seat);
            }
            Event::RaceStats(stats) => self.phase = Phase::Closing(stats.points.clone()),
            Event::Ended(Ending { winners, .. }) => {
                let points = Seat::all(self.pawns.len()).zip(self.points(winners));
                self.phase = Phase::Over(
                    points.map(|(seat, points)| Score { won: winners.contains(&seat), points }).collect(),
                );
            }
            _ => {}
        }
    }
}

/// `event` if it is among `allowed`, or else the first that is.
fn one_of(allowed: impl Iterator<Item = Event>, event: &Event) -> Option<Event> {
    allowed.min_by_key(|allowed| allowed != event)
}
