//! The host's orders.

use batalha_protocol::hosting::{Authority, HostOrder, SettingsChange};
use batalha_protocol::subscription::Topic;
use batalha_protocol::tournament::OpenTournament;
use batalha_protocol::{ErrorCode, Folded, MatchId, Name, Refusal, ServerMessage, check_chat};
use batalha_standings::tournament::Tournament;

use super::context::PeerId;
use super::matches::take_result_back;
use super::people::new_code;
use super::state::{Hub, unfinished};
use super::tournament::{Director, rules_for};
use crate::secret;
use crate::store::{Issuer, Sanction};

const NO_INVITATION: &str = "this server was started without `--invite`";

impl Hub {
    /// Returns the reply.
    pub(super) fn obey(&mut self, peer: PeerId, mut order: HostOrder) -> Result<ServerMessage, Refusal> {
        self.use_playing_names(&mut order)?;
        let (people, matches, context) = (&mut self.people, &mut self.matches, &mut self.context);
        let mut reply = ServerMessage::Done;
        match &order {
            HostOrder::Desk => return Ok(self.reply_about(Topic::Desk)?),
            HostOrder::Status => return Ok(ServerMessage::Status(self.status())),
            HostOrder::Class => {
                return self
                    .reply_about(Topic::Class)
                    .map_err(|code| code.because("this server has no class"));
            }
            HostOrder::Tournaments => {
                return Ok(ServerMessage::Tournaments { rows: context.store.tournaments() });
            }
            HostOrder::Invitation => return self.tell_invitation(),
            HostOrder::NewInvitation => reply = self.replace_invitation()?,
            HostOrder::Forget { name } => self.forget(name)?,
            HostOrder::SetPassword { password } => {
                self.door.set_password(password.as_deref(), &mut context.store)?
            }
            HostOrder::Kick { name } => {
                let name = self.player_named(name)?;
                self.people.named(&name.folded()).ok_or(ErrorCode::NoSuchPlayer)?;
                self.kick(&name);
            }
            HostOrder::Ban { name, void } => self.ban(name, *void == Some(true))?,
            HostOrder::Pardon { name } => {
                let name = self.player_named(name)?;
                self.set_ban(&name, false);
            }
            HostOrder::Mute { name, on } => {
                let name = self.player_named(name)?;
                self.context.store.set_sanction(Sanction::Mute, &name, *on);
            }
            HostOrder::Settings(change) => self.change_settings(*change),
            HostOrder::Announce { text } => {
                check_chat(text).map_err(|fault| ErrorCode::BadText.because(fault))?;
                people.tell_everyone(&ServerMessage::Notice { text: text.clone() }, context);
            }
            HostOrder::Void { id } => {
                self.void(*id)?;
                self.context.store.rate_again_since(*id);
            }
            HostOrder::Reseat { name } => reply = self.reseat(name)?,
            HostOrder::LetIn { number } => {
                let (asker, name) = self.door.askers.numbered(*number)?;
                let code = self.reseat(name.as_str())?;
                self.door.askers.remove(asker);
                self.context.mail.send(asker, &code);
            }
            HostOrder::TurnAway { number } => {
                self.refuse(self.door.askers.numbered(*number)?.0, ErrorCode::TurnedAway.into())
            }
            HostOrder::Rename { name, to } => self.rename(name, to)?,
            HostOrder::Merge { name, into } => self.merge(name, into)?,
            HostOrder::NewCard { name } => reply = self.replace_card(name)?,
            HostOrder::OpenTournament(wanted) => reply = self.open_tournament(wanted)?,
            HostOrder::NextRound => {
                unfinished(&mut self.tournament)?.order_next_round(people, matches, context)?
            }
            HostOrder::ResumeTournament => unfinished(&mut self.tournament)?.set_dormant(false),
            HostOrder::CloseTournament => unfinished(&mut self.tournament)?.finish(people, matches, context),
        }
        self.log_order(peer, &order);
        Ok(reply)
    }

    pub(super) fn change_settings(&mut self, change: SettingsChange) {
        let SettingsChange { chat, locked, paused, roll_call, guests } = change;
        if locked == Some(true) {
            let on_the_desk = self
                .people
                .in_order()
                .filter(|identity| identity.is_entrant || self.activity(identity).is_some());
            let names: Vec<_> = on_the_desk.map(|identity| identity.folded.clone()).collect();
            self.door.lock(&names, &mut self.context.store);
        } else if locked == Some(false) {
            self.door.unlock();
        }
        roll_call.into_iter().for_each(|is_open| self.door.set_roll_call(is_open, &self.people));
        self.door.takes_guests = guests.unwrap_or(self.door.takes_guests);
        self.context.store.change_settings(change);
        self.context.store.note_running(self.context.date);
        self.allows_chat = chat.unwrap_or(self.allows_chat);
        if let Some(on) = paused.filter(|&on| on != self.context.is_paused()) {
            self.context.set_paused(on);
            self.people.tell_everyone(&ServerMessage::Paused { on }, &mut self.context);
        }
    }

    /// A host may give a student's full name or number, which must reach neither the players nor the log.
    fn use_playing_names(&mut self, order: &mut HostOrder) -> Result<(), Refusal> {
        use HostOrder::*;
        let Some(students) = &self.door.students else { return Ok(()) };
        let names = match order {
            Kick { name } | Ban { name, .. } | Pardon { name } | Mute { name, .. } => vec![name],
            Reseat { name } | Rename { name, .. } | Forget { name } | NewCard { name } => vec![name],
            Merge { name, into } => vec![name, into],
            _ => Vec::new(),
        };
        for typed in names.into_iter().filter(|typed| !self.context.store.knows(&Folded::new(typed))) {
            match students.only_fit(typed) {
                Some(student) => *typed = student.name.to_string(),
                None if students.is_reserved(&Name::sanitized(typed)) => {
                    return Err(ErrorCode::NoSuchPlayer.because("it fits several students"));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// The player that an order names, who may be here or only on record, but is no host.
    pub(super) fn player_named(&mut self, typed: &str) -> Result<Name, Refusal> {
        let name: Name = typed.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        let folded = name.folded();
        match self.people.named(&folded) {
            Some(holder) if holder.is_host => Err(ErrorCode::OutOfPlace.because("that is a host")),
            Some(holder) => Ok(holder.name.clone()),
            None if let Some(student) = self.door.student(&folded) => Ok(student.name.clone()),
            None if self.people.was_here_lately(&folded) || self.context.store.knows(&folded) => {
                let on_record = self.context.store.spelling_of(&folded);
                Ok(self.matches.spelling_of(&folded).or(on_record).unwrap_or(name))
            }
            None => Ok(self.context.store.spelling_in_tournaments(&name).ok_or(ErrorCode::NoSuchPlayer)?),
        }
    }

    /// Any name can be banned, even one that has never come.
    fn ban(&mut self, typed: &str, voids_matches: bool) -> Result<(), Refusal> {
        let name = match self.player_named(typed) {
            Err(refusal) if refusal.code == ErrorCode::NoSuchPlayer => typed.parse().map_err(|_| refusal)?,
            found => found?,
        };
        self.set_ban(&name, true);
        self.people.tell_everyone(&ServerMessage::Hidden { name: name.clone() }, &mut self.context);
        if voids_matches {
            let seat = self.people.named(&name.folded()).and_then(|holder| self.matches.playing_seat(holder));
            let finished = self.context.store.matches_of(&name.folded());
            for id in seat.map(|(id, _)| id).into_iter().chain(finished.iter().copied()) {
                // A battle of an earlier round cannot be played again. A damaged match stays as it is.
                let _ = self.void(id).or_else(|_| take_result_back(id, &mut self.context.store));
            }
            finished.last().into_iter().for_each(|&oldest| self.context.store.rate_again_since(oldest));
            self.tournament.iter_mut().for_each(|director| director.disqualify(&name));
        }
        self.kick(&name);
        Ok(())
    }

    fn set_ban(&mut self, name: &Name, on: bool) {
        self.context.store.set_sanction(Sanction::Ban, name, on);
        self.analyses.forget_kept();
        self.tournament.iter_mut().for_each(Director::outdate_report);
    }

    pub(super) fn kick(&mut self, name: &Name) {
        self.tournament.iter_mut().for_each(|director| director.expel(name, &mut self.people));
        if let Some(holder) = self.people.named(&name.folded()) {
            let (identity, peer) = (holder.id, holder.peer);
            if let Some(seat) = self.matches.playing_seat(holder) {
                self.matches.forfeit(seat, Some(Authority::Host), &mut self.context);
            }
            if let Some(peer) = peer {
                self.refuse(peer, ErrorCode::Kicked.into());
            }
            self.matches.free_name_if_unneeded(identity, &mut self.people);
        }
        // Somebody may be waiting for them, even if they had dropped already.
        if let Some((id, _)) = self.context.store.last_seat_of(&name.folded()) {
            self.matches.call_rematch_off(id, &mut self.context);
        }
        self.context.store.void_tokens(&name.folded(), None);
        self.context.store.void_codes(&name.folded(), Issuer::Host);
    }

    /// A tournament's battle is played again.
    fn void(&mut self, id: MatchId) -> Result<(), Refusal> {
        if self.matches.is_being_played(id) {
            self.matches.abandon(id, Some(Authority::Host), &mut self.context);
            return Ok(());
        }
        let in_tournament =
            self.context.store.result(id).is_some_and(|(summary, is_void)| summary.in_tournament && !is_void);
        let Some(director) = self.tournament.as_mut().filter(|_| in_tournament) else {
            return take_result_back(id, &mut self.context.store);
        };
        let table = director.get().check_replay(id)?;
        take_result_back(id, &mut self.context.store)?;
        director.replay(table);
        director.hold_names(&mut self.people, &mut self.context);
        Ok(())
    }

    fn reseat(&mut self, name: &str) -> Result<ServerMessage, Refusal> {
        let name = self.player_named(name)?;
        if self.context.store.is_banned(&name.folded()) {
            return Err(ErrorCode::OutOfPlace.because("that name is banned"));
        }
        new_code(name, Issuer::Host, &mut self.context)
    }

    fn tell_invitation(&self) -> Result<ServerMessage, Refusal> {
        let invitation = self.invitation().ok_or_else(|| ErrorCode::OutOfPlace.because(NO_INVITATION))?;
        Ok(ServerMessage::Invitation { invitation: invitation.word() })
    }

    /// Those who are in may stay, as when the password changes.
    fn replace_invitation(&mut self) -> Result<ServerMessage, Refusal> {
        if let Some(invitation) = &mut self.door.invitation {
            invitation.secret = secret::generate_bytes()?;
            self.context.store.set_invitation_secret(&invitation.secret);
        }
        self.context.connections.invited_newcomers().into_iter().for_each(|peer| self.disconnect(peer));
        self.tell_invitation()
    }

    /// Whoever found the old card may be using it now, so they are sent away. A seat is kept for its owner.
    fn replace_card(&mut self, name: &str) -> Result<ServerMessage, Refusal> {
        let name = self.player_named(name)?;
        let (folded, store) = (name.folded(), &mut self.context.store);
        let students = self.door.students.as_mut().filter(|students| students.named(&folded).is_some());
        let students =
            students.ok_or_else(|| ErrorCode::NoSuchPlayer.because("only a student has a card"))?;
        let card = students.replace_card(&name, store)?.to_string();
        store.release(&folded);
        store.void_codes(&folded, Issuer::Host);
        self.door.roll_call.iter_mut().for_each(|roll_call| roll_call.end_session(&folded));
        match self.people.named(&folded).map(|holder| (holder.id, holder.peer)) {
            Some((identity, peer)) => {
                self.people.replace_tokens(identity, store)?;
                self.people.end_session(identity);
                peer.into_iter()
                    .for_each(|peer| self.refuse(peer, ErrorCode::Kicked.because("their card was replaced")));
            }
            None => store.void_tokens(&folded, None),
        }
        Ok(ServerMessage::Card { name, card })
    }

    fn open_tournament(&mut self, wanted: &OpenTournament) -> Result<ServerMessage, Refusal> {
        if unfinished(&mut self.tournament).is_ok() {
            return Err(
                ErrorCode::OutOfPlace.because("a tournament is unfinished; `close_tournament` ends it")
            );
        }
        let tournament = Tournament::new(rules_for(wanted, &self.games)?);
        let id = self.context.store.add_tournament(&tournament);
        let opened = self.tournament.insert(Director::new(id, tournament, &self.context)).opening();
        self.people.tell_everyone(&opened, &mut self.context);
        Ok(self.reply_about(Topic::Tournament)?)
    }
}
