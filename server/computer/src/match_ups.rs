use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot, TEAM_SIZE};
use batalha_rules::battle::{BatalhaPokemon, Damage};

/// What each Pokémon of a battle does to each of the other team, asked of the rules once.
pub struct MatchUps([[[Hit; TEAM_SIZE]; TEAM_SIZE]; 2]);

#[derive(Clone, Copy)]
struct Hit {
    damage: i32,
    has_advantage: bool,
}

/// One Pokémon against the opponent's active one.
#[derive(Clone, Copy)]
pub struct Duel {
    pub hp: i32,
    foe_hp: i32,
    deals: Hit,
    takes: Hit,
}

impl MatchUps {
    pub fn new(battle: &BatalhaPokemon) -> MatchUps {
        let hit = |seat: Seat, attacker, target| {
            let species = |seat, slot| battle.trainer(seat).team().get(slot).species();
            let damage = Damage::between(species(seat, attacker), species(seat.opponent(), target));
            Hit { damage: damage.on(Outcome::Normal).cast_signed(), has_advantage: damage.has_advantage() }
        };
        MatchUps(
            [Seat::FIRST, Seat::SECOND]
                .map(|seat| Slot::ALL.map(|attacker| Slot::ALL.map(|target| hit(seat, attacker, target)))),
        )
    }

    pub fn duel(&self, battle: &BatalhaPokemon, seat: Seat, slot: Slot) -> Duel {
        let foe = battle.trainer(seat.opponent());
        Duel {
            hp: battle.trainer(seat).team().get(slot).hp().into(),
            foe_hp: foe.active().hp().into(),
            deals: self.0[seat.index()][slot.index()][foe.active_slot().index()],
            takes: self.0[seat.opponent().index()][foe.active_slot().index()][slot.index()],
        }
    }
}

impl Duel {
    /// 1 with the element's advantage, -1 against it, and else 0.
    pub fn edge(self) -> i32 {
        i32::from(self.deals.has_advantage) - i32::from(self.takes.has_advantage)
    }

    pub fn net_damage(self) -> i32 {
        self.deals.damage - self.takes.damage
    }

    pub fn can_knock_out(self) -> bool {
        self.deals.damage >= self.foe_hp
    }

    /// How many more normal hits it can take than it needs to deal.
    pub fn hits_to_spare(self) -> i32 {
        (self.hp - 1) / self.takes.damage - (self.foe_hp - 1) / self.deals.damage
    }
}
