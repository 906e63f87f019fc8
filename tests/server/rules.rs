//! The edges of the battle's rules.

use batalha_protocol::battle::Element::{Fire, Grass, Water};
use batalha_protocol::battle::{BattleOptions, Outcome, Species};
use batalha_protocol::{ErrorCode, Event, Move};
use batalha_rules::battle::{Damage, type_multiplier};
use serde_json::{Value, json};

use crate::support::arena::{ASH, Arena, MISTY, new_game};
use crate::support::assert_fits;
use crate::support::battle::*;

fn limited_to(max_switches: u8, rolls: &[u8]) -> Arena {
    let options = BattleOptions { max_switches: Some(max_switches), ..BattleOptions::default() };
    Arena::with_options(options, SQUIRTLE_FIRST, CHARMANDER_FIRST, rolls)
}

/// Has the trainers switch `count` times between them, and returns the events of the last switch.
fn switch_in_turns(arena: &mut Arena, count: usize) -> Value {
    let mut events = Value::Null;
    for _ in 0..count {
        let seat = arena.battle().to_move().unwrap();
        let slot = arena.battle().switches(seat).next().unwrap();
        events = arena.switch(seat, slot.into());
    }
    events
}

/// The events of the last attack, in a battle of one attack for each roll.
fn last_attack(ash: [i64; 6], misty: [i64; 6], rolls: &[u8]) -> Value {
    let mut arena = Arena::new(ash, misty, rolls);
    for _ in 1..rolls.len() {
        arena.next_attack();
    }
    let events = arena.next_attack();
    assert_eq!([arena.question(ASH), arena.question(MISTY)], [Value::Null, Value::Null]);
    events
}

#[test]
fn rolls_fall_on_the_right_side_of_each_boundary() {
    for (roll, outcome, damage) in [
        (0, "miss", 0),
        (4, "miss", 0),
        (5, "critical", 108),
        (14, "critical", 108),
        (15, "normal", 54),
        (99, "normal", 54),
    ] {
        let events = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[roll]).attack(ASH);
        assert_fits(&events[0], &json!({"base": 27, "multiplier": 2, "outcome": outcome, "damage": damage}));
    }
}

#[test]
fn base_damage_stops_at_one() {
    let species = |element, attack, defense| Species {
        name: "Dummy".parse().unwrap(),
        element,
        hp: 10,
        attack,
        defense,
    };
    let against = |defense| Damage::between(&species(Water, 10, 1), &species(Fire, 1, defense));
    assert_eq!([17, 18, 20, 999].map(|defense| against(defense).base()), [2, 1, 1, 1]);
    assert_eq!(against(999).on(Outcome::Critical), 4);
}

#[test]
fn nothing_resists() {
    let elements = [Water, Fire, Grass];
    let table = elements.map(|attacker| elements.map(|target| type_multiplier(attacker, target)));
    assert_eq!(table, [[1, 2, 1], [1, 1, 2], [2, 1, 1]]);
}

#[test]
fn a_benched_pokemon_keeps_its_damage() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[NORMAL, MISS, MISS]);
    arena.attack(ASH);
    arena.switch(MISTY, 2);
    assert_eq!(arena.attack(ASH)[0]["hp"], 110);
    arena.switch(MISTY, 1);
    assert_eq!(arena.attack(ASH)[0]["hp"], 41);
}

#[test]
fn at_the_switch_limit_only_an_attack_of_ones_own_allows_more() {
    let mut arena = limited_to(2, &[MISS, MISS, MISS]);
    switch_in_turns(&mut arena, 3);
    arena.attack(MISTY);
    assert_eq!(arena.question(ASH), json!({"kind": "action", "switch": []}));
    assert_eq!(arena.refusal(ASH, Move::Switch { slot: 3 }), ErrorCode::MustAttack);
    arena.attack(ASH);
    arena.attack(MISTY);
    assert_eq!(arena.question(ASH), json!({"kind": "action", "switch": [2, 3, 4, 5, 6]}));
}

#[test]
fn a_replacement_is_allowed_at_the_switch_limit_and_does_not_lift_it() {
    let mut arena = limited_to(1, &[MISS, CRITICAL]);
    arena.attack(ASH);
    arena.switch(MISTY, 5);
    arena.attack(ASH);
    assert_eq!(arena.question(MISTY), json!({"kind": "replace", "switch": [1, 2, 3, 4, 6]}));
    arena.switch(MISTY, 2);
    assert_eq!(arena.refusal(MISTY, Move::Switch { slot: 3 }), ErrorCode::MustAttack);
}

#[test]
fn a_replacement_does_not_count_towards_the_switch_limit() {
    let mut arena = limited_to(1, &[CRITICAL]);
    arena.attack(ASH);
    arena.switch(MISTY, 2);
    assert_eq!(arena.question(MISTY), json!({"kind": "action", "switch": [3, 4, 5, 6]}));
    assert_eq!(arena.battle().switches_in_a_row(), 0);
}

#[test]
fn forty_switches_in_a_row_are_a_draw() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[]);
    assert_fits(
        &switch_in_turns(&mut arena, 40),
        &json!([
            {"type": "switched"},
            {"type": "stats", "turns": 40, "top_damage": []},
            {"type": "ended", "winners": [], "reason": "endless_switching"},
        ]),
    );
}

#[test]
fn even_a_miss_resets_the_count_of_switches() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[MISS]);
    switch_in_turns(&mut arena, 39);
    arena.attack(MISTY);
    assert_eq!(switch_in_turns(&mut arena, 39)[1], json!({"type": "turn", "number": 80, "seat": 2}));
    assert_eq!(switch_in_turns(&mut arena, 1)[2]["reason"], "endless_switching");
}

#[test]
fn turn_1000_is_a_draw_and_nobody_is_asked_for_a_replacement() {
    let rolls = [vec![MISS; 999], vec![CRITICAL]].concat();
    assert_fits(
        &last_attack(CHARMANDER_FIRST, SQUIRTLE_FIRST, &rolls),
        &json!([
            {"type": "attacked", "seat": 2, "hp": 0},
            {"type": "fainted", "seat": 1, "slot": 1},
            {"type": "stats", "turns": 1000, "criticals": 1, "misses": 999},
            {"type": "ended", "winners": [], "reason": "turn_limit"},
        ]),
    );
}

#[test]
fn a_knockout_on_turn_1000_is_a_win() {
    let rolls = [vec![MISS; 972], [MISS, CRITICAL].repeat(14)].concat();
    let events = last_attack(CHARMANDER_FIRST, SQUIRTLE_FIRST, &rolls);
    assert_eq!(events[2]["turns"], 1000);
    assert_eq!(events[3], json!({"type": "ended", "winners": [2], "reason": "knockout"}));
}

#[test]
fn the_statistics_name_every_pokemon_in_a_tie() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, SQUIRTLE_FIRST, &[NORMAL, NORMAL]);
    arena.attack(ASH);
    arena.attack(MISTY);
    assert_eq!(
        arena.forfeit(ASH)[0]["top_damage"],
        json!([{"seat": 1, "slot": 1, "damage": 16}, {"seat": 2, "slot": 1, "damage": 16}])
    );
}

#[test]
fn the_statistics_count_the_hp_removed_and_no_replacement() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[CRITICAL]);
    assert_eq!(arena.attack(ASH)[0]["damage"], 108);
    arena.switch(MISTY, 2);
    arena.switch(MISTY, 3);
    assert_eq!(
        arena.forfeit(ASH)[0],
        json!({"type": "stats", "turns": 2, "criticals": 1, "misses": 0,
               "top_damage": [{"seat": 1, "slot": 1, "damage": 95}]})
    );
}

#[test]
fn a_follower_rejects_an_altered_event_and_still_takes_the_true_one() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[CRITICAL]);
    arena.attack(ASH);
    arena.switch(MISTY, 2);
    arena.forfeit(MISTY);
    let alterations = [
        ("started", json!({"/first": 2, "/teams/0/0/attack": 99})),
        ("turn", json!({"/number": 2, "/seat": 2})),
        ("attacked", json!({"/seat": 2, "/base": 28, "/multiplier": 1, "/damage": 95, "/hp": 1})),
        ("fainted", json!({"/seat": 1, "/slot": 2})),
        ("switched", json!({"/seat": 1, "/slot": 1, "/forced": false})),
        ("turn", json!({"/seat": 1})),
        ("stats", json!({"/turns": 2, "/top_damage/0/damage": 108})),
        ("ended", json!({"/reason": "knockout", "/winners": [1, 2]})),
    ];
    assert_eq!(arena.log.len(), alterations.len());
    let mut follower = new_game(BattleOptions::default());
    for (event, (kind, changes)) in arena.log.iter().zip(alterations) {
        assert_eq!(json!(event)["type"], kind);
        for (pointer, value) in changes.as_object().unwrap() {
            let mut altered = json!(event);
            *altered.pointer_mut(pointer).unwrap() = value.clone();
            let altered: Event = serde_json::from_value(altered).unwrap();
            assert!(follower.follow(&altered).is_err(), "it took {altered:?}");
        }
        follower.follow(event).unwrap();
        assert!(follower.follow(event).is_err(), "it took {event:?} twice");
    }
    assert!(follower.is_over());
}
