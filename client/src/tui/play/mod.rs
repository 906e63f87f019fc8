//! A match on the full screen. One loop takes keys, notices and frames, so none waits for another.

mod choices;
mod draw;
mod input;

use std::collections::BTreeMap;
use std::time::Duration;

use batalha_protocol::{Question, Seat};
use tokio::time::Instant;

use super::order::OrderForm;
use super::stage::{FRAME, Stage, Tone};
use super::window::Tui;
use crate::failure::Failure;
use crate::games::battle::analysis;
use crate::games::battle::text::BattleText;
use crate::games::story;
use crate::party::{Notice, Party, Turn};
use crate::text::{Lang, Text};
use crate::widgets::{Field, Reader};
use choices::Choices;

/// How the present turn is being answered.
enum Form {
    /// The first choices of the turn, or those after the match.
    Top,
    Switch,
    /// Waiting for the next person to have the keyboard.
    HandOver(OrderForm),
    Order(OrderForm),
}

/// What has the keyboard in front of the form.
enum Overlay {
    Leave,
    Reader(Reader),
    Chat(Field),
}

struct Table<'a> {
    lang: Lang,
    party: &'a mut Party,
    stage: Option<Stage>,
    /// What to say while there is no match yet.
    lobby: Vec<String>,
    turn: Option<Turn>,
    form: Form,
    overlay: Option<Overlay>,
    /// `None` until it is moved.
    cursor: Option<usize>,
    /// Said until the next key.
    flash: Option<String>,
    /// Said until the link, or that player, is back.
    troubles: BTreeMap<Option<Seat>, String>,
}

pub async fn play(tui: &mut Tui, party: &mut Party) -> Result<(), Failure> {
    let mut table = Table {
        lang: tui.lang,
        party,
        stage: None,
        lobby: Vec::new(),
        turn: None,
        form: Form::Top,
        overlay: None,
        cursor: None,
        flash: None,
        troubles: BTreeMap::new(),
    };
    // `None` while the screen is out of date.
    let mut drawn: Option<Option<Duration>> = None;
    loop {
        table.refresh();
        let next_frame = drawn.flatten();
        // Drawing comes last, so that a burst of news is drawn once.
        tokio::select! {
            biased;
            key = tui.key() => {
                if table.press(key?).is_break() {
                    return Ok(());
                }
            }
            notice = table.party.next() => table.take(&notice?, &mut tui.notices),
            () = std::future::ready(()), if drawn.is_none() => {
                drawn = Some(table.next_frame());
                table.draw(tui)?;
                continue;
            }
            () = tokio::time::sleep(next_frame.unwrap_or_default()), if next_frame.is_some() => {}
        }
        drawn = None;
    }
}

impl Table<'_> {
    /// Catches up with the party: its match, its events and its turn.
    fn refresh(&mut self) {
        match (&mut self.stage, self.party.view()) {
            (Some(stage), Some(view)) => stage.advance(view.events()),
            (stage, _) => *stage = None,
        }
        if matches!(self.overlay, Some(Overlay::Leave)) && !self.party.is_playing() {
            (self.overlay, self.cursor) = (None, None);
        }
        let turn = self.party.turn();
        if turn == self.turn {
            return;
        }
        self.form = match turn.as_ref().map(|turn| &turn.question) {
            Some(Question::Order { roster }) if self.party.people().count() > 1 => {
                Form::HandOver(OrderForm::new(roster.clone()))
            }
            Some(Question::Order { roster }) => Form::Order(OrderForm::new(roster.clone())),
            Some(Question::Replace { .. }) => Form::Switch,
            _ => Form::Top,
        };
        self.turn = turn;
        if self.overlay.is_none() {
            self.cursor = None;
        }
    }

    /// How soon the screen changes by itself, if it does.
    fn next_frame(&self) -> Option<Duration> {
        let behind = |stage: &Stage| {
            self.party.view().is_some_and(|view| view.events().len() > stage.view().events().len())
        };
        if self.stage.as_ref().is_some_and(|stage| stage.is_moving() || behind(stage)) {
            return Some(FRAME);
        }
        let left = self.party.deadline()?.checked_duration_since(Instant::now())?;
        Some(Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1))
    }

    fn take(&mut self, notice: &Notice, said_before: &mut Vec<String>) {
        let line = notice.line(self.lang, self.party.view());
        match (notice, self.party.view()) {
            (Notice::Waiting(table, _), _) => {
                let room =
                    self.party.wish().room.as_deref().map(|code| self.lang.text(Text::WaitingInRoom(code)));
                self.lobby =
                    room.into_iter().chain(story::options(self.lang, table.options)).chain(line).collect();
                return;
            }
            (Notice::Matched | Notice::Resumed, Some(view)) => {
                let stage = self.stage.insert(Stage::new(self.lang, view));
                stage.skip(view.events());
                self.flash = said_before.last().cloned();
                for line in said_before.drain(..).chain(story::options(self.lang, view.info().table.options))
                {
                    stage.write(Tone::Notice, line);
                }
                (self.overlay, self.cursor) = (None, None);
                self.troubles.clear();
            }
            (Notice::Analysing(_), _) => return self.flash = line,
            (Notice::Analysed(found), Some(view)) if view.ending().is_some() => {
                let reader = Reader::new(
                    &self.lang.text(BattleText::Analysis),
                    analysis::report(self.lang, view, found),
                );
                (self.overlay, self.flash) = (Some(Overlay::Reader(reader)), None);
            }
            (Notice::LinkLost { .. }, _) => self.troubles.extend(line.clone().map(|line| (None, line))),
            (Notice::Away(seat, _), _) => self.troubles.extend(line.clone().map(|line| (Some(*seat), line))),
            // The server says again who is still away.
            (Notice::LinkBack, _) => self.troubles.clear(),
            (Notice::Returned(seat), _) => drop(self.troubles.remove(&Some(*seat))),
            (Notice::Event, Some(view)) => {
                self.troubles.retain(|seat, _| seat.is_none_or(|seat| view.game().is_playing(seat)))
            }
            (Notice::Chat(..), _) if !matches!(self.form, Form::Order(_)) => {}
            _ => self.flash = line.clone().or(self.flash.take()),
        }
        if let Some((stage, line)) = self.stage.as_mut().zip(line) {
            stage.write(if matches!(notice, Notice::Chat(..)) { Tone::Chat } else { Tone::Notice }, line);
        }
    }

    /// What can be chosen now. It comes from the real match, not from the stage, which may lag.
    fn choices(&self) -> Option<Choices> {
        let view = self.party.view()?;
        match (&self.turn, view.game().battle()) {
            _ if matches!(self.overlay, Some(Overlay::Leave)) => {
                let shared = self.turn.as_ref().filter(|_| self.party.people().count() > 1);
                Some(Choices::leave(self.lang, shared.map(|turn| view.name(turn.seat))))
            }
            _ if view.ending().is_some() => {
                self.party.is_ready_for_sequel().then(|| Choices::sequel(self.lang, self.party))
            }
            (Some(turn), Some(battle)) if matches!(self.form, Form::Switch) => {
                Some(Choices::team(self.lang, battle, turn.seat))
            }
            (Some(turn), Some(battle)) => Some(Choices::action(self.lang, battle, turn.seat)),
            (Some(Turn { seat, question: Question::Roll, .. }), _) => {
                Some(Choices::roll(self.lang, view.name(*seat)))
            }
            _ => None,
        }
    }
}
