//! What the players have been told, which nothing may contradict later.

use std::collections::{BTreeMap, BTreeSet};

use batalha_protocol::MatchId;
use serde_json::Value;

use super::games::{self, Game};

#[derive(Default)]
pub struct Ledger {
    pub matches: BTreeMap<MatchId, Match>,
    pub voided: BTreeSet<MatchId>,
    /// Those whom the host has tried to kick, and whose token may be void.
    pub kicked: BTreeSet<String>,
    /// How often each mishap and ending came about, to show that the run met them all.
    pub seen: BTreeMap<String, u32>,
}

pub struct Match {
    pub game: &'static Game,
    pub players: Value,
    pub log: Vec<String>,
    /// The `ended` event, or null.
    pub ending: Value,
}

impl Ledger {
    pub fn note(&mut self, what: &str) {
        *self.seen.entry(what.into()).or_default() += 1;
    }

    pub fn matched(&mut self, id: MatchId, message: &Value) {
        let known = self.matches.entry(id).or_insert_with(|| Match {
            game: games::named(&message["game"]),
            players: message["players"].clone(),
            log: Vec::new(),
            ending: Value::Null,
        });
        assert_eq!(known.players, message["players"], "match {id} has other players");
    }

    /// Takes what one player was sent as event `seq`.
    pub fn event(&mut self, id: MatchId, seq: usize, line: &str) {
        let known = self.matches.get_mut(&id).unwrap();
        if let Some(told) = known.log.get(seq - 1) {
            return assert_eq!(line, told, "match {id} has two versions of an event");
        }
        assert!(known.ending.is_null(), "match {id} goes on after its end: {line}");
        let event: Value = serde_json::from_str(line).unwrap();
        assert_eq!(event["seq"], seq, "match {id} has a gap");
        known.log.push(line.into());
        if event["type"] == "ended" {
            known.ending = event.clone();
            self.note(event["reason"].as_str().unwrap());
        }
    }

    /// Played, wins and points, by game and name.
    pub fn standings(&self) -> BTreeMap<(&str, &str), [u32; 3]> {
        let mut standings = BTreeMap::<_, [u32; 3]>::new();
        for (_, known) in self
            .matches
            .iter()
            .filter(|(id, known)| !known.is_against_computer() && !self.voided.contains(id))
        {
            for (seat, name) in (1..).zip(known.players.as_array().unwrap()) {
                let Some(gained) = (known.game.points)(known, seat) else { continue };
                let [played, wins, points] =
                    standings.entry((known.game.name, name.as_str().unwrap())).or_default();
                *played += 1;
                *wins += u32::from(known.is_won_by(seat));
                *points += gained;
            }
        }
        standings
    }
}

impl Match {
    pub fn is_against_computer(&self) -> bool {
        self.players[1] == "Computer"
    }

    pub fn is_won_by(&self, seat: u64) -> bool {
        self.ending["winners"].as_array().unwrap().contains(&seat.into())
    }
}
