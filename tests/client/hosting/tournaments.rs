//! Tournaments, on the projector, on a student's two screens, and from the command line.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::hosting::desk::hosting;
use crate::screens::full_screen::{ESC, pick};
use crate::support::{Client, Finished, PATIENCE, server_with};
use crate::terminal::Terminal;

/// An entrant who does only what the test says.
struct Puppet(BufReader<TcpStream>);

impl Puppet {
    fn connects(address: &str) -> Puppet {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Puppet(BufReader::new(socket))
    }

    fn as_host(home: &TempDir, address: &str) -> Puppet {
        let key = std::fs::read_to_string(home.path().join("batalha/server/host.key")).unwrap();
        let mut puppet = Puppet::connects(address);
        puppet.sends(json!({"type": "hello", "name": "Mesa", "visitor": true, "host_key": key.trim()}));
        puppet
    }

    /// For what a server never says unasked.
    fn asks_until(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) {
        let start = Instant::now();
        while !is_wanted(&self.sends(json!({"type": kind})).gets(kind)) {
            assert!(start.elapsed() < PATIENCE);
        }
    }

    fn enters(address: &str, name: &str) -> Puppet {
        let mut puppet = Puppet::connects(address);
        puppet.sends(json!({"type": "hello", "name": name})).sends(json!({"type": "enter"})).gets("done");
        puppet
    }

    fn sends(&mut self, message: Value) -> &mut Puppet {
        writeln!(self.0.get_mut(), "{message}").unwrap();
        self
    }

    fn gets(&mut self, kind: &str) -> Value {
        let mut messages =
            (&mut self.0).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        messages.find(|message| message["type"] == kind).unwrap()
    }

    fn gives_up(&mut self) {
        self.gets("request");
        self.sends(json!({"type": "forfeit"})).gets("ended");
    }
}

fn class_of(address: &str, size: usize) -> Vec<Puppet> {
    (1..=size).map(|number| Puppet::enters(address, &format!("Aluno {number:02}"))).collect()
}

fn command(home: &TempDir, args: &str) -> Finished {
    Client::start_in(home.path(), args).finish()
}

#[test]
fn the_projector_shows_forty_entrants_from_their_entries_to_the_podium() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --rolls 14");
    desk.resize((100, 30))
        .draws("novo torneio")
        .types("n")
        .draws("Com 30 pessoas, o torneio leva até 32 min");
    desk.types("6")
        .draws("leva até 13 min")
        .types("5")
        .types("5")
        .draws("até eu iniciar")
        .types("1")
        .draws("Inscritos: 0");
    assert!(!desk.screen().contains("iniciar rodada"), "it would be refused");
    let mut class = class_of(&address, 40);
    let times_named =
        |screen: &str| (1..=40).map(|number| screen.matches(&format!("Aluno {number:02}")).count()).min();
    desk.draws_until("every entrant", |screen| times_named(screen) == Some(1)).types("i");

    for player in [0, 20] {
        class[player].gets("request");
        class[player].sends(json!({"type": "order", "slots": [1, 2, 3, 4, 5, 6]}));
    }
    class[0].gets("request");
    class[0].sends(json!({"type": "attack"}));
    desk.draws("■■■■■ ■■■■· Aluno 21").sees("A rodada acaba em até");
    assert_eq!(times_named(&desk.screen()), Some(2), "{}", desk.screen());
    class[20..].iter_mut().for_each(Puppet::gives_up);
    desk.draws("A seguir: rodada 2").types("f").draws("▸ 1 Continuar").types("2").draws("Pódio").sees("+17");
    desk.types("x").draws("batalha-torneio");
    assert_eq!(class[39].gets("placed")["rank"], 21);
}

#[test]
fn a_bracket_of_forty_fits_the_projector_and_follows_the_rounds() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament knockout --title Copa --wait-for-host");
    let mut class = class_of(&address, 40);
    desk.resize((100, 30)).draws("Inscritos: 40").types("i").draws("rodada 1 de 6");
    let shows_all = |screen: &str| {
        !screen.contains("↓ +") && (1..=40).all(|seed| screen.contains(&format!("Aluno {seed:02}")))
    };
    desk.draws_until("every entrant", shows_all);
    class[32..].iter_mut().for_each(Puppet::gives_up);
    desk.draws("A seguir: rodada 2").sees("Aluno 32 ─┘").types("i").draws("Rodada 2");
    class[31].gives_up();
    desk.draws("Aluno 01 ─┬ Aluno 01");
}

#[test]
fn a_student_enters_with_one_key_and_is_taken_from_any_page_to_each_battle() {
    let (home, anas_home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (mut desk, address) = hosting(&home, "--no-play --tournament swiss --wait-for-host");
    let join = format!("join {address} --name Ana");
    let mut ana = Terminal::start(anas_home.path(), &join);
    ana.draws("▸ 1 Entrar no torneio: Campeonato").types("\r").draws("você está no torneio");
    Client::start_in(anas_home.path(), &join).exits().fails_with(&["já está em uso"]);
    let mut class = class_of(&address, 3);
    ana.types("c").draws("Ana vs Computador");
    desk.draws("Inscritos: 4").types("i");
    ana.draws("A partida anterior foi anulada. Torneio, rodada 1: você enfrenta Aluno 02.");
    class[1].gives_up();
    pick(ana.draws("E agora?"), "Voltar ao torneio").draws("Sua posição: 1 de 4. Pontos: 1. Outras batalhas");

    // Her program is closed between rounds, and her name is still hers.
    ana.types(ESC).draws("Fechar o programa").types("3").exits();
    let mut ana = Terminal::start(anas_home.path(), &join);
    ana.draws("Outras batalhas").types("2").draws("Assistindo");
    class[2].gives_up();
    desk.draws("iniciar rodada").types("i");
    ana.draws("Aluno 01").draws("Time de Ana");
    class[0].gets("paired");
    class[0].gets("paired");
    class[0].gives_up();
    // The result gives way to the standings with no key.
    ana.draws("Voltar ao torneio").draws("Sua posição: 1 de 4. Pontos: 2.");
    ana.types("l")
        .draws("▸ 1  1º Ana")
        .types("\r")
        .draws("Rodada 2: venceu Aluno 01, que tem 1")
        .sees("Pontos: 1 + 1 = 2");
    ana.types(ESC).draws("resultados de quem").types(ESC).draws("Rodada 2");
    class[1].gives_up();
    ana.draws("Você venceu o torneio!").sees("Voltar ao saguão");
    desk.draws("novo torneio").types("n").draws("Abrir as inscrições").types("1");
    ana.draws("▸ 1 Entrar no torneio");
}

#[test]
fn plain_mode_does_all_of_it() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament round_robin --wait-for-host");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana --plain"));
    ana.sees("1 - Entrar no torneio").types("1\n").sees("você está no torneio");
    let mut class = class_of(&address, 2);
    desk.draws("Inscritos: 3").types("i");
    ana.sees("Nesta rodada você não joga")
        .sees("a - assistir")
        .types("a\n")
        .sees("Aluno 01 vs Aluno 02")
        .types("1\n");
    ana.sees("Você está assistindo");
    class[1].gives_up();
    ana.sees("Sua posição: 2 de 3. Pontos: 0. Na próxima rodada você enfrenta Aluno 02.").sees("Escolha: ");
    ana.types("l\n").sees("1 -  1º Aluno 01");
    desk.draws("iniciar rodada").types("i");
    ana.sees("rodada 2: você enfrenta Aluno 02").sees("posição 1");
    assert!(!ana.screen().contains("não joga"), "{}", ana.screen());
    ana.types("desistir\n").sees("0 - Voltar ao torneio");
    ana.types("0\n")
        .sees("0 - Sair")
        .types("0\n")
        .sees("2 - Desistir")
        .types("2\n")
        .sees("1 - Entrar no torneio");
    desk.draws("saiu 0").types("f").draws("Encerrar o torneio").types("2");
    ana.sees("8 - Ver o torneio").types("8\n").sees("Você terminou em 3º").sees("█ 1 █");
}

#[tokio::test]
async fn bots_play_a_tournament_through_a_restart_and_it_is_exported() {
    let home = TempDir::new().unwrap();
    let serve = |port| {
        server_with(|config| {
            config.data = Some(home.path().join("turma"));
            config.address.set_port(port);
        })
    };
    let (server, address) = serve(0);
    let admin = |order: &str| command(&home, &format!("admin {address} --data turma {order}"));
    command(&home, &format!("bot {address} --tournament")).fails_with(&["Não há torneio"]);
    admin("open-tournament knockout --rounds 2").fails_with(&["--rounds"]);
    admin("open-tournament swiss --break-seconds 0 --title Copa").shows(&["Copa", "30 min"]);
    admin("open-tournament swiss").fails_with(&["Já há um torneio"]);
    let mut bots = ["=A1", "Bot", "Zé"]
        .map(|name| Client::start(&format!("bot {address} --tournament --name {name} --seed 1 --json")));
    let mut last = Puppet::enters(&address, "Ana");
    let start = Instant::now();
    while !admin("tournament").shows(&["inscrições abertas"]).output.contains("Inscritos: 4") {
        assert!(start.elapsed() < PATIENCE);
    }
    admin("next-round").shows(&["Feito"]);
    // One bot is in a battle with her, which lasts across the restart.
    last.gets("request");
    let port = server.address().port();
    server.stop().await.unwrap();
    let (server, _) = serve(port);
    admin("kick Ana").shows(&["Feito"]);

    let ranks = bots.each_mut().map(|bot| {
        let output = bot.finish().shows(&[r#""reason":"#]).output.clone();
        serde_json::from_str::<Value>(output.lines().last().unwrap()).unwrap()["rank"].take()
    });
    let report: Value = serde_json::from_str(&admin("tournament --json").output).unwrap();
    let own = report["standings"].as_array().unwrap().iter().find(|row| row["name"] == "=A1").unwrap();
    assert_eq!(own["rank"], ranks[0]);
    admin("open-tournament knockout");
    server.stop().await.unwrap();
    command(&home, "export tournament --data turma --number 3 --output out.csv")
        .fails_with(&["Não há torneio"]);
    command(&home, "export tournament --data turma --output out.csv").shows(&["Linhas: 4"]);
    let sheet = std::fs::read_to_string(home.path().join("out.csv")).unwrap();
    assert!(
        sheet.starts_with("\u{FEFF}Posição;Nome;Pontos;Vitórias;Empates;Derrotas;Folgas;Buchholz;"),
        "{sheet}"
    );
    assert!(
        sheet.contains(&format!("\r\n{};'=A1;{};", own["rank"], own["points"].as_f64().unwrap())),
        "{sheet}"
    );
}

#[test]
fn a_tournament_that_opens_is_announced_in_a_match_and_in_a_sub_menu_on_both_screens() {
    let home = TempDir::new().unwrap();
    let (_desk, address) = hosting(&home, "--no-play");
    let at = |flags: &str, key: &str, page: &str| {
        let mut student = Terminal::start(home.path(), &format!("join {address} {flags}"));
        student.sees("Minhas partidas").types(key).sees(page);
        student
    };
    let mut students = [
        at("--name Ana", "5", "Nenhuma partida"),
        at("--name Bia --plain", "7\n", "GLORI com"),
        at("--name Caio", "3", "Fácil"),
        at("--name Davi", "3", "Fácil"),
        at("--name Eva", "1", "Aguardando"),
        at("--name Gil", "6", "Ninguém terminou"),
    ];
    students[3].types("1").draws("ATK");
    command(&home, &format!("admin {address} open-tournament swiss --title Copa")).shows(&[]);
    for student in &mut students {
        student.sees("Torneio aberto: Copa.");
    }
}

#[test]
fn a_host_is_asked_before_the_start_leaves_anyone_out() {
    let home = TempDir::new().unwrap();
    let (mut host, address) = hosting(&home, "--name Prof --tournament swiss --grace-seconds 1");
    host.sees("1 Entrar no torneio").types("1").draws("você está no torneio");
    drop(Puppet::enters(&address, "Fantasma"));
    let mut ana = Puppet::enters(&address, "Ana");
    let mut asker = Puppet::as_host(&home, &address);
    asker.asks_until("desk", |desk| desk["absent"] == json!(["Fantasma"]));
    host.draws("Inscritos: 3").types("i").draws("Ficam de fora: Fantasma.").types("\r").draws("Inscritos: 3");
    host.types("o").draws("ver torneio").types("m").draws("iniciar rodada").types("i");
    host.draws("Ficam de fora: Fantasma.").types("2").draws("Time de Prof");
    assert_eq!(ana.gets("paired")["opponent"], "Prof");
}

#[test]
fn the_projector_says_that_the_room_is_offline_and_the_host_may_go_on_without_it() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament swiss");
    let class = class_of(&address, 4);
    desk.draws("Inscritos: 4").types("i").draws("rodada 1 de 2");
    drop(class);
    desk.draws("perdeu a conexão").sees("i seguir sem eles").types("i").draws("▸ 1 Esperar").types("2");
    desk.draws_until("no wait", |screen| {
        screen.contains("Classificação") && !screen.contains("perdeu a conexão")
    });
}

#[test]
fn a_tournament_that_is_called_off_has_no_podium_and_no_rank() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament knockout");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana --plain"));
    ana.sees("1 - Entrar no torneio").types("1\n").sees("você está no torneio");
    let _class = class_of(&address, 2);
    desk.draws("Inscritos: 3").types("i").draws("rodada 1").types("f").draws("Encerrar o torneio").types("2");
    let screens = [
        desk.draws("foi cancelado").screen(),
        ana.sees("Voltar ao saguão").screen().split_once("cancelado").unwrap().1.to_owned(),
        command(&home, &format!("admin {address} tournament")).shows(&["cancelado"]).output.clone(),
    ];
    for screen in screens {
        assert!(
            !["Pódio", "PÓDIO", "1º", "venceu", "classificação"].iter().any(|word| screen.contains(word)),
            "{screen}"
        );
    }
}

#[test]
fn a_bot_gives_no_rank_in_a_tournament_that_is_called_off() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament swiss");
    let [mut in_words, mut in_json] =
        ["", "--json"].map(|flag| Client::start(&format!("bot {address} --tournament {flag}")));
    desk.draws("Inscritos: 2").types("f").draws("Encerrar o torneio").types("2");
    assert!(!in_words.finish().shows(&["cancelado"]).output.contains("posição"));
    in_json.finish().shows(&[r#""called_off":true"#]);
}

#[test]
fn somebody_who_never_played_is_not_on_the_podium() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament swiss --rounds 1");
    let mut class = class_of(&address, 3);
    desk.draws("Inscritos: 3").types("i");
    class[1].gives_up();
    desk.draws("Pódio");
    let output = command(&home, &format!("admin {address} tournament")).output;
    let (podium, standings) = output.split_once("Classificação").unwrap();
    assert!(
        podium.contains("Aluno 02") && !podium.contains("Aluno 03") && standings.contains("3º Aluno 03"),
        "{output}"
    );
}

#[test]
fn only_the_last_round_is_offered_for_a_void_and_its_entrants_play_it_again() {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament knockout --break-seconds 0");
    let mut ana = Terminal::start(home.path(), &format!("join {address} --name Ana"));
    ana.draws("▸ 1 Entrar no torneio").types("1").draws("você está no torneio");
    let mut class = class_of(&address, 2);
    desk.draws("Inscritos: 3").types("i");
    class[1].gives_up();
    class[0].gets("ended");
    class[0].gives_up();
    pick(ana.draws("E agora?"), "Voltar ao torneio").draws("Você venceu o torneio!");
    ana.types("0").draws("Minhas partidas").types("5").draws("Partidas encerradas");

    let list = desk.draws("Pódio").types("v").draws("Anular qual").screen();
    assert!(list.contains("#2") && !list.contains("#1"), "{list}");
    command(&home, &format!("admin {address} void 1")).fails_with(&["o torneio já seguiu"]);
    desk.types("1").draws("Manter").types("2");
    ana.draws("Time de Ana");
    class[0].gives_up();
    ana.draws("O torneio acabou. Sua posição: 1.");
}

/// A home folder whose server was switched off a week ago, in the first round of a tournament.
fn after_a_week() -> TempDir {
    let home = TempDir::new().unwrap();
    let (mut desk, address) = hosting(&home, "--no-play --tournament swiss --title Velho");
    let _class = class_of(&address, 2);
    desk.draws("Inscritos: 2").types("i").draws("rodada 1").signal("TERM").exits();
    let database = rusqlite::Connection::open(home.path().join("batalha/server/batalha.db")).unwrap();
    database.execute("UPDATE settings SET running_at = running_at - 7 * 24 * 3600", []).unwrap();
    home
}

#[test]
fn a_host_is_asked_about_last_weeks_tournament_and_closing_it_opens_the_new_one() {
    let home = after_a_week();
    let (mut desk, _) = hosting(&home, "--no-play --tournament swiss --title Novo");
    desk.sees("Continuar o torneio inacabado?").types("2").draws("Novo · inscrições abertas");

    let home = after_a_week();
    let (mut desk, _) = hosting(&home, "--no-play");
    desk.sees("Decidir depois").types("0").draws("Velho ficou inacabado").sees("batalha join");
    desk.types("i").draws("Continuar o torneio inacabado?").types("1").draws("Velho · rodada 1");
}

#[test]
fn with_no_terminal_last_weeks_tournament_waits_for_admin() {
    let home = after_a_week();
    let host = "host --no-play --bind 127.0.0.1 --port 0 --tournament swiss";
    Client::start_in(home.path(), host).sees("resume-tournament").sees("Escolha").types("0\n").exits();
    let (_server, address) = server_with(|config| config.data = Some(home.path().join("batalha/server")));
    command(&home, &format!("admin {address} tournament")).shows(&["Velho ficou inacabado"]);
    command(&home, &format!("admin {address} resume-tournament")).shows(&["Feito"]);
    assert!(!command(&home, &format!("admin {address} tournament")).output.contains("inacabado"));
}
