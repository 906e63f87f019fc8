//! A host who gives one order at a time, and checks that none which was answered is ever lost.

use batalha_protocol::{Folded, MatchId, Seat};
use batalha_standings::Skill;
use rand::RngExt;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::World;
use crate::hub::PeerId;

#[derive(Default)]
pub struct Teacher {
    pub peer: Option<PeerId>,
    /// The order that has had no answer. After a crash it is given again.
    pending: Option<Value>,
    /// What the answered orders have put in force.
    is_paused: bool,
    is_muted: bool,
    paused_at: u64,
}

impl Teacher {
    pub fn act(&mut self, world: &mut World) {
        let Some(peer) = self.peer else {
            let (peer, key) = (*self.peer.insert(world.connect()), world.hub().host_key().to_owned());
            if self.pending.is_none() {
                let is_muted = world.hub().context.store.is_muted(&Folded::new("p0"));
                assert_eq!((world.hub().context.is_paused(), is_muted), (self.is_paused, self.is_muted));
            }
            return world.send(peer, &json!({"type": "hello", "name": "Teacher", "host_key": key}));
        };
        // A second kick could land on the player's next match.
        self.pending =
            self.pending.take().filter(|order| order["type"] != "kick").or_else(|| self.next_order(world));
        if let Some(order) = &self.pending {
            world.send(peer, order);
        }
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_none() && !self.is_paused
    }

    fn next_order(&mut self, world: &mut World) -> Option<Value> {
        if self.is_paused && world.second > self.paused_at + 2 {
            return Some(json!({"type": "settings", "paused": false}));
        } else if !world.is_open {
            return None;
        }
        let known = world.ledger.matches.keys().copied().choose(&mut world.rng)?;
        let newest = *world.ledger.matches.last_key_value()?.0;
        Some(match world.rng.random_range(0..10) {
            0 => json!({"type": "settings", "paused": true}),
            1 => json!({"type": "mute", "name": "p0", "on": !self.is_muted}),
            2 | 3 => json!({"type": "kick", "name": second_seat_of_a_battle(world)?}),
            4 | 5 => json!({"type": "void", "match": newest}),
            _ => json!({"type": "void", "match": known}),
        })
    }

    pub fn read(&mut self, lines: &str, world: &mut World) {
        // `out_of_place` is for a match that an order before a crash had voided after all.
        let is_done = lines.contains(r#""done""#) || lines.contains("out_of_place");
        let Some(order) = self.pending.take_if(|_| is_done) else { return };
        world.ledger.note(order["type"].as_str().unwrap());
        self.is_paused = order["paused"].as_bool().unwrap_or(self.is_paused);
        self.is_muted = order["on"].as_bool().unwrap_or(self.is_muted);
        if order["paused"] == true {
            self.paused_at = world.second;
        }
        world.ledger.voided.extend(order["match"].as_i64());
    }
}

/// Seat 1 stays, for the ledger to hear the end.
fn second_seat_of_a_battle(world: &mut World) -> Option<String> {
    let hub = world.hub();
    let mut battles = hub.matches.being_played().filter(|found| found.info().table.players.len() == 2);
    let name = battles.find(|found| !found.is_computer(Seat::SECOND))?.info().table.players[1].to_string();
    drop(battles);
    world.ledger.kicked.insert(name.clone());
    Some(name)
}

/// Every match has its row in the history, and each rating is what the battles that still count have made it.
pub fn check_records(world: &mut World, names: &[String]) {
    let store = &mut world.hub.as_mut().unwrap().context.store;
    let mut before: Option<MatchId> = None;
    for (&id, known) in world.ledger.matches.iter().rev() {
        let row = store.history(None, before).0.remove(0);
        assert_eq!(
            (row.id, json!(row.winners), row.void),
            (id, known.ending["winners"].clone(), world.ledger.voided.contains(&id))
        );
        before = Some(id);
    }
    let results: Vec<_> =
        world.ledger.matches.keys().filter_map(|&id| store.result(id)).filter(|(_, void)| !void).collect();
    for name in names {
        let sides = results
            .iter()
            .flat_map(|(summary, _)| summary.players.iter().zip(summary.rated.into_iter().flatten()));
        let changes: Vec<_> =
            sides.filter(|(player, _)| player.as_str() == name).map(|(_, change)| change).collect();
        let row =
            store.ratings(Some(&name.parse().unwrap())).into_iter().find(|row| row.name.as_str() == name);
        let (rating, played) = row.map_or((1500.0, 0), |row| (row.rating, row.played as usize));
        let at_first =
            changes.iter().fold(Skill { rating, ..Skill::NEWCOMER }, |skill, &change| skill.without(change));
        assert!(played == changes.len() && (at_first.rating - 1500.0).abs() < 0.06, "the rating of {name}");
        if played > 0 {
            world.ledger.note("rated");
        }
    }
}
