//! The host's orders.

use batalha_protocol::hosting::{Authority, HostOrder, SettingsChange};
use batalha_protocol::subscription::Topic;
use batalha_protocol::tournament::OpenTournament;
use batalha_protocol::{ErrorCode, MatchId, Name, Refusal, ServerMessage, check_chat};
use batalha_standings::tournament::Tournament;

use super::context::PeerId;
use super::matches::take_result_back;
use super::state::{Hub, unfinished};
use super::tournament::{Director, rules_for};
use crate::secret::{self, Digest};
use crate::store::Sanction;

const CODE_SECONDS: i64 = 5 * 60;

impl Hub {
    /// Returns the reply.
    pub(super) fn obey(&mut self, peer: PeerId, order: HostOrder) -> Result<ServerMessage, Refusal> {
        let (people, matches, context) = (&mut self.people, &mut self.matches, &mut self.context);
        let mut reply = ServerMessage::Done;
        match &order {
            HostOrder::Desk => return Ok(self.reply_about(Topic::Desk)?),
            HostOrder::SetPassword { password } => {
                self.door.set_password(password.as_deref(), &mut context.store)?;
                self.log_about(peer).in_scope(|| tracing::info!("a host changed the password"));
                return Ok(reply);
            }
            HostOrder::Kick { name } => {
                let name = self.guest_named(name)?;
                self.people.named(&name.folded()).ok_or(ErrorCode::NoSuchPlayer)?;
                self.kick(&name);
            }
            HostOrder::Ban { name, void } => self.ban(name, *void == Some(true))?,
            HostOrder::Pardon { name } => {
                let name = self.guest_named(name)?;
                self.set_ban(&name, false);
            }
            HostOrder::Mute { name, on } => {
                let name = self.guest_named(name)?;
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
            HostOrder::OpenTournament(wanted) => reply = self.open_tournament(wanted)?,
            HostOrder::NextRound => {
                unfinished(&mut self.tournament)?.order_next_round(people, matches, context)?
            }
            HostOrder::ResumeTournament => unfinished(&mut self.tournament)?.set_dormant(false),
            HostOrder::CloseTournament => unfinished(&mut self.tournament)?.finish(people, matches, context),
        }
        self.log_about(peer).in_scope(|| tracing::info!(?order, "a host gave an order"));
        Ok(reply)
    }

    pub(super) fn change_settings(&mut self, SettingsChange { chat, locked, paused }: SettingsChange) {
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
        self.context.store.change_settings(chat, locked, paused);
        self.context.store.note_running(self.context.date);
        self.allows_chat = chat.unwrap_or(self.allows_chat);
        if let Some(on) = paused.filter(|&on| on != self.context.is_paused()) {
            self.context.set_paused(on);
            self.people.tell_everyone(&ServerMessage::Paused { on }, &mut self.context);
        }
    }

    /// The player that an order names, who may be here or only on record, but is no host.
    fn guest_named(&mut self, typed: &str) -> Result<Name, Refusal> {
        let name: Name = typed.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        let folded = name.folded();
        match self.people.named(&folded) {
            Some(holder) if holder.is_host => Err(ErrorCode::OutOfPlace.because("that is a host")),
            Some(holder) => Ok(holder.name.clone()),
            None if self.people.was_here_lately(&folded) || self.context.store.knows(&folded) => {
                Ok(self.matches.spelling_of(&folded).unwrap_or(name))
            }
            None => Err(ErrorCode::NoSuchPlayer.into()),
        }
    }

    /// Any name can be banned, even one that has never come.
    fn ban(&mut self, typed: &str, voids_matches: bool) -> Result<(), Refusal> {
        let name = match self.guest_named(typed) {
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

    fn kick(&mut self, name: &Name) {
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
        self.context.store.void_tokens(&name.folded());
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
        let (name, code) = (self.guest_named(name)?, secret::generate_code()?);
        if self.context.store.is_banned(&name.folded()) {
            return Err(ErrorCode::OutOfPlace.because("that name is banned"));
        }
        self.context.store.set_code(&name.folded(), &Digest::of(&code), self.context.date + CODE_SECONDS);
        Ok(ServerMessage::Code { name, code })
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
