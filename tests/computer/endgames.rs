//! `hard` and the analysis against exact values, with one or two Pokémon a side.

use std::sync::LazyLock;

use batalha_computer::analysis::{analyse, review};
use batalha_computer::decision::{Decision, replay};
use batalha_computer::{Level, order};
use batalha_protocol::Seat;
use batalha_protocol::battle::Element::Water;
use batalha_protocol::battle::RosterKind;
use batalha_rules::RandomDice;
use batalha_rules::battle::{BatalhaPokemon, Roster};

use crate::solver::Solution;
use crate::{Match, NORMAL_ROLL, roster};

const BATTLES: u64 = 150;

/// A battle that `normal` began on both sides, and that `hard` took over once it could be solved.
struct Endgame {
    battle: Match,
    solution: Solution,
    /// Those of `hard`.
    decisions: Vec<Decision>,
}

static ENDGAMES: LazyLock<Vec<Endgame>> = LazyLock::new(|| (0..BATTLES).filter_map(endgame).collect());

fn endgame(seed: u64) -> Option<Endgame> {
    let roster = Roster::built_in([RosterKind::Classic, RosterKind::Full][seed as usize % 2]);
    let mut battle = Match::new(roster, [None, Some(2), Some(1)][seed as usize % 3], &[]);
    battle.dice = RandomDice::new(seed);
    while battle.game.battle().is_none_or(|battle| most_standing(battle) > 2) {
        battle.to_move()?;
        battle.play(battle.advice(Level::Normal, seed));
    }
    let (solution, start) = (Solution::of(battle.battle()), battle.events.len());
    while battle.to_move().is_some() {
        battle.play(battle.advice(Level::Hard, seed));
    }
    let (mut decisions, _) = replay(&battle.info, &battle.events)?;
    decisions.retain(|decision| decision.events_before >= start);
    Some(Endgame { battle, solution, decisions })
}

fn most_standing(battle: &BatalhaPokemon) -> usize {
    let standing = |seat| battle.trainer(seat).team().standing();
    standing(Seat::FIRST).max(standing(Seat::SECOND))
}

/// The mean and the largest of many errors.
fn mean_and_most(errors: &[f64]) -> (f64, f64) {
    assert!(errors.len() > 100, "{}", errors.len());
    (errors.iter().sum::<f64>() / errors.len() as f64, errors.iter().copied().fold(0.0, f64::max))
}

#[test]
fn the_solver_agrees_with_a_geometric_series() {
    // Any hit knocks out, so they take turns to lose five each, and Ash then attacks first.
    let mut battle = Match::new(Some(roster(&[(Water, 1, 1); 6])), None, &[NORMAL_ROLL]);
    (0..2).for_each(|_| battle.play(order(0..6)));
    while most_standing(battle.battle()) > 1 {
        battle.press_on();
    }
    // He wins at once, or after any number of pairs of misses.
    let series = 0.95 / (1.0 - 0.05 * 0.05);
    assert!((Solution::of(battle.battle()).score(battle.battle(), Seat::FIRST) - series).abs() < 1e-8);
}

#[test]
fn hard_gives_next_to_nothing_away() {
    let mut costs = Vec::new();
    for Endgame { solution, decisions, .. } in ENDGAMES.iter() {
        let choices = decisions.iter().filter(|one| one.battle.switches(one.seat).next().is_some());
        costs.extend(choices.map(|choice| solution.cost(&choice.battle, choice.action)));
    }
    let (mean, most) = mean_and_most(&costs);
    assert!(mean < 0.001 && most < 0.1, "{mean} {most}");
}

#[test]
fn the_analysis_is_close_to_the_exact_chances_and_blames_no_best_move() {
    let mut errors = Vec::new();
    for Endgame { battle, solution, decisions } in ENDGAMES.iter() {
        let analysis = analyse(&battle.info, &battle.events).unwrap();
        for Decision { battle, .. } in decisions.iter().filter(|decision| !decision.battle.is_replacing()) {
            let [first, second] = analysis.chances[battle.turns_taken() as usize];
            errors.push(((1.0 + first - second) / 2.0 - solution.score(battle, Seat::FIRST)).abs());
        }
        // An analysis keeps only the costliest, and a review all of them.
        let mistakes =
            Seat::BOTH.into_iter().flat_map(|seat| review(&battle.info, &battle.events, seat).mistakes);
        for Decision { battle, action, .. } in mistakes.map(|mistake| mistake.decision) {
            assert!(most_standing(&battle) > 2 || solution.cost(&battle, action) > 0.01);
        }
    }
    assert!(ENDGAMES.len() > 80);
    let (mean, most) = mean_and_most(&errors);
    assert!(mean < 0.005 && most < 0.06, "{mean} {most}");
}
