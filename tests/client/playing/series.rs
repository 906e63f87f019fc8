//! The second evening: series, head to head, the choice of rules, quick teams and the call.

use tempfile::TempDir;

use crate::connection::recovery::stop;
use crate::screens::full_screen::ESC;
use crate::support::{Client, IN_ORDER, ash_and_misty, run, server, server_with};
use crate::terminal::Terminal;

const CTRL_C: &str = "\x03";

fn join(home: &TempDir, address: &str, flags: &str) -> Terminal {
    Terminal::start(home.path(), &format!("join {address} {flags}"))
}

/// Ana on the full screen and Bia in a pipe, each about to choose a team.
fn in_a_room(home: &TempDir, address: &str, flags: &str) -> (Terminal, Client) {
    let mut ana = join(home, address, &format!("--name Ana --room sala {flags}"));
    ana.draws("Aguardando");
    (ana, Client::start(&format!("join {address} --name Bia --room sala")))
}

/// Bia gives up once the battle has begun, so that it counts.
fn ana_wins(ana: &mut Terminal, bia: &mut Client) {
    ana.draws("? sortear").types("?\r");
    bia.sees("posição 1").types(IN_ORDER).sees("TURNO DE");
    bia.types("desistir\n").sees("E agora?");
    ana.draws("E agora?");
}

#[test]
fn a_series_is_played_through_pipes_and_a_rematch_begins_another() {
    let (_server, address) = server(&[50]);
    let (mut ash, mut misty) = ash_and_misty(&address, "--room sala --best-of 3");
    misty.types("desistir\n2\n").sees("Melhor de 3: Misty 0 × 1 Ash").sees("2 - Próxima batalha");
    // A script's blank line is still no choice.
    ash.sees("E agora?").types("\n").sees("Opção inválida").types("2\n");
    ash.sees("Misty vs Ash\n\nMelhor de 3: Ash 1 × 0 Misty").types("desistir\n2\n").sees("Ash 1 × 1 Misty");
    misty.sees("Ash desistiu").types("2\n").sees("posição 1").types("desistir\n2\n");
    ash.sees("Ash vence a série por 2 × 1!").sees("2 - Jogar novamente").types("2\n");
    let output = ash.sees("Melhor de 3: Ash 0 × 0 Misty").finish().output;
    assert!(!output.contains(['\x07', '\x1b']) && !output.contains("sorteado"), "{output}");
}

#[test]
fn a_length_that_cannot_apply_is_refused_with_its_cause() {
    run("join 127.0.0.1:1 --best-of 3", "").fails_with(&["--best-of", "--room"]);
    let even = run("join 127.0.0.1:1 --room sala --best-of 2", "");
    assert!(even.code == Some(2) && even.errors.contains("1, 3, 5 ou 7"), "{even:?}");
}

#[test]
fn bots_play_a_series_of_races_to_its_end() {
    let (_server, address) = server(&[]);
    let bot = || Client::start(&format!("bot {address} --game glori --room sala --best-of 3 --json"));
    let outputs = [bot(), bot()].map(|mut bot| bot.exits().shows(&[]).output.clone());
    assert_eq!(outputs.iter().map(|output| output.matches(r#""won":true"#).count()).max(), Some(2));
}

#[test]
fn bots_give_up_a_series_in_which_every_battle_is_drawn() {
    // Every attack misses.
    let (_server, address) = server(&[0]);
    let bot = || Client::start(&format!("bot {address} --level easy --room sala --best-of 3 --json"));
    for mut bot in [bot(), bot()] {
        assert_eq!(bot.exits().shows(&[]).output.matches(r#""winners":[]"#).count(), 3);
    }
}

#[test]
fn the_score_and_the_offer_outlast_a_killed_client_and_a_restart() {
    let (home, data) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (first, address) = server_with(|config| config.data = Some(data.path().into()));
    let (mut ana, mut bia) = in_a_room(&home, &address, "--best-of 3");
    ana_wins(&mut ana, &mut bia);
    ana.sees("Você contra Bia: vitórias 1").signal("KILL").exits();
    bia.types("2\n").sees("Ana está sem conexão");

    let port = first.address().port();
    stop(first);
    let _second = server_with(|config| {
        config.data = Some(data.path().into());
        config.address.set_port(port);
    });
    let mut ana = join(&home, &address, "--name Ana");
    ana.draws("▸ 2 Próxima batalha")
        .sees("Melhor de 3: Ana 1 × 0 Bia")
        .sees("Bia está à espera da próxima batalha");
    ana_wins(ana.types("\r"), &mut bia);
    ana.sees("Ana vence a série por 2 × 0!").sees("vitórias 2");
}

#[test]
fn whoever_had_asked_is_still_waiting_after_ctrl_c_in_the_middle_of_a_series() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let (mut ana, mut bia) = in_a_room(&home, &address, "--best-of 3");
    ana_wins(&mut ana, &mut bia);
    ana.types("\r");
    bia.sees("Ana está à espera da próxima batalha");
    ana.types(CTRL_C).exits();
    let mut ana = join(&home, &address, "--name Ana --plain");
    ana.sees("Aguardando a resposta");
    bia.types("2\n");
    ana.sees("posição 1");
}

#[test]
fn quitting_after_a_match_ends_the_offer_at_once_and_keeps_no_seat() {
    for (flags, key) in [("", CTRL_C), ("--best-of 3", "0")] {
        // With no grace time to run out, only `leave` can end the offer.
        let ((_server, address), home) =
            (server_with(|config| config.grace_time = None), TempDir::new().unwrap());
        let (mut ana, mut bia) = in_a_room(&home, &address, flags);
        ana_wins(&mut ana, &mut bia);
        bia.types("2\n").sees("Aguardando a resposta");
        ana.types(key).exits();
        bia.sees("Não haverá revanche");
        join(&home, &address, "").draws("Seu nome");
    }
}

#[test]
fn a_script_that_ends_after_a_match_leaves_it_and_its_next_run_starts_afresh() {
    let ((_server, address), home) =
        (server_with(|config| config.grace_time = None), TempDir::new().unwrap());
    let start = || Client::start_in(home.path(), &format!("join {address} --name Ana"));
    let (mut ana, mut bia) = (start(), Client::start(&format!("join {address} --name Bia")));
    bia.sees("posição 1").types("desistir\n2\n");
    ana.sees("Bia quer jogar novamente").finish().shows(&[]);
    bia.sees("Não haverá revanche");
    start().sees("Aguardando um adversário");
}

#[test]
fn a_challenger_picks_the_rules_and_the_other_reads_them_all() {
    let ((_server, address), homes) = (server(&[50]), [(); 2].map(|()| TempDir::new().unwrap()));
    let mut ana = join(&homes[0], &address, "--name Ana");
    let mut bia = join(&homes[1], &address, "--name Bia");
    ana.draws("Aqui: 2").types("2").draws("1 Bia").types("1").draws("Você ainda não batalhou com Bia");
    ana.types("2")
        .draws("▸ 2 Jogo: GLORI")
        .types("\r")
        .draws("▸ 2 Jogo: Batalha")
        .types("3455")
        .draws("Melhor de 5");
    ana.types("1").draws("Aguardando a resposta de Bia");
    bia.draws("Responder a Ana").types("8").draws("Aceitar");
    for rule in ["Batalha Pokémon", "6 entre 12", "no máximo 1", "Melhor de 5", "não batalhou com Ana"] {
        assert!(bia.screen().contains(rule), "{}", bia.screen());
    }
    assert_eq!(bia.is_titled(""), 1);

    ana.types(ESC).draws("Saguão");
    bia.draws("O desafio não vale mais");
    ana.types("2").draws("1 Bia").types("1").draws("Melhor de 5").types("\r");
    bia.is_titled("Ana desafiou você! - Batalha");
    ana.types(ESC);
    assert_eq!(bia.is_titled(""), 2);
}

#[test]
fn a_room_is_opened_from_the_menu_and_a_person_confirms_before_sitting_down() {
    let ((_server, address), homes) = (server(&[50]), [(); 2].map(|()| TempDir::new().unwrap()));
    let [mut ana, mut bia] =
        [(0, "--name Ana --plain"), (1, "--name Bia")].map(|(n, flags)| join(&homes[n], &address, flags));
    // Both find the room empty, and Ana is the first to open it.
    bia.draws("Saguão")
        .types("7")
        .draws("Sala privada")
        .types("2")
        .draws("Código")
        .types("sala\r")
        .draws("Abrir a sala");
    ana.sees("SAGUÃO").types("7\n2\nsala\n2\n2\n3\n\n").sees("Aguardando mais 2");
    bia.types("\r").draws("À espera: Ana").sees("3 jogadores").sees("Melhor de 3").types("\r");
    assert_eq!(ana.is_titled("Bia chegou à mesa. - Batalha"), 1);

    let home = TempDir::new().unwrap();
    let mut caio = join(&home, &address, "--name Caio --room sala");
    caio.draws("À espera: Ana, Bia").types("\r").draws("Melhor de 3: Caio 0, Ana 0, Bia 0");
    ana.is_titled("Ana vs Bia vs Caio - Batalha");
    ana.types(CTRL_C).exits();
    assert_eq!((ana.is_titled(""), caio.is_titled("")), (2, 0));
}

#[test]
fn the_last_team_is_one_key_away_in_a_later_run_if_the_roster_has_it() {
    let home = TempDir::new().unwrap();
    let solo = |flags: &str| Terminal::start(home.path(), &format!("solo --level easy --rolls 50 {flags}"));
    let mut first = solo("--name Ana --roster full");
    first.draws("? sortear").types("=").draws("ainda não usou").types("12 11 10 3 2 1 \r").draws("Atacar");
    first.types(CTRL_C).exits();

    solo("--name Ana --roster full")
        .draws("= mesmo time")
        .types("=")
        .draws("6 ≈ Squirtle")
        .sees("4 ▲ Charmander");
    let mut plain = solo("--name Ana --roster full --plain");
    plain.sees("= - O mesmo time").types("=\n").sees("Charmander, Bulbasaur, Squirtle)");
    for flags in ["--name Ana", "--name Bia --roster full"] {
        assert!(!solo(flags).draws("? sortear").screen().contains("mesmo time"));
    }
}

#[test]
fn enter_means_a_rematch_on_both_screens() {
    for (flags, enter) in [("", "\r"), ("--plain", "\n")] {
        let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
        let mut ana = join(&home, &address, &format!("--name Ana --room sala {flags}"));
        ana.sees("Aguardando");
        let mut bia = Client::start(&format!("join {address} --name Bia --room sala"));
        ana.sees("ATK");
        bia.sees("posição 1").types("desistir\n");
        ana.sees("Bia desistiu");
        ana.sees("E agora?");
        bia.types("2\n").sees("Aguardando a resposta");
        ana.sees("Bia quer jogar novamente").types(enter);
        bia.sees("Placar: Bia 0 × 1 Ana");
    }
}

#[test]
fn a_turn_that_comes_at_once_does_not_ring() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let (mut ana, mut bia) = in_a_room(&home, &address, "");
    bia.types(IN_ORDER).types("1\n");
    ana.draws("ATK").types("123456\r").draws("Atacar").types("1").draws("turno 3").sees("Atacar");
    assert_eq!(ana.is_titled(""), 1, "only the pairing has rung");
}

#[test]
fn a_rematch_is_no_longer_offered_once_the_other_has_left_and_enter_opens_nothing_else() {
    let ((_server, address), home) = (server(&[50]), TempDir::new().unwrap());
    let (mut ana, mut bia) = in_a_room(&home, &address, "");
    ana_wins(&mut ana, &mut bia);
    bia.types("0\n").exits();
    ana.draws("▸ 2 (O adversário saiu)").sees("Não haverá revanche");
    assert!(!ana.screen().contains("Jogar novamente"));
}
