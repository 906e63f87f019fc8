//! The `hard` level: it looks ahead, and expects its opponent to keep to the habits shown so far.

use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::legal_actions;
use crate::habits::Habits;
use crate::network::TRAINED;
use crate::search::Search;

const EFFORT: f32 = 2500.0;

pub fn choose(battle: &BatalhaPokemon, seat: Seat, opponent: &Habits) -> Action {
    if let [only] = legal_actions(battle, seat)[..] {
        return only;
    }
    Search::against(&TRAINED, seat, opponent).best(battle, seat, EFFORT).0
}
