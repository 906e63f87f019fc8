//! The labs' files: shared between processes, damaged, and kept from format 1.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::Lab;
use crate::support::Client;

/// Each lab, its format-1 file, a command that writes, and what the file is known to hold.
const KEPT: [(&str, &str, &str, &str); 5] = [
    (
        "mushrooms",
        include_str!("../../fixtures/labs-1/mushrooms.json"),
        "on",
        r#"list => {"on": true, "agents": [{"name": "Mário", "height": 3.0, "vitality": 100}]}"#,
    ),
    (
        "monsters",
        include_str!("../../fixtures/labs-1/monsters.json"),
        "player New",
        r#"agenda Ana => [{"name": "Saci", "number": 7, "encounters": 2}]"#,
    ),
    (
        "houses",
        include_str!("../../fixtures/labs-1/houses.json"),
        "student New 99",
        r#"winner 2026 => {"houses": ["Azul"], "students": ["Ana"]}"#,
    ),
    (
        "outbreak",
        include_str!("../../fixtures/labs-1/outbreak.json"),
        "region New city 1",
        r#"report Brasil => {"population": 1000, "healthy": 965, "zombies": 30, "deaths": 5}"#,
    ),
    (
        "wardrobe",
        include_str!("../../fixtures/labs-1/wardrobe.json"),
        "doll New Chef",
        r#"judge Lia Summer beach => {"suits": false, "offenders": ["Boots"]}"#,
    ),
];

/// Whether all that is in `old` is still in `new`.
fn keeps(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(fields) => fields.iter().all(|(key, value)| keeps(&new[key], value)),
        Value::Array(items) => items.iter().enumerate().all(|(index, item)| keeps(&new[index], item)),
        _ => new == old,
    }
}

#[test]
fn a_format_1_file_opens_whole() {
    for (name, kept, write, known) in KEPT {
        let lab = Lab::new(name);
        fs::write(lab.path(), kept).unwrap();
        lab.script(known).script(write).script(known);
        let saved = serde_json::from_slice(&lab.bytes().unwrap()).unwrap();
        assert!(keeps(&saved, &serde_json::from_str(kept).unwrap()), "{name} lost something: {saved}");
    }
}

#[test]
fn a_damaged_or_later_file_is_reported_and_left_alone() {
    for (name, kept, write, _) in KEPT {
        let lab = Lab::new(name);
        for (contents, cause) in [
            (&b""[..], "damaged"),
            (b"\xFF\x00", "damaged"),
            (&kept.as_bytes()[..kept.len() / 2], "damaged"),
            (br#"{"version": 1, "records": {}}"#, "damaged"),
            (br#"{"version": 2, "records": []}"#, "later version"),
        ] {
            fs::write(lab.path(), contents).unwrap();
            lab.refuses("list", cause);
            lab.refuses(write, cause);
        }
    }
}

#[test]
fn a_file_that_breaks_the_rules_is_damaged() {
    let lab = Lab::new("outbreak");
    fs::write(lab.path(), KEPT[3].1.replace(r#""cases":30"#, r#""cases":18446744073709551615"#)).unwrap();
    lab.refuses("report Brasil", "damaged");
}

#[test]
fn writers_at_once_lose_nothing_and_never_share_a_mushroom() {
    let lab = Lab::new("mushrooms");
    let successes = |args| {
        let writers: Vec<_> = (0..16).map(|_| lab.start(args)).collect();
        writers.into_iter().map(|mut writer| writer.finish()).filter(|end| end.code == Some(0)).count()
    };
    assert_eq!(successes("stock super 1"), 16);
    lab.script(r#"stock super 1 => {"count": 17}; edit-stock super 5; agent Mario 1; on"#);
    assert_eq!(successes("test super Mario"), 5);
    lab.script(r#"list => {"agents": [{"height": 32.0}]}"#);
}

#[test]
fn the_default_folder_lasts_between_runs() {
    let home = TempDir::new().unwrap();
    Client::start_in(home.path(), "lab monsters player Ana").finish().shows(&["Ana"]);
    Client::start_in(home.path(), "lab monsters list").finish().shows(&["Ana"]);
    #[cfg(target_os = "linux")]
    assert!(home.path().join("batalha/labs/monsters.json").exists());
}

#[test]
fn the_next_command_clears_what_a_killed_one_left_and_nothing_else() {
    let lab = Lab::new("mushrooms");
    lab.run("on").shows(&[]);
    let half = br#"{"version":1,"records":{"ag"#;
    let files = ["mushrooms.json.tmp", ".tmpOthers"].map(|name| lab.folder.path().join(name));
    for (file, contents) in files.iter().zip([&half[..], b"some other program's temporary file"]) {
        std::fs::write(file, contents).unwrap();
    }
    lab.run("list").shows(&[]);
    assert_eq!(files.map(|file| file.exists()), [false, true]);
}
