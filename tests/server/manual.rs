//! The manual's figures, checked against a server.

use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Host, TestServer};

const BATTLE_PAGE: &str = include_str!("../../docs/battle.md");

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
