//! Scripted players, who attack, replace with their first Pokémon, and then want a rematch or the standings.

use std::cell::RefCell;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::wire::{Transport, Wire};

/// A player makes about this many decisions in a battle.
const DECISIONS: usize = 26;

/// What the players have seen.
#[derive(Default)]
pub struct Tally {
    /// For each decision, the time from sending it to hearing of it.
    pub latencies: Vec<Duration>,
    /// Each battle's end is seen twice.
    pub knockouts: usize,
    /// Errors, dropped connections, and battles that ended in any other way.
    pub faults: usize,
    pub entered: usize,
    /// Players who are in a match.
    pub seated: usize,
    /// Paced players who have finished rushing to their place in the battle.
    pub settled: usize,
    /// Players who owe a move, and are being held.
    held: usize,
    pub tokens: Vec<(usize, String)>,
}

/// Dropping it disconnects them all.
pub struct Crowd {
    pub tally: Rc<RefCell<Tally>>,
    is_held: watch::Sender<bool>,
    _players: JoinSet<()>,
}

impl Crowd {
    pub fn join(address: SocketAddr, battles: usize, pace: Option<Duration>) -> Crowd {
        Crowd::join_over(&[Transport::Tcp], address, battles, pace)
    }

    /// With a `pace`, players take that long over each move. Each first rushes through a different number of moves,
    /// so that the battles are at every stage. The battles take the `transports` in turn.
    pub fn join_over(
        transports: &[Transport],
        address: SocketAddr,
        battles: usize,
        pace: Option<Duration>,
    ) -> Crowd {
        let greeting = |number| {
            (number, format!("{{\"type\":\"hello\",\"name\":\"P{number}\"}}\n{{\"type\":\"join\"}}\n"))
        };
        Crowd::start(transports, address, (0..battles * 2).map(greeting), pace, Role::Newcomer)
    }

    pub fn enter_tournament(address: SocketAddr, entrants: usize, pace: Duration) -> Crowd {
        let greeting = |number| {
            (number, format!("{{\"type\":\"hello\",\"name\":\"E{number}\"}}\n{{\"type\":\"enter\"}}\n"))
        };
        Crowd::start(&[Transport::Tcp], address, (0..entrants).map(greeting), Some(pace), Role::Entrant)
    }

    pub fn resume(address: SocketAddr, tokens: Vec<(usize, String)>, pace: Duration) -> Crowd {
        let greeting = |(number, token)| {
            (number, format!("{{\"type\":\"hello\",\"name\":\"P{number}\",\"token\":\"{token}\"}}\n"))
        };
        Crowd::start(
            &[Transport::Tcp],
            address,
            tokens.into_iter().map(greeting),
            Some(pace),
            Role::Returning,
        )
    }

    fn start(
        transports: &[Transport],
        address: SocketAddr,
        greetings: impl Iterator<Item = (usize, String)>,
        pace: Option<Duration>,
        role: Role,
    ) -> Crowd {
        let tally = Rc::new(RefCell::new(Tally::default()));
        let (mut players, is_held) = (JoinSet::new(), watch::Sender::new(false));
        for (number, greeting) in greetings {
            let rush = if role == Role::Newcomer { number / 2 % DECISIONS } else { 0 };
            let player = Player {
                number,
                role,
                pace,
                rush,
                is_held: is_held.subscribe(),
                tally: tally.clone(),
                is_seated: false,
                sent: None,
            };
            let (tally, transport) = (tally.clone(), transports[number / 2 % transports.len()]);
            players.spawn_local(async move {
                let _ = player.play(transport, address, greeting).await;
                tally.borrow_mut().faults += 1;
            });
        }
        Crowd { tally, is_held, _players: players }
    }

    /// Stops the players, and waits until every one of the `battles` stands still.
    pub async fn hold(&self, battles: usize) {
        self.is_held.send_replace(true);
        self.until(|tally| tally.held == battles).await;
    }

    pub fn let_go(&self) {
        self.is_held.send_replace(false);
    }

    /// A rushing player waits for a paced opponent, so not all settle soon.
    pub async fn until_settled(&self, battles: usize) {
        self.until(|tally| tally.seated == battles * 2 && tally.settled >= battles * 9 / 5).await;
    }

    /// Waits until `is_done`, and fails if anything goes wrong or it takes minutes.
    pub async fn until(&self, is_done: impl Fn(&Tally) -> bool) {
        let start = Instant::now();
        while !is_done(&self.tally.borrow()) {
            assert_eq!(self.tally.borrow().faults, 0, "a player was refused or dropped");
            assert!(start.elapsed() < Duration::from_secs(180), "the players are stuck");
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        assert_eq!(self.tally.borrow().faults, 0, "a player was refused or dropped");
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Newcomer,
    Returning,
    Entrant,
}

struct Player {
    number: usize,
    role: Role,
    is_held: watch::Receiver<bool>,
    pace: Option<Duration>,
    /// How many more moves it makes at once, whatever the pace.
    rush: usize,
    tally: Rc<RefCell<Tally>>,
    is_seated: bool,
    sent: Option<Instant>,
}

impl Player {
    /// Returns only if something goes wrong.
    async fn play(mut self, transport: Transport, address: SocketAddr, greeting: String) -> io::Result<()> {
        let mut wire = Wire::open(address, transport).await?;
        wire.send(&greeting).await?;
        let mut moves = 0;
        loop {
            let received = wire.receive().await?;
            if let Some(sent) = self.sent.take() {
                self.tally.borrow_mut().latencies.push(sent.elapsed());
            }
            let mut last_reply = None;
            for line in received.lines() {
                last_reply = self.hear(line).or(last_reply);
            }
            let Some((reply, is_decision)) = last_reply else { continue };
            if is_decision {
                self.think(moves).await;
                moves += 1;
                self.sent = Some(Instant::now());
            }
            wire.send(&reply).await?;
        }
    }

    /// Waits before a decision, if it is held, or has a pace and has finished rushing.
    async fn think(&mut self, moves_made: usize) {
        if *self.is_held.borrow() {
            self.tally.borrow_mut().held += 1;
            let _ = self.is_held.wait_for(|is_held| !is_held).await;
            self.tally.borrow_mut().held -= 1;
        }
        let Some(pace) = self.pace else { return };
        if moves_made == self.rush {
            self.tally.borrow_mut().settled += 1;
            // The first wait is a different share of the pace for each player, so that they don't all move at once.
            let share = (self.number * 619 % 1000) as f32 / 1000.0;
            tokio::time::sleep(pace.mul_f32(share)).await;
        } else if moves_made > self.rush {
            tokio::time::sleep(pace).await;
        }
    }

    /// The reply to a line, and whether it is a decision in a battle. It looks for bytes rather than parsing, so
    /// that the players are not what limits the server.
    fn hear(&mut self, line: &str) -> Option<(String, bool)> {
        let after = |mark: &str, end: &[char]| line.split_once(mark)?.1.split(end).next();
        let mut tally = self.tally.borrow_mut();
        match line.strip_prefix(r#"{"type":""#)?.split('"').next()? {
            "request" => {
                let id = after(r#""id":"#, &[','])?;
                return Some(match after(r#""kind":""#, &['"'])? {
                    "action" => (format!("{{\"type\":\"attack\",\"id\":{id}}}\n"), true),
                    "replace" => (
                        format!(
                            "{{\"type\":\"switch\",\"slot\":{},\"id\":{id}}}\n",
                            after("[", &[',', ']'])?
                        ),
                        true,
                    ),
                    _ => ("{\"type\":\"order\",\"slots\":[1,2,3,4,5,6]}\n".to_owned(), false),
                });
            }
            "ended" if line.contains("knockout") => {
                tally.knockouts += 1;
                let next = if self.role == Role::Entrant { "tournament" } else { "rematch" };
                return Some((format!("{{\"type\":\"{next}\"}}\n"), false));
            }
            // The other player did not come back from a restart within the grace time.
            "error" if line.contains("opponent_left") => {
                return Some(("{\"type\":\"join\"}\n".to_owned(), false));
            }
            "ended" | "error" => tally.faults += 1,
            "done" => tally.entered += 1,
            "welcome" => tally.tokens.push((self.number, after(r#""token":""#, &['"'])?.to_owned())),
            "matched" if !self.is_seated => {
                self.is_seated = true;
                tally.seated += 1;
            }
            _ => {}
        }
        None
    }
}
