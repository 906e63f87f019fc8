//! The host's orders.

use batalha_protocol::hosting::{Authority, Desk, HostOrder, SettingsChange};
use batalha_protocol::{ErrorCode, MatchId, Name, Refusal, ServerMessage, check_chat};

use super::identities::Identity;
use super::password::Password;
use super::peer::PeerId;
use super::state::Hub;
use crate::secret::{self, Digest};
use crate::store::Sanction;

const CODE_SECONDS: i64 = 5 * 60;

impl Hub {
    pub(super) fn obey(&mut self, peer: PeerId, order: HostOrder) -> Result<(), Refusal> {
        if !self.identity(peer)?.is_host {
            return Err(ErrorCode::NotHost.into());
        }
        let mut reply = ServerMessage::Done;
        match &order {
            HostOrder::Kick { name } => {
                let name = self.guest_named(name)?;
                self.identities.named(&name.folded()).ok_or(ErrorCode::NoSuchPlayer)?;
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
            HostOrder::SetPassword { password } => self.set_password(password.as_deref())?,
            HostOrder::Announce { text } => {
                check_chat(text).map_err(|fault| ErrorCode::BadText.because(fault))?;
                self.tell_everyone(&ServerMessage::Notice { text: text.clone() });
            }
            HostOrder::Void { id } => self.void(*id)?,
            HostOrder::Reseat { name } => reply = self.reseat(name)?,
            HostOrder::Desk => reply = ServerMessage::Desk(self.desk()),
            HostOrder::OpenTournament(wanted) => reply = self.open_tournament(wanted)?,
            HostOrder::NextRound => self.order_next_round()?,
            HostOrder::ResumeTournament => self.unfinished_tournament()?.change().is_dormant = false,
            HostOrder::CloseTournament => {
                self.unfinished_tournament()?;
                self.finish_tournament();
            }
            _ => return Err(ErrorCode::BadMessage.because("this server does not know its `type`")),
        }
        if !matches!(order, HostOrder::Desk | HostOrder::SetPassword { .. }) {
            self.log_about(peer).in_scope(|| tracing::info!(?order, "a host gave an order"));
        }
        self.context.mail.send(peer, &reply);
        Ok(())
    }

    /// The player that an order names, who may be here or only on record, but is no host.
    fn guest_named(&mut self, typed: &str) -> Result<Name, Refusal> {
        let name: Name = typed.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        match self.identities.named(&name.folded()) {
            Some(holder) if holder.is_host => Err(ErrorCode::OutOfPlace.because("that is a host")),
            Some(holder) => Ok(holder.name.clone()),
            None if self.identities.was_here_lately(&name.folded())
                || self.context.store.knows(&name.folded()) =>
            {
                Ok(name)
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
        let seat = self.identities.named(&name.folded()).and_then(|holder| self.playing_seat(holder));
        self.expel(&name);
        if voids_matches {
            seat.into_iter().for_each(|(id, _)| self.void_in_play(id, Authority::Host));
            for id in self.context.store.matches_of(&name.folded()) {
                // One whose record is damaged is no reason to spare the others.
                let _ = self.take_result_back(id);
            }
        }
        self.kick(&name);
        self.tell_everyone(&ServerMessage::Hidden { name });
        Ok(())
    }

    fn set_password(&mut self, text: Option<&str>) -> Result<(), Refusal> {
        text.map(check_chat).transpose().map_err(|fault| ErrorCode::BadText.because(fault))?;
        let password =
            text.map(Password::new).transpose().map_err(|error| ErrorCode::BadText.because(error))?;
        self.context.store.set_password(password.as_ref().map(|password| password.hash.as_str()));
        self.about.password = password.is_some();
        tracing::info!(needed = self.about.password, "a host changed the password");
        self.door.password = password;
        Ok(())
    }

    fn set_ban(&mut self, name: &Name, on: bool) {
        self.context.store.set_sanction(Sanction::Ban, name, on);
        self.analyses.forget_kept();
        if let Some(latest) = &mut self.latest {
            latest.outdate_report();
        }
    }

    fn kick(&mut self, name: &Name) {
        self.expel(name);
        if let Some(holder) = self.identities.named(&name.folded()) {
            let (identity, peer) = (holder.id, holder.peer);
            if let Some((id, seat)) = self.playing_seat(holder) {
                self.rule_out(id, seat);
            }
            if let Some(peer) = peer {
                self.refuse(peer, ErrorCode::Kicked.into());
            }
            self.forget_if_unneeded(identity);
        }
        self.context.store.void_tokens(&name.folded());
    }

    pub(super) fn change_settings(&mut self, SettingsChange { chat, locked, paused, .. }: SettingsChange) {
        if locked == Some(true) && !self.is_locked {
            let is_shown = |identity: &&Identity| identity.is_entrant || self.activity(identity).is_some();
            let on_the_desk =
                self.identities.in_order().filter(is_shown).map(|identity| identity.name.folded());
            let names: Vec<_> = on_the_desk.collect();
            self.context.store.admit_only(&names);
        }
        self.context.store.change_settings(chat, locked, paused);
        self.context.store.note_running(self.context.date);
        self.allows_chat = chat.unwrap_or(self.allows_chat);
        self.is_locked = locked.unwrap_or(self.is_locked);
        if let Some(on) = paused.filter(|&on| on != self.context.is_paused()) {
            self.context.set_paused(on);
            self.tell_everyone(&ServerMessage::Paused { on });
        }
    }

    fn void(&mut self, id: MatchId) -> Result<(), Refusal> {
        if !self.playing.contains(&id) {
            self.undo_outcome(id)?;
            self.hold_entrants_names();
        } else {
            self.void_in_play(id, Authority::Host);
        }
        Ok(())
    }

    fn reseat(&mut self, name: &str) -> Result<ServerMessage, Refusal> {
        let (name, code) = (self.guest_named(name)?, secret::generate_code()?);
        if self.context.store.is_banned(&name.folded()) {
            return Err(ErrorCode::OutOfPlace.because("that name is banned"));
        }
        let expires_at = self.context.date + CODE_SECONDS;
        self.context.store.set_code(&name.folded(), &Digest::of(&code), expires_at);
        Ok(ServerMessage::Code { name, code })
    }

    fn desk(&mut self) -> Desk {
        let [banned, muted] =
            [Sanction::Ban, Sanction::Mute].map(|sanction| self.context.store.names_under(sanction));
        let (guessing, absent) = (self.door.guessers(self.context.now), self.absent_entrants());
        let is_paused = self.context.is_paused();
        Desk::new(
            self.allows_chat,
            self.is_locked,
            is_paused,
            banned,
            muted,
            self.about.password,
            guessing,
            absent,
        )
    }
}
