//! Whether a `hello` gets in, and as whom.

use batalha_protocol::hosting::SecretKind;
use batalha_protocol::{ErrorCode, Folded, Hello, Name, Refusal};

use super::door::{Door, PasswordVerdict};
use super::pass::Pass;
use super::register::People;
use crate::hub::context::{Context, IdentityId, Origin, PeerId};
use crate::secret::Digest;
use crate::store::{Issuer, Store};

/// How many numbers are tried for a name to suggest.
const NUMBERS_TRIED: u32 = 100;

pub enum Verdict {
    /// The name may be another than the one asked for.
    In(Name, Admission),
    /// Until its password has been checked.
    Held,
    /// The host is to say whether this name is theirs.
    AskHost(Name),
}

/// How a `hello` may come in.
pub enum Admission {
    /// As the identity that holds the name now, with the token that it has.
    Holder(IdentityId, String),
    /// As the identity that holds the name now, or else as a new one, and in place of all its tokens.
    Takeover(Option<Pass>),
    /// As a new identity, with this token if it had one before.
    Newcomer(Option<String>),
}

/// What got a `hello` past the door.
enum Proof {
    Token(String),
    /// An earlier attempt of the same client got in, and its `welcome` was lost.
    Session(Option<Pass>),
    Pass(Pass),
    HostKey,
    /// It stands in for the password, as the card did that brought it.
    StudentsKey,
    /// The password, or nothing where there is none.
    Password(PasswordVerdict),
}

impl Door {
    pub fn admit(
        &mut self,
        peer: PeerId,
        hello: &Hello,
        people: &People,
        context: &mut Context,
    ) -> Result<Verdict, Refusal> {
        let from = context.connections.get(peer).ok_or(ErrorCode::HelloFirst)?.from;
        let name = match self.name_meant(hello, from, context) {
            // This refusal waits, or a stranger with no password could tell a student's long name from any other.
            Err(refusal) if refusal.code == ErrorCode::BadName && self.students.is_some() => Err(refusal),
            name => Ok(name?),
        };
        let folded = name.as_ref().map_or_else(|_| Folded::new(""), Name::folded);
        // Secrets come first, so that a stranger learns nothing of who is here.
        let proof = self.proof(hello, &folded, from, people, context)?;
        if matches!(proof, Proof::Password(PasswordVerdict::Unchecked)) {
            self.hold(peer, hello.clone());
            return Ok(Verdict::Held);
        }
        let (store, is_host) = (&mut context.store, hello.host_key.is_some());
        // A misspelt full name must not come in as a guest's, for all to see.
        let as_guest = hello.guest.filter(|_| matches!(proof, Proof::Password(_)));
        let is_shut_out = match self.student(&folded) {
            Some(student) => !student.is_listed || as_guest == Some(true),
            None => self.students.is_some() && (!self.takes_guests || as_guest == Some(false)),
        };
        if is_shut_out && !is_host {
            return Err(ErrorCode::NotInClass.into());
        }
        let name = name?;
        // A visitor who was here before the lock may stay, but only to look on.
        let is_locked_out =
            self.is_locked() && !is_host && people.named(&folded).is_none() && !store.is_admitted(&folded);
        let admission = match proof {
            _ if !is_host && store.is_banned(&folded) => return Err(ErrorCode::Banned.into()),
            Proof::Pass(pass @ Pass::Code(Issuer::Host)) => Admission::Takeover(Some(pass)),
            Proof::Session(pass) => Admission::Takeover(pass),
            Proof::HostKey | Proof::StudentsKey | Proof::Password(_) if hello.token.is_some() => {
                return Err(ErrorCode::BadToken.into());
            }
            _ if is_locked_out => return Err(ErrorCode::Locked.into()),
            Proof::Pass(pass) => Admission::Takeover(Some(pass)),
            Proof::Token(token) => admit_by_token(&name, token, people, store)?,
            Proof::HostKey => return Ok(self.admit_host(&name, hello.key.as_deref(), people, store)),
            Proof::StudentsKey | Proof::Password(_) => return self.admit_by_name(name, hello, people, store),
        };
        Ok(Verdict::In(name, admission))
    }

    /// Whom a `hello` says that it is. It has yet to prove that, unless it has a card.
    fn name_meant(&mut self, hello: &Hello, from: Origin, context: &mut Context) -> Result<Name, Refusal> {
        let students = self.students.as_ref();
        if let Some(card) = &hello.card {
            let owner = students.and_then(|students| students.with_card(card));
            self.guesses.check(SecretKind::Card, from, context.now, owner.is_some())?;
            return Ok(owner.ok_or(ErrorCode::BadCode)?.name.clone());
        }
        let (typed, secrets) = (Folded::new(&hello.name), [&hello.token, &hello.key]);
        let renamed = context.store.renamed(&typed, secrets.map(|secret| secret.as_deref().map(Digest::of)));
        let student = students
            .filter(|_| hello.host_key.is_none())
            .and_then(|students| students.named(&typed).or_else(|| students.only_fit(&hello.name)));
        renamed.or(student.map(|student| student.name.clone())).map_or_else(|| parse_name(&hello.name), Ok)
    }

    fn proof(
        &mut self,
        hello: &Hello,
        name: &Folded,
        from: Origin,
        people: &People,
        context: &mut Context,
    ) -> Result<Proof, Refusal> {
        let (now, store) = (context.now, &mut context.store);
        if let Some(key) = &hello.host_key {
            self.check_host_key(key, from, now).map_err(|code| match code {
                ErrorCode::BadKey => Refusal::from(code).saying("that is not this server's host key"),
                code => code.into(),
            })?;
        }
        let holder = people.named(name);
        let earlier = holder.and_then(|holder| holder.earlier_attempt(hello));
        let mut is_good =
            |token| holder.is_some_and(|holder| holder.token == token) || store.has_identity(&token, name);
        if earlier.is_some_and(|earlier| earlier.number > hello.attempt.unwrap_or(0)) {
            Err(Refusal::from(ErrorCode::Replaced).saying("a later attempt of this session has come in"))
        } else if let Some(token) = hello.token.as_ref().filter(|token| is_good(Digest::of(token))) {
            Ok(Proof::Token(token.clone()))
        } else if hello.card.is_some() {
            Ok(Proof::Pass(Pass::Card))
        } else if let Some(earlier) = earlier {
            Ok(Proof::Session(earlier.pass.filter(|_| !store.has_key(name, hello.key.as_deref()))))
        } else if let Some(code) = &hello.code {
            let issuer = store.issuer_of(name, &Digest::of(code.trim()), context.date);
            self.guesses.check(SecretKind::Code, from, now, issuer.is_some())?;
            Ok(Proof::Pass(Pass::Code(issuer.ok_or(ErrorCode::BadCode)?)))
        } else if hello.host_key.is_some() {
            Ok(Proof::HostKey)
        } else if self.student(name).is_some() && store.has_key(name, hello.key.as_deref()) {
            Ok(Proof::StudentsKey)
        } else {
            Ok(Proof::Password(self.check_password(hello.password.as_deref(), from, now)?))
        }
    }

    /// For a `hello` that has at most a key to show that the name is its own.
    fn admit_by_name(
        &self,
        name: Name,
        hello: &Hello,
        people: &People,
        store: &mut Store,
    ) -> Result<Verdict, Refusal> {
        let code = match self.check_name(&name, hello.key.as_deref(), people, store) {
            Ok(admission) => return Ok(Verdict::In(name, admission)),
            Err(_)
                if hello.take_over == Some(true) && store.has_key(&name.folded(), hello.key.as_deref()) =>
            {
                return Ok(Verdict::In(name, Admission::Takeover(None)));
            }
            Err(code) => code,
        };
        // A second Carla does not know that the first plays under their first name.
        if hello.ask_host == Some(true)
            && code == ErrorCode::NotInClass
            && self.students.as_ref().is_some_and(|students| students.may_mean_several(&hello.name))
        {
            return Err(code.into());
        }
        let folded = name.folded();
        let has_one_owner = match &self.students {
            Some(students) if code == ErrorCode::NotInClass => students.only_fit(&hello.name).is_some(),
            _ => store.is_registered(&folded),
        };
        let is_called = self.roll_call.as_ref().is_some_and(|roll_call| roll_call.lets_in(&folded, hello));
        let holder = people.named(&folded);
        if has_one_owner
            && is_called
            && hello.visitor != Some(true)
            && holder.is_none_or(|holder| holder.peer.is_none())
        {
            return Ok(Verdict::In(name, Admission::Takeover(Some(Pass::RollCall))));
        }
        let is_known = code != ErrorCode::NotInClass || self.student(&folded).is_some();
        if hello.ask_host == Some(true) && is_known && !holder.is_some_and(|holder| holder.is_host) {
            return Ok(Verdict::AskHost(name));
        }
        // A student has just the one name.
        let may_take_another = code != ErrorCode::NotInClass && self.student(&folded).is_none();
        let free_name = may_take_another.then(|| self.free_name_like(&name, people, store)).flatten();
        Err(Refusal { free_name, ..code.into() })
    }

    fn check_name(
        &self,
        name: &Name,
        key: Option<&str>,
        people: &People,
        store: &mut Store,
    ) -> Result<Admission, ErrorCode> {
        let has_key = store.has_key(&name.folded(), key);
        match people.named(&name.folded()) {
            _ if !has_key && self.is_reserved(name) => Err(ErrorCode::NotInClass),
            Some(holder) if holder.peer.is_none() && has_key => Ok(Admission::Takeover(None)),
            Some(_) => Err(ErrorCode::NameTaken),
            None if !has_key && store.is_registered(&name.folded()) => Err(ErrorCode::BadKey),
            None => Ok(Admission::Newcomer(None)),
        }
    }

    /// Under `name` if it can be had, and else under the first of "Name 2", "Name 3" and so on that can.
    fn admit_host(&self, name: &Name, key: Option<&str>, people: &People, store: &mut Store) -> Verdict {
        let (mut candidate, mut number) = (name.clone(), 1);
        loop {
            if !store.is_banned(&candidate.folded())
                && let Ok(admission) = self.check_name(&candidate, key, people, store)
            {
                return Verdict::In(candidate, admission);
            }
            number += 1;
            candidate = name.numbered(number);
        }
    }

    /// "Ana 2" for "Ana", and "Ana 3" for "Ana 2".
    fn free_name_like(&self, name: &Name, people: &People, store: &mut Store) -> Option<Name> {
        let unnumbered = name.as_str().rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let stem = unnumbered.map_or_else(|| name.clone(), |(stem, _)| Name::sanitized(stem));
        (2..NUMBERS_TRIED)
            .map(|number| stem.numbered(number))
            .find(|name| self.is_nobodys(name, people, store))
    }

    fn is_nobodys(&self, name: &Name, people: &People, store: &mut Store) -> bool {
        people.named(&name.folded()).is_none() && !self.is_reserved(name) && !store.knows(&name.folded())
    }

    fn is_reserved(&self, name: &Name) -> bool {
        self.students.as_ref().is_some_and(|students| students.is_reserved(name))
    }
}

pub fn parse_name(typed: &str) -> Result<Name, Refusal> {
    let name: Name = typed.parse().map_err(|fault| ErrorCode::BadName.because(fault))?;
    if name.is_hidden() {
        Err(ErrorCode::BadName.because("it stands for a name that is not shown"))
    } else {
        Ok(name)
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
