//! The arena's players. The network was trained on random scripts, a few of which play as `Attacker`, `Counter` and
//! `Runner` do.

use batalha_computer::{Computer, Level, to_move};
use batalha_protocol::battle::{Outcome, Slot};
use batalha_protocol::{Event, MatchInfo, Move, Question, Seat};
use batalha_rules::battle::{Action, BatalhaPokemon, Damage, Pokemon};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::rival::Rival;

pub const HARD: Player<'_> = Player::Computer(Level::Hard);

#[derive(Debug, Clone, Copy)]
pub enum Player<'a> {
    /// Each legal move alike.
    Random,
    /// Always attacks, and replaces with the first slot.
    Attacker,
    /// Always attacks, and replaces with the best match-up.
    Counter,
    /// As `Counter`, but switches out of a bad match-up.
    Runner,
    /// As `Runner`, but attacks on every ninth decision.
    Thumb,
    /// Takes up one of `Attacker`, `Counter` and `Runner` afresh every 12 turns.
    Fickle,
    /// As `Runner`, but one move in five is random.
    Sloppy,
    /// Saves a Pokémon that would faint to the next hit, for the healthiest.
    Medic,
    /// Switches whenever another Pokémon would deal half as much again, though not twice in a row.
    Greedy,
    Found(&'a Rival),
    Computer(Level),
}

/// What a player sees.
pub struct Sight<'a> {
    pub info: &'a MatchInfo,
    pub events: &'a [Event],
    pub battle: Option<&'a BatalhaPokemon>,
    pub seat: Seat,
    /// How many times this seat has been asked, this time included.
    pub decisions: u32,
}

impl Player<'_> {
    pub fn choose(self, sight: &Sight<'_>, question: &Question, rng: &mut StdRng) -> Option<Move> {
        let computer =
            |level| Computer::new(level, Some(1)).choose(sight.info, sight.events, sight.seat, question);
        match (self, question) {
            (Player::Computer(level), _) => computer(level),
            // The strongest species in a random order, so that no win comes of the other's poor team.
            (_, Question::Order { .. }) => computer(Level::Normal),
            (Player::Found(rival), _) => Some(to_move(rival.act(sight.battle?, sight.seat, rng))),
            _ => self.act(sight, sight.battle?, rng).map(to_move),
        }
    }

    fn act(self, sight: &Sight<'_>, battle: &BatalhaPokemon, rng: &mut StdRng) -> Option<Action> {
        let trainer = battle.trainer(sight.seat);
        let mine = trainer.active();
        let foe = battle.trainer(sight.seat.opponent()).active();
        let bench: Vec<Slot> = battle.switches(sight.seat).collect();
        let hit = |from: &Pokemon, to: &Pokemon| {
            i64::from(Damage::between(from.species(), to.species()).on(Outcome::Normal))
        };
        let best_by = |merit: &dyn Fn(&Pokemon) -> i64| {
            bench.iter().copied().min_by_key(|&slot| -merit(trainer.team().get(slot)))
        };
        let is_bad = |pokemon: &Pokemon| Damage::between(foe.species(), pokemon.species()).has_advantage();
        let counter = best_by(&|pokemon| hit(pokemon, foe) - hit(foe, pokemon));
        let runs = is_bad(mine) && counter.is_some_and(|slot| !is_bad(trainer.team().get(slot)));
        let is_fresh = battle.own_switches(sight.seat) == 0;
        let (switches, slot): (bool, Option<Slot>) = match self {
            Player::Random => (rng.random_range(0..=bench.len()) > 0, bench.choose(rng).copied()),
            Player::Attacker => (false, bench.first().copied()),
            Player::Counter | Player::Found(_) | Player::Computer(_) => (false, counter),
            Player::Runner => (runs, counter),
            Player::Thumb => (runs && !sight.decisions.is_multiple_of(9), counter),
            Player::Fickle => {
                let spell = sight.info.id as usize
                    + battle.turns_taken() as usize / 12 * (1 + sight.info.id as usize / 3 % 2);
                return [Player::Attacker, Player::Counter, Player::Runner][spell % 3]
                    .act(sight, battle, rng);
            }
            Player::Sloppy => {
                let player = if rng.random_ratio(1, 5) { Player::Random } else { Player::Runner };
                return player.act(sight, battle, rng);
            }
            Player::Medic => {
                (is_fresh && hit(foe, mine) >= mine.hp().into(), best_by(&|pokemon| pokemon.hp().into()))
            }
            Player::Greedy => {
                let strongest = best_by(&|pokemon| hit(pokemon, foe));
                let is_much_stronger = strongest
                    .is_some_and(|slot| 2 * hit(trainer.team().get(slot), foe) >= 3 * hit(mine, foe));
                (is_fresh && is_much_stronger, strongest)
            }
        };
        match slot {
            Some(slot) if switches || battle.is_replacing() => Some(Action::Switch(slot)),
            _ => Some(Action::Attack),
        }
    }
}
