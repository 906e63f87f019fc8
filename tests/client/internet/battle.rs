//! One whole battle between Ash, who hosts, and Misty, which a test can interrupt at will.

use std::fs;

use serde_json::Value;

use super::network::Computer;
use crate::support::{Client, IN_ORDER};

/// Who types what. 1 attacks, and any other number replaces. Every attack is critical.
const MOVES: &str = "A1 M1 A1 M1 A1 M1 A1 M2 M1 A2 A1 M1 A1 M1 A1 M3 M1 A3 A1 M1 A1 M4 M1 A4 A1 M1 A1 M5 M1 A5 \
                     A1 M1 A1 M6 M1 A6 A1 M1 A1";

pub struct Battle {
    pub ash: Client,
    pub misty: Client,
    played: usize,
    is_typed: bool,
}

impl Battle {
    /// Plays until it is Misty's turn, so that her move is the one to meet whatever the test does next.
    pub fn begin(ash: Client, misty: Client) -> Battle {
        let mut battle = Battle { ash, misty, played: 0, is_typed: false };
        battle.ash.types(IN_ORDER);
        battle.misty.types(IN_ORDER);
        battle.play(3);
        battle
    }

    /// Types the next move, unless that has been done, and returns its key.
    pub fn type_next(&mut self) -> &'static str {
        let (who, key) = MOVES.split(' ').nth(self.played).unwrap().split_at(1);
        if !std::mem::replace(&mut self.is_typed, true) {
            let player = if who == "A" { &mut self.ash } else { &mut self.misty };
            player.types(format!("{key}\n"));
        }
        key
    }

    /// Waits for Misty to see each move. Two moves after the beginning, it is her turn again.
    pub fn play(&mut self, count: usize) {
        for _ in 0..count {
            let key = self.type_next();
            self.misty.sees(if key == "1" { " atacou " } else { " enviou " });
            (self.played, self.is_typed) = (self.played + 1, false);
        }
    }

    /// Plays to the end, and checks by both players' replays that no move was lost or doubled.
    pub fn finish(&mut self, computers: [&Computer; 2]) {
        self.play(MOVES.split(' ').count() - self.played);
        for player in [&mut self.ash, &mut self.misty] {
            player.sees("Vencedor: Ash!").sees("4 - Salvar o replay").types("4\n").sees("batalha-1.jsonl");
        }
        let [events, mistys] = computers.map(saved_events);
        assert_eq!(events, mistys);
        assert!(events.iter().zip(1..).all(|(event, seq)| event["seq"] == seq), "{events:?}");
        assert_eq!(events.iter().filter_map(as_move).collect::<Vec<_>>().join(" "), MOVES);
        let stats = events.iter().find(|event| event["type"] == "stats").unwrap();
        assert_eq!(stats["turns"], MOVES.matches('1').count());
    }
}

fn saved_events(computer: &Computer) -> Vec<Value> {
    let replay = fs::read_to_string(computer.folder.path().join("batalha-1.jsonl")).unwrap();
    replay.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn as_move(event: &Value) -> Option<String> {
    let who = if event["seat"] == 1 { 'A' } else { 'M' };
    match event["type"].as_str()? {
        "attacked" => Some(format!("{who}1")),
        "switched" => Some(format!("{who}{}", event["slot"])),
        _ => None,
    }
}
