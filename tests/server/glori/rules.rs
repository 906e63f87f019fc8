//! Turns, places, points and statistics, with scripted dice.

use batalha_protocol::EndReason::{Abandoned, Forfeit, Timeout};
use batalha_protocol::glori::Mode::{Pairs, Singles};
use serde_json::{Value, json};

use crate::support::assert_fits;
use crate::support::glori::{ended, placed, points, rolled, skipped};
use crate::support::track::{HOME, STAY, Track, seat};

const PAGE: &str = include_str!("../../../docs/glori.md");

/// The order, and its rounds with each roll as `[seat, die]`.
fn order_of(track: &Track) -> (Value, Value) {
    let start = json!(track.log[0]);
    let round = |round: &Value| -> Value {
        round.as_array().unwrap().iter().map(|roll| json!([roll["seat"], roll["die"]])).collect()
    };
    assert_eq!(json!(track.on_turn()), start["order"][0]);
    (start["order"].clone(), start["order_rolls"].as_array().unwrap().iter().map(round).collect())
}

fn arrives(seat: u8) -> Value {
    rolled(seat, HOME, 36, "none")
}

#[test]
fn the_highest_roll_moves_first_and_that_order_holds() {
    let mut track = Track::with_order(Singles, 4, &[2, 6, 1, 4]);
    assert_eq!(order_of(&track), (json!([2, 4, 1, 3]), json!([[[1, 2], [2, 6], [3, 1], [4, 4]]])));
    track.rolls(&[(2, 1), (4, 1), (1, 1), (3, 1), (2, 2)]);
}

#[test]
fn those_tied_roll_again_among_themselves_and_pass_nobody_else() {
    let track = Track::with_order(Singles, 4, &[3, 4, 3, 3, 6, 5, 6, 1, 2]);
    let rounds = json!([[[1, 3], [2, 4], [3, 3], [4, 3]], [[1, 6], [3, 5], [4, 6]], [[1, 1], [4, 2]]]);
    assert_eq!(order_of(&track), (json!([2, 4, 1, 3]), rounds));
}

#[test]
fn the_highest_tie_is_settled_first() {
    let track = Track::with_order(Singles, 4, &[2, 5, 2, 5, 3, 3, 1, 2, 6, 4]);
    let rounds =
        json!([[[1, 2], [2, 5], [3, 2], [4, 5]], [[2, 3], [4, 3]], [[2, 1], [4, 2]], [[1, 6], [3, 4]]]);
    assert_eq!(order_of(&track), (json!([4, 2, 1, 3]), rounds));
}

#[test]
fn the_pair_with_the_higher_sum_starts_with_its_lower_seat() {
    assert_eq!(order_of(&Track::with_order(Pairs, 4, &[4, 4, 1, 6])).0, json!([1, 2, 3, 4]));
    let mut track = Track::with_order(Pairs, 4, &[6, 1, 3, 5]);
    assert_eq!(order_of(&track).0, json!([3, 4, 1, 2]));
    track.rolls(&[(3, 1), (4, 1), (1, 1), (2, 1), (3, 2)]);
}

#[test]
fn pairs_with_equal_sums_all_roll_again() {
    let track = Track::with_order(Pairs, 4, &[6, 1, 3, 4, 1, 1, 1, 2]);
    let rounds = json!([[[1, 6], [2, 1], [3, 3], [4, 4]], [[1, 1], [2, 1], [3, 1], [4, 2]]]);
    assert_eq!(order_of(&track), (json!([3, 4, 1, 2]), rounds));
}

#[test]
fn extra_rolls_follow_one_another() {
    let mut track = Track::new(Pairs, 4);
    assert_eq!(track.roll(1, 2), json!([rolled(1, 2, 3, "again")]));
    assert_eq!(track.roll(1, 4), json!([rolled(1, 4, 7, "again")]));
    assert_eq!(track.roll(1, 2), json!([rolled(1, 2, 9, "none")]));
    assert_eq!(track.on_turn(), Some(2));
}

#[test]
fn one_turn_is_lost_and_that_is_told_when_it_comes_round() {
    let mut track = Track::new(Singles, 3);
    assert_eq!(track.roll(1, 6), json!([rolled(1, 6, 7, "lose_turn")]));
    assert_eq!(track.roll(2, 1), json!([rolled(2, 1, 2, "none")]));
    assert_eq!(track.roll(3, 1), json!([rolled(3, 1, 2, "none"), skipped(1)]));
    assert_eq!(track.rolls(&[(2, 2), (3, 2)]), json!([rolled(3, 2, 4, "none")]));
    assert_eq!(track.on_turn(), Some(1));
}

#[test]
fn when_everyone_loses_a_turn_each_is_skipped_in_order() {
    let mut track = Track::new(Singles, 2);
    assert_eq!(track.rolls(&[(1, 6), (2, 2)]), json!([rolled(2, 2, 3, "lose_turn"), skipped(1), skipped(2)]));
    assert_eq!(track.on_turn(), Some(1));
}

#[test]
fn the_last_square_needs_the_exact_number() {
    let mut track = Track::near_the_end(Singles, 2);
    assert_eq!(track.roll(1, 6), json!([rolled(1, 6, 31, "overshoot")]));
    assert_eq!(track.roll(2, 4), json!([rolled(2, 4, 35, "none")]));
    assert_eq!(track.rolls(&[(1, 6), (2, 2)]), json!([rolled(2, 2, 35, "overshoot")]));
    let end = json!([
        rolled(2, 1, 36, "none"),
        placed(2, 1),
        placed(1, 2),
        points(&[0, 1]),
        ended(&[2], "finished")
    ]);
    assert_fits(&track.rolls(&[(1, 6), (2, 1)]), &end);
    assert_eq!((track.on_turn(), track.scores()), (None, json!([[false, 0], [true, 1]])));
}

#[test]
fn three_play_on_for_two_one_and_no_points() {
    let mut track = Track::near_the_end(Singles, 3);
    assert_eq!(track.rolls(&[(1, STAY), (2, STAY), (3, HOME)]), json!([arrives(3), placed(3, 1)]));
    assert_eq!([1, 2, 3].map(|number| track.game.is_playing(seat(number))), [true, true, false]);
    assert_eq!(track.scores(), Value::Null);
    let end = json!([arrives(1), placed(1, 2), placed(2, 3), points(&[1, 0, 2]), ended(&[3], "finished")]);
    assert_fits(&track.roll(1, HOME), &end);
    assert_eq!(track.scores(), json!([[false, 1], [false, 0], [true, 2]]));
}

#[test]
fn four_play_on_for_three_two_one_and_no_points() {
    let mut track = Track::near_the_end(Singles, 4);
    assert_eq!(track.rolls(&[(1, STAY), (2, HOME)]), json!([arrives(2), placed(2, 1)]));
    assert_eq!(track.rolls(&[(3, STAY), (4, HOME)]), json!([arrives(4), placed(4, 2)]));
    let end = json!([arrives(3), placed(3, 3), placed(1, 4), points(&[0, 3, 1, 2]), ended(&[2], "finished")]);
    assert_fits(&track.rolls(&[(1, STAY), (3, HOME)]), &end);
    assert_eq!(track.scores(), json!([[false, 0], [true, 3], [false, 1], [false, 2]]));
}

#[test]
fn a_colour_stays_its_owners_after_that_pawn_has_left_or_finished() {
    let mut track = Track::new(Singles, 3);
    track.drop_out(&[2], Forfeit);
    assert_eq!(track.roll(1, 6), json!([rolled(1, 6, 7, "lose_turn")]));

    // Seat 1 goes back from 33 to 26, and then lands on the blue of seat 2, who is home.
    for (mode, effect) in [(Singles, "lose_turn"), (Pairs, "again")] {
        let mut track = Track::near_the_end(mode, 4);
        track.rolls(&[(1, 2), (2, HOME), (3, STAY), (4, STAY)]);
        assert_eq!(track.roll(1, 2), json!([rolled(1, 2, 28, effect)]));
    }
}

#[test]
fn the_first_pair_with_both_pawns_home_wins_and_a_finished_player_is_passed_over() {
    let mut track = Track::near_the_end(Pairs, 4);
    assert_eq!(track.roll(1, HOME), json!([arrives(1), placed(1, 1)]));
    assert_eq!(track.rolls(&[(2, STAY), (3, STAY), (4, HOME)]), json!([arrives(4), placed(4, 2)]));
    let end = json!([arrives(3), placed(3, 3), points(&[0, 0, 2, 2]), ended(&[3, 4], "finished")]);
    assert_fits(&track.rolls(&[(2, STAY), (3, HOME)]), &end);
    assert_eq!(track.scores(), json!([[false, 0], [false, 0], [true, 2], [true, 2]]));
}

#[test]
fn whoever_drops_out_takes_the_last_free_place_and_the_last_one_gives_the_reason() {
    let mut track = Track::near_the_end(Singles, 4);
    assert_eq!(track.drop_out(&[1], Timeout), json!([placed(1, 4)]));
    assert_eq!(track.drop_out(&[4], Forfeit), json!([placed(4, 3)]));
    assert_eq!(track.on_turn(), Some(2));
    let end = json!([placed(2, 2), placed(3, 1), points(&[0, 2, 3, 1]), ended(&[3], "abandoned")]);
    assert_fits(&track.drop_out(&[2], Abandoned), &end);
}

#[test]
fn a_race_that_goes_on_after_a_drop_out_is_finished() {
    let mut track = Track::near_the_end(Singles, 3);
    track.drop_out(&[2], Forfeit);
    let end = json!([arrives(1), placed(1, 1), placed(3, 2), points(&[2, 0, 1]), ended(&[1], "finished")]);
    assert_fits(&track.roll(1, HOME), &end);
}

#[test]
fn a_drop_out_can_bring_a_lost_turn_round() {
    let mut track = Track::new(Singles, 3);
    track.rolls(&[(1, 6), (2, 1)]);
    assert_eq!(track.drop_out(&[3], Timeout), json!([placed(3, 3), skipped(1)]));
    assert_eq!(track.on_turn(), Some(2));
}

#[test]
fn a_player_with_a_place_cannot_drop_out() {
    for mode in [Singles, Pairs] {
        let mut track = Track::near_the_end(mode, 4);
        track.roll(1, HOME);
        assert_eq!((track.drop_out(&[1], Abandoned), track.on_turn()), (json!([]), Some(2)));
    }
}

#[test]
fn those_who_drop_out_together_are_placed_by_seat() {
    let mut track = Track::with_order(Singles, 4, &[1, 2, 3, 4]);
    assert_eq!(track.drop_out(&[4, 2], Abandoned), json!([placed(4, 4), placed(2, 3)]));
    assert_eq!(track.on_turn(), Some(3));
}

#[test]
fn if_all_drop_out_with_no_pawn_home_nobody_scores() {
    let mut track = Track::near_the_end(Singles, 3);
    track.drop_out(&[1], Forfeit);
    let end = json!([placed(3, 2), placed(2, 1), points(&[0, 0, 0]), ended(&[], "abandoned")]);
    assert_fits(&track.drop_out(&[2, 3], Abandoned), &end);
    assert_eq!(track.scores(), Value::Null);

    let mut track = Track::near_the_end(Pairs, 4);
    assert_fits(
        &track.drop_out(&[1, 2, 3, 4], Abandoned),
        &json!([points(&[0; 4]), ended(&[], "abandoned")]),
    );
    assert_eq!(track.scores(), Value::Null);
}

#[test]
fn if_the_rest_drop_out_with_a_pawn_home_all_places_score() {
    let mut track = Track::near_the_end(Singles, 4);
    track.rolls(&[(1, STAY), (2, HOME)]);
    let end =
        json!([placed(4, 4), placed(3, 3), placed(1, 2), points(&[2, 3, 1, 0]), ended(&[2], "abandoned")]);
    assert_fits(&track.drop_out(&[1, 3, 4], Abandoned), &end);
}

#[test]
fn a_pair_loses_with_a_drop_out_even_if_the_partner_is_home() {
    let mut track = Track::near_the_end(Pairs, 4);
    assert_fits(
        &track.clone().drop_out(&[3], Forfeit),
        &json!([points(&[2, 2, 0, 0]), ended(&[1, 2], "forfeit")]),
    );
    track.roll(1, HOME);
    assert_fits(&track.drop_out(&[2], Timeout), &json!([points(&[0, 0, 2, 2]), ended(&[3, 4], "timeout")]));
}

#[test]
fn if_both_pairs_lose_a_player_the_first_pawn_home_decides_or_else_the_seats() {
    let mut track = Track::near_the_end(Pairs, 4);
    assert_eq!(track.clone().drop_out(&[2, 3], Abandoned)[1], ended(&[1, 2], "abandoned"));
    track.rolls(&[(1, STAY), (2, STAY), (3, STAY), (4, HOME), (1, HOME)]);
    assert_eq!(track.drop_out(&[2, 3], Abandoned)[1], ended(&[3, 4], "abandoned"));
}

#[test]
fn a_race_that_ends_before_its_first_roll_counts_for_nobody() {
    let mut track = Track::new(Singles, 2);
    let end = track.drop_out(&[1], Forfeit);
    assert_fits(&end[2], &json!({"speeds": [0.0, 0.0], "mean_rolls": 0.0}));
    assert_eq!((&end[3], track.scores()), (&ended(&[2], "forfeit"), Value::Null));
}

#[test]
fn jumps_and_overshoots_walk_nothing_and_rolls_for_the_order_do_not_count() {
    let mut track = Track::near_the_end(Singles, 3);
    track.drop_out(&[3], Forfeit);
    // Each has walked 14 squares in five rolls. Seat 2 goes back from 33, and then on to 27.
    let end = track.rolls(&[(1, STAY), (2, 2), (1, STAY), (2, 1), (1, HOME)]);
    assert_fits(&end[3], &json!({"speeds": [19.0 / 8.0, 17.0 / 7.0, 14.0 / 5.0], "mean_rolls": 20.0 / 3.0}));
}

#[test]
fn extra_rolls_count_and_a_player_with_no_roll_has_no_speed() {
    let mut track = Track::new(Pairs, 4);
    track.rolls(&[(1, 2), (1, 3), (2, 4)]);
    assert_fits(
        &track.drop_out(&[4], Forfeit)[0],
        &json!({"speeds": [2.5, 4.0, 0.0, 0.0], "mean_rolls": 0.75}),
    );
}

#[test]
fn the_manuals_example_is_what_the_rules_give() {
    let mut track = Track::with_order(Singles, 2, &[4, 4, 5, 2]);
    let rows = PAGE.lines().skip_while(|line| !line.starts_with("| player | die |")).skip(2);
    for row in rows.take_while(|row| row.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let number = if cells[1] == "Ana" { 1 } else { 2 };
        match cells[2].parse() {
            Ok(die) => assert_eq!(track.roll(number, die)[0]["to"].to_string(), cells[3], "{row}"),
            Err(_) => assert_eq!(json!(track.log.last()), skipped(number)),
        }
    }
    let stats = json!({"points": [1, 0], "speeds": [28.0 / 8.0, 17.0 / 6.0], "mean_rolls": 7.0});
    assert_fits(&json!(track.log.last_chunk::<2>()), &json!([stats, ended(&[1], "finished")]));
}
