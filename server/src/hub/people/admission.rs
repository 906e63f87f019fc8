//! Whether a `hello` gets in, and as whom.

use batalha_protocol::hosting::SecretKind;
use batalha_protocol::{ErrorCode, Hello, Name, Refusal};

use super::door::{Door, PasswordVerdict};
use super::register::People;
use crate::hub::context::{Context, IdentityId, PeerId};
use crate::secret::Digest;
use crate::store::Store;

/// How a `hello` may come in.
pub enum Admission {
    /// As the identity that holds the name now, with the token that it has.
    Holder(IdentityId, String),
    /// As the identity that holds the name now, or else as a new one, and in place of all its tokens.
    Takeover { has_code: bool },
    /// As a new identity, with this token if it had one before.
    Newcomer(Option<String>),
}

/// What got a `hello` past the door.
enum Proof {
    Token(String),
    /// An earlier attempt of the same client got in, and its `welcome` was lost.
    Session {
        had_code: bool,
    },
    Code,
    HostKey,
    /// The password, or nothing where there is none.
    Password(PasswordVerdict),
}

impl Door {
    /// The name may be another than the one asked for. Gives `None` if the `hello` is held until its password is checked.
    pub fn admit(
        &mut self,
        peer: PeerId,
        hello: &Hello,
        people: &People,
        context: &mut Context,
    ) -> Result<Option<(Name, Admission)>, Refusal> {
        let name: Name = hello.name.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
        if name == Name::hidden() {
            return Err(ErrorCode::BadName.because("it stands for a banned name"));
        }
        let secrets = [&hello.token, &hello.key].map(|secret| secret.as_deref().map(Digest::of));
        let name = context.store.renamed(&name.folded(), secrets).unwrap_or(name);
        // Secrets come first, so that a stranger learns nothing of who is here.
        let proof = self.proof(peer, hello, &name, people, context)?;
        let (store, folded, is_host) = (&mut context.store, name.folded(), hello.host_key.is_some());
        // A visitor who was here before the lock may stay, but only to look on.
        let is_locked_out =
            self.is_locked() && !is_host && people.named(&folded).is_none() && !store.is_admitted(&folded);
        let admission = match proof {
            Proof::Password(PasswordVerdict::Unchecked) => {
                self.hold(peer, hello.clone());
                return Ok(None);
            }
            _ if !is_host && store.is_banned(&folded) => return Err(ErrorCode::Banned.into()),
            Proof::Code => Admission::Takeover { has_code: true },
            Proof::Session { had_code } => Admission::Takeover { has_code: had_code },
            Proof::HostKey | Proof::Password(_) if hello.token.is_some() => {
                return Err(ErrorCode::BadToken.into());
            }
            _ if is_locked_out => return Err(ErrorCode::Locked.into()),
            Proof::Token(token) => admit_by_token(&name, token, people, store)?,
            Proof::HostKey => return Ok(Some(free_name_for_host(name, hello.key.as_deref(), people, store))),
            Proof::Password(_) => admit_by_name(&name, hello.key.as_deref(), people, store)?,
        };
        Ok(Some((name, admission)))
    }

    fn proof(
        &mut self,
        peer: PeerId,
        hello: &Hello,
        name: &Name,
        people: &People,
        context: &mut Context,
    ) -> Result<Proof, Refusal> {
        let (from, now) = (context.connections.get(peer).ok_or(ErrorCode::HelloFirst)?.from, context.now);
        if let Some(key) = &hello.host_key {
            self.check_host_key(key, from, now).map_err(|code| match code {
                ErrorCode::BadKey => Refusal::from(code).saying("that is not this server's host key"),
                code => code.into(),
            })?;
        }
        let (name, store) = (name.folded(), &mut context.store);
        let holder = people.named(&name);
        let earlier = holder.and_then(|holder| holder.earlier_attempt(hello));
        let mut is_good =
            |token| holder.is_some_and(|holder| holder.token == token) || store.has_identity(&token, &name);
        if earlier.is_some_and(|earlier| earlier.number > hello.attempt.unwrap_or(0)) {
            Err(Refusal::from(ErrorCode::Replaced).saying("a later attempt of this session has come in"))
        } else if let Some(token) = hello.token.as_ref().filter(|token| is_good(Digest::of(token))) {
            Ok(Proof::Token(token.clone()))
        } else if let Some(earlier) = earlier {
            Ok(Proof::Session { had_code: earlier.had_code && hello.code.is_some() })
        } else if let Some(code) = &hello.code {
            let is_good = store.is_good_code(&name, &Digest::of(code.trim()), context.date);
            self.guess(SecretKind::Code, from, now, is_good)?;
            Ok(Proof::Code)
        } else if hello.host_key.is_some() {
            Ok(Proof::HostKey)
        } else {
            Ok(Proof::Password(self.check_password(hello.password.as_deref(), from, now)?))
        }
    }
}

fn admit_by_token(
    name: &Name,
    token: String,
    people: &People,
    store: &mut Store,
) -> Result<Admission, ErrorCode> {
    let digest = Digest::of(&token);
    match people.named(&name.folded()) {
        Some(holder) if holder.token == digest => Ok(Admission::Holder(holder.id, token)),
        Some(_) => Err(ErrorCode::NameTaken),
        None => match store.last_seat(&digest) {
            // Its client would wait for ever for that match.
            Some((id, _)) if store.set_aside.contains(&id) => Err(ErrorCode::BadToken),
            _ => Ok(Admission::Newcomer(Some(token))),
        },
    }
}

fn admit_by_name(
    name: &Name,
    key: Option<&str>,
    people: &People,
    store: &mut Store,
) -> Result<Admission, ErrorCode> {
    let registered = store.key(&name.folded());
    let has_key = registered.is_some() && registered == key.map(Digest::of);
    match people.named(&name.folded()) {
        Some(holder) if holder.peer.is_none() && has_key => Ok(Admission::Takeover { has_code: false }),
        Some(_) => Err(ErrorCode::NameTaken),
        None if registered.is_some() && !has_key => Err(ErrorCode::BadKey),
        None => Ok(Admission::Newcomer(None)),
    }
}

/// `name` if it can be had, and else the first of "Name 2", "Name 3" and so on that can.
fn free_name_for_host(
    name: Name,
    key: Option<&str>,
    people: &People,
    store: &mut Store,
) -> (Name, Admission) {
    let (mut candidate, mut number) = (name.clone(), 1);
    loop {
        if !store.is_banned(&candidate.folded())
            && let Ok(admission) = admit_by_name(&candidate, key, people, store)
        {
            return (candidate, admission);
        }
        number += 1;
        candidate = name.numbered(number);
    }
}
