//! Files in every format that was ever saved. Never regenerate these fixtures: users keep such files.

use std::fs;
use std::path::{Path, PathBuf};

use batalha_server::Server;
use serde_json::json;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::relay::Relay;
use crate::support::{Client, run_with_file, server, server_with};

/// The server that the saved files name. Its database is `database-1`.
const OLD_PORT: &str = "34067";

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures").join(name)).unwrap()
}

fn put(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// How format 1 names the file of a lower-case name on a server of this machine.
fn file_name(folder: &str, port: &str, name: &str) -> String {
    hashed(folder, &format!("localhost:{port} {name}"))
}

fn hashed(folder: &str, label: &str) -> String {
    let digest = Sha256::digest(label);
    let stem = digest.iter().take(12).map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat();
    format!("{folder}/{stem}.json")
}

/// The old server on a free port, and a home folder.
struct Scene {
    _server: Server,
    address: String,
    home: TempDir,
}

impl Scene {
    fn new() -> Scene {
        Scene::with("database-1")
    }

    fn with(database: &str) -> Scene {
        let home = TempDir::new().unwrap();
        let data = home.path().join("server");
        put(&data.join("batalha.db"), fixture(&format!("{database}/batalha.db")));
        let (_server, address) = server_with(|config| (config.data, config.rolls) = (Some(data), vec![50]));
        Scene { _server, address, home }
    }

    /// Puts a saved file in the home folder. Only the port changes, in it and in its name.
    fn restore(&self, name_for: impl Fn(&str) -> String) -> PathBuf {
        let port = self.address.rsplit_once(':').unwrap().1;
        let text = String::from_utf8(fixture(&format!("saved-1/{}", name_for(OLD_PORT)))).unwrap();
        let path = self.home.path().join("batalha").join(name_for(port));
        put(&path, text.replace(&format!(":{OLD_PORT}"), &format!(":{port}")));
        path
    }

    fn join(&self, name: &str) -> Client {
        Client::start_in(self.home.path(), &format!("join {} --name {name}", self.address))
    }
}

#[test]
fn a_seat_of_format_1_is_taken_again() {
    let scene = Scene::new();
    scene.restore(|port| file_name("seats", port, "dora"));
    scene
        .join("Dora")
        .sees("Jessie vs Dora")
        .sees("TURNO DE DORA")
        .types("1\n")
        .sees("Charmander atacou Squirtle!");
}

#[test]
fn a_key_of_format_1_proves_its_name() {
    let scene = Scene::new();
    scene.join("Gary").finish().fails_with(&["--key"]);
    scene.restore(|port| file_name("keys", port, "gary"));
    scene.join("Gary").sees("Aguardando");
}

#[test]
fn what_format_1_filed_by_address_goes_under_the_id_of_the_server_that_takes_it() {
    let (mut scene, (_other, other)) = (Scene::new(), server(&[]));
    let (real, tunnel) = (scene.address.clone(), Relay::to(&other));
    scene.address.clone_from(&tunnel.address);
    let files = [("seats", "dora"), ("keys", "gary")]
        .map(|(folder, name)| scene.restore(|port| file_name(folder, port, name)));

    scene.address = tunnel.plain();
    for name in ["Dora", "Gary"] {
        assert!(!scene.join(name).sees("Conectado").kill().output.contains("aquela partida"));
    }
    assert!(tunnel.hellos().iter().all(|hello| hello["key"].is_null()));

    tunnel.switch_to(&real);
    for address in [tunnel.address, real] {
        scene.address = address;
        scene.join("Dora").sees("Partida retomada");
        scene.join("Gary").sees("Aguardando");
        assert!(files.iter().all(|file| !file.exists()));
    }
}

#[test]
fn what_was_saved_under_one_spelling_of_a_name_is_found_under_any_and_never_written_over() {
    let scene = Scene::with("database-2");
    let (id, home) = ("id f1e7978bac6ab527f063cbd4170608d1", scene.home.path());
    let elsewhere = |args: &str| Client::start(&format!("{args} {}", scene.address));
    let output = elsewhere("register --name Sant’Ana").finish().output;
    let key = output.split_once("--key ").unwrap().1.lines().next().unwrap();
    let files = [("Sant’Ana", key), ("Sant'Ana", "another")].map(|(name, key)| {
        let path = home.join("batalha").join(hashed("keys", &format!("{id} {}", name.to_lowercase())));
        put(&path, json!({"version": 2, "server": id, "name": name, "key": key}).to_string());
        (path, key)
    });
    for spelling in ["Sant’Ana", "Sant'Ana", "SANT´ANA"] {
        Client::start_in(home, &format!("register {} --name {spelling}", scene.address))
            .finish()
            .fails_with(&["já está registrado"]);
    }
    assert!(files.iter().all(|(path, key)| fs::read_to_string(path).unwrap().contains(key)));

    let _bia = elsewhere("join --room sala --name Bia");
    scene.join("D’Ávila --room sala").sees("posição 1");
    assert!(home.join("batalha").join(hashed("seats", &format!("{id} d’ávila"))).exists());
    scene.join("D'Ávila").sees("Partida retomada");
}

#[test]
fn files_of_format_2_are_found_at_any_address() {
    let scene = Scene::with("database-2");
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/saved-2");
    for folder in ["seats", "keys"] {
        for file in fs::read_dir(saved.join(folder)).unwrap().flatten() {
            put(
                &scene.home.path().join("batalha").join(folder).join(file.file_name()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    let last = scene.home.path().join("batalha/last-server.json");
    let text = String::from_utf8(fixture("saved-2/last-server.json")).unwrap();
    let marked = text.replace("127.0.0.1:34067", &scene.address) + "\n";
    put(&last, &marked);
    scene.join("Ash").sees("Partida retomada");
    assert_eq!(fs::read_to_string(last).unwrap(), marked);

    // The name is registered anew, and the sample's two keys must stay beside the third.
    let register = format!("register {} --name Gary", scene.address);
    Client::start_in(scene.home.path(), &register).finish().shows(&["A chave foi salva"]);
    let file = fs::read_dir(scene.home.path().join("batalha/keys")).unwrap().next().unwrap().unwrap();
    let keys: serde_json::Value = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
    assert_eq!(keys["older"].as_array().unwrap().len(), 2);
}

#[test]
fn a_pin_of_format_2_still_knows_its_server() {
    let scene = Scene::with("database-5");
    let name = "pins/374ef1f3331de025debd3da3.json";
    put(&scene.home.path().join("batalha").join(name), fixture(&format!("saved-2/{name}")));
    let relay = Relay::to(&scene.address);
    relay.swap_key();
    let through_it = format!("ranking {}", relay.address);
    Client::start_in(scene.home.path(), &through_it).finish().fails_with(&["de outro endereço"]);
    scene.join("Oak").sees("Aguardando");
}

#[test]
fn an_entry_of_format_2_takes_its_place_in_the_tournament_back() {
    let scene = Scene::with("database-4");
    scene.join("Red").finish().fails_with(&["em uso"]);
    let name = "entries/6468c35beacf1ae6e1ef42af.json";
    put(&scene.home.path().join("batalha").join(name), fixture(&format!("saved-2/{name}")));
    scene.join("Red").sees("Green vs Red");
}

#[cfg(unix)]
#[test]
fn a_students_name_rules_and_team_of_format_2_are_offered_again() {
    let scene = Scene::with("database-7");
    for name in ["habits.json", "keys/4dd0f361b2265c00e492c831.json"] {
        put(&scene.home.path().join("batalha").join(name), fixture(&format!("saved-student-2/{name}")));
    }
    let join = |flags: &str| {
        let line = format!("join {} --plain {flags}", scene.address);
        crate::terminal::Terminal::spawn(crate::terminal::command(scene.home.path(), &line), (80, 200))
    };
    join("").sees("1 - Entrar como Beatriz");
    // The sample of the database is older than her key.
    let mut beatriz = join("--card RMXM-7CPY");
    beatriz.sees("Você é Beatriz").types("7\n2\nsala\n").sees("no máximo 1").sees("Melhor de 3");
    beatriz.types("0\n0\n3\n1\n").sees("O mesmo time").types("=\n").sees("Treecko, Bulbasaur, Psyduck");
}

#[cfg(unix)]
#[test]
fn an_interrupted_solo_of_format_1_goes_on() {
    let home = TempDir::new().unwrap();
    for name in ["seats/local.json", "local/batalha.db"] {
        put(&home.path().join("batalha").join(name), fixture(&format!("saved-1/{name}")));
    }
    // Tall, so that the computer's answer does not push the attack out of sight.
    crate::terminal::Terminal::spawn(crate::terminal::command(home.path(), "solo --plain"), (80, 200))
        .sees("1 - Continuar: Ana vs Computador")
        .types("1\n")
        .sees("Ana trocou Squirtle por Psyduck")
        .sees("Adversário:")
        .types("1\n")
        .sees("Psyduck atacou");
}

#[test]
fn a_glori_replay_of_format_1_tells_the_whole_story() {
    run_with_file("race.jsonl", fixture("replay-glori-1.jsonl"), "replay race.jsonl", "").shows(&[
        "Ordem de jogo: Misty, Ash.",
        "Misty perde esta vez.",
        "Ash tirou 4. Vai para a casa 11.",
        "Vencedor: Misty!",
        "2º Ash: 0 pt, 3,75 casas por jogada",
    ]);
}
