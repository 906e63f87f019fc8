use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot};
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon};

/// One Pokémon against another, if both only attacked and every roll were normal.
#[derive(Debug, Clone, Copy)]
pub struct Duel {
    pub hp: i32,
    pub foe_hp: i32,
    pub deals: i32,
    pub takes: i32,
    /// 1 with the element's advantage, -1 against it, and else 0.
    pub edge: i32,
}

impl Duel {
    pub fn between(pokemon: &Pokemon, foe: &Pokemon) -> Duel {
        let dealt = Damage::between(pokemon.species(), foe.species());
        let taken = Damage::between(foe.species(), pokemon.species());
        Duel {
            hp: pokemon.hp().into(),
            foe_hp: foe.hp().into(),
            deals: dealt.on(Outcome::Normal).cast_signed(),
            takes: taken.on(Outcome::Normal).cast_signed(),
            edge: i32::from(dealt.has_advantage()) - i32::from(taken.has_advantage()),
        }
    }

    /// The Pokémon of `seat` in `slot` against the opponent's active one.
    pub fn of(battle: &BatalhaPokemon, seat: Seat, slot: Slot) -> Duel {
        Duel::between(battle.trainer(seat).team().get(slot), battle.trainer(seat.opponent()).active())
    }

    /// The duel that `seat` is in.
    pub fn now(battle: &BatalhaPokemon, seat: Seat) -> Duel {
        Duel::of(battle, seat, battle.trainer(seat).active_slot())
    }

    pub fn hits_to_win(self) -> i32 {
        (self.foe_hp + self.deals - 1) / self.deals
    }

    pub fn hits_to_faint(self) -> i32 {
        (self.hp + self.takes - 1) / self.takes
    }

    /// How many more hits it can take than it needs to deal.
    pub fn hits_to_spare(self) -> i32 {
        self.hits_to_faint() - self.hits_to_win()
    }
}

/// The Pokémon with the most `merit` that `seat` may bring in. The lowest slot wins a tie.
pub fn favourite<M: Ord>(battle: &BatalhaPokemon, seat: Seat, merit: impl Fn(Duel) -> M) -> Option<Slot> {
    battle.switches(seat).min_by_key(|&slot| std::cmp::Reverse(merit(Duel::of(battle, seat, slot))))
}
