//! How often `hard` wins, beside the rule of thumb.

use std::ops::Range;

use batalha_computer::Level;
use batalha_protocol::Seat;

use crate::fight::{Battle, fight};
use crate::parallel::in_parallel;
use crate::players::{HARD, Player};
use crate::rosters::{self, Draw};

/// The scripts of the field. Nothing was trained or tuned on these seeds.
const FIELD: Range<u64> = 7_151_000..7_151_100;
const LOOKED_INTO: usize = 2;

/// Each opponent, with any `max_switches`.
pub const ROWS: [(&str, Player, Option<u8>); 11] = [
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

/// Each script gets a tenth of `count` battles. The few that look hardest then get all of `count`, with fresh seeds.
pub fn field(count: usize) {
    println!(
        "\n| `max_switches` | rule of thumb wins | `hard` wins | the hardest scripts | those that suit the rule of thumb best |"
    );
    println!("|---|---|---|---|---|");
    for limit in [Some(2), None] {
        let against = |seed: u64, battles: usize| {
            let battle = |player, number| {
                fight(
                    [player, Player::Scripted(seed)],
                    limit,
                    rosters::classic,
                    seed as usize * battles + number,
                )
            };
            [Player::Thumb, HARD].map(|player| won(&in_parallel(battles, |number| battle(player, number))))
        };
        let mut shares: Vec<_> = FIELD.map(|seed| (seed, against(seed, count.div_ceil(10)))).collect();
        let [thumb, hard] =
            [0, 1].map(|who| shares.iter().map(|(_, pair)| pair[who]).sum::<f64>() / shares.len() as f64);
        let [hardest, closest] =
            [|[_, hard]: [f64; 2]| hard, |[thumb, hard]: [f64; 2]| hard - thumb].map(|merit| {
                shares.sort_by(|one, other| merit(one.1).total_cmp(&merit(other.1)));
                let again = shares[..LOOKED_INTO].iter().map(|&(seed, _)| against(seed, count));
                again.map(|[thumb, hard]| format!("{hard:.1}% ({thumb:.1})")).collect::<Vec<_>>().join(", ")
            });
        let limit = limit.map_or("no limit".to_owned(), |limit| limit.to_string());
        println!("| {limit} | {thumb:.1}% | {hard:.1}% | {hardest} | {closest} |");
    }
}

/// The percentage of `battles` that seat 1 won.
fn won(battles: &[Battle]) -> f64 {
    100.0 * battles.iter().filter(|battle| battle.winner == Some(Seat::FIRST)).count() as f64
        / battles.len() as f64
}

/// Wilson's 95% interval for a share of `count` trials, in percent.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let spread = 1.96_f64.powi(2) / count;
    let half = (spread * share * (1.0 - share) + spread.powi(2) / 4.0).sqrt();
    [-half, half].map(|half| 100.0 * (share + spread / 2.0 + half) / (1.0 + spread))
}
