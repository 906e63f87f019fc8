//! `class`, `cards`, and `--class` on the other commands.

use std::fs;

use batalha_server::Server;
use batalha_server::class::ChosenClass;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Finished, server_with};

const LIST: &str = "Matrícula;Nome\n0007;LIA DE MOURA\n0012;Lia <b>Sá</b>\n;=Théo Prado\n";

/// A home folder that has the list as `2a.csv`.
struct Teacher(TempDir);

impl Teacher {
    fn new() -> Teacher {
        let teacher = Teacher(TempDir::new().unwrap());
        teacher.writes("2a.csv", LIST);
        teacher
    }

    fn writes(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn reads(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    /// With `school` as the data folder.
    fn runs(&self, args: &str) -> Finished {
        Client::start_in(self.0.path(), &format!("{args} --data school")).finish()
    }

    fn serves(&self) -> (Server, String) {
        let class = ChosenClass::find(&self.0.path().join("school"), &self.0.path().join("2a.csv")).unwrap();
        server_with(|config| (config.data, config.class) = (Some(class.folder()), Some(class)))
    }

    fn cards(&self, class: &str) -> Vec<String> {
        self.runs(&format!("cards --class {class} --output cards.csv")).shows(&["cards.csv"]);
        self.reads("cards.csv")
            .lines()
            .skip(1)
            .map(|row| row.rsplit(';').next().unwrap().to_owned())
            .collect()
    }
}

#[test]
fn class_shows_how_a_list_is_read_and_stores_nothing() {
    let teacher = Teacher::new();
    teacher.runs("class 2a.csv").shows(&[
        "Joga como",
        "0007",
        "Lia de Moura",
        "Lia Moura",
        "Alunos de 2a: 3",
    ]);
    let shown: Value = serde_json::from_str(&teacher.runs("class 2a.csv --json").output).unwrap();
    assert_eq!(shown["students"][0], json!({"id": "0007", "full_name": "Lia de Moura", "name": "Lia Moura"}));
    assert_eq!(shown["students"][2]["id"], Value::Null);
    teacher.runs("class").shows(&["Ainda não há turmas"]);
    assert!(!teacher.0.path().join("school").exists());
    teacher.writes("bad.csv", "Nome;RA\nLia;7\nBia;7\n");
    teacher.runs("class bad.csv").fails_with(&["bad.csv", "linhas 2 e 3"]);
}

#[test]
fn class_lists_the_classes_and_shows_what_a_later_list_would_do() {
    let teacher = Teacher::new();
    teacher.cards("2a.csv");
    teacher.runs("class").shows(&["Turma", "2a", "3"]);
    teacher.runs("class --json").shows(&[r#"{"classes":[{"name":"2a","students":3}]}"#]);
    teacher.writes("2a.csv", "Lia de Moura\n");
    assert!(teacher.runs("class 2a.csv").shows(&["Lia Moura"]).errors.contains("--accept-list"));
    teacher.runs("class 2A").shows(&["Alunos de 2a: 3"]);
    teacher.runs("cards --class 2a.csv --output cards.csv").fails_with(&["2 dos 3", "--accept-list"]);
    assert_eq!(teacher.cards("2a.csv --accept-list").len(), 1);
}

#[test]
fn cards_are_the_same_before_the_first_lesson_and_during_it() {
    let teacher = Teacher::new();
    let cards = teacher.cards("2a.csv");
    let [first, _, last] = &cards[..] else { panic!("{cards:?}") };
    let text = teacher.reads("cards.csv");
    assert!(
        text.contains(&format!("Matrícula;Nome completo;Nome;Cartão\r\n0007;Lia de Moura;Lia Moura;{first}"))
    );
    assert!(text.contains(&format!("\n;'=Théo Prado;'=Théo;{last}")), "{text}");
    let _server = teacher.serves();
    assert_eq!([teacher.cards("2a"), teacher.cards("2a.csv")], [&cards[..], &cards[..]]);
    teacher.writes("2a.csv", &format!("{LIST}0020;Bia Nunes\n"));
    teacher
        .runs("cards --class 2a.csv --output cards.csv")
        .fails_with(&["um servidor está usando a turma 2a"]);
}

#[test]
fn the_page_of_cards_is_private_and_keeps_names_as_text() {
    let teacher = Teacher::new();
    let cards = teacher.cards("2a.csv");
    for (lang, words) in [("pt", "Você joga como"), ("en", "You play as")] {
        teacher
            .runs(&format!("cards --class 2a --output cards.html --lang {lang}"))
            .shows(&["cards.html: 3"]);
        let page = teacher.reads("cards.html");
        assert!(page.contains(words) && page.contains("Lia &lt;b&gt;Sá") && !page.contains("http:"));
        assert!(cards.iter().all(|card| page.contains(card)));
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(teacher.0.path().join("cards.html").metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn cards_replace_no_file_of_another_kind_and_then_make_no_class() {
    let teacher = Teacher::new();
    teacher.writes("notes.html", "<p>Aula 1</p>");
    teacher.runs("cards --class 2a.csv --output 2a.csv").fails_with(&["--force"]);
    teacher.runs("cards --class 2a.csv --output notes.html").fails_with(&["--force"]);
    teacher.runs("cards --class 2a.csv --output cards.pdf").fails_with(&[".html"]);
    teacher.runs("cards --output cards.html").fails_with(&["--class", "Ainda não há turmas"]);
    assert_eq!([teacher.reads("2a.csv"), teacher.reads("notes.html")], [LIST, "<p>Aula 1</p>"]);
    teacher.runs("cards --class 2a.csv --output notes.html --force").shows(&["notes.html"]);
}

#[test]
fn export_and_admin_find_a_class_but_never_make_one() {
    let teacher = Teacher::new();
    teacher.runs("export ranking --class 2a.csv --output out.csv").fails_with(&["ainda não foi criada"]);
    let (_server, address) = teacher.serves();
    teacher.runs("export ranking --class 2b --output out.csv").fails_with(&["As turmas são: 2a"]);
    teacher.runs("export ranking --class 2A --output out.csv").shows(&["out.csv"]);
    teacher.runs(&format!("admin {address} players --class 2a")).shows(&[]);
}

#[test]
fn a_script_can_name_a_list_beside_it() {
    let teacher = Teacher::new();
    let refused =
        "ivo > {\"type\":\"hello\",\"name\":\"Ivo\"}\nivo < {\"type\":\"error\",\"code\":\"not_in_class\"}\n";
    teacher.writes("door.batalha", &format!("server --class 2a.csv\n{refused}"));
    Client::start(&format!("test {}", teacher.0.path().join("door.batalha").display())).finish().shows(&[]);
}
