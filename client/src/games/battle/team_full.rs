//! Choosing a team, on the full screen.

use batalha_protocol::battle::{Element, Species, TEAM_SIZE};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::creature::{self, Pose};
use super::look;
use super::team::{RANDOM_TEAM, SAME_TEAM, TeamPicker};
use crate::games::menu::Choice;
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, Field, theme};
use crate::text::{BattleText, Lang, Text, fit};

const TEAM_WIDTH: u16 = 34;
const WIDEST_ROSTER: u16 = 60;
/// A small creature, its name and a border.
const PORTRAIT_HEIGHT: u16 = creature::HEIGHT + 3;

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
        // The line has no room for all of them.
        let is_untouched = team.picked.is_empty() && !self.is_searching();
        if is_untouched || team.is_complete() {
            keys.extend(team.last.is_some().then_some((SAME_TEAM, Text::KeySameTeam)));
            keys.push((RANDOM_TEAM, Text::KeyRandomTeam));
        }
        keys.extend((!is_untouched).then_some(("Backspace", Text::KeyUndo)));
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
            Key::Char(c)
                if let (false, Some(quick)) = (self.is_searching(), team.quick_team(&c.to_string())) =>
            {
                Some(quick.map(Choice::Pick).map_err(|reason| lang.text(reason)))
            }
            _ if team.is_complete() => None,
            Key::Char(' ') if !self.is_searching() => None,
            Key::Char(digit @ '0'..='9') if team.roster.len() <= ONE_DIGIT && !self.is_searching() => {
                Some(self.pick(lang, team, team.search(&digit.to_string()).first()))
            }
            Key::Char(' ') if self.query.0.parse::<usize>().is_ok() => {
                Some(self.pick(lang, team, found.first()))
            }
            Key::Enter => Some(self.pick(lang, team, found.get(self.cursor))),
            Key::Char(_) | Key::Pasted(_) | Key::Backspace => {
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
        let found = team.search(&self.query.0);
        let highlighted = found.get(self.cursor).map(|&index| &team.roster[index]);
        let scale = creature::scale_for(area);
        if scale == 1 {
            let [left, right] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(TEAM_WIDTH)]).areas(area);
            self.draw_roster(frame, left, lang, team, &found);
            let inside = widgets::panel(frame, right, title, team.is_complete());
            let below = widgets::lines(frame, inside, team_rows(team, inside.width));
            return draw_preview(frame, below, lang, team, highlighted, scale);
        }
        // A short roster needs no more rows than the large creature beside it.
        let rows = (team.roster.len() + 4).max(usize::from(creature::HEIGHT * scale) + 6);
        let area = widgets::centred(area, area.width.into(), rows + usize::from(PORTRAIT_HEIGHT));
        let [top, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(PORTRAIT_HEIGHT)]).areas(area);
        let [left, right] =
            Layout::horizontal([Constraint::Length(WIDEST_ROSTER), Constraint::Fill(1)]).areas(top);
        self.draw_roster(frame, left, lang, team, &found);
        let inside = widgets::panel(frame, right, "", false);
        draw_preview(frame, inside, lang, team, highlighted, scale);
        let inside = widgets::panel(frame, bottom, title, team.is_complete());
        draw_portraits(frame, inside, team);
    }

    fn draw_roster(&self, frame: &mut Frame<'_>, area: Rect, lang: Lang, team: &TeamPicker, found: &[usize]) {
        let inside = widgets::panel(frame, area, &lang.text(BattleText::ToChooseFrom), !team.is_complete());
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
    }
}

fn roster_row(team: &TeamPicker, index: usize, digits: usize, name_width: usize) -> Line<'static> {
    let species @ Species { hp, attack, defense, .. } = &team.roster[index];
    let mut spans = vec![widgets::digit(format!("{:>digits$}", index + 1))];
    spans.extend(look::label(species, name_width));
    spans.push(format!("{hp:>5}{attack:>5}{defense:>5}").into());
    if team.picked.contains(&index) {
        spans[1] = "✓ ".into();
        return spans.into_iter().map(|span| span.fg(theme::MUTED)).collect();
    }
    spans.into()
}

fn team_rows(team: &TeamPicker, width: u16) -> Vec<Line<'static>> {
    let mut rows: Vec<_> = (0..TEAM_SIZE).map(|position| pick_label(team, position, width)).collect();
    rows.push(Line::default());
    rows
}

fn pick_label(team: &TeamPicker, position: usize, width: u16) -> Line<'static> {
    let mut spans = vec![Span::from(format!("{} ", position + 1))];
    match team.picked.get(position) {
        Some(&index) => spans.extend(look::label(&team.roster[index], usize::from(width).saturating_sub(4))),
        None if position == team.picked.len() => spans.push("?".bold()),
        None => spans.push("·".fg(theme::MUTED)),
    }
    spans.into()
}

/// The team so far, side by side.
fn draw_portraits(frame: &mut Frame<'_>, area: Rect, team: &TeamPicker) {
    let places = Layout::horizontal([Constraint::Fill(1); TEAM_SIZE]).spacing(1).split(area);
    for (position, &place) in places.iter().enumerate() {
        let stand = widgets::lines(frame, place, [pick_label(team, position, place.width)]);
        if let Some(&index) = team.picked.get(position) {
            creature::draw(&team.roster[index], frame, stand, Pose::STILL);
        }
    }
}

/// The species under the cursor, and which element beats which.
fn draw_preview(
    frame: &mut Frame<'_>,
    area: Rect,
    lang: Lang,
    team: &TeamPicker,
    species: Option<&Species>,
    scale: u16,
) {
    let [top, below] =
        Layout::vertical([Constraint::Length(creature::HEIGHT * scale + 1), Constraint::Fill(1)]).areas(area);
    if team.is_complete() {
        widgets::lines(
            frame,
            top,
            widgets::wrap(&lang.text(BattleText::ConfirmOrder), top.width, Style::new().bold()),
        );
    } else if let Some(species @ Species { name, element, hp, attack, defense }) = species {
        let [stand, side] =
            Layout::horizontal([Constraint::Length(creature::WIDTH * scale), Constraint::Fill(1)])
                .spacing(2)
                .areas(top);
        creature::draw(species, frame, stand, Pose { scale, ..Pose::STILL });
        let mut rows = vec![
            Line::default(),
            fit(name.as_str(), side.width.into()).bold().into(),
            look::element(lang, *element).into(),
        ];
        rows.extend([format!("HP  {hp}"), format!("ATK {attack}"), format!("DEF {defense}")].map(Line::from));
        widgets::lines(frame, side, rows);
    }
    let pairs =
        [(Element::Water, Element::Fire), (Element::Fire, Element::Grass), (Element::Grass, Element::Water)];
    let rule = |(strong, weak)| {
        Line::from(vec![
            look::element(lang, strong),
            " > ".into(),
            look::element(lang, weak),
            " x2".fg(theme::MUTED),
        ])
    };
    widgets::lines(frame, below, pairs.map(rule));
}
