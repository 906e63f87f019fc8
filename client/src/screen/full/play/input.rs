//! What keys do in a match.

use std::ops::ControlFlow::{self, Break, Continue};

use super::screen::{MatchScreen, Overlay};
use crate::games::menu::Choice;
use crate::play::state::{Asking, Prompt};
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, Field};

impl MatchScreen<'_> {
    /// Breaks if the player leaves.
    pub fn press(&mut self, key: Key) -> ControlFlow<()> {
        if matches!(key, Key::Enter | Key::LineBreak) {
            self.party.note_enter();
        }
        // Chat opens even in a pause, or the rest of its line would be taken for keys.
        let is_too_early = self.party.state.is_pausing && self.overlay.is_none() && key != Key::Char('/');
        if key == Key::Redraw || is_too_early {
            return Continue(());
        }
        let key = match (key, &self.overlay) {
            (Key::LineBreak, Some(Overlay::Chat(_))) => Key::Pasted(' '),
            (Key::LineBreak, _) => Key::Enter,
            _ => key,
        };
        self.flash = None;
        if let (Some(stage), Some(view)) = (&mut self.stage, self.party.state.view()) {
            stage.skip(view.events());
        }
        let asking = self.asking();
        match (&mut self.overlay, asking, key) {
            (Some(Overlay::Reader(reader)), ..) => {
                if reader.press(key) {
                    self.overlay = None;
                }
            }
            (Some(_), _, Key::Esc) => self.close_overlay(),
            (Some(Overlay::Chat(Field(typed))), _, Key::Enter) => {
                let typed = typed.clone();
                self.send_chat(&typed);
            }
            (Some(Overlay::Chat(field)), ..) => field.edit(key),
            (Some(Overlay::Leave { .. }), ..) => return self.press_in_menu(key),
            (None, _, Key::Esc) => return self.escape(),
            (None, _, Key::Char('/')) if self.stage.is_some() => {
                self.overlay = Some(Overlay::Chat(Field::default()));
                self.party.leaves_at = None;
            }
            (None, Some(Asking::HandOver), Key::Enter) => return self.choose(Ok(Choice::TakeKeyboard)),
            (None, Some(Asking::HandOver), _) => {}
            (None, Some(Asking::PickTeam), _) => {
                let team = self.party.state.team();
                if let Some(choice) = team.and_then(|team| self.team_form.press(self.lang, team, key)) {
                    return self.choose(choice);
                }
            }
            (None, _, Key::Char('q')) => return self.escape(),
            (None, _, Key::Char('h')) => return self.choose(Ok(Choice::History)),
            (None, _, Key::Char('c')) => self.party.state.hides_chat ^= true,
            (None, ..) => return self.press_in_menu(key),
        }
        Continue(())
    }

    /// Whether `key` takes a host to their desk. While a team is chosen, letters search.
    pub fn opens_desk(&self, key: Key) -> bool {
        key == Key::Char('o')
            && self.party.state.has_desk
            && self.overlay.is_none()
            && self.asking() != Some(Asking::PickTeam)
            && self.stage.is_some()
    }

    pub fn asking(&self) -> Option<Asking> {
        if let Prompt::Turn(turn) = self.prompt { Some(turn.asking) } else { None }
    }

    fn escape(&mut self) -> ControlFlow<()> {
        self.cursor = None;
        if self.asking() == Some(Asking::Submenu) {
            return self.choose(Ok(Choice::Back));
        } else if self.team_form.is_searching() {
            self.team_form.clear_search();
        } else if self.party.state.is_playing() || self.would_lose_the_match() {
            self.overlay = Some(Overlay::Leave { was_playing: self.party.state.is_playing() });
        } else {
            return Break(());
        }
        Continue(())
    }

    fn would_lose_the_match(&self) -> bool {
        let state = &self.party.state;
        state.has_ended() && !state.is_watching() && !state.is_entrant && !self.party.is_replay_saved
    }

    fn press_in_menu(&mut self, key: Key) -> ControlFlow<()> {
        let Some(menu) = self.menu() else { return Continue(()) };
        let cursor = widgets::moved(self.cursor_in(&menu), menu.items.len(), key);
        self.cursor = Some(cursor);
        let chosen = match key {
            Key::Enter => menu.items.get(cursor),
            Key::Char(digit) => menu.items.iter().find(|item| digit.to_digit(10) == Some(item.number as u32)),
            _ => None,
        };
        let Some(item) = chosen else { return Continue(()) };
        let only_closes_dialog = self.is_asking_to_leave() && item.choice == Ok(Choice::Back);
        self.close_overlay();
        if only_closes_dialog { Continue(()) } else { self.choose(item.choice.clone()) }
    }

    fn choose(&mut self, choice: Result<Choice, String>) -> ControlFlow<()> {
        match choice {
            Ok(Choice::Leave) => return Break(()),
            Ok(choice) => {
                for notice in self.party.choose(choice) {
                    self.show(notice, &mut Vec::new());
                }
            }
            Err(reason) => self.flash = Some(reason),
        }
        Continue(())
    }

    /// Sends the line, or says why not and keeps it.
    fn send_chat(&mut self, typed: &str) {
        // `/chat TEXT` is how the plain client does it.
        let text = typed.strip_prefix("chat ").unwrap_or(typed).trim();
        let sent = if text.is_empty() { Ok(()) } else { self.party.chat(text) };
        match sent {
            Ok(()) => self.overlay = None,
            Err(reason) => self.flash = Some(reason),
        }
    }
}
