//! All that decides who may come in: the secrets, the lock, the class and the roll call.

use std::collections::BTreeMap;
use std::time::Instant;

use batalha_protocol::hosting::SecretKind;
use batalha_protocol::{ErrorCode, Folded, Hello, Refusal, check_chat};
use batalha_words::Sentence;

use super::askers::Askers;
use super::guesses::Guesses;
use super::identity::Identity;
use super::pass::{Pass, new_key};
use super::password::{CheckedPassword, Password, PasswordCheck};
use super::register::People;
use super::roll_call::RollCall;
use super::students::Students;
use crate::class::Student;
use crate::config::Config;
use crate::error::ServerError;
use crate::host::host_key::HostKey;
use crate::host::invitation::Invitation;
use crate::host::lan;
use crate::hub::context::{Context, Origin, PeerId};
use crate::secret::Digest;
use crate::store::{Issuer, Store};

pub struct Door {
    password: Option<Password>,
    host_key: HostKey,
    metrics_key: Option<Digest>,
    /// Whoever came with it needs no password.
    pub invitation: Option<Invitation>,
    is_locked: bool,
    pub guesses: Guesses,
    /// Each `hello` whose password has to be checked the slow way.
    held: BTreeMap<PeerId, Hello>,
    is_checking: bool,
    /// `None` unless this is a class's server.
    pub students: Option<Students>,
    pub takes_guests: bool,
    /// While it is open.
    pub roll_call: Option<RollCall>,
    /// Whether the server's address has changed, and the roll call has not been opened since.
    pub has_moved: bool,
    pub askers: Askers,
}

pub(super) enum PasswordVerdict {
    Right,
    /// The `hello` must be held until a check has been run.
    Unchecked,
}

impl Door {
    pub fn new(config: &Config, store: &mut Store) -> Result<Door, ServerError> {
        let host_key =
            HostKey::establish(config.host_key.as_deref(), config.data.as_deref()).map_err(|error| {
                ServerError::unusable(config.data.clone().unwrap_or_default(), Sentence::of(&error))
            })?;
        let (password, settings) = (store.password()?.map(Password::stored), store.settings());
        let mut door = Door {
            password,
            host_key,
            metrics_key: config.metrics_key.as_deref().map(Digest::of),
            invitation: None,
            is_locked: settings.locked,
            guesses: Guesses::default(),
            held: BTreeMap::new(),
            is_checking: false,
            students: store.class()?.map(Students::new),
            takes_guests: settings.guests,
            roll_call: None,
            has_moved: lan::address_for_others(config)
                .is_some_and(|address| store.note_address(&address.to_string())),
            askers: Askers::default(),
        };
        door.choose_password(config, store).map_err(std::io::Error::other)?;
        Ok(door)
    }

    /// A service is given the same variable at every start, which must not bring back a password that was replaced.
    fn choose_password(&mut self, config: &Config, store: &mut Store) -> Result<(), Refusal> {
        let (standing, before) = (config.standing_password.as_deref(), store.standing_password());
        let changed =
            standing.filter(|text| !before.is_some_and(|hash| Password::stored(hash).matches(text)));
        let from_environment = if self.has_password() { changed } else { standing };
        if config.forget_password {
            self.set_password(None, store)?;
            tracing::info!("there is no password now");
        } else if let Some(text) = config.password.as_deref().or(from_environment) {
            self.set_password(Some(text), store)?;
            tracing::info!("the password is the one that this start was given");
        } else if self.has_password() {
            tracing::info!("the password from before still holds; --no-password removes it");
        }
        if let Some(text) = changed {
            let password = Password::new(text).map_err(|error| ErrorCode::BadText.because(error))?;
            store.set_standing_password(&password.hash);
        }
        Ok(())
    }

    pub fn host_key(&self) -> &str {
        &self.host_key.text
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub fn set_password(&mut self, text: Option<&str>, store: &mut Store) -> Result<(), Refusal> {
        text.map(check_chat).transpose().map_err(|fault| ErrorCode::BadText.because(fault))?;
        self.password =
            text.map(Password::new).transpose().map_err(|error| ErrorCode::BadText.because(error))?;
        store.set_password(self.password.as_ref().map(|password| password.hash.as_str()));
        Ok(())
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// From now on, only hosts, these `names` and whoever has a code may come in.
    pub fn lock(&mut self, names: &[Folded], store: &mut Store) {
        if !std::mem::replace(&mut self.is_locked, true) {
            store.admit_only(names);
        }
    }

    pub fn unlock(&mut self) {
        self.is_locked = false;
    }

    pub fn set_roll_call(&mut self, is_open: bool, people: &People) {
        if is_open {
            self.roll_call.get_or_insert_with(|| RollCall::open(people));
            self.has_moved = false;
        } else {
            self.roll_call = None;
        }
    }

    /// They may have left the list.
    pub fn student(&self, name: &Folded) -> Option<&Student> {
        self.students.as_ref()?.named(name)
    }

    /// Notes that somebody has come in. Returns the key that their `pass` brings, if any.
    pub fn note_arrival(
        &mut self,
        peer: PeerId,
        name: &Folded,
        hello: &Hello,
        pass: Option<Pass>,
        context: &mut Context,
    ) -> Result<Option<String>, Refusal> {
        self.askers.remove(peer);
        let needs_key = self.student(name).is_some() || context.store.is_registered(name);
        if let Some(roll_call) = self.roll_call.as_mut().filter(|_| needs_key) {
            roll_call.tick_off(name, (pass == Some(Pass::RollCall)).then_some(hello));
        }
        // Guests count, since one may turn out to be a student. A visitor may be anybody at a student's computer.
        if self.students.is_some() && hello.host_key.is_none() && hello.visitor != Some(true) {
            context.store.note_presence(name, context.date);
        }
        // A name that needs no key may have changed hands since its holder asked for a code.
        if !needs_key {
            context.store.void_codes(name, Issuer::Player);
        }
        let Some(pass) = pass else { return Ok(None) };
        pass.redeem(name, &mut context.store);
        needs_key.then(|| new_key(name, &mut context.store)).transpose()
    }

    /// Their name may have come to need a key since they came in.
    pub fn note_departure(&mut self, identity: &Identity) {
        if let Some(roll_call) = &mut self.roll_call
            && identity.is_registered
            && roll_call.awaits(&identity.folded)
        {
            roll_call.tick_off(&identity.folded, None);
        }
    }

    /// Refuses somebody who was already connected when the server was locked, but was not on the desk.
    pub fn require_admitted(&self, identity: &Identity, store: &mut Store) -> Result<(), ErrorCode> {
        if self.is_locked && !identity.is_host && !store.is_admitted(&identity.folded) {
            return Err(ErrorCode::Locked);
        }
        Ok(())
    }

    /// A missing password is no guess. The host key will do for it, so that a host who plays need not know it.
    pub(super) fn check_password(
        &mut self,
        given: Option<&str>,
        from: Origin,
        now: Instant,
    ) -> Result<PasswordVerdict, ErrorCode> {
        let Some(password) = self.password.as_ref().filter(|_| !from.is_invited()) else {
            return Ok(PasswordVerdict::Right);
        };
        let given = given.ok_or(ErrorCode::BadPassword)?;
        let is_right = if self.is_host_key(given) { Some(true) } else { password.is_right(given) };
        if !(self.is_host_key(given) && self.host_key.is_generated) {
            self.guesses.check(SecretKind::Password, from, now, is_right != Some(false))?;
        }
        Ok(if is_right.is_some() { PasswordVerdict::Right } else { PasswordVerdict::Unchecked })
    }

    pub(super) fn check_host_key(
        &mut self,
        given: &str,
        from: Origin,
        now: Instant,
    ) -> Result<(), ErrorCode> {
        let is_right = self.is_host_key(given);
        if is_right && self.host_key.is_generated {
            return Ok(());
        }
        self.guesses.check(SecretKind::HostKey, from, now, is_right)
    }

    pub fn check_metrics_key(&mut self, given: &str, from: Origin, now: Instant) -> Result<(), ErrorCode> {
        self.guesses.check(SecretKind::MetricsKey, from, now, self.metrics_key == Some(Digest::of(given)))
    }

    pub(super) fn hold(&mut self, peer: PeerId, hello: Hello) {
        self.held.insert(peer, hello);
    }

    pub fn is_holding(&self, peer: PeerId) -> bool {
        self.held.contains_key(&peer)
    }

    /// The next check to run. Only one runs at a time, since each takes much memory.
    pub fn next_check(&mut self) -> Option<PasswordCheck> {
        let (_, hello) = self.held.first_key_value().filter(|_| !self.is_checking)?;
        let check = self.password.as_ref()?.check(hello.password.as_deref()?);
        self.is_checking = true;
        Some(check)
    }

    /// Returns every `hello` that was held, to be tried again.
    pub fn finish_check(&mut self, checked: CheckedPassword) -> BTreeMap<PeerId, Hello> {
        self.is_checking = false;
        if let Some(password) = &mut self.password {
            password.learn(checked);
        }
        std::mem::take(&mut self.held)
    }

    fn is_host_key(&self, given: &str) -> bool {
        // Digests are compared, so that the time taken tells nothing of the key.
        Digest::of(given.trim()) == Digest::of(&self.host_key.text)
    }
}
