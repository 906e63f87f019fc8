//! What keys do in a match.

use std::ops::ControlFlow::{self, Break, Continue};

use batalha_protocol::{Move, Question};

use super::choices::Act;
use super::{Form, Overlay, Table};
use crate::games::story;
use crate::party::Turn;
use crate::sequel::Sequel;
use crate::text::{ErrorText, Text, why_bad};
use crate::widgets::keys::Key;
use crate::widgets::{Field, Reader};

impl Table<'_> {
    /// Breaks if the player leaves.
    pub(super) fn press(&mut self, key: Key) -> ControlFlow<()> {
        if key == Key::Redraw {
            return Continue(());
        }
        self.flash = None;
        if let Some((stage, view)) = self.stage.as_mut().zip(self.party.view()) {
            stage.skip(view.events());
        }
        match (&mut self.overlay, &mut self.form, key) {
            (Some(Overlay::Reader(reader)), ..) => {
                if reader.press(key) {
                    self.overlay = None;
                }
            }
            (Some(Overlay::Chat(_)), _, Key::Enter) => self.flash = self.send_chat(),
            (Some(_), _, Key::Esc) => (self.overlay, self.cursor) = (None, None),
            (Some(Overlay::Chat(field)), ..) => field.edit(key),
            (Some(Overlay::Leave), ..) => return self.choose(key),
            (None, _, Key::Esc) => return self.escape(),
            (None, _, Key::Char('/')) if self.stage.is_some() => {
                self.overlay = Some(Overlay::Chat(Field::default()))
            }
            (None, Form::HandOver(_), _) => {
                if let (Key::Enter, Form::HandOver(form)) = (key, &self.form) {
                    self.form = Form::Order(form.clone());
                }
            }
            (None, Form::Order(form), _) => match form.press(key) {
                Ok(play) => play.into_iter().for_each(|play| self.answer(play)),
                Err(reason) => self.flash = Some(self.lang.text(reason)),
            },
            (None, _, Key::Char('q')) => return self.escape(),
            (None, _, Key::Char('h')) => self.open_history(),
            (None, ..) => return self.choose(key),
        }
        Continue(())
    }

    /// Whether the switch list is open by choice.
    pub(super) fn may_go_back(&self) -> bool {
        matches!(
            (&self.form, &self.turn),
            (Form::Switch, Some(Turn { question: Question::Action { .. }, .. }))
        )
    }

    fn escape(&mut self) -> ControlFlow<()> {
        let may_go_back = self.may_go_back();
        match &mut self.form {
            Form::Switch if may_go_back => self.form = Form::Top,
            Form::Order(form) if form.is_searching() => form.clear_search(),
            _ if self.party.is_playing() => self.overlay = Some(Overlay::Leave),
            _ if self.party.has_computer_at_stake() => {
                self.flash = Some(self.lang.text(Text::ComputersStillPlaying))
            }
            _ => return Break(()),
        }
        self.cursor = None;
        Continue(())
    }

    fn choose(&mut self, key: Key) -> ControlFlow<()> {
        let Some(choices) = self.choices() else { return Continue(()) };
        let Some(act) = choices.press(self.cursor.get_or_insert(choices.first_allowed()), key) else {
            return Continue(());
        };
        let was_leaving = self.overlay.take().is_some();
        self.cursor = None;
        match act {
            Act::Play(play) => self.answer(play),
            Act::OpenSwitch => self.form = Form::Switch,
            Act::Back if was_leaving => {}
            Act::Back => self.form = Form::Top,
            Act::Refuse(reason) => self.flash = Some(reason),
            Act::Sequel(Sequel::History) => self.open_history(),
            Act::Sequel(sequel) => self.flash = sequel.begin(self.party, self.lang),
            Act::Forfeit => self.party.forfeit(),
            Act::Leave => return Break(()),
        }
        Continue(())
    }

    fn answer(&mut self, play: Move) {
        if let Some(turn) = &self.turn {
            self.party.answer(turn.seat, play);
        }
    }

    /// Sends the line being typed, or says why not and keeps it.
    fn send_chat(&mut self) -> Option<String> {
        if let Some(Overlay::Chat(Field(typed))) = &self.overlay
            // `/chat TEXT` is how the plain client does it.
            && let text = typed.strip_prefix("chat ").unwrap_or(typed).trim()
            && !text.is_empty()
            && let Err(fault) = self.party.chat(text)
        {
            return Some(self.lang.text(ErrorText::BadChat(&why_bad(self.lang, fault))));
        }
        self.overlay = None;
        None
    }

    fn open_history(&mut self) {
        let lines =
            self.party.view().map(|view| story::history(self.lang, view)).filter(|lines| !lines.is_empty());
        self.overlay = lines.map(|lines| Overlay::Reader(Reader::new(&self.lang.text(Text::History), lines)));
    }
}
