//! Choosing a team, as indices of the roster.

use std::cmp::Reverse;

use batalha_protocol::battle::{First, Species, TEAM_SIZE};
use batalha_protocol::{Name, Options, Seat};
use batalha_rules::battle::{BatalhaPokemon, Time, Treinador};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::decision::by_seat;
use crate::habits::Habits;
use crate::network::TRAINED;
use crate::search::Search;

/// Teams are drawn from this many of the strongest species.
const SHORTLIST: usize = 12;
const CANDIDATES: usize = 16;

/// The strongest species, spread evenly over the elements, in a random order.
pub fn balanced(roster: &[Species], rng: &mut impl Rng) -> Vec<usize> {
    let by_strength = by_strength(roster);
    let mut team: Vec<usize> = Vec::new();
    while team.len() < TEAM_SIZE.min(roster.len()) {
        let alike = |&index: &usize| {
            team.iter().filter(|&&picked| roster[picked].element == roster[index].element).count()
        };
        team.extend(by_strength.iter().copied().filter(|index| !team.contains(index)).min_by_key(alike));
    }
    team.shuffle(rng);
    team
}

/// The best of several strong teams and orders, judged against others like them.
pub fn tested(roster: &[Species], options: Options, seat: Seat, rng: &mut impl Rng) -> Option<Vec<usize>> {
    let Options::Pokemon(options) = options else { return None };
    let base = balanced(roster, rng);
    let mut shortlist = by_strength(roster);
    shortlist.truncate(SHORTLIST);
    let variation = |number: usize| {
        let mut team = base.clone();
        team.shuffle(rng);
        for replaced in 0..number % 3 {
            let spare: Vec<_> = shortlist.iter().copied().filter(|index| !team.contains(index)).collect();
            if let Some(&index) = spare.choose(rng) {
                team[TEAM_SIZE - 1 - replaced] = index;
            }
        }
        let time = Time::new(std::array::from_fn(|slot| roster[team[slot]].clone())).ok()?;
        Some((team, Treinador::new(Name::sanitized(""), time)))
    };
    let candidates: Vec<_> = (0..CANDIDATES).map(variation).collect::<Option<_>>()?;
    let stranger = Habits::default();
    let search = Search::against(&TRAINED, seat, &stranger);
    let starters: &[Seat] = if options.first == First::Random { &Seat::BOTH } else { &[Seat::FIRST] };
    let worth = |trainer: &Treinador| {
        let mut total = 0.0;
        for (_, rival) in &candidates {
            for &first in starters {
                let trainers = by_seat(seat, trainer.clone(), rival.clone());
                let mut battle = BatalhaPokemon::new(trainers, first, options.max_switches);
                battle.advance(&mut Vec::new());
                total += search.chances(&battle, 0.0)[seat.index()];
            }
        }
        total
    };
    // The element that leads is left to chance. Otherwise an opponent could always lead with the one that beats it.
    let lead = |trainer: &Treinador| trainer.active().element();
    let eligible = candidates.iter().filter(|(_, trainer)| lead(trainer) == lead(&candidates[0].1));
    let judged = eligible.map(|(team, trainer)| (team, worth(trainer)));
    judged.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(team, _)| team.clone())
}

fn by_strength(roster: &[Species]) -> Vec<usize> {
    let strength = |species: &Species| {
        u64::from(species.hp)
            * u64::from(species.attack)
            * (u64::from(species.attack) + u64::from(species.defense))
    };
    let mut indices: Vec<usize> = (0..roster.len()).collect();
    indices.sort_by_key(|&index| Reverse(strength(&roster[index])));
    indices
}
