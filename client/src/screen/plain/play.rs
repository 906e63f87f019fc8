//! Matches on the plain screens. One loop takes lines and notices, so neither waits for the other.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use tokio::time::Instant;

use super::console::{Console, chat_text, layout};
use super::narration;
use super::typed::{is_command, is_forfeit, typed_choice};
use crate::failure::Failure;
use crate::games::battle::team_plain;
use crate::games::menu::Choice;
use crate::games::ui_of;
use crate::play::party::Party;
use crate::play::state::{Asking, Exit, Notice, Prompt, Turn, is_said_by};
use crate::text::{BattleText, RoomText, Text};

const CLOCK_WARNING: Duration = Duration::from_secs(30);

struct MatchScreen<'a> {
    console: &'a mut Console,
    party: &'a mut Party,
    /// The prompt whose menu has been printed.
    prompt: Prompt,
    /// The line that says what is being waited for, so that it is said once.
    wait_shown: Option<String>,
    /// Whether the player has been told that this turn's clock is running out.
    warned: bool,
    /// Whether a piped line of chat has yet to come back. The next line waits, so that it is not lost at the end.
    chat_in_flight: bool,
    /// Whether a secret order stands on the screen.
    order_shown: bool,
    /// The lines of chat that have been printed.
    chat: Vec<String>,
}

/// Plays until the player leaves.
pub async fn play(console: &mut Console, party: &mut Party) -> Result<Exit, Failure> {
    if !party.state.is_watching() {
        console.expect_script();
    }
    let mut screen = MatchScreen {
        console,
        party,
        prompt: Prompt::Nothing,
        wait_shown: None,
        warned: false,
        chat_in_flight: false,
        order_shown: false,
        chat: Vec::new(),
    };
    while !(screen.party.state.is_watching() && screen.party.state.has_ended()) {
        if let Some(exit) = screen.party.state.exit.take() {
            return Ok(exit);
        }
        screen.refresh();
        let is_asking = screen.prompt != Prompt::Nothing && !screen.chat_in_flight;
        // A pipe is heard out of turn only during a wait for somebody elsewhere.
        let hears_commands = screen.party.state.waiting_line().is_some() && !screen.chat_in_flight;
        let deadline = if screen.warned { None } else { screen.party.state.deadline() };
        let line = async {
            if is_asking {
                screen.console.answer().await
            } else {
                screen.console.interjection(if hears_commands { Some(is_command) } else { None }).await
            }
        };
        tokio::select! {
            biased;
            notices = screen.party.next() => screen.show(notices?),
            Some(seconds) = last_seconds(deadline) => {
                screen.warned = true;
                screen.console.say(Text::SecondsLeft(seconds));
            }
            line = line => {
                if screen.party.state.has_desk && line.eq_ignore_ascii_case("/host") {
                    return Ok(Exit::ToDesk);
                } else if screen.take(&line).is_break() {
                    break;
                }
            }
        }
    }
    Ok(Exit::Left)
}

impl MatchScreen<'_> {
    /// Prints the prompt if it is new, and then its question, or what is being waited for.
    fn refresh(&mut self) {
        if let Prompt::Turn(Turn { asking: Asking::HandOver, .. }) = self.party.state.prompt()
            && !(self.order_shown && self.console.is_terminal)
        {
            // There is nothing to hide yet, or nobody to hide it from.
            self.party.choose(Choice::TakeKeyboard);
        }
        let prompt = self.party.state.prompt();
        if prompt != self.prompt {
            if !matches!(prompt, Prompt::Turn(_)) {
                self.warned = false;
            }
            self.prompt = prompt;
            self.print_prompt();
        }
        let state = &self.party.state;
        match (prompt, state.view(), state.team()) {
            (Prompt::Nothing, ..) => {
                if let Some(line) = state.waiting_line()
                    && self.wait_shown.as_ref() != Some(&line)
                {
                    self.console.print(&line);
                    self.wait_shown = Some(line);
                }
            }
            (Prompt::Turn(Turn { asking: Asking::HandOver, seat, .. }), Some(view), _) => {
                self.console.prompt(BattleText::HandOver(view.name(seat)))
            }
            (_, _, Some(team)) => self.console.prompt(BattleText::AskPosition(team.picked.len() + 1)),
            _ if let Some(number) = self.suggested_number() => self.console.prompt_suggesting(number),
            _ => self.console.prompt(Text::Choice),
        }
    }

    /// The item that Enter alone chooses after a match. A script's blank line chooses nothing.
    fn suggested_number(&self) -> Option<usize> {
        let menu = self.party.state.menu().filter(|_| self.console.is_terminal)?;
        Some(menu.items[menu.suggested?].number)
    }

    fn print_prompt(&mut self) {
        let state = &self.party.state;
        let Some(view) = state.view() else { return };
        match (self.prompt, state.team(), state.menu()) {
            (Prompt::Turn(Turn { asking: Asking::PickTeam, seat, .. }), Some(team), _) => {
                if state.members.len() > 1 {
                    self.order_shown = true;
                    self.console.announce(BattleText::ChoosesOrder(view.name(seat)));
                }
                team_plain::show_roster(self.console, team);
            }
            (Prompt::Turn(Turn { asking, seat, .. }), _, Some(_)) => {
                ui_of(view.kind()).print_turn_menu(self.console, view, seat, asking == Asking::Submenu)
            }
            (Prompt::AfterMatch, _, Some(menu)) => {
                self.wait_shown = None;
                self.console.paragraph(state.score_line(view));
                self.console.paragraph([menu.title]);
                self.console.paragraph(menu.items.iter().map(|item| layout::item(item.number, &item.label)));
            }
            _ => {}
        }
    }

    fn show(&mut self, notices: Vec<Notice>) {
        for notice in notices {
            match notice {
                Notice::Chat(_) | Notice::Refused(..) | Notice::Trouble(None, _) => {
                    self.chat_in_flight = false
                }
                Notice::Matched | Notice::Event | Notice::TroubleOver(None, _) => self.wait_shown = None,
                _ => {}
            }
            self.print_notice(notice);
        }
    }

    fn print_notice(&mut self, notice: Notice) {
        let (console, state) = (&mut *self.console, &self.party.state);
        match (notice, state.view()) {
            (Notice::Waiting(details, line), _) => {
                details.iter().chain([&line]).for_each(|line| console.print(line))
            }
            (Notice::Matched, Some(view)) => {
                self.prompt = Prompt::Nothing;
                self.order_shown = false;
                narration::introduce(console, view);
                console.paragraph(state.score_line(view));
                console.announce(if state.is_watching() { Text::WatchHint } else { Text::ForfeitHint });
                if state.has_desk {
                    console.announce(RoomText::DeskHint);
                }
            }
            (Notice::Resumed, Some(view)) => {
                narration::introduce(console, view);
                console.paragraph(state.score_line(view).filter(|_| !state.has_ended()));
                console.announce(Text::Resumed);
                narration::sum_up(console, view);
            }
            // What has been printed can only be wiped, and the match told again. A pipe keeps what it has.
            (Notice::Hidden { name, is_in_match }, Some(view)) => {
                if console.is_terminal
                    && (is_in_match || self.chat.iter().any(|line| is_said_by(line, &name)))
                {
                    self.prompt = Prompt::Nothing;
                    self.wait_shown = None;
                    self.chat.clear();
                    console.clear();
                    narration::introduce(console, view);
                    narration::sum_up(console, view);
                }
            }
            (Notice::Event, Some(view)) => narration::narrate(console, view),
            (Notice::Chat(_), _) if state.hides_chat => {}
            (Notice::Chat(line), _) => {
                console.print(&line);
                self.chat.push(line);
            }
            (Notice::HeadToHead, _) => console.paragraph(&state.after.head_to_head),
            (Notice::FreeToGo, _) => console.say(Text::FreeToGo),
            (Notice::Lines(title, lines), _) => console.section(&title, lines),
            (Notice::Analysis(report), _) => narration::analysis(console, &report),
            (notice, _) => notice.line().into_iter().for_each(|line| console.print(line)),
        }
    }

    /// Breaks if the player leaves.
    fn take(&mut self, line: &str) -> ControlFlow<()> {
        let is_playing = self.party.state.is_playing();
        self.party.note_enter();
        let suggested = self.suggested_number().filter(|_| line.is_empty()).map(|number| number.to_string());
        let line = suggested.as_deref().unwrap_or(line);
        if let Some(text) = chat_text(line) {
            match self.party.chat(text) {
                Ok(()) => self.chat_in_flight = !self.console.is_terminal,
                Err(reason) => self.console.print(&reason),
            }
        } else if is_forfeit(line) {
            return self.choose(if is_playing { Choice::Forfeit } else { Choice::Leave });
        } else if let Some(menu) = self.party.state.menu() {
            match typed_choice(self.console.lang, &menu, line) {
                Ok(choice) => return self.choose(choice),
                Err(reason) => self.console.print(&reason),
            }
        } else if let Prompt::Turn(Turn { asking: Asking::HandOver, .. }) = self.prompt {
            self.console.clear();
            return self.choose(Choice::TakeKeyboard);
        } else if self.party.state.team().is_some() {
            self.pick(line);
        } else if !(line.is_empty() && self.party.state.is_pausing) {
            self.console.say(if is_playing { Text::NotAsked } else { Text::StillWaiting });
        }
        Continue(())
    }

    /// The sixth pick sends the team, with no question that a script could not foresee.
    fn pick(&mut self, line: &str) {
        let team = self.party.state.team();
        let Some(picks) = team.and_then(|team| team_plain::read_picks(self.console, team, line)) else {
            return;
        };
        let notices = self.party.choose(Choice::Pick(picks));
        self.show(notices);
        if let Some(team) = self.party.state.team().filter(|team| team.is_complete()) {
            team_plain::show_team(self.console, team);
            self.party.choose(Choice::ConfirmTeam);
        }
    }

    fn choose(&mut self, choice: Choice) -> ControlFlow<()> {
        if choice == Choice::Leave {
            return Break(());
        }
        if self.prompt == Prompt::AfterMatch {
            // The menu is printed again below whatever this shows.
            self.prompt = Prompt::Nothing;
        }
        let notices = self.party.choose(choice);
        self.show(notices);
        Continue(())
    }
}

/// Waits until a clock is nearly out, and returns the seconds left.
async fn last_seconds(deadline: Option<Instant>) -> Option<u64> {
    let left = deadline?.saturating_duration_since(Instant::now());
    if left > CLOCK_WARNING {
        tokio::time::sleep(left - CLOCK_WARNING).await;
    }
    Some(left.min(CLOCK_WARNING).as_secs_f32().round() as u64)
}
