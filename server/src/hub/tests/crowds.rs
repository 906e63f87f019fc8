use serde_json::json;

use super::bench::{Bench, commit_all, line};
use crate::hub::PeerId;

fn watchers(bench: &mut Bench, count: usize) -> Vec<PeerId> {
    let watch = |number| {
        let peer = bench.log_in(&format!("w{number}"));
        bench.send(peer, json!({"type": "watch", "match": 1})).read(peer);
        peer
    };
    (0..count).map(watch).collect()
}

#[test]
fn players_hear_first_and_watchers_a_slice_at_a_time_from_one_copy() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    let crowd = watchers(&mut bench, 500);
    bench.hub.handle(ash, line(&json!({"type": "switch", "slot": 2})), bench.time(0));
    let mut letters: Vec<_> = bench.hub.commit().unwrap().collect();
    assert!(letters.len() < 50 && letters[..2].iter().all(|(peer, _)| [ash, misty].contains(peer)));

    letters.extend(commit_all(&mut bench.hub));
    let (peers, copies): (Vec<_>, Vec<_>) = letters[2..]
        .iter()
        .map(|(peer, letter)| (*peer, letter.lines.pieces().next().unwrap().as_ptr()))
        .unzip();
    assert_eq!(peers, crowd);
    assert!(copies.iter().all(|&copy| copy == copies[0]));
}

#[test]
fn long_letters_go_out_fewer_at_a_time() {
    let mut bench = Bench::new();
    bench.battle();
    for peer in watchers(&mut bench, 40) {
        bench.hub.handle(peer, line(&json!({"type": "chat", "text": "🔥".repeat(280)})), bench.time(0));
    }
    assert_eq!(bench.hub.commit().unwrap().count(), 2);
    assert_eq!(commit_all(&mut bench.hub).len(), 38);
}

#[test]
fn a_reply_to_a_watcher_comes_after_the_news_that_was_waiting_for_it() {
    let mut bench = Bench::new();
    let [ash, misty] = bench.battle();
    let last = *watchers(&mut bench, 100).last().unwrap();
    for (mover, is_committed) in [(ash, true), (misty, false)] {
        bench.hub.handle(mover, line(&json!({"type": "switch", "slot": 2})), bench.time(0));
        if is_committed {
            bench.hub.commit().unwrap().for_each(drop);
        }
        let told = bench.send(last, json!({"type": "ping"})).read(last);
        assert_eq!(
            told.iter().map(|message| &message["type"]).collect::<Vec<_>>(),
            ["switched", "turn", "pong"]
        );
    }
}

#[test]
fn news_goes_once_to_those_who_were_watching_when_it_happened() {
    let mut bench = Bench::new();
    let [ash, _] = bench.battle();
    let (leaver, comer) = (watchers(&mut bench, 1)[0], bench.log_in("Brock"));
    for (peer, message) in [
        (ash, json!({"type": "switch", "slot": 2})),
        (comer, json!({"type": "watch", "match": 1})),
        (ash, json!({"type": "chat", "text": "oi"})),
        (leaver, json!({"type": "leave"})),
        (ash, json!({"type": "chat", "text": "tchau"})),
    ] {
        bench.hub.handle(peer, line(&message), bench.time(0));
    }
    bench.send(leaver, json!({"type": "ping"}));
    let mut types = |peer| bench.read(peer).iter().map(|message| message["type"].clone()).collect::<Vec<_>>();
    assert_eq!(types(leaver), ["switched", "turn", "chat", "pong"]);
    let heard = types(comer);
    assert_eq!(heard[heard.len() - 4..], ["switched", "turn", "chat", "chat"]);
    assert_eq!(heard.iter().filter(|&kind| kind == "switched").count(), 1);
}

#[test]
fn watchers_who_all_speak_at_once_still_wait_for_their_slices() {
    let mut bench = Bench::new();
    bench.battle();
    let crowd = watchers(&mut bench, 500);
    for &peer in &crowd {
        bench.hub.handle(peer, line(&json!({"type": "chat", "text": "oi"})), bench.time(0));
    }
    let told = bench.hub.commit().unwrap().count();
    assert!(told < 50);
    assert_eq!(crowd.iter().filter(|&&peer| bench.hub.owes_reply(peer)).count(), 500 - told);
}

#[test]
fn so_do_those_who_are_only_told_to_slow_down() {
    let mut bench = Bench::new();
    bench.battle();
    let (crowd, chat) = (watchers(&mut bench, 200), json!({"type": "chat", "text": "oi"}));
    for &peer in &crowd[..100] {
        bench.send(peer, chat.clone());
    }
    for &peer in &crowd {
        bench.hub.handle(peer, line(&chat), bench.time(0));
    }
    let letters: Vec<_> = bench.hub.commit().unwrap().collect();
    assert!(letters.len() < 50 && letters[0].1.lines.text().contains("slow_down"));
    assert_eq!(crowd.iter().filter(|&&peer| bench.hub.owes_reply(peer)).count(), 200 - letters.len());
}

#[test]
fn a_matchs_watchers_share_one_allowance_of_chat_and_its_players_have_their_own() {
    let mut bench = Bench::new();
    let [ash, _] = bench.battle();
    let crowd = watchers(&mut bench, 10);
    let chat = json!({"type": "chat", "text": "oi"});
    for (second, heard) in [(0, 100), (1, 20)] {
        bench.at(second);
        for &peer in crowd.iter().cycle().take(200) {
            bench.send(peer, chat.clone());
        }
        assert_eq!(bench.read(crowd[0]).iter().filter(|message| message["type"] == "chat").count(), heard);
    }
    bench.send(ash, chat).expect(crowd[0], json!({"type": "chat", "name": "Ash"}));
}
