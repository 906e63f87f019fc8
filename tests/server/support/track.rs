//! A race with no server, and with dice that a test has scripted.

use batalha_protocol::glori::{GloriOptions, Mode};
use batalha_protocol::{EndReason, Event, Move, Options, Seat, Table};
use batalha_rules::Game;
use serde_json::{Value, json};

use super::arena::ScriptedDice;

/// Every table that there is.
pub const TABLES: [(Mode, u8); 4] =
    [(Mode::Singles, 2), (Mode::Singles, 3), (Mode::Singles, 4), (Mode::Pairs, 4)];
pub const NAMES: [&str; 4] = ["Ana", "Rui", "Eva", "Gil"];

/// By 5, 14, 20 and 21 to square 31, which is 14 squares walked and no player's colour.
const TO_SQUARE_31: [u8; 5] = [4, 1, 6, 1, 2];
/// From square 31, this arrives.
pub const HOME: u8 = 5;
/// From square 31, this is too much.
pub const STAY: u8 = 6;

pub fn seat(number: u8) -> Seat {
    Seat::at(number - 1)
}

pub fn new_race(mode: Mode, players: u8) -> Game {
    let options = Options::Glori(GloriOptions::new(mode, Some(players)).unwrap());
    let players = NAMES[..players.into()].iter().map(|name| name.parse().unwrap()).collect();
    Game::new(&Table::new(options, players), None).unwrap()
}

/// Each step returns its events as a JSON array, once a follower has agreed with them.
#[derive(Clone)]
pub struct Track {
    pub game: Game,
    follower: Game,
    pub log: Vec<Event>,
}

impl Track {
    /// A race in which the seats move in the order of their numbers.
    pub fn new(mode: Mode, players: u8) -> Track {
        Track::with_order(mode, players, &[6, 5, 4, 3][..players.into()])
    }

    /// A race whose order takes exactly these dice.
    pub fn with_order(mode: Mode, players: u8, dice: &[u8]) -> Track {
        let game = new_race(mode, players);
        let mut track = Track { follower: game.clone(), game, log: Vec::new() };
        let events = track.game.begin(&mut ScriptedDice::new(dice));
        track.record(events);
        track
    }

    /// As [`new`](Track::new), five rounds later, with every pawn on square 31.
    pub fn near_the_end(mode: Mode, players: u8) -> Track {
        let mut track = Track::new(mode, players);
        for die in TO_SQUARE_31 {
            for number in 1..=players {
                track.roll(number, die);
            }
        }
        track
    }

    /// The one seat that is being asked to roll.
    #[track_caller]
    pub fn on_turn(&self) -> Option<u8> {
        let asked: Vec<u8> = (1..=4).filter(|&number| self.game.question(seat(number)).is_some()).collect();
        assert!(asked.len() <= 1, "seats {asked:?} are all asked");
        asked.first().copied()
    }

    #[track_caller]
    pub fn roll(&mut self, number: u8, die: u8) -> Value {
        assert_eq!(self.on_turn(), Some(number), "another seat is on turn");
        let events = self.game.play(seat(number), &Move::Roll, &mut ScriptedDice::new(&[die])).unwrap();
        self.record(events)
    }

    /// Plays each `(seat, die)`, and returns the events of the last.
    #[track_caller]
    pub fn rolls(&mut self, rolls: &[(u8, u8)]) -> Value {
        let mut events = Value::Null;
        for &(number, die) in rolls {
            events = self.roll(number, die);
        }
        events
    }

    #[track_caller]
    pub fn drop_out(&mut self, numbers: &[u8], reason: EndReason) -> Value {
        let seats: Vec<_> = numbers.iter().copied().map(seat).collect();
        let events = self.game.drop_out(&seats, reason);
        self.record(events)
    }

    /// What goes into the ranking, as `[won, points]` by seat, or null.
    pub fn scores(&self) -> Value {
        assert_eq!(self.game.scores(), self.follower.scores());
        let scores = self.game.scores();
        json!(scores.map(|scores| scores.iter().map(|score| (score.won, score.points)).collect::<Vec<_>>()))
    }

    #[track_caller]
    fn record(&mut self, events: Vec<Event>) -> Value {
        for event in &events {
            assert_eq!(self.follower.follow(event), Ok(()), "{event:?}");
        }
        self.log.extend_from_slice(&events);
        json!(events)
    }
}
