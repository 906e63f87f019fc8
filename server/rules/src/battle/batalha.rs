use batalha_protocol::battle::{Attack, Outcome, Slot};
use batalha_protocol::{EndReason, Ending, ErrorCode, Event, Seat};

use super::damage::{Damage, outcome_of_roll};
use super::tally::Tally;
use super::treinador::Treinador;
use crate::dice::Dice;
use crate::illegal_event::{IllegalEvent, check_event};

/// This many voluntary switches in a row, by both trainers together, are a draw.
pub const ENDLESS_SWITCHES: u32 = 40;
/// From this many, the screens warn of that draw.
pub const ENDLESS_SWITCHES_WARNING: u32 = 30;
/// If this turn ends with no winner, the battle is a draw.
pub const TURN_LIMIT: u32 = 1000;

/// What a trainer can do when asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Attack,
    Switch(Slot),
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Phase {
    /// The next turn, or the end, has yet to be announced.
    BetweenTurns,
    /// The trainer on turn must attack or switch.
    Acting,
    /// Their Pokémon is at 0 HP, which has yet to be announced.
    Fainting,
    /// They must replace it.
    Replacing,
    /// The statistics are out, and only the result is left.
    Closing,
    Over(Ending),
}

/// A battle between two trainers: whose turn it is, what a move does, and when it is over.
///
/// An action becomes an event. Applying that event changes the battle, and others may follow by themselves: a
/// faint, the next turn, the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BatalhaPokemon {
    trainers: [Treinador; 2],
    phase: Phase,
    on_turn: Seat,
    turns_taken: u32,
    max_switches: Option<u8>,
    /// By seat: voluntary switches since that trainer's last attack.
    own_switches: [u8; 2],
    /// Voluntary switches since anyone's last attack.
    switches_in_a_row: u32,
    tally: Tally,
}

impl BatalhaPokemon {
    /// A battle whose first turn is still to be announced, by [`advance`](Self::advance).
    pub fn new(trainers: [Treinador; 2], first: Seat, max_switches: Option<u8>) -> BatalhaPokemon {
        BatalhaPokemon {
            trainers,
            phase: Phase::BetweenTurns,
            on_turn: Seat::at(seat_index(first)),
            turns_taken: 0,
            max_switches,
            own_switches: [0, 0],
            switches_in_a_row: 0,
            tally: Tally::default(),
        }
    }

    pub fn trainer(&self, seat: Seat) -> &Treinador {
        &self.trainers[usize::from(seat_index(seat))]
    }

    /// The seat that must act, if any.
    pub fn to_move(&self) -> Option<Seat> {
        match self.phase {
            Phase::Acting | Phase::Replacing => Some(self.on_turn),
            _ => None,
        }
    }

    /// Whether that seat must replace a fainted Pokémon, which takes no turn.
    pub fn is_replacing(&self) -> bool {
        self.phase == Phase::Replacing
    }

    pub fn turns_taken(&self) -> u32 {
        self.turns_taken
    }

    pub fn max_switches(&self) -> Option<u8> {
        self.max_switches
    }

    pub fn switches_in_a_row(&self) -> u32 {
        self.switches_in_a_row
    }

    /// The voluntary switches that `seat` has made since its last attack.
    pub fn own_switches(&self, seat: Seat) -> u8 {
        self.own_switches[usize::from(seat_index(seat))]
    }

    pub fn ending(&self) -> Option<&Ending> {
        match &self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }

    /// Says why `seat` may not take `action`, if it may not. Both `switches` and `play` ask here, so they agree.
    pub fn check(&self, seat: Seat, action: Action) -> Result<(), ErrorCode> {
        if self.to_move() != Some(seat) {
            return Err(ErrorCode::NotYourTurn);
        }
        match action {
            Action::Attack if self.is_replacing() => Err(ErrorCode::MustReplace),
            Action::Attack => Ok(()),
            Action::Switch(slot) => {
                self.trainer(seat).check_switch(slot)?;
                let at_limit = self.max_switches.is_some_and(|max| self.own_switches(seat) >= max);
                if at_limit && !self.is_replacing() { Err(ErrorCode::MustAttack) } else { Ok(()) }
            }
        }
    }

    /// The slots that `seat` may switch to now.
    pub fn switches(&self, seat: Seat) -> impl Iterator<Item = Slot> {
        Slot::ALL.into_iter().filter(move |&slot| self.check(seat, Action::Switch(slot)).is_ok())
    }

    /// Takes an action, and adds all that comes of it to `events`. A refused one changes nothing.
    pub fn play(
        &mut self,
        seat: Seat,
        action: Action,
        dice: &mut impl Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), ErrorCode> {
        self.check(seat, action)?;
        let event = match action {
            Action::Attack => self.attack_event(outcome_of_roll(dice.percent())),
            Action::Switch(slot) => self.switch_event(slot),
        };
        self.record(event, events);
        self.advance(events);
        Ok(())
    }

    /// Adds the events that need nobody's decision, up to the next decision or the end.
    pub fn advance(&mut self, events: &mut Vec<Event>) {
        while let Some(event) = self.automatic_event() {
            self.record(event, events);
        }
    }

    /// Ends the battle early, because a trainer dropped out.
    pub(super) fn cut_short(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.record(self.stats_event(), events);
        self.record(Event::Ended(ending), events);
    }

    /// Applies an event that was made elsewhere, if this battle would have made the same.
    pub(super) fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        let allowed = |action| self.check(self.on_turn, action).is_ok();
        let expected = match event {
            _ if let Some(automatic) = self.automatic_event() => Some(automatic),
            Event::Attacked(attack) if allowed(Action::Attack) => Some(self.attack_event(attack.outcome)),
            Event::Switched { slot, .. } if allowed(Action::Switch(*slot)) => Some(self.switch_event(*slot)),
            // Statistics in the middle of a battle mean that a trainer has dropped out.
            Event::Stats(_) if self.to_move().is_some() => Some(self.stats_event()),
            Event::Ended(ending) if self.phase == Phase::Closing && is_drop_out(ending) => {
                Some(event.clone())
            }
            _ => None,
        };
        check_event(event, expected)?;
        self.apply(event);
        Ok(())
    }

    fn attack_event(&self, outcome: Outcome) -> Event {
        let target = self.trainer(self.on_turn.opponent()).active();
        let damage = Damage::between(self.trainer(self.on_turn).active().species(), target.species());
        Event::Attacked(Attack {
            seat: self.on_turn,
            base: damage.base(),
            multiplier: damage.multiplier(),
            outcome,
            damage: damage.on(outcome),
            hp: target.hp_after(damage.on(outcome)),
        })
    }

    fn switch_event(&self, slot: Slot) -> Event {
        Event::Switched { seat: self.on_turn, slot, forced: self.is_replacing() }
    }

    fn stats_event(&self) -> Event {
        Event::Stats(self.tally.stats(self.turns_taken))
    }

    /// The event that must come next, whatever the trainers want.
    fn automatic_event(&self) -> Option<Event> {
        let seat = self.on_turn;
        match self.phase {
            Phase::Fainting => Some(Event::Fainted { seat, slot: self.trainer(seat).active_slot() }),
            Phase::BetweenTurns if self.verdict().is_some() => Some(self.stats_event()),
            Phase::BetweenTurns => Some(Event::Turn { number: self.turns_taken + 1, seat }),
            Phase::Closing => self.verdict().map(Event::Ended),
            Phase::Acting | Phase::Replacing | Phase::Over(_) => None,
        }
    }

    /// The result, if the rules say that the battle is over.
    fn verdict(&self) -> Option<Ending> {
        let (winners, reason) = if !self.trainer(self.on_turn).team().can_fight() {
            (vec![self.on_turn.opponent()], EndReason::Knockout)
        } else if self.switches_in_a_row >= ENDLESS_SWITCHES {
            (vec![], EndReason::EndlessSwitching)
        } else if self.turns_taken >= TURN_LIMIT {
            (vec![], EndReason::TurnLimit)
        } else {
            return None;
        };
        Some(Ending { winners, reason })
    }

    /// Applies `event`, and adds it to `events`.
    fn record(&mut self, event: Event, events: &mut Vec<Event>) {
        self.apply(&event);
        events.push(event);
    }

    /// The only place where a battle changes.
    fn apply(&mut self, event: &Event) {
        self.phase = match event {
            Event::Turn { .. } => Phase::Acting,
            Event::Attacked(attack) => self.apply_attack(attack),
            Event::Switched { slot, forced, .. } => self.apply_switch(*slot, *forced),
            // Nobody is asked for a replacement once the battle is decided.
            Event::Fainted { .. } if self.verdict().is_some() => Phase::BetweenTurns,
            Event::Fainted { .. } => Phase::Replacing,
            Event::Stats(_) => Phase::Closing,
            Event::Ended(ending) => Phase::Over(ending.clone()),
            _ => return,
        };
    }

    fn apply_attack(&mut self, attack: &Attack) -> Phase {
        let seat = attack.seat;
        let target = seat.opponent();
        let removed = self.trainers[target.index()].take_damage(attack.damage);
        self.tally.count_attack(seat, self.trainer(seat).active_slot(), attack.outcome, removed);
        self.own_switches[seat.index()] = 0;
        self.switches_in_a_row = 0;
        self.end_turn();
        if self.trainer(target).active().has_fainted() { Phase::Fainting } else { Phase::BetweenTurns }
    }

    fn apply_switch(&mut self, slot: Slot, forced: bool) -> Phase {
        let mover = self.on_turn.index();
        let switched = self.trainers[mover].switch_to(slot).is_ok();
        if switched && !forced {
            self.own_switches[mover] = self.own_switches[mover].saturating_add(1);
            self.switches_in_a_row += 1;
            self.end_turn();
        }
        Phase::BetweenTurns
    }

    fn end_turn(&mut self) {
        self.turns_taken += 1;
        self.on_turn = self.on_turn.opponent();
    }
}

/// Like [`Seat::index`], but never above 1, so that a seat that no battle has cannot cause a panic.
fn seat_index(seat: Seat) -> u8 {
    if seat == Seat::FIRST { 0 } else { 1 }
}

/// Whether `ending` fits a battle that one trainer, or both, dropped out of. Both cannot forfeit at once.
pub(super) fn is_drop_out(ending: &Ending) -> bool {
    match ending.winners[..] {
        [Seat::FIRST | Seat::SECOND] => ending.reason.is_drop_out(),
        [] => matches!(ending.reason, EndReason::Timeout | EndReason::Abandoned),
        _ => false,
    }
}
