//! The full screen, after real key presses. `INSTA_UPDATE=always` rewrites the snapshots.

use std::cell::Cell;
use std::path::Path;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::support::server_with;
use crate::terminal::{LARGE, SMALL, Size, Terminal, command};

pub const LOCAL: &str = "local --names Ash,Misty --seed 7";
pub const ESC: &str = "\x1b";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const END: &str = "\x1b[F";
const PAGE_DOWN: &str = "\x1b[6~";

/// Takes a `local` game, in either language, to its first turn.
pub fn choose_teams(terminal: &mut Terminal) -> &mut Terminal {
    terminal.draws("Enter").types("\r").draws("ATK").types("123456\r");
    terminal.draws_until("hand-over", |screen| screen.contains("Enter.") && !screen.contains("ATK"));
    terminal.types("\r").draws("ATK").types("351624\r").draws(", Ash").settles()
}

/// A `local` battle in English, at Ash's first turn.
pub fn battle(home: &Path, size: Size) -> Terminal {
    let mut terminal = Terminal::spawn(command(home, &format!("{LOCAL} --lang en")), size);
    choose_teams(&mut terminal);
    terminal
}

/// Both players attack.
pub fn exchange_blows(terminal: &mut Terminal) -> &mut Terminal {
    terminal.types("1").draws(", Misty").types("1").draws(", Ash").settles()
}

#[test]
fn the_menu_is_chosen_from_by_arrows_or_digits() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::start(home.path(), "");
    terminal.draws("▸ 1").types(DOWN).draws("▸ 2");
    assert_snapshot!("menu_pt_80x24", terminal.snapshot());
    pick(&mut terminal, "English").draws("Play against the computer").types("0");
    assert!(terminal.exits().success());
}

#[test]
fn a_team_is_picked_and_a_pick_undone() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::start(home.path(), "solo --level normal --name Ana --seed 7");
    terminal.draws("ATK").types("316").draws("4 ?").types("\x7f").draws("3 ?");
    assert_snapshot!("order_pt_80x24", terminal.snapshot());
}

#[test]
fn a_long_roster_is_searched_by_typing() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("roster.csv"), include_str!("../../../examples/roster.csv")).unwrap();
    let mut terminal =
        Terminal::start(home.path(), "solo --level normal --name Ana --roster roster.csv --lang en");
    terminal.draws("ATK").types("flabebe\r").draws("2 ?").types("ma").draws("› ma");
    assert_snapshot!("search_en_80x24", terminal.snapshot());
}

#[test]
fn a_battle_shows_both_teams_and_what_a_switch_would_bring() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    assert_snapshot!("battle_en_80x24", exchange_blows(&mut terminal).snapshot());
    assert_snapshot!("switch_en_80x24", terminal.types("2").draws("0 Back").snapshot());
}

#[test]
fn escape_asks_before_leaving() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::start(home.path(), LOCAL);
    let before = choose_teams(&mut terminal).snapshot();
    assert_snapshot!("leave_pt_80x24", terminal.types(ESC).draws("Desistir").snapshot());
    assert_eq!(terminal.types("\r").draws("Atacar").snapshot(), before);
    pick(terminal.types(ESC).draws("Desistir"), "Sair sem desistir");
    assert!(terminal.exits().success());
}

#[test]
fn a_battle_ends_in_a_result_a_replay_and_a_ranking() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    play(&mut terminal, usize::MAX);
    assert_snapshot!("result_en_80x24", terminal.settles().snapshot());
    pick(&mut terminal, "Save the replay").draws("batalha-1.jsonl").types("0").exits();

    let mut replay = Terminal::spawn(command(home.path(), "replay batalha-1.jsonl --lang en"), LARGE);
    replay.draws("Step 0").types(RIGHT).draws("Step 1 ").types(PAGE_DOWN).draws("Step 11 ");
    assert_snapshot!("replay_en_140x40", replay.snapshot());
    replay.types(END).draws("Victory for");

    let mut menu = Terminal::start(home.path(), "");
    pick(menu.draws("Mais"), "Mais").draws("Ranking");
    pick(&mut menu, "Ranking deste computador").draws("Misty");
    assert_snapshot!("ranking_pt_80x24", menu.snapshot());
}

#[test]
fn the_analysis_shows_every_mistake_at_once_and_each_opens_the_replay_there() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    play(&mut terminal, usize::MAX);
    let analysis = pick(terminal.settles(), "Analyse").draws("cost most").snapshot();
    assert_snapshot!("analysis_en_80x24", analysis);
    let turns: Vec<_> =
        analysis.split(" Turn ").skip(1).map(|rest| rest.split_once(':').unwrap().0).collect();
    assert_eq!(turns.len(), 4);
    for (number, turn) in (1..).zip(turns) {
        let replay = terminal.types(format!("{number}")).draws("Step").snapshot();
        assert!(replay.contains(&format!("· turn {turn}\n")) && replay.contains("would have"), "{replay}");
        terminal.types(ESC).draws("cost most");
    }
    terminal.types(ESC).draws("What next?");
}

#[test]
fn keys_do_not_wait_for_animations() {
    /// Half of an attack's animation.
    const MANY_FRAMES: u32 = 8;
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    let first_frame = terminal.types("1").draws(", Misty").types("2").draws("0 Back").snapshot();
    assert_eq!(terminal.settles().snapshot(), first_frame, "the key should have ended the animation");

    // Most keys are pressed as an attack begins to be shown. One that waited would let all its frames by.
    let mut frames = play(terminal.types("0").draws("1 Attack"), usize::MAX);
    frames.sort();
    assert!(frames[frames.len() / 2] < MANY_FRAMES, "{frames:?}");
}

#[test]
fn in_local_neither_player_sees_the_others_order() {
    // Every screen from Ash's confirmation to Misty's, which must not depend on what he chose.
    let seen_by_misty = |order: &str| {
        let home = TempDir::new().unwrap();
        let mut terminal = Terminal::start(home.path(), &format!("{LOCAL} --lang en"));
        terminal.draws("Ash's turn").types("\r").draws("Ash's team").types(order).draws("complete");
        [("\r", "Misty's turn"), ("\r", "Misty's team"), ("351624", "complete")]
            .map(|(keys, text)| terminal.types(keys).draws(text).snapshot())
    };
    assert_eq!(seen_by_misty("123456"), seen_by_misty("654321"));
}

#[test]
fn chat_arrives_with_no_key_pressed() {
    let (server, address) = server_with(|config| (config.rolls, config.turn_time) = (vec![50], None));
    let home = TempDir::new().unwrap();
    let join = |flags, size| {
        Terminal::spawn(command(home.path(), &format!("join {address} --game pokemon {flags}")), size)
    };
    let mut joao = join("--name João", LARGE);
    joao.draws("adversário");
    let mut misty = join("--name Misty --lang en", SMALL);
    joao.draws("ATK").types("123456\r");
    misty.draws("ATK").types("351624\r");
    joao.draws("Atacar").settles().types("1");
    misty.draws("Your turn").types("1");
    joao.draws("turno 3").settles().types("/Boa sorte, você vai precisar\r");
    misty.draws("<João> Boa sorte").types("/We shall see\r");
    joao.draws("<Misty> We shall see");
    let (_, port) = address.rsplit_once(':').unwrap();
    let screen = joao.snapshot().replace(&server.fingerprint()[..16], &"#".repeat(16));
    assert_snapshot!("chat_pt_140x40", screen.replace(port, "#####"));
}

/// Presses the digit beside `label`. A fixed digit might one day open an entry that searches the network.
pub fn pick<'a>(terminal: &'a mut Terminal, label: &str) -> &'a mut Terminal {
    let screen = terminal.screen();
    let digit = (0..10).find(|digit| screen.contains(&format!(" {digit} {label}")));
    terminal.types(digit.unwrap_or_else(|| panic!("no {label:?} on:\n{screen}")).to_string())
}

/// Takes the first choice in an English battle, `most` times or until it ends, and counts each move's frames.
pub fn play(terminal: &mut Terminal, most: usize) -> Vec<u32> {
    let asked = |screen: &str| {
        let titles = ["turn, Ash", "turn, Misty", "Ash, choose", "Misty, choose", "What next?"];
        titles.into_iter().find(|title| screen.contains(title))
    };
    let mut frames = Vec::new();
    while let question @ Some(title) = asked(&terminal.screen())
        && title != "What next?"
        && frames.len() < most
    {
        let count = Cell::new(0);
        terminal.types("\r").draws_until("next question", |screen| {
            count.set(count.get() + 1);
            ![None, question].contains(&asked(screen))
        });
        frames.push(count.get());
    }
    frames
}
