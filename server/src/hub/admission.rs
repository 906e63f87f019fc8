//! Whether a `hello` gets in, and as whom.

use batalha_protocol::hosting::SecretKind;
use batalha_protocol::{ErrorCode, Hello, Name, Refusal};

use super::door::PasswordVerdict;
use super::identities::{IdentityId, Place};
use super::peer::PeerId;
use super::state::Hub;
use crate::secret::{self, Digest};

/// How a `hello` may come in.
pub enum Admission {
    /// As the identity that holds the name now, with the token that it has.
    Holder(IdentityId, String),
    /// As the identity that holds the name now, or else as a new one, and in place of all its tokens.
    Takeover { replaces_key: bool },
    /// As a new identity, with this token if it had one before.
    Newcomer(Option<String>),
    /// Not until its password has been checked.
    Later,
}

/// What got a `hello` past the door.
enum Proof {
    Token(String),
    /// An earlier attempt of the same client got in, and its `welcome` was lost.
    Session,
    Code,
    HostKey,
    /// The password, or nothing where there is none.
    Password(PasswordVerdict),
}

impl Hub {
    /// Changes nothing but the count of wrong guesses. The name may be another than the one asked for.
    pub(super) fn admission(&mut self, peer: PeerId, hello: &Hello) -> Result<(Name, Admission), Refusal> {
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        let secrets = [&hello.token, &hello.key].map(|secret| secret.as_deref().map(Digest::of));
        let name = self.context.store.renamed(&name.folded(), secrets).unwrap_or(name);
        // Secrets come first, so that a stranger learns nothing of who is here.
        let proof = self.proof(peer, hello, &name)?;
        if let Proof::Password(PasswordVerdict::Unchecked) = proof {
            return Ok((name, Admission::Later));
        } else if hello.host_key.is_none() && self.context.store.is_banned(&name.folded()) {
            return Err(ErrorCode::Banned.into());
        }
        let admission = match proof {
            Proof::Code => Admission::Takeover { replaces_key: true },
            Proof::Session => Admission::Takeover { replaces_key: hello.code.is_some() },
            Proof::Token(token) if hello.host_key.is_some() => self.admit_by_token(&name, token)?,
            Proof::Token(token) => {
                self.check_lock(&name)?;
                self.admit_by_token(&name, token)?
            }
            _ if hello.token.is_some() => return Err(ErrorCode::BadToken.into()),
            Proof::HostKey => return Ok(self.free_name_for_host(name, hello.key.as_deref())),
            Proof::Password(_) => {
                self.check_lock(&name)?;
                self.admit_by_name(&name, hello.key.as_deref())?
            }
        };
        Ok((name, admission))
    }

    fn proof(&mut self, peer: PeerId, hello: &Hello, name: &Name) -> Result<Proof, Refusal> {
        let (from, now) =
            (self.context.peers.get(&peer).ok_or(ErrorCode::HelloFirst)?.from, self.context.now);
        if let Some(key) = &hello.host_key {
            self.door.check_host_key(key, from, now).map_err(|code| match code {
                ErrorCode::BadKey => Refusal::from(code).saying("that is not this server's host key"),
                code => code.into(),
            })?;
        }
        let earlier_attempt =
            self.identities.named(&name.folded()).and_then(|holder| holder.attempt_of(hello));
        if earlier_attempt > Some(hello.attempt.unwrap_or(0)) {
            Err(Refusal::from(ErrorCode::Replaced).saying("a later attempt of this session has come in"))
        } else if let Some(token) = &hello.token
            && self.is_good_token(name, &Digest::of(token))
        {
            Ok(Proof::Token(token.clone()))
        } else if earlier_attempt.is_some() {
            Ok(Proof::Session)
        } else if let Some(code) = &hello.code {
            let is_good =
                self.context.store.is_good_code(&name.folded(), &Digest::of(code.trim()), self.context.date);
            self.door.guess(SecretKind::Code, from, now, is_good)?;
            Ok(Proof::Code)
        } else if hello.host_key.is_some() {
            Ok(Proof::HostKey)
        } else {
            Ok(Proof::Password(self.door.check_password(hello.password.as_deref(), from, now)?))
        }
    }

    fn check_lock(&mut self, name: &Name) -> Result<(), ErrorCode> {
        let name = name.folded();
        // A visitor who was here before the lock may stay, but only to look on.
        let is_here = self.identities.named(&name).is_some();
        if self.is_locked && !is_here && !self.context.store.is_admitted(&name) {
            return Err(ErrorCode::Locked);
        }
        Ok(())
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
            Some(holder) if holder.peer.is_none() && has_key => {
                Ok(Admission::Takeover { replaces_key: false })
            }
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
            candidate = name.numbered(number);
        }
    }

    /// Voids the key of a registered name, and gives it a new one.
    pub(super) fn replace_key(&mut self, name: &Name, token: &str) -> Result<Option<String>, Refusal> {
        let key = secret::generate()?;
        let was_registered = self.context.store.release(&name.folded());
        if was_registered {
            self.context.store.register(&name.folded(), &Digest::of(&key), &Digest::of(token));
        }
        Ok(was_registered.then_some(key))
    }

    /// Gives the name a new token, which takes over its place. Every older token is void.
    pub(super) fn replace_tokens(&mut self, identity: IdentityId) -> Result<String, Refusal> {
        let token = secret::generate()?;
        let digest = Digest::of(&token);
        self.identities.set_token(identity, digest);
        let Some(holder) = self.identities.get(identity) else { return Ok(token) };
        let (name, store) = (holder.name.folded(), &mut self.context.store);
        let seat = match holder.place {
            Place::Seated(id, seat) => Some((id, seat)),
            // The match may have ended while they were away.
            _ => store.last_seat_of(&name),
        };
        let was_entrant = store.entrant_token(&name).is_some();
        store.void_tokens(&name);
        if was_entrant {
            store.keep_entrant(&digest, &name);
        }
        if let Some((id, seat)) = seat {
            store.keep_identity(&digest, &name);
            store.set_seat(&digest, id, seat);
        }
        Ok(token)
    }
}
