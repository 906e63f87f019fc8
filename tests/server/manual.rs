//! The manual's examples and figures, checked against a server.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

const PROTOCOL_PAGE: &str = include_str!("../../docs/protocol.md");
const BATTLE_PAGE: &str = include_str!("../../docs/battle.md");

/// Holds the place of a value that the page leaves out.
const LEFT_OUT: &str = "…";

#[test]
fn the_example_conversation_is_what_a_server_says() {
    assert!(PROTOCOL_PAGE.contains("--rolls 14"));
    let server = TestServer::rolling(&[14]);
    let (mut ash, mut misty) = (server.connect(), server.connect());
    let mut last_shown = Value::Null;
    for line in PROTOCOL_PAGE.lines() {
        if let Some(sent) = line.strip_prefix("Ash   > ") {
            ash.send_raw(format!("{sent}\n"));
        } else if let Some(sent) = line.strip_prefix("Misty > ") {
            // The page does not show her replies, so a `pong` tells when her line has been handled.
            misty.send_raw(format!("{sent}\n")).send(json!({"type": "ping"})).skip_to("pong");
        } else if let Some(shown) = line.strip_prefix("Ash   < ") {
            last_shown = serde_json::from_str(shown).unwrap();
            let mut received = ash.receive();
            for (field, value) in received.as_object_mut().unwrap() {
                if last_shown[field] == LEFT_OUT {
                    *value = LEFT_OUT.into();
                }
            }
            assert_eq!(received, last_shown);
        }
    }
    assert_eq!(last_shown["type"], "ended");
    ash.expect_nothing();
}

#[test]
fn the_table_of_species_is_what_a_server_offers() {
    let rows = BATTLE_PAGE.lines().skip_while(|line| !line.starts_with("| position |")).skip(2);
    let species: Vec<Value> = rows
        .take_while(|row| row.starts_with('|'))
        .map(|row| {
            let cells: Vec<&str> = row.split('|').map(str::trim).collect();
            let [hp, attack, defense] = [4, 5, 6].map(|column| cells[column].parse::<u16>().unwrap());
            json!({"name": cells[2], "element": cells[3], "hp": hp, "attack": attack, "defense": defense})
        })
        .collect();
    for (roster, size) in [("classic", 6), ("full", 12)] {
        let server = TestServer::start();
        let mut players =
            server.matched(["Ash", "Misty"], json!({"type": "join", "options": {"roster": roster}}));
        all_expect(&mut players, json!({"type": "request", "roster": species[..size]}));
    }
}
