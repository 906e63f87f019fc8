//! The menus on offer, and what each choice does.

use batalha_protocol::{ClientMessage, Move, Seat, check_chat};

use super::effect::{Effect, Notice};
use super::machine::{Phase, Prompt, State, join_with};
use super::member::{Asking, OpenRequest};
use crate::games::menu::{Choice, Menu};
use crate::games::{story, ui_of};
use crate::play::view::View;
use crate::text::{ErrorText, RoomText, SeriesText, Text, TournamentText, is_garbled};

impl State {
    /// The menu of the present prompt, if it has one.
    pub fn menu(&self) -> Option<Menu> {
        let view = self.view()?;
        match self.prompt() {
            Prompt::Turn(turn) if matches!(turn.asking, Asking::Menu | Asking::Submenu) => {
                ui_of(view.kind()).turn_menu(self.lang, view, turn.seat, turn.asking == Asking::Submenu)
            }
            Prompt::AfterMatch => Some(self.menu_after(view)),
            Prompt::Turn(_) | Prompt::Nothing => None,
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Play(play) => self.answer(play),
            Choice::OpenSubmenu => self.go_to(Asking::Submenu),
            Choice::Back => self.go_to(Asking::Menu),
            Choice::TakeKeyboard => self.go_to(Asking::PickTeam),
            Choice::Pick(indices) => self.pick(&indices),
            Choice::Unpick => self.unpick(),
            Choice::ConfirmTeam => self.confirm_team(),
            Choice::Forfeit => self.forfeit(),
            Choice::History => self.show_history(),
            Choice::Rematch => {
                self.phase = Phase::AskedRematch;
                self.send_from_all(ClientMessage::Rematch);
            }
            Choice::NewOpponent => self.join_table(self.join.clone()),
            Choice::NewMatchWith(options) => self.join_table(join_with(self.join.clone(), options)),
            Choice::SaveReplay => self.effects.push(Effect::SaveReplay),
            Choice::Analyse => self.show_analysis(),
            // The screen does that, by returning.
            Choice::Leave => {}
        }
    }

    /// Says `text` as the member on turn, or else as the first. Fails with the reason, in words.
    pub fn chat(&mut self, text: &str) -> Result<(), String> {
        if self.view().is_none() {
            return Err(self.lang.text(Text::NobodyToChat));
        }
        if is_garbled(text) {
            return Err(self.lang.text(ErrorText::NotUtf8));
        }
        check_chat(text).map_err(|fault| self.lang.text(ErrorText::BadChat(&self.lang.text(fault))))?;
        self.hides_chat = false;
        self.send(self.member_on_turn().unwrap_or(0), ClientMessage::Chat { text: text.to_owned() });
        Ok(())
    }

    fn menu_after(&self, view: &View) -> Menu {
        let (lang, game) = (self.lang, ui_of(view.kind()));
        let mut menu = Menu::new(lang.text(Text::WhatNext));
        menu.add(lang.text(Text::ShowHistory), Ok(Choice::History));
        if !self.is_watching() && !self.is_entrant {
            // It keeps its number, since a script may have that ready. People at one keyboard can always sit down anew.
            let is_off = self.is_rematch_off && !self.fills_table();
            menu.suggested = Some(menu.items.len());
            menu.add(
                match self.is_mid_series() {
                    _ if is_off && self.takes_keys => lang.text(SeriesText::NoRematch),
                    true => game.next_in_series(lang),
                    false => lang.text(Text::PlayAgain),
                },
                if is_off { Err(lang.text(Text::OpponentLeft)) } else { Ok(Choice::Rematch) },
            );
            if let Some((label, options)) = game.suggestion(lang, view) {
                menu.add(label, Ok(Choice::NewMatchWith(options)));
            }
            if !self.fills_table() {
                menu.add(lang.text(Text::NewOpponent), Ok(Choice::NewOpponent));
            }
        }
        menu.add(lang.text(Text::SaveReplay), Ok(Choice::SaveReplay));
        if let Some(label) = game.analysis_offer(lang, view) {
            menu.add(label, Ok(Choice::Analyse));
        }
        let way_out = match (self.is_entrant, self.has_lobby) {
            (true, _) => lang.text(TournamentText::BackToTournament),
            (false, true) => lang.text(RoomText::BackToLobby),
            (false, false) => lang.text(Text::Quit),
        };
        menu.add_zero(way_out, Choice::Leave);
        menu
    }

    fn answer(&mut self, play: Move) {
        if let Some(index) = self.member_on_turn()
            && let Some(request) = &mut self.members[index].request
        {
            request.answer = Some(play.clone());
            let message = play.answering(Some(request.id));
            self.send(index, message);
        }
    }

    fn go_to(&mut self, asking: Asking) {
        if let Some(request) = self.request_on_turn() {
            request.asking = asking;
        }
    }

    fn pick(&mut self, indices: &[usize]) {
        if let Some(team) = self.request_on_turn().and_then(|request| request.team.as_mut())
            && let Err(reason) = team.pick(indices)
        {
            self.show(Notice::Reply(self.lang.text(reason)));
        }
    }

    fn unpick(&mut self) {
        if let Some(team) = self.request_on_turn().and_then(|request| request.team.as_mut()) {
            team.picked.pop();
        }
    }

    fn confirm_team(&mut self) {
        let team = self.team().filter(|team| team.is_complete());
        let (Some(team), Some(index)) = (team, self.member_on_turn()) else { return };
        let (play, species) = (team.to_move(), team.names(&team.picked));
        self.answer(play);
        let member = &mut self.members[index];
        member.last_team.clone_from(&species);
        self.effects.extend(self.takes_keys.then(|| Effect::SaveTeam(member.name.clone(), species)));
    }

    /// Gives up for the member on turn, or else for the first one who is still playing.
    fn forfeit(&mut self) {
        let giving_up = self.open_request().map(|(seat, _)| seat).or(self.seats_at_stake().next());
        if let Some(seat) = giving_up
            && let Some(index) = self.member_in(seat)
        {
            self.phase = Phase::GivingUp(seat);
            self.send(index, ClientMessage::Forfeit);
        }
    }

    fn show_history(&mut self) {
        let lines = self.view().map(|view| story::history(self.lang, view)).unwrap_or_default();
        if !lines.is_empty() {
            self.show(Notice::Lines(self.lang.text(Text::History), lines));
        }
    }

    fn show_analysis(&mut self) {
        // Among several people at one keyboard, nobody is "you".
        let reader = if self.members.len() == 1 { self.seats().next() } else { None };
        if let Some(report) = self.view().and_then(|view| ui_of(view.kind()).analyse(self.lang, view, reader))
        {
            self.show(Notice::Analysis(report));
        }
    }

    fn member_in(&self, seat: Seat) -> Option<usize> {
        self.members.iter().position(|member| member.seat() == Some(seat))
    }

    fn member_on_turn(&self) -> Option<usize> {
        self.member_in(self.open_request()?.0)
    }

    fn request_on_turn(&mut self) -> Option<&mut OpenRequest> {
        let index = self.member_on_turn()?;
        self.members[index].request.as_mut()
    }
}
