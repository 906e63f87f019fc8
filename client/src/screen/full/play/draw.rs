//! What a match's screen shows.

use batalha_protocol::Seat;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use tokio::time::Instant;

use super::screen::{MatchScreen, Overlay};
use crate::games::menu::Menu;
use crate::games::ui::MenuLook;
use crate::games::ui_of;
use crate::play::state::{Asking, Prompt};
use crate::screen::full::pages::{self, MENU_KEYS, READER_KEYS};
use crate::screen::full::scene;
use crate::screen::full::window::{Chrome, Tui};
use crate::screen::widgets::{self, theme};
use crate::text::{BattleText, RoomText, Text};

const HURRY_SECONDS: u64 = 30;
const LEAVE_SIZE: (usize, usize) = (50, 5);

impl MatchScreen<'_> {
    pub fn draw(&mut self, tui: &mut Tui) {
        let shown = self.stage.as_ref().map(|stage| stage.view());
        let title = shown
            .map(|view| scene::title(self.lang, view, self.party.state.score_line(view)))
            .unwrap_or_default();
        let notices = tui.notices.clone();
        tui.draw(Chrome { title, clock: self.clock(), keys: self.keys() }, |frame, area| {
            self.draw_prompt(frame, area, &notices);
            let above_alert = self.draw_alert(frame, area);
            self.draw_overlay(frame, above_alert);
        })
    }

    fn clock(&self) -> Option<Span<'static>> {
        if self.party.state.are_clocks_stopped() {
            return Some(
                format!(" {} ", self.lang.text(RoomText::PausedClock)).fg(theme::WARNING).reversed().bold(),
            );
        }
        let seconds = seconds_until(self.party.state.deadline()?);
        let clock =
            format!(" {} {}:{:02} ", self.lang.text(Text::TimeLeft), seconds / 60, seconds % 60).bold();
        Some(if seconds <= HURRY_SECONDS { clock.fg(theme::BAD).reversed() } else { clock })
    }

    fn keys(&self) -> Vec<(&'static str, Text<'static>)> {
        let goes_back = self.asking() == Some(Asking::Submenu) || self.stage.is_none();
        let escape = ("Esc", if goes_back { Text::KeyBack } else { Text::KeyLeave });
        match (&self.overlay, self.party.state.team()) {
            (Some(Overlay::Reader(_)), _) => READER_KEYS.into(),
            (Some(Overlay::Chat(_)), _) => vec![("Enter", Text::KeySend), ("Esc", Text::KeyBack)],
            (Some(Overlay::Leave { .. }), _) => [&MENU_KEYS[..], &[("Esc", Text::KeyBack)]].concat(),
            _ if self.stage.is_none() => vec![escape],
            _ if self.asking() == Some(Asking::HandOver) => vec![("Enter", Text::KeyConfirm), escape],
            (None, Some(team)) => self.team_form.keys(team),
            (None, None) => {
                let mut keys = Vec::new();
                if self.prompt != Prompt::Nothing {
                    keys.extend(MENU_KEYS);
                }
                if self.party.state.has_desk {
                    keys.push(("o", Text::KeyDesk));
                } else if self.prompt != Prompt::Nothing {
                    keys.push(("0-9", Text::KeyShortcut));
                }
                keys.extend([("/", Text::KeyChat), ("h", Text::KeyHistory), escape]);
                keys
            }
        }
    }

    fn draw_prompt(&self, frame: &mut Frame<'_>, area: Rect, notices: &[String]) {
        let (lang, state) = (self.lang, &self.party.state);
        let Some(stage) = &self.stage else {
            if let (Some(url), None) = (&self.page_for_others, &state.challenge) {
                let text = pages::preamble(notices, &self.waiting, area.width, false);
                let below = widgets::lines(frame, area, text.into_iter().map(Line::centered));
                crate::screen::full::qr_code::draw_with_address(frame, below, lang, url);
            } else {
                pages::dialog(frame, area, "", notices, &self.waiting, 0);
            }
            return;
        };
        if let (Prompt::Turn(turn), Some(team)) = (self.prompt, state.team()) {
            let chooser = stage.view().name(turn.seat);
            if turn.asking == Asking::HandOver {
                pages::dialog(frame, area, "", &[], &[lang.text(BattleText::TakeKeyboard(chooser))], 0);
            } else {
                self.team_form.draw(frame, area, lang, team, &lang.text(BattleText::TeamOf(chooser)));
            }
            return;
        }
        let scene = stage.scene(state.seats().min().unwrap_or(Seat::FIRST), state.has_ended());
        let mut last_words = Vec::new();
        if stage.view().ending().is_some() {
            last_words
                .extend(state.after.head_to_head.clone().into_iter().chain(state.score_line(stage.view())));
        }
        let area = scene::draw(frame, area, stage, scene, state.hides_chat, last_words);
        match state.menu() {
            Some(menu) if !self.is_asking_to_leave() => self.draw_menu(frame, area, &menu),
            _ => self.draw_wait(frame, area),
        }
    }

    fn draw_menu(&self, frame: &mut Frame<'_>, area: Rect, menu: &Menu) {
        let look = match (self.prompt, self.party.state.view()) {
            (Prompt::Turn(turn), Some(view)) if !self.is_asking_to_leave() => ui_of(view.kind())
                .turn_menu_look(self.lang, view, turn.seat, turn.asking == Asking::Submenu, menu),
            _ => MenuLook::of_labels(menu),
        };
        let inside = widgets::panel(frame, area, &menu.title, true);
        let inside = widgets::lines(frame, inside, look.header);
        let [list, footer] =
            Layout::vertical([Constraint::Length(menu.items.len() as u16), Constraint::Fill(1)])
                .areas(inside);
        let rows = menu.items.iter().zip(look.rows);
        let rows =
            rows.map(|(item, row)| Line::from([vec![widgets::digit(item.number)], row].concat()).into());
        widgets::list(frame, list, rows, self.cursor_in(menu));
        widgets::lines(frame, footer, look.footer);
    }

    fn draw_wait(&self, frame: &mut Frame<'_>, area: Rect) {
        let state = &self.party.state;
        let title = if !state.is_playing() && !state.has_ended() {
            self.lang.text(Text::Watching)
        } else {
            String::new()
        };
        let inside = widgets::panel(frame, area, &title, false);
        let wait = state.waiting_line().unwrap_or_default();
        widgets::lines(frame, inside, widgets::wrap(&wait, inside.width, Style::new()));
    }

    /// The most pressing thing to say, over the bottom border. Returns the rest of `area`.
    fn draw_alert(&self, frame: &mut Frame<'_>, area: Rect) -> Rect {
        let warning = self.party.state.view().and_then(|view| ui_of(view.kind()).warning(self.lang, view));
        let Some(alert) = self.flash.clone().or(self.trouble()).or(warning) else { return area };
        let rows = widgets::wrap(&alert, area.width - 2, Style::new());
        let strip = bottom_rows(area, rows.len().min(3) as u16);
        frame.render_widget(Clear, strip);
        widgets::lines(frame, strip, rows.into_iter().map(Line::centered));
        frame.buffer_mut().set_style(strip, Style::new().fg(theme::WARNING).reversed().bold());
        Rect { height: area.height - strip.height, ..area }
    }

    /// What is wrong with a connection, with the time that a player who is away has left.
    fn trouble(&self) -> Option<String> {
        let (state, (&seat, line)) = (&self.party.state, self.troubles.first_key_value()?);
        if let (Some(seat), Some(view)) = (seat, state.view())
            && let Some(deadline) = state.back_by(seat)
        {
            return Some(self.lang.text(Text::AwayWithTime(view.name(seat), seconds_until(deadline))));
        }
        Some(line.clone())
    }

    fn draw_overlay(&mut self, frame: &mut Frame<'_>, area: Rect) {
        match &mut self.overlay {
            Some(Overlay::Reader(reader)) => reader.draw(frame, area),
            Some(Overlay::Chat(field)) => {
                let area = bottom_rows(area, 3);
                let inside = widgets::panel(frame, area, &self.lang.text(Text::Chat), true);
                field.draw(frame, inside);
            }
            Some(Overlay::Leave { .. }) => {
                if let Some(menu) = self.menu() {
                    self.draw_menu(frame, widgets::centred(area, LEAVE_SIZE.0, LEAVE_SIZE.1), &menu);
                }
            }
            None => {}
        }
    }
}

fn seconds_until(deadline: Instant) -> u64 {
    deadline.saturating_duration_since(Instant::now()).as_secs_f64().ceil() as u64
}

fn bottom_rows(area: Rect, count: u16) -> Rect {
    let height = count.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}
