//! Whole tournaments, with the server killed twice at every step: before its commit, and after it but before the mail.

use serde_json::{Value, json};

use super::bench::{Bench, order};
use crate::hub::PeerId;

const NAMES: [&str; 6] = ["Ana", "Bia", "Caio", "Davi", "Eva", "Late"];

enum Step {
    Host(Value),
    Player(usize, Value),
    /// The break runs out.
    Wait,
}

struct Run {
    bench: Bench,
    peers: [PeerId; NAMES.len()],
    second: u64,
    has_kills: bool,
    steps: usize,
}

impl Run {
    fn new(has_kills: bool) -> Run {
        let mut bench = Bench::on_disk();
        let peers = NAMES.map(|name| bench.log_in(name));
        Run { bench, peers, second: 0, has_kills, steps: 0 }
    }

    /// Checks that a kill loses all of the step or none of it.
    fn take(mut self, step: Step) -> Run {
        self.steps += 1;
        if self.has_kills {
            let before = self.stored_report();
            self.feed(&step);
            self = self.restart();
            assert_eq!(self.stored_report(), before);
        }
        self.feed(&step);
        let after = self.stored_report();
        if self.has_kills {
            self = self.restart();
            assert_eq!(self.stored_report(), after);
        }
        self
    }

    /// Hands the hub a step, and commits nothing.
    fn feed(&mut self, step: &Step) {
        let (peer, message) = match step {
            Step::Host(order) => (self.bench.host(), order),
            Step::Player(player, message) => (self.peers[*player], message),
            Step::Wait => {
                self.second += 20;
                self.bench.hub.tick(self.bench.time(self.second));
                return;
            }
        };
        self.bench.hub.handle(peer, super::bench::line(message), self.bench.time(self.second));
    }

    fn restart(self) -> Run {
        let mut bench = self.bench.restart_at(self.second);
        let peers = NAMES.map(|name| {
            let peer = bench.resume(name);
            // Only those who have entered have a token that is stored.
            if bench.read(peer)[0]["type"] == "welcome" { peer } else { bench.log_in(name) }
        });
        Run { bench, peers, ..self }
    }

    /// All but the forecast, which is worked out afresh.
    fn stored_report(&mut self) -> Value {
        let mut report = self.bench.at(self.second).report();
        report["upcoming"].take();
        report
    }

    /// The match and the players of a battle under way.
    fn battle(&mut self) -> Option<(Value, [usize; 2])> {
        let report = self.stored_report();
        let pairing = report["pairings"].as_array()?.iter().find(|pairing| pairing["points"].is_null())?;
        let player = |seat: usize| NAMES.iter().position(|&name| pairing["players"][seat] == name).unwrap();
        Some((pairing["match"].clone(), [player(0), player(1)]))
    }
}

/// Gives the final report, the ranking, and how many steps it took.
fn play(format: &str, has_kills: bool) -> (Value, Value, usize) {
    let message = |kind: &str| json!({"type": kind});
    let open = json!({"type": "open_tournament", "name": "Cup", "format": format, "round_seconds": 600,
        "options": {"max_switches": null}});
    let mut run = Run::new(has_kills).take(Step::Host(open));
    for player in 0..5 {
        run = run.take(Step::Player(player, message("enter")));
    }
    run = run.take(Step::Host(message("next_round")));
    while run.stored_report()["state"] == "running" {
        let Some((id, players)) = run.battle() else {
            run = run.take(Step::Player(5, message("enter"))).take(Step::Wait);
            continue;
        };
        for player in players {
            run = run.take(Step::Player(player, order()));
        }
        // Forty switches in a row are a draw.
        let switches = if id == 2 { 40 } else { 1 };
        for turn in 0..switches {
            run = run
                .take(Step::Player(players[turn % 2], json!({"type": "switch", "slot": 2 - turn / 2 % 2})));
        }
        let ending = match id.as_u64() {
            Some(1) => Step::Host(json!({"type": "void", "match": id})),
            Some(2) => continue,
            Some(4) => Step::Player(players[0], message("withdraw")),
            Some(6) => Step::Host(json!({"type": "kick", "name": NAMES[players[1]]})),
            Some(8) => Step::Host(message("close_tournament")),
            _ => Step::Player(players[0].max(players[1]), message("forfeit")),
        };
        run = run.take(ending);
        if id == 6 && !has_kills {
            // After a kill everyone comes back, the one who was kicked too.
            run.peers[players[1]] = run.bench.log_in(NAMES[players[1]]);
        }
    }
    (run.stored_report(), run.bench.as_host(message("ranking")), run.steps)
}

#[test]
fn kills_at_every_step_change_nothing() {
    for format in ["swiss", "round_robin", "knockout"] {
        let calm = play(format, false);
        assert!(
            calm.0["state"] == "finished" && calm.0.to_string().contains("[0.5,0.5]") && calm.2 > 60,
            "{calm:?}"
        );
        assert_eq!(play(format, true), calm);
    }
}
