//! How often `hard` wins, beside the rule of thumb.

use batalha_computer::Level;
use batalha_computer::network::TRAINED;
use batalha_protocol::Seat;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::fight::{Battle, fight};
use crate::hunt::{Found, Hunt};
use crate::parallel::in_parallel;
use crate::players::{HARD, Player};
use crate::rosters::{self, Draw};
use crate::sparring::Sparrer;

/// Nothing was trained or tuned on the hunts of this seed.
const FRESH: u64 = 52_113;

/// Each opponent, with any `max_switches`.
pub const ROWS: [(&str, Player<'_>, Option<u8>); 11] = [
    ("random", Player::Random, None),
    ("attacker", Player::Attacker, None),
    ("counter", Player::Counter, None),
    ("runner, `max_switches` 1", Player::Runner, Some(1)),
    ("runner, no limit", Player::Runner, None),
    ("rule of thumb", Player::Thumb, None),
    ("fickle", Player::Fickle, None),
    ("sloppy", Player::Sloppy, None),
    ("medic", Player::Medic, None),
    ("greedy", Player::Greedy, None),
    ("`normal`", Player::Computer(Level::Normal), None),
];

pub fn opponents(count: usize) {
    println!(
        "\n| opponent | rule of thumb wins | `hard` wins | 95% interval | `hard` draws |\n|---|---|---|---|---|"
    );
    let mut thinking = Vec::new();
    for (name, opponent, limit) in ROWS {
        let [thumb, hard] = [Player::Thumb, HARD].map(|player| {
            in_parallel(count, |number| fight([player, opponent], limit, rosters::classic, number))
        });
        let [low, high] = wilson(won(&hard) / 100.0, count as f64);
        let draws = hard.iter().filter(|battle| battle.winner.is_none()).count();
        println!("| {name} | {:.1}% | {:.1}% | {low:.1} to {high:.1} | {draws} |", won(&thumb), won(&hard));
        thinking.extend(hard.into_iter().flat_map(|battle| battle.thinking));
    }
    thinking.sort();
    let [median, slow] = [500, 999].map(|per_mille| thinking[thinking.len() * per_mille / 1000]);
    println!("\nThinking, over {} moves: median {median:.1?}, 99.9% under {slow:.1?}", thinking.len());
}

pub fn rosters(count: usize) {
    let draws: [Draw; 3] = [rosters::full, rosters::like_the_labs, rosters::like_a_public_table];
    println!("\n| `hard` (rule of thumb) against | full | a host's | a public table |\n|---|---|---|---|");
    for (name, opponent, limit) in &ROWS[1..5] {
        let cells = draws.map(|roster| {
            let [hard, thumb] = [HARD, Player::Thumb].map(|player| {
                won(&in_parallel(count, |number| fight([player, *opponent], *limit, roster, number)))
            });
            format!("{hard:.1}% ({thumb:.0})")
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// Hunts afresh, against the network at a lesser effort. What it finds then plays `count` battles against `hard` itself.
pub fn worst(count: usize) {
    println!(
        "\n| roster | `max_switches` | the worst script | a learner that began as it | one that began as `hard` |"
    );
    println!("|---|---|---|---|---|");
    let rng = &mut StdRng::seed_from_u64(FRESH);
    let prey = Sparrer { network: &TRAINED, effort: 100.0, curiosity: 0.0 };
    let draws: [(&str, Draw); 2] = [("classic", rosters::classic), ("a host's", rosters::like_the_labs)];
    for (name, roster) in draws {
        for limit in [None, Some(2)] {
            let cells =
                Hunt { prey, roster, limit, battles: 8000 }.run(rng).map(|Found { rival, .. }| {
                    let battles = in_parallel(count, |number| {
                        fight([Player::Found(&rival), HARD], limit, roster, number)
                    });
                    let drawn = share(&battles, None);
                    format!("{:.1}% ({drawn:.0})", won(&battles) + drawn / 2.0)
                });
            let limit = limit.map_or("no limit".to_owned(), |limit| limit.to_string());
            println!("| {name} | {limit} | {} |", cells.join(" | "));
        }
    }
}

/// The percentage of `battles` that seat 1 won.
fn won(battles: &[Battle]) -> f64 {
    share(battles, Some(Seat::FIRST))
}

fn share(battles: &[Battle], winner: Option<Seat>) -> f64 {
    100.0 * battles.iter().filter(|battle| battle.winner == winner).count() as f64 / battles.len() as f64
}

/// Wilson's 95% interval for a share of `count` trials, in percent.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let spread = 1.96_f64.powi(2) / count;
    let half = (spread * share * (1.0 - share) + spread.powi(2) / 4.0).sqrt();
    [-half, half].map(|half| 100.0 * (share + spread / 2.0 + half) / (1.0 + spread))
}
