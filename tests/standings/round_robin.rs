use batalha_protocol::ErrorCode;
use batalha_protocol::tournament::Format;
use batalha_standings::tournament::{Meeting, Outcome, Status};

use crate::support::*;

#[test]
fn everyone_meets_everyone_once_and_has_each_seat_about_as_often() {
    for entrants in 2..=32 {
        let mut tournament = started(Format::RoundRobin, entrants, None);
        play_to_the_end(&mut tournament, better_seed_wins);
        for seed in 0..entrants {
            let own = |round: &Vec<_>| round.iter().filter(|meeting| Meeting::has(meeting, seed)).count();
            assert!(tournament.rounds().iter().all(|round| own(round) == 1));
            let meetings = tournament.rounds().iter().flatten().filter(|meeting| meeting.has(seed));
            let mut met: Vec<_> = meetings.filter_map(|meeting| meeting.opponent_of(seed)).collect();
            met.sort();
            assert_eq!(met, (0..entrants).filter(|&other| other != seed).collect::<Vec<_>>());
            assert!(seat_balance(&tournament, seed).abs() <= 1);
        }
        let last = tournament.standings(&[]).pop().unwrap();
        assert_eq!((last.points, last.byes as usize), (0.0, entrants % 2));
    }
}

#[test]
fn whoever_withdraws_loses_the_battles_that_they_miss_and_may_come_back() {
    let mut tournament = started(Format::RoundRobin, 4, None);
    play_round(&mut tournament, better_seed_wins);
    tournament.withdraw(0, Status::Absent);
    next_round(&mut tournament);
    play_round(&mut tournament, better_seed_wins);
    assert_eq!(tournament.check_entry(&name(4)).unwrap_err().code, ErrorCode::OutOfPlace);
    tournament.check_entry(&name(0)).unwrap();
    tournament.enter(&name(0));
    play_to_the_end(&mut tournament, better_seed_wins);
    let own = tournament.standings(&[]).into_iter().find(|row| row.name == name(0)).unwrap();
    assert_eq!((own.wins, own.losses, own.withdrawn), (2, 1, false));
}

#[test]
fn sonneborn_berger_parts_equal_points_and_those_equal_in_everything_share_a_rank() {
    // P2 beats P1, and P4 beats P2, so both have 2 points, and P2 has beaten the stronger players.
    let mut tournament = started(Format::RoundRobin, 4, None);
    play_to_the_end(&mut tournament, |meeting| {
        let winner = match (meeting.players().min(), meeting.players().max()) {
            (Some(0), Some(1)) => 1,
            (Some(1), Some(3)) => 3,
            (better, _) => better.unwrap(),
        };
        if meeting.first == winner { Outcome::FirstWon } else { Outcome::SecondWon }
    });
    assert_eq!(ranks(&tournament), "1:P2 2:P1 3:P4 4:P3");

    let mut tournament = started(Format::RoundRobin, 3, None);
    play_to_the_end(&mut tournament, |_| Outcome::Draw);
    assert_eq!(ranks(&tournament), "1:P1 1:P2 1:P3");
}
