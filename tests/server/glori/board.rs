//! Every roll from every square, for every seat of every table.

use std::collections::{BTreeSet, VecDeque};

use batalha_protocol::glori::Mode;
use serde_json::json;

use crate::support::glori::rolled;
use crate::support::track::{TABLES, Track};

/// The squares of seats 1 to 4.
const OWNED: [(&str, [u8; 2]); 4] =
    [("red", [3, 25]), ("blue", [7, 28]), ("yellow", [10, 19]), ("green", [12, 15])];

/// Where a roll leads, written out square by square.
pub fn outcome((mode, players): (Mode, u8), seat: u8, from: u8, die: u8) -> (u8, &'static str) {
    let landing = from + die;
    let owner = (1..=players).zip(OWNED).find(|(_, (_, squares))| squares.contains(&landing));
    match (landing, owner.map(|(owner, _)| owner)) {
        (37.., _) => (from, "overshoot"),
        (17, _) => (8, "back"),
        (26, _) => (17, "back"),
        (33, _) => (26, "back"),
        (5, _) => (13, "forward"),
        (13, _) => (21, "forward"),
        (21, _) => (29, "forward"),
        (23, _) => (1, "restart"),
        (_, Some(owner)) if owner == seat || (mode == Mode::Pairs && (owner <= 2) == (seat <= 2)) => {
            (landing, "again")
        }
        (_, Some(_)) => (landing, "lose_turn"),
        (_, None) => (landing, "none"),
    }
}

#[test]
fn a_race_starts_with_the_board_and_a_colour_for_each_seat() {
    let mut board = ["white"; 36];
    let others = [("purple", &[8, 17, 26, 33][..]), ("brown", &[5, 13, 21, 29]), ("pink", &[23])];
    for (colour, squares) in OWNED.iter().map(|(colour, squares)| (*colour, &squares[..])).chain(others) {
        squares.iter().for_each(|&square| board[usize::from(square) - 1] = colour);
    }
    for (mode, players) in TABLES {
        let start = json!(Track::new(mode, players).log[0]);
        assert_eq!(start["board"], json!(board[..]));
        assert_eq!(start["pawns"], json!(["red", "blue", "yellow", "green"][..players.into()]));
    }
}

#[test]
fn every_roll_from_every_square_has_its_one_effect() {
    for table @ (mode, players) in TABLES {
        for seat in 1..=players {
            let mut reached = BTreeSet::from([1]);
            let mut unexplored = VecDeque::from([(1, Track::new(mode, players))]);
            while let Some((from, mut track)) = unexplored.pop_front() {
                // A pawn that rolls only ones meets the pink square again and again, so the others never finish.
                while let Some(other) = track.on_turn().filter(|&on_turn| on_turn != seat) {
                    track.roll(other, 1);
                }
                for die in 1..=6 {
                    let (mut track, (to, effect)) = (track.clone(), outcome(table, seat, from, die));
                    assert_eq!(
                        track.roll(seat, die)[0],
                        rolled(seat, die, to, effect),
                        "{table:?}, from {from}"
                    );
                    if reached.insert(to) && to != 36 {
                        unexplored.push_back((to, track));
                    }
                }
            }
            let never_stood_on: Vec<u8> = (1..=36).filter(|square| !reached.contains(square)).collect();
            assert_eq!(never_stood_on, [5, 23, 33]);
        }
    }
}
