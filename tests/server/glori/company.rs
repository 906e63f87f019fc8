//! Coming and going around a race: leaving with a place, resuming, watching, chat, rematches and the ranking.

use serde_json::{Value, json};

use crate::support::battle::{beat, chat, forfeit, join};
use crate::support::glori::*;
use crate::support::track::NAMES;
use crate::support::{Folder, Host, Peer, TestServer, assert_fits};

fn rematch() -> Value {
    json!({"type": "rematch"})
}

/// Runs a race until a pawn is home, and takes its player aside. Also gives the index of that seat.
fn first_home(racers: &mut Racers) -> (usize, Peer) {
    let index = racers.roll_until("finished")["seat"].as_u64().unwrap() as usize - 1;
    (index, racers.take(index))
}

#[test]
fn a_player_with_a_place_may_stay_and_watch() {
    let server = TestServer::start();
    let mut racers = Racers::start::<3>(&server, singles(3));
    let (_, mut winner) = first_home(&mut racers);
    winner.refused(roll(), "not_your_turn");
    winner.refused(forfeit(), "out_of_place");
    winner.refused(rematch(), "out_of_place");
    let seen = racers.events.len();
    racers.roll_until("ended");
    assert_eq!(winner.unread(), racers.events[seen..]);
}

#[test]
fn a_player_with_a_place_may_leave_at_no_cost_and_play_another_match() {
    let server = TestServer::start();
    let mut racers = Racers::start::<3>(&server, singles(3));
    racers.peer(0).refused(json!({"type": "leave"}), "out_of_place");
    racers.peer(0).refused(join(), "out_of_place");
    let (index, mut winner) = first_home(&mut racers);
    winner.send(json!({"type": "leave"})).expect_nothing();
    let _ash = server.waiting("Ash", join());
    winner.send(join()).expect(json!({"type": "matched", "match": 2, "game": "pokemon"}));
    winner.expect(json!({"type": "request", "kind": "order"}));

    assert_fits(&racers.roll_until("ended"), &ended(&[index as u8 + 1], "finished"));
    winner.expect_nothing();
    assert_eq!(winner.ranking_of("glori")[0], json!([NAMES[index], 1, 1, 2]));
    racers.peer((index + 1) % 3).refused(rematch(), "opponent_left");
    server.resume(&winner.hang_up()).expect(json!({"type": "matched", "match": 2}));
}

#[test]
fn a_player_who_forfeits_may_join_another_race_at_once() {
    let server = TestServer::start();
    let mut racers = Racers::start::<3>(&server, singles(3));
    assert_fits(&racers.send(1, forfeit()), &json!([placed(2, 3)]));
    let mut rui = racers.take(1);
    rui.send(singles(2)).expect(json!({"type": "waiting"}));
    racers.roll_until("ended");
    rui.expect_nothing();
    assert_eq!(rui.ranking_of("glori")[2], json!(["Rui", 1, 0, 0]));
}

#[test]
fn a_player_who_is_home_may_drop_at_no_cost_in_either_mode() {
    for join in [singles(4), pairs()] {
        let server = TestServer::without_grace();
        let mut racers = Racers::start::<4>(&server, join);
        let (index, winner) = first_home(&mut racers);
        winner.hang_up();
        // Nobody is told, and the name is free.
        assert_eq!(racers.catch_up(), json!([]));
        let mut namesake = server.player(NAMES[index]);
        assert_eq!(racers.roll_until("ended")["reason"], "finished");
        let points = &racers.roll_until("race_stats")["points"][index];
        let rows = namesake.ranking_of("glori");
        assert_eq!(&rows.as_array().unwrap().iter().find(|row| row[0] == NAMES[index]).unwrap()[3], points);
    }
}

#[test]
fn a_player_who_abandons_comes_last_in_singles_and_loses_for_the_pair() {
    let server = TestServer::without_grace();
    let mut racers = Racers::start::<4>(&server, singles(4));
    racers.take(0).hang_up();
    assert_fits(&racers.catch_up(), &json!([placed(1, 4)]));
    assert_eq!(racers.roll_until("ended")["reason"], "finished");

    let server = TestServer::without_grace();
    let mut racers = Racers::start::<4>(&server, pairs());
    racers.take(0).hang_up();
    assert_fits(&racers.catch_up(), &json!([points(&[0, 0, 2, 2]), ended(&[3, 4], "abandoned")]));
}

#[test]
fn a_player_who_comes_back_gets_the_race_and_the_open_request() {
    let server = TestServer::start();
    let mut racers = Racers::start::<4>(&server, pairs());
    (0..6).for_each(|_| drop(racers.roll()));
    let (index, request) = racers.asked.clone().unwrap();
    let mut back = server.resume(&racers.take(index).hang_up());
    back.expect(json!({"type": "matched", "game": "glori", "options": {"mode": "pairs"}, "seat": index + 1}));
    racers.events.iter().for_each(|event| assert_eq!(&back.receive(), event));
    back.expect(json!({"type": "request", "kind": "roll", "id": request["id"]}));
    back.send(roll()).expect(json!({"type": "rolled", "seat": index + 1}));
    for other in (0..4).filter(|&other| other != index) {
        for online in [false, true] {
            racers.peer(other).expect(json!({"type": "presence", "seat": index + 1, "online": online}));
        }
        racers.peer(other).expect(json!({"type": "rolled", "seat": index + 1}));
    }
}

#[test]
fn a_restart_keeps_no_seat_for_a_player_with_a_place_and_places_the_absent_by_seat() {
    let folder = Folder::new();
    let server = folder.serve();
    let mut racers = Racers::start::<4>(&server, singles(4));
    let (index, winner) = first_home(&mut racers);
    server.kill();
    folder.serve().player(NAMES[index]);

    let server = folder.serve_with(&["--grace-seconds", "0"]);
    let mut winner = server.resume(&winner.pass());
    assert_fits(&winner.skip_to("ended"), &ended(&[index as u8 + 1], "abandoned"));
    let others = NAMES.into_iter().filter(|&name| name != NAMES[index]);
    let rows = [NAMES[index]].into_iter().chain(others).zip([3, 2, 1, 0]);
    let rows: Value = rows.map(|(name, points)| json!([name, 1, u8::from(points == 3), points])).collect();
    assert_eq!(winner.ranking_of("glori"), rows);
}

#[test]
fn a_watcher_gets_the_players_events_during_the_race_or_after_it() {
    let server = TestServer::start();
    let mut racers = Racers::start::<4>(&server, pairs());
    racers.roll();
    let mut early = server.watcher("Brock", 1);
    racers.roll_until("ended");
    assert_eq!(early.unread(), racers.events);
    assert_eq!(server.watcher("Gary", 1).unread(), racers.events);
}

#[test]
fn chat_reaches_all_at_the_race_and_a_player_with_a_place_is_still_heard() {
    let server = TestServer::start();
    let mut racers = Racers::start::<3>(&server, singles(3));
    racers.send(2, forfeit());
    let mut brock = server.watcher("Brock", 1);
    brock.send(chat("psst")).skip_to("chat");
    let said = json!({"type": "chat", "name": "Eva", "text": "boa sorte"});
    racers.peer(2).send(chat("boa sorte"));
    (0..3).for_each(|index| drop(racers.peer(index).expect(said.clone())));
    brock.expect(said);
}

#[test]
fn a_rematch_needs_everyone_and_moves_seats_on_by_one_or_in_pairs_by_two() {
    for (join, seated) in
        [(singles(4), ["Gil", "Ana", "Rui", "Eva"]), (pairs(), ["Eva", "Gil", "Ana", "Rui"])]
    {
        let server = TestServer::start();
        let mut racers = Racers::start::<4>(&server, join.clone());
        racers.roll_until("ended");
        for asker in 0..3 {
            racers.peer(asker).send(rematch());
            for other in (0..4).filter(|&other| other != asker) {
                racers.peer(other).expect(json!({"type": "rematch_offered", "seat": asker + 1}));
            }
        }
        racers.peer(3).send(rematch());
        for index in 0..4 {
            let matched =
                json!({"type": "matched", "match": 2, "players": seated, "options": join["options"]});
            racers.peer(index).expect(matched);
            racers.peer(index).expect(json!({"type": "race_started", "seq": 1}));
        }
    }
}

#[test]
fn points_add_up_between_runs_and_apart_from_the_battles() {
    let folder = Folder::new();
    // Those who give up, in order. Rui has fewer wins than Ana, and more points.
    for (join, quitters) in
        [(singles(4), &[3, 2, 1][..]), (singles(4), &[0, 3, 1]), (singles(4), &[0, 2, 1]), (pairs(), &[3])]
    {
        let server = folder.serve();
        let mut racers = Racers::start::<4>(&server, join);
        racers.roll();
        quitters.iter().for_each(|&index| drop(racers.send(index, forfeit())));
        server.kill();
    }
    beat(&folder.serve(), "Gil", "Rui");
    let server = folder.serve();
    // A race with no roll counts for nobody.
    let mut racers = Racers::start::<2>(&server, singles(2));
    racers.send(0, forfeit());
    let rows = json!([["Rui", 4, 1, 8], ["Ana", 4, 2, 5], ["Eva", 4, 1, 5], ["Gil", 4, 1, 4]]);
    assert_eq!(racers.peer(0).ranking_of("glori"), rows);
    assert_eq!(racers.peer(0).ranking(), json!([["Gil", 1, 1, 1], ["Rui", 1, 0, 0]]));
}
