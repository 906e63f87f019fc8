//! Two versions of a bot against the same opponents, with the same dice.

use std::cmp::Ordering;
use std::time::Instant;

use batalha_standings::Evidence;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::battle::Rules;
use super::pair::{Entrant, Pair, mix};
use super::progress::Progress;
use crate::failure::Failure;
use crate::text::{BotText, Lang};

/// The arrays have the old version, and then the new.
#[derive(Default)]
pub struct Comparison {
    /// Of each version.
    pub games: u32,
    /// A draw is half a win.
    pub points: [f64; 2],
    pub faults: [u32; 2],
    /// Whether any of their battles went differently.
    pub differs: bool,
    evidence: Evidence,
}

/// A version's two battles with one opponent, from either seat.
#[derive(Default, PartialEq)]
struct TwoBattles {
    points: f64,
    faults: u32,
    turns: Vec<u32>,
}

impl Comparison {
    /// `Greater` if the new version is better.
    pub fn verdict(&self) -> Option<Ordering> {
        self.evidence.verdict()
    }

    /// Plays until there is a verdict, or each version has had all its battles with each opponent.
    pub async fn play(
        &mut self,
        versions: &[Entrant; 2],
        opponents: &[Entrant],
        seed: u64,
        rules: &Rules,
        jobs: usize,
        lang: Lang,
    ) -> Result<(), Failure> {
        let mut pairs = Vec::new();
        for opponent in opponents {
            let seed = mix(&[&seed.to_string(), opponent.spec.name.as_str()]);
            pairs.extend(versions.iter().map(|version| Pair::new([version.clone(), opponent.clone()], seed)));
        }
        let mut progress = Progress::new(0, rules.games as usize * opponents.len(), Instant::now(), lang);
        for first in (1..rules.games).step_by(2) {
            let playing = stream::iter(&mut pairs).map(|pair| play_two(pair, first, rules)).buffered(jobs);
            let round: Vec<_> =
                playing.try_collect().await.map_err(|text| Failure::Explained(lang.text(text)))?;
            self.add(&round);
            progress.show(self.games as usize, Instant::now());
            if self.verdict().is_some() {
                break;
            }
        }
        stream::iter(pairs).for_each_concurrent(None, Pair::finish).await;
        Ok(())
    }

    /// A round is one piece of evidence. Taken one opponent at a time, a gain against the first could pass for a gain
    /// against all.
    fn add(&mut self, round: &[TwoBattles]) {
        let (by_opponent, _) = round.as_chunks();
        let games = 2 * by_opponent.len() as u32;
        let mut gain = 0.0;
        for [old, new] in by_opponent {
            gain += new.points - old.points;
            self.differs |= old != new;
            self.points = [self.points[0] + old.points, self.points[1] + new.points];
            self.faults = [self.faults[0] + old.faults, self.faults[1] + new.faults];
        }
        self.games += games;
        self.evidence.add(gain / f64::from(games));
    }
}

async fn play_two(pair: &mut Pair, first: u32, rules: &Rules) -> Result<TwoBattles, BotText<'static>> {
    let mut two = TwoBattles::default();
    for (seat, number) in [first, first + 1].into_iter().enumerate() {
        let game = pair.play(number, rules).await?.game;
        pair.count(&game);
        two.points += game.winner.map_or(0.5, |winner| f64::from(winner == seat));
        two.faults += u32::from(game.has_fault[seat]);
        two.turns.push(game.turns);
    }
    Ok(two)
}
