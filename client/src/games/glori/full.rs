//! GLORI's board, players and die, on the full screen.

use std::time::Duration;

use batalha_protocol::glori::{Colour, Effect, Roll};
use batalha_protocol::{Event, Seat};
use batalha_rules::glori::{Race, board};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::GloriUi;
use super::marks::{self, SIDE};
use crate::games::menu::Menu;
use crate::games::ui::{Areas, FullDrawing, MenuLook, Scene};
use crate::play::view::View;
use crate::screen::widgets::{self, theme};
use crate::text::{GloriText, Lang, fit};

const SIDE_PANEL_WIDTH: u16 = 31;
const LEGEND_HEIGHT: u16 = 3;
const LARGE_PAWN: usize = 5;
const DIE_WIDTH: u16 = 9;
const DIE_HEIGHT: u16 = 5;
const END_CHOICES_HEIGHT: u16 = 7;

/// A jump after the walk takes as long as this many steps.
const JUMP_STEPS: u8 = 3;

impl FullDrawing for GloriUi {
    fn draw(&self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) -> Areas {
        let Some(race) = scene.view.game().race() else { return Areas::default() };
        let lang = scene.lang;
        let side = u16::from(SIDE);
        // A cell's size, with its wall.
        let cell_width = ((area.width - SIDE_PANEL_WIDTH - 1) / side).min(13);
        let cell_height = ((area.height - LEGEND_HEIGHT - 1) / side).min(5);
        let [left, right] =
            Layout::horizontal([Constraint::Length(cell_width * side + 1), Constraint::Fill(1)]).areas(area);
        let board = board_rows(
            lang,
            &squares(scene, race),
            usize::from(cell_width - 1),
            usize::from(cell_height - 1),
        );
        let below = widgets::lines(frame, left, board);
        widgets::lines(frame, below, marks::legend(lang).map(legend_row));

        let heights = [
            Constraint::Length(race.pawns().count() as u16 + 2),
            Constraint::Length(if scene.is_over { END_CHOICES_HEIGHT } else { DIE_HEIGHT }),
            Constraint::Fill(1),
        ];
        let [players, mut choices, log] = Layout::vertical(heights).areas(right);
        let inside = widgets::panel(frame, players, &lang.text(GloriText::Players), false);
        let rows = race.pawns().map(|(seat, _)| player_row(scene, race, seat, inside.width.into()));
        widgets::lines(frame, inside, rows);
        if !scene.is_over {
            let [die, rest] =
                Layout::horizontal([Constraint::Length(DIE_WIDTH), Constraint::Fill(1)]).areas(choices);
            draw_die(frame, die, scene);
            choices = rest;
        }
        let above_legend = Rect { height: below.y - left.y, ..left };
        Areas { choices, log, result: above_legend, result_fills: false }
    }

    fn turn_menu_look(&self, _: Lang, _: &View, _: Seat, _: bool, menu: &Menu) -> MenuLook {
        MenuLook::of_labels(menu)
    }

    fn animation_length(&self, event: &Event) -> Duration {
        Duration::from_millis(match event {
            Event::Rolled(roll) => 110 * u64::from(steps(roll)),
            Event::Skipped { .. } | Event::Finished { .. } => 400,
            _ => 0,
        })
    }
}

/// How many steps a roll's animation has.
fn steps(roll: &Roll) -> u8 {
    let jumps = matches!(roll.effect, Effect::Back | Effect::Forward | Effect::Restart);
    roll.die + if jumps { JUMP_STEPS } else { 1 }
}

/// Where to draw each pawn: the one that has just rolled walks a square at a time.
fn squares(scene: Scene<'_>, race: &Race) -> Vec<(Seat, u8)> {
    let walking = |seat| {
        let Event::Rolled(roll) = scene.view.events().last()? else { return None };
        if roll.seat != seat || roll.effect == Effect::Overshoot || !scene.is_moving() {
            return None;
        }
        let walked = ((f32::from(steps(roll)) * scene.progress) as u8).min(roll.die);
        Some(scene.before.race()?.pawn(seat)?.square() + walked)
    };
    race.pawns().map(|(seat, pawn)| (seat, walking(seat).unwrap_or(pawn.square()))).collect()
}

fn board_rows(lang: Lang, pawns: &[(Seat, u8)], width: usize, height: usize) -> Vec<Line<'static>> {
    let wall = |text: &str| text.to_owned().fg(theme::MUTED);
    // The wall between two rows is open where the snake turns.
    let rule = |[left, middle, right]: [&str; 3], gap: Option<u8>| {
        let parts: Vec<_> = (0..SIDE)
            .map(|column| if gap == Some(column) { format!("{:^width$}", "▴") } else { "─".repeat(width) })
            .collect();
        Line::from(wall(&format!("{left}{}{right}", parts.join(middle))))
    };
    let mut rows = vec![rule(["╭", "┬", "╮"], None)];
    for squares in marks::rows() {
        for line in 0..height {
            let cells = squares.iter().flat_map(|&square| {
                let style = filled(board::colour(square));
                let content = match line {
                    0 => vec![Span::styled(marks::square_label(lang, square, width), style)],
                    _ if line == height.div_ceil(2).min(height - 1) => pawns_on(pawns, square, width),
                    _ => vec![" ".repeat(width).into()],
                };
                [wall("│")].into_iter().chain(content)
            });
            rows.push(cells.chain([wall("│")]).collect());
        }
        let entrance = (0..SIDE).min_by_key(|&column| squares[usize::from(column)]);
        rows.push(if squares.contains(&board::START) {
            rule(["╰", "┴", "╯"], None)
        } else {
            rule(["├", "┼", "┤"], entrance)
        });
    }
    rows
}

fn pawns_on(pawns: &[(Seat, u8)], square: u8, width: usize) -> Vec<Span<'static>> {
    let here: Vec<_> = pawns.iter().filter(|&&(_, at)| at == square).map(|&(seat, _)| seat).collect();
    let mut spans: Vec<_> = here.iter().map(|&seat| pawn(seat, here.len() * 3 <= width)).collect();
    if width > LARGE_PAWN * 2 && here.len() * LARGE_PAWN <= width {
        spans =
            spans.into_iter().map(|pawn| Span::styled(format!(" {pawn} "), pawn.style.reversed())).collect();
    }
    let spare = width.saturating_sub(spans.iter().map(Span::width).sum());
    spans.insert(0, " ".repeat(spare / 2).into());
    spans.push(" ".repeat(spare - spare / 2).into());
    spans
}

fn pawn(seat: Seat, has_room: bool) -> Span<'static> {
    let (letter, colour) = (marks::letter(seat), tint(marks::pawn_colour(seat)));
    if has_room { format!("[{letter}]") } else { letter.to_owned() }.fg(colour).bold()
}

fn player_row(scene: Scene<'_>, race: &Race, seat: Seat, width: usize) -> Line<'static> {
    let standing = marks::standing(scene.lang, race, seat);
    let name = fit(scene.view.name(seat).as_str(), width.saturating_sub(standing.width() + 6));
    let on_turn = race.to_roll() == Some(seat);
    let pointer = if on_turn { "▸" } else { " " };
    let row = Line::from(vec![pointer.into(), pawn(seat, true), format!(" {name} {standing}").into()]);
    if on_turn { row.bold() } else { row }
}

fn legend_row(entries: Vec<(Colour, String)>) -> Line<'static> {
    let mut row = Line::default();
    for (colour, meaning) in entries {
        row.push_span(Span::styled(marks::mark(colour), filled(colour)));
        row.push_span(if colour == Colour::White { format!("{meaning} ") } else { format!(" {meaning} ") });
    }
    row
}

/// The latest roll, in its pawn's colour.
fn draw_die(frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) {
    let inside = widgets::panel(frame, area, "", false);
    let latest = scene.view.latest(|event| if let Event::Rolled(roll) = event { Some(roll) } else { None });
    let Some(roll) = latest else { return };
    let pips = match roll.die {
        1 => ["     ", "  ●  ", "     "],
        2 => ["●    ", "     ", "    ●"],
        3 => ["●    ", "  ●  ", "    ●"],
        4 => ["●   ●", "     ", "●   ●"],
        5 => ["●   ●", "  ●  ", "●   ●"],
        _ => ["●   ●", "●   ●", "●   ●"],
    };
    widgets::lines(frame, inside, pips.map(|row| Line::from(row).fg(tint(marks::pawn_colour(roll.seat)))));
}

fn tint(colour: Colour) -> Color {
    marks::terminal_colour(colour).map_or(Color::Reset, Color::Indexed)
}

fn filled(colour: Colour) -> Style {
    if colour == Colour::White { Style::new() } else { Style::new().fg(tint(colour)).reversed().bold() }
}
