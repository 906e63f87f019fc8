//! Swiss pairing, as the cheapest way to match everyone up that leaves a way through the later rounds.

use std::cmp::Reverse;

use super::entrant::Seed;
use super::matching::Costs;
use super::meeting::Meeting;
use super::schedule::{LARGEST_FIELD, Pair, Unmet};
use super::standings::{Tally, tallies};
use super::state::Tournament;

// What each fault costs. One unit of any outweighs all that those below it can add up to, in the largest tournament.
const REPEAT: i128 = 1 << 62;
const EARLIER_BYE: i128 = 1 << 53;
const HALF_POINT_WITH_BYE: i128 = 1 << 43;
const SQUARED_GAP: i128 = 1 << 16;

pub fn pair(tournament: &Tournament) -> Vec<Meeting> {
    let tallies = tallies(tournament);
    let mut field = tournament.playing();
    field.sort_by_key(|&seed| Reverse(tallies[seed].half_points));
    let costs = costs(&field, &tallies);
    let rounds_left = tournament.last_round.saturating_sub(tournament.round()) as usize;
    let round = look_ahead(&field, &tallies, &costs, rounds_left).unwrap_or_else(|| costs.cheapest());

    let seat_balance = tournament.seat_balance();
    let meeting = |(place, later): Pair| match field.get(later) {
        Some(&other) => Meeting::fairly_seated(field[place], other, &seat_balance),
        None => Meeting::new(field[place], None),
    };
    let mut meetings: Vec<_> = round.into_iter().map(meeting).collect();
    meetings.sort_by_key(|meeting| meeting.second.is_none());
    meetings
}

/// The cheapest round that puts a repeat off for longest and, if it can, a second bye for as long.
fn look_ahead(field: &[Seed], tallies: &[Tally], costs: &Costs, rounds_left: usize) -> Option<Vec<Pair>> {
    let size = field.len().next_multiple_of(2);
    if size > LARGEST_FIELD {
        return None;
    }
    let mut by_seed: Vec<usize> = (0..size).collect();
    by_seed[..field.len()].sort_by_key(|&place| field[place]);
    let have_met = |(place, later): Pair| match field.get(later) {
        Some(other) => tallies[field[place]].opponents.contains(other),
        None => tallies[field[place]].byes > 0,
    };
    let mut options = vec![Unmet::new(&by_seed, None, have_met)];
    if size > field.len() {
        options.push(Unmet::new(&by_seed, Some(field.len()), have_met));
    }

    for rounds in (2..=rounds_left.min(field.len())).rev() {
        for unmet in &options {
            let Some(any_safe_round) = unmet.first_of(rounds) else { continue };
            let mut costs = costs.clone();
            costs.forbid(|pair| !unmet.allows(pair));
            // A try costs more in a larger field.
            let tries = (1_000_000 / size.pow(3)).min(100);
            let is_safe = |round: &[Pair]| unmet.after(round).first_of(rounds - 1).is_some();
            return Some(costs.cheapest_that(tries, is_safe).unwrap_or(any_safe_round));
        }
    }
    None
}

/// The cost of each pair of places in the `field`. An odd field has one more place, which is the bye.
///
/// Where the rules leave a choice, the bye goes to the lowest seed, and among those with equal points the top half
/// meets the bottom half.
fn costs(field: &[Seed], tallies: &[Tally]) -> Costs {
    let size = field.len().next_multiple_of(2);
    let mut costs = vec![0; size * size];
    for (place, &seed) in field.iter().enumerate() {
        let own = &tallies[seed];
        let equals = field.iter().filter(|&&other| tallies[other].half_points == own.half_points).count();
        for later in place + 1..size {
            costs[place * size + later] = match field.get(later) {
                Some(&other) => {
                    let gap = i128::from(own.half_points.abs_diff(tallies[other].half_points));
                    let repeat = if own.opponents.contains(&other) { REPEAT } else { 0 };
                    repeat + gap * gap * SQUARED_GAP + (later - place).abs_diff(equals / 2) as i128
                }
                None => {
                    i128::from(own.byes) * EARLIER_BYE
                        + i128::from(own.half_points) * HALF_POINT_WITH_BYE
                        + (field.len() - place) as i128
                }
            };
        }
    }
    Costs::new(size, costs)
}
