//! What the analysis makes of the two sides as a battle goes on. A replay does not say who is the computer.

use batalha_protocol::Seat;
use batalha_rules::battle::BatalhaPokemon;

use crate::decision::Decision;
use crate::habits::Habits;
use crate::hard;
use crate::network::TRAINED;
use crate::search::Search;

/// From this much evidence, a side is taken to be `hard`.
const CONVINCING: f32 = 100.0;
/// From this much, its moves are no longer checked, since each check costs as much as a move of `hard`.
const CERTAIN: f32 = 1e6;

/// By seat.
pub struct Impression {
    habits: [Habits; 2],
    /// How many times likelier its moves are from `hard` than from somebody of its habits. One other move makes it 0.
    evidence: [f32; 2],
}

impl Impression {
    pub fn looking_for_hard() -> Impression {
        Impression { habits: Default::default(), evidence: [1.0; 2] }
    }

    pub fn of_habits_alone() -> Impression {
        Impression { habits: Default::default(), evidence: [0.0; 2] }
    }

    pub fn notice(&mut self, &Decision { ref battle, seat, action, .. }: &Decision) {
        let evidence = self.evidence[seat.index()];
        if evidence > 0.0 && evidence < CERTAIN {
            let agrees = hard::choose(battle, seat, &self.habits[seat.opponent().index()]) == action;
            let moves = Search::between(&TRAINED, &self.habits, [false; 2]).likely_moves(
                battle,
                seat,
                &self.habits[seat.index()],
            );
            let odds = moves.into_iter().find(|&(other, _)| other == action).map_or(1.0, |(_, odds)| odds);
            self.evidence[seat.index()] = if agrees { evidence / odds } else { 0.0 };
        }
        self.habits[seat.index()].notice(battle, seat, action);
    }

    /// Looks ahead with each side playing as it seems to. In an endgame, both are taken to play their best.
    pub fn search(&self, battle: &BatalhaPokemon) -> Search<'_> {
        let plays_best = self.evidence.map(|evidence| evidence >= CONVINCING || is_endgame(battle));
        Search::between(&TRAINED, &self.habits, plays_best)
    }
}

/// Whether neither side has more than two Pokémon left.
pub fn is_endgame(battle: &BatalhaPokemon) -> bool {
    Seat::BOTH.into_iter().all(|seat| battle.trainer(seat).team().standing() <= 2)
}
