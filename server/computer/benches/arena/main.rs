//! How often `hard` wins, how long it thinks, and how well the analysis foretells results.
//!
//! `cargo bench -p batalha-computer -- [BATTLES] [PART OF A ROW'S NAME]`

#![allow(clippy::expect_used, clippy::print_stdout, reason = "a benchmark reports to a terminal")]

mod players;

use std::thread;
use std::time::{Duration, Instant};

use batalha_computer::{Level, analysis};
use batalha_protocol::battle::{BattleOptions, First};
use batalha_protocol::{Event, MatchInfo, Name, Options, Seat, Table};
use batalha_rules::{Game, RandomDice};
use players::{Player, Sight};
use rand::SeedableRng;
use rand::rngs::StdRng;

const HARD: Player = Player::Computer(Level::Hard);
const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];
/// The chances are checked before every so many turns.
const TURN_STEP: usize = 10;

/// Each opponent, with any `max_switches`.
const ROWS: [(&str, Player, Option<u8>); 11] = [
    ("random", Player::Random, None),
    ("attacker", Player::Attacker, None),
    ("counter", Player::Counter, None),
    ("runner, max_switches 1", Player::Runner, Some(1)),
    ("runner, no limit", Player::Runner, None),
    ("normal", Player::Computer(Level::Normal), None),
    ("untuned: thumb", Player::Thumb, None),
    ("untuned: fickle", Player::Fickle, None),
    ("untuned: sloppy", Player::Sloppy, None),
    ("untuned: medic", Player::Medic, None),
    ("untuned: greedy", Player::Greedy, None),
];

struct Battle {
    info: MatchInfo,
    events: Vec<Event>,
    winner: Option<Seat>,
    /// How long each of seat 1's moves took.
    thinking: Vec<Duration>,
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let count = args.first().map_or(500, |count| count.parse().expect("a number of battles"));
    let wanted = |name: &str| args.get(1).is_none_or(|part| name.contains(part));
    let mut thinking = Vec::new();
    println!(
        "| opponent | rule of thumb wins | `hard` wins | 95% interval | `hard` draws |\n|---|---|---|---|---|"
    );
    for (name, opponent, limit) in ROWS.into_iter().filter(|(name, ..)| wanted(name)) {
        let [thumb, hard] = [Player::Thumb, HARD]
            .map(|player| in_parallel(count, |number| fight([player, opponent], limit, number)));
        let share = |battles: &[Battle], winner| {
            battles.iter().filter(|battle| battle.winner == winner).count() as f64 / count as f64
        };
        let by_thumb = share(&thumb, Some(Seat::FIRST));
        let won = share(&hard, Some(Seat::FIRST));
        let drawn = share(&hard, None);
        let [low, high] = wilson(won, count as f64).map(percent);
        println!(
            "| {name} | {} | {} | {low} to {high} | {} |",
            percent(by_thumb),
            percent(won),
            percent(drawn)
        );
        thinking.extend(hard.into_iter().flat_map(|battle| battle.thinking));
    }
    thinking.sort();
    if let Some(longest) = thinking.last() {
        let at = |share: f64| thinking[(thinking.len() as f64 * share) as usize];
        println!(
            "\nThinking, over {} moves: median {:.1?}, 99.9% under {:.1?}, longest {longest:.1?}",
            thinking.len(),
            at(0.5),
            at(0.999)
        );
    }
    if wanted("calibration") {
        calibrate(count * 2);
    }
}

/// Compares the analysis's chances with what came to pass, over battles between all the opponents.
fn calibrate(count: usize) {
    let forecasts = in_parallel(count, |number| {
        let (_, one, _) = ROWS[number % ROWS.len()];
        let (_, other, max_switches) = ROWS[number / ROWS.len() % ROWS.len()];
        let battle = fight([one, other], max_switches, number);
        let chances = analysis::chances(&battle.info, &battle.events, TURN_STEP).expect("a battle");
        let result = |seat| if battle.winner == Some(seat) { 1.0 } else { 0.0 };
        let with_result = |chances: [f64; 2]| SEATS.map(|seat| (chances[seat.index()], result(seat)));
        chances.into_iter().flat_map(with_result).collect::<Vec<_>>()
    })
    .concat();
    println!("\n| chance given | forecasts | mean given | really won |\n|---|---|---|---|");
    for band in 0..5 {
        let within: Vec<_> =
            forecasts.iter().filter(|(chance, _)| ((chance * 5.0) as usize).min(4) == band).collect();
        let mean = |part: fn(&(f64, f64)) -> f64| {
            percent(within.iter().copied().map(part).sum::<f64>() / within.len() as f64)
        };
        println!(
            "| {} to {}% | {} | {} | {} |",
            band * 20,
            band * 20 + 20,
            within.len(),
            mean(|pair| pair.0),
            mean(|pair| pair.1)
        );
    }
    let brier =
        forecasts.iter().map(|(chance, won)| (chance - won).powi(2)).sum::<f64>() / forecasts.len() as f64;
    println!("\nBrier score over {count} battles: {brier:.3} (always saying 50% scores 0.250)");
}

fn fight(players: [Player; 2], max_switches: Option<u8>, number: usize) -> Battle {
    let mut options = BattleOptions::default();
    options.first = First::Random;
    options.max_switches = max_switches;
    let table = Table { options: Options::Pokemon(options), players: ["A", "B"].map(Name::sanitized).into() };
    let mut game = Game::new(&table, None).expect("a full table");
    let mut battle = Battle {
        info: MatchInfo { id: number as i64, table },
        events: Vec::new(),
        winner: None,
        thinking: Vec::new(),
    };
    let mut dice = RandomDice::new(number as u64);
    let mut rng = StdRng::seed_from_u64(number as u64);
    let mut decisions = [0; 2];
    while let Some((seat, question)) = SEATS.into_iter().find_map(|seat| Some((seat, game.question(seat)?))) {
        decisions[seat.index()] += 1;
        let sight = Sight {
            info: &battle.info,
            events: &battle.events,
            battle: game.battle(),
            seat,
            decisions: decisions[seat.index()],
        };
        let start = Instant::now();
        let play = players[seat.index()].choose(&sight, &question, &mut rng).expect("a move");
        if seat == Seat::FIRST {
            battle.thinking.push(start.elapsed());
        }
        battle.events.extend(game.play(seat, &play, &mut dice).expect("a legal move"));
    }
    battle.winner = game.battle().and_then(|battle| battle.ending()?.winners.first().copied());
    battle
}

fn in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let job = &job;
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || (first..count).step_by(threads).map(job).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker's results")).collect()
    })
}

/// Wilson's 95% interval for a share of `count` trials.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let spread = 1.96_f64.powi(2) / count;
    let half = (spread * share * (1.0 - share) + spread.powi(2) / 4.0).sqrt();
    [-half, half].map(|half| (share + spread / 2.0 + half) / (1.0 + spread))
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
