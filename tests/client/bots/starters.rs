//! `batalha starter`, in each of its languages.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::skip::has;
use crate::support::{Client, PYTHON};

/// Writes the starter in both human languages, and has each play `easy`.
fn beats_easy(language: &str, file: &str, tool: &str) {
    if !has(tool) {
        return;
    }
    for (lang, comment, print) in
        [("pt", "Mude a função", "Ninguém tem vantagem"), ("en", "Change the", "I switch")]
    {
        let home = TempDir::new().unwrap();
        let run = |args: &str| Client::start_in(home.path(), &format!("--lang {lang} {args}")).finish();
        run(&format!("starter {language} my/bot")).shows(&[file, "choose", "=my/bot easy"]);
        let code = fs::read_to_string(home.path().join("my/bot").join(file)).unwrap();
        assert!(code.contains(comment) && !code.contains(['«', '¦', '»']), "{code}");

        let contest = run("contest Me=my/bot easy --games 40 --seed 1 --move-ms 25000 --json --out out");
        let results: Value = serde_json::from_str(&contest.shows(&[]).output).unwrap();
        let best = &results["bots"][0];
        assert!(
            best["name"] == "Me" && best["faults"] == 0 && best["wins"].as_u64() >= Some(36),
            "{results}"
        );
        let log = fs::read_to_string(home.path().join("out/logs/Me.log")).unwrap();
        assert!(log.contains(print) && log.contains("Squirtle (water, 105 HP)"), "{log}");
    }
}

#[test]
fn the_python_starter_beats_easy_and_says_why() {
    beats_easy("python", "bot.py", PYTHON);
}

#[test]
fn the_javascript_starter_beats_easy_and_says_why() {
    beats_easy("js", "bot.js", "node");
}

#[test]
fn the_java_starter_beats_easy_and_says_why() {
    beats_easy("java", "Bot.java", "javac");
}

#[test]
#[cfg_attr(windows, ignore = "it needs GCC, which the tests under wine lack")]
fn the_cpp_starter_beats_easy_and_says_why() {
    beats_easy("cpp", "bot.cpp", "g++");
}

#[test]
fn a_starter_replaces_no_file() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("bot.py"), "my work").unwrap();
    Client::start_in(home.path(), "starter python . --lang en")
        .finish()
        .fails_with(&["bot.py is there already"]);
    assert_eq!(fs::read_to_string(home.path().join("bot.py")).unwrap(), "my work");
}
