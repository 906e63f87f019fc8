//! The built-in rosters, and random ones such as hosts bring.

use std::ops::RangeInclusive;

use batalha_protocol::Name;
use batalha_protocol::battle::{Element, RosterKind, Species};
use batalha_rules::battle::Roster;
use rand::RngExt;
use rand::rngs::StdRng;

pub type Draw = fn(&mut StdRng) -> Roster;

pub fn classic(_: &mut StdRng) -> Roster {
    Roster::built_in(RosterKind::Classic).expect("a built-in roster")
}

pub fn full(_: &mut StdRng) -> Roster {
    Roster::built_in(RosterKind::Full).expect("a built-in roster")
}

pub fn like_the_labs(rng: &mut StdRng) -> Roster {
    draw(rng.random_range(6..=24), [85..=130, 42..=62, 35..=70], rng)
}

/// The official games' stats, with which many a hit knocks out and some do almost nothing.
pub fn like_a_public_table(rng: &mut StdRng) -> Roster {
    draw(rng.random_range(12..=60), [30..=130, 30..=130, 30..=130], rng)
}

pub fn wild(rng: &mut StdRng) -> Roster {
    let stats = [999, 400, 200].map(|most| 1..=rng.random_range(20..=most));
    draw(rng.random_range(6..=24), stats, rng)
}

fn draw(count: usize, [hp, attack, defense]: [RangeInclusive<u16>; 3], rng: &mut StdRng) -> Roster {
    let species = |number| Species {
        name: Name::sanitized(&format!("P{number}")),
        element: [Element::Water, Element::Fire, Element::Grass][rng.random_range(0..3)],
        hp: rng.random_range(hp.clone()),
        attack: rng.random_range(attack.clone()),
        defense: rng.random_range(defense.clone()),
    };
    Roster::new((0..count).map(species).collect())
}
