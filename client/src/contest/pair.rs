//! All the battles of two bots, in order and in processes of their own.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::sync::mpsc;

use super::battle::{Battle, Rules};
use crate::bots::{Bot, BotSpec, Fault, Log};

/// A bot that faults in each of this many first battles loses the rest unplayed.
pub const CHANCES: u32 = 10;

#[derive(Clone)]
pub struct Entrant {
    /// Its place on the command line, from 0.
    pub index: usize,
    pub spec: BotSpec,
    pub log: Log,
}

/// One battle of a pair.
pub struct Played {
    /// The entrants, by seat.
    pub seats: [usize; 2],
    /// From 1.
    pub number: u32,
    /// The seat, from 0.
    pub winner: Option<usize>,
    /// `None` if it was lost unplayed.
    pub battle: Option<Battle>,
}

impl Played {
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.battle.iter().flat_map(|battle| battle.faults.iter().flatten())
    }
}

pub async fn play(pair: [Entrant; 2], seed: u64, rules: &Rules, results: mpsc::Sender<Played>) {
    let mut seeds = StdRng::seed_from_u64(seed);
    let mut bots = pair
        .each_ref()
        .map(|entrant| Bot::new(entrant.spec.brain.clone(), seeds.random(), entrant.log.clone()));
    let (mut dice, mut early_faults) = (0, [0, 0]);
    for number in 1..=rules.games {
        // Battles go in twos, with the same dice and the seats swapped.
        let is_swapped = number % 2 == 0;
        if !is_swapped {
            dice = seeds.random();
        }
        let sides = if is_swapped { [1, 0] } else { [0, 1] };
        let mut played =
            Played { seats: sides.map(|side| pair[side].index), number, winner: None, battle: None };
        let is_out = sides.map(|side| early_faults[side] == CHANCES);
        if is_out.contains(&true) {
            played.winner = is_out.iter().position(|&is_out| !is_out);
        } else {
            let [one, other] = &mut bots;
            let (names, by_seat) = (
                sides.map(|side| pair[side].spec.name.clone()),
                if is_swapped { [other, one] } else { [one, other] },
            );
            let Some(battle) = Battle::play(number.into(), names, by_seat, dice, rules).await else { return };
            for (side, fault) in sides.into_iter().zip(&battle.faults) {
                early_faults[side] += u32::from(fault.is_some() && number <= CHANCES);
            }
            played.winner = battle.ending().and_then(|ending| Some(ending.winners.first()?.index()));
            played.battle = Some(battle);
        }
        if results.send(played).await.is_err() {
            return;
        }
    }
    let [one, other] = bots;
    tokio::join!(one.finish(), other.finish());
}
