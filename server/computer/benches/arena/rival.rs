use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::rngs::StdRng;

use crate::learner::Learner;
use crate::script::Script;

/// An opponent of the kinds that a hunt looks among.
#[derive(Debug, Clone)]
pub enum Rival {
    Script(Script),
    Learner(Learner),
}

impl Rival {
    pub fn act(&self, battle: &BatalhaPokemon, seat: Seat, rng: &mut StdRng) -> Action {
        match self {
            Rival::Script(script) => script.act(battle, seat, rng),
            Rival::Learner(learner) => learner.act(battle, seat, rng),
        }
    }
}
