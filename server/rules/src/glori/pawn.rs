use batalha_protocol::glori::{Effect, Roll};

use super::board::{FINISH, START};

/// One player's progress in a race.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pawn {
    square: u8,
    loses_turn: bool,
    place: Option<u8>,
    rolls: u32,
    walked: u32,
}

impl Pawn {
    pub(super) const AT_START: Pawn =
        Pawn { square: START, loses_turn: false, place: None, rolls: 0, walked: 0 };

    pub fn square(&self) -> u8 {
        self.square
    }

    pub fn has_arrived(&self) -> bool {
        self.square == FINISH
    }

    /// Whether its next turn is lost.
    pub fn loses_turn(&self) -> bool {
        self.loses_turn
    }

    /// Its place, once it has arrived or dropped out.
    pub fn place(&self) -> Option<u8> {
        self.place
    }

    pub(super) fn rolls(&self) -> u32 {
        self.rolls
    }

    /// Squares walked for each roll, and 0 with no rolls.
    pub(super) fn speed(&self) -> f64 {
        f64::from(self.walked) / f64::from(self.rolls.max(1))
    }

    /// A pawn walks what the die shows. Jumps and overshoots add nothing.
    pub(super) fn take_roll(&mut self, roll: &Roll) {
        self.square = roll.to;
        self.loses_turn = roll.effect == Effect::LoseTurn;
        self.rolls += 1;
        if roll.effect != Effect::Overshoot {
            self.walked += u32::from(roll.die);
        }
    }

    pub(super) fn skip_turn(&mut self) {
        self.loses_turn = false;
    }

    pub(super) fn take_place(&mut self, place: u8) {
        self.place = Some(place);
    }
}
