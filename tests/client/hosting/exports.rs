//! `admin`, `history`, `ranking --ratings` and `export`.

use std::fs;
use std::path::Path;

use batalha_server::Server;
use calamine::{Data, Reader};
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

/// Every row of a workbook, the header first.
pub fn cells(file: &Path) -> Vec<Vec<Data>> {
    let mut workbook: calamine::Xlsx<_> = calamine::open_workbook(file).unwrap();
    workbook.worksheet_range_at(0).unwrap().unwrap().rows().map(<[Data]>::to_vec).collect()
}

#[test]
fn a_sheet_is_the_same_from_the_server_and_from_its_folder_and_suits_the_language() {
    let mut class = Class::new();
    let portuguese = "\u{FEFF}Posição;Nome;Pontos;Vitórias;Partidas;Rating;Desvio;Jogo\r\n\
        1;'=Zé;1;1;1;\"1662,3\";\"290,3\";pokemon\r\n2;\"Ana;Bia\";0;0;1;\"1337,7\";\"290,3\";pokemon\r\n";
    assert_eq!(class.export("ranking ADDRESS"), portuguese);
    assert_eq!(class.export("ranking --data turma"), portuguese);
    assert!(
        class.export("ranking ADDRESS --lang en").contains("\r\n2,\"Ana;Bia\",0,0,1,1337.7,290.3,pokemon")
    );
    let matches = class.export("matches ADDRESS --force");
    assert!(matches.ends_with(";pokemon;'=Zé;\"Ana;Bia\";;;'=Zé;desistência;3;não;;\r\n"), "{matches}");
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
fn a_folder_of_format_1_is_exported_and_left_as_it_was() {
    const DATABASE: &[u8] = include_bytes!("../../fixtures/database-1/batalha.db");
    let class = Class { server: None, address: String::new(), home: TempDir::new().unwrap() };
    let file = class.home.path().join("batalha.db");
    fs::write(&file, DATABASE).unwrap();
    assert!(class.export("ranking --data .").contains("1;Red;1;1;1;;;pokemon"));
    let matches = class.export("matches --data . --force");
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

#[test]
fn a_name_with_a_separator_or_a_quote_stays_in_one_cell() {
    let class = Class::new();
    let mut waiting = Client::start(&format!("join {} --name a,=1+1", class.address));
    waiting.types(format!("{IN_ORDER}1\n")).sees("Aguardando");
    Client::start(&format!("join {} --name b\"c", class.address))
        .types(format!("{IN_ORDER}desistir\n"))
        .finish();
    for (lang, cells) in [("pt", r#";"a,=1+1";"b""c";"#), ("en", r#","a,=1+1","b""c","#)] {
        let sheet = class.export(&format!("matches ADDRESS --lang {lang}"));
        assert!(sheet.contains(cells), "{sheet}");
    }
}

#[test]
fn an_export_replaces_only_an_earlier_one_to_which_nothing_was_added() {
    let class = Class::new();
    let (file, export) = (class.home.path().join("out.csv"), class.export("ranking ADDRESS"));
    let english = class.export("ranking ADDRESS --lang en");
    for earlier in [english, export.replace("\"1662,3\"", "1500,5"), String::new()] {
        fs::write(&file, earlier).unwrap();
        assert_eq!(class.export("ranking ADDRESS"), export);
    }
    for marks in [
        "Aluno;Nota\nAna;10\n".to_owned(),
        export.replace("Jogo\r", "Jogo;Nota\r").replace("pokemon\r", "pokemon;10\r"),
        export.replacen("pokemon\r", "pokemon;10\r", 1),
        format!("{export};;;;;;;\r\nAna;10;;;;;;\r\n"),
        class.export("matches ADDRESS --force"),
    ] {
        fs::write(&file, &marks).unwrap();
        class.run("export ranking ADDRESS --output out.csv").fails_with(&["out.csv", "--force"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), marks);
        assert_eq!(class.export("ranking ADDRESS --force"), export);
    }
}

#[test]
fn the_matches_of_an_earlier_release_are_replaced_unless_marks_were_added() {
    const EARLIER: &str = "\u{FEFF}Partida;Fim;Jogo;Jogador 1;Jogador 2;Jogador 3;Jogador 4;Vitória de;Motivo;Turnos;\
        Anulada\r\n1;2026-03-02 10:15;pokemon;Ana;Bia;;;Ana;desistência;3;não\r\n";
    let class = Class::new();
    let (file, export) = (class.home.path().join("out.csv"), class.export("matches ADDRESS"));
    fs::write(&file, EARLIER).unwrap();
    assert_eq!(class.export("matches ADDRESS"), export);
    for marks in [
        EARLIER.replace("Anulada", "Anulada;Nota").replace("não", "não;10"),
        EARLIER.replace("Anulada", "Anulada;Nota;Faltas").replace("não", "não;;"),
        export.replace("não;;", "não;;10"),
        export.replace("não;;", "não;Ana;10"),
        format!("{export}Total;;;;;;;;;3;;;\r\n"),
    ] {
        fs::write(&file, &marks).unwrap();
        class.run("export matches ADDRESS --output out.csv").fails_with(&["out.csv", "--force"]);
    }
}

#[test]
fn the_tournaments_of_an_earlier_release_are_listed_and_named_in_its_matches() {
    let class = Class { server: None, address: String::new(), home: TempDir::new().unwrap() };
    fs::write(class.home.path().join("batalha.db"), include_bytes!("../../fixtures/database-4/batalha.db"))
        .unwrap();
    // The second time, each replaces its own file.
    for force in ["--force", ""] {
        let matches = class.export(&format!("matches --data . {force}"));
        let ends: Vec<_> = matches.lines().map(|row| row.splitn(12, ';').last().unwrap()).collect();
        assert_eq!(ends, ["Torneio;Rodada", "Cup (#1);1", "Cup (#1);2", "League (#2);1"]);
    }
    for force in ["--force", ""] {
        let tournaments = class.export(&format!("tournaments --data . {force}"));
        assert!(tournaments.contains("\n1;Cup;20") && tournaments.ends_with(";suíço;em andamento;;2;3\r\n"));
    }
    class.run("export marks --data . --output marks.csv").fails_with(&["--class"]);
}

#[test]
fn an_output_that_ends_in_xlsx_is_a_workbook_and_no_other_kind_gets_csv() {
    let class = Class::new();
    let path = |name: &str| class.home.path().join(name);
    for (sheet, rows) in [("ranking", 2), ("matches", 1), ("tournaments", 0)] {
        let said = format!("Linhas: {rows}.");
        class.run(&format!("export {sheet} ADDRESS --output {sheet}.xlsx")).shows(&[&said]);
        class.run(&format!("export {sheet} --data turma --output OUT.XLSX --force")).shows(&[&said]);
        assert_eq!(cells(&path("OUT.XLSX")).len(), rows + 1);
        assert_eq!(fs::read(path(&format!("{sheet}.xlsx"))).unwrap(), fs::read(path("OUT.XLSX")).unwrap());
    }
    assert_eq!(cells(&path("ranking.xlsx"))[1][..3], [Data::Float(1.0), "=Zé".into(), Data::Float(1.0)]);
    for name in ["out.ods", "out.XLS"] {
        class
            .run(&format!("export ranking ADDRESS --output {name} --force"))
            .fails_with(&[name, ".xlsx", ".csv"]);
        assert!(!path(name).exists());
    }
}

#[test]
fn a_workbook_replaces_only_an_untouched_one_of_the_same_sheet() {
    let class = Class::new();
    let file = class.home.path().join("out.xlsx");
    let export = |args: &str| class.run(&format!("export {args} --data turma --output out.xlsx"));
    export("matches").shows(&[]);
    let matches = fs::read(&file).unwrap();
    export("ranking --force --lang en").shows(&[]);
    export("ranking").shows(&[]);
    assert_eq!(cells(&file)[0][0], "Posição");

    // A program that adds a tab, and keeps all the rest.
    let opened = fs::File::options().read(true).write(true).open(&file).unwrap();
    let mut archive = zip::ZipWriter::new_append(opened).unwrap();
    archive.start_file("xl/worksheets/sheet2.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.finish().unwrap();
    for other in [fs::read(&file).unwrap(), matches, b"PK".to_vec()] {
        fs::write(&file, &other).unwrap();
        export("ranking").fails_with(&["out.xlsx", "--force"]);
        assert_eq!(fs::read(&file).unwrap(), other);
    }
}

#[test]
fn a_long_workbook_takes_the_host_key() {
    let class = Class::new();
    let database = rusqlite::Connection::open(class.home.path().join("turma/batalha.db")).unwrap();
    let copies = "WITH RECURSIVE ids (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM ids WHERE id < 3000)
        INSERT INTO results SELECT id, summary, id * 1000, void, banned FROM ids, results WHERE match = 1";
    database.execute(copies, []).unwrap();
    class.run("export matches ADDRESS --output out.xlsx").fails_with(&["1000", ".csv", "BATALHA_HOST_KEY"]);
    class.run("export matches ADDRESS --output out.csv").shows(&["Linhas: 3000."]);
    class.run("export matches ADDRESS --data turma --output out.xlsx").shows(&["Linhas: 3000."]);
    assert_eq!(cells(&class.home.path().join("out.xlsx"))[3000][0], 3000.0);
}

#[test]
fn not_even_force_replaces_a_database_or_a_folder() {
    let class = Class::new();
    let before = class.export("ranking --data turma");
    let force = |file: &str| class.run(&format!("export ranking ADDRESS --force --output {file}"));
    for file in ["batalha.db", "batalha.db-wal", "batalha.db-shm", "batalha.db-journal"] {
        force(&format!("turma/{file}")).fails_with(&[file, "banco de dados"]);
    }
    force("turma/batalha.lock").fails_with(&["usando esse arquivo"]);
    for folder in ["turma", "nova/"] {
        force(folder).fails_with(&["é uma pasta"]);
    }
    assert_eq!(class.export("ranking --data turma"), before);
}

#[test]
#[cfg(unix)]
fn an_export_goes_through_links_and_pipes_and_has_the_usual_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let class = Class::new();
    let path = |name: &str| class.home.path().join(name);
    let mode = |name: &str| path(name).metadata().unwrap().permissions().mode() & 0o777;
    symlink("real.csv", path("out.csv")).unwrap();
    let export = class.export("ranking ADDRESS");
    fs::write(path("usual"), "").unwrap();
    assert_eq!(mode("real.csv"), mode("usual"));
    fs::set_permissions(path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    class.export("ranking ADDRESS");
    assert!(path("out.csv").is_symlink() && mode("real.csv") == 0o640);

    for (target, link, cause) in
        [("turma/batalha.db-wal", "log.csv", "banco de dados"), ("loop", "loop", "loop")]
    {
        symlink(target, path(link)).unwrap();
        class.run(&format!("export ranking ADDRESS --force --output {link}")).fails_with(&[cause]);
    }
    assert_eq!(class.run("export ranking ADDRESS --output /dev/stdout").shows(&[]).output, export);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file_whole_and_no_other() {
    let class = Class::new();
    let before = class.export("ranking ADDRESS --lang en");
    let count_files = || fs::read_dir(class.home.path()).unwrap().count();
    let files = count_files();
    let mut with_no_room = std::process::Command::new("sh");
    with_no_room.args(["-c", r#"trap "" XFSZ; ulimit -f 0; exec "$0" "$@""#, crate::support::PROGRAM]);
    let args = format!("export ranking {} --output out.csv", class.address);
    Client::spawn_in(class.home.path(), with_no_room, &args).finish().fails_with(&["out.csv", "tamanho"]);
    assert_eq!(fs::read_to_string(class.home.path().join("out.csv")).unwrap(), before);
    assert_eq!(count_files(), files);
}
