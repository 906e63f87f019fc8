//! Swiss pairing, as the cheapest way to match everyone up.

use std::cmp::Reverse;

use integer_blossom::min_weight_perfect_matching;

use super::entrant::Seed;
use super::meeting::Meeting;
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
    let partners = min_weight_perfect_matching(&costs(&field, &tallies), field.len().next_multiple_of(2));

    let seat_balance = tournament.seat_balance();
    let mut meetings = Vec::new();
    for (place, (&seed, &partner)) in field.iter().zip(&partners).enumerate() {
        match field.get(partner) {
            Some(&other) if place < partner => {
                meetings.push(Meeting::fairly_seated(seed, other, &seat_balance))
            }
            Some(_) => {}
            None => meetings.push(Meeting::new(seed, None)),
        }
    }
    meetings.sort_by_key(|meeting| meeting.second.is_none());
    meetings
}

/// The cost of each pair of places in the `field`, row by row. An odd field has one more place, which is the bye.
///
/// Where the rules leave a choice, the bye goes to the lowest seed, and among those with equal points the top half
/// meets the bottom half.
fn costs(field: &[Seed], tallies: &[Tally]) -> Vec<i128> {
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
    costs
}
