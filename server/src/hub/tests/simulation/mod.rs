//! Thousands of matches under every mishap at once. One batch, and so one commit, stands for a second.

mod games;
mod ledger;
mod onlooker;
mod outage;
mod player;
mod teacher;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use batalha_protocol::Name;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

use super::bench::{HERE, commit_all, line, open_hub};
use crate::Config;
use crate::games::game_named;
use crate::hub::context::Letter;
use crate::hub::{ComputerMove, Hub, Input, PeerId};
use crate::service::clock::{Clock, HEARTBEAT};
use games::GAMES;
use ledger::Ledger;
use onlooker::Onlooker;
use player::Player;
use teacher::Teacher;

const PLAYERS: usize = 200;
/// They come and go, and there is no room for them all, so the server is often full.
const ONLOOKERS: usize = 30;
const CAPACITY: usize = PLAYERS + 10;
const MATCHES: usize = 2000;
const TURN: u64 = 8;
const GRACE: u64 = 5;
const ROOM_CODES: [&str; 3] = ["red", "green", "blue"];
/// A run that lasts this many seconds has a match that never ends.
const STUCK: u64 = 3000;

/// All but the players.
struct World {
    /// `None` only in the middle of a restart.
    hub: Option<Hub>,
    config: Config,
    rng: StdRng,
    ledger: Ledger,
    real_time: Instant,
    clock: Clock,
    /// How long the server has been running, or down.
    second: u64,
    onlookers: Vec<Onlooker>,
    teacher: Teacher,
    last_peer: PeerId,
    /// Whether new matches still begin.
    is_open: bool,
    /// The moves that the computer has decided on, and that have yet to reach the hub.
    computer_moves: Vec<ComputerMove>,
}

/// Where in a batch the server dies, or else the network. They take turns, so that a short run has them all.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Crash {
    Uncommitted,
    Unsent,
    Sent,
    Outage,
}

impl World {
    fn new(seed: u64, folder: &TempDir) -> World {
        let config = Config {
            seed: Some(seed),
            turn_time: Some(Duration::from_secs(TURN)),
            grace_time: Some(Duration::from_secs(GRACE)),
            max_connections: CAPACITY,
            data: Some(folder.path().into()),
            ..Config::default()
        };
        let start = Instant::now();
        World {
            hub: Some(open_hub(&config, start, 0)),
            config,
            rng: StdRng::seed_from_u64(seed),
            ledger: Ledger::default(),
            real_time: start,
            clock: Clock::starting_at(start),
            onlookers: (0..ONLOOKERS).map(Onlooker::new).collect(),
            teacher: Teacher::default(),
            second: 0,
            last_peer: PeerId::default(),
            is_open: true,
            computer_moves: Vec::new(),
        }
    }

    fn hub(&mut self) -> &mut Hub {
        self.hub.as_mut().unwrap()
    }

    fn now(&mut self) -> Instant {
        self.clock.read(self.real_time)
    }

    fn pass_seconds(&mut self, count: u64) {
        self.second += count;
        let end = self.real_time + Duration::from_secs(count);
        while self.real_time < end {
            self.real_time += HEARTBEAT;
            self.now();
        }
    }

    /// The server stands still for longer than any clock has left, and then nothing must happen.
    fn stall(&mut self) {
        self.ledger.note("stall");
        self.real_time += Duration::from_secs(10 * TURN);
        let now = self.now();
        self.hub().tick(now);
        assert!(!self.hub().has_mail() && !self.hub().needs_sync(), "a stall was charged to somebody");
    }

    fn handle(&mut self, peer: PeerId, input: Input) {
        let now = self.now();
        self.hub().handle(peer, input, now);
    }

    fn connect(&mut self) -> PeerId {
        self.last_peer = self.last_peer.next();
        self.handle(self.last_peer, Input::Opened(HERE.into()));
        self.last_peer
    }

    fn send(&mut self, peer: PeerId, message: &Value) {
        self.handle(peer, line(message));
    }

    fn close(&mut self, peer: PeerId) {
        self.handle(peer, Input::Closed);
    }

    fn run_batch(&mut self, players: &mut [Player], crash: Option<Crash>) {
        self.pass_seconds(1);
        players.shuffle(&mut self.rng);
        let heard = if crash.is_some() { self.rng.random_range(0..=PLAYERS) } else { PLAYERS };
        players[..heard].iter_mut().for_each(|player| player.act(self));
        let mut onlookers = std::mem::take(&mut self.onlookers);
        onlookers.iter_mut().for_each(|onlooker| onlooker.act(self));
        self.onlookers = onlookers;
        let mut teacher = std::mem::take(&mut self.teacher);
        teacher.act(self);
        self.teacher = teacher;
        self.let_computer_think();
        let now = self.now();
        self.hub().tick(now);
        match crash {
            Some(Crash::Uncommitted) => {}
            Some(Crash::Outage) => return self.lose_network(players),
            Some(Crash::Unsent) => drop(self.hub().commit().unwrap()),
            Some(Crash::Sent) | None => self.deliver(players),
        }
        if let Some(crash) = crash {
            self.ledger.note(&format!("{crash:?}"));
            self.restart();
            self.reconnect_everyone(players);
        } else if self.second.is_multiple_of(17) && !self.hub().has_mail() {
            self.stall();
        }
    }

    /// Each of its moves takes a batch, so the match can end, or the server die, while it thinks.
    fn let_computer_think(&mut self) {
        let now = self.now();
        for computer_move in std::mem::take(&mut self.computer_moves) {
            self.hub().play_computer_move(computer_move, now);
        }
        while let Some(turn) = self.hub().next_computer_turn() {
            self.ledger.note("computer");
            self.computer_moves.push(turn.decide());
        }
    }

    fn deliver(&mut self, players: &mut [Player]) {
        let mut letters: HashMap<_, Letter> = HashMap::new();
        for (peer, letter) in commit_all(self.hub()) {
            let whole = letters.entry(peer).or_default();
            whole.lines.append(letter.lines);
            whole.is_last |= letter.is_last;
        }
        for player in players.iter_mut() {
            let Some(peer) = player.peer else { continue };
            let letter = letters.remove(&peer).unwrap_or_default();
            player.read(&letter.lines.text(), &mut self.ledger);
            if letter.is_last {
                let text = letter.lines.text();
                assert!(
                    text.contains("server_full") || text.contains("kicked"),
                    "{} was cut off",
                    player.name
                );
                player.lose_link(self, 0.0);
            }
        }
        players.iter().for_each(|player| player.check_log(&self.ledger));
        let mut onlookers = std::mem::take(&mut self.onlookers);
        onlookers.iter_mut().for_each(|onlooker| onlooker.take_letter(&mut letters, self));
        self.onlookers = onlookers;
        let mut teacher = std::mem::take(&mut self.teacher);
        let letter = teacher.peer.and_then(|peer| letters.remove(&peer)).unwrap_or_default();
        teacher.read(&letter.lines.text(), self);
        teacher.peer.take_if(|_| letter.is_last);
        self.teacher = teacher;
        // The rest went to connections that their players have lost.
        for _ in letters.values().filter(|letter| letter.lines.text().contains(r#""code":"replaced""#)) {
            self.ledger.note("replaced");
        }
    }

    fn restart(&mut self) {
        // The old hub has to let go of the folder first.
        self.hub = None;
        self.computer_moves.clear();
        let downtime = self.rng.random_range(0..2 * TURN);
        self.pass_seconds(downtime);
        let now = self.now();
        self.hub = Some(open_hub(&self.config, now, 0));
    }

    fn check_matches(&mut self) {
        let store = &mut self.hub.as_mut().unwrap().context.store;
        assert!(store.unfinished().unwrap().is_empty());
        for (expected, (&id, known)) in (1..).zip(&self.ledger.matches) {
            assert_eq!(id, expected, "nobody heard of a match");
            assert!(!known.ending.is_null(), "match {id} never ended");
            assert!(store.finished(id).unwrap().log.lines().eq(&known.log), "match {id} is stored otherwise");
        }
    }

    fn check_rankings(&mut self, players: &[Player]) {
        let store = &mut self.hub.as_mut().unwrap().context.store;
        let standings = self.ledger.standings();
        for game in GAMES {
            for player in players {
                let name: Name = player.name.parse().unwrap();
                let rows = store.ranking(game_named(Some(game.name)).unwrap(), Some(&name));
                let row =
                    rows.iter().find(|row| row.name == name).map(|row| [row.played, row.wins, row.points]);
                assert_eq!(row.as_ref(), standings.get(&(game.name, name.as_str())), "the record of {name}");
            }
        }
    }

    fn check_nothing_is_held(&mut self) {
        let hub = self.hub();
        assert!(hub.matches.is_empty(), "a match is left");
        assert!(hub.context.connections.all().is_empty() && hub.people.is_empty(), "a name is left");
        assert!(hub.lobby.is_empty(), "a table or a code is left");
        assert!(hub.next_computer_turn().is_none(), "the computer owes a move");
        assert_eq!(hub.next_deadline(), None);
    }
}

/// `BATALHA_SEED=N` gives another run.
#[test]
fn no_mishap_loses_changes_or_repeats_anything() {
    let seed = std::env::var("BATALHA_SEED").map_or(1, |seed| seed.parse().unwrap());
    let folder = TempDir::new().unwrap();
    let mut world = World::new(seed, &folder);
    let mut players: Vec<_> = (0..PLAYERS).map(Player::new).collect();
    let mut crashes =
        [Crash::Uncommitted, Crash::Outage, Crash::Unsent, Crash::Sent, Crash::Outage].into_iter().cycle();
    let mut next_crash = 0;
    while world.is_open || !players.iter().all(Player::is_done) || !world.teacher.is_done() {
        assert!(world.second < STUCK, "a match never ends");
        let crash = if world.is_open && world.second > next_crash { crashes.next() } else { None };
        world.run_batch(&mut players, crash);
        if crash.is_some() {
            next_crash = world.second + world.rng.random_range(0..50);
        }
        world.is_open = world.ledger.matches.len() < MATCHES;
    }
    let peers: Vec<_> = world.hub().context.connections.all();
    peers.into_iter().for_each(|peer| world.close(peer));
    commit_all(world.hub());
    world.check_nothing_is_held();
    world.restart();
    world.check_matches();
    world.check_rankings(&players);
    teacher::check_records(&mut world, &players.into_iter().map(|player| player.name).collect::<Vec<_>>());

    let seen = &world.ledger.seen;
    println!("{} matches in {} seconds: {seen:?}", world.ledger.matches.len(), world.second);
    let endings = ["knockout", "finished", "forfeit", "timeout", "abandoned"];
    let mishaps = [
        "computer",
        "replaced",
        "left early",
        "stale_request",
        "not_your_turn",
        "Uncommitted",
        "Unsent",
        "Sent",
    ];
    let strains = [
        "stall",
        "outage",
        "outage that never ended",
        "server_full",
        "back in while full",
        "fell behind",
        "watched slowly",
    ];
    let orders = ["void", "kick", "mute", "settings", "rated"];
    for what in endings.into_iter().chain(mishaps).chain(strains).chain(orders) {
        assert!(seen.contains_key(what), "the run never met {what}");
    }
}
