//! All that the simulation knows of any one game. Another game needs only another entry in [`GAMES`].

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value, json};

use super::ledger::Match;

pub struct Game {
    pub name: &'static str,
    /// The `options` of a `join`, which also set the number of seats.
    pub options: fn(&mut StdRng) -> Value,
    /// A legal answer to a request, without its `id`.
    pub answer: fn(&Value, &mut StdRng) -> Value,
    /// The points that a seat gets from a finished match, or `None` if that counts for nobody.
    pub points: fn(&Match, u64) -> Option<u32>,
}

pub const GAMES: &[Game] = &[
    Game { name: "pokemon", options: battle_options, answer: battle_answer, points: battle_points },
    Game { name: "glori", options: race_options, answer: race_answer, points: race_points },
];

pub fn named(name: &Value) -> &'static Game {
    GAMES.iter().find(|game| name == game.name).unwrap()
}

fn battle_options(rng: &mut StdRng) -> Value {
    if rng.random() { json!({}) } else { json!({"first": "random", "max_switches": 1}) }
}

fn battle_answer(request: &Value, rng: &mut StdRng) -> Value {
    if request["kind"] == "order" {
        let mut slots = [1, 2, 3, 4, 5, 6];
        slots.shuffle(rng);
        return json!({"type": "order", "slots": slots});
    }
    match request["switch"].as_array().unwrap().choose(rng) {
        Some(slot) if request["kind"] == "replace" || rng.random_bool(0.1) => {
            json!({"type": "switch", "slot": slot})
        }
        _ => json!({"type": "attack"}),
    }
}

fn battle_points(battle: &Match, seat: u64) -> Option<u32> {
    let has_started = battle.log.len() > 1;
    let is_draw = battle.ending["reason"] == "endless_switching" || battle.ending["reason"] == "turn_limit";
    (has_started && (is_draw || battle.is_won_by(1) || battle.is_won_by(2)))
        .then(|| battle.is_won_by(seat).into())
}

fn race_options(rng: &mut StdRng) -> Value {
    match rng.random_range(0..=4) {
        0 => json!({}),
        1 => json!({"mode": "pairs"}),
        players => json!({"players": players}),
    }
}

fn race_answer(_request: &Value, _rng: &mut StdRng) -> Value {
    json!({"type": "roll"})
}

fn race_points(race: &Match, seat: u64) -> Option<u32> {
    let has_started = race.log.iter().any(|line| line.contains(r#""type":"rolled""#));
    let stats: Value = serde_json::from_str(&race.log[race.log.len() - 2]).unwrap();
    let points = stats["points"][seat as usize - 1].as_u64().unwrap() as u32;
    (has_started && race.ending["winners"] != json!([])).then_some(points)
}
