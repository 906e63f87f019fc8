//! A host's roster file: the ways it is saved, the ways it goes wrong, and the matches played with it.

use std::fs;
use std::path::Path;

use batalha_server::{Config, Server};
use serde_json::{Value, json};

use crate::support::battle::*;
use crate::support::{Folder, Host, Program, TestServer};

const CLEAN: &str = "name,element,hp,attack,defense
Poliwag,water,105,51,50
Growlithe,fire,101,56,42
Flabébé,grass,100,55,48
Mr. Mime,water,1,999,60
Ponyta,fire,96,58,41
Oddish,grass,109,49,53
";

fn clean_species() -> Value {
    json!([
        {"name": "Poliwag", "element": "water", "hp": 105, "attack": 51, "defense": 50},
        {"name": "Growlithe", "element": "fire", "hp": 101, "attack": 56, "defense": 42},
        {"name": "Flabébé", "element": "grass", "hp": 100, "attack": 55, "defense": 48},
        {"name": "Mr. Mime", "element": "water", "hp": 1, "attack": 999, "defense": 60},
        {"name": "Ponyta", "element": "fire", "hp": 96, "attack": 58, "defense": 41},
        {"name": "Oddish", "element": "grass", "hp": 109, "attack": 49, "defense": 53},
    ])
}

/// Returns the file's path.
fn save(folder: &Folder, bytes: impl AsRef<[u8]>) -> String {
    let path = Path::new(folder.path()).join("roster.csv");
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

fn serving(bytes: impl AsRef<[u8]>) -> TestServer {
    let folder = Folder::new();
    TestServer::with(|config| config.roster_file = Some(save(&folder, bytes).into()))
}

fn offered(server: &impl Host) -> Value {
    let [mut brock, _gary] = server.matched(["Brock", "Gary"], join());
    brock.skip_to("request")["roster"].take()
}

#[track_caller]
fn assert_clean(bytes: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(offered(&serving(&bytes)), clean_species(), "{text:?}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, expected: &str) {
    let folder = Folder::new();
    let config = Config { roster_file: Some(save(&folder, bytes).into()), ..Config::default() };
    let message = Server::start(config).expect_err("the file was accepted").to_string();
    assert!(message.contains(expected), "expected {expected:?} in {message:?}");
    assert!(!message.contains(char::is_control) && message.len() < 600, "{message:?}");
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(|line| change(line) + "\n").collect()
}

fn with_notes() -> String {
    each_line(|line| format!("{line},")).replace("defense,", "defense,notes")
}

/// Little-endian and big-endian.
fn utf16(text: &str) -> [Vec<u8>; 2] {
    [
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

/// With names that take the most bytes that a name can.
fn long_roster(count: usize) -> String {
    let rows: String = (1..=count).map(|n| format!("{}{n:04},fire,999,999,999\n", "🔥".repeat(20))).collect();
    format!("name,element,hp,attack,defense\n{rows}")
}

#[test]
fn every_encoding_delimiter_and_line_ending_reads_alike() {
    for (delimiter, ending) in [(",", "\n"), (";", "\r\n"), ("\t", "\r"), (",", "\r\r\n")] {
        let text = CLEAN.replace(',', delimiter).replace('\n', ending);
        assert_clean(encoding_rs::WINDOWS_1252.encode(&text).0);
        let with_bom = format!("\u{FEFF}{text}");
        assert_clean(&text);
        assert_clean(&with_bom);
        for bytes in utf16(&with_bom) {
            assert_clean(bytes);
        }
    }
}

#[test]
fn a_lone_accent_is_enough_to_read_windows_1252() {
    let names =
        ["Ipê", "IPÊ", "Açaí", "Maçã", "Pé", "Rã", "Baú", "Vovô", "Ímã", "Ônix", "Poções", "D’Água", "Nº1"];
    for name in names {
        let text = CLEAN.replace("Flabébé", name);
        let roster = offered(&serving(encoding_rs::WINDOWS_1252.encode(&text).0));
        assert_eq!(roster[2]["name"], name);
    }
}

#[test]
fn utf16_with_no_bom_is_refused() {
    for text in [CLEAN, &CLEAN.replace('é', "e")] {
        for bytes in utf16(text) {
            assert_refused(
                bytes,
                "it is not text in UTF-8, UTF-16 with a BOM, or Windows-1252; save it as CSV",
            );
        }
    }
}

#[test]
fn windows_1252_in_a_file_marked_as_utf8_is_refused_only_in_a_cell_that_is_used() {
    let bom = "\u{FEFF}".as_bytes();
    assert_clean([bom, b"Cole\xE7\xE3o\n", CLEAN.as_bytes()].concat());
    assert_refused([bom, CLEAN.as_bytes(), b"Ip\xEA,grass,1,1,1\n"].concat(), "has a damaged character");
}

#[test]
fn what_surrounds_the_table_is_passed_over() {
    let semicolons = CLEAN.replace(',', ";");
    assert_clean(format!("sep=;\r\n{semicolons}"));
    assert_clean(format!("Turma A, 2º ano, manhã\nNome;Prof. Ana\n\n;;;;\n{semicolons};;;;\n\n"));
    assert_clean(CLEAN.replace('\n', "\n\n  \n,,,,\n"));
    assert_clean(CLEAN.trim_end());
    assert_clean(format!("{CLEAN}\u{1A}"));
    assert_clean(each_line(|line| format!(",{line},")));
    assert_clean(CLEAN.replace("51,50", "51,50,"));
    assert_clean(with_notes().replace("50,\n", "50,\"slow, \"\"wet\"\"\n\nand blue\"\n"));
}

#[test]
fn a_count_under_the_header_is_passed_over_but_a_species_with_no_stats_is_not() {
    let under_header = |row: &str| CLEAN.replacen('\n', &format!("\n{row}\n"), 1);
    for count in ["6", "6,,,,", ",,,,6", "6 Pokémon", "Total:,6", "6,6,6,6,6"] {
        assert_clean(under_header(count));
    }
    for species in ["Porygon2", "Unown 1,,,,", "151,water"] {
        assert_refused(under_header(species), "row 2, column");
    }
}

#[test]
fn headings_and_cells_may_be_written_in_many_ways() {
    let header = CLEAN.lines().next().unwrap();
    assert_clean(CLEAN.replace(header, " NOME ,Tipo,Vída,Ataque,Defesa\u{A0}"));
    assert_clean(CLEAN.replace(header, "Name,type,HP,ATK,Def"));
    assert_clean(each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")));
    assert_clean(each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))));
    assert_clean(each_line(|line| format!(" \"{}\"", line.replace(',', "\", \""))));
    assert_clean(CLEAN.replace('é', "e\u{301}").replace("fire", "Fogo").replace("grass", "GRAMA"));
    for water in ["Água", "AGUA", " a\u{301}gua ", "ｗａｔｅｒ"] {
        assert_clean(CLEAN.replace("water", water));
    }
    for hp in ["105,0", "105.00", " 105 ", "1.05E+02", "1,05e2", "１０５"] {
        assert_clean(CLEAN.replace(',', ";").replace("105", hp));
        assert_clean(CLEAN.replace("105", &format!("\"{hp}\"")));
    }
}

#[test]
fn the_headings_and_types_of_public_tables_are_understood() {
    let header = CLEAN.lines().next().unwrap();
    for element in ["Type 1", "Type1", "type_1", "Elemento"] {
        assert_clean(CLEAN.replace(header, &format!("Pokémon,{element},HP,Attack,Defence")));
    }
    for grass in ["Planta", "grama veneno", "Grass/Poison"] {
        assert_clean(CLEAN.replace("grass", grass));
    }
    let others = "Normal,Lutador,Flying,Venenoso,Ground,Pedra,Inseto,Ghost,Aço,Elétrico,Ferro,Psychic,Gelo,Dragão,Dark,Fada";
    let rows: String = others.split(',').map(|other| format!("Ponyta,{other}/Water,,0,x\n")).collect();
    assert_clean(CLEAN.to_owned() + &rows.repeat(100));
    // Columns that a roster may have beside its own.
    let beside = each_line(|line| format!("x,x,x,x,x,{line}")).replacen(
        "x,x,x,x,x",
        "Pokémon,Type 1,Defence,HP %,Sp. Atk",
        1,
    );
    assert_clean(beside);
}

#[test]
fn the_program_says_what_it_left_out_in_the_hosts_language() {
    let folder = Folder::new();
    let path = save(&folder, format!("{CLEAN}Zap,electric,1,1,1\n"));
    Program::start(&["--roster", &path, "--lang", "pt"]).logs_until("1 linha ficou de fora");
    let help = Program::run(&["--lang", "pt", "--help"]).stdout;
    assert!(help.contains("--roster <ARQUIVO>") && !help.contains(" the "), "{help}");
}

#[test]
fn a_bad_cell_is_named_with_its_row_column_and_cause() {
    for hp in ["0", "1000", "65641", "-5", "105.5", "1.005", "NaN", "inf", "#DIV/0!", "about 105"] {
        let expected = format!("row 2, column C (hp): \"{hp}\" is not a whole number from 1 to 999");
        assert_refused(CLEAN.replace("105", hp), &expected);
    }
    for (from, to, expected) in [
        ("105", "1.000", r#"row 2, column C (hp): "1.000" is ambiguous"#),
        ("105", "\"1,000\"", r#"row 2, column C (hp): "1,000" is ambiguous"#),
        (",42", "", "row 3, column E (defense): the cell is empty"),
        ("grass", "icy", r#"row 4, column B (element): "icy" is not water, fire or grass"#),
        ("Oddish", "FLABE\u{301}BÉ", "Left out for repeating a name"),
        ("Oddish", "\x1B[2JOddish", r#"row 7, column A (name): "\u{1b}[2JOddish" cannot be a name"#),
        ("Oddish", "Odd\u{202E}ish", r#""Odd\u{202e}ish" cannot be a name"#),
        ("Oddish", "Oddish\0", r#"row 7, column A (name): "Oddish\0" cannot be a name"#),
        ("Oddish", "\"Odd\nish\"", r#"row 7, column A (name): "Odd\nish" cannot be a name"#),
        ("Oddish", "Odd\u{FFFD}sh", "has a damaged character"),
        ("Oddish", &"é".repeat(5000), "Left out for a name of over 24 characters"),
    ] {
        assert_refused(CLEAN.replace(from, to), expected);
    }
}

#[test]
fn rows_and_columns_are_counted_as_a_spreadsheet_shows_them() {
    let table = with_notes().replace("50,\n", "50,\"two\n\nlines\"\n\n,,\n\n").replace("101", "x");
    for ending in ["\n", "\r\n", "\r"] {
        for sep_line in ["", "sep=,\n"] {
            assert_refused(format!("{sep_line}\nTitle\n\n{table}").replace('\n', ending), "row 9, column C");
        }
    }
    assert_refused(each_line(|line| ",".repeat(24) + line).replace("101", "x"), "row 3, column AA (hp)");
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    assert_refused(CLEAN.replace("105", "105,0"), "row 2, column F: the row has more cells");
    assert_refused(with_notes().replace("105", "105,5"), "row 2, column G: the row has more cells");
    assert_refused(CLEAN.replace("defense", "defense,Vida"), "row 1, column F: hp is in column C already");
    assert_refused(CLEAN.replace("attack", "power"), "row 1: the header has no attack column");
    assert_refused(format!("{CLEAN}Total,,512,1268,294"), "row 8, column B (element): the cell is empty");
    let open_quote = with_notes().replace("53,", "53,\"shy") + "Numel,fire,111,53,40,\n";
    assert_refused(open_quote, "row 7, column F: a quotation mark opens here");
}

#[test]
fn a_file_that_is_no_roster_is_refused() {
    assert_refused("", "it is empty");
    assert_refused(CLEAN.split_once('\n').unwrap().1, "no row is a header");
    for json in
        ["[\n {\"name\": \"A\", \"hp\": 1}\n]".to_owned(), format!("{{\"a\": \"{}\"}}", "x".repeat(2 << 20))]
    {
        assert_refused(json, "it is JSON");
    }
    assert_refused(b"PK\x03\x04\x14\0", "save the sheet as CSV");
    assert_refused(b"\xD0\xCF\x11\xE0\xA1\xB1", "save the sheet as CSV");
    assert_refused(b"\x89PNG\r\n\x1A\n\0\0\0\0\0\0\0\rIHDR", "it is not text");
}

#[test]
fn the_limits_are_exact() {
    assert_refused(long_roster(5), "it has 5 species of water, fire or grass, and a team needs 6");
    assert_refused(long_roster(1001), "row 1002: a roster has at most 1000 species");
    let full = CLEAN.to_owned() + &" ".repeat((16 << 20) - CLEAN.len());
    assert_eq!(offered(&serving(&full)), clean_species());
    assert_refused(full + "\n", "larger than 16 MiB");
}

#[test]
fn a_thousand_species_can_be_played() {
    let server = serving(long_roster(1000));
    let mut players = server.matched(["Ash", "Misty"], join());
    for peer in &mut players {
        assert_eq!(peer.skip_to("request")["roster"].as_array().unwrap().len(), 1000);
        peer.refused(order([1001, 2, 3, 4, 5, 6]), "bad_order");
        peer.send(order([1000, 2, 3, 4, 5, 6]));
    }
    assert_eq!(fight(players)[0]["teams"][0][0]["name"], "🔥".repeat(20) + "1000");
}

#[test]
fn the_example_is_a_roster() {
    let roster = offered(&Program::start(&[
        "--roster",
        concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/roster.csv"),
    ]));
    assert_eq!(roster.as_array().unwrap().len(), 18);
    assert_eq!(
        roster[17],
        json!({"name": "Flabébé", "element": "grass", "hp": 100, "attack": 55, "defense": 48})
    );
}

#[test]
fn host_is_the_default_with_a_file_and_a_bad_option_without() {
    let join_with = |roster| json!({"type": "join", "options": {"roster": roster}});
    let server = serving(CLEAN);
    let _ash = server.waiting("Ash", join_with("host"));
    let matched = server.player("Misty").send(join()).skip_to("matched");
    assert_eq!(matched["options"]["roster"], "host");
    let [mut brock, _gary] = server.matched(["Brock", "Gary"], join_with("classic"));
    assert_eq!(brock.skip_to("request")["roster"][0]["name"], "Squirtle");

    let server = TestServer::start();
    assert!(server.player("Ash").refused(join_with("host"), "bad_option").contains("no roster file"));
}

#[test]
fn the_program_refuses_a_bad_or_missing_file_before_it_listens() {
    let folder = Folder::new();
    let path = save(&folder, CLEAN.replace("105", "1O5"));
    let exit = Program::run(&["--roster", &path]);
    assert!(exit.complaint().contains(&format!("{path}: row 2, column C (hp)")), "{}", exit.stderr);
    fs::remove_file(&path).unwrap();
    for path in [&path, folder.path()] {
        assert!(Program::run(&["--roster", path]).complaint().contains(path));
    }
}

#[test]
fn a_match_and_its_rematch_keep_their_roster_across_restarts() {
    for has_file in [true, false] {
        let folder = Folder::new();
        let path = save(&folder, CLEAN);
        let server = folder.serve_with(&["--roster", &path]);
        let players = choosing(&server, join());
        server.kill();

        let flags: &[&str] = if has_file { &["--roster", &path] } else { &[] };
        if has_file {
            save(&folder, CLEAN.replace("Poliwag", "Wooper"));
        } else {
            fs::remove_file(&path).unwrap();
        }
        let server = folder.serve_with(flags);
        let mut players = players.map(|peer| server.resume(&peer.pass()));
        for peer in &mut players {
            assert_eq!(peer.skip_to("request")["roster"], clean_species());
        }
        players[0].send(forfeit());
        for peer in &mut players {
            peer.skip_to("ended");
            peer.send(json!({"type": "rematch"}));
        }
        for peer in &mut players {
            assert_eq!(peer.skip_to("request")["roster"], clean_species());
        }
        assert_eq!(offered(&server)[0]["name"], if has_file { "Wooper" } else { "Squirtle" });
        server.kill();

        let server = folder.serve_with(flags);
        assert_eq!(server.resume(&players[0].pass()).skip_to("request")["roster"], clean_species());
    }
}
