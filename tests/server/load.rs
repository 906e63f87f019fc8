//! Many players at once.

use std::collections::BTreeMap;
use std::thread;

use serde_json::Value;

use crate::support::battle::*;
use crate::support::{Host, TestServer};

#[test]
fn thirty_students_from_one_address_all_get_in_and_play() {
    let server = TestServer::with(|config| config.seed = Some(1));
    let students: Vec<_> = (1..=30).map(|number| server.player(&format!("Student {number}"))).collect();
    let playing: Vec<_> = students
        .into_iter()
        .map(|mut student| {
            thread::spawn(move || {
                let id = student.send(join()).skip_to("matched")["match"].as_u64().unwrap();
                (id, attack_to_the_end(&mut student))
            })
        })
        .collect();
    let mut matches: BTreeMap<u64, Vec<Vec<Value>>> = BTreeMap::new();
    for student in playing {
        let (id, events) = student.join().unwrap();
        assert_eq!(events.last().unwrap()["reason"], "knockout");
        matches.entry(id).or_default().push(events);
    }
    assert!(matches.keys().copied().eq(1..=15));
    for seen in matches.values() {
        assert_eq!(seen[0], seen[1]);
    }
}

#[test]
fn battles_played_at_once_go_as_they_would_alone() {
    let server = &TestServer::rolling(&[50, 4, 14, 99, 15]);
    let alone = &play_out(server, "alone");
    let _stalled = fighting(server, join());
    thread::scope(|scope| {
        for room in 0..20 {
            scope.spawn(move || assert_eq!(&play_out(server, &room.to_string()), alone));
        }
    });
}
