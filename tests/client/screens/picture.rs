//! The README's picture, taken of a real battle.

use std::fmt::Write;
use std::{env, fs};

use tempfile::TempDir;
use vt100::{Cell, Color};

use crate::screens::full_screen::{battle, play};
use crate::terminal::{SMALL, Terminal};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/battle.svg");
const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
const MARGIN: u16 = 14;
const BACKGROUND: &str = "#16161e";
const FOREGROUND: [u8; 3] = [0xE0, 0xE0, 0xE6];

#[test]
fn the_picture_is_of_the_real_battle_screen() {
    let home = TempDir::new().unwrap();
    let mut terminal = battle(home.path(), SMALL);
    play(&mut terminal, 6);
    let picture = svg(terminal.settles());
    if env::var_os("UPDATE_PICTURE").is_some() {
        fs::write(FILE, &picture).unwrap();
    }
    assert!(
        fs::read_to_string(FILE).is_ok_and(|saved| saved == picture),
        "docs/battle.svg is stale. Run: UPDATE_PICTURE=1 cargo test -p batalha --test client picture"
    );
}

/// Every character is placed by itself, and blocks and borders are shapes, so the font does not matter.
fn svg(terminal: &Terminal) -> String {
    let (width, height) = (SMALL.0 * WIDTH + 2 * MARGIN, SMALL.1 * HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="16" text-anchor="middle">
<title>A battle in Batalha</title>
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
"#
    );
    let cells: Vec<_> = terminal.cells().collect();
    let look = |cell: &Cell| (cell.fgcolor(), cell.bgcolor(), cell.bold(), cell.inverse());
    for run in cells.chunk_by(|a, b| a.1 == b.1 && look(a.2) == look(b.2)) {
        let (col, row, first) = run[0];
        let (y, mut ink) = (MARGIN + row * HEIGHT, colour(first.fgcolor()));
        let paper = rectangle(MARGIN + col * WIDTH, y, run.len() as u16 * WIDTH, HEIGHT, 1.0);
        if first.bgcolor() != Color::Default {
            writeln!(svg, r#"<g fill="{}">{paper}</g>"#, colour(first.bgcolor())).unwrap();
        } else if first.inverse() {
            writeln!(svg, r#"<g fill="{ink}">{paper}</g>"#).unwrap();
            ink = BACKGROUND.into();
        }
        let mut marks = String::new();
        for same in run.chunk_by(|a, b| a.2.contents() == b.2.contents()) {
            marks += &draw(same[0].2.contents(), MARGIN + same[0].0 * WIDTH, y, same.len() as u16, &ink);
        }
        if !marks.is_empty() {
            let weight = if first.bold() { r#" font-weight="bold""# } else { "" };
            writeln!(svg, r#"<g fill="{ink}"{weight}>{marks}</g>"#).unwrap();
        }
    }
    svg + "</svg>\n"
}

/// `count` cells in a row that all hold `symbol`.
fn draw(symbol: &str, x: u16, y: u16, count: u16, ink: &str) -> String {
    let (width, half_width, half_height) = (count * WIDTH, WIDTH / 2, HEIGHT / 2);
    let (right, bottom, centre, middle) = (x + width, y + HEIGHT, x + half_width, y + half_height);
    let thickness = if "━┃┏┓┗┛".contains(symbol) { 3 } else { 1 };
    let line =
        |path: String| format!(r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{thickness}"/>"#);
    let square = |from, to| line(format!("M{centre} {from}V{middle}H{to}"));
    let round = |from, to| line(format!("M{centre} {from}Q{centre} {middle} {to} {middle}"));
    let lefts = (x..right).step_by(WIDTH.into());
    match symbol {
        "" | " " => String::new(),
        "█" => rectangle(x, y, width, HEIGHT, 1.0),
        "░" => rectangle(x, y, width, HEIGHT, 0.25),
        "▀" => rectangle(x, y, width, half_height, 1.0),
        "▄" => rectangle(x, middle, width, half_height, 1.0),
        "─" | "━" => line(format!("M{x} {middle}H{right}")),
        "│" | "┃" => lefts.map(|x| line(format!("M{} {y}V{bottom}", x + half_width))).collect(),
        "┏" => square(bottom, right),
        "┓" => square(bottom, x),
        "┗" => square(y, right),
        "┛" => square(y, x),
        "╭" => round(bottom, right),
        "╮" => round(bottom, x),
        "╰" => round(y, right),
        "╯" => round(y, x),
        _ => {
            let (text, baseline) = (symbol.replace('&', "&amp;").replace('<', "&lt;"), y + HEIGHT * 3 / 4);
            lefts.map(|x| format!(r#"<text x="{}" y="{baseline}">{text}</text>"#, x + half_width)).collect()
        }
    }
}

/// Its edges are crisp, so that no seam shows between neighbours when the picture is scaled.
fn rectangle(x: u16, y: u16, width: u16, height: u16, opacity: f32) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" opacity="{opacity}" shape-rendering="crispEdges"/>"#
    )
}

fn colour(colour: Color) -> String {
    let [red, green, blue] = rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Xterm's colour cube and greys.
pub fn rgb(colour: Color) -> [u8; 3] {
    match colour {
        Color::Default => FOREGROUND,
        Color::Idx(..16) => panic!("the first 16 colours differ from one terminal to the next"),
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index) => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)])
        }
        Color::Rgb(red, green, blue) => [red, green, blue],
    }
}
