//! Piped bots: in a contest, on a server, and against a person. They need Python, Node and Java.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::skip::has;
use crate::support::{Client, Finished, IN_ORDER, PROGRAM, PYTHON, environment, run, server};

const STARTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/starters");
pub const FIRST: &str = include_str!("../../../examples/starters/first.py");
const ATTACK: &str = r#"print(json.dumps({"type": "attack"}))"#;
/// So that a busy machine makes no bot late.
pub const UNHURRIED: &str = "--move-ms 25000";

/// A teacher's folder, with the students' programs in `bots`, and a home folder apart from it.
pub struct Class(TempDir, TempDir);

impl Class {
    pub fn of(files: &[(&str, &str)]) -> Option<Class> {
        let class = Class(TempDir::new().unwrap(), TempDir::new().unwrap());
        fs::create_dir(class.path().join("bots")).unwrap();
        for (name, code) in files {
            fs::write(class.path().join("bots").join(name), code).unwrap();
        }
        has(PYTHON).then_some(class)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn start(&self, args: &str) -> Client {
        Client::start_in(self.path(), &format!("--lang en {args}"))
    }

    /// For a `NAME=COMMAND`, which may read the current folder only if that is not the home folder.
    fn start_by(&self, mut command: Command, args: &str) -> Client {
        command.args(args.split_whitespace()).envs(environment(self.1.path())).current_dir(self.path());
        Client::spawn(command)
    }

    /// Runs a contest with its report in `out`.
    pub fn contest(&self, args: &str) -> Value {
        json_of(&self.start(&format!("contest --json --out out {args}")).finish())
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    #[track_caller]
    fn report_has(&self, texts: &[&str]) {
        let report = self.read("out/report.html").replace("&quot;", "\"");
        texts.iter().for_each(|text| assert!(report.contains(text), "no {text:?} in {report}"));
    }
}

pub fn json_of(finished: &Finished) -> Value {
    serde_json::from_str(&finished.shows(&[]).output).unwrap()
}

pub fn row<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["bots"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

/// The first bot, with `code` in place of its attack.
pub fn attacking_with(code: &str) -> String {
    FIRST.replace(ATTACK, code)
}

#[test]
fn the_three_first_bots_play_alike_and_without_a_fault() {
    let Some(class) = Class::of(&[]).filter(|_| has("node") && has("java")) else { return };
    let mut command = Command::new(PROGRAM);
    command.arg("contest").args(["first.py", "starter.js"].map(|file| format!("{STARTERS}/{file}")));
    fs::create_dir(class.path().join("my bot")).unwrap();
    fs::copy(format!("{STARTERS}/Starter.java"), class.path().join("my bot/Starter.java")).unwrap();
    command.arg(r#"Starter=java "my bot/Starter.java""#);
    let results = json_of(&class.start_by(command, &format!("--json --games 6 {UNHURRIED}")).finish());
    // With the same moves and the same dice, each wins the battle that it lost from the other seat.
    for name in ["first", "starter", "Starter 2"] {
        let row = row(&results, name);
        assert_eq!([&row["rank"], &row["wins"], &row["losses"], &row["faults"]], [1, 6, 6, 0], "{results}");
        assert_eq!(row["elo"], 1500.0);
    }
    assert_eq!(FIRST.lines().count(), 10);
    assert!(include_str!("../../../docs/scripting.md").contains(FIRST));
}

#[test]
fn a_seed_gives_the_same_results_whatever_the_jobs() {
    let counter = fs::read_to_string(format!("{STARTERS}/counter.py")).unwrap();
    let Some(class) =
        Class::of(&[("ana.py", FIRST), ("bia.PY", &counter), ("notes.txt", ""), ("._ana.py", "")])
    else {
        return;
    };
    let play = |flags: &str| {
        (
            class.contest(&format!("bots easy normal --games 10 {UNHURRIED} {flags}")),
            class.read("out/games.csv"),
        )
    };
    let first = play("--seed 7 --jobs 1");
    assert_eq!(first, play("--seed 7 --jobs 5 --fresh"));
    assert_ne!(first.1, play("--seed 8").1);
    assert_eq!((first.0["pairs"].as_array().unwrap().len(), first.1.lines().count()), (6, 61));
    assert_eq!([&row(&first.0, "bia")["games"], &row(&first.0, "bia")["faults"]], [30, 0]);
}

#[test]
fn the_report_leads_to_each_bug() {
    const LATE: &str = "no move in 1000 ms";
    // Windows has no signal that makes Python tell where it is stuck.
    const STUCK_AT: &str = if cfg!(unix) { "line 10" } else { "" };
    let bugs: [(&str, &[&str]); 8] = [
        (r#"print("hm", json.dumps({"type": "attack"}))"#, &[LATE, "a line of its own"]),
        ("1 / 0", &["stopped with an error", "ZeroDivisionError", "line 10"]),
        (
            r#"print(json.dumps({"type": "switch", "slot": 0}))"#,
            &["not 0 to 5", r#""slot": 0"#, "allowed a switch to: 2, 3"],
        ),
        ("while True: pass", &[LATE, "endless loop", STUCK_AT]),
        (r#"print({"type": "attack"})"#, &[LATE, "use json.dumps", "{'type': 'attack'}"]),
        ("print(json.dumps(message))", &["every JSON object on its output counts as a move"]),
        (r#"while True: print("x" * 999, end="")"#, &["over 8192 bytes"]),
        ("break", &["one battle after another"]),
    ];
    for (code, words) in bugs {
        let Some(class) = Class::of(&[("ana.py", &attacking_with(code))]) else { return };
        let patience = if words[0] == LATE { "" } else { UNHURRIED };
        let results = class.contest(&format!("bots easy --games 2 {patience}"));
        assert_eq!([&row(&results, "ana")["faults"], &row(&results, "easy")["wins"]], [2, 2], "{code}");
        class.report_has(words);
        class.report_has(&[r#""kind":"action""#, "batalha replay replays/ana-fault-2.jsonl"]);
    }
}

#[test]
fn a_move_that_java_never_flushes_is_late() {
    let Some(class) = Class::of(&[]).filter(|_| has("java")) else { return };
    let starter = fs::read_to_string(format!("{STARTERS}/Starter.java")).unwrap();
    // The team is flushed, since a first move has ten seconds more.
    let buffered = starter
        .replace("Scanner input", "var out = new java.io.PrintWriter(System.out);\nScanner input")
        .replace("System.out.println", "out.println")
        .replace("System.out.flush", r#"if (line.contains("order")) out.flush"#);
    fs::write(class.path().join("Starter.java"), buffered).unwrap();
    class
        .start("contest Starter.java easy --games 2")
        .finish()
        .shows(&["Starter, faults: 2", "call flush()"]);
}

#[test]
fn a_bot_with_no_runtime_is_left_out() {
    let Some(class) = Class::of(&[("ana.py", FIRST)]) else { return };
    let mut command = Command::new(PROGRAM);
    command.env("PATH", class.path());
    let finished = Client::spawn_in(class.path(), command, "contest bots easy --lang en").finish();
    assert!(finished.code == Some(1) && finished.errors.contains("is not installed"), "{finished:?}");
}

#[test]
fn a_bot_that_always_faults_loses_the_rest_unplayed() {
    let Some(class) = Class::of(&[("ana.py", &attacking_with("1 / 0"))]) else { return };
    let results = class.contest(&format!("bots easy {UNHURRIED}"));
    let ana = row(&results, "ana");
    assert_eq!([&ana["games"], &ana["losses"], &ana["faults"]], [100, 100, 10]);
    assert_eq!(results["pairs"], json!([{"bots": ["ana", "easy"], "wins": [0, 100], "draws": 0}]));
    assert_eq!(class.read("out/games.csv").matches("not played").count(), 90);
    class.report_has(&["first 10 battles with an opponent, it missed 90 more"]);
}

#[test]
fn a_fault_loses_one_battle_and_a_print_loses_none() {
    let once = FIRST
        .replace("stdin):\n", "stdin):\n    assert message['type'] != 'matched' or message['match'] != 2\n");
    let chatty =
        attacking_with(&format!(r#"print("hm" * 4000); print("é" * 9000, file=sys.stderr); {ATTACK}"#));
    let Some(class) = Class::of(&[("ana.py", &once), ("bia.py", &chatty)]) else { return };
    let results = class.contest(&format!("bots --games 12 --seed 1 {UNHURRIED}"));
    assert_eq!([&row(&results, "ana")["faults"], &row(&results, "bia")["faults"]], [1, 0]);
    assert!(row(&results, "ana")["wins"].as_u64() >= Some(5));
    let log = class.read("out/logs/bia.log");
    assert!(
        log.contains("hmhm")
            && log.contains("éé")
            && log.ends_with("in this log.]\n")
            && log.len() < 1_100_000
    );

    class.start("replay --plain out/replays/ana-fault-1.jsonl").finish().shows(&["ana", "bia"]);
    class.start("replay --plain out/replays/bia-loss-1.jsonl").finish().shows(&["Final damage"]);
    class.start("analyze --plain out/replays/bia-loss-1.jsonl").finish().shows(&["bia"]);
}

#[test]
fn names_and_output_stay_text() {
    let shouting = attacking_with(r#"print("</pre><script>\x1b[2J"); 1 / 0"#);
    let Some(class) = Class::of(&[("=1+1.py", FIRST)]) else { return };
    fs::write(class.path().join("shout.py"), shouting).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["contest", &format!("<img onload>={PYTHON} shout.py")]);
    let flags = format!("bots --games 2 --out out --lang en {UNHURRIED}");
    let finished = class.start_by(command, &flags).finish();
    assert!(!finished.shows(&["=1+1", "<img onload>", "Cross-table", "<script>"]).output.contains('\x1b'));
    class.report_has(&["&lt;img onload&gt;", "&lt;script&gt;"]);
    assert!(!["<img", "<script", "\x1b"].iter().any(|markup| class.read("out/report.html").contains(markup)));
    for sheet in ["out/standings.csv", "out/games.csv"].map(|file| class.read(file)) {
        assert_eq!(sheet.matches("=1+1").count(), sheet.matches("'=1+1").count());
        assert!(sheet.contains("=1+1"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_gives_the_results_so_far_and_leaves_nothing_running() {
    let is_running =
        |id| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    // In its third battle, it starts a child in a session of its own, and the test presses Ctrl-C.
    let code = FIRST.replace("import sys\n", "import sys, os, subprocess\nbattles = 0\n").replace(
        "sys.stdin):\n",
        r#"sys.stdin):
    battles += message["type"] == "matched"
    if battles == 3:
        child = subprocess.Popen(["sleep", "60"], start_new_session=True)
        print(os.getpid(), child.pid, file=open("ids", "w"), flush=True)
        child.wait()
"#,
    );
    let Some(class) = Class::of(&[("ana.py", &code)]) else { return };
    let mut command = Command::new(PROGRAM);
    command.env("TMPDIR", class.path());
    let mut contest =
        class.start_by(command, &format!("contest bots easy --json --out out --lang en {UNHURRIED}"));
    let ids = crate::bots::confinement::line_written_under(class.path(), "ids");
    contest.signal("INT");
    assert_eq!(row(&json_of(&contest.finish()), "ana")["games"], 2);
    class.report_has(&["Stopped after 2 of 100 battles"]);
    assert_eq!(ids.split_whitespace().map(is_running).collect::<Vec<_>>(), [false, false]);
}

#[test]
fn no_log_has_the_name_of_a_device() {
    let Some(class) = Class::of(&[("ana.py", FIRST)]) else { return };
    class.contest("Aux=bots com1=bots --games 2");
    let logs = fs::read_dir(class.path().join("out/logs")).unwrap().map(|log| log.unwrap().file_name());
    let is_safe = |log: &std::ffi::OsString| {
        ["Aux-", "com1-"].iter().any(|start| log.to_str().unwrap().starts_with(start))
    };
    assert_eq!(logs.filter(is_safe).count(), 2);
}

#[test]
fn what_cannot_be_a_contest_is_refused_with_its_cause() {
    for (args, cause) in [
        ("easy", "2 to 128 bots"),
        ("easy ana.py", "ana.py: it is not easy"),
        ("easy .", "has no submission"),
    ] {
        run(&format!("contest --lang en {args}"), "").fails_with(&[cause]);
    }
    assert!(run("contest easy hard --games 3 --lang en", "").errors.contains("must be even"));
}

#[test]
fn a_piped_bot_plays_on_a_server_and_a_fault_there_gives_the_match_up() {
    let counter = fs::read_to_string(format!("{STARTERS}/counter.py")).unwrap();
    let wrong = attacking_with(r#"print(json.dumps({"type": "switch", "slot": 0}))"#);
    let Some(class) = Class::of(&[("ana.py", &counter), ("bia.py", &wrong)]) else { return };
    let (_server, address) = server(&[50]);
    for (opponent, reason) in [("--level easy", "knockout"), ("--run bots/bia.py", "forfeit")] {
        let bot = |flags: &str| class.start(&format!("bot {address} --json --games 2 {flags}"));
        let (mut ana, mut other) = (bot("--run bots/ana.py"), bot(opponent));
        ana.finish().shows(&[reason, reason]);
        assert_eq!(
            other.finish().errors.matches("not 0 to 5").count(),
            if reason == "forfeit" { 2 } else { 0 }
        );
    }
}

#[test]
fn a_person_plays_a_piped_bot() {
    let Some(class) = Class::of(&[("ana.py", FIRST), ("bia.py", &attacking_with("1 / 0"))]) else { return };
    let mut ash = class.start("solo --plain --name Ash --seed 1 --against bots/ana.py");
    ash.types(IN_ORDER).sees("ASH'S TURN").types("1\n").sees("ANA'S TURN").sees("Squirtle attacked Squirtle");
    let mut ash = class.start("solo --plain --name Ash --against bots/bia.py");
    let finished = ash
        .types(IN_ORDER)
        .sees("ASH'S TURN")
        .types("1\n")
        .sees("stopped with an error")
        .sees("Play again")
        .types("0\n")
        .finish();
    assert!(finished.output.contains("ZeroDivisionError"), "{finished:?}");
}

#[test]
fn a_second_run_leaves_no_old_fault_and_names_what_it_left_out() {
    let Some(class) = Class::of(&[("ana.py", &attacking_with("1 / 0")), ("Bia.java", "")]) else { return };
    let has_fault = || {
        class
            .start(&format!("contest bots easy --games 2 --out out {UNHURRIED}"))
            .finish()
            .shows(&["Left out", "Bia.java"]);
        class.path().join("out/replays/ana-fault-1.jsonl").exists()
    };
    assert!(has_fault());
    fs::write(class.path().join("bots/ana.py"), FIRST).unwrap();
    assert!(!has_fault());
}

#[test]
#[cfg(target_os = "linux")]
fn one_bots_crash_spares_anothers_helper() {
    // Its helper is an orphan in a session of its own, and it asks the helper for every attack.
    let helper = "import subprocess\nhelper = subprocess.Popen(['setsid', '-f', 'cat'], stdin=-1, stdout=-1, bufsize=0)\n";
    let ana = helper.to_owned()
        + &attacking_with(&format!(r#"helper.stdin.write(b"!"); assert helper.stdout.read(1); {ATTACK}"#));
    let Some(class) = Class::of(&[("ana.py", &ana), ("bia.py", &attacking_with("1 / 0"))]) else { return };
    let results = class.contest(&format!("bots easy --games 6 --jobs 3 {UNHURRIED}"));
    assert_eq!([&row(&results, "ana")["faults"], &row(&results, "bia")["faults"]], [0, 12]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_contest_runs_in_a_sandbox_that_hides_its_process_group() {
    let sandboxed = |program| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--pid", "--kill-child", "--mount-proc", program]);
        command
    };
    if !sandboxed("true").output().is_ok_and(|output| output.status.success()) {
        return crate::skip::skip("this system allows no PID namespace");
    }
    let Some(class) = Class::of(&[("ana.py", FIRST)]) else { return };
    let args = format!("contest bots easy --json --games 2 {UNHURRIED}");
    let results = json_of(&Client::spawn_in(class.path(), sandboxed(PROGRAM), &args).finish());
    let ana = row(&results, "ana");
    assert_eq!([&ana["games"], &ana["faults"]], [2, 0]);
}

#[test]
#[cfg(unix)]
fn a_machine_that_is_out_of_files_blames_no_bot() {
    let Some(class) = Class::of(&[("ana.py", FIRST)]) else { return };
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -n 40; exec "$0" "$@""#, PROGRAM]);
    let mut contest =
        Client::spawn_in(class.path(), command, "contest bots bots bots bots bots --jobs 10 --lang en");
    contest.finish().fails_with(&["lower --jobs"]);
}

#[test]
#[cfg(unix)]
fn a_move_still_owed_when_a_match_ends_is_thrown_away() {
    // Its first team waits until the test opens the gate.
    let gated = FIRST.replace(r#"== "order":"#, "== \"order\":\n        gate = gate or open('gate').read()");
    let Some(class) = Class::of(&[("ana.py", &format!("gate = None\n{gated}")), ("bia.py", "1 / 0")]) else {
        return;
    };
    assert!(Command::new("mkfifo").arg(class.path().join("gate")).status().unwrap().success());
    let (_server, address) = server(&[50]);
    let mut command = Command::new(PROGRAM);
    command.args(["bot", "--run", &format!("ana={PYTHON} bots/ana.py")]);
    let mut ana = class.start_by(command, &format!("{address} --json --games 2 --lang en"));
    class.start(&format!("bot {address} --json --run bots/bia.py")).finish().shows(&["forfeit"]);
    let gate = class.path().join("gate");
    // If the match ended before the bot was asked, the gate is first reached in the next.
    std::thread::spawn(move || fs::write(gate, "open"));
    class.start(&format!("bot {address} --json --level easy")).finish().shows(&["knockout"]);
    assert!(!ana.finish().shows(&["forfeit", "knockout"]).errors.contains("fault"));
}

#[test]
fn a_contest_replaces_no_file_of_the_teachers_and_says_so_before_it_plays() {
    for file in ["report.html", "standings.csv", "games.csv", "logs/easy.log", "replays/easy-loss-3.jsonl"] {
        let Some(class) = Class::of(&[]) else { return };
        let path = class.path().join("out").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "Ana: 10").unwrap();
        let refused = class.start("contest easy normal --games 2 --out out").finish();
        refused.fails_with(&[file, "--force"]);
        assert_eq!([refused.output, fs::read_to_string(&path).unwrap()], ["", "Ana: 10"]);
        class.contest("easy normal --games 2 --force");
    }
}

#[test]
fn a_contest_replaces_one_in_the_other_language_and_removes_only_replays() {
    let Some(class) = Class::of(&[("ana.py", &attacking_with("1 / 0"))]) else { return };
    Client::start_in(class.path(), "contest bots easy --games 2 --out out").finish().shows(&[]);
    fs::write(class.path().join("out/replays/notes-loss-1.jsonl"), "Ana: 10").unwrap();
    class.contest("bots easy --games 2");
    assert!(class.read("out/standings.csv").contains("Rank,Bot"));
    assert_eq!(class.read("out/replays/notes-loss-1.jsonl"), "Ana: 10");
}

#[test]
fn a_bot_gets_none_of_the_users_secrets() {
    let nosy = format!("import os\nprint(*os.environ.values(), sep='\\n')\n{FIRST}");
    let Some(class) = Class::of(&[("ana.py", &nosy)]) else { return };
    let mut command = Command::new(PROGRAM);
    command.args(["contest", &format!("bia={PYTHON} bots/ana.py")]).env("CLASSPATH", "the-class-path");
    for name in ["BATALHA_HOST_KEY", "BATALHA_PASSWORD", "GITHUB_TOKEN", "https_proxy", "DATABASE_URL"] {
        command.env(name, "a-secret-of-the-user");
    }
    let flags = format!("bots --games 2 --out out {UNHURRIED}");
    class.start_by(command, &flags).finish().shows(&[]);
    for log in ["out/logs/ana.log", "out/logs/bia.log"].map(|file| class.read(file)) {
        assert!(log.contains("the-class-path") && !log.contains("a-secret"));
    }
}
