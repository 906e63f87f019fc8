//! The eight scenarios that the course requires.

use batalha_protocol::{ErrorCode, Move};
use serde_json::{Value, json};

use crate::support::arena::{ASH, Arena, MISTY};
use crate::support::assert_fits;
use crate::support::battle::*;

/// The base, multiplier, damage and HP left of a battle's first attack.
fn first_attack(attacker: [i64; 6], target: [i64; 6], roll: u8) -> [Value; 4] {
    let events = Arena::new(attacker, target, &[roll]).attack(ASH);
    ["base", "multiplier", "damage", "hp"].map(|field| events[0][field].clone())
}

#[test]
fn water_deals_double_damage_to_fire() {
    assert_eq!(first_attack(SQUIRTLE_FIRST, CHARMANDER_FIRST, NORMAL), [27, 2, 54, 41]);
    assert_eq!(first_attack(SQUIRTLE_FIRST, CHARMANDER_FIRST, CRITICAL), [27, 2, 108, 0]);
}

#[test]
fn fire_deals_double_damage_to_grass() {
    assert_eq!(first_attack(CHARMANDER_FIRST, BULBASAUR_FIRST, NORMAL), [28, 2, 56, 54]);
    assert_eq!(first_attack(CHARMANDER_FIRST, BULBASAUR_FIRST, CRITICAL), [28, 2, 112, 0]);
}

#[test]
fn grass_deals_double_damage_to_water() {
    assert_eq!(first_attack(BULBASAUR_FIRST, SQUIRTLE_FIRST, NORMAL), [17, 2, 34, 71]);
    assert_eq!(first_attack(BULBASAUR_FIRST, SQUIRTLE_FIRST, CRITICAL), [17, 2, 68, 37]);
}

#[test]
fn an_attack_with_no_advantage_deals_its_base_damage() {
    assert_eq!(first_attack(SQUIRTLE_FIRST, PSYDUCK_FIRST, NORMAL), [24, 1, 24, 76]);
    assert_eq!(first_attack(SQUIRTLE_FIRST, PSYDUCK_FIRST, CRITICAL), [24, 1, 48, 52]);
}

#[test]
fn a_switch_ends_the_turn() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[]);
    assert_eq!(
        arena.switch(ASH, 2),
        json!([
            {"type": "switched", "seat": 1, "slot": 2, "forced": false},
            {"type": "turn", "number": 2, "seat": 2},
        ])
    );
    assert_eq!(arena.battle().trainer(ASH).active().name().as_str(), "Bulbasaur");
    assert_eq!(arena.refusal(ASH, Move::Attack), ErrorCode::NotYourTurn);
}

#[test]
fn a_switch_to_a_fainted_pokemon_is_refused() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[CRITICAL]);
    arena.attack(ASH);
    arena.switch(MISTY, 2);
    assert_eq!(arena.refusal(MISTY, Move::Switch { slot: 1 }), ErrorCode::Fainted);
    assert_eq!(arena.question(MISTY), json!({"kind": "action", "switch": [3, 4, 5, 6]}));
}

#[test]
fn a_fainted_pokemon_cannot_fight_on() {
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &[CRITICAL]);
    assert_fits(&arena.attack(ASH), &json!([{"hp": 0}, {"type": "fainted", "seat": 2, "slot": 1}]));
    assert_eq!(arena.question(MISTY), json!({"kind": "replace", "switch": [2, 3, 4, 5, 6]}));
    assert_eq!(arena.refusal(MISTY, Move::Attack), ErrorCode::MustReplace);
    assert_eq!(arena.refusal(MISTY, Move::Switch { slot: 1 }), ErrorCode::Fainted);
    assert_eq!(
        arena.switch(MISTY, 4),
        json!([
            {"type": "switched", "seat": 2, "slot": 4, "forced": true},
            {"type": "turn", "number": 2, "seat": 2},
        ])
    );
}

#[test]
fn six_fainted_pokemon_end_the_battle() {
    // Squirtle needs 14 critical hits for the 603 HP of Misty's team, and Misty always misses.
    let rolls = [[CRITICAL, MISS].repeat(13), vec![CRITICAL]].concat();
    let mut arena = Arena::new(SQUIRTLE_FIRST, CHARMANDER_FIRST, &rolls);
    for _ in 1..rolls.len() {
        arena.next_attack();
    }
    assert_fits(
        &arena.attack(ASH),
        &json!([
            {"type": "attacked", "hp": 0},
            {"type": "fainted", "seat": 2, "slot": 6},
            {"type": "stats", "turns": 27, "criticals": 14, "misses": 13,
             "top_damage": [{"seat": 1, "slot": 1, "damage": 603}]},
            {"type": "ended", "winners": [1], "reason": "knockout"},
        ]),
    );
    assert!(!arena.battle().trainer(MISTY).team().can_fight());
    assert_eq!([arena.question(ASH), arena.question(MISTY)], [Value::Null, Value::Null]);
}
