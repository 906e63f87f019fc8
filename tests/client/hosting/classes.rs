//! A class's server, from a student's terminal and from the teacher's. It listens on loopback only.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::connection::names::{admin, all_saved, word_after};
use crate::hosting::desk::hosting;
use crate::screens::full_screen::{ESC, pick};
use crate::support::{Client, Finished, run};
use crate::terminal::Terminal;

const LIST: &str = "Matrícula,Nome\n00731,Olívia Prado de Albuquerque Quental\n00732,Rui Tavares\n";

struct Lesson {
    desk: Terminal,
    address: String,
    teachers: TempDir,
}

impl Lesson {
    fn start(list: &str, flags: &str) -> Lesson {
        let teachers = TempDir::new().unwrap();
        fs::write(teachers.path().join("sexto.csv"), list).unwrap();
        let (desk, address) = hosting(&teachers, &format!("--no-play --class sexto.csv {flags}"));
        Lesson { desk, address, teachers }
    }

    fn admin(&self, order: &str) -> Finished {
        admin(&self.teachers, &self.address, order)
    }

    fn json(&self, order: &str) -> Value {
        serde_json::from_str(&self.admin(&format!("{order} --json")).shows(&[]).output).unwrap()
    }

    fn new_card(&self, student: &str) -> String {
        self.json(&format!("new-card {student}"))["card"].as_str().unwrap().to_owned()
    }

    fn join(&self, home: &TempDir, flags: &str) -> Terminal {
        Terminal::start(home.path(), &format!("join {} {flags}", self.address))
    }
}

#[test]
fn a_card_stands_in_for_the_password_and_the_next_lesson_takes_one_enter() {
    let (lesson, home) = (Lesson::start(LIST, "--password giz"), TempDir::new().unwrap());
    let card = lesson.new_card("00731");
    let mut olivia = lesson.join(&home, "");
    olivia.draws("▸ 1 Tenho um cartão").types("\r").draws("Código do seu cartão").types("AAAA-AAAA\r");
    olivia.draws("não é desta turma").types("1").draws("Código do seu cartão");
    olivia.types(format!("{}\r", card.to_lowercase())).draws("Você é Olívia").types("0").exits();
    let saved = all_saved(&home).to_uppercase();
    assert!(saved.contains("OLÍVIA") && !saved.contains(&card) && !saved.contains(&card.replace('-', "")));
    lesson
        .join(&home, "")
        .draws("▸ 1 Entrar como Olívia")
        .types("\r")
        .draws("Você é Olívia")
        .types("0")
        .exits();

    let card = lesson.new_card("Olívia");
    lesson
        .join(&home, "")
        .draws("Entrar como Olívia")
        .types("\r")
        .draws("não vale mais")
        .sees("1 Tenho um cartão");
    let mut olivia = lesson.join(&home, &format!("--card {card}"));
    olivia.draws("Você é Olívia").types("s").draws("▸ 1 Tenho um cartão");
    assert!(!all_saved(&home).contains("Olívia"));
}

#[test]
fn the_roll_call_takes_a_full_name_or_a_number_and_neither_is_saved() {
    let (mut lesson, home) = (Lesson::start(LIST, "--password giz"), TempDir::new().unwrap());
    lesson.admin("settings --guests").shows(&["Feito"]);
    lesson.desk.draws("o abrir chamada").types("o").draws("A chamada está aberta");
    let mut rui = lesson.join(&home, "");
    rui.draws("▸ 2 Responder à chamada").types("\r").draws("matrícula").types("00739\r").draws("Senha");
    rui.types("giz\r").draws("Não deu para saber").types("2").draws("matrícula:").types("00732\r");
    rui.draws("Você é Rui");

    let mut command = std::process::Command::new(crate::support::PROGRAM);
    command.args(["join", &lesson.address, "--name", "olivia prado de albuquerque quental"]);
    Client::spawn_in(home.path(), command, "--password giz").sees("como Olívia");
    let saved = all_saved(&home).to_lowercase();
    assert_eq!(saved.matches(r#""key""#).count(), 2);
    assert!(
        ["prado", "tavares", "\"00731\"", "\"00732\"", "\"00739\""]
            .iter()
            .all(|secret| !saved.contains(secret)),
        "{saved}"
    );
}

#[test]
fn a_student_with_no_card_asks_the_host_and_a_script_can_answer() {
    let (lesson, home) = (Lesson::start(LIST, ""), TempDir::new().unwrap());
    let mut rui = lesson.join(&home, "");
    rui.draws("2 Estou sem cartão").types("2").draws("matrícula").types("Zeca\r").draws("Não deu para saber");
    let number = word_after(rui.types("2").draws("matrícula:").types("rui tavares\r"), "o seu número:");
    assert_eq!(
        lesson.json("asking").to_string(),
        format!(r#"[{{"in_use":false,"name":"Rui","number":{number}}}]"#)
    );
    lesson.admin("let-in 7").fails_with(&["Ninguém está pedindo"]);
    lesson.admin(&format!("let-in {number}")).shows(&["Feito"]);
    rui.draws("Você é Rui");
    lesson.admin("class").shows(&["Quental · 00731 · falta", "Rui Tavares · 00732 · presente", "1 de 2"]);
}

#[test]
fn the_key_that_turns_a_student_away_does_nothing_else() {
    let (mut lesson, home) = (Lesson::start(LIST, ""), TempDir::new().unwrap());
    let mut rui = lesson.join(&home, "");
    rui.draws("2 Estou sem cartão").types("2").draws("matrícula").types("rui tavares\r");
    lesson.desk.draws("z recusar").types("z");
    rui.draws("não deixou você entrar");
    assert!(!lesson.desk.screen().contains("Convidados podem entrar"));
}

#[test]
fn guests_can_be_let_in_from_the_tournaments_page() {
    let mut lesson = Lesson::start(LIST, "--tournament swiss");
    assert!(lesson.desk.screen().contains("Inscritos: 0"));
    lesson.desk.types("*").draws("Convidados podem entrar");
}

#[test]
fn onlookers_and_bots_get_in_as_somebody_of_the_class_or_are_told_why_not() {
    let (mut lesson, home) = (Lesson::start(LIST, ""), TempDir::new().unwrap());
    let address = lesson.address.clone();
    for command in ["ranking", "history", "watch", "bot", "join --name Zeca"] {
        run(&format!("{command} {address}"), "").fails_with(&["só de uma turma"]);
    }
    let card = lesson.new_card("Rui");
    let mut piped = Client::start_in(home.path(), &format!("join {address} --card {card}"));
    piped.sees("como Rui");
    lesson.desk.draws("Aqui: 1");
    assert!(!piped.kill().output.contains("--key"));
    lesson.desk.draws("Aqui: 0");
    for home in [&home, &lesson.teachers] {
        Client::start_in(home.path(), &format!("ranking {address}")).finish().shows(&["Ninguém terminou"]);
    }
    let mut menu = Terminal::start(home.path(), &format!("history {address}"));
    menu.draws("Nenhuma partida");

    lesson.desk.types("*").draws("Convidados podem entrar");
    run(&format!("ranking {address}"), "").shows(&["Ninguém terminou"]);
    let guests = TempDir::new().unwrap();
    let mut guest = lesson.join(&guests, "");
    guest
        .draws("4 Entrar como convidado")
        .types("4")
        .draws("Seu nome")
        .types("Rui\r")
        .draws("alguém da turma");
    guest.types("4").draws("Seu nome").types("Zeca\r").draws("Você é Zeca");
}

#[test]
fn forty_students_fit_the_smallest_screen_and_an_absent_one_gets_a_new_card() {
    let list: String = (1..=40).map(|number| format!("Aluno{number:02} Quental\n")).collect();
    let (mut lesson, home) = (Lesson::start(&list, ""), TempDir::new().unwrap());
    let mut present = lesson.join(&home, &format!("--card {}", lesson.new_card("Aluno07")));
    present.draws("Você é Aluno07");
    assert!(!lesson.desk.draws("Aqui: 1").screen().contains("Quental"));
    let screen = lesson.desk.types("j").draws("Presentes: 1 de 40").screen();
    assert!((1..=40).all(|number| screen.contains(&format!("Aluno{number:02}"))), "{screen}");
    assert!(screen.contains("✓ Aluno07") && screen.contains("· Aluno40") && !screen.contains("Quental"));

    pick(lesson.desk.types("aluno40\r").draws("Aluno40 Quental · falta"), "Novo cartão");
    let card = word_after(lesson.desk.draws("deixa de valer").types("2"), "Novo cartão de Aluno40:");
    let mut late = Client::start(&format!("join {} --card {card}", lesson.address));
    late.sees("como Aluno40");
    lesson.desk.draws("✓ Aluno40");
}

#[test]
fn the_desk_saves_the_marks_as_a_workbook_and_opens_any_tournament() {
    let mut lesson = Lesson::start(LIST, "");
    lesson.admin("open-tournament knockout --title Copa").shows(&["Copa"]);
    let mut students = ["Olívia", "Rui"].map(|name| {
        let home = TempDir::new().unwrap();
        (lesson.join(&home, &format!("--card {}", lesson.new_card(name))), home)
    });
    for (student, _) in &mut students {
        student.draws("1 Entrar no torneio").types("1").draws("você está no torneio");
    }
    lesson.admin("next-round").shows(&["Feito"]);
    students[1].0.draws("ATK");
    lesson.admin("kick Rui").shows(&["Feito"]);
    lesson.admin("open-tournament swiss --title Liga").shows(&["Liga"]);
    assert_eq!(lesson.json("tournaments")["rows"][1]["winners"][0], "Olívia");
    lesson.admin("tournament 1").shows(&["Copa", "Olívia"]);

    let desk =
        lesson.desk.draws("Liga").types("m").draws("l torneios").types("l").draws("2 #1 Copa").types("2");
    desk.draws("1 Classificação").types("1").draws("Pts").types(ESC).draws("Salvar a planilha").types("2");
    desk.draws("Linhas: 2")
        .types(ESC)
        .draws("#2 Liga")
        .types(ESC)
        .draws("exportar")
        .types("x")
        .draws(".xlsx");
    let files = fs::read_dir(lesson.teachers.path()).unwrap().map(|entry| entry.unwrap().path());
    let workbooks: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "xlsx")).collect();
    assert!(matches!(&workbooks[..], [marks] if fs::read(marks).unwrap().starts_with(b"PK")));
}
