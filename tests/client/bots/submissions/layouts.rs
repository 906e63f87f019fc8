//! Which files make up each student's bot.

use super::{BOT, C, FIRST, Files, Home, after, patched, zip};
use crate::skip::has;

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
