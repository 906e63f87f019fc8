//! What a match's screen keeps besides the state: the cursor, the animation, and whatever is open in front.

use std::collections::BTreeMap;
use std::time::Duration;

use batalha_protocol::{Folded, Name, Seat};
use tokio::time::Instant;

use crate::failure::Failure;
use crate::games::battle::team_full::TeamForm;
use crate::games::menu::{Choice, Menu};
use crate::games::report::Report;
use crate::games::ui_of;
use crate::play::party::Party;
use crate::play::state::{Notice, Prompt, is_said_by};
use crate::screen::full::stage::{FRAME, Stage, Tone};
use crate::screen::widgets::{Field, Reader};
use crate::text::{Lang, Text};

/// What has the keyboard in front of the prompt.
pub enum Overlay {
    Leave { was_playing: bool },
    Reader(Reader),
    Chat(Field),
}

pub struct MatchScreen<'a> {
    pub lang: Lang,
    pub party: &'a mut Party,
    pub stage: Option<Stage>,
    /// What to say while there is no match yet.
    pub waiting: Vec<String>,
    /// What a host shows meanwhile, for a friend with a phone.
    pub page_for_others: Option<String>,
    pub prompt: Prompt,
    pub team_form: TeamForm,
    pub overlay: Option<Overlay>,
    /// Opens as soon as nothing else is in front, so that it cuts no line of chat short.
    to_read: Option<Reader>,
    /// Takes the whole screen next.
    pub analysis: Option<Report>,
    /// `None` until it is moved.
    pub cursor: Option<usize>,
    /// Said until the next key, or newer news.
    pub flash: Option<String>,
    /// Said until the link, or that player, is back.
    pub troubles: BTreeMap<Option<Seat>, String>,
}

impl MatchScreen<'_> {
    pub fn new(party: &mut Party) -> MatchScreen<'_> {
        MatchScreen {
            lang: party.state.lang,
            page_for_others: party
                .session()
                .map(|session| session.login())
                .and_then(|login| login.server.page_for_others()),
            party,
            stage: None,
            waiting: Vec::new(),
            prompt: Prompt::Nothing,
            team_form: TeamForm::default(),
            overlay: None,
            to_read: None,
            analysis: None,
            cursor: None,
            flash: None,
            troubles: BTreeMap::new(),
        }
    }

    /// Catches up with the state: its match, its events and its prompt.
    pub fn refresh(&mut self) {
        match (&mut self.stage, self.party.state.view()) {
            (Some(stage), Some(view)) => {
                stage.note_verdict(view);
                stage.advance(view.events());
            }
            // A host is back from their desk.
            (None, Some(_)) => self.begin(&mut Vec::new()),
            _ => self.stage = None,
        }
        if matches!(self.overlay, Some(Overlay::Leave { was_playing: true }))
            && !self.party.state.is_playing()
        {
            self.close_overlay();
        }
        if self.overlay.is_none() {
            self.overlay = self.to_read.take().map(Overlay::Reader);
        }
        let prompt = self.party.state.prompt();
        if prompt != self.prompt {
            self.prompt = prompt;
            self.team_form = TeamForm::default();
            if self.overlay.is_none() {
                self.cursor = None;
            }
        }
    }

    /// How soon the screen changes by itself, if it does.
    pub fn next_frame(&self) -> Option<Duration> {
        if let (Some(stage), Some(view)) = (&self.stage, self.party.state.view())
            && (stage.is_moving() || stage.view().events().len() < view.events().len())
        {
            return Some(FRAME);
        }
        // A clock changes just after each whole second that is left.
        let absences = self.troubles.keys().filter_map(|&seat| self.party.state.back_by(seat?));
        let next_change = |deadline: Instant| {
            let left = deadline.checked_duration_since(Instant::now())?;
            Some(Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1))
        };
        absences.chain(self.party.state.deadline()).filter_map(next_change).min()
    }

    /// `said_before` holds what was said on the way here, which a match's log takes over.
    pub fn show(&mut self, notice: Notice, said_before: &mut Vec<String>) {
        match notice {
            Notice::Waiting(details, line) => self.waiting = [details, vec![line]].concat(),
            Notice::Matched => self.begin(said_before),
            Notice::Resumed => {
                self.begin(said_before);
                self.log(Tone::Notice, self.lang.text(Text::Resumed));
            }
            Notice::Event => {
                let view = self.party.state.view();
                let is_playing = |seat| view.is_some_and(|view| view.game().is_playing(seat));
                self.troubles.retain(|seat, _| seat.is_none_or(is_playing));
            }
            // These are drawn from the state.
            Notice::FreeToGo | Notice::HeadToHead => {}
            Notice::Chat(line) => {
                // The log is out of sight while a team is chosen.
                if self.party.state.team().is_some() && !self.party.state.hides_chat {
                    self.flash = Some(line.clone());
                }
                self.log(Tone::Chat, line);
            }
            Notice::Hidden { name, is_in_match } => self.hide(&name, is_in_match),
            Notice::Refused(_, line) | Notice::News(line) => {
                self.flash = Some(line.clone());
                self.log(Tone::Notice, line);
            }
            Notice::Reply(line) => self.flash = Some(line),
            Notice::Trouble(seat, mut line) => {
                self.flash = None;
                match (seat, self.party.state.view()) {
                    // The alert counts the seconds down, so the log does without them.
                    (Some(seat), Some(view)) => line = self.lang.text(Text::Away(view.name(seat))),
                    // Once the link is back, the server says again who is still away.
                    _ => self.troubles.clear(),
                }
                if self.troubles.insert(seat, line.clone()).is_none() {
                    self.log(Tone::Notice, line);
                }
            }
            Notice::TroubleOver(seat, line) => {
                self.flash = None;
                self.troubles.remove(&seat);
                self.log(Tone::Notice, line);
            }
            Notice::Analysis(report) => self.analysis = Some(report),
            Notice::Lines(title, lines) => {
                self.to_read = Some(Reader::new(&title, lines));
                self.flash = None;
            }
        }
    }

    /// Keeps up with the news while another screen is in front, until the finished match gives way to another,
    /// or loses a name.
    pub async fn follow_unseen(&mut self) -> Result<(), Failure> {
        while self.party.state.has_ended() && self.party.state.exit.is_none() {
            for notice in self.party.next().await? {
                let loses_name = matches!(notice, Notice::Hidden { is_in_match: true, .. });
                self.show(notice, &mut Vec::new());
                if loses_name {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The menu that has the keyboard. It comes from the real match, not from the stage, which may lag.
    pub fn menu(&self) -> Option<Menu> {
        if !self.is_asking_to_leave() {
            return self.party.state.menu();
        }
        let state = &self.party.state;
        if state.has_ended() {
            let mut menu = Menu::new(self.lang.text(Text::LeaveUnsaved));
            menu.add(self.lang.text(Text::Stay), Ok(Choice::Back));
            menu.add(self.lang.text(Text::SaveReplay), Ok(Choice::SaveReplay));
            menu.add_zero(self.lang.text(Text::LeaveWithoutSaving), Choice::Leave);
            return Some(menu);
        }
        let give_up = match self.prompt {
            Prompt::Turn(turn) if state.members.len() > 1 => Text::GiveUpAs(state.view()?.name(turn.seat)),
            _ => Text::GiveUp,
        };
        let mut menu = Menu::new(self.lang.text(Text::LeaveMatch));
        // Giving up is not 2, which a player who meant to switch might press.
        menu.add(self.lang.text(Text::KeepPlaying), Ok(Choice::Back));
        menu.add(self.lang.text(Text::LeaveKeepingSeat), Ok(Choice::Leave));
        menu.add(self.lang.text(give_up), Ok(Choice::Forfeit));
        Some(menu)
    }

    /// The cursor starts on the suggested item, or else on the first that would not be refused.
    pub fn cursor_in(&self, menu: &Menu) -> usize {
        let first_allowed = menu.items.iter().position(|item| item.choice.is_ok());
        self.cursor.or(menu.suggested).or(first_allowed).unwrap_or(0)
    }

    pub fn is_asking_to_leave(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Leave { .. }))
    }

    pub fn close_overlay(&mut self) {
        self.overlay = None;
        self.cursor = None;
    }

    fn begin(&mut self, said_before: &mut Vec<String>) {
        let Some(view) = self.party.state.view() else { return };
        let stage = self.stage.insert(Stage::new(self.lang, view));
        stage.skip(view.events());
        self.flash = said_before.last().cloned();
        let options = ui_of(view.kind()).options(self.lang, view.info().table.options);
        for line in said_before.drain(..).chain(options) {
            stage.log.push((Tone::Notice, line));
        }
        if !matches!(self.overlay, Some(Overlay::Chat(_))) {
            self.close_overlay();
        }
    }

    /// Takes a banned name off the screen, with all that it said.
    fn hide(&mut self, name: &Name, is_in_match: bool) {
        let mentions = |line: &str| Folded::new(line).as_str().contains(name.folded().as_str());
        self.flash.take_if(|line| mentions(line));
        let Some(stage) = &mut self.stage else { return };
        stage.log.retain(|(tone, line)| match tone {
            Tone::Chat => !is_said_by(line, name),
            Tone::Notice => !mentions(line),
            Tone::Story => true,
        });
        if is_in_match {
            // The story is told again from the view, which no longer has the name.
            let chat: Vec<_> = stage.log.drain(..).filter(|(tone, _)| *tone == Tone::Chat).collect();
            self.begin(&mut Vec::new());
            chat.into_iter().for_each(|(tone, line)| self.log(tone, line));
        }
    }

    fn log(&mut self, tone: Tone, line: String) {
        if let Some(stage) = &mut self.stage {
            stage.log.push((tone, line));
        }
    }
}
