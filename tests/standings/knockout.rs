use batalha_protocol::ErrorCode;
use batalha_protocol::tournament::Format;
use batalha_standings::tournament::{Outcome, Status};

use crate::support::*;

#[test]
fn the_top_seeds_get_the_byes_and_a_rank_is_the_round_reached() {
    let mut tournament = started(Format::Knockout, 6, None);
    assert_eq!(tables(&tournament), "1 4-5 2 3-6");
    assert_eq!(tournament.check_entry(&name(6)).unwrap_err().code, ErrorCode::OutOfPlace);
    play_round(&mut tournament, better_seed_wins);
    assert!(tournament.still_to_play().contains(&3) && !tournament.still_to_play().contains(&4));
    next_round(&mut tournament);
    assert_eq!(tables(&tournament), "1-4 2-3");
    play_to_the_end(&mut tournament, better_seed_wins);
    assert_eq!(ranks(&tournament), "1:P1 2:P2 3:P3 3:P4 5:P5 5:P6");
    let bracket = report(&tournament).bracket;
    assert_eq!(bracket.iter().map(Vec::len).collect::<Vec<_>>(), [8, 4, 2, 1]);
    assert_eq!((&bracket[0][1], &bracket[3][0]), (&None, &Some(name(0))));
}

#[test]
fn any_field_has_one_battle_fewer_than_entrants_and_the_top_two_meet_last() {
    for entrants in (2..=40).chain([255, 256]) {
        let mut tournament = started(Format::Knockout, entrants, None);
        play_to_the_end(&mut tournament, better_seed_wins);
        let battles = tournament.rounds().iter().flatten().filter(|meeting| meeting.second.is_some());
        assert_eq!(battles.count(), entrants - 1);
        assert!(ranks(&tournament).starts_with("1:P1 2:P2"));
    }
}

#[test]
fn a_draw_is_played_again_once_with_the_seats_swapped() {
    let mut tournament = started(Format::Knockout, 2, None);
    play_round(&mut tournament, |_| Outcome::Draw);
    assert_eq!((tables(&tournament), ranks(&tournament)), ("1-2 2-1".into(), "1:P1 2:P2".into()));

    let mut tournament = started(Format::Knockout, 2, None);
    play_round(&mut tournament, |meeting| if meeting.first == 0 { Outcome::Draw } else { Outcome::FirstWon });
    assert_eq!(ranks(&tournament), "1:P2 2:P1");
}

#[test]
fn if_both_drop_out_the_better_seed_goes_on_and_once_withdrawn_gives_a_bye() {
    let mut tournament = started(Format::Knockout, 4, None);
    play_round(&mut tournament, |_| Outcome::BothDroppedOut);
    tournament.withdraw(0, Status::Absent);
    next_round(&mut tournament);
    assert_eq!(tables(&tournament), "2");
    play_round(&mut tournament, better_seed_wins);
    assert_eq!(ranks(&tournament), "1:P2 2:P1 3:P3 3:P4");
}

#[test]
fn nobody_goes_on_from_a_battle_that_is_closed() {
    let mut tournament = started(Format::Knockout, 4, None);
    tournament.seat(0, 6);
    tournament.score(0, Outcome::SecondWon);
    tournament.seat(1, 7);
    assert_eq!(tournament.finish(), [7]);
    assert_eq!(ranks(&tournament), "1:P4 2:P1 2:P2 2:P3");
}

#[test]
fn there_is_a_winner_even_if_everyone_has_gone() {
    let mut tournament = started(Format::Knockout, 4, None);
    (0..4).for_each(|seed| tournament.withdraw(seed, Status::Absent));
    play_to_the_end(&mut tournament, better_seed_wins);
    assert_eq!(ranks(&tournament), "1:P1 2:P2 3:P3 3:P4");
}
