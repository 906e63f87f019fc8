//! The `hard` level: it plays each move out many times, against the styles that its opponent seems to have.

use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::SeedableRng;

use crate::belief::Belief;
use crate::decision::{Decision, legal_actions};
use crate::match_ups::MatchUps;
use crate::playout::{Playouts, best, by_seat};
use crate::rng::Rng;
use crate::style::{Habit, Pick, Style};

/// The moves that it may try out for one decision.
pub const BUDGET: usize = 60_000;
/// After this many switches in a row it attacks, so that it never stalls a battle into a draw.
const MOST_SWITCHES: u8 = 3;
/// How it may go on after a move. Which is best depends on the opponent, so it tries each.
pub const PLANS: [Style; 2] = [
    Style { habit: Habit::Dodges, pick: Pick::ByDuel },
    Style { habit: Habit::Retreats, pick: Pick::ByDuel },
];

pub fn choose(
    battle: &BatalhaPokemon,
    match_ups: &MatchUps,
    seat: Seat,
    past: &[Decision],
    rng: &mut Rng,
) -> Action {
    let actions = legal_actions(battle, seat);
    let must_attack = battle.own_switches(seat) >= MOST_SWITCHES && !battle.is_replacing();
    if actions.len() <= 1 || must_attack {
        return actions.first().copied().unwrap_or(Action::Attack);
    }
    let opponent = Belief::of(seat.opponent(), past, match_ups);
    let mut playouts = Playouts::new(match_ups);
    let candidates = actions.into_iter().flat_map(|action| PLANS.map(|plan| (action, plan))).collect();
    let chosen = best(candidates, seat, BUDGET, rng, |&(action, plan), seed| {
        let guess = opponent.sample(&mut Rng::seed_from_u64(!seed));
        playouts.run(battle, Some(action), by_seat(seat, plan, guess), seed)
    });
    chosen.map_or(Action::Attack, |(action, _)| action)
}
