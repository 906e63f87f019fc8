use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot, Stats, TEAM_SIZE, TopDamage};

/// What a battle counts for its end statistics.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Tally {
    criticals: u32,
    misses: u32,
    /// By seat, then by slot.
    hp_removed: [[u32; TEAM_SIZE]; 2],
}

impl Tally {
    pub fn count_attack(&mut self, seat: Seat, attacker: Slot, outcome: Outcome, hp_removed: u16) {
        match outcome {
            Outcome::Critical => self.criticals += 1,
            Outcome::Miss => self.misses += 1,
            Outcome::Normal => {}
        }
        self.hp_removed[seat.index()][attacker.index()] += u32::from(hp_removed);
    }

    pub fn stats(&self, turns: u32) -> Stats {
        let most = self.hp_removed.iter().flatten().copied().max().unwrap_or(0);
        let mut top_damage = Vec::new();
        for seat in Seat::BOTH {
            for slot in Slot::ALL {
                let damage = self.hp_removed[seat.index()][slot.index()];
                if damage == most && damage > 0 {
                    top_damage.push(TopDamage { seat, slot, damage });
                }
            }
        }
        Stats { turns, criticals: self.criticals, misses: self.misses, top_damage }
    }
}
