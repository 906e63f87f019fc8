//! A watcher behind a real outbox, who reads slowly or not at all.

use std::collections::HashMap;

use batalha_protocol::MatchId;
use futures_util::FutureExt;
use rand::RngExt;
use serde_json::json;

use super::World;
use crate::hub::context::Letter;
use crate::hub::{Input, PeerId};
use crate::net::outbox::{self, Backlog, Outbox};

pub struct Onlooker {
    name: String,
    ever_reads: bool,
    link: Option<(PeerId, Outbox, Backlog)>,
    /// The match that it watches, and how many of its events it has read.
    watched: Option<(MatchId, usize)>,
}

impl Onlooker {
    pub fn new(number: usize) -> Onlooker {
        Onlooker { name: format!("o{number}"), ever_reads: number >= 10, link: None, watched: None }
    }

    fn peer(&self) -> Option<PeerId> {
        Some(self.link.as_ref()?.0)
    }

    pub fn act(&mut self, world: &mut World) {
        let Some(peer) = self.peer() else {
            if world.is_open && world.rng.random_bool(0.3) {
                let (peer, (outbox, backlog)) = (world.connect(), outbox::open(|_| 0));
                self.link = Some((peer, outbox, backlog));
                world.send(peer, &json!({"type": "hello", "name": self.name}));
            }
            return;
        };
        if !self.ever_reads {
            // An error quotes this, so a backlog soon fills.
            world.send(peer, &json!({"type": "x".repeat(60_000)}));
        } else if world.rng.random_bool(0.1) {
            world.close(peer);
            self.link = None;
        } else if world.rng.random_bool(0.3)
            && let Some((&newest, _)) = world.ledger.matches.last_key_value()
        {
            world.send(peer, &json!({"type": "watch", "match": newest}));
        }
    }

    pub fn take_letter(&mut self, letters: &mut HashMap<PeerId, Letter>, world: &mut World) {
        let Some((peer, outbox, backlog)) = &self.link else { return };
        let letter = letters.remove(peer).unwrap_or_default();
        if outbox.send(letter.lines).is_err() {
            assert!(!self.ever_reads, "{} was dropped, though it reads", self.name);
            world.ledger.note("fell behind");
            world.handle(*peer, Input::FellBehind);
            self.link = None;
        } else if letter.is_last {
            self.link = None;
        } else if self.ever_reads
            && world.rng.random_bool(0.25)
            && let Some(Some(lines)) = backlog.take().now_or_never()
        {
            backlog.mark_written(lines.len());
            self.read(&lines.text(), world);
        }
    }

    /// However late they come, its events are the players', in order and with no gap.
    fn read(&mut self, lines: &str, world: &mut World) {
        for line in lines.lines() {
            let message: serde_json::Value = serde_json::from_str(line).unwrap();
            if message["type"] == "watching" {
                self.watched = Some((message["match"].as_i64().unwrap(), 0));
            } else if let Some((id, events)) = &mut self.watched
                && !message["seq"].is_null()
            {
                *events += 1;
                world.ledger.event(*id, *events, line);
                world.ledger.note("watched slowly");
            }
        }
    }
}
