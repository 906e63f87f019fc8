//! Choosing a team, on the full screen.

use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::full::{self, look};
use super::search::search;
use super::text::BattleText;
use crate::text::Lang;
use crate::widgets::{self, Field, theme};

const TEAM_WIDTH: u16 = 32;

/// The roster on the left, and the team so far on the right.
pub struct OrderScreen<'a> {
    pub roster: &'a [Species],
    /// Indices of the roster.
    pub picked: &'a [usize],
    pub query: &'a Field,
    /// A row among those that the query finds.
    pub cursor: usize,
}

impl OrderScreen<'_> {
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, lang: Lang, title: &str) {
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(TEAM_WIDTH.max(area.width / 3))])
                .areas(area);
        let found = search(self.roster, &self.query.0);
        let inside = widgets::panel(frame, left, &lang.text(BattleText::Roster), !self.is_complete());
        let [list, query] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        let digits = self.roster.len().to_string().len();
        let name_width = usize::from(list.width).saturating_sub(digits + 20).min(26);
        let header = format!("{:width$}  HP  ATK  DEF", "", width = digits + name_width + 6);
        let list = widgets::lines(frame, list, [Line::from(header).fg(theme::MUTED)]);
        let rows = found.iter().map(|&index| self.row(index, digits, name_width).into());
        widgets::list(frame, list, rows, self.cursor);
        if found.is_empty() {
            widgets::lines(frame, list, [Line::from(lang.text(BattleText::NothingMatches))]);
        }
        if !self.query.0.is_empty() {
            self.query.draw(frame, query);
        }
        let inside = widgets::panel(frame, right, title, self.is_complete());
        let highlighted = found.get(self.cursor).map(|&index| &self.roster[index]);
        widgets::lines(frame, inside, self.team_rows(lang, highlighted, inside.width));
    }

    fn is_complete(&self) -> bool {
        self.picked.len() == TEAM_SIZE
    }

    fn row(&self, index: usize, digits: usize, name_width: usize) -> Line<'static> {
        let species @ Species { hp, attack, defense, .. } = &self.roster[index];
        let mut spans = vec![widgets::digit(format!("{:>digits$}", index + 1))];
        spans.extend(full::label(species, name_width));
        spans.push(format!("{hp:>5}{attack:>5}{defense:>5}").into());
        if self.picked.contains(&index) {
            spans[1] = "✓ ".into();
            return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
        }
        spans.into()
    }

    fn team_rows(&self, lang: Lang, highlighted: Option<&Species>, width: u16) -> Vec<Line<'static>> {
        let mut rows = Vec::new();
        for position in 0..TEAM_SIZE {
            let mut spans = vec![Span::from(format!("{} ", position + 1))];
            match self.picked.get(position) {
                Some(&index) => {
                    spans.extend(full::label(&self.roster[index], usize::from(width).saturating_sub(4)))
                }
                None if position == self.picked.len() => spans.push("?".bold()),
                None => spans.push("·".fg(theme::MUTED)),
            }
            rows.push(Line::from(spans));
        }
        rows.push(Line::default());
        if self.is_complete() {
            rows.extend(widgets::wrap(&lang.text(BattleText::ConfirmOrder), width, Style::new().bold()));
        } else if let Some(species) = highlighted {
            let details = [
                full::headline(lang, species, usize::from(width).saturating_sub(9)),
                vec![format!("HP {}", species.hp).into()],
                vec![format!("ATK {} DEF {}", species.attack, species.defense).into()],
            ];
            rows.extend(full::with_emblem(species, false, details));
        }
        rows.push(Line::default());
        let named = |element| {
            format!("{} {}", look(element).mark, lang.text(BattleText::element(element)))
                .fg(look(element).colour)
        };
        let pairs = [
            (Element::Water, Element::Fire),
            (Element::Fire, Element::Grass),
            (Element::Grass, Element::Water),
        ];
        rows.extend(pairs.map(|(strong, weak)| {
            Line::from(vec![named(strong), " > ".into(), named(weak), " x2".fg(theme::MUTED)])
        }));
        rows
    }
}
