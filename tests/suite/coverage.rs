//! What the suite's scripts must hold between them, and what they must not.

use std::collections::BTreeSet;
use std::path::Path;

use batalha_scripts::suite_files;
use serde_json::Value;

const SCHEMA: &str = include_str!("../../docs/protocol.schema.json");
/// `shutting_down` needs a signal or a failed database, and a script's `restart` gives no warning.
const ERRORS_THAT_NO_SCRIPT_CAN_CAUSE: [&str; 1] = ["shutting_down"];

const FIRST_STAGES: [&str; 4] = ["1-hello", "2-pairing", "3-battle", "4-errors"];
const FIRST_MESSAGES: [&str; 6] = ["hello", "join", "order", "attack", "switch", "forfeit"];
const FIRST_FIELDS: [&str; 6] = ["type", "name", "protocol", "slots", "slot", "id"];
/// These belong to later stages, so a first server need not send them.
const LATER_FIELDS: [&str; 3] = ["options", "seconds", "state"];

/// The JSON objects on a script's lines that have one of these arrows.
fn objects(script: &str, arrows: &[&str]) -> Vec<Value> {
    let object = |line: &str| {
        let (arrow, text) = line.split_once(' ')?.1.trim_start().split_once(' ')?;
        serde_json::from_str(text).ok().filter(|value: &Value| arrows.contains(&arrow) && value.is_object())
    };
    script.lines().filter(|line| !line.starts_with('#')).filter_map(object).collect()
}

fn sent(script: &str) -> Vec<Value> {
    objects(script, &[">"])
}

fn expected(script: &str) -> Vec<Value> {
    objects(script, &["<", "<<"])
}

fn values_in_suite(lines: fn(&str) -> Vec<Value>, field: &str) -> BTreeSet<String> {
    let messages = suite_files().into_iter().flat_map(|(_, script)| lines(script));
    messages.filter_map(|message| Some(message[field].as_str()?.to_owned())).collect()
}

/// The message types, or the words of an enum, that one definition of the schema allows.
fn names_in_schema(definition: &str) -> BTreeSet<String> {
    fn names(part: &Value, schema: &Value) -> Vec<Value> {
        if let Some(name) = part.pointer("/properties/type/const").or(part.get("const")) {
            return vec![name.clone()];
        }
        let list = |key: &str| part[key].as_array().cloned().unwrap_or_default();
        let target = part["$ref"].as_str().and_then(|path| schema.pointer(&path[1..])).cloned();
        let choices = list("oneOf").into_iter().chain(list("anyOf")).chain(target);
        choices.flat_map(|choice| names(&choice, schema)).chain(list("enum")).collect()
    }
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    names(&schema["$defs"][definition], &schema)
        .iter()
        .map(|name| name.as_str().unwrap().to_owned())
        .collect()
}

fn is_in_first_stages(file: &Path) -> bool {
    FIRST_STAGES.iter().any(|stage| file.starts_with(stage))
}

#[test]
fn every_message_of_a_client_is_sent() {
    let mut types = names_in_schema("ClientMessage");
    // One script needs a type that does not exist.
    types.insert("dance".into());
    assert_eq!(values_in_suite(sent, "type"), types);
}

#[test]
fn every_message_and_event_of_the_server_is_expected() {
    let mut types = names_in_schema("ServerMessage");
    // It needs `--invite`, which no script may give.
    types.remove("invitation");
    assert_eq!(values_in_suite(expected, "type"), types);
}

#[test]
fn every_error_that_a_script_can_cause_is_expected() {
    let (codes, in_suite) = (names_in_schema("ErrorCode"), values_in_suite(expected, "code"));
    assert_eq!(codes.difference(&in_suite).collect::<Vec<_>>(), ERRORS_THAT_NO_SCRIPT_CAN_CAUSE);
}

#[test]
fn every_effect_of_a_square_is_expected() {
    assert_eq!(values_in_suite(expected, "effect"), names_in_schema("Effect"));
}

#[test]
fn no_script_expects_the_wording_of_an_error() {
    for (file, script) in suite_files() {
        assert!(expected(script).iter().all(|pattern| pattern.get("message").is_none()), "{file:?}");
    }
}

#[test]
fn every_script_opens_with_its_rule() {
    for (file, script) in suite_files() {
        assert!(script.starts_with("# "), "{file:?}");
    }
}

#[test]
fn the_stages_come_in_the_order_of_their_numbers() {
    let mut stages: Vec<_> =
        suite_files().iter().map(|(file, _)| file.parent().unwrap().to_str().unwrap()).collect();
    stages.dedup();
    assert_eq!(stages[..FIRST_STAGES.len()], FIRST_STAGES);
    for (number, stage) in (1..).zip(stages) {
        assert!(stage.starts_with(&format!("{number}-")), "{stage} is in place {number}");
    }
}

#[test]
fn the_first_stages_need_only_hello_join_the_moves_and_rolls() {
    let types = names_in_schema("ClientMessage");
    for (file, script) in suite_files().into_iter().filter(|(file, _)| is_in_first_stages(file)) {
        for line in script.lines() {
            let words: Vec<_> = line.split_whitespace().collect();
            let is_allowed = matches!(words[..], ["server", "--rolls", _])
                || !matches!(words[..], ["server" | "wait" | "restart", ..]);
            assert!(is_allowed, "{file:?}: {line}");
        }
        // A type or a field that the protocol lacks is there to be refused or ignored.
        for message in sent(script) {
            let kind = message["type"].as_str().unwrap_or_default();
            assert!(FIRST_MESSAGES.contains(&kind) || !types.contains(kind), "{file:?}: {message}");
            for field in message.as_object().unwrap().keys() {
                let is_known = SCHEMA.contains(&format!("\"{field}\":"));
                assert!(FIRST_FIELDS.contains(&field.as_str()) || !is_known, "{file:?}: {message}");
            }
        }
        for pattern in expected(script) {
            assert!(LATER_FIELDS.iter().all(|field| pattern.get(field).is_none()), "{file:?}: {pattern}");
        }
    }
}
