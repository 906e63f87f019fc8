//! `batalha test`. What the suite itself checks is in `tests/suite`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Finished, IN_ORDER, PROGRAM, PYTHON, environment, run, server};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const FORMAT_1: &str = include_str!("../fixtures/script-1.batalha");
const HELLO: &str = "Ash > {\"type\":\"hello\",\"name\":\"Ash\"}\n";
const WELCOMED: &str = "Ash > {\"type\":\"hello\",\"name\":\"Ash\"}\nAsh < {\"type\":\"welcome\"}\n";

/// A programmer's folder, which is also their home.
struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn start(&self, args: &[&str]) -> Client {
        let mut command = Command::new(PROGRAM);
        command.args(["--lang", "en", "test"]).args(args).envs(environment(self.0.path()));
        command.current_dir(self.0.path());
        Client::spawn(command)
    }

    fn test(&self, args: &[&str]) -> Finished {
        self.start(args).finish()
    }
}

fn test_one(script: &str) -> Finished {
    Project::with(&[("a.batalha", script)]).test(&["a.batalha"])
}

#[track_caller]
fn ends_with_status(finished: &Finished, status: i32, texts: &[&str]) {
    let said = format!("{}{}", finished.output, finished.errors);
    assert_eq!(finished.code, Some(status), "{said}");
    texts.iter().for_each(|text| assert!(said.contains(text), "no {text:?} in:\n{said}"));
}

#[test]
fn the_conversations_in_the_manual_pass() {
    let finished = Project::with(&[]).test(&[&format!("{ROOT}/README.md"), &format!("{ROOT}/docs")]);
    finished.shows(&[" 0 failed, 0 skipped"]);
}

#[test]
fn a_script_of_format_1_runs_however_it_was_saved_and_leaves_nothing_behind() {
    let on_windows = FORMAT_1.replace('\n', "\r\n");
    let project = Project::with(&[
        ("scripts/clean.batalha", FORMAT_1),
        ("scripts/NOTEPAD.BATALHA", &format!("\u{FEFF}{on_windows}")),
        ("scripts/deeper/indented.batalha", &FORMAT_1.replace('\n', " \n\t  ")),
        ("scripts/notes.md", &format!("# Notes\n\n```sh\nls\n```\n\n```batalha\n{FORMAT_1}```\n")),
        ("scripts/other.txt", "no script"),
    ]);
    let utf_16 =
        format!("\u{FEFF}{on_windows}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    project.write("scripts/powershell.batalha", utf_16);
    project.test(&["scripts"]).shows(&["5 passed, 0 failed, 0 skipped"]);
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 1);
}

#[test]
fn a_failure_gives_its_line_its_field_its_rule_and_what_came_before() {
    let script = format!("{HELLO}# The name comes back.\nAsh < {{\"type\":\"welcome\",\"name\":\"Gary\"}}\n");
    let field = r#"a.batalha:3: `name` should be "Gary", but is "Ash""#;
    ends_with_status(&test_one(&script), 1, &[field, "The name comes back.", "came:", HELLO.trim()]);
    let markdown = Project::with(&[("a.md", &format!("Some text.\n\n```batalha\n{script}```\n"))]);
    ends_with_status(&markdown.test(&["a.md"]), 1, &["a.md:6: `name`"]);
}

#[test]
fn every_kind_of_expectation_can_fail() {
    for (steps, cause) in [
        (r#"Ash < {"type":"pong"}"#, "`type` should be"),
        (r#"Ash < {"rows":"…"}"#, "`rows` is missing"),
        (r#"Ash < {"name":"$same","token":"$same"}"#, "`token` should be \"Ash\""),
        (r#"Ash << {"type":"pong"}"#, "no message of that type"),
        ("Ash < {}\nAsh < {}", "no more messages"),
        ("Ash > {\"type\":\"players\"}\nAsh << {\"type\":\"players\",\"rows\":[]}", "the length of `rows`"),
        ("Ash quiet", "should not have come"),
        ("Ash drops\nAsh quiet", "has dropped"),
        ("Ash < {}\nAsh closed", "should have closed"),
    ] {
        ends_with_status(&test_one(&format!("{HELLO}{steps}")), 1, &[cause]);
    }
}

#[test]
fn a_bad_script_gets_its_line_and_the_cause_and_never_passes() {
    let crowd: String = (0..100).map(|number| format!("P{number} > 1\n")).collect();
    for (before, after, complaint) in [
        ("", "Ash says hello", ":3: this is no step"),
        ("", "Ash < {type: welcome}", ":3: the expected message is not JSON"),
        ("", "Ash < {“type”:“welcome”}", ":3: the expected message has curly quotes"),
        ("", "ash quiet", ":3: ash has sent nothing yet"),
        ("", "wait -1", ":3: `wait` takes a number"),
        ("", "server --rolls 14", ":3: `server` comes only once"),
        ("", &crowd, ":102: a script may have at most 100 connections"),
        ("", &"#".repeat(1 << 20), "at most 1 MiB"),
        ("server --data here\n", "", ":1: a script cannot use --data"),
        ("server --lan\n", "", ":1: a script cannot use --lan"),
        ("server --rolls 100\n", "", ":1: the server does not take these flags"),
    ] {
        ends_with_status(&test_one(&format!("{before}{WELCOMED}{after}")), 2, &[complaint, "0 passed"]);
    }
    ends_with_status(&test_one(HELLO), 2, &["expects nothing"]);
    ends_with_status(&Project::with(&[]).test(&["."]), 2, &["no script was found"]);
    ends_with_status(&Project::with(&[]).test(&["missing.batalha"]), 2, &["missing.batalha"]);
}

#[test]
fn a_roster_is_found_beside_the_script() {
    let script = format!(
        "server --roster mine.csv\n{HELLO}Ash > {{\"type\":\"join\"}}\nAsh << {{\"options\":{{\"roster\":\"host\"}}}}"
    );
    let roster = include_str!("../../examples/roster.csv");
    Project::with(&[("in/a.batalha", &script), ("in/mine.csv", roster)]).test(&["in"]).shows(&["1 passed"]);
}

#[test]
fn update_writes_the_first_test_of_the_manual() {
    let blocks: Vec<_> = include_str!("../../docs/testing.md").split("```").collect();
    let [sent, whole] = [1, 3].map(|block| blocks[block].split_once('\n').unwrap().1);
    let project = Project::with(&[("first.batalha", sent)]);
    project.test(&["--update", "first.batalha"]).shows(&["first.batalha has been updated."]);
    assert_eq!(project.read("first.batalha"), whole);
    project.write("first.batalha", whole.replace("out_of_place", "not_your_turn"));
    ends_with_status(&project.test(&["first.batalha"]), 1, &[blocks[5].split_once('\n').unwrap().1]);
}

#[test]
fn update_mends_only_what_fails_and_keeps_the_rest_of_the_file() {
    let page = |name| {
        let reply = format!(r#"Ash  < {{"type":"welcome","name":"{name}","token":"$token"}}"#);
        format!("Text.\n\n```batalha\n  # Why.\n  {HELLO}  {reply}\n```\n").replace('\n', "\r\n")
    };
    let project = Project::with(&[("a.md", &page("Gary"))]);
    project.test(&["--update", "a.md"]).shows(&["1 passed"]);
    assert_eq!(project.read("a.md"), page("Ash"));
}

#[test]
fn update_never_just_drops_a_check_and_writes_a_file_once() {
    let project =
        Project::with(&[("a.batalha", &format!("{HELLO}Ash < {{\"tokn\":\"$t\"}}\n")), ("b.batalha", HELLO)]);
    project.test(&["--update", "b.batalha", "a.batalha", "./b.batalha"]).shows(&["2 passed"]);
    let whole = format!("{HELLO}Ash < {}\n", r#"{"type":"welcome","protocol":1,"name":"Ash","token":"…"}"#);
    assert_eq!([project.read("a.batalha"), project.read("b.batalha")], [whole.clone(), whole]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_searched() {
    let project = Project::with(&[("real/a.batalha", WELCOMED), ("all/b.batalha", WELCOMED)]);
    for (target, link) in [("../real", "all/linked"), ("nowhere", "all/broken"), (".", "all/circle")] {
        std::os::unix::fs::symlink(target, project.0.path().join(link)).unwrap();
    }
    project.test(&["all"]).shows(&["2 passed, 0 failed"]);
}

#[test]
fn a_report_on_a_running_server_has_none_of_its_secrets() {
    let script = format!("{WELCOMED}Ash > {{\"type\":\"register\"}}\nAsh < {{\"key\":\"\u{FFFF}\"}}");
    let (project, (_server, address)) = (Project::with(&[("a.batalha", &script)]), server(&[]));
    let finished = project.test(&["--against", &address, "--junit", "out.xml", "."]);
    ends_with_status(&finished, 1, &[r#"but is "…""#, r#""token":"…""#, r#""key":"…""#]);
    let junit = project.read("out.xml");
    assert!(
        junit.split(|c: char| !c.is_ascii_hexdigit()).all(|run| run.len() < 32)
            && !junit.contains('\u{FFFF}')
    );
}

#[test]
fn a_server_that_knows_no_ping_is_led_through_the_suite() {
    if !crate::skip::has(PYTHON) {
        return;
    }
    let program = r#"
import socketserver
class Player(socketserver.StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            self.wfile.write(b'{"type":"welcome"}\n')
door = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Player)
print("%s:%d" % door.server_address)
door.serve_forever()
"#;
    let [short, long] = [0, 11].map(|seconds| format!("{WELCOMED}wait {seconds}\nAsh quiet"));
    let project =
        Project::with(&[("server.py", program), ("short.batalha", &short), ("long.batalha", &long)]);
    let stages = ["1-hello/01-welcome.batalha", "5-tables/02-about.batalha"];
    let finished = project.test(
        &[&["--server", &format!("{PYTHON} server.py"), "--timeout", "25", "--suite", "."], &stages[..]]
            .concat(),
    );
    let advice = ["the limit for an outside server", "The later stages build on", "Start with 1-hello"];
    ends_with_status(&finished, 1, &[&advice[..], &["1 passed, 2 failed, 1 skipped"]].concat());
}

#[test]
fn a_running_server_is_tested_and_the_results_are_given_as_json_and_junit() {
    let (server, address) = server(&[]);
    let project = Project::with(&[
        ("1.batalha", WELCOMED),
        ("2.batalha", &format!("{HELLO}Ash < {{\"name\":\"<&>\"}}")),
        ("3.batalha", FORMAT_1),
    ]);
    for address in [address.clone(), format!("{address}#{}", server.fingerprint())] {
        let finished = project.test(&["--against", &address, "--json", "--junit", "out.xml", "."]);
        let report: Value = serde_json::from_str(&finished.output).unwrap();
        assert_eq!(finished.code, Some(1));
        assert_eq!([&report["passed"], &report["failed"], &report["skipped"]], [1, 1, 1]);
        let [passed, failed, skipped] = [0, 1, 2].map(|index| &report["scripts"][index]);
        assert_eq!(
            json!([passed["result"], failed["line"], skipped["result"]]),
            json!(["passed", 2, "skipped"])
        );
        assert!(skipped["reason"].as_str().unwrap().contains("running already"));
    }
    let junit = project.read("out.xml");
    assert!(["tests=\"3\"", "<failure", "<skipped", "&lt;&amp;&gt;"].iter().all(|text| junit.contains(text)));
    ends_with_status(&project.test(&["--against", &address, "3.batalha"]), 2, &["1 skipped"]);
    ends_with_status(&project.test(&["--against", &address, "--suite"]), 2, &["--force"]);
}

#[test]
fn no_file_of_the_users_is_replaced() {
    let project = Project::with(&[("a.batalha", WELCOMED), ("notes.md", "JUnit has <testsuites>.")]);
    for file in ["a.batalha", "notes.md"] {
        ends_with_status(&project.test(&["--junit", file, "a.batalha"]), 2, &["--force"]);
    }
    ends_with_status(&project.test(&["--suite", "2-paring"]), 2, &["2-paring is neither", "2-pairing"]);
    project.test(&["--suite-to", "suite"]).shows(&["scripts are in suite"]);
    project.test(&["suite/1-hello"]).shows(&[" 0 failed"]);
    let script =
        fs::read_dir(project.0.path().join("suite/1-hello")).unwrap().next().unwrap().unwrap().path();
    fs::write(&script, "mine").unwrap();
    ends_with_status(&project.test(&["--suite-to", "suite"]), 2, &["--force"]);
    assert_eq!([project.read("a.batalha"), fs::read_to_string(script).unwrap()], [WELCOMED, "mine"]);
}

#[test]
fn a_server_that_crashes_fails_its_script_with_its_last_words_and_the_run_goes_on() {
    if !crate::skip::has(PYTHON) {
        return;
    }
    let program = r#"
import socket
door = socket.create_server(("127.0.0.1", 0))
print("127.0.0.1:%d" % door.getsockname()[1], flush=True)
for line in (peer := door.accept()[0]).makefile():
    assert "attack" not in line, "\x1b[2Jnot written yet"
    peer.sendall(b'{"type":"pong"}\n' if "ping" in line else b'{"type":"welcome"}\n')
door.accept()
"#;
    let crashes = format!("{WELCOMED}Ash > {{\"type\":\"attack\"}}\nAsh < {{}}");
    let project = Project::with(&[("server.py", program), ("1.batalha", &crashes), ("2.batalha", WELCOMED)]);
    let finished = project.test(&["--server", &format!("{PYTHON} server.py"), "--timeout", "25", "."]);
    ends_with_status(&finished, 1, &["1.batalha:4", "not written yet", "1 passed, 1 failed"]);
    assert!(!finished.output.contains('\x1b'));
    ends_with_status(
        &project.test(&["--server", "no-such-program", "."]),
        1,
        &["cannot run no-such-program"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_nothing_of_a_hung_server_running() {
    use std::sync::mpsc::RecvTimeoutError;

    use crate::support::{PATIENCE, read_in_background};
    let project = Project::with(&[("a.batalha", WELCOMED)]);
    let pipe = project.0.path().join("alive");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut test = project.start(&["--server", "sh -c 'sleep 100 > alive & wait'", "--timeout", "100", "."]);
    // The pipe opens when the server's own child has started, and ends when that has gone.
    let pipe = fs::File::open(pipe).unwrap();
    test.signal("INT");
    assert_eq!(test.exits().code, Some(130));
    assert_eq!(read_in_background(pipe).recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
}

#[test]
fn the_screens_take_loaded_dice_on_a_server_of_their_own() {
    let first_attack = format!("{IN_ORDER}3 1 2 4 5 6\n1\n");
    run("local --names Ash,Misty --rolls 14", &first_attack).shows(&["nem entra no ranking", "108"]);
    run("solo --name Ash --rolls 0", &format!("{IN_ORDER}1\n")).shows(&["O ataque não acertou"]);
    run("join 127.0.0.1:1 --name Ash --rolls 14", "").fails_with(&["--rolls"]);
}
