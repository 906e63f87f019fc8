use batalha_protocol::glori::Mode;
use batalha_protocol::{EndReason, ErrorCode, Event, GameKind, Move, Options, Question, Seat, Table};

use crate::battle::{BatalhaPokemon, BattleGame, Roster};
use crate::dice::Dice;
use crate::glori::Race;
use crate::illegal_event::IllegalEvent;
use crate::score::Score;

/// Any game, as the server and the clients see it: seats that owe moves, and the events that those moves make.
#[derive(Debug, Clone)]
pub enum Game {
    Battle(BattleGame),
    Race(Race),
}

impl Game {
    /// A game that has had no event yet, or `None` if the players don't fill the table.
    pub fn new(table: &Table, host_roster: Option<&Roster>) -> Option<Game> {
        if table.players.len() != table.options.seats() {
            return None;
        }
        match table.options.game() {
            GameKind::Pokemon => {
                let Options::Pokemon(options) = table.options else { return None };
                let names = table.players.clone().try_into().ok()?;
                Some(Game::Battle(BattleGame::new(names, options, host_roster)))
            }
            GameKind::Glori => {
                let Options::Glori(options) = table.options else { return None };
                Race::new(options).map(Game::Race)
            }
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
        match self {
            Game::Battle(_) => None,
            Game::Race(race) => Some(race),
        }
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
        match options.game() {
            GameKind::Pokemon => 1,
            GameKind::Glori => {
                let in_pairs = matches!(options, Options::Glori(race) if race.mode == Mode::Pairs);
                // Moving by two keeps partners together.
                if in_pairs { 2 } else { 1 }
            }
        }
    }
}
