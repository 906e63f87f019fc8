use batalha_protocol::{Name, Options};
use serde_json::json;

use super::bench::{Bench, away, ended, has};
use crate::hub::PeerId;
use crate::hub::lobby::OpenTable;
use crate::secret::Digest;

/// Starts a battle between Ash, who is here, and Misty, who is not and has the token "misty".
fn start_without_misty(bench: &mut Bench) -> PeerId {
    let ash = bench.log_in("Ash");
    let (ashs_name, mistys_name) = (Name::sanitized("Ash"), Name::sanitized("Misty"));
    let misty = bench.hub.people.add(mistys_name.clone(), Digest::of("misty"), std::time::Instant::now());
    let mut table = OpenTable::new(Options::Pokemon(Default::default()), None, None);
    table.sit(bench.hub.people.behind(ash).unwrap().id, ashs_name, None);
    table.sit(misty, mistys_name, None);
    bench.hub.start_match(table.seating(), None);
    bench.deliver();
    ash
}

#[test]
fn a_match_can_start_for_someone_who_is_away_and_their_token_leads_to_it_after_a_kill() {
    let mut bench = Bench::on_disk();
    let ash = start_without_misty(&mut bench);
    assert!(has(&bench.read(ash)[1], &away(2, 120)));
    let mut bench = bench.restart_at(50);
    let misty = bench.connect();
    let told = bench.send(misty, json!({"type": "hello", "name": "Misty", "token": "misty"})).read(misty);
    assert!(has(&told[1], &json!({"type": "matched", "seat": 2})), "{told:?}");
    assert!(has(&told[2], &json!({"type": "request", "id": 1})), "{told:?}");
}

#[test]
fn whoever_never_comes_to_their_match_abandons_it_and_frees_the_name() {
    let mut bench = Bench::new();
    let ash = start_without_misty(&mut bench);
    let stranger = bench.at(119).greet("Misty");
    bench.expect(stranger, json!({"code": "name_taken"}));
    bench.at(120).expect(ash, ended(&[1], "abandoned"));
    bench.log_in("Misty");
}

#[test]
fn a_match_takes_its_players_away_from_any_table_that_they_wait_at() {
    let mut bench = Bench::new();
    let mut table = OpenTable::new(Options::Pokemon(Default::default()), None, None);
    for name in ["Ash", "Misty"] {
        let peer = bench.log_in(name);
        bench.send(peer, json!({"type": "join", "room": name}));
        table.sit(bench.hub.people.behind(peer).unwrap().id, Name::sanitized(name), None);
    }
    bench.hub.start_match(table.seating(), None);
    assert!(bench.hub.lobby.is_empty());
}
