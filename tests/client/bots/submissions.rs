//! Homework as it is handed in. The students are invented.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::skip::has;
use crate::support::{Client, Finished, PYTHON, server};

const FIRST: &str = include_str!("../../../examples/starters/first.py");
const BOT: &[u8] = FIRST.as_bytes();
const JAVA: &str = include_str!("../../../examples/starters/Starter.java");
/// It answers only the first request.
const C: &str = r#"#include <stdio.h>
    int main(void) { puts("{\"type\":\"order\",\"slots\":[1,2,3,4,5,6]}"); fflush(stdout); while (getchar() != EOF); }"#;

type Files<'a> = &'a [(&'a str, &'a [u8])];

struct Home(TempDir);

impl Home {
    fn with(files: Files<'_>) -> Option<Home> {
        let home = Home(TempDir::new().unwrap());
        files.iter().for_each(|(path, bytes)| home.write(path, bytes));
        has(PYTHON).then_some(home)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn run(&self, args: &str) -> Finished {
        Client::start_in(self.0.path(), &format!("--lang en {args}")).finish()
    }

    fn contest(&self, args: &str) -> Value {
        let finished = self.run(&format!("contest --json --move-ms 15000 {args}"));
        serde_json::from_str(&finished.shows(&[]).output).unwrap()
    }

    /// Checks who is `ready`, and that each of the others is left out with some words in its reason.
    #[track_caller]
    fn checks(&self, args: &str, ready: &[&str], left_out: &[(&str, &str)]) {
        let result = self.contest(&format!("--check {args}"));
        let bots: Value = ready.iter().map(|name| json!({"name": name})).collect();
        assert_eq!(result["bots"], bots, "{result:#}");
        let others = result["left_out"].as_array().unwrap();
        assert_eq!(others.len(), left_out.len(), "{result:#}");
        for (other, (name, words)) in others.iter().zip(left_out) {
            let reason = other["reason"].as_str().unwrap();
            assert!(other["name"] == *name && reason.contains(words), "{other:#}");
            assert!(!reason.contains(std::env::temp_dir().to_str().unwrap()), "{reason}");
        }
    }
}

fn zip(files: Files<'_>) -> Vec<u8> {
    zip_with(files, |_| {})
}

fn zip_with(files: Files<'_>, more: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

/// With `to` wherever it had `from`, which is as long.
fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

/// A zip of a bot and of 70,000 bytes, which says that those are `size`.
fn zip_that_claims(size: u32) -> Vec<u8> {
    patched(zip(&[("bot.py", BOT), ("data", &[7; 70_000])]), &70_000_u32.to_le_bytes(), &size.to_le_bytes())
}

fn after(line: &str) -> Vec<u8> {
    format!("{line}\n{FIRST}").into()
}

#[test]
fn moodles_folders_are_read_with_the_names_that_each_system_writes() {
    let inner = zip(&[
        ("projeto/MAIN.py", &after("import util; open('pesos.txt')")),
        ("projeto/util.py", b""),
        ("projeto/pesos.txt", b"1"),
        ("projeto/venv/bot.py", b"1 / 0"),
        ("__MACOSX/projeto/._MAIN.py", b"\0"),
    ]);
    let download = zip(&[
        ("Ana Silva_4711_assignsubmission_file/projeto.zip", &inner),
        ("Ana Silva_4711_assignsubmission_file/report.pdf", b""),
        ("Ana Silva_4711_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Ine\u{302}s Reis_4712_assignsubmission_file_/ines.py", BOT),
        ("Jo#o Lima_4713_assignsubmission_file/bot.py", BOT),
        ("Rui Paz_4714_assignsubmission_file/report.pdf", b""),
    ]);
    let Some(home) = Home::with(&[("all.zip", &patched(download, b"Jo#o", b"Jo\xc6o"))]) else { return };
    home.checks("all.zip", &["Ana Silva", "Inês Reis", "João Lima"], &[("Rui Paz", "only report.pdf")]);
}

#[test]
fn a_students_flat_files_belong_together_in_moodle_and_canvas() {
    let importing = after("import util");
    let Some(home) = Home::with(&[
        ("moodle/Ana Silva_4711_assignsubmission_file_bot.py", &importing),
        ("moodle/Ana Silva_4711_assignsubmission_file_util.py", b""),
        ("moodle/Bia Reis_4712_assignsubmission_file_bot.py", &importing),
        ("canvas/limacaio_LATE_4713_98_bot-2.py", &importing),
        ("canvas/limacaio_LATE_4713_99_util-1.py", b""),
        ("canvas/pazrui_4714_97_work.zip", &zip(&[("rui.py", BOT)])),
    ]) else {
        return;
    };
    home.checks(
        "moodle canvas",
        &["Ana Silva", "limacaio", "pazrui"],
        &[("Bia Reis", "No module named 'util'")],
    );
}

#[test]
fn a_wrapper_is_looked_through_unless_moodle_named_it() {
    let Some(home) = Home::with(&[
        (
            "a.zip",
            &zip(&[("all/ana/bot.py", BOT), ("all/bia.py", BOT), ("all/marks.csv", b""), ("README", b"")]),
        ),
        ("b/Caio Lima_1_assignsubmission_file/bot.py", BOT),
        ("b/Caio Lima_1_assignsubmission_file/util.py", b""),
    ]) else {
        return;
    };
    home.checks("a.zip b Me=b", &["ana", "bia", "Caio Lima", "Me"], &[]);
}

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
fn a_bad_archive_costs_only_its_author() {
    let many = zip_with(&[], |zip| {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        (0..=20_000).for_each(|number| zip.start_file(number.to_string(), stored).unwrap());
    });
    let twice = zip(&[("inner.zip", &zip(&[("bot.py", BOT)]))]);
    let files: Files<'_> = &[
        ("ana.zip", &twice),
        ("bomb.zip", &zip_that_claims(513 << 20)),
        ("code.c", &vec![b';'; 17 << 20]),
        ("deep.zip", &zip(&[("more.zip", &twice)])),
        ("escape/bot.py", BOT),
        ("escape/../zoe/bot.py", b"1 / 0"),
        ("flat_1_assignsubmission_file_/../../x.py", b""),
        // Each of these two is within the limit, but both together are not.
        ("large.zip", &zip_that_claims(300 << 20)),
        ("larger.zip", &zip_that_claims(301 << 20)),
        ("liar.zip", &zip_that_claims(10)),
        ("link/bot.py", BOT),
        ("many.zip", &many),
        (&format!("tower/{}bot.py", "a/".repeat(10_000)), BOT),
        ("zoe/bot.py", BOT),
    ];
    let download = zip_with(files, |zip| {
        zip.add_symlink("link/key", "../zoe/bot.py", SimpleFileOptions::default()).unwrap()
    });
    let Some(home) = Home::with(&[("all.zip", &download)]) else { return };
    let reasons = [
        ("bomb", "512 MiB"),
        ("code", "16 MiB of code"),
        ("deep", "more than 3 .zip"),
        ("escape", "escape/../zoe/bot.py leaves"),
        ("flat", "leaves"),
        ("larger", "512 MiB"),
        ("liar", "larger than the .zip says"),
        ("link", "link/key is a link"),
        ("many", "20000 files"),
        ("tower", "32 folders"),
    ];
    home.checks("all.zip", &["ana", "large", "zoe"], &reasons);
}

#[test]
#[cfg(unix)]
fn a_link_on_disk_is_not_followed_and_a_zipped_script_runs() {
    let script = after("#!/usr/bin/env python3");
    let Some(home) = Home::with(&[
        ("class/ana/bot.py", BOT),
        ("class/bia.zip", &zip(&[("play", &script)])),
        ("secret", b""),
    ]) else {
        return;
    };
    std::os::unix::fs::symlink("../../secret", home.0.path().join("class/ana/data")).unwrap();
    home.checks("class", &["bia"], &[("ana", "data is a link")]);
}

#[test]
fn a_lone_file_has_its_modules_but_no_other_entrants_file() {
    let Some(home) = Home::with(&[
        ("class/ana.py", &after("import statistics; statistics.mean")),
        ("class/statistics.py", BOT),
        ("own/bia.py", &after("import util, os; assert sorted(os.listdir())[-2:] == ['bia.py', 'util.py']")),
        ("own/util.py", b""),
        ("own/caio.py", &after("open('weights.txt')")),
        ("own/huge.py", &vec![b'#'; 5 << 20]),
        ("own/weights.txt", b""),
    ]) else {
        return;
    };
    // If it were imported, it would answer in Ana's name.
    home.write("class/statistics.py", format!("assert __name__ == '__main__'\n{FIRST}"));
    home.checks("class", &["ana", "statistics"], &[]);
    home.checks("class/ana.py class/statistics.py", &["ana", "statistics"], &[]);
    home.checks("own/bia.py own/caio.py", &["bia"], &[("caio", "NAME=FOLDER")]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs GCC, which the tests under wine lack")]
fn a_second_word_for_a_submission_repeats_only_a_file_that_runs_as_it_is() {
    let files: Files<'_> =
        &[("class/ana.py", BOT), ("class/bia.c", C.as_bytes()), ("class/inner/caio.py", BOT)];
    let Some(home) = Home::with(files).filter(|_| has("gcc")) else { return };
    home.checks("class/ class/ana.py class/bia.c class/inner", &["ana", "ana 2", "bia", "caio"], &[]);
}

#[test]
fn a_name_that_fits_one_student_becomes_theirs() {
    let list = "Matrícula,Nome\n2024001,Ana Maria da Silva\n2024002,João Lima Júnior\n2024003,Inês Reis\n\
        2024004,Caio Paz\n2024005,Rui Alves Melo\n2024006,Rui Costa Melo\n2024007,Eva Luz\n";
    let Some(home) = Home::with(&[("list.csv", list.as_bytes())]) else { return };
    for name in
        ["2024004", "Eva Luz Prado_1_assignsubmission_file_bot", "Joao Lima_2_assignsubmission_file_bot"]
    {
        home.write(&format!("class/{name}.py"), BOT);
    }
    for name in ["caio paz v2", "rui-melo", "silvaana_3_4_bot", "tarefa-1-inesreis/bot"] {
        home.write(&format!("class/{name}.py"), BOT);
    }
    let finished = home.run("contest class easy --check --class list.csv --move-ms 15000");
    finished.shows(&[
        "Caio (Caio Paz)\n  Eva Luz Prado\n  João (João Lima Júnior)\n  Caio 2 (Caio Paz)\n  rui-melo\n",
        "Ana (Ana Maria da Silva)\n  Inês (Inês Reis)\n  easy\n",
        "Handed in nothing: 3\n  Rui Alves Melo\n  Rui Costa Melo\n  Eva Luz\n",
    ]);
    let notes = [
        "Eva Luz Prado fits nobody",
        "Caio Paz has another",
        "several students: Rui Alves Melo, Rui Costa Melo",
    ];
    assert!(
        notes.iter().all(|note| finished.errors.contains(note)) && !finished.errors.contains("easy"),
        "{finished:?}"
    );
}

#[test]
fn long_names_are_told_apart_and_a_late_namesake_takes_nobodys_name() {
    let Some(home) = Home::with(&[
        ("class/Ana Silva_20_assignsubmission_file/bot.py", BOT),
        ("class/tarefa-batalha-pokemon-biareis/bot.py", BOT),
        ("class/tarefa-batalha-pokemon-biarios/bot.py", BOT),
    ]) else {
        return;
    };
    let long = ["tarefa-bata…emon-biareis", "tarefa-bata…emon-biarios"];
    home.checks("class --out out", &["Ana Silva", long[0], long[1]], &[]);
    home.write("class/Ana Silva_10_assignsubmission_file/bot.py", BOT);
    home.checks("class --out out", &["Ana Silva 2", "Ana Silva", long[0], long[1]], &[]);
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
fn a_folder_is_never_taken_for_a_file_of_canvas() {
    let Some(home) = Home::with(&[
        ("a/ep_2026_1_ana/bot.py", BOT),
        ("a/ep_2026_1_bia/bot.py", BOT),
        ("b/turma_2026_1_noite/caio.py", BOT),
        ("b/turma_2026_1_noite/davi.py", BOT),
    ]) else {
        return;
    };
    home.checks("a b", &["ep_2026_1_ana", "ep_2026_1_bia", "caio", "davi"], &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_package_with_many_classes_costs_only_its_author() {
    let classes: String = (0..20_000).map(|number| format!("class C{number} {{}}")).collect();
    let unused = format!("package {}; {classes}", "a".repeat(1 << 20));
    let files: Files<'_> =
        &[("class/ana/Bot.java", b"void main("), ("class/ana/Util.java", unused.as_bytes())];
    let Some(home) = Home::with(files) else { return };
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"ulimit -d 1500000; exec "$0" "$@""#, crate::support::PROGRAM]);
    Client::spawn_in(home.0.path(), command, "contest Ana=class/ana easy --check --lang en")
        .finish()
        .shows(&["Ready to play: 1", "Left out: 1"]);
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
fn a_download_that_was_cut_short_is_not_taken_for_a_zip_inside_it() {
    let (mut outer, inner) = (ZipWriter::new(Cursor::new(Vec::new())), zip(&[("bot.py", BOT)]));
    for name in ["ana.zip", "bia.zip"] {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        outer.start_file(name, stored).unwrap();
        outer.write_all(&inner).unwrap();
    }
    let whole = outer.finish().unwrap().into_inner();
    let Some(home) = Home::with(&[("cut.zip", &whole[..inner.len() + 60])]) else { return };
    home.run("contest cut.zip --check").fails_with(&["cut.zip", "damaged"]);
}

#[test]
#[cfg(unix)]
fn a_named_source_is_a_submission_even_if_it_is_executable() {
    let nosy = after("open('class/bia.py')");
    let Some(home) = Home::with(&[("class/ana.py", &nosy), ("class/bia.py", BOT)]) else { return };
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(home.0.path().join("class/ana.py"), executable).unwrap();
    home.checks("Ana=class/ana.py", &[], &[("Ana", "FileNotFoundError")]);
}

#[test]
fn a_late_submission_never_moves_a_page_to_another_student() {
    let Some(home) = Home::with(&[("class/Inês.py", BOT)]) else { return };
    let page = home.0.path().join("out/students/Ines.html");
    home.contest("class easy --games 2 --out out");
    assert!(page.exists());
    home.write("class/Ines.py", BOT);
    home.contest("class easy --games 2 --out out");
    assert!(!page.exists());
    assert_eq!(fs::read_dir(page.parent().unwrap()).unwrap().count(), 3);
}
