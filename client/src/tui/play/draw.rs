//! What a match's screen shows.

use batalha_protocol::Seat;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use tokio::time::Instant;

use super::{Form, Overlay, Table};
use crate::failure::Failure;
use crate::games::battle::text::BattleText;
use crate::games::ui_of;
use crate::text::Text;
use crate::tui::pages::{self, MENU_KEYS, READER_KEYS};
use crate::tui::scene;
use crate::tui::window::{Chrome, Tui};
use crate::widgets::{self, theme};

const HURRY_SECONDS: u64 = 30;
const LEAVE_SIZE: (usize, usize) = (50, 5);

impl Table<'_> {
    pub(super) fn draw(&mut self, tui: &mut Tui) -> Result<(), Failure> {
        let title =
            self.stage.as_ref().map(|stage| scene::title(self.lang, stage.view())).unwrap_or_default();
        let notices = tui.notices.clone();
        tui.draw(Chrome { title, clock: self.clock(), keys: self.keys() }, |frame, area| {
            self.draw_form(frame, area, &notices);
            self.draw_alert(frame, area);
            self.draw_overlay(frame, area);
        })
    }

    fn clock(&self) -> Option<Span<'static>> {
        let left = self.party.deadline()?.saturating_duration_since(Instant::now());
        let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
        let clock =
            format!(" {} {}:{:02} ", self.lang.text(Text::TimeLeft), seconds / 60, seconds % 60).bold();
        Some(if seconds <= HURRY_SECONDS { clock.fg(theme::BAD).reversed() } else { clock })
    }

    fn keys(&self) -> Vec<(&'static str, Text<'static>)> {
        let leave = ("Esc", if self.may_go_back() { Text::KeyBack } else { Text::KeyLeave });
        match (&self.overlay, &self.form) {
            (Some(Overlay::Reader(_)), _) => READER_KEYS.into(),
            (Some(Overlay::Chat(_)), _) => vec![("Enter", Text::KeySend), ("Esc", Text::KeyBack)],
            (Some(Overlay::Leave), _) => [&MENU_KEYS[..], &[("Esc", Text::KeyBack)]].concat(),
            _ if self.stage.is_none() => vec![leave],
            (None, Form::HandOver(_)) => vec![("Enter", Text::KeyConfirm), leave],
            (None, Form::Order(form)) => form.keys(),
            (None, _) => {
                let choosing =
                    self.choices().map(|_| [&MENU_KEYS[..], &[("0-9", Text::KeyShortcut)]].concat());
                [choosing.unwrap_or_default(), vec![("/", Text::KeyChat), ("h", Text::KeyHistory), leave]]
                    .concat()
            }
        }
    }

    fn draw_form(&self, frame: &mut Frame<'_>, area: Rect, notices: &[String]) {
        let lang = self.lang;
        let Some(stage) = &self.stage else {
            pages::dialog(frame, area, "", notices, &self.lobby, 0);
            return;
        };
        let chooser = stage.view().name(self.turn.as_ref().map_or(Seat::FIRST, |turn| turn.seat));
        match &self.form {
            Form::HandOver(_) => {
                _ = pages::dialog(frame, area, "", &[], &[lang.text(BattleText::TakeKeyboard(chooser))], 0)
            }
            Form::Order(form) => form.draw(frame, area, lang, &lang.text(BattleText::TeamOf(chooser))),
            Form::Top | Form::Switch => {
                let viewer = self.party.people().min().unwrap_or(Seat::FIRST);
                let scene = stage.scene(viewer, self.party.has_ended());
                let area = scene::draw(frame, area, stage, scene, !self.party.fills_table());
                match self.choices().filter(|_| !matches!(self.overlay, Some(Overlay::Leave))) {
                    Some(choices) => {
                        let cursor = self.cursor.unwrap_or(choices.first_allowed());
                        choices.draw(frame, area, cursor);
                    }
                    None => self.draw_wait(frame, area),
                }
            }
        }
    }

    fn draw_wait(&self, frame: &mut Frame<'_>, area: Rect) {
        let title = if self.party.is_analysing() {
            self.lang.text(BattleText::Analysis)
        } else if !self.party.is_playing() && !self.party.wants_rematch() {
            self.lang.text(Text::Watching)
        } else {
            String::new()
        };
        let inside = widgets::panel(frame, area, &title, false);
        let wait = self.party.waiting_line(self.lang).unwrap_or_default();
        widgets::lines(frame, inside, widgets::wrap(&wait, inside.width, Style::new()));
    }

    /// The most pressing thing to say, over the bottom border.
    fn draw_alert(&self, frame: &mut Frame<'_>, area: Rect) {
        let warning = self.party.view().and_then(|view| ui_of(view.kind()).warning(self.lang, view));
        let Some(alert) = self.flash.as_ref().or(self.troubles.values().next()).or(warning.as_ref()) else {
            return;
        };
        let rows = widgets::wrap(alert, area.width - 2, Style::new());
        let area = bottom_rows(area, rows.len() as u16);
        frame.render_widget(Clear, area);
        widgets::lines(frame, area, rows.into_iter().map(Line::centered));
        frame.buffer_mut().set_style(area, Style::new().fg(theme::WARNING).reversed().bold());
    }

    fn draw_overlay(&mut self, frame: &mut Frame<'_>, area: Rect) {
        match &mut self.overlay {
            Some(Overlay::Reader(reader)) => reader.draw(frame, area),
            Some(Overlay::Chat(field)) => {
                // It leaves the last row to any alert.
                let area =
                    bottom_rows(Rect { height: area.height - u16::from(self.flash.is_some()), ..area }, 3);
                let inside = widgets::panel(frame, area, &self.lang.text(Text::Chat), true);
                field.draw(frame, inside);
            }
            Some(Overlay::Leave) => {
                if let Some(choices) = self.choices() {
                    choices.draw(
                        frame,
                        widgets::centred(area, LEAVE_SIZE.0, LEAVE_SIZE.1),
                        self.cursor.unwrap_or(0),
                    );
                }
            }
            None => {}
        }
    }
}

fn bottom_rows(area: Rect, count: u16) -> Rect {
    let height = count.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}
