//! Choosing a team, on the full screen.

use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::full::{self, look};
use super::team::TeamPicker;
use super::text::BattleText;
use crate::games::menu::Choice;
use crate::text::{Lang, Text};
use crate::widgets::keys::Key;
use crate::widgets::{self, Field, theme};

const TEAM_WIDTH: u16 = 32;

/// In a roster up to this long, a digit picks at once.
const ONE_DIGIT: usize = 9;

/// The roster on the left, and the team so far on the right.
#[derive(Default)]
pub struct TeamForm {
    query: Field,
    /// A row among those that the query finds.
    cursor: usize,
}

impl TeamForm {
    pub fn keys(&self, team: &TeamPicker) -> Vec<(&'static str, Text<'static>)> {
        let mut keys = match team.is_complete() {
            true => vec![("Enter", Text::KeyConfirm)],
            false => vec![("↑↓", Text::KeyMove), ("Enter", Text::KeyChoose), ("a-z", Text::KeySearch)],
        };
        keys.push(("Backspace", Text::KeyUndo));
        keys.push(("Esc", if self.is_searching() { Text::KeyBack } else { Text::KeyLeave }));
        keys
    }

    pub fn is_searching(&self) -> bool {
        !self.query.0.is_empty()
    }

    pub fn clear_search(&mut self) {
        self.query.0.clear();
    }

    /// What `key` chooses, if anything, or why it picks nothing.
    pub fn press(&mut self, lang: Lang, team: &TeamPicker, key: Key) -> Option<Result<Choice, String>> {
        let found = team.search(&self.query.0);
        match key {
            Key::Backspace if !self.is_searching() => {
                self.cursor = *team.picked.last()?;
                Some(Ok(Choice::Unpick))
            }
            Key::Enter if team.is_complete() => Some(Ok(Choice::ConfirmTeam)),
            _ if team.is_complete() => None,
            Key::Char(' ') if !self.is_searching() => None,
            Key::Char(digit @ '0'..='9') if team.roster.len() <= ONE_DIGIT && !self.is_searching() => {
                Some(self.pick(lang, team, team.search(&digit.to_string()).first()))
            }
            Key::Char(' ') if self.query.0.parse::<usize>().is_ok() => {
                Some(self.pick(lang, team, found.first()))
            }
            Key::Enter => Some(self.pick(lang, team, found.get(self.cursor))),
            Key::Char(_) | Key::Backspace => {
                self.query.edit(key);
                self.cursor = 0;
                None
            }
            _ => {
                self.cursor = widgets::moved(self.cursor, found.len(), key);
                None
            }
        }
    }

    /// The cursor goes on to the next species that is still free.
    fn pick(&mut self, lang: Lang, team: &TeamPicker, index: Option<&usize>) -> Result<Choice, String> {
        self.clear_search();
        let &index = index.ok_or_else(|| lang.text(BattleText::NoSuchPokemon(team.roster.len())))?;
        if !team.picked.contains(&index) {
            let mut after = (index + 1..team.roster.len()).chain(0..index);
            self.cursor = after.find(|next| !team.picked.contains(next)).unwrap_or(index);
        }
        Ok(Choice::Pick(vec![index]))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, lang: Lang, team: &TeamPicker, title: &str) {
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(TEAM_WIDTH.max(area.width / 3))])
                .areas(area);
        let found = team.search(&self.query.0);
        let inside = widgets::panel(frame, left, &lang.text(BattleText::Roster), !team.is_complete());
        let [list, query] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        let digits = team.roster.len().to_string().len();
        let name_width = usize::from(list.width).saturating_sub(digits + 20).min(26);
        let header = format!("{:width$}  HP  ATK  DEF", "", width = digits + name_width + 6);
        let list = widgets::lines(frame, list, [Line::from(header).fg(theme::MUTED)]);
        let rows = found.iter().map(|&index| roster_row(team, index, digits, name_width).into());
        widgets::list(frame, list, rows, self.cursor);
        if found.is_empty() {
            widgets::lines(frame, list, [Line::from(lang.text(BattleText::NothingMatches))]);
        }
        if self.is_searching() {
            self.query.draw(frame, query);
        }
        let inside = widgets::panel(frame, right, title, team.is_complete());
        let highlighted = found.get(self.cursor).map(|&index| &team.roster[index]);
        widgets::lines(frame, inside, team_rows(lang, team, highlighted, inside.width));
    }
}

fn roster_row(team: &TeamPicker, index: usize, digits: usize, name_width: usize) -> Line<'static> {
    let species @ Species { hp, attack, defense, .. } = &team.roster[index];
    let mut spans = vec![widgets::digit(format!("{:>digits$}", index + 1))];
    spans.extend(full::label(species, name_width));
    spans.push(format!("{hp:>5}{attack:>5}{defense:>5}").into());
    if team.picked.contains(&index) {
        spans[1] = "✓ ".into();
        return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
    }
    spans.into()
}

fn team_rows(lang: Lang, team: &TeamPicker, highlighted: Option<&Species>, width: u16) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for position in 0..TEAM_SIZE {
        let mut spans = vec![Span::from(format!("{} ", position + 1))];
        match team.picked.get(position) {
            Some(&index) => {
                spans.extend(full::label(&team.roster[index], usize::from(width).saturating_sub(4)))
            }
            None if position == team.picked.len() => spans.push("?".bold()),
            None => spans.push("·".fg(theme::MUTED)),
        }
        rows.push(Line::from(spans));
    }
    rows.push(Line::default());
    if team.is_complete() {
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
    let named = |element| format!("{} {}", look(element).mark, lang.text(element)).fg(look(element).colour);
    let pairs =
        [(Element::Water, Element::Fire), (Element::Fire, Element::Grass), (Element::Grass, Element::Water)];
    rows.extend(pairs.map(|(strong, weak)| {
        Line::from(vec![named(strong), " > ".into(), named(weak), " x2".fg(theme::MUTED)])
    }));
    rows
}
