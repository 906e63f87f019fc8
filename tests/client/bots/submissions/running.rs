//! Building and running what was handed in.

use super::{BOT, C, FIRST, Home, JAVA, after};
use crate::skip::has;
use crate::support::{Client, PYTHON, server};

#[test]
fn java_compiles_with_packages_under_any_file_name_and_in_windows_1252() {
    let packaged = format!(
        "package br.escola; // void main(\n{}",
        JAVA.replace("Scanner input", "new Util(); Scanner input")
    );
    let Some(home) = Home::with(&[
        ("class/tarefa-ana/src/main/java/br/escola/Starter.java", packaged.as_bytes()),
        (
            "class/tarefa-ana/src/main/java/br/escola/Util.java",
            b"package br.escola; class Util { int a\xe7\xe3o; }",
        ),
        ("class/tarefa-ana/src/test/java/StarterTest.java", b"import org.junit.Test; class StarterTest {}"),
        ("class/tarefa-ana/old/Util.java", b"package br.escola; class Util { unfinished"),
        ("class/tarefa-ana/gradlew", b"#!/bin/sh"),
        ("class/reisbia_LATE_4711_99_Starter-1.java", format!("\u{feff}{JAVA}").as_bytes()),
        ("class/caio/Starter.java", JAVA.replace("input.hasNextLine", "inptu.hasNextLine").as_bytes()),
        ("class/davi/Util.java", b"class Util { String s = \"void main(\"; }"),
    ])
    .filter(|_| has("javac")) else {
        return;
    };
    home.checks(
        "class",
        &["reisbia", "tarefa-ana"],
        &[("caio", "Starter.java:22: error"), ("davi", "no main function")],
    );
}

#[test]
#[cfg_attr(windows, ignore = "it needs GCC, which the tests under wine lack")]
fn c_and_cpp_compile_with_their_headers_and_other_sources() {
    let using = |header: &str| format!("#include \"{header}\"\n{}", C.replace("puts(", "help(); puts("));
    let Some(home) = Home::with(&[
        ("class/ana/src/ana.cpp", using("util.h").as_bytes()),
        ("class/ana/src/util.cpp", b"void help() {}"),
        ("class/ana/include/util.h", b"void help();"),
        ("class/bia/bia.c", using("util.c").as_bytes()),
        ("class/bia/util.c", b"void help(void) { int class; }"),
        ("class/caio.c", b"void help(void); int main() { help(); }"),
        ("own/davi.c", using("util.h").as_bytes()),
        ("own/util.h", b"void help(void);"),
        ("own/util.c", b"void help(void) {}"),
        ("own/unrelated.c", b"not C"),
    ])
    .filter(|_| has("g++")) else {
        return;
    };
    home.checks("class own/davi.c", &["ana", "bia", "davi"], &[("caio", "help")]);
}

#[test]
fn each_reason_tells_its_author_what_to_mend() {
    let Some(home) = Home::with(&[
        ("class/ana/one.py", BOT),
        ("class/ana/two.py", BOT),
        ("class/bia.py", b"print(1 / 0)"),
        ("class/caio.rar", b"Rar!"),
        ("class/davi.zip", b"not a zip"),
        ("class/eva.py", FIRST.replace("[1, 2,", "[0, 2,").as_bytes()),
        ("class/gil/.git/config", b""),
        ("class/notes.pdf", b""),
    ]) else {
        return;
    };
    let reasons = [
        ("ana", "several programs: one.py, two.py"),
        ("bia", "File \"bia.py\", line 1"),
        ("caio", "only caio.rar"),
        ("davi", "davi.zip is damaged"),
        ("eva", "counted from 1"),
        ("gil", "empty"),
        ("Typed", "no answer"),
    ];
    home.checks("class easy Typed=exit", &["easy"], &reasons);
    home.run("contest class easy --check").shows(&[
        "Ready to play: 1",
        "easy",
        "Left out: 6",
        "bia",
        "ZeroDivisionError",
    ]);
    home.run("contest class/davi.zip --check").fails_with(&["davi.zip is damaged"]);
}

#[test]
fn a_bot_plays_again_only_if_what_it_runs_has_changed() {
    let importing = after("import lib.util; WEIGHTS = 'data/weights.txt'");
    let Some(home) = Home::with(&[("ana/bot.py", &importing), ("ana/lib/util.py", b"")]) else { return };
    for bot in ["Ana=ana", &format!("Ana={PYTHON} -B ana/bot.py")] {
        let plays = || {
            let mut command = std::process::Command::new(crate::support::PROGRAM);
            command.args(["contest", bot]);
            let args = "easy --games 2 --seed 1 --move-ms 15000 --json --lang en --out ana/out";
            // A command may not read the home folder.
            command.args(args.split(' ')).env("HOME", home.0.path().join("home")).current_dir(home.0.path());
            !Client::spawn(command).finish().shows(&[]).errors.contains("played already")
        };
        assert_eq!([plays(), plays()], [true, false], "{bot}");
        home.write("ana/report.pdf", bot);
        assert!(!plays(), "{bot}");
        home.write("ana/lib/util.py", format!("# {bot}"));
        assert!(plays(), "{bot}");
        home.write("ana/data/weights.txt", bot);
        assert!(plays(), "{bot}");
    }
}

#[test]
fn a_folder_plays_on_a_server_even_if_it_knows_only_glori() {
    let racer = "import json, sys\nfor m in map(json.loads, sys.stdin):\n    if m.get('kind'):\n        assert m['kind'] == 'roll'\n        print('{\"type\":\"roll\"}')";
    let Some(home) =
        Home::with(&[("ana/bot.py", racer.as_bytes()), ("ana/util.py", b""), ("bia/a.txt", b"")])
    else {
        return;
    };
    let (_server, address) = server(&[]);
    let _other = Client::start(&format!("bot {address} --game glori"));
    home.run(&format!("bot {address} --game glori --json --run ana")).shows(&["\"ana\"", "finished"]);
    home.run("solo --against bia").fails_with(&["bia: There is no program, only a.txt"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_contest_that_is_stopped_before_its_first_battle_says_so_and_fails() {
    let waiting = b"import time; print(1, file=open('started', 'w'), flush=True); time.sleep(60)";
    let Some(home) = Home::with(&[("ana.py", waiting)]) else { return };
    for args in ["ana.py --check", "ana.py easy", "--compare ana.py easy normal"] {
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        command.env("TMPDIR", home.0.path());
        let args = format!("contest {args} --move-ms 25000 --lang en");
        let mut contest = Client::spawn_in(home.0.path(), command, &args);
        crate::bots::confinement::line_written_under(home.0.path(), "started");
        contest.signal("INT");
        contest.finish().fails_with(&["Stopped before"]);
    }
}

#[test]
#[cfg(unix)]
fn a_named_source_is_a_submission_even_if_it_is_executable() {
    let nosy = after("open('class/bia.py')");
    let Some(home) = Home::with(&[("class/ana.py", &nosy), ("class/bia.py", BOT)]) else { return };
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(home.0.path().join("class/ana.py"), executable).unwrap();
    home.checks("Ana=class/ana.py", &[], &[("Ana", "FileNotFoundError")]);
}
