//! The rules with no server, and with dice that a test has scripted.

use std::collections::VecDeque;

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::{EndReason, ErrorCode, Event, Move, Options, Seat, Table};
use batalha_rules::battle::BatalhaPokemon;
use batalha_rules::{Dice, Game};
use serde_json::{Value, json};

pub const ASH: Seat = Seat::FIRST;
pub const MISTY: Seat = Seat::SECOND;

/// Fails the test if a roll is missing, or left over.
pub struct ScriptedDice(VecDeque<u8>);

impl ScriptedDice {
    pub fn new(rolls: &[u8]) -> ScriptedDice {
        ScriptedDice(rolls.iter().copied().collect())
    }
}

impl Dice for ScriptedDice {
    fn percent(&mut self) -> u8 {
        self.0.pop_front().expect("the script has no roll left")
    }

    fn coin(&mut self) -> bool {
        panic!("the script has no coin")
    }

    fn die(&mut self) -> u8 {
        self.percent()
    }
}

impl Drop for ScriptedDice {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "rolls left over: {:?}", self.0);
    }
}

pub fn new_game(options: BattleOptions) -> Game {
    let players = vec!["Ash".parse().unwrap(), "Misty".parse().unwrap()];
    Game::new(&Table::new(Options::Pokemon(options), players), None).unwrap()
}

pub fn battle_of(game: &Game) -> Option<&BatalhaPokemon> {
    game.battle()
}

/// A battle at its first turn. Each move returns its events as a JSON array.
pub struct Arena {
    game: Game,
    dice: ScriptedDice,
    pub log: Vec<Event>,
}

impl Arena {
    pub fn new(ash: [i64; 6], misty: [i64; 6], rolls: &[u8]) -> Arena {
        Arena::with_options(BattleOptions::default(), ash, misty, rolls)
    }

    pub fn with_options(options: BattleOptions, ash: [i64; 6], misty: [i64; 6], rolls: &[u8]) -> Arena {
        let dice = ScriptedDice::new(rolls);
        let mut arena = Arena { game: new_game(options), dice, log: Vec::new() };
        arena.play(ASH, &Move::Order { slots: ash.into() });
        arena.play(MISTY, &Move::Order { slots: misty.into() });
        arena
    }

    #[track_caller]
    pub fn attack(&mut self, seat: Seat) -> Value {
        self.play(seat, &Move::Attack)
    }

    #[track_caller]
    pub fn switch(&mut self, seat: Seat, slot: i64) -> Value {
        self.play(seat, &Move::Switch { slot })
    }

    /// Has the trainer on turn attack, after replacing a fainted Pokémon with the first that can fight.
    #[track_caller]
    pub fn next_attack(&mut self) -> Value {
        let seat = self.battle().to_move().unwrap();
        if self.battle().is_replacing() {
            let slot = self.battle().switches(seat).next().unwrap();
            self.switch(seat, slot.into());
        }
        self.attack(seat)
    }

    pub fn forfeit(&mut self, seat: Seat) -> Value {
        let events = self.game.drop_out(&[seat], EndReason::Forfeit);
        self.record(events)
    }

    /// Why `play` is refused. It must leave the battle as it was.
    #[track_caller]
    pub fn refusal(&mut self, seat: Seat, play: Move) -> ErrorCode {
        let before = self.battle().clone();
        let code = self.game.play(seat, &play, &mut self.dice).unwrap_err();
        assert_eq!(self.battle(), &before);
        code
    }

    /// What `seat` is being asked, or null.
    pub fn question(&self, seat: Seat) -> Value {
        json!(self.game.question(seat))
    }

    pub fn battle(&self) -> &BatalhaPokemon {
        battle_of(&self.game).unwrap()
    }

    #[track_caller]
    fn play(&mut self, seat: Seat, play: &Move) -> Value {
        let events = self.game.play(seat, play, &mut self.dice).unwrap();
        self.record(events)
    }

    fn record(&mut self, events: Vec<Event>) -> Value {
        self.log.extend_from_slice(&events);
        json!(events)
    }
}
