use batalha_protocol::{EndReason, ErrorCode, Event, Move, Options, Question, Seat, Table};

use crate::Dice;
use crate::battle::{BatalhaPokemon, BattleGame, Roster};

/// An event that the rules could not have made at this point.
#[derive(Debug, Clone, PartialEq)]
pub struct IllegalEvent {
    /// What the rules give instead, where they leave no choice.
    pub expected: Option<Event>,
}

impl IllegalEvent {
    pub(crate) fn unless_equal(event: &Event, expected: Option<Event>) -> Result<(), IllegalEvent> {
        if expected.as_ref() == Some(event) { Ok(()) } else { Err(IllegalEvent { expected }) }
    }
}

/// What a finished match adds to one player's record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub won: bool,
    pub points: u32,
}

/// Any game, as a room sees it: seats that owe moves, and the events that those moves make.
#[derive(Debug, Clone)]
pub enum Game {
    Battle(BattleGame),
}

impl Game {
    /// A game that has had no event yet, or `None` if the players don't fill the table.
    pub fn new(table: &Table, host_roster: Option<&Roster>) -> Option<Game> {
        match table.options {
            Options::Pokemon(options) => {
                let names = table.players.clone().try_into().ok()?;
                Some(Game::Battle(BattleGame::new(names, options, host_roster)))
            }
        }
    }

    /// The battle, if this game is one and it has started.
    pub fn battle(&self) -> Option<&BatalhaPokemon> {
        match self {
            Game::Battle(game) => game.battle(),
        }
    }

    /// What `seat` owes now. Several seats may owe at once.
    pub fn question(&self, seat: Seat) -> Option<Question> {
        match self {
            Game::Battle(battle) => battle.question(seat),
        }
    }

    /// Plays a move. A refused one changes nothing; an accepted one may make no event yet.
    pub fn play(&mut self, seat: Seat, play: &Move, dice: &mut impl Dice) -> Result<Vec<Event>, ErrorCode> {
        match self {
            Game::Battle(battle) => battle.play(seat, play, dice),
        }
    }

    /// Takes out `seats`, which dropped out together.
    pub fn drop_out(&mut self, seats: &[Seat], reason: EndReason) -> Vec<Event> {
        match self {
            Game::Battle(battle) => battle.drop_out(seats, reason),
        }
    }

    /// Applies an event that was made elsewhere, if the rules agree with it.
    pub fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        match self {
            Game::Battle(battle) => battle.follow(event),
        }
    }

    /// Whether `seat` still has something at stake, so that going away would cost it.
    pub fn is_playing(&self, _seat: Seat) -> bool {
        !self.is_over()
    }

    pub fn is_over(&self) -> bool {
        match self {
            Game::Battle(battle) => battle.ending().is_some(),
        }
    }

    /// Each seat's result, or `None` if the match is not over or counts for nobody.
    pub fn scores(&self) -> Option<Vec<Score>> {
        match self {
            Game::Battle(battle) => battle.scores(),
        }
    }

    /// By how many seats a rematch moves every player on.
    pub fn rematch_shift(options: Options) -> usize {
        match options {
            Options::Pokemon(_) => 1,
        }
    }
}
