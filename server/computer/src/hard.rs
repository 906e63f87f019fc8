//! The `hard` level: it looks ahead, and expects its opponent to keep to the habits shown so far.

use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::Decision;
use crate::habits::Habits;
use crate::network::TRAINED;
use crate::search::Search;

/// A third of this wins as often, except against a runner with no limit.
const EFFORT: f32 = 3000.0;

pub fn choose(battle: &BatalhaPokemon, seat: Seat, past: &[Decision]) -> Action {
    let mut opponent = Habits::default();
    for decision in past.iter().filter(|decision| decision.seat != seat) {
        opponent.notice(&decision.battle, decision.seat, decision.action);
    }
    Search::against(&TRAINED, seat, &opponent).best(battle, seat, EFFORT).0
}
