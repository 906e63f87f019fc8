use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot, Stats, TEAM_SIZE, TopDamage};

/// What a battle counts for its end statistics.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Tally {
    criticals: u32,
    misses: u32,
    hp_removed: [[u32; TEAM_SIZE]; 2],
}

impl Tally {
    pub fn count_attack(&mut self, seat: Seat, attacker: Slot, outcome: Outcome, hp_removed: u16) {
        self.criticals += u32::from(outcome == Outcome::Critical);
        self.misses += u32::from(outcome == Outcome::Miss);
        self.hp_removed[seat.index()][attacker.index()] += u32::from(hp_removed);
    }

    pub fn stats(&self, turns: u32) -> Stats {
        let everyone = Seat::all(self.hp_removed.len()).flat_map(|seat| {
            Slot::ALL.map(|slot| TopDamage {
                seat,
                slot,
                damage: self.hp_removed[seat.index()][slot.index()],
            })
        });
        let most = everyone.clone().map(|pokemon| pokemon.damage).max().filter(|&most| most > 0);
        let top_damage = everyone.filter(|pokemon| Some(pokemon.damage) == most).collect();
        Stats { turns, criticals: self.criticals, misses: self.misses, top_damage }
    }
}
