//! The battles of two bots, in order and in processes of their own.

use batalha_protocol::EndReason;
use batalha_words::BotText;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::battle::{Battle, Rules};
use super::transcript::Notes;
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

/// How one battle of a pair went.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Game {
    /// The entrants, by seat. In another run they may have other places.
    #[serde(skip)]
    pub seats: [usize; 2],
    /// From 1.
    pub number: u32,
    /// The seat, from 0.
    pub winner: Option<usize>,
    /// `None` if it was lost unplayed.
    pub reason: Option<EndReason>,
    pub turns: u32,
    pub has_fault: [bool; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Played {
    #[serde(flatten)]
    pub game: Game,
    /// By seat, for a bot that lost or had a fault.
    pub notes: [Option<Notes>; 2],
}

pub struct Pair {
    entrants: [Entrant; 2],
    bots: [Bot; 2],
    seed: u64,
    early_faults: [u32; 2],
}

impl Entrant {
    pub fn all(specs: Vec<BotSpec>) -> Vec<Entrant> {
        specs
            .into_iter()
            .enumerate()
            .map(|(index, spec)| Entrant { index, spec, log: Log::default() })
            .collect()
    }
}

impl Pair {
    /// The same `seed` gives the same dice.
    pub fn new(entrants: [Entrant; 2], seed: u64) -> Pair {
        let bots = [0, 1].map(|side| {
            Bot::new(
                entrants[side].spec.brain.clone(),
                mix(&[&seed.to_string(), &side.to_string()]),
                entrants[side].log.clone(),
            )
        });
        Pair { entrants, bots, seed, early_faults: [0, 0] }
    }

    /// Plays battle `number`. It fails only if the machine has no room for a bot, which is no bot's fault.
    pub async fn play(&mut self, number: u32, rules: &Rules) -> Result<Played, BotText<'static>> {
        let sides = sides_in(number);
        let seats = sides.map(|side| self.entrants[side].index);
        let mut game = Game { seats, number, winner: None, reason: None, turns: 0, has_fault: [false; 2] };
        let is_out = sides.map(|side| self.early_faults[side] == CHANCES);
        if is_out.contains(&true) {
            game.winner = is_out.iter().position(|&is_out| !is_out);
            return Ok(Played { game, notes: [None, None] });
        }
        let info = rules.match_info(number, sides.map(|side| self.entrants[side].spec.name.clone()));
        let [one, other] = &mut self.bots;
        let by_seat = if sides[0] == 0 { [one, other] } else { [other, one] };
        let battle =
            Battle::play(info, by_seat, self.seed.wrapping_add(number.div_ceil(2).into()), rules).await;
        let battle = battle.filter(|battle| !battle.faults.iter().flatten().any(Fault::is_the_machines));
        let mut battle = battle.ok_or(BotText::NoRoom)?;
        game.winner = battle.ending().and_then(|ending| Some(ending.winners.first()?.index()));
        (game.reason, game.turns) = (battle.ending().map(|ending| ending.reason), battle.turns());
        game.has_fault = battle.faults.each_ref().map(Option::is_some);
        let went_badly = |seat: usize| game.has_fault[seat] || game.winner == Some(1 - seat);
        Ok(Played { game, notes: [0, 1].map(|seat| went_badly(seat).then(|| battle.take_notes(seat))) })
    }

    /// Call it with each battle that counts, whether of this run or of an earlier one.
    pub fn count(&mut self, game: &Game) {
        for (side, has_fault) in sides_in(game.number).into_iter().zip(game.has_fault) {
            self.early_faults[side] += u32::from(has_fault && game.number <= CHANCES);
        }
    }

    pub async fn finish(self) {
        let [one, other] = self.bots;
        tokio::join!(one.finish(), other.finish());
    }
}

/// By seat. Battles go in twos, with the same dice and the seats swapped.
fn sides_in(number: u32) -> [usize; 2] {
    if number.is_multiple_of(2) { [1, 0] } else { [0, 1] }
}

/// A number that follows from the `parts` alone, in any run and any release.
pub fn mix(parts: &[&str]) -> u64 {
    Sha256::digest(parts.join("\n")).iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
