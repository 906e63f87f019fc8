//! Matches on the plain screens. One loop takes lines and notices, so neither waits for the other.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use batalha_protocol::{Event, Question, Table};
use tokio::time::Instant;

use super::prompt::Prompt;
use super::{Console, battle, layout};
use crate::failure::Failure;
use crate::party::{Notice, Party, Turn};
use crate::sequel::Sequel;
use crate::text::{Text, story};

const CLOCK_WARNING: Duration = Duration::from_secs(30);

/// The question that is open.
enum Asking {
    Nothing,
    /// For Enter, once the next person has the keyboard.
    HandOver(Turn),
    Move(Prompt),
    Sequel(Vec<Sequel>),
}

struct Screen<'a> {
    console: &'a mut Console,
    party: &'a mut Party,
    asking: Asking,
    /// The line that says what is being waited for, so that it is said once.
    wait_shown: Option<String>,
    /// Whether the player has been told that this turn's clock is running out.
    warned: bool,
    /// Whether a secret order stands on the screen.
    order_shown: bool,
}

/// Plays until the player leaves.
pub async fn play(console: &mut Console, party: &mut Party) -> Result<(), Failure> {
    console.expect_script();
    let mut screen = Screen {
        console,
        party,
        asking: Asking::Nothing,
        wait_shown: None,
        warned: false,
        order_shown: false,
    };
    loop {
        screen.refresh();
        let is_asking = !matches!(screen.asking, Asking::Nothing);
        // A pipe is heard out of turn only during a wait for somebody elsewhere.
        let commands = (!screen.party.awaited().is_empty()).then_some(is_forfeit as fn(&str) -> bool);
        let deadline = screen.party.deadline().filter(|_| !screen.warned);
        let line = async {
            if is_asking {
                screen.console.answer().await
            } else {
                screen.console.interjection(commands).await
            }
        };
        tokio::select! {
            biased;
            notice = screen.party.next() => screen.show(notice?),
            Some(seconds) = last_seconds(deadline) => {
                screen.warned = true;
                screen.console.say(Text::SecondsLeft(seconds));
            }
            line = line => {
                if screen.take(&line?).is_break() {
                    return Ok(());
                }
            }
        }
    }
}

/// Waits until a clock is nearly out, and returns the seconds left.
async fn last_seconds(deadline: Option<Instant>) -> Option<u64> {
    let deadline = deadline?;
    if let Some(later) = deadline.checked_sub(CLOCK_WARNING).filter(|&time| time > Instant::now()) {
        tokio::time::sleep_until(later).await;
    }
    Some(deadline.saturating_duration_since(Instant::now()).as_secs_f32().round() as u64)
}

fn is_forfeit(line: &str) -> bool {
    ["desistir", "forfeit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

impl Screen<'_> {
    /// Opens the question that is due, or says what is being waited for.
    fn refresh(&mut self) {
        let asked = match &self.asking {
            Asking::HandOver(turn) | Asking::Move(Prompt { turn, .. }) => Some(turn),
            _ => None,
        };
        let turn = self.party.turn();
        if asked != turn.as_ref() {
            self.warned = false;
            self.asking = turn.map_or(Asking::Nothing, |turn| self.open(turn));
        }
        let Some(view) = self.party.view() else { return };
        if view.ending().is_some() && !self.party.wants_rematch() && matches!(self.asking, Asking::Nothing) {
            let offers = Sequel::offered(self.party);
            let labels = Sequel::labels(&offers, self.console.lang);
            self.console.announce(Text::WhatNext);
            self.console.paragraph(layout::menu(&labels, &self.console.lang.text(Text::Quit)));
            self.asking = Asking::Sequel(offers);
        }
        match &self.asking {
            Asking::Nothing => self.show_wait(),
            Asking::HandOver(turn) => self.console.prompt(Text::HandOver(view.name(turn.seat))),
            Asking::Move(prompt) => self.console.prompt(prompt.question()),
            Asking::Sequel(_) => self.console.prompt(Text::Choice),
        }
    }

    fn open(&mut self, turn: Turn) -> Asking {
        let Some(view) = self.party.view() else { return Asking::Nothing };
        if matches!(turn.question, Question::Order { .. }) && self.party.people().count() > 1 {
            if std::mem::replace(&mut self.order_shown, true) && self.console.is_interactive() {
                return Asking::HandOver(turn);
            }
            self.console.announce(Text::ChoosesOrder(view.name(turn.seat)));
        }
        Asking::Move(Prompt::open(self.console, view, turn))
    }

    fn show_wait(&mut self) {
        let awaited = self.party.awaited();
        let Some(view) = self.party.view().filter(|_| !awaited.is_empty()) else { return };
        let names = view.names(awaited);
        let text =
            if view.events().is_empty() { Text::WaitingForOrder(&names) } else { Text::WaitingFor(&names) };
        let line = self.console.lang.text(text);
        if self.wait_shown.as_ref() != Some(&line) {
            self.console.print(self.wait_shown.insert(line));
        }
    }

    fn show(&mut self, notice: Notice) {
        match (notice, self.party.view()) {
            (Notice::Waiting(table), _) => self.show_table(&table),
            (Notice::Matched, Some(view)) => {
                (self.asking, self.wait_shown, self.order_shown) = (Asking::Nothing, None, false);
                battle::introduce(self.console, view);
                self.console.announce(Text::ForfeitHint);
            }
            (Notice::Resumed, Some(view)) => {
                battle::introduce(self.console, view);
                self.console.announce(Text::Resumed);
                self.console.paragraph(story::history(self.console.lang, view));
                if matches!(view.events().last(), Some(Event::Turn { .. } | Event::Ended(_))) {
                    battle::narrate(self.console, view);
                }
            }
            (Notice::Away(seat, seconds), Some(view)) => {
                self.console.say(Text::Away(view.name(seat), seconds))
            }
            (Notice::Returned(seat), Some(view)) => self.console.say(Text::Returned(view.name(seat))),
            (Notice::LinkLost { shut_down }, _) => self.console.say(Text::LinkLost(shut_down)),
            (Notice::LinkBack, _) => {
                self.wait_shown = None;
                self.console.say(Text::LinkBack);
            }
            (Notice::NotSaved(error), _) => self.console.say(Text::SeatNotSaved(&error.to_string())),
            (Notice::Event, Some(view)) => {
                self.wait_shown = None;
                battle::narrate(self.console, view);
            }
            (Notice::Refused(refusal), _) => {
                self.console.print(&Failure::Refused(refusal).explain(self.console.lang))
            }
            (Notice::RematchOffered(seat), Some(view)) => {
                self.console.say(Text::RematchOffered(view.name(seat)))
            }
            (Notice::OpponentLeft, _) => self.console.say(Text::OpponentLeft),
            _ => {}
        }
    }

    fn show_table(&mut self, table: &Table) {
        if let Some(code) = &self.party.wish().room {
            self.console.say(Text::WaitingInRoom(code));
        }
        story::options(self.console.lang, table.options).iter().for_each(|line| self.console.print(line));
        self.console.say(Text::WaitingForPlayers(table.options.seats().saturating_sub(table.players.len())));
    }

    fn take(&mut self, line: &str) -> ControlFlow<()> {
        let Some(view) = self.party.view().filter(|view| view.ending().is_none()) else {
            return self.take_between_matches(line);
        };
        match &mut self.asking {
            _ if is_forfeit(line) => self.party.forfeit(),
            Asking::HandOver(_) => {
                self.console.clear();
                (self.asking, self.order_shown) = (Asking::Nothing, false);
            }
            Asking::Move(prompt) => {
                if let Some(play) = prompt.feed(self.console, view, line) {
                    self.party.answer(prompt.turn.seat, play);
                }
            }
            Asking::Nothing | Asking::Sequel(_) => self.console.say(Text::NotAsked),
        }
        Continue(())
    }

    fn take_between_matches(&mut self, line: &str) -> ControlFlow<()> {
        let lang = self.console.lang;
        match &self.asking {
            _ if is_forfeit(line) => return Break(()),
            Asking::Sequel(offers) => {
                match layout::menu_choice(lang, line, &Sequel::labels(offers, lang), Text::Quit) {
                    Ok(Some(index)) => self.go_on(offers[index]),
                    Ok(None) => return Break(()),
                    Err(reason) => self.console.print(&reason),
                }
            }
            _ => self.console.say(Text::StillWaiting),
        }
        Continue(())
    }

    fn go_on(&mut self, sequel: Sequel) {
        let lang = self.console.lang;
        self.asking = Asking::Nothing;
        if sequel == Sequel::Rematch && !self.party.fills_table() {
            self.console.say(Text::WaitingForRematch);
        }
        if let (Sequel::History, Some(view)) = (sequel, self.party.view()) {
            self.console.paragraph(layout::heading(&lang.text(Text::HistoryTitle)));
            self.console.paragraph(story::history(lang, view));
        }
        sequel.begin(self.party);
    }
}
