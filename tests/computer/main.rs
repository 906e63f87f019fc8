//! The `hard` level and the analysis, on positions that have one right answer.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod endgames;
mod solver;

use batalha_computer::analysis::analyse;
use batalha_computer::decision::{Decision, replay};
use batalha_computer::duel::{Duel, favourite};
use batalha_computer::features::{Manner, features};
use batalha_computer::habits::Habits;
use batalha_computer::network::{SWITCHES, TRAINED};
use batalha_computer::{Computer, Level, order};
use batalha_protocol::battle::Element::{self, Fire, Grass, Water};
use batalha_protocol::battle::{BattleOptions, RosterKind, Slot, Species};
use batalha_protocol::{EndReason, Event, MatchInfo, Move, Name, Options, Seat, Table};
use batalha_rules::battle::{Action, BatalhaPokemon, Roster};
use batalha_rules::{Game, RandomDice};

const NORMAL_ROLL: u8 = 50;

struct Match {
    info: MatchInfo,
    game: Game,
    events: Vec<Event>,
    dice: RandomDice,
}

impl Match {
    fn new(roster: Option<Roster>, max_switches: Option<u8>, rolls: &[u8]) -> Match {
        let kind = if roster.is_some() { RosterKind::Host } else { RosterKind::Classic };
        let options = BattleOptions { roster: kind, max_switches, ..BattleOptions::default() };
        let table = Table {
            series: None,
            options: Options::Pokemon(options),
            players: ["Ash", "Misty"].map(Name::sanitized).into(),
        };
        let game = Game::new(&table, roster.as_ref()).unwrap();
        Match {
            info: MatchInfo { id: 1, table },
            game,
            events: Vec::new(),
            dice: RandomDice::new(1).loaded(rolls.into(), [].into()),
        }
    }

    fn with_teams(mut self, teams: [[usize; 6]; 2]) -> Match {
        for team in teams {
            self.play(order(team));
        }
        self
    }

    fn to_move(&self) -> Option<Seat> {
        Seat::all(2).find(|&seat| self.game.question(seat).is_some())
    }

    fn battle(&self) -> &BatalhaPokemon {
        self.game.battle().unwrap()
    }

    fn play(&mut self, play: Move) {
        let events = self.game.play(self.to_move().unwrap(), &play, &mut self.dice).unwrap();
        self.events.extend(events);
    }

    fn advice(&self, level: Level, seed: u64) -> Move {
        let seat = self.to_move().unwrap();
        Computer::new(level, Some(seed))
            .choose(&self.info, &self.events, seat, &self.game.question(seat).unwrap())
            .unwrap()
    }

    /// Attacks, or brings in the first Pokémon that can fight.
    fn press_on(&mut self) {
        let first_slot = self.battle().switches(self.to_move().unwrap()).next();
        match first_slot {
            Some(slot) if self.battle().is_replacing() => self.play(Move::Switch { slot: slot.into() }),
            _ => self.play(Move::Attack),
        }
    }

    fn winners_and_reason(&self) -> (Vec<Seat>, EndReason) {
        let ending = self.battle().ending().unwrap();
        (ending.winners.clone(), ending.reason)
    }
}

fn roster(rows: &[(Element, u16, u16)]) -> Roster {
    let species = |(number, &(element, hp, attack)): (usize, &(Element, u16, u16))| Species {
        name: Name::sanitized(&format!("P{number}")),
        element,
        hp,
        attack,
        defense: 1,
    };
    Roster::new(rows.iter().enumerate().map(species).collect())
}

/// Ash has knocked out five. His Pokémon would knock out the last, which would knock out all of his in turn.
fn one_hit_from_winning() -> Match {
    let mut rows = vec![(Fire, 100, 100), (Water, 100, 200)];
    rows.extend([(Grass, 1, 1); 5]);
    let mut battle = Match::new(Some(roster(&rows)), None, &[NORMAL_ROLL])
        .with_teams([[0, 2, 3, 4, 5, 6], [2, 3, 4, 5, 6, 1]]);
    // Each newcomer attacks once, for 1 damage, until the strong one misses.
    while battle.battle().trainer(Seat::SECOND).active_slot() != Slot::ALL[5] {
        battle.press_on();
    }
    battle.dice = RandomDice::new(1).loaded([0].into(), [].into());
    battle.press_on();
    battle.dice = RandomDice::new(1).loaded([NORMAL_ROLL].into(), [].into());
    battle
}

#[test]
fn hard_takes_the_knockout_that_wins_even_from_a_bad_match_up() {
    let battle = one_hit_from_winning();
    assert_eq!(battle.advice(Level::Hard, 1), Move::Attack);
}

#[test]
fn hard_switches_to_the_only_pokemon_that_can_win() {
    // All but Ash's fifth deal 1 damage, which would run into the turn limit.
    let mut rows = vec![(Water, 999, 1); 6];
    rows.push((Water, 999, 999));
    let battle = Match::new(Some(roster(&rows)), None, &[NORMAL_ROLL])
        .with_teams([[0, 1, 2, 3, 6, 4], [0, 1, 2, 3, 4, 5]]);
    assert_eq!(battle.advice(Level::Hard, 1), Move::Switch { slot: 5 });
}

#[test]
fn hard_finishes_a_battle_with_one_who_only_ever_runs() {
    let mut battle = Match::new(None, None, &[]).with_teams([[0, 1, 2, 3, 4, 5]; 2]);
    while let Some(seat) = battle.to_move() {
        let play = match battle.battle().switches(seat).last() {
            Some(slot) if seat == Seat::SECOND => Move::Switch { slot: slot.into() },
            _ => battle.advice(Level::Hard, 1),
        };
        battle.play(play);
    }
    assert_eq!(battle.winners_and_reason(), (vec![Seat::FIRST], EndReason::Knockout));
}

#[test]
fn hard_takes_a_draw_rather_than_attack_into_a_counter_for_ever() {
    // Charmander faces Squirtle, and Misty answers every switch with the element that beats it.
    let mut battle =
        Match::new(None, None, &[NORMAL_ROLL]).with_teams([[2, 4, 1, 0, 3, 5], [0, 1, 2, 3, 4, 5]]);
    while let Some(seat) = battle.to_move() {
        let counter = favourite(battle.battle(), seat, |duel| (duel.edge, duel.hits_to_spare())).unwrap();
        battle.play(match seat {
            Seat::FIRST => battle.advice(Level::Hard, 1),
            _ if Duel::now(battle.battle(), seat).edge > 0 && !battle.battle().is_replacing() => Move::Attack,
            _ => Move::Switch { slot: counter.into() },
        });
    }
    assert_eq!(battle.winners_and_reason(), (vec![], EndReason::EndlessSwitching));
    // Halfway there, the analysis expects it too.
    let [of_hard, of_misty] = analyse(&battle.info, &battle.events).unwrap().chances[20];
    assert!(of_hard + of_misty < 0.1, "{of_hard} and {of_misty}");
}

#[test]
fn nobody_can_foresee_the_element_that_hard_leads_with() {
    let (battle, classic) = (Match::new(None, None, &[]), Roster::built_in(RosterKind::Classic).unwrap());
    let lead = |seed| match battle.advice(Level::Hard, seed) {
        Move::Order { slots } => classic.get(slots[0]).unwrap().element,
        other => panic!("{other:?}"),
    };
    let leads: Vec<_> = (0..90).map(lead).collect();
    for element in [Water, Fire, Grass] {
        assert!(leads.iter().filter(|&&lead| lead == element).count() >= 18, "{leads:?}");
    }
}

#[test]
fn hard_repeats_for_a_seed_and_beats_easy_with_any_roster_and_limit() {
    let rows: Vec<_> = (0..1000)
        .map(|number| {
            ([Water, Fire, Grass][number % 3], 1 + (number * 7 % 999) as u16, 1 + (number * 13 % 300) as u16)
        })
        .collect();
    for (roster, limit) in [(None, Some(1)), (Some(roster(&rows)), None)] {
        let [first, again] = [(); 2].map(|()| {
            let mut battle = Match::new(roster.clone(), limit, &[]);
            while let Some(seat) = battle.to_move() {
                battle.play(battle.advice([Level::Hard, Level::Easy][seat.index()], 3));
            }
            battle
        });
        assert_eq!(first.events, again.events);
        assert_eq!(first.winners_and_reason().0, [Seat::FIRST]);
    }
}

#[test]
fn the_analysis_finds_a_planted_blunder_and_says_what_it_cost() {
    let mut battle = one_hit_from_winning();
    // Stepping aside loses nothing yet, since the strong one can come back free after a faint.
    battle.play(Move::Switch { slot: 2 });
    battle.press_on();
    battle.play(Move::Switch { slot: 3 });
    // Bringing it back into a hit loses the battle.
    let turn = battle.battle().turns_taken();
    battle.play(Move::Switch { slot: 1 });
    while battle.to_move().is_some() {
        battle.press_on();
    }
    let analysis = analyse(&battle.info, &battle.events).unwrap();
    let blunder = analysis.mistakes.iter().find(|mistake| mistake.decision.seat == Seat::FIRST).unwrap();
    let Decision { battle: before, seat, action, events_before, .. } = &blunder.decision;
    assert_eq!((*seat, before.turns_taken()), (Seat::FIRST, turn));
    assert_eq!(*action, Action::Switch(Slot::FIRST));
    assert_eq!(
        battle.events[*events_before],
        Event::Switched { seat: *seat, slot: Slot::FIRST, forced: false }
    );
    assert!(blunder.cost > 0.5, "{}", blunder.cost);
    assert_eq!(analysis.chances.len() as u32, battle.battle().turns_taken() + 1);
}

#[test]
fn the_chance_that_a_switch_left_is_the_charts_for_the_next_turn() {
    let mut battle = Match::new(None, None, &[]).with_teams([[0, 1, 2, 3, 4, 5]; 2]);
    // Each walks into the other's advantage.
    for slot in [3, 4, 5, 1] {
        battle.play(Move::Switch { slot });
    }
    battle.press_on();
    let analysis = analyse(&battle.info, &battle.events).unwrap();
    let switches: Vec<_> =
        analysis.mistakes.iter().filter(|one| one.decision.action != Action::Attack).collect();
    assert!(!switches.is_empty());
    for mistake in switches {
        let next_turn = analysis.chances[mistake.decision.battle.turns_taken() as usize + 1];
        assert_eq!(mistake.chance, next_turn[mistake.decision.seat.index()]);
    }
}

#[test]
fn the_analysis_credits_the_dice_to_the_side_that_they_favoured() {
    // Ash's attacks are all critical, and Misty's all miss.
    let mut battle = Match::new(None, None, &[5, 0]).with_teams([[0, 1, 2, 3, 4, 5]; 2]);
    while battle.to_move().is_some() {
        battle.press_on();
    }
    let analysis = analyse(&battle.info, &battle.events).unwrap();
    assert!(analysis.luck[0] > 0.1 && analysis.luck[1] < -0.1, "{:?}", analysis.luck);
    assert_eq!(analysis.chances.last(), Some(&[1.0, 0.0]));
}

#[test]
fn the_analysis_of_a_turn_is_the_same_whatever_came_later() {
    let mut battle = Match::new(None, None, &[]);
    while battle.to_move().is_some() {
        // Both change their ways in mid-battle.
        battle.play(battle.advice(if battle.events.len() < 40 { Level::Easy } else { Level::Hard }, 1));
    }
    let whole = analyse(&battle.info, &battle.events).unwrap();
    let (decisions, _) = replay(&battle.info, &battle.events).unwrap();
    let firsts = decisions.chunk_by(|one, next| one.battle.turns_taken() == next.battle.turns_taken());
    for (turn, first) in firsts.map(|of_a_turn| &of_a_turn[0]).enumerate().skip(1) {
        if first.battle.is_replacing() || turn % 10 == 0 {
            let so_far = analyse(&battle.info, &battle.events[..first.events_before]).unwrap();
            assert_eq!(so_far.chances, whole.chances[..=turn]);
        }
    }
    assert!(!whole.mistakes.is_empty());
    for mistake in &whole.mistakes {
        let so_far = analyse(&battle.info, &battle.events[..=mistake.decision.events_before]).unwrap();
        let then =
            so_far.mistakes.iter().find(|then| then.decision.events_before == mistake.decision.events_before);
        assert_eq!(then.map(|then| (then.chance, then.cost)), Some((mistake.chance, mistake.cost)));
    }
}

#[test]
fn hard_is_the_favourite_from_the_first_turn_and_not_only_once_its_moves_have_shown_who_it_is() {
    let mut battle = Match::new(None, Some(2), &[]);
    while let Some(seat) = battle.to_move() {
        battle.play(battle.advice([Level::Normal, Level::Hard][seat.index()], 1));
    }
    let [_, of_hard] = analyse(&battle.info, &battle.events).unwrap().chances[0];
    assert!(of_hard > 0.7, "{of_hard}");
}

#[test]
fn a_draw_between_walls_has_chances_that_are_numbers_and_end_at_nothing() {
    let mut walls = roster(&[(Water, 999, 1); 6]).species().to_vec();
    walls.iter_mut().for_each(|species| species.defense = 999);
    let mut battle = Match::new(Some(Roster::new(walls)), None, &[]).with_teams([[0, 1, 2, 3, 4, 5]; 2]);
    assert!(matches!(battle.advice(Level::Hard, 1), Move::Attack | Move::Switch { .. }));
    while let Some(seat) = battle.to_move() {
        let slot = battle.battle().switches(seat).next().unwrap();
        battle.play(Move::Switch { slot: slot.into() });
    }
    let analysis = analyse(&battle.info, &battle.events).unwrap();
    assert!(analysis.chances.iter().flatten().all(|chance| (0.0..=1.0).contains(chance)));
    assert_eq!(analysis.chances.last(), Some(&[0.0, 0.0]));
}

#[test]
fn habits_tell_one_who_runs_from_one_who_stays_and_follow_a_change() {
    // Charmander faces Squirtle, and Bulbasaur in slot 3 would have the advantage.
    let battle = Match::new(None, None, &[]).with_teams([[2, 4, 1, 0, 3, 5], [0, 1, 2, 3, 4, 5]]);
    let (battle, runs) = (battle.battle(), Action::Switch(Slot::ALL[2]));
    let mut habits = Habits::default();
    let mut odds_of_a_switch_after = |action, times| {
        for _ in 0..times {
            habits.notice(battle, Seat::FIRST, action);
        }
        let manners = [Manner::AsBefore(&habits), Manner::Best];
        TRAINED.run(&features(battle, Seat::FIRST, manners)).outputs[SWITCHES]
    };
    assert!(odds_of_a_switch_after(Action::Attack, 4) < 0.2);
    assert!(odds_of_a_switch_after(runs, 8) > 0.6);
    let by_slot = habits.odds_by_slot(battle, Seat::FIRST);
    assert!(by_slot[2] > 0.7, "{by_slot:?}");
}
