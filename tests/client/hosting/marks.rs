//! `export marks`.

use std::fs;
use std::process::Command;

use batalha_server::Server;
use batalha_server::class::ChosenClass;
use calamine::Data;
use tempfile::TempDir;

use crate::hosting::exports::cells;
use crate::support::{Client, Finished, PROGRAM, server, server_with};

const LIST: &str = "Matrícula;Nome\n0042;Zélia Prado\n0007;Ana Lima\n";
const MARKS: &str = "\u{FEFF}Matrícula;Nome completo;Nome;Dias de presença;Batalhas;Vitórias;Pontos;Rating\r\n\
    0042;Zélia Prado;Zélia;0;0;0;0;\r\n0007;Ana Lima;Ana;0;0;0;0;\r\n";

/// A server for the class `turma`, which is kept in the data folder `escola`.
struct Lesson {
    server: Server,
    home: TempDir,
}

impl Lesson {
    fn new() -> Lesson {
        let home = TempDir::new().unwrap();
        let list = home.path().join("turma.csv");
        fs::write(&list, LIST).unwrap();
        let class = ChosenClass::find(&home.path().join("escola"), &list).unwrap();
        let (server, _) =
            server_with(|config| (config.data, config.class) = (Some(class.folder()), Some(class)));
        Lesson { server, home }
    }

    fn run(&self, args: &str) -> Finished {
        self.run_by(Command::new(PROGRAM), args)
    }

    fn run_by(&self, command: Command, args: &str) -> Finished {
        let args = args.replace("ADDRESS", &self.server.address().to_string());
        Client::spawn_in(self.home.path(), command, &args.replace("CLASS", "--data escola --class turma"))
            .finish()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.home.path().join(name)).unwrap()
    }
}

#[test]
fn the_marks_are_the_same_from_the_class_and_from_its_server() {
    let lesson = Lesson::new();
    for ending in ["csv", "xlsx"] {
        lesson.run(&format!("export marks CLASS --output a.{ending}")).shows(&["Linhas: 2."]);
        lesson.run(&format!("export marks ADDRESS CLASS --output b.{ending}")).shows(&["Linhas: 2."]);
        assert_eq!(lesson.read(&format!("a.{ending}")), lesson.read(&format!("b.{ending}")));
    }
    assert_eq!(lesson.read("a.csv"), MARKS.as_bytes());
    let rows = cells(&lesson.home.path().join("a.xlsx"));
    assert_eq!(rows[1][..4], ["0042".into(), "Zélia Prado".into(), "Zélia".into(), Data::Float(0.0)]);
}

#[test]
fn a_server_gives_the_marks_only_for_its_host_key() {
    let lesson = Lesson::new();
    let with_key = |key: &str, args: &str| {
        let mut command = Command::new(PROGRAM);
        command.env("BATALHA_HOST_KEY", key);
        lesson.run_by(command, args)
    };
    let args = "export marks ADDRESS --output out.csv";
    lesson.run(args).fails_with(&["Falta a chave"]);
    with_key("a key of another server", args).fails_with(&["não é a chave"]);
    assert!(!lesson.home.path().join("out.csv").exists());
    with_key(lesson.server.host_key(), args).shows(&["Linhas: 2."]);
    // The class's door is shut to a visitor, whatever the sheet.
    with_key(lesson.server.host_key(), "export ranking ADDRESS --output ranking.csv").shows(&["Linhas: 0."]);

    let (other, address) = server(&[]);
    let args = format!("export marks {address} --output out.csv");
    lesson.run(&format!("{args} CLASS")).fails_with(&["Falta a chave"]);
    with_key(other.host_key(), &args).fails_with(&["Só uma turma tem notas", "--class"]);
}

#[test]
fn marks_replace_earlier_marks_with_any_tournaments_but_never_a_teachers_own() {
    let lesson = Lesson::new();
    let file = lesson.home.path().join("out.csv");
    let with = |headings: &str, cells: &str| {
        MARKS.replace("Rating\r", &format!("Rating;{headings}\r")).replace("0;\r", &format!("0;;{cells}\r"))
    };
    lesson.run("export marks CLASS --output out.csv --lang en").shows(&[]);
    let english = String::from_utf8(lesson.read("out.csv")).unwrap();
    for earlier in [english, with("Posição em Taça (#1);\"Posição em A, B (#2) (#3)\"", "2;")] {
        fs::write(&file, earlier).unwrap();
        lesson.run("export marks CLASS --output out.csv").shows(&[]);
        assert_eq!(lesson.read("out.csv"), MARKS.as_bytes());
    }
    for own in [
        with("Nota", "10"),
        with("Nota", ""),
        with("Posição em Taça (#1);Nota em Taça (#1)", "2;8"),
        with("Posição em Taça (#1);Posição em Taça (#1)", "2;8"),
        with("Posição em Taça (#1);Posição em sala", "2;8"),
        with("Posição em Taça (#1)", "faltou"),
        MARKS.replacen("0;\r", "0;;10\r", 1),
        format!("{MARKS};Média;;0;0;0;0;\r\n"),
        format!("{MARKS}0099;Novo Aluno;Novo;;;;;\r\n"),
        LIST.to_owned(),
    ] {
        fs::write(&file, &own).unwrap();
        lesson.run("export marks CLASS --output out.csv").fails_with(&["out.csv", "--force"]);
        assert_eq!(lesson.read("out.csv"), own.as_bytes());
    }
}

#[test]
#[cfg(unix)]
fn new_marks_are_their_owners_alone_until_the_owner_shares_them() {
    use std::os::unix::fs::PermissionsExt;
    let lesson = Lesson::new();
    let file = lesson.home.path().join("out.xlsx");
    let mode_after_export = || {
        lesson.run("export marks CLASS --output out.xlsx").shows(&[]);
        file.metadata().unwrap().permissions().mode() & 0o777
    };
    assert_eq!(mode_after_export(), 0o600);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(mode_after_export(), 0o640);
}
