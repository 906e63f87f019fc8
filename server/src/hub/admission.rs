//! Whether a `hello` gets in, and as whom.

use batalha_protocol::{ErrorCode, Hello, Name, Refusal};

use super::identities::{IdentityId, Place};
use super::peer::PeerId;
use super::state::Hub;
use crate::secret::{self, Digest};

/// How a `hello` may come in.
pub enum Admission {
    /// As the identity that holds the name now, with the token that it has.
    Holder(IdentityId, String),
    /// As the identity that holds the name now, or else as a new one, and in place of all its tokens.
    Heir,
    /// As a new identity, with this token if it had one before.
    Newcomer(Option<String>),
}

impl Hub {
    /// Changes nothing but the count of wrong guesses. A host may get another name than the one asked for.
    pub(super) fn admission(&mut self, peer: PeerId, hello: &Hello) -> Result<(Name, Admission), Refusal> {
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        let folded = name.folded();
        let token = hello.token.clone().filter(|token| self.is_good_token(&name, &Digest::of(token)));
        let has_code = self.check_secrets(peer, hello, &name, token.is_some())?;
        if hello.host_key.is_some() && hello.token.is_none() && !has_code {
            return Ok(self.free_name_for_host(name, hello.key.as_deref()));
        }
        if self.context.store.is_banned(&folded) {
            return Err(ErrorCode::Banned.into());
        } else if has_code {
            return Ok((name, Admission::Heir));
        } else if hello.token.is_some() && token.is_none() {
            return Err(ErrorCode::BadToken.into());
        }
        let is_held = self.identities.named(&folded).is_some();
        if self.is_locked && hello.host_key.is_none() && !is_held && !self.context.store.has_visited(&folded)
        {
            return Err(ErrorCode::Locked.into());
        }
        let admission = match token {
            Some(token) => self.admit_by_token(&name, token)?,
            None => self.admit_by_name(&name, hello.key.as_deref())?,
        };
        Ok((name, admission))
    }

    /// These come first, so that a stranger learns nothing of who is here. Says whether a good code was given.
    fn check_secrets(
        &mut self,
        peer: PeerId,
        hello: &Hello,
        name: &Name,
        has_token: bool,
    ) -> Result<bool, Refusal> {
        let (from, now) = (self.peers.get(&peer).ok_or(ErrorCode::HelloFirst)?.from, self.context.now);
        if let Some(key) = &hello.host_key {
            self.door.check_host_key(key, from, now).map_err(|code| match code {
                ErrorCode::BadKey => Refusal::from(code).saying("that is not this server's host key"),
                code => code.into(),
            })?;
        }
        if has_token {
            return Ok(false);
        }
        if let Some(code) = &hello.code {
            let (store, date) = (&mut self.context.store, self.context.date);
            let is_good = || store.try_code(&name.folded(), &Digest::of(code.trim()), date);
            self.door.guess(from, now, ErrorCode::BadCode, is_good)?;
        } else if hello.host_key.is_none() {
            self.door.check_password(hello.password.as_deref(), from, now)?;
        }
        Ok(hello.code.is_some())
    }

    fn is_good_token(&mut self, name: &Name, token: &Digest) -> bool {
        let folded = name.folded();
        self.identities.named(&folded).is_some_and(|holder| holder.token == *token)
            || self.context.store.has_identity(token, &folded)
    }

    fn admit_by_token(&mut self, name: &Name, token: String) -> Result<Admission, ErrorCode> {
        let digest = Digest::of(&token);
        match self.identities.named(&name.folded()) {
            Some(holder) if holder.token == digest => Ok(Admission::Holder(holder.id, token)),
            Some(_) => Err(ErrorCode::NameTaken),
            None => match self.context.store.last_seat(&digest) {
                // Its client would wait for ever for that match.
                Some((id, _)) if self.set_aside.contains(&id) => Err(ErrorCode::BadToken),
                _ => Ok(Admission::Newcomer(Some(token))),
            },
        }
    }

    fn admit_by_name(&mut self, name: &Name, key: Option<&str>) -> Result<Admission, ErrorCode> {
        let registered = self.context.store.key(&name.folded());
        let has_key = registered.is_some() && registered == key.map(Digest::of);
        match self.identities.named(&name.folded()) {
            Some(holder) if holder.peer.is_none() && has_key => Ok(Admission::Heir),
            Some(_) => Err(ErrorCode::NameTaken),
            None if registered.is_some() && !has_key => Err(ErrorCode::BadKey),
            None => Ok(Admission::Newcomer(None)),
        }
    }

    /// `name` if it can be had, and else the first of "Name 2", "Name 3" and so on that can.
    fn free_name_for_host(&mut self, name: Name, key: Option<&str>) -> (Name, Admission) {
        let (mut candidate, mut number) = (name.clone(), 1);
        loop {
            if !self.context.store.is_banned(&candidate.folded())
                && let Ok(admission) = self.admit_by_name(&candidate, key)
            {
                return (candidate, admission);
            }
            number += 1;
            let suffix = format!(" {number}");
            let stem: String = name.as_str().chars().take(Name::MAX_LENGTH - suffix.len()).collect();
            candidate = Name::sanitized(&(stem + &suffix));
        }
    }

    /// Gives the name a new token, which takes over its place. Every older token is void.
    pub(super) fn hand_down(&mut self, identity: IdentityId) -> Result<String, Refusal> {
        let token = secret::generate()?;
        let digest = Digest::of(&token);
        self.identities.set_token(identity, digest);
        let Some(holder) = self.identities.get(identity) else { return Ok(token) };
        let (name, store) = (holder.name.folded(), &mut self.context.store);
        store.void_tokens(&name);
        if let Place::Seated(id, seat) = holder.place {
            store.keep_identity(&digest, &name);
            store.set_seat(&digest, id, seat);
        }
        Ok(token)
    }
}
