//! A battle in the form that a bot is sent it.

use batalha_protocol::Seat;
use batalha_protocol::battle::{BattleState, Fighter, Side, Species};

use super::batalha::BatalhaPokemon;
use super::pokemon::Pokemon;
use super::treinador::Treinador;

impl BatalhaPokemon {
    /// For the trainer in `seat`, who is to move.
    pub fn state_for(&self, seat: Seat) -> Box<BattleState> {
        // A replacement belongs to the turn that has just been taken.
        let turn = self.turns_taken() + u32::from(!self.is_replacing());
        Box::new(BattleState { turn, me: side(self.trainer(seat)), foe: side(self.trainer(seat.opponent())) })
    }
}

fn side(trainer: &Treinador) -> Side {
    Side {
        active: trainer.active_slot(),
        team: trainer.team().members().map(|(_, pokemon)| fighter(pokemon)).collect(),
    }
}

fn fighter(pokemon: &Pokemon) -> Fighter {
    let Species { name, element, hp: max_hp, attack, defense } = pokemon.species().clone();
    Fighter { name, element, hp: pokemon.hp(), max_hp, attack, defense }
}
