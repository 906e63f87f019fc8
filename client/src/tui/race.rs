//! GLORI's board, players and die.

use batalha_protocol::glori::{Colour, Effect, Roll};
use batalha_protocol::{Event, Seat};
use batalha_rules::glori::{Race, board};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::scene::Areas;
use super::stage::Stage;
use super::{theme, widgets};
use crate::colours;
use crate::text::race::{self, SIDE};
use crate::text::{Lang, Text, fit};

const SIDE_PANEL_WIDTH: u16 = 31;
const LEGEND_HEIGHT: u16 = 3;
const DIE_WIDTH: u16 = 9;
const DIE_HEIGHT: u16 = 5;
const SEQUEL_HEIGHT: u16 = 7;

/// A jump after the walk takes as long as this many steps.
const JUMP_STEPS: u8 = 3;

/// How many steps a roll's animation has.
pub fn steps(roll: &Roll) -> u8 {
    roll.die
        + if matches!(roll.effect, Effect::Back | Effect::Forward | Effect::Restart) { JUMP_STEPS } else { 1 }
}

pub fn draw(
    frame: &mut Frame<'_>,
    area: Rect,
    lang: Lang,
    stage: &Stage,
    race: &Race,
    is_over: bool,
) -> Areas {
    let side = u16::from(SIDE);
    // A cell's size, with its wall.
    let cell = (
        ((area.width - SIDE_PANEL_WIDTH - 1) / side).min(13),
        ((area.height - LEGEND_HEIGHT - 1) / side).min(5),
    );
    let [left, right] =
        Layout::horizontal([Constraint::Length(cell.0 * side + 1), Constraint::Fill(1)]).areas(area);
    let board = board_rows(lang, &squares(stage, race), usize::from(cell.0 - 1), usize::from(cell.1 - 1));
    let below = widgets::lines(frame, left, board);
    widgets::lines(frame, below, race::legend(lang).map(legend_row));

    let heights = [
        Constraint::Length(race.pawns().count() as u16 + 2),
        Constraint::Length(if is_over { SEQUEL_HEIGHT } else { DIE_HEIGHT }),
        Constraint::Fill(1),
    ];
    let [players, mut choices, log] = Layout::vertical(heights).areas(right);
    let inside = widgets::panel(frame, players, &lang.text(Text::Players), false);
    widgets::lines(
        frame,
        inside,
        race.pawns().map(|(seat, _)| player_row(lang, stage, race, seat, inside.width.into())),
    );
    if !is_over {
        let [die, rest] =
            Layout::horizontal([Constraint::Length(DIE_WIDTH), Constraint::Fill(1)]).areas(choices);
        draw_die(frame, die, stage);
        choices = rest;
    }
    let above_legend = Rect { height: below.y - left.y, ..left };
    Areas { choices, log, result: above_legend }
}

/// Where to draw each pawn: the one that has just rolled walks a square at a time.
fn squares(stage: &Stage, race: &Race) -> Vec<(Seat, u8)> {
    let walking = |seat| {
        let Event::Rolled(roll) = stage.view().events().last()? else { return None };
        let from = stage.before().race()?.pawn(seat)?.square();
        let walked = ((f32::from(steps(roll)) * stage.progress()) as u8).min(roll.die);
        (roll.seat == seat && roll.effect != Effect::Overshoot && stage.is_moving()).then_some(from + walked)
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
    for squares in race::rows() {
        for line in 0..height {
            let cells = squares.iter().flat_map(|&square| {
                let content = match line {
                    0 => vec![Span::styled(
                        race::square_label(lang, square, width),
                        filled(board::colour(square)),
                    )],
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
    let spare = width.saturating_sub(spans.iter().map(Span::width).sum());
    spans.insert(0, " ".repeat(spare / 2).into());
    spans.push(" ".repeat(spare - spare / 2).into());
    spans
}

fn pawn(seat: Seat, has_room: bool) -> Span<'static> {
    let (letter, colour) = (race::letter(seat), tint(race::pawn_colour(seat)));
    if has_room { format!("[{letter}]") } else { letter.to_owned() }.fg(colour).bold()
}

fn player_row(lang: Lang, stage: &Stage, race: &Race, seat: Seat, width: usize) -> Line<'static> {
    let standing = race::standing(lang, race, seat);
    let name = fit(stage.view().name(seat).as_str(), width.saturating_sub(standing.width() + 6));
    let on_turn = race.to_roll() == Some(seat);
    let row = Line::from(vec![
        if on_turn { "▸" } else { " " }.into(),
        pawn(seat, true),
        format!(" {name} {standing}").into(),
    ]);
    if on_turn { row.bold() } else { row }
}

fn legend_row(entries: Vec<(Colour, String)>) -> Line<'static> {
    let entry = |(colour, meaning)| {
        [
            Span::styled(race::mark(colour), filled(colour)),
            format!("{}{meaning} ", if colour == Colour::White { "" } else { " " }).into(),
        ]
    };
    entries.into_iter().flat_map(entry).collect()
}

/// The latest roll, in its pawn's colour.
fn draw_die(frame: &mut Frame<'_>, area: Rect, stage: &Stage) {
    let inside = widgets::panel(frame, area, "", false);
    let latest = stage
        .view()
        .events()
        .iter()
        .rev()
        .find_map(|event| if let Event::Rolled(roll) = event { Some(roll) } else { None });
    let Some(roll) = latest else { return };
    let pips = match roll.die {
        1 => ["     ", "  ●  ", "     "],
        2 => ["●    ", "     ", "    ●"],
        3 => ["●    ", "  ●  ", "    ●"],
        4 => ["●   ●", "     ", "●   ●"],
        5 => ["●   ●", "  ●  ", "●   ●"],
        _ => ["●   ●", "●   ●", "●   ●"],
    };
    widgets::lines(frame, inside, pips.map(|row| Line::from(row).fg(tint(race::pawn_colour(roll.seat)))));
}

fn tint(colour: Colour) -> Color {
    colours::index(colour).map_or(Color::Reset, Color::Indexed)
}

fn filled(colour: Colour) -> Style {
    if colour == Colour::White { Style::new() } else { Style::new().fg(tint(colour)).reversed().bold() }
}
