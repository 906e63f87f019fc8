//! From a teacher's file to a stored class.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use batalha_server::ServerError;
use batalha_server::class::enrolment::{self, Roll};
use batalha_server::class::{ChosenClass, Student, names_in};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Folder, Host, Program};

/// LibreOffice saved both. They have a cover, a hidden sheet, a title, a comment, and a 7 that is shown as 0007.
const XLSX: &[u8] = include_bytes!("../fixtures/class-lists/diary.xlsx");
const ODS: &[u8] = include_bytes!("../fixtures/class-lists/diary.ods");
const THREE: &str = "Matrícula;Nome\n0007;Lia de Moura\n0012;Théo Prado\n0013;Cauê dos Reis\n";

/// A data folder, with the teacher's files in it too.
struct School(Folder);

impl School {
    fn new() -> School {
        School(Folder::new())
    }

    fn path(&self) -> &Path {
        self.0.path().as_ref()
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let file = self.path().join(name);
        fs::write(&file, contents).unwrap();
        file.to_str().unwrap().to_owned()
    }

    fn class(&self, name: &str, contents: impl AsRef<[u8]>) -> ChosenClass {
        ChosenClass::find(self.path(), &PathBuf::from(self.file(name, contents))).unwrap()
    }

    fn enrol(&self, list: &str) -> Result<Roll, ServerError> {
        enrolment::enrol(&self.class("2a.csv", list))
    }

    fn insist(&self, name: &str, list: &str) -> Roll {
        enrolment::enrol(&ChosenClass { accepts_any_list: true, ..self.class(name, list) }).unwrap()
    }

    fn stored(&self) -> Vec<Student> {
        enrolment::stored(&ChosenClass::find(self.path(), "2a".as_ref()).unwrap()).unwrap().students
    }
}

fn read(list: impl AsRef<[u8]>) -> Result<Roll, ServerError> {
    enrolment::preview(&School::new().class("list", list))
}

/// Each student's number and full name.
#[track_caller]
fn rows(list: impl AsRef<[u8]>) -> Vec<String> {
    let row = |student: Student| format!("{} {}", student.id.as_deref().unwrap_or("-"), student.full_name);
    read(list).unwrap().students.into_iter().map(row).collect()
}

#[track_caller]
fn names(roll: Result<Roll, ServerError>) -> Vec<String> {
    roll.unwrap().students.iter().map(|student| student.name.to_string()).collect()
}

fn notices(roll: &Roll) -> String {
    roll.notices.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(outcome: Result<Roll, ServerError>, cause: &str) {
    let said = outcome.err().unwrap_or_else(|| panic!("not refused for {cause:?}")).to_string();
    assert!(said.contains(cause), "{said}");
}

/// The `workbook`, with `old` replaced in the part whose name ends in `part`.
fn edited(workbook: &[u8], part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let name = String::from_utf8(file.name_raw().to_vec()).unwrap();
        if name.ends_with(part) {
            let mut text = String::new();
            file.read_to_string(&mut text).unwrap();
            assert!(text.contains(old));
            copy.start_file(name, SimpleFileOptions::default()).unwrap();
            copy.write_all(text.replace(old, new).as_bytes()).unwrap();
        } else {
            copy.raw_copy_file(file).unwrap();
        }
    }
    copy.finish().unwrap().into_inner()
}

#[test]
fn what_school_systems_export_is_read() {
    let moodle = "\u{FEFF}Nome,Sobrenome,\"Número de identificação\",Grupos\nLia,\"de Moura\",0007,\nThéo,Prado,0012,B\n";
    let canvas = "Student,ID,SIS User ID,Quiz (1)\n,,,Manual Posting\n    Points Possible,,,10\n\
        \"de Moura, Lia\",501,0007,8\n\"Prado, Théo\",502,0012,\n\"Student, Test\",599,,\n";
    let sigaa = ";PLANILHA DE NOTAS\n;;\n;Matrícula;Nome;Sit.\n;0007;LIA DE MOURA;\n;Matrícula;Nome;Sit.\n\
        ;0012;THÉO PRADO;APR;\n;Total;2\n";
    let with_tabs =
        "sep=\t\r\nALUNO(A)\tra\r\nLia  de\u{A0}Moura\t0007\r\n\t\r\nThe\u{301}o Prado\u{200B}\t0012\r\n";
    let in_utf_16: Vec<u8> =
        format!("\u{FEFF}{with_tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let in_windows_1252 = b"#;Matr\xEDcula;Discente\r\n1;0007;LIA DE MOURA\r\n2;0012;TH\xC9O PRADO\r\n";
    for list in [moodle.as_bytes(), canvas.as_bytes(), sigaa.as_bytes(), &in_utf_16, in_windows_1252] {
        assert_eq!(rows(list), ["0007 Lia de Moura", "0012 Théo Prado"]);
    }
}

#[test]
fn a_list_needs_no_numbers_and_no_header() {
    let classroom = "Last Name,First Name,Email Address,Essay\nDate,,,Sep 1\nPoints,,,100\n\
        de Moura,Lia,lia@example.org,88\nPrado,Théo,theo@example.org,\n";
    for list in [
        classroom,
        "Lia de Moura\n\nThéo Prado",
        "de Moura, Lia\n\"Prado, Théo\",,\n",
        "Nome\nde Moura, Lia\nThéo Prado\n",
        "1. Lia de Moura\n2 - Théo Prado\n",
    ] {
        assert_eq!(rows(list), ["- Lia de Moura", "- Théo Prado"], "{list}");
    }
}

#[test]
fn a_remark_among_the_names_is_left_out_and_the_host_is_told() {
    let roll = read("Turma: 2A\nLia\nTotal de alunos\n").unwrap();
    assert_eq!((roll.students.len(), notices(&roll).contains("not names: 1, 3.")), (1, true));
}

#[test]
fn a_name_is_put_in_order_and_taken_out_of_capitals() {
    for (written, shown) in [
        ("MARIA-LUÍSA D'ÁVILA E SOUZA II", "Maria-Luísa D'Ávila e Souza II"),
        ("DI CAVALCANTI", "Di Cavalcanti"),
        ("Rui McDonald DA COSTA", "Rui McDonald DA COSTA"),
        ("Rui Prado, Jr.", "Rui Prado Jr."),
        ("Prado, Jr., Rui", "Rui Prado Jr."),
        ("Neto, Rui", "Rui Neto"),
    ] {
        assert_eq!(rows(written), [format!("- {shown}")]);
    }
    assert_eq!(rows("Nome,Sobrenome\nAluno,01\n"), ["- Aluno 01"]);
}

#[test]
fn only_a_count_or_a_bullet_is_taken_off_the_front_of_a_name() {
    for written in ["=1+1 Lima", "-1 Lima", "+55 Lima", "@ Lima", "🙂 Lima"] {
        assert_eq!(rows(written), [format!("- {written}")]);
    }
    for written in ["3) Lima", "03 – Lima", "• Lima", "- Lima", "001.234-5 Lima"] {
        assert_eq!(rows(written), ["- Lima"]);
    }
}

#[test]
fn names_that_only_sound_alike_are_two_names() {
    assert_eq!(names(read("王伟\n王薇\n")), ["王伟", "王薇"]);
}

#[test]
fn a_workbook_is_read_as_it_is_shown_whatever_its_name() {
    for workbook in [XLSX, ODS] {
        assert_eq!(
            rows(workbook),
            ["0007 Lia de Moura", "0012 Lia D'Ávila", "202612345678 Cauê dos Reis Filho"]
        );
        assert_eq!(notices(&read(workbook).unwrap()), "Only the sheet Alunos was read.");
    }
    assert_refused(read(edited(XLSX, "sharedStrings.xml", ">0012<", ">0007<")), "rows 5 and 6 have");
    assert_refused(read(edited(ODS, "content.xml", ">0012<", ">0007<")), "rows 5 and 6 have");
}

#[test]
fn a_bad_list_is_refused_with_its_row_and_no_cell_is_quoted() {
    let long_name = format!("Lia {}", "a".repeat(97));
    let long_number = format!("Nome;RA\nLia;{}", "7".repeat(41));
    for (list, cause) in [
        ("Nome;RA\nLia;7\n\nThéo;7\n", "rows 2 and 4 have the same number"),
        ("Lia Sá\nThéo\nLIA SA\n", "rows 1 and 3 have the same name"),
        ("Participante;Turma\nLia;A\n", "row 1: it has more than one column"),
        ("Théo\nLia,0007\n", "row 2: it has more than one column"),
        ("Matrícula;Pessoa\n7;Lia\n", "row 1: the header has no column of names"),
        ("Nome;RA;Nome\nLia;7;Lia\n", "row 1: columns A and C"),
        ("Nome,RA,Grupo\nMoura, Lia,7,\n", "row 2: it has more cells"),
        ("Nome,RA\n\"Lia,7\nThéo,8\n", "row 2, column A: a quotation mark"),
        ("RA;Nome\n7;Lia\u{1B}[2J\n", "row 2, column B: the cell holds a line break or another control"),
        ("RA;Nome\n7;Lia S\u{FFFD}\n", "row 2, column B: the cell holds a damaged"),
        ("RA;Nome\n7;#N/A\n", "row 2, column B: this is not a name"),
        ("RA;Nome\n7;8\n", "row 2, column B: this is not a name"),
        ("lia@example.org\n", "row 1, column A: this is not a name"),
        ("Lia, Théo, Cauê\n", "row 1, column A: this is not a name"),
        ("RA;Nome\n2,03E+11;Lia\n", "row 2, column A: a spreadsheet has rounded"),
        (&long_name, "row 1, column A: the cell has more than 100"),
        (&long_number, "row 2, column B: the cell has more than 40"),
        ("Nome;RA\n;7\n", "no students"),
        ("", "no students"),
    ] {
        assert_refused(read(list), cause);
        assert!(!read(list).err().unwrap().to_string().contains("Lia"));
    }
}

#[test]
fn a_file_of_another_kind_is_refused_with_the_cure() {
    assert_refused(read(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "old .xls format");
    assert_refused(read("<html>\n<table>\n<tr><td>Lia</td></tr>"), "it is HTML");
    assert_refused(read("%PDF-1.7\nLia\n"), "copy the names");
    assert_refused(read("[\"Lia\"]"), "it is JSON");
    assert_refused(read(b"L\0i\0a\0"), "it is not text");
    assert_refused(read(&XLSX[..5000]), "the workbook is damaged");
    assert_refused(read(edited(ODS, "mimetype", "spreadsheet", "text")), "copy the names");
}

#[test]
fn a_list_has_at_most_500_students_in_1_mib() {
    let list = |count| (1..=count).map(|number| format!("Aluno {number}\n")).collect::<String>();
    assert_eq!(rows(list(500)).len(), 500);
    assert_refused(read(list(501)), "row 501: a class has at most 500");
    assert_refused(read(list(1) + &" ".repeat(1 << 20)), "larger than 1 MiB");
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let spaces = " ".repeat(17 << 20) + "</sst>";
    let far_cell = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let long_format = edited(XLSX, "styles.xml", "\"0000\"", &format!("\"{}\"", "0".repeat(1 << 20)));
    let many_styles = r#"<xf numFmtId="165"/>"#.repeat(100) + "</cellXfs>";
    let repeated = r#"<table:table-row table:number-rows-repeated="1048576">
        <table:table-cell table:number-columns-repeated="16384"><text:p>x</text:p></table:table-cell>
        </table:table-row></table:table>"#;
    assert_refused(read(edited(XLSX, "sharedStrings.xml", "</sst>", &spaces)), "unpacks to more than 16 MiB");
    assert_refused(read(edited(&long_format, "styles.xml", "</cellXfs>", &many_styles)), "unpacks to more");
    assert_refused(
        read(edited(XLSX, "sheet3.xml", "</sheetData>", far_cell)),
        "row 1048576: the sheet is too large",
    );
    assert_refused(read(edited(ODS, "content.xml", "</table:table>", repeated)), "the sheet is too large");
    assert_eq!(rows(edited(ODS, "content.xml", "</table:table>", &repeated.replace(">x<", "><"))).len(), 3);
}

#[test]
fn a_playing_name_is_the_first_name_unless_students_share_it() {
    let list = "Théo Prado\nRui da Costa Júnior\nRui de Neto\nLia Alves Sá\nLia Dias Sá\nLia Sá\nLuís Reis\nLuis Paz\n\
        Maximiliano Vasconcelos-Albuquerque\nMaximiliano Vasconcelos-Almeida\n";
    let expected = "Théo, Rui Costa, Rui Neto, Lia Sá 2, Lia Sá 3, Lia Sá, Luís Reis, Luis Paz, \
        Maximiliano Vasconcelos-, Maximiliano Vasconcelo 2";
    assert_eq!(names(read(list)).join(", "), expected);
}

#[test]
fn a_later_namesake_takes_neither_a_classmates_name_nor_that_of_one_who_left() {
    let school = School::new();
    school.enrol(THREE).unwrap();
    let later = THREE.replace("0012;Théo Prado", "0020;Lia Nunes\n0021;Théo Braga");
    let roll = school.enrol(&later).unwrap();
    assert!(
        notices(&roll)
            .contains("Added to the class: Lia Nunes, Théo Braga. Students no longer on the list: 1.")
    );
    assert_eq!(names(Ok(roll)), ["Lia", "Lia Nunes", "Théo Braga", "Cauê"]);
}

#[test]
fn a_student_stays_the_same_however_the_list_changes() {
    let school = School::new();
    let first = school.enrol("Lia de Moura\nThéo Prado\nCauê dos Reis\n").unwrap().students;
    for later in [
        THREE,
        "CAUE DOS REIS\nTHEO PRADO\nLIA DE MOURA\n",
        "RA;Nome\n7;Lia de Moura\n12;Théo Prado\n13;Cauê dos Reis\n",
        "RA;Nome\n7;Liah de Moura\n12;Théo Prado Lins\n",
        "Liah de Moura\nThéo Prado Lins\nCauê dos Reis\n",
    ] {
        for student in school.enrol(later).unwrap().students {
            let before = first.iter().find(|before| before.name == student.name).expect(later);
            assert!(before.card == student.card && student.id.is_some(), "{later}");
            assert_eq!(before.full_name[..2], student.full_name[..2]);
        }
    }
    assert_eq!(school.stored().len(), 3);
}

#[test]
fn two_numbers_are_two_people_and_namesakes_are_never_guessed_at() {
    let school = School::new();
    school.enrol(THREE).unwrap();
    assert_eq!(names(school.enrol(&THREE.replace("0007", "0099"))), ["Lia Moura", "Théo", "Cauê"]);
    let both = format!("{THREE}0099;Lia de Moura\n");
    assert_eq!(names(school.enrol(&both)), ["Lia", "Théo", "Cauê", "Lia Moura"]);
    assert_refused(school.enrol("Théo Prado\nLia de Moura\nCauê dos Reis\n"), "row 2: more than one student");
}

#[test]
fn the_host_is_told_whenever_a_number_may_have_gone_to_somebody_else() {
    let school = School::new();
    let list = format!("{THREE}0020;Lia Nunes\n");
    school.enrol(&list).unwrap();
    let swapped = list.replace("0007", "x").replace("0020", "0007").replace('x', "0020");
    for roll in [enrolment::preview(&school.class("2a.csv", &swapped)), school.enrol(&swapped)] {
        assert!(notices(&roll.unwrap()).ends_with("same person: Lia Nunes, Lia Moura."));
    }
    school.enrol(&swapped.replace("0012;Théo Prado\n", "")).unwrap();
    let reused = school.enrol(&swapped.replace("Théo Prado", "Gil Melo")).unwrap();
    assert!(notices(&reused).ends_with("same person: Théo."));
}

#[test]
fn a_list_that_drops_over_half_is_taken_only_if_the_host_insists() {
    let school = School::new();
    let before = school.enrol("RA;Nome\n1;Lia Sá\n2;Théo Paz\n3;Cauê Reis\n4;Bia Luz\n").unwrap().students;
    assert_refused(school.enrol("Lia Sá\n"), "lacks 3 of the 4 students of 2a");
    // Another class, which is numbered from 1 too.
    assert_refused(
        school.enrol("RA;Nome\n1;Ivo Dias\n2;Eva Lins\n3;Gil Melo\n4;Noa Rios\n"),
        "--accept-list",
    );
    assert!(school.stored() == before);
    assert_eq!(names(school.enrol("Lia Sá\nBia Luz\n")), ["Lia", "Bia"]);
    assert_eq!(names(Ok(school.insist("2a.csv", "Ivo Dias\n"))), ["Ivo"]);
}

#[test]
fn a_second_download_makes_no_new_class_unless_the_host_insists() {
    let school = School::new();
    school.enrol(THREE).unwrap();
    assert_refused(
        enrolment::enrol(&school.class("2a (1).csv", THREE)),
        "3 of its 3 students are in the class 2a",
    );
    assert!(!school.path().join("classes/2a (1)").exists());
    let with_the_same_numbers = "RA;Nome\n0007;Ivo Dias\n0012;Eva Lins\n";
    enrolment::enrol(&school.class("2b.csv", with_the_same_numbers)).unwrap();
    school.insist("Lab.csv", THREE);
    enrolment::enrol(&school.class("LAB.txt", THREE)).unwrap();
    assert_eq!(names_in(school.path()), ["2a", "2b", "Lab"]);
}

#[test]
fn a_server_applies_its_list_and_logs_nothing_private() {
    let school = School::new();
    let first = school.enrol(THREE).unwrap().students;
    let file = school.file("2a.csv", THREE.replace("0012;Théo Prado", "770020;Bia Nunes"));
    let mut server = school.0.serve_with(&["--class", &file]);
    let card = |student: &Student| json!({"type": "hello", "card": student.card.to_string()});
    let students = school.stored();
    server.connect().send(card(&students[1])).expect(json!({"type": "welcome", "name": "Bia"}));
    server.connect().send(card(&first[1])).expect(json!({"type": "error"}));
    let log = server.logs_until("no longer on the list: 1.");
    assert!(log.contains("Added to the class: Bia."), "{log}");
    assert!(
        ["Nunes", "Prado", "770020", &students[1].card.to_string()].iter().all(|text| !log.contains(text))
    );
}

#[test]
fn a_new_student_does_not_get_a_guests_name() {
    let school = School::new();
    let server = school.0.serve_with(&["--class", &school.file("2a.csv", THREE)]);
    let key = fs::read_to_string(school.path().join("classes/2a/host.key")).unwrap();
    let mut host = server.connect();
    host.send(json!({"type": "hello", "name": "Oak", "host_key": key})).skip_to("welcome");
    host.send(json!({"type": "settings", "guests": true})).skip_to("done");
    server.player("Bia").register();
    server.kill();
    assert_eq!(names(school.enrol(&format!("{THREE}0020;Bia Nunes\n")))[3], "Bia Nunes");
}

#[test]
fn no_server_starts_for_a_class_that_is_not_there() {
    let school = School::new();
    assert!(school.0.run(&["--class", "2a", "--lang", "en"]).complaint().contains("no classes yet"));
    school.enrol(THREE).unwrap();
    for given in ["2b", "2a.xlsx", "..", "../classes/2a", ""] {
        let exit = school.0.run(&["--class", given, "--lang", "en"]);
        assert!(
            exit.code != Some(0) && (given.is_empty() || exit.complaint().contains("The classes are: 2a"))
        );
    }
    // As a crash during a class's first start would leave it.
    fs::create_dir(school.path().join("classes/2c")).unwrap();
    school.file("classes/2c/batalha.db", "");
    assert!(school.0.run(&["--class", "2c", "--lang", "en"]).stderr.contains("not been made yet"));
    assert!(Program::run(&["--class", "2a"]).stderr.contains("--in-memory"));
    let server = school.0.serve_with(&["--class", "2A"]);
    server.connect().send(json!({"type": "hello", "name": "Ivo"})).expect_error("not_in_class");
}

#[test]
fn a_start_that_fails_or_a_backup_applies_no_list() {
    let school = School::new();
    let before = school.enrol(THREE).unwrap().students;
    let file = school.file("2a.csv", format!("{THREE}0020;Bia Nunes\n"));
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(school.0.run(&["--class", &file, "--port", &port]).complaint().contains("--port"));
    let copy = school.path().join("copy.db");
    assert_eq!(school.0.run(&["--class", &file, "--backup", copy.to_str().unwrap()]).code, Some(0));
    assert!(fs::read(copy).unwrap().windows(5).any(|bytes| bytes == b"Moura"));
    assert!(school.stored() == before);
}
