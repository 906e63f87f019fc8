//! Points, tie-breaks and ranks. They are counted in halves and quarters, so that equal figures are exactly equal.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use batalha_protocol::tournament::{Figure, Format, Placing, Stage};

use super::entrant::Seed;
use super::knockout;
use super::meeting::Outcome;
use super::state::Tournament;

/// One entrant's results.
#[derive(Clone, Default)]
pub struct Tally {
    pub half_points: u32,
    pub byes: u32,
    pub opponents: BTreeSet<Seed>,
    wins: u32,
    draws: u32,
    losses: u32,
    /// In half points.
    buchholz: u32,
    /// In quarter points.
    sonneborn_berger: u32,
}

impl Tally {
    fn figures(&self, format: Format) -> Vec<u32> {
        let value = |figure: &Figure| match figure {
            Figure::Points => self.half_points,
            Figure::Wins => self.wins,
            Figure::Buchholz => self.buchholz,
            Figure::SonnebornBerger => self.sonneborn_berger,
        };
        format.figures().iter().map(value).collect()
    }
}

/// By seed.
pub fn tallies(tournament: &Tournament) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); tournament.entrants.len()];
    for (seed, opponent, taken) in results(tournament) {
        let tally = &mut tallies[seed];
        tally.half_points += taken;
        tally.opponents.extend(opponent);
        match (opponent, taken) {
            (None, _) => tally.byes += 1,
            (_, 0) => tally.losses += 1,
            (_, 1) => tally.draws += 1,
            _ => tally.wins += 1,
        }
    }
    for (seed, opponent, taken) in results(tournament) {
        if let Some(other) = tournament.tie_break_opponent(seed, opponent) {
            let theirs = tallies[other].half_points;
            tallies[seed].buchholz += theirs;
            tallies[seed].sonneborn_berger += theirs * taken;
        }
    }
    tallies
}

/// Each side of each result: the entrant, their opponent, and the half points that they took.
fn results(tournament: &Tournament) -> impl Iterator<Item = (Seed, Option<Seed>, u32)> {
    let decided = tournament.rounds.iter().flatten().filter_map(|meeting| Some((meeting, meeting.outcome?)));
    // Closing a tournament leaves its standings as they were.
    decided.filter(|&(_, outcome)| outcome != Outcome::Closed).flat_map(|(meeting, outcome)| {
        let sides = meeting.players().zip(tournament.half_points(outcome));
        sides.map(|(seed, taken)| (seed, meeting.opponent_of(seed), taken))
    })
}

impl Tournament {
    /// Best first, without the `hidden` entrants. What others scored against them still counts.
    pub fn standings(&self, hidden: &[Seed]) -> Vec<Placing> {
        let tallies = tallies(self);
        let merits: Vec<_> = self.have_played().into_iter().zip(self.merits(&tallies)).collect();
        let mut order: Vec<Seed> = (0..tallies.len()).filter(|seed| !hidden.contains(seed)).collect();
        order.sort_by_key(|&seed| Reverse(&merits[seed]));
        let placing = |&seed: &Seed| {
            let (tally, ahead) =
                (&tallies[seed], order.partition_point(|&other| merits[other] > merits[seed]));
            Placing {
                rank: ahead as u32 + 1,
                name: self.entrants[seed].name.clone(),
                points: f64::from(tally.half_points) / 2.0,
                wins: tally.wins,
                draws: tally.draws,
                losses: tally.losses,
                byes: tally.byes,
                buchholz: f64::from(tally.buchholz) / 2.0,
                sonneborn_berger: f64::from(tally.sonneborn_berger) / 4.0,
                withdrawn: !self.is_playing(seed),
                never_played: !merits[seed].0,
            }
        };
        order.iter().map(placing).collect()
    }

    /// Whose points a result weighs by. A Swiss bye counts as an opponent with one's own points.
    pub(super) fn tie_break_opponent(&self, seed: Seed, opponent: Option<Seed>) -> Option<Seed> {
        opponent.or((self.rules.format == Format::Swiss).then_some(seed))
    }

    /// By seed. In the end, somebody who never played comes last, whatever their byes. Until then they may yet play.
    fn have_played(&self) -> Vec<bool> {
        let mut have_played = vec![self.stage != Stage::Finished; self.entrants.len()];
        for meeting in self.rounds.iter().flatten().filter(|meeting| meeting.battle.is_some()) {
            for (seed, is_no_show) in meeting.players().zip(meeting.no_shows) {
                have_played[seed] |= !is_no_show;
            }
        }
        have_played
    }

    /// By seed: the figures that the standings go by, the weightiest first.
    fn merits(&self, tallies: &[Tally]) -> Vec<Vec<u32>> {
        match self.rules.format {
            Format::Knockout => knockout::rounds_won(self).into_iter().map(|won| vec![won]).collect(),
            format => tallies.iter().map(|tally| tally.figures(format)).collect(),
        }
    }
}
