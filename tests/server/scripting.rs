//! What script writers are given: the page's command, the schema and the Python bot.

use std::process::{Command, Stdio};
use std::{env, fs};

use batalha_protocol::{ClientMessage, ServerMessage, VERSION};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use crate::skip::has;
use crate::support::battle::*;
use crate::support::{Host, Program};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PAGE: &str = include_str!("../../docs/clients.md");
const SCHEMA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/protocol.schema.json");
const BOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/bot.py");
const REGENERATE: &str = "UPDATE_SCHEMA=1 cargo test -p batalha-server --test server schema";

/// A client's lines as the server reads them, and the server's as it writes them.
fn schema() -> Value {
    // Ajv refuses formats that it does not know, such as `int64`.
    let settings = SchemaSettings::draft2020_12()
        .with_transform(RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format"))));
    let mut reading = settings.clone().for_deserialize().into_generator();
    let mut writing = settings.for_serialize().into_generator();
    let sides = [reading.subschema_for::<ClientMessage>(), writing.subschema_for::<ServerMessage>()];
    let mut definitions = reading.take_definitions(true);
    for (name, definition) in writing.take_definitions(true) {
        let other = definitions.insert(name.clone(), definition.clone());
        assert!(other.is_none_or(|other| other == definition), "the two sides differ on {name}");
    }
    // It names no draft: it means the same in 7 and in 2020-12, and each of Ajv's classes knows only its own.
    json!({
        "$comment": format!("Generated from the types by: {REGENERATE}"),
        "title": format!("A line of Batalha's protocol, version {VERSION}"),
        "anyOf": sides,
        "$defs": definitions,
    })
}

#[test]
fn the_schema_is_that_of_the_types() {
    let schema = schema();
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(SCHEMA, format!("{schema:#}\n")).unwrap();
    }
    let saved = serde_json::from_str::<Value>(&fs::read_to_string(SCHEMA).unwrap_or_default()).ok();
    assert!(saved == Some(schema), "docs/protocol.schema.json is out of date; run\n{REGENERATE}");
    assert!(include_str!("../../CONTRIBUTING.md").contains(REGENERATE));
}

#[test]
fn the_python_bot_plays_on_the_server_that_the_page_starts() {
    if !has(PYTHON) {
        return;
    }
    let flags = PAGE.lines().find_map(|line| line.strip_prefix("batalha-server ")).unwrap();
    let flags: Vec<_> = flags.split(' ').filter(|&flag| flag != "--in-memory").collect();
    // `start` gives `--in-memory` itself.
    let server = Program::start(&flags);
    let bot = |name| {
        let mut command = Command::new(PYTHON);
        command.args([BOT, &server.address().to_string(), name]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };

    let mut ash = server.waiting("Ash", join());
    let opponent = bot("Robô");
    ash.expect(json!({"type": "matched", "players": ["Ash", "Robô"]}));
    let ended = attack_to_the_end(&mut ash).pop().unwrap();
    assert_eq!(ended["reason"], "knockout");
    let output = opponent.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let result = if ended["winners"] == json!([2]) { "won" } else { "lost" };
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), result);

    let namesake = bot("Ash").wait_with_output().unwrap();
    assert_eq!(namesake.status.code(), Some(1));
    assert!(namesake.stderr.starts_with(b"name_taken: "), "{namesake:?}");
}

#[test]
fn a_request_has_the_state_only_for_whoever_asked() {
    let server = Program::start(&["--rolls", "50"]);
    let mut ash = server.connect();
    ash.send(json!({"type": "hello", "name": "Ash", "state": true})).send(join()).skip_to("waiting");
    let mut misty = server.player("Misty");
    misty.send(join()).skip_to("request");
    assert_eq!(ash.skip_to("request").get("state"), None);
    ash.send(order(CHARMANDER_FIRST));
    misty.send(order(SQUIRTLE_FIRST));
    assert_eq!(ash.skip_to("request")["state"]["turn"], 1);
    ash.send(attack());
    assert_eq!(misty.skip_to("request").get("state"), None);
    ash.skip_to("attacked");
    misty.send(attack());
    let taken = ash.skip_to("attacked")["damage"].as_u64().unwrap();
    let state = ash.skip_to("request")["state"].take();
    assert_eq!([&state["turn"], &state["me"]["active"], &state["foe"]["active"]], [3, 1, 1]);
    assert_eq!([&state["me"]["team"][0]["hp"], &state["me"]["team"][0]["max_hp"]], [95 - taken, 95]);
    assert_eq!(
        state["me"]["team"][2],
        json!({"name": "Squirtle", "element": "water", "hp": 105, "max_hp": 105, "attack": 48, "defense": 65})
    );
    assert_eq!(state["foe"]["team"][0]["name"], "Squirtle");
}
