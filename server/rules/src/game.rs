use batalha_protocol::glori::Mode;
use batalha_protocol::{EndReason, ErrorCode, Event, Move, Options, Question, Seat, Table};

use crate::Dice;
use crate::battle::{BatalhaPokemon, BattleGame, Roster};
use crate::glori::Race;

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
    Race(Race),
}

impl Game {
    /// A game that has had no event yet, or `None` if the players don't fill the table.
    pub fn new(table: &Table, host_roster: Option<&Roster>) -> Option<Game> {
        match table.options {
            Options::Pokemon(options) => {
                let names = table.players.clone().try_into().ok()?;
                Some(Game::Battle(BattleGame::new(names, options, host_roster)))
            }
            Options::Glori(options) => {
                Race::new(options).filter(|_| table.players.len() == table.options.seats()).map(Game::Race)
            }
            _ => None,
        }
    }

    /// The battle, if this game is one and it has started.
    pub fn battle(&self) -> Option<&BatalhaPokemon> {
        match self {
            Game::Battle(game) => game.battle(),
            Game::Race(_) => None,
        }
    }

    /// The race, if this game is one.
    pub fn race(&self) -> Option<&Race> {
        if let Game::Race(race) = self { Some(race) } else { None }
    }

    /// The events that come before anyone's move.
    pub fn begin(&mut self, dice: &mut impl Dice) -> Vec<Event> {
        match self {
            Game::Battle(_) => Vec::new(),
            Game::Race(race) => race.begin(dice),
        }
    }

    /// What `seat` owes now. Several seats may owe at once.
    pub fn question(&self, seat: Seat) -> Option<Question> {
        match self {
            Game::Battle(battle) => battle.question(seat),
            Game::Race(race) => race.question(seat),
        }
    }

    /// Plays a move. A refused one changes nothing; an accepted one may make no event yet.
    pub fn play(&mut self, seat: Seat, play: &Move, dice: &mut impl Dice) -> Result<Vec<Event>, ErrorCode> {
        match self {
            Game::Battle(battle) => battle.play(seat, play, dice),
            Game::Race(race) => race.play(seat, play, dice),
        }
    }

    /// Takes out `seats`, which dropped out together.
    pub fn drop_out(&mut self, seats: &[Seat], reason: EndReason) -> Vec<Event> {
        match self {
            Game::Battle(battle) => battle.drop_out(seats, reason),
            Game::Race(race) => race.drop_out(seats, reason),
        }
    }

    /// Applies an event that was made elsewhere, if the rules agree with it.
    pub fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        match self {
            Game::Battle(battle) => battle.follow(event),
            Game::Race(race) => race.follow(event),
        }
    }

    /// Whether `seat` still has something at stake, so that going away would cost it.
    pub fn is_playing(&self, seat: Seat) -> bool {
        match self {
            Game::Battle(_) => !self.is_over(),
            Game::Race(race) => race.is_playing(seat),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Game::Battle(battle) => battle.ending().is_some(),
            Game::Race(race) => race.is_over(),
        }
    }

    /// Each seat's result, or `None` if the match is not over or counts for nobody.
    pub fn scores(&self) -> Option<Vec<Score>> {
        match self {
            Game::Battle(battle) => battle.scores(),
            Game::Race(race) => race.scores(),
        }
    }

    /// By how many seats a rematch moves every player on.
    pub fn rematch_shift(options: Options) -> usize {
        match options {
            // So that partners stay together.
            Options::Glori(options) if options.mode == Mode::Pairs => 2,
            _ => 1,
        }
    }
}
