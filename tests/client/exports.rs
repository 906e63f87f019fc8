//! `admin`, `history`, `ranking --ratings` and `export`.

use std::fs;

use batalha_server::Server;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Finished, IN_ORDER, server, server_with};

/// A server with its data in `turma`, on which `=Zé` has beaten `Ana;Bia` in a rated battle.
struct Class {
    server: Option<Server>,
    address: String,
    home: TempDir,
}

impl Class {
    fn new() -> Class {
        let home = TempDir::new().unwrap();
        let (server, address) =
            server_with(|config| (config.data, config.rolls) = (Some(home.path().join("turma")), vec![50]));
        let mut winner = Client::start(&format!("join {address} --name =Zé"));
        winner.types(format!("{IN_ORDER}1\n1\n")).sees("Aguardando");
        Client::start(&format!("join {address} --name Ana;Bia"))
            .types(format!("{IN_ORDER}1\ndesistir\n"))
            .finish()
            .shows(&["Vencedor"]);
        Class { server: Some(server), address, home }
    }

    fn run(&self, args: &str) -> Finished {
        Client::start_in(self.home.path(), &args.replace("ADDRESS", &self.address)).finish()
    }

    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{args} --json")).shows(&[]).output).unwrap()
    }

    fn export(&self, args: &str) -> String {
        self.run(&format!("export {args} --output out.csv")).shows(&["out.csv"]);
        fs::read_to_string(self.home.path().join("out.csv")).unwrap()
    }
}

#[test]
fn a_sheet_is_the_same_from_the_server_and_from_its_folder_and_suits_the_language() {
    let mut class = Class::new();
    let portuguese = "\u{FEFF}Posição;Nome;Pontos;Vitórias;Partidas;Rating;Desvio;Jogo\r\n\
        1;'=Zé;1;1;1;1662,3;290,3;pokemon\r\n2;\"Ana;Bia\";0;0;1;1337,7;290,3;pokemon\r\n";
    assert_eq!(class.export("ranking ADDRESS"), portuguese);
    assert_eq!(class.export("ranking --data turma"), portuguese);
    assert!(class.export("ranking ADDRESS --lang en").contains("\r\n2,Ana;Bia,0,0,1,1337.7,290.3,pokemon"));
    let matches = class.export("matches ADDRESS");
    assert!(matches.ends_with(";pokemon;'=Zé;\"Ana;Bia\";;;'=Zé;desistência;3;não\r\n"), "{matches}");
    class.server = None;
    assert_eq!(class.export("matches --data turma"), matches);
    class.run("export matches --data turma-b --output out.csv").fails_with(&["não há banco de dados"]);
}

#[test]
fn the_history_and_the_ratings_are_printed_for_people_and_for_scripts() {
    let class = Class::new();
    class.run("history ADDRESS").shows(&["#1 =Zé vs Ana;Bia · Vitória de =Zé · desistência · 20"]);
    assert_eq!(class.json("history ADDRESS --name =zé")[0]["turns"], 3);
    assert_eq!(class.json("history ADDRESS --name Caio"), json!([]));
    class.run("ranking ADDRESS --ratings").shows(&["1  =Zé", "1662?", "2  Ana;Bia", "1338?"]);
    assert_eq!(class.json("ranking ADDRESS --ratings")[1]["rating"], 1337.7);
}

#[test]
fn admin_gives_each_order_with_the_key_in_the_folder_and_sends_it_to_no_other_server() {
    let class = Class::new();
    let admin = |order: &str| class.run(&format!("admin ADDRESS {order} --data turma"));
    let mut caio = Client::start(&format!("join {} --name Caio", class.address));
    caio.sees("Aguardando");
    admin("players").shows(&["Caio", "esperando"]);
    admin("reseat Caio").shows(&["Código de Caio"]);
    for order in [
        "announce Bom dia",
        "settings --paused --chat off",
        "mute Caio",
        "mute Caio off",
        "void 1",
        "ban =Zé",
        "pardon =Zé",
        "kick Caio",
    ] {
        admin(order).shows(&["Feito."]);
    }
    caio.sees("Aviso do anfitrião: Bom dia").sees("parou os relógios").exits().fails_with(&["tirou você"]);
    admin("kick Ninguém").fails_with(&["não conhece ninguém"]);
    class.run("admin ADDRESS players").fails_with(&["Falta a chave"]);
    let (_other, elsewhere) = server(&[]);
    class.run(&format!("admin {elsewhere} players --data turma")).fails_with(&["Falta a chave"]);
}

#[test]
fn a_folder_of_the_first_release_is_exported_and_left_as_it_was() {
    const DATABASE: &[u8] = include_bytes!("../fixtures/database-1/batalha.db");
    let class = Class { server: None, address: String::new(), home: TempDir::new().unwrap() };
    let file = class.home.path().join("batalha.db");
    fs::write(&file, DATABASE).unwrap();
    assert!(class.export("ranking --data .").contains("1;Red;1;1;1;;;pokemon"));
    let matches = class.export("matches --data .");
    assert!(matches.lines().count() == 3 && matches.contains("Blue") && matches.contains("Gil"), "{matches}");
    assert_eq!(fs::read(file).unwrap(), DATABASE);
}

#[test]
fn a_folder_that_cannot_be_read_whole_is_not_exported() {
    let mut class = Class::new();
    let before = class.export("ranking --data turma");
    class.server = None;
    let database = rusqlite::Connection::open(class.home.path().join("turma/batalha.db")).unwrap();
    database.execute("DROP TABLE ratings", []).unwrap();
    class.run("export ranking --data turma --output out.csv").fails_with(&["batalha.db", "ratings"]);
    assert_eq!(fs::read_to_string(class.home.path().join("out.csv")).unwrap(), before);
}
