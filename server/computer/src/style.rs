//! Simple ways to play. They are the lower levels, the guesses at an opponent, and the plans that playouts follow.

use batalha_protocol::Seat;
use batalha_protocol::battle::Slot;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::match_ups::MatchUps;
use crate::rng::Rng;

/// Even one who runs attacks after this many switches, so that playouts end.
const PATIENCE: u8 = 8;

/// When a player switches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Habit {
    Never,
    /// From a bad match-up, this often.
    Runs(f32),
    /// From a bad match-up in which it cannot knock out, and not twice in a row.
    Dodges,
    /// From a bad match-up that it would lose, to one that it would win, and not twice in a row.
    Retreats,
    /// To a better match-up, unless it can knock out.
    Seeks,
    /// This often, whatever the match-up.
    Wanders(f32),
}

/// Which Pokémon a player brings in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    First,
    ByElement,
    ByDamage,
    ByDuel,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    pub habit: Habit,
    pub pick: Pick,
}

impl Style {
    /// Choosing among all its moves alike would have it switch five turns in six.
    pub const EASY: Style = Style { habit: Habit::Wanders(0.25), pick: Pick::Any };
    pub const NORMAL: Style = Style { habit: Habit::Retreats, pick: Pick::ByDuel };

    pub fn act(self, battle: &BatalhaPokemon, match_ups: &MatchUps, seat: Seat, rng: &mut Rng) -> Action {
        let chance = self.switch_chance(battle, match_ups, seat);
        // A certain choice draws no random number.
        let switches = chance >= 1.0 || (chance > 0.0 && rng.random::<f32>() < chance);
        if !switches {
            return Action::Attack;
        }
        self.favourite(battle, match_ups, seat)
            .or_else(|| battle.switches(seat).choose(rng))
            .map_or(Action::Attack, Action::Switch)
    }

    pub fn switch_chance(self, battle: &BatalhaPokemon, match_ups: &MatchUps, seat: Seat) -> f32 {
        if battle.is_replacing() {
            return 1.0;
        }
        let now = match_ups.duel(battle, seat, battle.trainer(seat).active_slot());
        let substitute =
            || self.favourite(battle, match_ups, seat).map(|slot| match_ups.duel(battle, seat, slot));
        let is_better = || substitute().is_none_or(|substitute| substitute.edge() > now.edge());
        let is_threatened = now.edge() < 0;
        let in_a_row = battle.own_switches(seat);
        let switches = match self.habit {
            Habit::Wanders(chance) => return chance,
            Habit::Runs(chance) if is_threatened && in_a_row < PATIENCE && is_better() => return chance,
            Habit::Never | Habit::Runs(_) => false,
            Habit::Dodges => is_threatened && in_a_row == 0 && !now.can_knock_out() && is_better(),
            // The one that comes in takes a hit first, so it needs one to spare.
            Habit::Retreats => {
                is_threatened
                    && in_a_row == 0
                    && now.hits_to_spare() < 0
                    && substitute()
                        .is_some_and(|substitute| substitute.edge() >= 0 && substitute.hits_to_spare() > 0)
            }
            Habit::Seeks => now.edge() <= 0 && in_a_row < PATIENCE && !now.can_knock_out() && is_better(),
        };
        if switches { 1.0 } else { 0.0 }
    }

    /// The Pokémon that it would bring in, or `None` if it would take any. The lowest slot wins a tie.
    pub fn favourite(self, battle: &BatalhaPokemon, match_ups: &MatchUps, seat: Seat) -> Option<Slot> {
        let merit = |slot| {
            let duel = match_ups.duel(battle, seat, slot);
            match self.pick {
                Pick::First | Pick::Any => (0, 0),
                Pick::ByElement => (duel.edge(), 0),
                Pick::ByDamage => (duel.net_damage(), 0),
                Pick::ByDuel => (duel.hits_to_spare(), duel.hp),
            }
        };
        if self.pick == Pick::Any {
            None
        } else {
            battle.switches(seat).min_by_key(|&slot| std::cmp::Reverse(merit(slot)))
        }
    }
}
