//! Choosing a team.

use std::sync::Arc;

use batalha_protocol::Move;
use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::battle;
use super::keys::Key;
use super::theme::{self, look};
use super::widgets::{self, Field};
use crate::text::{Lang, Text, search};
use batalha_computer::order;

/// In a roster up to this long, a digit picks at once.
const ONE_DIGIT: usize = 9;
const TEAM_WIDTH: u16 = 32;

#[derive(Clone)]
pub struct OrderForm {
    roster: Arc<[Species]>,
    /// Indices of the roster.
    picked: Vec<usize>,
    query: Field,
    cursor: usize,
}

impl OrderForm {
    pub fn new(roster: Arc<[Species]>) -> OrderForm {
        OrderForm { roster, picked: Vec::new(), query: Field::default(), cursor: 0 }
    }

    pub fn keys(&self) -> Vec<(&'static str, Text<'static>)> {
        let undo_and_leave = [
            ("Backspace", Text::KeyUndo),
            ("Esc", if self.is_searching() { Text::KeyBack } else { Text::KeyLeave }),
        ];
        let keys: &[_] = match self.is_complete() {
            true => &[("Enter", Text::KeyConfirm)],
            false => &[("↑↓", Text::KeyMove), ("Enter", Text::KeyChoose), ("a-z", Text::KeySearch)],
        };
        [keys, &undo_and_leave].concat()
    }

    pub fn is_searching(&self) -> bool {
        !self.query.0.is_empty()
    }

    pub fn clear_search(&mut self) {
        self.query.0.clear();
    }

    /// Gives the move once the team is confirmed, or the reason for refusing a pick.
    pub fn press(&mut self, key: Key) -> Result<Option<Move>, Text<'static>> {
        let found = search(&self.roster, &self.query.0);
        match key {
            Key::Backspace if self.query.0.is_empty() => {
                self.cursor = self.picked.pop().unwrap_or(self.cursor)
            }
            Key::Enter if self.is_complete() => return Ok(Some(order(self.picked.iter().copied()))),
            _ if self.is_complete() => {}
            Key::Char(' ') if self.query.0.is_empty() => {}
            Key::Char(digit @ '0'..='9') if self.roster.len() <= ONE_DIGIT && self.query.0.is_empty() => {
                self.pick(search(&self.roster, &digit.to_string()).first().copied())?;
            }
            Key::Char(' ') if self.query.0.parse::<usize>().is_ok() => self.pick(found.first().copied())?,
            Key::Enter => self.pick(found.get(self.cursor).copied())?,
            Key::Char(_) | Key::Backspace => {
                self.query.edit(key);
                self.cursor = 0;
            }
            key => self.cursor = widgets::moved(self.cursor, found.len(), key),
        }
        Ok(None)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, lang: Lang, title: &str) {
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(TEAM_WIDTH.max(area.width / 3))])
                .areas(area);
        let found = search(&self.roster, &self.query.0);
        let inside = widgets::panel(frame, left, &lang.text(Text::Roster), !self.is_complete());
        let [list, query] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        let digits = self.roster.len().to_string().len();
        let name_width = usize::from(list.width).saturating_sub(digits + 20).min(26);
        let header = format!("{:width$}  HP  ATK  DEF", "", width = digits + name_width + 6);
        let list = widgets::lines(frame, list, [Line::from(header).fg(theme::MUTED)]);
        widgets::list(
            frame,
            list,
            found.iter().map(|&index| self.row(index, digits, name_width).into()),
            self.cursor,
        );
        if found.is_empty() {
            widgets::lines(frame, list, [Line::from(lang.text(Text::NothingMatches))]);
        }
        if self.is_searching() {
            self.query.draw(frame, query);
        }
        let inside = widgets::panel(frame, right, title, self.is_complete());
        let highlighted = found.get(self.cursor).map(|&index| &self.roster[index]);
        widgets::lines(frame, inside, self.team_rows(lang, highlighted, inside.width));
    }

    fn is_complete(&self) -> bool {
        self.picked.len() == TEAM_SIZE
    }

    fn pick(&mut self, index: Option<usize>) -> Result<(), Text<'static>> {
        self.clear_search();
        let index = index.ok_or(Text::NoSuchPokemon(self.roster.len()))?;
        if self.picked.contains(&index) {
            return Err(Text::AlreadyPicked);
        }
        self.picked.push(index);
        self.cursor = (index..self.roster.len())
            .chain(0..index)
            .find(|next| !self.picked.contains(next))
            .unwrap_or(index);
        Ok(())
    }

    fn row(&self, index: usize, digits: usize, name_width: usize) -> Line<'static> {
        let species @ Species { hp, attack, defense, .. } = &self.roster[index];
        let mut spans = vec![widgets::digit(format!("{:>digits$}", index + 1))];
        spans.extend(battle::label(species, name_width));
        spans.push(format!("{hp:>5}{attack:>5}{defense:>5}").into());
        if self.picked.contains(&index) {
            spans[1] = "✓ ".into();
            return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
        }
        spans.into()
    }

    fn team_rows(&self, lang: Lang, highlighted: Option<&Species>, width: u16) -> Vec<Line<'static>> {
        let mut rows: Vec<Line<'_>> = (0..TEAM_SIZE)
            .map(|position| {
                let label = match self.picked.get(position) {
                    Some(&index) => {
                        battle::label(&self.roster[index], usize::from(width).saturating_sub(4)).into()
                    }
                    None => {
                        vec![if position == self.picked.len() { "?".bold() } else { "·".fg(theme::MUTED) }]
                    }
                };
                [Span::from(format!("{} ", position + 1))].into_iter().chain(label).collect()
            })
            .collect();
        rows.push(Line::default());
        if self.is_complete() {
            rows.extend(widgets::wrap(&lang.text(Text::ConfirmOrder), width, Style::new().bold()));
        } else if let Some(species) = highlighted {
            let figures =
                [format!("HP {}", species.hp), format!("ATK {} DEF {}", species.attack, species.defense)];
            let [hp, others] = figures.map(|figure| vec![figure.into()]);
            rows.extend(battle::beside_emblem(
                species,
                false,
                [battle::headline(lang, species, usize::from(width).saturating_sub(9)), hp, others],
            ));
        }
        rows.push(Line::default());
        let named = |element| {
            format!("{} {}", look(element).mark, lang.text(Text::Element(element))).fg(look(element).colour)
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
