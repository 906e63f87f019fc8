//! What somebody between a client and its server can read, and what they can get the client to say.

use std::fs;

use batalha_server::Server;
use tempfile::TempDir;

use crate::relay::Relay;
use crate::support::{Client, IN_ORDER, server_with};

const PASSWORD: &str = "pikachu";

/// A server with a password, a relay in front of it, and Anabela's home folder.
struct Scene {
    server: Server,
    relay: Relay,
    home: TempDir,
}

impl Scene {
    fn new() -> Scene {
        let (server, address) = server_with(|config| config.password = Some(PASSWORD.into()));
        Scene { server, relay: Relay::to(&address), home: TempDir::new().unwrap() }
    }

    /// One in which she has been on the server before, and the relay has forgotten that.
    fn after_a_visit() -> Scene {
        let scene = Scene::new();
        scene.is_let_in("");
        scene.cut();
        scene
    }

    fn cut(&self) {
        self.relay.switch_to(&self.server.address().to_string());
    }

    fn runs(&self, command: &str, address: &str) -> Client {
        Client::start_in(
            self.home.path(),
            &format!("{command} {address} --name Anabela --password {PASSWORD}"),
        )
    }

    /// `suffix` comes after the relay's address.
    fn joins(&self, suffix: &str) -> Client {
        self.runs("join", &format!("{}{suffix}", self.relay.address))
    }

    #[track_caller]
    fn is_let_in(&self, suffix: &str) {
        self.runs("ranking", &format!("{}{suffix}", self.relay.address)).finish().shows(&["Ninguém"]);
    }

    #[track_caller]
    fn told_nothing(&self) {
        let heard = self.relay.heard();
        assert!(!heard.is_empty());
        assert!(!["hello", "Anabela", PASSWORD, "token"].iter().any(|word| heard.contains(word)), "{heard}");
    }
}

#[test]
fn a_whole_visit_shows_no_name_or_secret_on_the_wire() {
    let scene = Scene::new();
    let output = scene.runs("register", &scene.relay.address).finish().output;
    let key = output.split_once("--key ").unwrap().1.lines().next().unwrap();
    let mut ana = scene.joins("");
    ana.sees("Conexão criptografada").sees(&scene.server.fingerprint()[..16]).sees("Aguardando");
    let mut bia = Client::start(&format!("join {} --name Bia --password {PASSWORD}", scene.server.address()));
    bia.types(IN_ORDER);
    ana.types(IN_ORDER).types("1\n").sees("atacou");
    scene.told_nothing();
    assert!([key, "attack", "about"].iter().all(|word| !scene.relay.heard().contains(word)));
}

#[test]
fn a_swapped_key_is_told_nothing_until_the_player_accepts_it() {
    let scene = Scene::after_a_visit();
    scene.relay.swap_key();
    let refused = scene.joins("").finish();
    refused.fails_with(&["mudou", "Nada foi enviado"]);
    scene.told_nothing();

    scene.is_let_in(&refused.errors.trim()[refused.errors.rfind('#').unwrap()..]);
    scene.is_let_in("");
    assert!(scene.relay.heard().contains(PASSWORD), "the relay can read what it is told");
}

#[test]
fn no_address_that_a_stranger_hands_out_changes_the_key_of_a_server_met_elsewhere() {
    let scene = Scene::new();
    scene.runs("ranking", &scene.server.address().to_string()).finish().shows(&[]);
    // An honest visit gains the relay nothing.
    scene.is_let_in("");
    scene.cut();
    let own = format!("#{}", scene.relay.swap_key());
    for suffix in ["", &own, "#plain"] {
        scene.joins(suffix).finish().fails_with(&["de outro endereço"]);
    }
    scene.told_nothing();

    let errors = scene.joins("").finish().errors;
    fs::remove_file(errors.split_once("apague ").unwrap().1.trim()).unwrap();
    scene.is_let_in("#plain");
}

#[test]
fn only_an_address_with_plain_is_spoken_to_in_the_clear_and_the_key_is_remembered_meanwhile() {
    let scene = Scene::after_a_visit();
    assert!(scene.runs("ranking", &scene.relay.plain()).finish().errors.contains("SEM criptografia"));
    scene.joins("#plain").sees("SEM criptografia").sees("Aguardando");
    assert!(scene.relay.heard().lines().all(|line| line.starts_with('{')), "{}", scene.relay.heard());

    scene.cut();
    scene.relay.swap_key();
    scene.joins("").finish().fails_with(&["mudou"]);
    scene.told_nothing();
}

#[test]
fn a_server_that_encrypts_but_is_too_old_is_told_nothing() {
    let scene = Scene::new();
    scene.relay.swap_key();
    scene.relay.set().rewrites = Some((env!("CARGO_PKG_VERSION"), "0.2.0"));
    scene.joins("").finish().fails_with(&["é antigo demais"]);
    scene.told_nothing();
    // Another author's server may have any version.
    scene.is_let_in("#plain");
}

#[test]
fn a_fingerprint_after_the_address_guards_the_first_contact() {
    let (scene, other) = (Scene::new(), Scene::new());
    let right = format!("#{}", &scene.server.fingerprint()[..16]);
    scene
        .joins(&format!("#{}", other.server.fingerprint()))
        .finish()
        .fails_with(&[scene.server.fingerprint()]);
    scene.is_let_in(&right);
    scene.relay.swap_key();
    scene.joins(&right).finish().fails_with(&["depois do #"]);
    scene.told_nothing();
}

#[test]
fn a_key_that_changes_while_the_player_reconnects_gets_no_token_even_if_no_pin_was_saved() {
    let scene = Scene::new();
    fs::write(scene.home.path().join("batalha"), "no folder can be made here").unwrap();
    let mut ana = scene.joins("");
    ana.sees("Aguardando");
    scene.relay.swap_key();
    scene.cut();
    ana.exits().fails_with(&["Nada foi enviado"]);
    scene.told_nothing();
}

#[test]
fn a_server_too_full_for_a_handshake_is_never_met_in_the_clear() {
    let scene = Scene::new();
    scene.relay.set().refuses_handshakes = true;
    scene.joins("").finish().fails_with(&["está lotado"]);
    assert_eq!(scene.relay.heard(), "");
}

#[test]
fn a_damaged_pin_is_named_and_never_taken_for_none() {
    let scene = Scene::after_a_visit();
    for file in fs::read_dir(scene.home.path().join("batalha/pins")).unwrap() {
        fs::write(file.unwrap().path(), "{").unwrap();
    }
    scene.joins("").finish().fails_with(&["danificado", ".json"]);
    scene.told_nothing();
}

#[test]
fn todays_client_plays_where_tls_is_required() {
    let (_server, address) = server_with(|config| config.require_tls = true);
    Client::start(&format!("join {address} --name Ana")).sees("criptografada").sees("Aguardando");
}

/// Only there does a variable say which authorities the system trusts.
#[cfg(target_os = "linux")]
#[test]
fn a_certificate_that_the_system_trusts_may_be_renewed_at_the_same_name() {
    use crate::authority::{Authority, VALID};

    let (authority, home, data) = (Authority::new(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let (relay, elsewhere) = (Relay::to(""), Relay::to(""));
    let visit = |relay: &Relay, files| {
        let (server, address) =
            server_with(|config| (config.data, config.tls_files) = (Some(data.path().into()), files));
        relay.switch_to(&address);
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        command.env("SSL_CERT_FILE", authority.root());
        let args = format!("ranking {}", relay.address.replace("127.0.0.1", "localhost"));
        let finished = Client::spawn_in(home.path(), command, &args).finish();
        crate::connection::recovery::stop(server);
        finished
    };
    visit(&relay, None).shows(&[]);
    for _renewal in 0..2 {
        visit(&relay, Some(authority.issue("localhost", VALID))).shows(&[]);
    }
    let stranger = Authority::new();
    visit(&relay, Some(stranger.issue("localhost", VALID))).fails_with(&["mudou"]);
    visit(&relay, Some(authority.issue("example.org", VALID))).fails_with(&["mudou"]);
    let files = authority.issue("localhost", VALID);
    visit(&relay, Some(files.clone())).shows(&[]);
    visit(&elsewhere, Some(files)).shows(&[]);
    visit(&elsewhere, Some(authority.issue("localhost", VALID))).fails_with(&["de outro endereço"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_hosts_own_commands_take_a_renewed_key_from_the_data_folder() {
    use crate::authority::{Authority, VALID};

    let (authority, home, data) = (Authority::new(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let renewed = || Some(authority.issue("example.org", VALID));
    for files in [None, renewed(), renewed(), None] {
        let (server, address) =
            server_with(|config| (config.data, config.tls_files) = (Some(data.path().into()), files));
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        command.args(["admin", &address, "--data"]).arg(data.path());
        Client::spawn_in(home.path(), command, "status").finish().shows(&["Jogadas: 0"]);
        crate::connection::recovery::stop(server);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn any_command_takes_a_renewed_key_from_the_usual_data_folder() {
    use crate::authority::{Authority, VALID};

    let home = TempDir::new().unwrap();
    let data = home.path().join("batalha/server");
    for files in [None, Some(Authority::new().issue("example.org", VALID))] {
        let (server, address) =
            server_with(|config| (config.data, config.tls_files) = (Some(data.clone()), files));
        Client::start_in(home.path(), &format!("ranking {address}")).finish().shows(&["Ninguém terminou"]);
        crate::connection::recovery::stop(server);
    }
}

#[test]
fn a_server_that_answers_the_handshake_in_json_is_told_nothing_and_plain_is_suggested() {
    let scene = Scene::new();
    scene.relay.set().lacks_tls = true;
    scene.joins("").finish().fails_with(&["antigo demais", &scene.relay.plain()]);
    assert_eq!(scene.relay.heard(), "");
    scene.is_let_in("#plain");
}
