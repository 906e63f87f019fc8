//! The battle's two teams, on the full screen.

use std::time::Duration;

use batalha_protocol::battle::{Outcome, Slot};
use batalha_protocol::{Event, Seat};
use batalha_rules::Game;
use batalha_rules::battle::{BatalhaPokemon, Pokemon};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::creature::{self, Pose};
use super::{BattleUi, look, match_ups};
use crate::games::menu::Menu;
use crate::games::ui::{Areas, FullDrawing, MenuLook, Scene};
use crate::play::view::View;
use crate::screen::widgets::{self, theme};
use crate::text::{BattleText, Lang};

/// The active Pokémon's name, bar and figures.
const DETAILS_HEIGHT: u16 = 3;
const CHOICES_HEIGHT: u16 = 10;
const MATCH_UPS_HEIGHT: u16 = 9;
/// Longer bars and names are no easier to read.
const WIDEST_TEAM: u16 = 40;

impl FullDrawing for BattleUi {
    fn draw(&self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) -> Areas {
        let Scene { lang, view, viewer, .. } = scene;
        let scale = creature::scale_for(area);
        let team_height =
            if scale > 1 { creature::HEIGHT * scale } else { creature::HEIGHT + DETAILS_HEIGHT } + 2;
        let halves = Layout::horizontal([Constraint::Fill(1); 2]);
        let [top, bottom] =
            Layout::vertical([Constraint::Length(team_height), Constraint::Fill(1)]).areas(area);
        for (seat, area) in [viewer, viewer.opponent()].into_iter().zip(halves.areas::<2>(top)) {
            let on_turn = view.game().battle().is_some_and(|battle| battle.to_move() == Some(seat));
            let title = format!("{}{}", if on_turn { "● " } else { "" }, view.name(seat));
            let inside = widgets::panel(frame, area, &title, false);
            match view.game().battle() {
                Some(battle) => draw_team(frame, inside, scene, battle, seat, scale),
                None => frame.render_widget(lang.text(BattleText::TeamIsSecret).fg(theme::MUTED), inside),
            }
        }
        let [left, log] = halves.areas(bottom);
        if left.height < CHOICES_HEIGHT + MATCH_UPS_HEIGHT {
            // The result leaves only the top border and the details in sight.
            let [_, result] =
                Layout::vertical([Constraint::Length(DETAILS_HEIGHT + 1), Constraint::Fill(1)]).areas(top);
            return Areas { choices: left, log, result, result_fills: true };
        }
        let [choices, spare] =
            Layout::vertical([Constraint::Length(CHOICES_HEIGHT), Constraint::Fill(1)]).areas(left);
        if let Some(battle) = view.game().battle() {
            let inside =
                widgets::panel(frame, spare, &lang.text(BattleText::MatchUps(view.name(viewer))), false);
            widgets::lines(frame, inside, match_ups::table(battle, viewer, inside.width.into()));
        }
        Areas { choices, log, result: spare, result_fills: true }
    }

    fn turn_menu_look(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook {
        match_ups::menu_look(lang, view, seat, is_submenu, menu)
    }

    fn animation_length(&self, event: &Event) -> Duration {
        Duration::from_millis(match event {
            Event::Attacked(_) => 550,
            Event::Switched { .. } | Event::Fainted { .. } => 300,
            _ => 0,
        })
    }
}

/// The creature stands on the side of the opponent. A small one stands below the details, and a large one beside.
fn draw_team(
    frame: &mut Frame<'_>,
    area: Rect,
    scene: Scene<'_>,
    battle: &BatalhaPokemon,
    seat: Seat,
    scale: u16,
) {
    let (trainer, faces_right) = (battle.trainer(seat), seat == scene.viewer);
    let hp = draining_hp(scene, seat, trainer.active_slot()).unwrap_or(trainer.active().hp());
    let mut area = area;
    if scale == 1 {
        area = widgets::lines(frame, area, details(scene, seat, trainer.active(), hp, area.width.into()));
    }
    let widths =
        [Constraint::Max(WIDEST_TEAM), Constraint::Fill(1), Constraint::Length(creature::WIDTH * scale + 1)];
    let [mut list, _, mut stand] = Layout::horizontal(widths).areas(area);
    if faces_right {
        stand.x += 1;
    } else {
        (stand.x, list.x) = (area.x, area.right() - list.width);
    }
    let pose = Pose { scale, faces_right, ..pose(scene, seat, hp) };
    creature::draw(trainer.active().species(), frame, stand, pose);

    let width = usize::from(list.width);
    let mut rows = vec![Line::default()];
    if scale > 1 {
        rows.extend(details(scene, seat, trainer.active(), hp, width));
        rows.extend([Line::default(), Line::default()]);
    }
    rows.extend(trainer.team().members().map(|(slot, pokemon)| {
        let is_active = slot == trainer.active_slot();
        member(slot, pokemon, if is_active { hp } else { pokemon.hp() }, is_active, width)
    }));
    widgets::lines(frame, list, rows);
}

/// A creature blinks when it is hit, and sinks when it faints.
fn pose(scene: Scene<'_>, seat: Seat, hp: u16) -> Pose {
    let mut pose = Pose { is_faded: hp == 0, ..Pose::STILL };
    match scene.view.events().last() {
        _ if !scene.is_moving() => {}
        Some(Event::Attacked(attack)) if attack.seat != seat && attack.outcome != Outcome::Miss => {
            pose.is_faded = ((scene.progress * 6.0) as u8).is_multiple_of(2);
        }
        Some(&Event::Fainted { seat: loser, .. }) if loser == seat => pose.sunk = scene.progress,
        Some(&Event::Switched { seat: mover, .. }) if mover == seat => pose.sunk = 1.0 - scene.progress,
        _ => {}
    }
    pose
}

fn details(scene: Scene<'_>, seat: Seat, active: &Pokemon, hp: u16, width: usize) -> [Line<'static>; 3] {
    let lang = scene.lang;
    let figures = match scene.view.events().last() {
        Some(Event::Attacked(attack)) if attack.seat != seat && scene.is_moving() => match attack.outcome {
            Outcome::Miss => lang.text(BattleText::FlashMiss).fg(theme::MUTED).bold(),
            Outcome::Normal => format!("-{}", attack.damage).fg(theme::BAD).bold(),
            Outcome::Critical => format!(" -{} {} ", attack.damage, lang.text(BattleText::FlashCritical))
                .fg(theme::BAD)
                .bold()
                .reversed(),
        },
        _ => format!("ATK {} DEF {}", active.species().attack, active.species().defense).fg(theme::MUTED),
    };
    [
        look::headline(lang, active.species(), width).into(),
        look::bar(hp, active.max_hp(), width, ["█", "░"]).to_vec().into(),
        vec![format!("{:<12}", format!("HP {hp}/{}", active.max_hp())).into(), figures].into(),
    ]
}

/// The HP to show while it falls.
fn draining_hp(scene: Scene<'_>, seat: Seat, slot: Slot) -> Option<u16> {
    let hp = |game: &Game| Some(f32::from(game.battle()?.trainer(seat).team().get(slot).hp()));
    let (before, after) = (hp(scene.before)?, hp(scene.view.game())?);
    Some((before + (after - before) * scene.progress).round() as u16)
}

fn member(slot: Slot, pokemon: &Pokemon, hp: u16, is_active: bool, width: usize) -> Line<'static> {
    const NAME_WIDTH: usize = 12;
    // The slot, the mark and the HP take this much.
    let room = width.saturating_sub(9);
    let bar_width = room.saturating_sub(NAME_WIDTH + 1).min(room / 2);
    let mut spans: Vec<Span<'_>> = vec![format!("{}{slot} ", if is_active { "▸" } else { " " }).into()];
    spans.extend(look::label(pokemon.species(), room - bar_width));
    if hp == 0 {
        spans.push(format!("{:>width$}", "KO", width = bar_width + 4).into());
        return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
    }
    if bar_width > 0 {
        spans.extend(look::bar(hp, pokemon.max_hp(), bar_width, ["━", "·"]));
    }
    spans.push(format!("{hp:>4}").fg(look::health_colour(hp, pokemon.max_hp())));
    if is_active { Line::from(spans).bold() } else { Line::from(spans) }
}
