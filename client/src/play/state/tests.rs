//! The state machine, with no socket and no screen.

use batalha_protocol::{Join, Name, Seat};
use batalha_rules::battle::Roster;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Asking, Effect, Exit, Goal, Member, Notice, Prompt, State};
use crate::connection::update::{Received, Update};
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::text::{Lang, Text};

fn state(names: &[&str], goal: Goal) -> State {
    let member = |(id, name): (usize, &&str)| Member::new(id, Name::sanitized(name), "token".into(), id);
    State::new(Lang::En, names.iter().enumerate().map(member).collect(), goal)
}

fn update(state: &mut State, id: usize, update: Update) {
    state.update(id, update, Instant::now()).unwrap();
}

fn hear(state: &mut State, id: usize, messages: impl IntoIterator<Item = Value>) {
    for message in messages {
        update(
            state,
            id,
            Update::Message(Received {
                line: message.to_string(),
                message: serde_json::from_value(message).unwrap(),
            }),
        );
    }
}

fn back(token: &str, is_another: bool) -> Update {
    Update::Back { token: token.into(), is_another }
}

/// The link drops, and comes back with `resumed`.
fn reconnect(state: &mut State, resumed: impl IntoIterator<Item = Value>) {
    update(state, 0, Update::Lost { shut_down: false });
    state.take_effects();
    update(state, 0, back("token", false));
    hear(state, 0, resumed);
    update(state, 0, Update::CaughtUp);
}

/// What has been sent since the last look, each message with its sender's id.
fn sent(state: &mut State) -> Value {
    let message =
        |effect| if let Effect::Send(id, message) = effect { Some(json!([id, message])) } else { None };
    state.take_effects().into_iter().filter_map(message).collect()
}

fn turn(state: &State) -> Option<(usize, Asking)> {
    if let Prompt::Turn(turn) = state.prompt() { Some((turn.seat.index() + 1, turn.asking)) } else { None }
}

fn labels(state: &State) -> Vec<String> {
    state.menu().unwrap().items.into_iter().map(|item| item.label).collect()
}

fn matched(id: i64, seat: u8) -> Value {
    json!({"type": "matched", "match": id, "seat": seat, "game": "pokemon", "players": ["Ash", "Misty"],
           "options": {"roster": "classic", "first": "seat1", "max_switches": 1}})
}

fn roster() -> Value {
    json!(Roster::built_in(Default::default()).unwrap().species())
}

fn order_request() -> Value {
    json!({"type": "request", "id": 1, "kind": "order", "roster": roster()})
}

fn action_request(id: i64) -> Value {
    json!({"type": "request", "id": id, "kind": "action", "switch": []})
}

/// Up to Ash's first turn.
fn opening() -> [Value; 4] {
    let started = json!({"type": "started", "seq": 1, "first": 1, "teams": [roster(), roster()]});
    [matched(1, 1), started, json!({"type": "turn", "seq": 2, "number": 1, "seat": 1}), action_request(2)]
}

fn called_off() -> [Value; 2] {
    [matched(1, 1), json!({"type": "ended", "seq": 1, "winners": [1], "reason": "forfeit"})]
}

fn ash_after(messages: impl IntoIterator<Item = Value>) -> State {
    let mut ash = state(&["Ash"], Goal::Play(Join::default()));
    hear(&mut ash, 0, messages);
    ash.take_effects();
    ash
}

#[test]
fn a_new_turn_calls_a_person_who_has_waited_and_never_a_script() {
    for takes_keys in [true, false] {
        let mut ash = ash_after(opening());
        ash.takes_keys = takes_keys;
        hear(&mut ash, 0, [action_request(3)]);
        let call = Effect::CallAfterWait(Lang::En.text(Text::YourMove));
        assert_eq!(ash.take_effects().contains(&call), takes_keys);
    }
}

#[test]
fn a_team_is_picked_one_by_one_and_sent_once_confirmed() {
    let mut ash = ash_after([matched(1, 1), order_request()]);
    assert_eq!(turn(&ash), Some((1, Asking::PickTeam)));
    for choice in [Choice::Pick(vec![2]), Choice::Pick(vec![0]), Choice::Unpick, Choice::ConfirmTeam] {
        ash.choose(choice);
    }
    ash.choose(Choice::Pick(vec![2]));
    let refusal = Notice::Reply("That Pokémon has already been selected.".into());
    assert_eq!(ash.take_effects(), [Effect::Show(refusal)]);
    ash.choose(Choice::Pick(vec![5, 4, 3, 1, 0]));
    ash.choose(Choice::ConfirmTeam);
    assert_eq!(sent(&mut ash), json!([[0, {"type": "order", "slots": [3, 6, 5, 4, 2, 1], "id": 1}]]));
    assert_eq!(ash.prompt(), Prompt::Nothing);
    assert_eq!(ash.waiting_line().unwrap(), "Waiting for Misty to choose a team order...");
}

#[test]
fn the_switch_menu_opens_closes_and_says_why_an_item_is_refused() {
    let mut ash = ash_after(opening());
    assert_eq!(labels(&ash), ["Attack", "Switch Pokémon"]);
    ash.choose(Choice::OpenSubmenu);
    let items = ash.menu().unwrap().items;
    assert_eq!(items[0].choice, Err("That Pokémon is already in battle.".into()));
    assert_eq!((items[6].number, &items[6].choice), (0, &Ok(Choice::Back)));
    ash.choose(Choice::Back);
    assert_eq!(turn(&ash), Some((1, Asking::Menu)));

    ash.choose(items[1].choice.clone().unwrap());
    let switched =
        |seq, seat| json!({"type": "switched", "seq": seq, "seat": seat, "slot": 2, "forced": false});
    let next = |seq, number, seat| json!({"type": "turn", "seq": seq, "number": number, "seat": seat});
    hear(&mut ash, 0, [switched(3, 1), next(4, 2, 2), switched(5, 2), next(6, 3, 1), action_request(3)]);
    assert!(ash.menu().unwrap().items[1].choice.clone().unwrap_err().contains("you must attack"));
}

#[test]
fn at_one_keyboard_people_sit_down_and_choose_in_the_order_of_their_seats() {
    let mut both = state(&["Ash", "Misty"], Goal::Play(Join::default()));
    assert_eq!(sent(&mut both), json!([[0, {"type": "join"}]]));
    let mut waiting = matched(1, 1);
    (waiting["type"], waiting["players"]) = (json!("waiting"), json!(["Ash"]));
    hear(&mut both, 0, [waiting]);
    assert_eq!(sent(&mut both), json!([[1, {"type": "join"}]]));

    // Misty's session happens to be the quicker.
    hear(&mut both, 1, [matched(1, 2), order_request()]);
    hear(&mut both, 0, [matched(1, 1)]);
    assert_eq!(both.prompt(), Prompt::Nothing);
    hear(&mut both, 0, [order_request()]);
    assert_eq!(turn(&both), Some((1, Asking::HandOver)));
    for choice in [Choice::TakeKeyboard, Choice::Pick((0..6).collect()), Choice::ConfirmTeam] {
        both.choose(choice);
    }
    assert_eq!(turn(&both), Some((2, Asking::HandOver)));
}

#[test]
fn a_saved_match_shows_only_once_it_has_all_arrived() {
    let mut both = state(&["Ash", "Misty"], Goal::Resume(Join::default()));
    // Ash had sent an order before the interruption, so he gets no request.
    hear(&mut both, 0, [matched(1, 1), json!({"type": "presence", "seat": 2, "online": false})]);
    update(&mut both, 0, Update::CaughtUp);
    hear(&mut both, 1, [matched(1, 2), order_request()]);
    assert!(both.view().is_none() && both.take_effects().is_empty());
    update(&mut both, 1, Update::CaughtUp);
    assert_eq!(both.take_effects(), [Effect::Show(Notice::Resumed)]);
    assert_eq!(turn(&both), Some((2, Asking::HandOver)));
}

#[test]
fn a_saved_seat_that_leads_to_no_match_is_forgotten() {
    let mut ash = state(&["Ash"], Goal::Resume(Join::default()));
    assert!(matches!(ash.update(0, Update::CaughtUp, Instant::now()), Err(Failure::MatchGone)));
    assert_eq!(ash.take_effects(), [Effect::ForgetSeats]);
}

#[test]
fn a_good_token_that_no_longer_leads_to_the_match_says_that_it_is_gone() {
    let mut ash = ash_after(opening());
    update(&mut ash, 0, back("token", false));
    assert!(matches!(ash.update(0, Update::CaughtUp, Instant::now()), Err(Failure::MatchGone)));

    let mut ash = ash_after(called_off());
    reconnect(&mut ash, []);
    assert_eq!(ash.prompt(), Prompt::AfterMatch);
}

#[test]
fn a_watcher_does_not_follow_the_same_number_on_another_server() {
    let mut watcher = state(&["Brock"], Goal::Watch(1));
    let mut watching = matched(1, 1);
    watching["type"] = json!("watching");
    hear(&mut watcher, 0, [watching]);
    update(&mut watcher, 0, back("second", false));
    update(&mut watcher, 0, Update::CaughtUp);
    assert!(matches!(watcher.update(0, back("third", true), Instant::now()), Err(Failure::MatchGone)));
}

#[test]
fn a_reconnection_keeps_the_picks_and_sends_a_swallowed_move_again() {
    let mut ash = ash_after([matched(1, 1), order_request()]);
    ash.choose(Choice::Pick(vec![4]));
    reconnect(&mut ash, [matched(1, 1), order_request()]);
    assert_eq!((ash.team().unwrap().picked.clone(), sent(&mut ash)), (vec![4], json!([])));

    let mut ash = ash_after(opening());
    ash.choose(Choice::Play(batalha_protocol::Move::Attack));
    reconnect(&mut ash, opening());
    assert_eq!(sent(&mut ash), json!([[0, {"type": "attack", "id": 2}]]));
    assert_eq!(ash.view().unwrap().events().len(), 2);
}

#[test]
fn a_reconnection_asks_again_only_for_what_the_server_has_not_done() {
    let cases = [(Choice::NewOpponent, "join"), (Choice::Rematch, "rematch")];
    for (choice, message) in cases {
        let mut ash = ash_after(called_off());
        ash.choose(choice.clone());
        reconnect(&mut ash, called_off());
        assert_eq!(sent(&mut ash), json!([[0, {"type": message}]]));
        reconnect(&mut ash, [matched(2, 1), order_request()]);
        assert_eq!((sent(&mut ash), ash.view().unwrap().info().id), (json!([]), 2));
    }
}

#[test]
fn a_forfeit_closes_the_prompt_and_outlasts_a_dropped_link() {
    let mut ash = ash_after(opening());
    ash.choose(Choice::Forfeit);
    assert_eq!(ash.prompt(), Prompt::Nothing);
    reconnect(&mut ash, opening());
    assert_eq!(sent(&mut ash), json!([[0, {"type": "forfeit"}]]));
}

#[test]
fn a_refused_rematch_offers_the_menu_again_unless_the_opponent_is_the_computer() {
    let left = json!({"type": "error", "code": "opponent_left", "message": ""});
    let mut ash = ash_after(called_off());
    assert!(labels(&ash).contains(&"Find another opponent".into()));
    ash.choose(Choice::Rematch);
    assert_eq!(ash.prompt(), Prompt::Nothing);
    hear(&mut ash, 0, [left.clone()]);
    assert_eq!(ash.prompt(), Prompt::AfterMatch);

    let mut solo = ash_after(called_off());
    solo.join.computer_seats = Some(vec![2]);
    assert_eq!(labels(&solo), ["Read the history", "Play again", "Save the replay", "Leave"]);
    solo.choose(Choice::Rematch);
    solo.take_effects();
    hear(&mut solo, 0, [left]);
    assert_eq!(sent(&mut solo)[0][1]["type"], "join");
}

#[test]
fn a_waiting_table_counts_neither_the_people_here_nor_the_computer() {
    let join = Join { computer_seats: Some(vec![4]), ..Join::default() };
    let members = [(0, "Ana"), (2, "Bia")]
        .map(|(seat, name)| Member::new(seat, Name::sanitized(name), "".into(), seat));
    let mut party = State::new(Lang::En, members.into(), Goal::Play(join));
    let options = json!({"mode": "pairs", "players": 4});
    hear(
        &mut party,
        0,
        [json!({"type": "waiting", "game": "glori", "options": options, "players": ["Ana"]})],
    );
    let Some(Effect::Show(notice)) = party.take_effects().pop() else { panic!("nothing is shown") };
    assert_eq!(notice.line(), Some("Waiting for an opponent..."));
}

#[test]
fn a_watcher_is_never_asked_and_hears_who_is_away() {
    let mut watcher = state(&["Brock"], Goal::Watch(1));
    assert_eq!(sent(&mut watcher), json!([[0, {"type": "watch", "match": 1}]]));
    let [mut watching, started, first_turn, _] = opening();
    watching["type"] = json!("watching");
    let away = json!({"type": "presence", "seat": 2, "online": false});
    hear(&mut watcher, 0, [watching, started, first_turn, away]);
    assert_eq!((watcher.prompt(), watcher.is_playing()), (Prompt::Nothing, false));
    let trouble = Notice::Trouble(Some(Seat::SECOND), "Misty lost the connection.".into());
    assert_eq!(watcher.take_effects().pop(), Some(Effect::Show(trouble)));
}

#[test]
fn whoever_gets_no_seat_is_disconnected() {
    let mut both = state(&["Ash", "Brock"], Goal::Play(Join::default()));
    hear(&mut both, 0, [matched(1, 1), order_request()]);
    assert!(both.take_effects().contains(&Effect::Disconnect(1)));
    assert_eq!(turn(&both), Some((1, Asking::PickTeam)));
}

#[test]
fn a_table_with_no_room_for_the_computer_says_so() {
    let mut join = Join::default();
    (join.room, join.any_game, join.computer_seats) = (Some("sala".into()), Some(true), Some(vec![2]));
    let mut ana = state(&["Ana"], Goal::Play(join));
    let options = json!({"mode": "singles", "players": 3});
    hear(&mut ana, 0, [json!({"type": "waiting", "game": "glori", "options": options, "players": ["Ana"]})]);
    let Some(Effect::Show(Notice::Waiting(details, line))) = ana.take_effects().pop() else { panic!() };
    assert!(details.last().unwrap().contains("did not seat the computer") && line.contains("2 more"));
}

#[test]
fn a_match_goes_back_with_a_server_that_was_restored_from_a_backup() {
    let switch = |slot| json!({"type": "switched", "seq": 3, "seat": 1, "slot": slot, "forced": false});
    let next_turn = json!({"type": "turn", "seq": 4, "number": 2, "seat": 2});
    let went_back = |state: &mut State| state.take_effects().contains(&Effect::Show(Notice::Resumed));

    let mut ash = ash_after(opening());
    ash.choose(Choice::Play(batalha_protocol::Move::Switch { slot: 2 }));
    hear(&mut ash, 0, [switch(2), next_turn.clone()]);
    reconnect(&mut ash, opening().into_iter().take(3).chain([switch(2), next_turn.clone()]));
    assert!(!went_back(&mut ash));

    reconnect(&mut ash, opening().into_iter().take(3).chain([switch(3), next_turn]));
    assert!(went_back(&mut ash));
    assert_eq!(json!(ash.view().unwrap().events()[2])["slot"], 3);

    reconnect(&mut ash, opening());
    assert!(went_back(&mut ash));
    assert_eq!((ash.view().unwrap().events().len(), turn(&ash)), (2, Some((1, Asking::Menu))));
}

#[test]
fn a_round_calls_away_whoever_is_waiting_or_watching() {
    for goal in [Goal::Play(Join::default()), Goal::Watch(1)] {
        let mut ash = state(&["Ash"], goal);
        hear(&mut ash, 0, [json!({"type": "paired", "round": 1, "opponent": null})]);
        assert_eq!(ash.exit, Some(Exit::Called));
    }
}

#[test]
fn an_entrant_enters_again_after_a_drop_until_they_are_placed() {
    let mut ash = state(&["Ash"], Goal::Tournament);
    assert_eq!(sent(&mut ash), json!([]));
    reconnect(&mut ash, []);
    assert_eq!(sent(&mut ash), json!([[0, {"type": "enter"}]]));
    reconnect(&mut ash, [json!({"type": "placed", "rank": 3})]);
    assert_eq!((sent(&mut ash), ash.rank), (json!([]), Some(3)));
}

/// The lines that have been shown since the last look.
fn said(state: &mut State) -> Vec<String> {
    let line =
        |effect| if let Effect::Show(notice) = effect { notice.line().map(str::to_owned) } else { None };
    state.take_effects().into_iter().filter_map(line).collect()
}

#[test]
fn a_tournament_that_is_reopened_is_played_on_and_placed_again() {
    let mut ash = state(&["Ash"], Goal::Tournament);
    let placed = json!({"type": "placed", "rank": 2});
    hear(&mut ash, 0, [placed.clone(), placed.clone()]);
    assert_eq!(said(&mut ash), ["The tournament is over. Your place: 2."]);
    hear(
        &mut ash,
        0,
        [json!({"type": "paired", "round": 3, "opponent": "Misty"}), matched(9, 1), order_request()],
    );
    assert_eq!((ash.rank, turn(&ash)), (None, Some((1, Asking::PickTeam))));
    hear(&mut ash, 0, [placed]);
    assert_eq!(said(&mut ash).last().unwrap(), "The tournament is over. Your place: 2.");
}

#[test]
fn a_tournament_that_is_called_off_gives_no_place() {
    let mut ash = state(&["Ash"], Goal::Tournament);
    hear(&mut ash, 0, [json!({"type": "placed", "rank": 1, "called_off": true})]);
    assert_eq!(said(&mut ash), ["The tournament was called off, since no battle was finished."]);
}

#[test]
fn whoever_plays_waits_or_watches_is_told_once_of_each_tournament() {
    let opened = |id| json!({"type": "tournament_opened", "id": id, "name": format!("Cup {id}")});
    for mut state in [ash_after(opening()), ash_after([]), state(&["Brock"], Goal::Watch(1))] {
        hear(&mut state, 0, [opened(1), opened(1), opened(2)]);
        let said = said(&mut state);
        assert!(said.len() == 2 && said[0].contains("Cup 1") && said[1].contains("Cup 2"), "{said:?}");
    }
}

#[test]
fn a_banned_name_leaves_the_match_and_is_offered_no_rematch() {
    let hidden = json!({"type": "hidden", "name": "MISTY"});
    let mut ash = ash_after(opening().into_iter().chain([hidden.clone()]));
    let view = ash.view().unwrap();
    assert_eq!(view.names(view.seats()), "Ash, ***");
    assert_eq!(view.game().battle().unwrap().trainer(Seat::SECOND).name().as_str(), "***");
    assert_eq!(turn(&ash), Some((1, Asking::Menu)));
    let viewer = json!({"type": "viewer", "challenges": [], "rematch": "off", "tournament": null});
    ash = ash_after(called_off().into_iter().chain([hidden, viewer]));
    let again = &ash.menu().unwrap().items[1];
    assert!(again.label == "Play again" && again.choice.is_err());
}
