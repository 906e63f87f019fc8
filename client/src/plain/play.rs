//! Matches on the plain screens. One loop takes lines and notices, so neither waits for the other.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use batalha_protocol::{Event, Question};
use tokio::time::Instant;

use super::narration;
use super::prompt::Prompt;
use crate::console::{Console, layout};
use crate::failure::Failure;
use crate::games::battle::analysis;
use crate::games::battle::text::BattleText;
use crate::games::glori::text::GloriText;
use crate::games::story;
use crate::party::{Notice, Party, Turn};
use crate::sequel::Sequel;
use crate::text::{ErrorText, Lang, Text, why_bad};

const CLOCK_WARNING: Duration = Duration::from_secs(30);

/// The question that is open.
enum Asking {
    Nothing,
    /// For Enter, once the next person has the keyboard.
    HandOver(Turn),
    Move(Prompt),
    Sequel(Vec<Sequel>),
}

struct Table<'a> {
    console: &'a mut Console,
    party: &'a mut Party,
    asking: Asking,
    /// The line that says what is being waited for, so that it is said once.
    wait_shown: Option<String>,
    /// Whether the player has been told that this turn's clock is running out.
    warned: bool,
    /// Whether a piped line of chat has yet to come back. The next line waits, so that it is not lost at the end.
    chat_in_flight: bool,
    /// Whether a secret order stands on the screen.
    order_shown: bool,
}

/// Plays until the player leaves.
pub async fn play(console: &mut Console, party: &mut Party) -> Result<(), Failure> {
    if !party.is_watching() {
        console.expect_script();
    }
    let mut table = Table {
        console,
        party,
        asking: Asking::Nothing,
        wait_shown: None,
        warned: false,
        chat_in_flight: false,
        order_shown: false,
    };
    loop {
        if table.party.is_watching() && table.party.has_ended() {
            return Ok(());
        }
        table.refresh();
        let is_asking = !matches!(table.asking, Asking::Nothing) && !table.chat_in_flight;
        // A pipe is heard out of turn only during a wait for somebody elsewhere.
        let commands = table
            .party
            .waiting_line(table.console.lang)
            .filter(|_| !table.chat_in_flight)
            .map(|_| is_command as fn(&str) -> bool);
        let deadline = table.party.deadline().filter(|_| !table.warned);
        let line = async {
            if is_asking { table.console.answer().await } else { table.console.interjection(commands).await }
        };
        tokio::select! {
            biased;
            notice = table.party.next() => table.show(&notice?),
            Some(seconds) = last_seconds(deadline) => {
                table.warned = true;
                table.console.say(Text::SecondsLeft(seconds));
            }
            line = line => {
                if table.take(&line?).is_break() {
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

fn is_command(line: &str) -> bool {
    is_forfeit(line) || chat_text(line).is_some()
}

fn chat_text(line: &str) -> Option<&str> {
    let (word, text) = line.split_once(' ').unwrap_or((line, ""));
    word.eq_ignore_ascii_case("/chat").then_some(text.trim())
}

fn labels(offers: &[Sequel], lang: Lang) -> Vec<String> {
    offers.iter().map(|offer| offer.label(lang)).collect()
}

fn is_forfeit(line: &str) -> bool {
    ["desistir", "forfeit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

impl Table<'_> {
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
        if self.party.is_ready_for_sequel() && matches!(self.asking, Asking::Nothing) {
            let offers = Sequel::offered(self.party);
            let labels = labels(&offers, self.console.lang);
            self.console.announce(Text::WhatNext);
            self.console.paragraph(layout::menu(&labels, &self.console.lang.text(Text::Quit)));
            self.asking = Asking::Sequel(offers);
        }
        match &self.asking {
            Asking::Nothing => self.show_wait(),
            Asking::HandOver(turn) => self.console.prompt(BattleText::HandOver(view.name(turn.seat))),
            Asking::Move(prompt) => prompt.ask(self.console),
            Asking::Sequel(_) => self.console.prompt(Text::Choice),
        }
    }

    fn open(&mut self, turn: Turn) -> Asking {
        let Some(view) = self.party.view() else { return Asking::Nothing };
        if matches!(turn.question, Question::Order { .. }) && self.party.people().count() > 1 {
            if std::mem::replace(&mut self.order_shown, true) && self.console.is_terminal() {
                return Asking::HandOver(turn);
            }
            self.console.announce(BattleText::ChoosesOrder(view.name(turn.seat)));
        }
        Asking::Move(Prompt::open(self.console, view, turn))
    }

    fn show_wait(&mut self) {
        if let Some(line) =
            self.party.waiting_line(self.console.lang).filter(|line| self.wait_shown.as_ref() != Some(line))
        {
            self.console.print(self.wait_shown.insert(line));
        }
    }

    fn show(&mut self, notice: &Notice) {
        self.chat_in_flight &=
            !matches!(notice, Notice::Chat(..) | Notice::Refused(_) | Notice::LinkLost { .. });
        let lang = self.console.lang;
        match (notice, self.party.view()) {
            (Notice::Waiting(table, _), _) => {
                if let Some(code) = &self.party.wish().room {
                    self.console.say(Text::WaitingInRoom(code));
                }
                story::options(lang, table.options).iter().for_each(|line| self.console.print(line));
            }
            (Notice::Matched, Some(view)) => {
                (self.asking, self.wait_shown, self.order_shown) = (Asking::Nothing, None, false);
                narration::introduce(self.console, view);
                self.console.announce(if self.party.is_watching() {
                    Text::WatchHint
                } else {
                    Text::ForfeitHint
                });
            }
            (Notice::Resumed, Some(view)) => {
                narration::introduce(self.console, view);
                self.console.announce(Text::Resumed);
                self.console.paragraph(story::history(lang, view));
                if matches!(view.events().last(), Some(Event::Turn { .. } | Event::Ended(_))) {
                    narration::narrate(self.console, view);
                }
                return;
            }
            (Notice::Event, Some(view)) => {
                self.wait_shown = None;
                narration::narrate(self.console, view);
                let placed_here = matches!(view.events().last(), Some(Event::Finished { seat, .. }) if self.party.people().any(|own| own == *seat));
                if placed_here
                    && !self.party.is_playing()
                    && !self.party.fills_table()
                    && !self.party.has_computer_at_stake()
                    && view.seats().filter(|&seat| view.game().is_playing(seat)).count() > 1
                {
                    self.console.say(GloriText::FreeToGo);
                }
            }
            (Notice::Analysed(found), Some(view)) => {
                self.console.section(&lang.text(BattleText::Analysis), analysis::report(lang, view, found))
            }
            (Notice::LinkBack | Notice::OpponentLeft, _) => self.wait_shown = None,
            _ => {}
        }
        if let Some(line) = notice.line(lang, self.party.view()) {
            self.console.print(&line);
        }
    }

    fn take(&mut self, line: &str) -> ControlFlow<()> {
        if let Some(text) = chat_text(line) {
            match self.party.view().map(|_| self.party.chat(text)) {
                Some(Ok(())) => self.chat_in_flight = !self.console.is_terminal(),
                Some(Err(fault)) => self.console.say(ErrorText::BadChat(&why_bad(self.console.lang, fault))),
                None => self.console.say(Text::NobodyToChat),
            }
            return Continue(());
        }
        let Some(view) = self.party.view().filter(|_| self.party.is_playing()) else {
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
            _ if is_forfeit(line) && self.party.has_computer_at_stake() => {
                self.console.say(Text::ComputersStillPlaying)
            }
            _ if is_forfeit(line) => return Break(()),
            Asking::Sequel(offers) => {
                match layout::menu_choice(lang, line, &labels(offers, lang), &lang.text(Text::Quit)) {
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
        if let (Sequel::History, Some(view)) = (sequel, self.party.view()) {
            self.console.section(&lang.text(Text::History), story::history(lang, view));
        }
        if let Some(outcome) = sequel.begin(self.party, lang) {
            self.console.print(&outcome);
        }
    }
}
