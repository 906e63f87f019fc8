//! The battle's two teams and its turn's menu, on the full screen.

use std::time::Duration;

use batalha_protocol::battle::{Element, Outcome, Slot, Species};
use batalha_protocol::{Event, Seat};
use batalha_rules::Game;
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::BattleUi;
use super::text::BattleText;
use crate::games::menu::Menu;
use crate::games::ui::{Areas, FullDrawing, MenuLook, Scene};
use crate::text::{Lang, filled_cells, fit};
use crate::view::View;
use crate::widgets::{self, theme};

const TEAM_HEIGHT: u16 = 12;
/// The top border and the active Pokémon, which the result leaves in sight.
const HEAD_HEIGHT: u16 = 4;
const EMBLEM_WIDTH: usize = 9;
const MENU_NAME_WIDTH: usize = 13;

pub struct Look {
    pub colour: Color,
    pub mark: &'static str,
    /// A drop, a flame or a leaf.
    emblem: [&'static str; 3],
}

pub fn look(element: Element) -> Look {
    let (colour, mark, emblem) = match element {
        Element::Water => (Color::Indexed(33), "≈", ["  ▄█▄  ", "▄█████▄", "▀█████▀"]),
        Element::Fire => (Color::Indexed(202), "▲", ["▄ ▄█ ▄ ", "███▀██▄", "▀█▄ ▄█▀"]),
        Element::Grass => (theme::GOOD, "♣", ["  ▄▄███", " ██▀▄█▀", "▄▀▀▀▀  "]),
    };
    Look { colour, mark, emblem }
}

impl FullDrawing for BattleUi {
    fn draw(&self, frame: &mut Frame<'_>, area: Rect, scene: Scene<'_>) -> Areas {
        let halves = Layout::horizontal([Constraint::Fill(1); 2]);
        let [top, bottom] =
            Layout::vertical([Constraint::Length(TEAM_HEIGHT), Constraint::Fill(1)]).areas(area);
        let Scene { lang, view, .. } = scene;
        for (seat, area) in [scene.viewer, scene.viewer.opponent()].into_iter().zip(halves.areas::<2>(top)) {
            let on_turn = view.game().battle().is_some_and(|battle| battle.to_move() == Some(seat));
            let title = format!("{}{}", if on_turn { "● " } else { "" }, view.name(seat));
            let inside = widgets::panel(frame, area, &title, false);
            let rows = match view.game().battle() {
                Some(battle) => team(scene, battle, seat, inside.width.into()),
                None => vec![Line::from(lang.text(BattleText::TeamIsSecret)).fg(theme::MUTED)],
            };
            widgets::lines(frame, inside, rows);
        }
        let [choices, log] = halves.areas(bottom);
        let result = Rect { y: top.y + HEAD_HEIGHT, height: TEAM_HEIGHT - HEAD_HEIGHT, ..top };
        Areas { choices, log, result, result_fills: true }
    }

    /// Each choice comes with the damage that it would deal and take.
    fn turn_menu_look(&self, lang: Lang, view: &View, seat: Seat, is_submenu: bool, menu: &Menu) -> MenuLook {
        let mut look = MenuLook::of_labels(menu);
        let Some(battle) = view.game().battle() else { return look };
        let (trainer, foe) = (battle.trainer(seat), battle.trainer(seat.opponent()).active());
        let (deals, takes) = (lang.text(BattleText::Deals), lang.text(BattleText::Takes));
        look.header = vec![
            Line::from(format!("{} {deals:<8}{takes}", " ".repeat(MENU_NAME_WIDTH + 7))).fg(theme::MUTED),
        ];
        if is_submenu || battle.is_replacing() {
            for slot in Slot::ALL {
                let pokemon = trainer.team().get(slot);
                let can_come_in = menu.items[slot.index()].choice.is_ok();
                look.rows[slot.index()] =
                    if can_come_in { match_up(pokemon, foe) } else { ruled_out(lang, pokemon) };
            }
        } else {
            look.rows[0] = vec![fit(&menu.items[0].label, MENU_NAME_WIDTH + 2).into()];
            look.rows[0].extend(exchange(trainer.active(), foe));
            for slot in battle.switches(seat) {
                look.footer
                    .push([vec!["    ".into()], match_up(trainer.team().get(slot), foe)].concat().into());
            }
        }
        look
    }

    fn animation_length(&self, event: &Event) -> Duration {
        Duration::from_millis(match event {
            Event::Attacked(_) => 550,
            Event::Switched { .. } | Event::Fainted { .. } => 300,
            _ => 0,
        })
    }
}

fn team(scene: Scene<'_>, battle: &BatalhaPokemon, seat: Seat, width: usize) -> Vec<Line<'static>> {
    let lang = scene.lang;
    let trainer = battle.trainer(seat);
    let (active, room) = (trainer.active(), width.saturating_sub(EMBLEM_WIDTH));
    let hp = draining_hp(scene, seat, trainer.active_slot()).unwrap_or(active.hp());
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
    let details = [
        headline(lang, active.species(), room),
        bar(hp, active.max_hp(), room, ["█", "░"]).into(),
        vec![format!("{:<12}", format!("HP {hp}/{}", active.max_hp())).into(), figures],
    ];
    let mut rows = with_emblem(active.species(), active.has_fainted() && hp == 0, details);
    rows.push(Line::default());
    rows.extend(trainer.team().members().map(|(slot, pokemon)| {
        let is_active = slot == trainer.active_slot();
        member(lang, slot, pokemon, if is_active { hp } else { pokemon.hp() }, is_active, width)
    }));
    rows
}

/// The HP to show while it falls.
fn draining_hp(scene: Scene<'_>, seat: Seat, slot: Slot) -> Option<u16> {
    let hp = |game: &Game| Some(f32::from(game.battle()?.trainer(seat).team().get(slot).hp()));
    let (before, after) = (hp(scene.before)?, hp(scene.view.game())?);
    Some((before + (after - before) * scene.progress).round() as u16)
}

/// A species' name, and its element at the far end of `width` cells.
pub fn headline(lang: Lang, species: &Species, width: usize) -> Vec<Span<'static>> {
    let look = look(species.element);
    let element = format!(" {} {}", look.mark, lang.text(species.element));
    vec![fit(species.name.as_str(), width.saturating_sub(element.width())).bold(), element.fg(look.colour)]
}

pub fn with_emblem(species: &Species, faded: bool, details: [Vec<Span<'static>>; 3]) -> Vec<Line<'static>> {
    let look = look(species.element);
    let emblem = look
        .emblem
        .map(|row| format!("{row:EMBLEM_WIDTH$}").fg(if faded { theme::MUTED } else { look.colour }));
    emblem.into_iter().zip(details).map(|(row, detail)| [row].into_iter().chain(detail).collect()).collect()
}

/// A species' mark and name, the name in `width` cells.
pub fn label(species: &Species, width: usize) -> [Span<'static>; 2] {
    let look = look(species.element);
    [format!("{} ", look.mark).fg(look.colour), fit(species.name.as_str(), width).into()]
}

fn member(
    lang: Lang,
    slot: Slot,
    pokemon: &Pokemon,
    hp: u16,
    is_active: bool,
    width: usize,
) -> Line<'static> {
    // The slot, the mark and the figures take this much.
    let room = width.saturating_sub(14);
    let (name_width, bar_width) = (room - room / 2, room / 2);
    let mut spans = vec![format!("{}{slot} ", if is_active { "▸" } else { " " }).into()];
    spans.extend(label(pokemon.species(), name_width));
    if hp == 0 {
        spans.push(format!(" × {}", lang.text(BattleText::TagFainted).to_lowercase()).into());
        return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
    }
    spans.push(" ".into());
    spans.extend(bar(hp, pokemon.max_hp(), bar_width, ["━", "·"]));
    spans.push(format!(" {hp:>3}/{}", pokemon.max_hp()).into());
    if is_active { Line::from(spans).bold() } else { Line::from(spans) }
}

fn bar(hp: u16, max_hp: u16, width: usize, [full, empty]: [&str; 2]) -> [Span<'static>; 2] {
    let filled = filled_cells(hp, max_hp, width);
    [
        full.repeat(filled).fg(health_colour(hp, max_hp)),
        empty.repeat(width.saturating_sub(filled)).fg(theme::MUTED),
    ]
}

fn health_colour(hp: u16, max_hp: u16) -> Color {
    match u32::from(hp) * 100 / u32::from(max_hp.max(1)) {
        0..=20 => theme::BAD,
        21..=50 => theme::WARNING,
        _ => theme::GOOD,
    }
}

fn ruled_out(lang: Lang, pokemon: &Pokemon) -> Vec<Span<'static>> {
    let tag = lang.text(if pokemon.has_fainted() { BattleText::TagFainted } else { BattleText::TagActive });
    let spans =
        label(pokemon.species(), MENU_NAME_WIDTH)
            .into_iter()
            .chain([format!("  {}", tag.to_lowercase()).into()]);
    spans.map(|span| span.fg(theme::MUTED)).collect()
}

fn match_up(mine: &Pokemon, foe: &Pokemon) -> Vec<Span<'static>> {
    [label(mine.species(), MENU_NAME_WIDTH), exchange(mine, foe)].concat()
}

fn exchange(mine: &Pokemon, foe: &Pokemon) -> [Span<'static>; 2] {
    [normal_hit(mine, foe, theme::GOOD), normal_hit(foe, mine, theme::BAD)]
}

/// The damage of a normal hit, marked where it knocks out or has the advantage.
fn normal_hit(attacker: &Pokemon, target: &Pokemon, colour: Color) -> Span<'static> {
    let damage = Damage::between(attacker.species(), target.species());
    let normal = damage.on(Outcome::Normal);
    if target.hp_after(normal) == 0 {
        format!(" {normal:>4} KO").fg(colour)
    } else if damage.has_advantage() {
        format!(" {normal:>4} ↑ ").fg(colour)
    } else {
        format!(" {normal:>4}   ").into()
    }
}
