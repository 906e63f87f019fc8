//! Scripted players with randomly drawn habits, thresholds and slips.

use batalha_computer::decision::legal_actions;
use batalha_computer::duel::{Duel, favourite};
use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

#[derive(Debug, Clone)]
pub struct Script {
    /// It takes these up in turn. Most scripts have only one.
    moods: Vec<Mood>,
    turns_in_a_mood: u32,
    /// How often it makes any legal move.
    slips: f64,
}

#[derive(Debug, Clone)]
struct Mood {
    /// How often it leaves a bad match-up.
    flees: f64,
    /// How often it leaves an even match-up for the advantage.
    seeks: f64,
    /// It saves a Pokémon with less than this share of its HP.
    rescues_below: f64,
    /// It switches to a Pokémon that deals this many times as much.
    greed: f64,
    /// It only ever leaves a duel that it would lose, for one that it would win.
    counts_hits: bool,
    takes_knockouts: bool,
    /// The most switches that it makes in a row.
    patience: u8,
    /// The weights of the damage dealt and taken, the HP, the element, and the hits to spare, in who comes in.
    taste: [i32; 5],
}

impl Script {
    pub fn draw(rng: &mut impl Rng) -> Script {
        let moods = if rng.random_bool(0.25) { rng.random_range(2..=4) } else { 1 };
        Script {
            moods: (0..moods).map(|_| Mood::draw(rng)).collect(),
            turns_in_a_mood: rng.random_range(6..=24),
            slips: if rng.random_bool(0.5) { rng.random_range(0.0..0.3) } else { 0.0 },
        }
    }

    pub fn act(&self, battle: &BatalhaPokemon, seat: Seat, rng: &mut impl Rng) -> Action {
        if rng.random_bool(self.slips) {
            return any_action(battle, seat, rng);
        }
        let spell = (battle.turns_taken() / self.turns_in_a_mood) as usize;
        self.moods[spell % self.moods.len()].act(battle, seat, rng)
    }
}

pub fn any_action(battle: &BatalhaPokemon, seat: Seat, rng: &mut impl Rng) -> Action {
    *legal_actions(battle, seat).choose(rng).expect("a legal move")
}

impl Mood {
    fn draw(rng: &mut impl Rng) -> Mood {
        let tastes = [
            [0, 0, 0, 0, 0],
            [1, 1, 0, 0, 0],
            [1, 1, 0, 0, 0],
            [1, 0, 0, 0, 0],
            [0, 0, 0, 1, 0],
            [0, 0, 1, 1000, 0],
            [0, 0, 1, 0, 1000],
            [9, 9, 5, 300, 100].map(|most| rng.random_range(0..=most)),
            [9, 9, 9, 0, 0].map(|most| rng.random_range(0..=most)),
        ];
        Mood {
            flees: rate(0.3, 0.5, rng),
            seeks: rate(0.75, 0.15, rng),
            rescues_below: if rng.random_bool(0.2) { rng.random_range(0.1..0.5) } else { 0.0 },
            greed: if rng.random_bool(0.15) { rng.random_range(1.1..2.0) } else { f64::INFINITY },
            counts_hits: rng.random_bool(0.2),
            takes_knockouts: rng.random_bool(0.4),
            patience: if rng.random_bool(0.4) {
                u8::MAX
            } else {
                *[1, 1, 1, 2, 3, 5, 8].choose(rng).expect("a count")
            },
            taste: *tastes.choose(rng).expect("a taste"),
        }
    }

    fn act(&self, battle: &BatalhaPokemon, seat: Seat, rng: &mut impl Rng) -> Action {
        let merit = |duel: Duel| {
            let figures = [duel.deals, -duel.takes, duel.hp, duel.edge, duel.hits_to_spare()];
            figures.into_iter().zip(self.taste).map(|(figure, weight)| figure * weight).sum::<i32>()
        };
        let Some(slot) = favourite(battle, seat, merit) else { return Action::Attack };
        if battle.is_replacing() {
            return Action::Switch(slot);
        }
        let (now, next) = (Duel::now(battle, seat), Duel::of(battle, seat, slot));
        let health = f64::from(now.hp) / f64::from(battle.trainer(seat).active().max_hp());
        let wants_to = (now.edge < 0 && next.edge >= 0 && rng.random_bool(self.flees))
            || (now.edge == 0 && next.edge > 0 && rng.random_bool(self.seeks))
            || (health < self.rescues_below && next.hp > now.hp)
            || f64::from(next.deals) >= self.greed * f64::from(now.deals);
        let holds_back = battle.own_switches(seat) >= self.patience
            || (self.takes_knockouts && now.hits_to_win() == 1)
            || (self.counts_hits && (now.hits_to_spare() >= 0 || next.hits_to_spare() <= 0));
        if wants_to && !holds_back { Action::Switch(slot) } else { Action::Attack }
    }
}

/// 0 with the odds of `never`, 1 with those of `always`, and else anything between.
fn rate(never: f64, always: f64, rng: &mut impl Rng) -> f64 {
    match rng.random::<f64>() {
        draw if draw < never => 0.0,
        draw if draw < never + always => 1.0,
        _ => rng.random(),
    }
}
