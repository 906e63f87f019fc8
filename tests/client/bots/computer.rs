//! The computer, playing through the protocol.

use serde_json::Value;

use crate::support::{Client, server, server_with};

#[test]
fn normal_beats_easy_and_each_game_is_one_line() {
    let (_server, address) = server_with(|config| config.seed = Some(1));
    let mut easy = Client::start(&format!("bot {address} --games 30 --level easy --seed 1 --lang en"));
    let normal = Client::start(&format!("bot {address} --games 30 --seed 2 --json")).finish();
    let results: Vec<Value> =
        normal.shows(&[]).output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(results.len(), 30);
    assert!(results.iter().filter(|result| result["won"] == true).count() > 20, "{}", normal.output);
    assert_eq!(easy.finish().shows(&["Match 1 (Bot", "Winner: "]).output.lines().count(), 30);
}

#[test]
fn normal_does_not_run_for_ever_even_from_itself() {
    let (_server, address) = server(&[]);
    let bots = [1, 2]
        .map(|seed| Client::start(&format!("bot {address} --games 20 --seed {seed} --roster full --json")));
    for mut bot in bots {
        assert_eq!(bot.finish().output.matches(r#""reason":"knockout""#).count(), 20);
    }
}
