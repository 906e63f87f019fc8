//! One seeded battle between two players, with a random starter.

use std::time::{Duration, Instant};

use batalha_protocol::battle::{BattleOptions, First, RosterKind};
use batalha_protocol::{Event, MatchInfo, Name, Options, Seat, Table};
use batalha_rules::{Game, RandomDice};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::players::{Player, Sight};
use crate::rosters::Draw;

pub struct Battle {
    pub info: MatchInfo,
    pub events: Vec<Event>,
    pub winner: Option<Seat>,
    /// How long each of seat 1's moves took.
    pub thinking: Vec<Duration>,
}

pub fn fight(players: [Player<'_>; 2], max_switches: Option<u8>, roster: Draw, number: usize) -> Battle {
    let mut options = BattleOptions::default();
    (options.first, options.max_switches, options.roster) = (First::Random, max_switches, RosterKind::Host);
    let table = Table::new(Options::Pokemon(options), ["A", "B"].map(Name::sanitized).into());
    let mut rng = StdRng::seed_from_u64(number as u64);
    let mut dice = RandomDice::new(number as u64);
    let mut game = Game::new(&table, Some(&roster(&mut rng))).expect("a full table");
    let info = MatchInfo { id: number as i64, table };
    let (mut events, mut thinking, mut decisions) = (Vec::new(), Vec::new(), [0; 2]);
    while let Some((seat, question)) = Seat::all(2).find_map(|seat| Some((seat, game.question(seat)?))) {
        decisions[seat.index()] += 1;
        let sight = Sight {
            info: &info,
            events: &events,
            battle: game.battle(),
            seat,
            decisions: decisions[seat.index()],
        };
        let start = Instant::now();
        let play = players[seat.index()].choose(&sight, &question, &mut rng).expect("a move");
        if seat == Seat::FIRST {
            thinking.push(start.elapsed());
        }
        events.extend(game.play(seat, &play, &mut dice).expect("a legal move"));
    }
    let winner = game.battle().and_then(|battle| battle.ending()?.winners.first().copied());
    Battle { info, events, winner, thinking }
}
