//! Invitations with no relay, between two machines that have no way to the internet.
//!
//! No invitation may be made or dialled outside a namespace.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use batalha_server::host::invitation::Invitation;
use tempfile::TempDir;

use crate::connection::lan::{Machine, classroom};
use crate::support::{Client, run};

/// The first seat's attacks are all critical, and the second's all miss.
const HOST: &str = "host --rolls 5,0 --invite --relay off --server-name Pallet";
const VOID: &str = "Este convite não vale mais";
const SAMPLE: &str = include_str!("../../fixtures/invitation-1.txt");

/// A host who does not play, and the invitation.
fn hosting(machine: &Machine, home: &Path, flags: &str) -> (Client, String) {
    let mut host = machine.start_in(home, &format!("{HOST} --no-play {flags}"));
    host.sees("batalha join batalha:");
    let word = order(machine, home, "invitation");
    (host, word)
}

fn order(machine: &Machine, home: &Path, order: &str) -> String {
    let finished = machine.start_in(home, &format!("admin localhost {order}")).finish();
    finished.shows(&[]).output.trim().to_owned()
}

fn battle(ash: &mut Client, misty: &mut Client) {
    ash.types(format!("3 1 2 4 5 6\n{}", "1\n".repeat(11)));
    misty.types("2 6 3 5 4 1\n2\n1\n3\n1\n1\n4\n1\n1\n5\n1\n1\n6\n1\n1\n1\n").sees("Vencedor: Ash!");
}

#[test]
fn an_invitation_stands_in_for_the_password_and_for_tls_and_both_are_told_of_the_link() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let mut ash = host.start_in(home.path(), &format!("{HOST} --name Ash --password pika --require-tls"));
    ash.sees("Aguardando um adversário");
    let word = order(&host, home.path(), "invitation");
    guest.start("ranking 192.0.2.1").finish().fails_with(&["senha"]);

    let mut misty = guest.start(&format!("join {word} --name Misty"));
    misty.sees("Conexão direta.").sees("como Misty");
    ash.sees("Misty: Conexão direta.");
    assert!(order(&host, home.path(), "players --json").contains(r#""link":"direct""#));
    battle(&mut ash, &mut misty);
    let (_, secret_part) = word.split_at(60);
    assert!(!misty.kill().output.contains(secret_part));
    assert!(ash.kill().output.contains(&format!("\nbatalha join {word}\n")));
}

#[test]
fn a_restart_keeps_the_word_and_the_match() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let (mut first, word) = hosting(&host, home.path(), "");
    let mut ash = guest.start(&format!("join {word} --name Ash"));
    ash.sees("Aguardando um adversário");
    let mut misty = guest.start(&format!("join {word} --name Misty"));
    misty.sees("1: ");
    first.kill();

    let (_second, same_word) = hosting(&host, home.path(), "");
    assert_eq!(same_word, word);
    for player in [&mut ash, &mut misty] {
        player.sees("Conexão restabelecida.");
    }
    battle(&mut ash, &mut misty);
}

#[test]
fn a_new_invitation_voids_the_old_one_for_good() {
    let Some([host, guest]) = classroom() else { return };
    let (home, friends) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (mut server, old) = hosting(&host, home.path(), "");
    let ranking = |word: &str| guest.start_in(friends.path(), &format!("ranking {word} --json")).finish();
    let saved = || fs::read_dir(friends.path().join("batalha/invitations")).unwrap().count();
    assert_eq!((ranking(&old).shows(&["["]).errors.as_str(), saved()), ("Conexão direta.\n", 1));

    let mut at_the_door = guest.start(&format!("join {old}"));
    at_the_door.sees("Conexão direta.");
    let new = order(&host, home.path(), "new-invitation");
    at_the_door.types("Misty\n").exits().fails_with(&[VOID]);
    ranking(&old).fails_with(&[VOID]);
    assert_eq!(saved(), 0);
    ranking(&new).shows(&["["]);
    server.kill();
    let (_server, after_a_restart) = hosting(&host, home.path(), "");
    assert_eq!(after_a_restart, new);
    ranking(&old).fails_with(&[VOID]);
    assert_eq!(saved(), 1);
}

#[test]
fn a_server_with_another_key_is_not_spoken_to() {
    let Some([host, guest]) = classroom() else { return };
    let (home, others) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (mut first, word) = hosting(&host, home.path(), "");
    first.kill();
    let (_other, others_word) = hosting(&host, others.path(), "");
    let [wanted, other]: [Invitation; 2] = [word, others_word].map(|word| word.parse().unwrap());
    assert_eq!(wanted.addresses, other.addresses);
    let word = Invitation { key: wanted.key, ..other }.word();
    guest.start(&format!("ranking {word}")).finish().fails_with(&["não responde", "--relay off"]);
}

#[test]
fn the_list_of_servers_names_an_invitation_without_dialling_it() {
    let Some([host, guest]) = classroom() else { return };
    let (home, friends) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (_server, word) = hosting(&host, home.path(), "--bind 127.0.0.1");
    let mut first = guest.start_in(friends.path(), "join --name Misty");
    first.sees("colar um convite").types(format!("1\n{}\n", &word[..70])).sees("está cortado");
    first.types(format!("\"Batalha join {}\".\n", word.to_uppercase())).sees("Aguardando um adversário");
    first.signal("INT");
    first.exits();
    let file = fs::read_dir(friends.path().join("batalha/invitations")).unwrap().next().unwrap().unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let datagrams = || host.command("grep").args(["^Udp: [0-9]", "/proc/net/snmp"]).output().unwrap().stdout;
    let mut second = guest.start_in(friends.path(), "join --name Misty");
    second.sees("1 - Último usado: Pallet (batalha:").sees("por convite");
    let before = datagrams();
    guest.start_in(friends.path(), "join").sees("por convite");
    assert_eq!(datagrams(), before);
    // The name is free, since the first run said goodbye.
    second.types("1\n").sees("como Misty");
}

#[test]
fn a_name_keeps_its_key_whether_it_comes_by_the_invitation_or_by_the_address() {
    let Some([host, guest]) = classroom() else { return };
    let (home, friends) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (_server, word) = hosting(&host, home.path(), "");
    guest.start_in(friends.path(), &format!("register {word} --name Misty")).finish().shows(&[]);
    assert!(!guest.start(&format!("join {word} --name Misty")).finish().output.contains("como Misty."));
    guest.start_in(friends.path(), "join 192.0.2.1 --name Misty").sees("como Misty.");
}

#[test]
fn the_invited_have_the_same_limit_on_people() {
    let Some([host, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    // The host's desk and its watch on the links are two.
    let (_server, word) = hosting(&host, home.path(), "--max-connections 3");
    let mut ash = guest.start(&format!("join {word} --name Ash"));
    ash.sees("Aguardando um adversário");
    guest.start(&format!("join {word} --name Misty")).exits().fails_with(&["lotado"]);
}

#[test]
fn the_full_screen_shows_the_line_unbroken_and_then_each_side_s_link() {
    let Some([host, guest]) = classroom() else { return };
    let (home, friends) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut ash = host.start_full_screen(home.path(), &format!("{HOST} --name Ash"));
    ash.sees("Mande esta linha");
    let word = order(&host, home.path(), "invitation");
    // The emulator joins the rows that it has wrapped itself, as a terminal does when they are copied.
    ash.sees(&format!("batalha join {word}")).types("\r").draws("Você é Ash");
    assert!(!ash.screen().contains(&word[20..40]));

    let mut misty = guest.start_full_screen(friends.path(), &format!("join {word} --name Misty"));
    misty.draws("Você é Misty").sees("Conexão direta.");
    ash.draws("Misty: Conexão direta.").types("8").draws("+ convite").types("+").sees(&word);
    ash.types("\r").draws("criar outro").types("2").draws("O convite anterior não vale mais");
    let new = order(&host, home.path(), "invitation");
    assert_ne!(new, word);
    ash.sees(&new);
}

#[test]
fn a_cut_invitation_is_refused_and_not_repeated() {
    let word = SAMPLE.lines().next().unwrap();
    for broken in [&word[..word.len() - 1], &word[3..]] {
        let refused = run(&format!("join {broken}"), "");
        assert_eq!(refused.code, Some(2));
        assert!(
            refused.errors.contains("está cortado") && !refused.errors.contains(&word[60..80]),
            "{refused:?}"
        );
    }
}

#[test]
fn an_invitation_saved_in_format_2_is_listed() {
    let Some([_, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let folder = home.path().join("batalha/invitations");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("any.json"), include_str!("../../fixtures/saved-invitation-2.json")).unwrap();
    guest.start_in(home.path(), "join").sees("1 - Cerulean (batalha:");
}

#[test]
fn a_database_of_format_8_keeps_its_invitation() {
    let Some([host, _]) = classroom() else { return };
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("batalha.db"), include_bytes!("../../fixtures/database-8/batalha.db"))
        .unwrap();
    let known: serde_json::Value =
        serde_json::from_str(include_str!("../../fixtures/database-8/known.json")).unwrap();
    let args = format!("host --no-play --invite --relay http://192.0.2.9 --data {}", data.path().display());
    host.start(&args).sees(known["invitation"].as_str().unwrap());
}

#[test]
fn the_host_is_warned_for_as_long_as_the_relay_is_out_of_reach() {
    let Some([host, _]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let mut ash = host.start_full_screen(home.path(), "host --invite --relay http://192.0.2.9 --name Ash");
    ash.draws("alcançar o relay").types("\r").draws("Você é Ash").draws("Relay fora de alcance");
    ash.types("8").draws("+ convite").types("+").draws("Verifique a internet e o firewall");
}

#[test]
fn the_list_of_servers_takes_a_paste_has_each_server_once_and_comes_back_after_a_failure() {
    let Some([host, guest]) = classroom() else { return };
    let (home, friends) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (_server, word) = hosting(&host, home.path(), "");
    guest.start_in(friends.path(), "join 192.0.2.1 --name Bia").sees("como Bia");
    let mut misty = guest.start_full_screen(friends.path(), "join --name Misty");
    misty.draws("1 Último usado: Pallet (192.0.2.1");
    misty
        .types(format!("\x1b[200~{word}\nvem logo\x1b[201~"))
        .draws("vem logo")
        .types("\r")
        .draws("Você é Misty");

    let mut brock = guest.start_full_screen(friends.path(), "join --name Brock --plain");
    brock.sees("1 - Último usado: Pallet (batalha:").sees("2 - Digitar");
    assert!(!brock.screen().contains("192.0.2.1"));
    order(&host, home.path(), "new-invitation");
    brock.types("1\n").sees(VOID).sees("1 - Pallet (192.0.2.1").types("1\n").sees("Você é Brock");
}

#[test]
fn the_wait_for_an_invited_server_names_it_and_ends_at_the_list() {
    let Some([_, guest]) = classroom() else { return };
    let home = TempDir::new().unwrap();
    let folder = home.path().join("batalha/invitations");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("any.json"), include_str!("../../fixtures/saved-invitation-2.json")).unwrap();
    let mut misty = guest.start_full_screen(home.path(), "join");
    misty.draws("1 Cerulean").types("1").draws("Conectando a Cerulean... ");
    misty.draws("não responde").draws("1 Cerulean");
}

#[test]
fn a_host_who_waits_for_an_answer_to_a_challenge_is_shown_no_qr_code() {
    let Some([host, guest]) = classroom() else { return };
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let mut ash = host.start_full_screen(homes[0].path(), "host --name Ash");
    ash.draws("Você é Ash");
    let _misty = guest.start_full_screen(homes[1].path(), "join 192.0.2.1 --name Misty");
    ash.draws("Aqui: 2").types("2").draws("1 Misty").types("1").draws("Desafiar Misty").types("1");
    assert!(!ash.draws("Aguardando a resposta de Misty").screen().contains("http://"));
}
