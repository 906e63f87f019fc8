//! The real `batalha-server` program.

use std::net::TcpListener;

use serde_json::json;

use crate::skip::skip;
use crate::support::battle::*;
use crate::support::{Host, Program, TestServer};

#[test]
fn it_prints_its_real_address_and_serves_there() {
    let program = Program::start(&[]);
    let port = program.address().port();
    assert_eq!(program.first_line, format!("Batalha is listening on 127.0.0.1:{port}\n"));
    assert_eq!(play_out(&program, "gym").last().unwrap()["reason"], "knockout");
}

#[test]
#[cfg(target_os = "linux")] // Elsewhere, 127.0.0.1 may be the only loopback address.
fn bind_chooses_the_address() {
    let program = Program::start(&["--bind", "127.0.0.2"]);
    assert_eq!(program.address().ip().to_string(), "127.0.0.2");
    program.player("Ash");
}

#[test]
fn it_serves_over_ipv6() {
    if TcpListener::bind("[::1]:0").is_err() {
        return skip("this machine has no IPv6 loopback address");
    }
    let program = Program::start(&["--bind", "::1"]);
    let port = program.address().port();
    assert_eq!(program.first_line, format!("Batalha is listening on [::1]:{port}\n"));
    assert_eq!(play_out(&program, "gym").last().unwrap()["reason"], "knockout");
}

#[test]
fn completions_name_the_program_and_its_flags_in_every_shell() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let exit = Program::run(&["--completions", shell]);
        assert_eq!((exit.code, exit.stderr.as_str()), (Some(0), ""));
        for word in ["batalha-server", "no-chat", "grace-seconds"] {
            assert!(exit.stdout.contains(word), "{shell}: {}", exit.stdout);
        }
    }
}

#[test]
fn first_and_max_switches_set_the_default_options() {
    let program = Program::start(&["--first", "random", "--max-switches", "3"]);
    program.player("Ash").send(join()).expect(json!({"options": {"first": "random", "max_switches": 3}}));
}

#[test]
fn the_clock_flags_set_the_times_that_players_are_told() {
    for (turn, seconds) in [("700", json!(700)), ("0", json!(null))] {
        let program = Program::start(&["--turn-seconds", turn, "--grace-seconds", "90"]);
        let [mut ash, misty] = program.matched(["Ash", "Misty"], join());
        assert_eq!(ash.skip_to("request")["seconds"], seconds);
        drop(misty);
        ash.expect(json!({"type": "presence", "seconds": 90}));
    }
}

#[test]
fn seed_and_rolls_decide_the_dice() {
    let seeded = TestServer::with(|config| config.seed = Some(7));
    assert_eq!(play_out(&Program::start(&["--seed", "7"]), "gym"), play_out(&seeded, "gym"));
    let rolling = TestServer::rolling(&[50, 4, 14]);
    assert_eq!(play_out(&Program::start(&["--rolls", "50,4,14"]), "gym"), play_out(&rolling, "gym"));
}

#[test]
fn it_has_help_and_a_version() {
    let help = Program::run(&["--help"]);
    assert_eq!(help.code, Some(0));
    for flag in [
        "--bind",
        "--port",
        "--seed",
        "--rolls",
        "--first",
        "--max-switches",
        "7151",
        "--data",
        "--in-memory",
        "--keep-matches",
        "--turn-seconds",
        "--grace-seconds",
        "--max-connections",
        "--release",
        "--backup",
        "--server-name",
        "--lan",
        "--roster",
        "--no-chat",
        "--completions",
    ] {
        assert!(help.stdout.contains(flag), "{}", help.stdout);
    }
    assert_eq!(
        Program::run(&["--version"]).stdout,
        format!("batalha-server {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_bad_value_is_refused_by_its_flags_name() {
    for [flag, value] in [
        ["--bind", "here"],
        ["--port", "65536"],
        ["--seed", "x"],
        ["--rolls", "50,100"],
        ["--first", "seat2"],
        ["--max-switches", "0"],
        ["--max-switches", "11"],
        ["--keep-matches", "all"],
        ["--turn-seconds", "1.5"],
        ["--grace-seconds", "x"],
        ["--max-connections", "0"],
        ["--completions", "cmd"],
    ] {
        let exit = Program::run(&[flag, value]);
        assert_eq!((exit.code, exit.stdout.as_str()), (Some(2), ""));
        assert!(exit.stderr.lines().next().unwrap().contains(flag), "{}", exit.stderr);
    }
}

#[test]
fn a_port_in_use_gets_one_line_that_says_what_to_do() {
    let occupant = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = occupant.local_addr().unwrap().port().to_string();
    let exit = Program::run(&["--port", &port]);
    assert!(exit.complaint().contains(&port) && exit.stderr.contains("--port"), "{}", exit.stderr);
}

#[test]
#[cfg(unix)]
fn a_signal_tells_every_client_keeps_every_match_and_exits_0() {
    for signal in ["TERM", "INT"] {
        let folder = crate::support::Folder::new();
        // With no grace, a stop that counted as a departure would end the match.
        let program = folder.serve_with(&["--grace-seconds", "0"]);
        let [ash, misty] = fighting(&program, join());
        let pass = ash.pass();
        let mut stranger = program.connect();
        stranger.expect_nothing();
        program.signal(signal);
        for mut peer in [ash, misty, stranger] {
            peer.expect_error("shutting_down");
            peer.expect_closed();
        }
        let exit = program.wait();
        assert_eq!((exit.code, exit.stdout.lines().count()), (Some(0), 1));
        assert_eq!(folder.serve().resume(&pass).skip_to("request")["id"], 2);
    }
}

#[test]
fn the_logs_hold_no_raw_escape_sequence_and_no_token() {
    let mut program = Program::start(&[]);
    let escape = "\u{1B}[2J\u{9B}";
    let mut brock = program.connect();
    brock.send_raw(format!("{escape}\n")).expect_error("bad_json");
    brock.refused(json!({"type": escape}), "bad_message");
    brock.refused(json!({"type": "hello", "name": escape}), "bad_name");
    let welcome = brock.send(json!({"type": "hello", "name": "Brock"})).receive();
    brock.refused(json!({"type": "join", "room": escape}), "bad_option");
    brock.refused(json!({"type": "join", "game": escape}), "bad_option");
    let _ash = program.waiting("Ash", join());
    brock.send(join()).expect(json!({"type": "matched"}));

    let logs = program.logs_until("match started");
    assert!(logs.contains("bad_name") && logs.contains("Brock"), "{logs}");
    assert!(logs.chars().all(|c| c == '\n' || !c.is_control()), "{logs:?}");
    assert!(!logs.contains(welcome["token"].as_str().unwrap()));
}

#[test]
fn the_log_names_the_player_and_the_match_and_shows_a_refused_line() {
    let mut program = Program::start(&[]);
    let [mut ash, misty] = fighting(&program, join());
    ash.refused(json!({"type": "switch", "slot": 9}), "bad_slot");
    misty.hang_up();
    ash.send(forfeit());
    let logs = program.logs_until("match ended");
    let line_with = |text| logs.lines().find(|line| line.contains(text)).unwrap();
    for (text, parts) in [
        ("refused", [r#"player="Ash" match=1"#, r#"\"slot\":9"#]),
        ("lost the connection", [r#"player="Misty""#, "match=1"]),
        ("match ended", ["match=1", r#"players=["Ash", "Misty"] winners=["Misty"]"#]),
    ] {
        assert!(parts.iter().all(|part| line_with(text).contains(part)), "{logs}");
    }
}

/// In a network of its own, which has nothing but loopback.
#[cfg(target_os = "linux")]
#[test]
fn the_invitation_is_the_second_line_and_the_host_hears_of_a_relay_that_is_out_of_reach() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    if !Command::new("unshare").args(["--net", "true"]).status().is_ok_and(|status| status.success()) {
        return crate::skip::skip("there is no network namespace");
    }
    let script =
        r#"ip link set lo up && exec "$0" --in-memory --lang en --invite --relay http://127.0.0.1:9"#;
    let mut command = Command::new("unshare");
    command.args(["--net", "timeout", "60", "sh", "-c", script, env!("CARGO_BIN_EXE_batalha-server")]);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let two_lines = |stream: &mut dyn Read| {
        BufReader::new(stream)
            .lines()
            .map(Result::unwrap)
            .filter(|line| !line.contains(" INFO "))
            .take(2)
            .collect::<Vec<_>>()
    };
    let (output, log) =
        (two_lines(server.stdout.as_mut().unwrap()), two_lines(server.stderr.as_mut().unwrap()));
    Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status().unwrap();
    server.wait().unwrap();
    assert!(output[0].starts_with("Batalha is listening on"), "{output:?}");
    assert!(
        output[1].starts_with("batalha:")
            && output[1].parse::<batalha_server::host::invitation::Invitation>().is_ok()
    );
    assert!(log[1].starts_with("The relay cannot be reached"), "{log:?}");
}
