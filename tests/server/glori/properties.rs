//! What must hold for any race. The seed is fixed, so every run tries the same cases.

use batalha_protocol::EndReason::{Abandoned, Forfeit, Timeout};
use batalha_protocol::glori::Mode;
use batalha_protocol::{ErrorCode, Event, Move, Numbered, Seat, to_line};
use batalha_rules::{Dice, Game, RandomDice};
use proptest::prelude::*;
use proptest::sample::select;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::board::outcome;
use crate::properties::{NoDice, config};
use crate::support::glori::rolled;
use crate::support::track::{TABLES, new_race};

/// Far more than any race with a fair die needs.
const MOST_STEPS: usize = 2000;

#[derive(Debug, Clone)]
struct Plan {
    table: (Mode, u8),
    seed: u64,
    /// The chance, at each step, that some set of seats drops out.
    mishaps: f64,
}

fn plans() -> impl Strategy<Value = Plan> {
    (select(&TABLES[..]), any::<u64>(), select(&[0.0, 0.02, 0.05, 0.3][..]))
        .prop_map(|(table, seed, mishaps)| Plan { table, seed, mishaps })
}

impl Plan {
    fn seats(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.table.1.into())
    }

    /// Runs the race to its end, and shows each step to `check`.
    fn play(&self, mut check: impl FnMut(&Game, &[Event])) -> Game {
        let mut game = new_race(self.table.0, self.table.1);
        let (mut dice, mut rng) = (RandomDice::new(self.seed), StdRng::seed_from_u64(!self.seed));
        let mut events = game.begin(&mut dice);
        for _ in 0..MOST_STEPS {
            check(&game, &events);
            let asked: Vec<_> = self.seats().filter(|&seat| game.question(seat).is_some()).collect();
            assert_eq!(asked.len(), usize::from(!game.is_over()));
            let [on_turn] = asked[..] else { return game };
            events = if rng.random_bool(self.mishaps) {
                let mut seats: Vec<_> = self.seats().filter(|_| rng.random()).collect();
                seats.shuffle(&mut rng);
                game.drop_out(&seats, *[Forfeit, Timeout, Abandoned].choose(&mut rng).unwrap())
            } else {
                game.play(on_turn, &Move::Roll, &mut dice).unwrap()
            };
        }
        panic!("the race does not end")
    }
}

#[test]
fn the_die_shows_each_of_six_faces_about_as_often() {
    let (mut dice, mut counts) = (RandomDice::new(1), [0; 6]);
    (0..6000).for_each(|_| counts[usize::from(dice.die()) - 1] += 1);
    assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn pawns_stay_on_the_board_and_move_only_as_their_rolls_say(plan in plans()) {
        let mut squares = vec![1; plan.table.1.into()];
        plan.play(|game, events| {
            if let Some(event @ Event::Rolled(roll)) = events.first() {
                let (square, number) = (&mut squares[roll.seat.index()], roll.seat.index() as u8 + 1);
                let (to, effect) = outcome(plan.table, number, *square, roll.die);
                assert_eq!(json!(event), rolled(number, roll.die, to, effect));
                assert!(*square < 36 && (1..=36).contains(&to));
                *square = to;
            }
            assert!(game.race().unwrap().pawns().map(|(_, pawn)| pawn.square()).eq(squares.iter().copied()));
        });
    }

    #[test]
    fn every_race_ends_with_the_points_of_its_places(plan in plans()) {
        let mut log = Vec::new();
        let game = plan.play(|_, events| log.extend_from_slice(events));
        let [.., Event::RaceStats(stats), Event::Ended(ending)] = &log[..] else { panic!("{log:?}") };
        let places: Vec<_> = plan.seats().map(|seat| game.race().unwrap().pawn(seat).unwrap().place()).collect();
        let (mode, players) = plan.table;
        if mode == Mode::Singles {
            assert!((1..=players).all(|place| places.contains(&Some(place))), "{places:?}");
        }
        for (seat, place) in plan.seats().zip(places) {
            let expected = match mode {
                _ if ending.winners.is_empty() => 0,
                Mode::Singles => players - place.unwrap(),
                Mode::Pairs => 2 * u8::from(ending.winners.contains(&seat)),
            };
            assert_eq!(stats.points[seat.index()], u32::from(expected));
            assert!(game.scores().is_none_or(|scores| scores[seat.index()].points == u32::from(expected)));
            assert!(!game.is_playing(seat));
        }
        let has_rolls = log.iter().any(|event| matches!(event, Event::Rolled(_)));
        assert_eq!(game.scores().is_some(), has_rolls && !ending.winners.is_empty());
    }

    #[test]
    fn a_refused_move_changes_nothing(plan in plans()) {
        let moves = [Move::Roll, Move::Attack, Move::Switch { slot: 1 }, Move::Order { slots: Vec::new() }];
        plan.play(|game, _| {
            let mut tried = game.clone();
            for (seat, play) in Seat::all(5).flat_map(|seat| moves.iter().map(move |play| (seat, play))) {
                let code = match game.question(seat) {
                    Some(_) if *play == Move::Roll => continue,
                    Some(_) => ErrorCode::WrongMove,
                    None => ErrorCode::NotYourTurn,
                };
                assert_eq!(tried.play(seat, play, &mut NoDice), Err(code));
                assert_eq!(tried.race(), game.race());
            }
        });
    }

    #[test]
    fn a_follower_agrees_with_every_event_as_it_is_sent(plan in plans()) {
        let mut follower = new_race(plan.table.0, plan.table.1);
        plan.play(|game, events| {
            for event in events {
                let line = to_line(&Numbered { event: event.clone(), seq: 1 });
                assert_eq!(follower.follow(&serde_json::from_str::<Numbered>(&line).unwrap().event), Ok(()), "{line}");
            }
            assert_eq!(follower.race(), game.race());
        });
    }
}
