//! How elements, species and health look on the full screen.

use batalha_protocol::battle::{Element, Species};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::screen::widgets::theme;
use crate::text::{ElementName, Lang, filled_cells, fit};

fn mark(element: Element) -> Span<'static> {
    match element {
        Element::Water => "≈ ".fg(Color::Indexed(32)),
        Element::Fire => "▲ ".fg(Color::Indexed(166)),
        Element::Grass => "♣ ".fg(theme::GOOD),
    }
}

/// An element's mark and name.
pub fn element(lang: Lang, element: Element) -> Span<'static> {
    let mark = mark(element);
    Span::styled(format!("{mark}{}", lang.text(ElementName(element))), mark.style)
}

/// A species' name, and its element at the far end of `width` cells.
pub fn headline(lang: Lang, species: &Species, width: usize) -> Vec<Span<'static>> {
    let element = element(lang, species.element);
    let name = fit(species.name.as_str(), width.saturating_sub(element.content.width() + 1));
    vec![name.bold(), " ".into(), element]
}

/// A species' mark and name, the name in `width` cells.
pub fn label(species: &Species, width: usize) -> [Span<'static>; 2] {
    [mark(species.element), fit(species.name.as_str(), width).into()]
}

pub fn bar(hp: u16, max_hp: u16, width: usize, [full, empty]: [&str; 2]) -> [Span<'static>; 2] {
    let filled = filled_cells(hp, max_hp, width);
    [
        full.repeat(filled).fg(health_colour(hp, max_hp)),
        empty.repeat(width.saturating_sub(filled)).fg(theme::MUTED),
    ]
}

pub fn health_colour(hp: u16, max_hp: u16) -> Color {
    match u32::from(hp) * 100 / u32::from(max_hp.max(1)) {
        0..=20 => theme::BAD,
        21..=50 => theme::WARNING,
        _ => theme::GOOD,
    }
}
