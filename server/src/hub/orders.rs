//! The host's orders.

use batalha_protocol::hosting::{Authority, Desk, HostOrder, SettingsChange};
use batalha_protocol::{ErrorCode, MatchId, Name, Refusal, ServerMessage, check_chat, to_line};
use tokio_util::bytes::Bytes;

use super::peer::PeerId;
use super::state::Hub;
use crate::secret::{self, Digest};
use crate::store::Sanction;

const CODE_SECONDS: i64 = 5 * 60;
const CODE_TRIES: u32 = 5;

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
            HostOrder::Ban { name, .. } => {
                let name = self.guest_named(name)?;
                self.kick(&name);
                self.set_ban(&name, true);
            }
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
                self.tell_everyone(&ServerMessage::Notice { text: text.clone() });
            }
            HostOrder::Void { id } => self.void(*id)?,
            HostOrder::Reseat { name } => reply = self.reseat(name)?,
            HostOrder::Desk => reply = ServerMessage::Desk(self.desk()),
            HostOrder::OpenTournament(wanted) => reply = self.open_tournament(wanted)?,
            HostOrder::NextRound => self.order_next_round()?,
            HostOrder::CloseTournament => {
                self.unfinished_tournament()?;
                self.finish_tournament();
            }
            _ => return Err(ErrorCode::BadMessage.because("this server does not know its `type`")),
        }
        if order != HostOrder::Desk {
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
            None if self.context.store.knows(&name.folded()) => Ok(name),
            None => Err(ErrorCode::NoSuchPlayer.into()),
        }
    }

    fn set_ban(&mut self, name: &Name, on: bool) {
        self.context.store.set_sanction(Sanction::Ban, name, on);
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

    fn change_settings(&mut self, SettingsChange { chat, locked, paused, .. }: SettingsChange) {
        if locked == Some(true) && !self.is_locked {
            self.context.store.forget_old_visits(self.context.date);
            let here: Vec<_> = self.identities.in_order().map(|identity| identity.id).collect();
            here.into_iter().for_each(|identity| self.note_visit(identity));
        }
        self.context.store.change_settings(chat, locked, paused);
        self.allows_chat = chat.unwrap_or(self.allows_chat);
        self.is_locked = locked.unwrap_or(self.is_locked);
        if let Some(on) = paused.filter(|&on| on != self.context.is_paused()) {
            self.context.set_paused(on);
            self.tell_everyone(&ServerMessage::Paused { on });
        }
    }

    fn void(&mut self, id: MatchId) -> Result<(), Refusal> {
        if !self.playing.contains(&id) {
            return self.undo_outcome(id);
        }
        self.void_in_play(id, Authority::Host);
        Ok(())
    }

    fn reseat(&mut self, name: &str) -> Result<ServerMessage, Refusal> {
        let (name, code) = (self.guest_named(name)?, secret::generate_code()?);
        if self.context.store.is_banned(&name.folded()) {
            return Err(ErrorCode::OutOfPlace.because("that name is banned"));
        }
        let expires_at = self.context.date + CODE_SECONDS;
        self.context.store.set_code(&name.folded(), &Digest::of(&code), expires_at, CODE_TRIES);
        Ok(ServerMessage::Code { name, code })
    }

    fn desk(&mut self) -> Desk {
        let [banned, muted] =
            [Sanction::Ban, Sanction::Mute].map(|sanction| self.context.store.names_under(sanction));
        Desk::new(
            self.allows_chat,
            self.is_locked,
            self.context.is_paused(),
            banned,
            muted,
            self.about.password,
            Vec::new(),
            Vec::new(),
        )
    }

    fn tell_everyone(&mut self, message: &ServerMessage) {
        let line = Bytes::from(to_line(message));
        for peer in self.identities.in_order().filter_map(|identity| identity.peer) {
            self.context.mail.send_shared(peer, line.clone());
        }
    }
}
