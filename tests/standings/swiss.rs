use std::collections::BTreeSet;

use batalha_protocol::tournament::{Format, Pairing};
use batalha_protocol::{ErrorCode, Name};
use batalha_standings::tournament::{Meeting, Outcome, Seed, Status, Tournament};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::*;

const RESULTS: [Outcome; 6] = [
    Outcome::FirstWon,
    Outcome::FirstWon,
    Outcome::SecondWon,
    Outcome::SecondWon,
    Outcome::Draw,
    Outcome::BothDroppedOut,
];

/// An entrant's past, read from the pairings alone: each opponent, and the points taken.
fn past(pairings: &[Pairing], own: &Name) -> Vec<(Option<Name>, f64)> {
    let read = |pairing: &Pairing| {
        let seat = pairing.players.iter().position(|player| player == own)?;
        Some((pairing.players.get(1 - seat).cloned(), pairing.points.as_ref()?[seat]))
    };
    pairings.iter().filter_map(read).collect()
}

fn points(pairings: &[Pairing], own: &Name) -> f64 {
    past(pairings, own).iter().map(|(_, taken)| taken).sum()
}

/// What the rules ask to be least, in their order: repeats, the bye's byes, the bye's points, squared differences.
fn faults(round: &[Meeting], pasts: &[Vec<(Option<Name>, f64)>]) -> [u32; 4] {
    let halves = |seed: Seed| pasts[seed].iter().map(|(_, taken)| (taken * 2.0) as u32).sum::<u32>();
    let mut faults = [0; 4];
    for &Meeting { first, second, .. } in round {
        let earlier =
            pasts[first].iter().filter(|(opponent, _)| *opponent == second.map(name)).count() as u32;
        match second {
            Some(second) => {
                faults[0] += earlier.min(1);
                faults[3] += halves(first).abs_diff(halves(second)).pow(2);
            }
            None => (faults[1], faults[2]) = (earlier, halves(first)),
        }
    }
    faults
}

fn every_round(field: &[Seed]) -> Vec<Vec<Meeting>> {
    let Some((&first, others)) = field.split_first() else { return vec![Vec::new()] };
    let mut choices: Vec<Option<Seed>> = others.iter().copied().map(Some).collect();
    choices.extend((field.len() % 2 == 1).then_some(None));
    let mut rounds = Vec::new();
    for second in choices {
        let rest: Vec<Seed> = others.iter().copied().filter(|&seed| Some(seed) != second).collect();
        rounds.extend(
            every_round(&rest).into_iter().map(|round| [round, vec![Meeting::new(first, second)]].concat()),
        );
    }
    rounds
}

/// The meetings so far, each with its better seed first.
fn met(rounds: &[Vec<Meeting>]) -> Vec<(Seed, Option<Seed>)> {
    let sorted = |meeting: &Meeting| match meeting.second {
        Some(second) => (meeting.first.min(second), Some(meeting.first.max(second))),
        None => (meeting.first, None),
    };
    rounds.iter().flatten().map(sorted).collect()
}

/// A round as a bit for each of its pairs, and a bit for its bye if `with_bye`. Seeds must be below 11.
fn bits(round: &[Meeting], with_bye: bool) -> u128 {
    let counted = met(&[round.to_vec()]).into_iter().filter(|(_, second)| with_bye || second.is_some());
    counted.map(|(first, second)| 1 << (first * 11 + second.unwrap_or(first))).sum()
}

/// By brute force: whether `count` of the `rounds` share no bit with `used`, or with each other.
fn has_schedule(rounds: &[u128], used: u128, count: usize) -> bool {
    let left: Vec<u128> = rounds.iter().copied().filter(|round| round & used == 0).collect();
    count == 0 || (0..left.len()).any(|index| has_schedule(&left[index + 1..], left[index], count - 1))
}

/// The rounds that begin the longest schedule with no repeat, and with no second bye if any of those has none.
fn safest_rounds(tournament: &Tournament) -> Vec<Vec<Meeting>> {
    let every = every_round(&tournament.playing());
    for count in (1..=(report(tournament).rounds - tournament.round()) as usize).rev() {
        for with_bye in [true, false] {
            let used = tournament.rounds().iter().fold(0, |used, round| used | bits(round, with_bye));
            let mut fresh = every.clone();
            fresh.retain(|round| bits(round, with_bye) & used == 0);
            let rounds: Vec<u128> = fresh.iter().map(|round| bits(round, with_bye)).collect();
            fresh.retain(|round| has_schedule(&rounds, bits(round, with_bye), count - 1));
            if !fresh.is_empty() {
                return fresh;
            }
        }
    }
    every
}

fn check_pairing(tournament: &Tournament) {
    let (pairings, field) = (report(tournament).pairings, tournament.playing());
    let pasts: Vec<_> = (0..tournament.entrants().len()).map(|seed| past(&pairings, &name(seed))).collect();
    let round = tournament.pair();
    let mut paired: Vec<Seed> = round.iter().flat_map(Meeting::players).collect();
    paired.sort();
    assert_eq!(paired, field);
    assert_eq!(round.len(), field.len().div_ceil(2));
    let safest = safest_rounds(tournament);
    assert!(safest.iter().any(|safe| bits(safe, true) == bits(&round, true)), "{tournament:?}");
    let least = safest.iter().map(|round| faults(round, &pasts)).min();
    assert_eq!(Some(faults(&round, &pasts)), least, "{tournament:?}");
    for meeting in round {
        let balance = |seed| seat_balance(tournament, seed);
        assert!(meeting.second.is_none_or(|second| balance(meeting.first) <= balance(second)));
    }
}

fn check_standings(tournament: &Tournament) {
    let report = report(tournament);
    let merit = |own: &Name| {
        let past = past(&report.pairings, own);
        let theirs = |opponent: &Option<Name>| points(&report.pairings, opponent.as_ref().unwrap_or(own));
        (
            points(&report.pairings, own),
            past.iter().filter(|(opponent, taken)| opponent.is_some() && *taken == 1.0).count() as u32,
            past.iter().map(|(opponent, _)| theirs(opponent)).sum::<f64>(),
            past.iter().map(|(opponent, taken)| theirs(opponent) * taken).sum::<f64>(),
        )
    };
    let merits: Vec<_> = report.standings.iter().map(|row| merit(&row.name)).collect();
    assert!(merits.is_sorted_by(|one, other| one >= other));
    for (row, own) in report.standings.iter().zip(&merits) {
        assert_eq!((row.points, row.wins, row.buchholz, row.sonneborn_berger), *own);
        assert_eq!(row.rank as usize, merits.iter().filter(|&other| other > own).count() + 1);
    }
}

#[test]
fn no_pairing_is_safer_or_as_safe_with_fewer_faults_whoever_comes_and_goes() {
    let mut rounds_checked = 0;
    for seed in 0..200 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut tournament = started(Format::Swiss, rng.random_range(2..=8), Some(7));
        loop {
            play_round(&mut tournament, |_| *RESULTS.choose(&mut rng).unwrap());
            check_standings(&tournament);
            for seed in 0..(tournament.entrants().len() + 1).min(10) {
                match tournament.check_entry(&name(seed)) {
                    Ok(()) if rng.random_bool(0.4) => tournament.enter(&name(seed)),
                    Err(_) if seed < tournament.entrants().len() && rng.random_bool(0.12) => {
                        tournament.withdraw(seed, Status::Withdrawn);
                    }
                    _ => {}
                }
            }
            if tournament.is_last_round() || !tournament.can_pair() {
                break;
            }
            check_pairing(&tournament);
            next_round(&mut tournament);
            rounds_checked += 1;
        }
    }
    assert!(rounds_checked > 500, "{rounds_checked}");
}

fn check_nothing_comes_twice(entrants: usize, rounds: usize, seed: u64) {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut tournament = started(Format::Swiss, entrants, Some(rounds as u32));
    play_to_the_end(&mut tournament, |_| *RESULTS.choose(&mut rng).unwrap());
    let different = BTreeSet::from_iter(met(tournament.rounds())).len();
    assert_eq!(different, rounds * entrants.div_ceil(2), "{entrants} in {rounds} rounds, seed {seed}");
}

#[test]
fn no_meeting_or_bye_comes_twice_in_any_number_of_rounds() {
    for entrants in 2..=14 {
        for rounds in 1..entrants {
            (0..5).for_each(|seed| check_nothing_comes_twice(entrants, rounds, seed));
        }
    }
}

#[test]
fn a_whole_class_can_meet_everyone_once() {
    for entrants in [22, 31, 36] {
        check_nothing_comes_twice(entrants, entrants - 1, 0);
    }
}

#[test]
fn seeds_go_by_rating_then_by_entry_and_the_top_half_meets_the_bottom_half() {
    let mut tournament = open(Format::Swiss, 7, None);
    tournament.start(|entrant| if *entrant == name(5) { 1700.0 } else { 1500.0 });
    let seeds: Vec<&str> = tournament.entrants().iter().map(|entrant| entrant.name.as_str()).collect();
    assert_eq!(seeds, ["P6", "P1", "P2", "P3", "P4", "P5", "P7"]);
    assert_eq!(tables(&tournament), "1-4 2-5 3-6 7");
}

#[test]
fn the_rounds_are_enough_to_find_a_winner_and_never_more_than_there_are_opponents() {
    let cases = [
        (2, None, 1),
        (3, None, 2),
        (8, None, 3),
        (9, None, 4),
        (256, None, 8),
        (4, Some(9), 3),
        (30, Some(2), 2),
    ];
    for (entrants, asked, rounds) in cases {
        assert_eq!(report(&started(Format::Swiss, entrants, asked)).rounds, rounds);
    }
}

#[test]
fn whoever_loses_everything_still_gets_only_one_bye() {
    let mut tournament = started(Format::Swiss, 31, Some(12));
    play_to_the_end(&mut tournament, better_seed_wins);
    assert_eq!(tournament.standings(&[]).iter().map(|row| row.byes).max(), Some(1));
}

#[test]
fn leaving_and_coming_back_earns_no_second_bye() {
    let mut tournament = started(Format::Swiss, 5, Some(4));
    assert_eq!(tables(&tournament), "1-3 2-4 5");
    while !tournament.is_last_round() {
        play_round(&mut tournament, better_seed_wins);
        tournament.withdraw(4, Status::Withdrawn);
        assert!(tournament.pair().iter().all(|meeting| !meeting.has(4)));
        tournament.enter(&"p5".parse().unwrap());
        next_round(&mut tournament);
        assert!(tournament.meeting_of(4).unwrap().second.is_some());
    }
    assert_eq!(tournament.check_entry(&name(5)).unwrap_err().code, ErrorCode::OutOfPlace);
}

#[test]
fn the_largest_field_has_no_repeat_and_takes_no_more() {
    let mut tournament = started(Format::Swiss, 256, Some(3));
    assert_eq!(tournament.check_entry(&name(256)).unwrap_err().code, ErrorCode::TournamentFull);
    play_to_the_end(&mut tournament, better_seed_wins);
    let standings = tournament.standings(&[]);
    assert_eq!(standings.iter().filter(|row| row.points == 3.0).count(), 32);
    let mut pairs: Vec<_> =
        tournament.rounds().iter().flatten().map(|met| (met.players().min(), met.players().max())).collect();
    pairs.sort();
    pairs.dedup();
    assert_eq!(pairs.len(), 3 * 128);
}

#[test]
fn a_hidden_entrant_has_no_row_and_no_name_but_their_results_count() {
    let mut tournament = started(Format::Swiss, 4, None);
    play_to_the_end(&mut tournament, better_seed_wins);
    let shown = tournament.report(1, &[], &[0]);
    assert!(!format!("{shown:?}").contains("P1"));
    assert_eq!((shown.standings[0].rank, shown.standings[0].buchholz), (1, 2.0));
}

#[test]
fn stored_parts_that_do_not_fit_are_refused() {
    let tournament = started(Format::Swiss, 4, None);
    let round = tournament.meetings().to_vec();
    assert!(tournament.clone().with_rounds(vec![round.clone()]).is_some());
    for rounds in [
        vec![],
        vec![round; 3],
        vec![vec![Meeting::new(0, Some(4))]],
        vec![vec![Meeting::new(0, Some(2)), Meeting::new(1, Some(2))]],
    ] {
        assert!(tournament.clone().with_rounds(rounds).is_none());
    }
}

#[test]
fn closing_a_round_changes_nobodys_figures() {
    let mut tournament = started(Format::Swiss, 6, None);
    play_round(&mut tournament, better_seed_wins);
    let before = tournament.standings(&[]);
    next_round(&mut tournament);
    tournament.finish();
    assert_eq!(tournament.standings(&[]), before);
}
