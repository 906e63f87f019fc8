//! Terminals that are small, resized, interrupted, closed or colourless.

use std::process::Command;
use std::sync::mpsc;
use std::thread;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::Color;

use crate::screens::full_screen::{LOCAL, battle, choose_teams, exchange_blows};
use crate::screens::picture::rgb;
use crate::support::PATIENCE;
use crate::terminal::{FRAME_ENDS, LARGE, SMALL, Terminal, command};

#[test]
fn a_tiny_window_asks_for_more_room() {
    let home = TempDir::new().unwrap();
    let mut terminal = Terminal::spawn(command(home.path(), "--lang en"), (20, 5));
    assert!(terminal.draws("80x24").screen().contains("--plain"));
    terminal.resize(SMALL).draws("Play against the computer");
}

#[test]
fn a_battle_survives_resizing_and_takes_no_move_that_cannot_be_seen() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    let before = exchange_blows(&mut terminal).types("2").draws("0 Back").snapshot();
    terminal.resize((20, 5)).draws("80x24").types("3").draws("80x24");
    terminal.resize(LARGE).draws("0 Back");
    assert!(terminal.cells().any(|(col, _, cell)| col == LARGE.0 - 1 && cell.contents() == "╯"));
    terminal.resize((79, 24)).draws("80x24");
    assert_eq!(terminal.resize(SMALL).draws("0 Back").snapshot(), before);
    terminal.types("3").draws(", Misty");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    is_restored_after(|terminal| _ = terminal.types("\x03"));
}

#[test]
fn sigterm_restores_the_terminal() {
    is_restored_after(|terminal| _ = terminal.signal("TERM"));
}

fn is_restored_after(interrupt: impl FnOnce(&mut Terminal)) {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    assert_eq!(terminal.taken_over(), [true; 3]);
    interrupt(&mut terminal);
    assert!(terminal.exits().success());
    assert_eq!(terminal.taken_over(), [false; 3]);
}

#[test]
fn the_client_exits_when_its_terminal_closes() {
    let home = TempDir::new().unwrap();
    close_terminal_of(command(home.path(), "solo --level easy --name Ana"));
}

#[test]
fn the_client_exits_when_its_terminal_closes_with_sighup_ignored() {
    let home = TempDir::new().unwrap();
    let mut command = command(home.path(), "solo --level easy --name Ana");
    command.get_argv_mut().splice(..0, ["sh", "-c", r#"trap '' HUP; exec "$0" "$@""#].map(Into::into));
    assert!(close_terminal_of(command).success());
}

/// Closes the terminal while the client waits for a team, and waits for it to exit. A [`Terminal`] would not do:
/// its reader keeps it open, and its keyboard types a line as it goes.
fn close_terminal_of(command: CommandBuilder) -> portable_pty::ExitStatus {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pty.slave.spawn_command(command).unwrap();
    let (sender, exit) = mpsc::channel();
    let id = child.process_id().unwrap();
    thread::spawn(move || {
        let (mut reader, mut output, mut byte) = (pty.master.try_clone_reader().unwrap(), Vec::new(), [0]);
        for end in [b"ATK", FRAME_ENDS[0]] {
            while !output.ends_with(end) {
                reader.read_exact(&mut byte).unwrap();
                output.extend(byte);
            }
        }
        drop((reader, pty.master));
        sender.send(child.wait().unwrap())
    });
    drop(pty.slave);
    exit.recv_timeout(PATIENCE).unwrap_or_else(|error| {
        let _ = Command::new("sh").args(["-c", &format!("kill -KILL {id}")]).status();
        panic!("the client did not exit: {error}")
    })
}

#[test]
fn wide_and_accented_names_keep_the_columns() {
    // Where each side border, element mark and HP figure is.
    let columns = |trainers: &str, names: [&str; 6]| {
        let home = TempDir::new().unwrap();
        let rows = names.map(|name| format!("{name},water,100,50,50\n")).concat();
        std::fs::write(home.path().join("roster.csv"), format!("name,element,hp,attack,defense\n{rows}"))
            .unwrap();
        let args = format!("local --names {trainers} --roster roster.csv --lang en");
        let mut terminal = Terminal::start(home.path(), &args);
        choose_teams(&mut terminal);
        assert!(terminal.screen().contains(names[0]), "{}", terminal.screen());
        let marks = terminal.cells().filter(|(.., cell)| cell.contents().contains(|c| "│┃╮┓/≈".contains(c)));
        (marks.map(|(col, row, _)| (col, row)).collect::<Vec<_>>(), terminal.snapshot())
    };
    let (narrow, _) = columns("Ash,Misty", ["A", "B", "C", "D", "E", "F"]);
    let names =
        ["ゼニガメ", "Flabébé", "Joa\u{303}o", "妙蛙种子妙蛙种子妙蛙", "x꼬부기꼬부기꼬부기", "Ação🔥"];
    let (wide, screen) = columns("Ashサトシ,Conceição", names);
    assert_eq!(wide, narrow, "on:\n{screen}");
}

#[test]
fn no_color_leaves_no_colour_and_loses_no_cue() {
    let play = |no_color: &str| {
        let home = TempDir::new().unwrap();
        let mut command = command(home.path(), LOCAL);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::spawn(command, SMALL);
        exchange_blows(choose_teams(&mut terminal));
        let has_colour =
            terminal.cells().any(|(.., cell)| [cell.fgcolor(), cell.bgcolor()] != [Color::Default; 2]);
        let emphasis: Vec<_> = terminal.cells().map(|(.., cell)| (cell.bold(), cell.inverse())).collect();
        // Two colours in one cell of a creature make a whole block.
        (has_colour, terminal.snapshot().replace('▀', "█"), emphasis)
    };
    let (usual, colourless) = (play(""), play("1"));
    assert_eq!((usual.0, colourless.0), (true, false));
    assert_eq!(usual.1, colourless.1);
    assert!(usual.2 == colourless.2, "bold and reverse should stay");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stop_gives_the_terminal_back_and_going_on_draws_it_all_again() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    let before = terminal.snapshot();
    terminal.signal("TSTP").is_given_back();
    // It gives the terminal back just before it stops.
    let (status, start) = (format!("/proc/{}/status", terminal.process_id()), std::time::Instant::now());
    while !std::fs::read_to_string(&status).unwrap().contains("(stopped)") {
        assert!(start.elapsed() < PATIENCE);
    }
    assert_eq!(terminal.signal("CONT").draws("Attack").snapshot(), before);
    assert_eq!(terminal.taken_over(), [true; 3]);
}

#[test]
fn the_linux_console_gets_only_symbols_that_its_fonts_have() {
    let home = TempDir::new().unwrap();
    let mut command = command(home.path(), LOCAL);
    command.env("TERM", "linux");
    let mut terminal = Terminal::spawn(command, SMALL);
    terminal.draws("Enter").types("\r").draws("ATK").types("12").draws("3 ?");
    assert!(!terminal.screen().contains(['▀', '▄', '♣', '✓']), "{}", terminal.screen());
    assert!(terminal.screen().contains("1 * Squirtle") && terminal.screen().contains("♦ Treecko"));
}

#[test]
fn every_colour_of_text_stands_out_on_white_and_on_black() {
    let home = TempDir::new().unwrap();
    let mut race = Terminal::start(home.path(), "local --names A,B,C,D --game glori");
    race.draws("Rolar");
    let other_home = TempDir::new().unwrap();
    for terminal in [&race, &battle(other_home.path(), LARGE)] {
        let text = terminal.cells().filter(|(.., cell)| !cell.contents().contains(['█', '▀', '▄']));
        for (.., cell) in text.filter(|(.., cell)| cell.has_contents() && cell.fgcolor() != Color::Default) {
            let [red, green, blue] =
                rgb(cell.fgcolor()).map(|part| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
            let light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
            assert!(1.05 / light >= 3.0 && light / 0.05 >= 3.0, "{:?}", cell.fgcolor());
        }
    }
}
