//! The server's lock and its secrets, and the pace at which they may be guessed.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::hosting::{Guesser, SecretKind};
use batalha_protocol::{ErrorCode, Folded, Hello, Refusal, check_chat};
use batalha_words::Sentence;

use super::identity::Identity;
use super::password::{CheckedPassword, Password, PasswordCheck};
use crate::allowance::{Allowance, Pace};
use crate::config::Config;
use crate::error::ServerError;
use crate::host::host_key::HostKey;
use crate::hub::context::{Origin, PeerId};
use crate::secret::Digest;
use crate::store::Store;

const WRONG_GUESSES: Pace = Pace { burst: 30, interval: Duration::from_secs(1) };
/// How long the desk names somebody who has used their guesses up.
const SHOWN_FOR: Duration = Duration::from_secs(60);
const MOST_SHOWN: usize = 20;

pub struct Door {
    password: Option<Password>,
    host_key: HostKey,
    is_locked: bool,
    guesses: HashMap<(Origin, SecretKind), Guesses>,
    /// Each `hello` whose password has to be checked the slow way.
    held: BTreeMap<PeerId, Hello>,
    is_checking: bool,
}

#[derive(Default)]
struct Guesses {
    allowance: Allowance,
    shown_until: Option<Instant>,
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
        let (password, is_locked) = (store.password()?.map(Password::stored), store.settings().locked);
        let mut door = Door {
            password,
            host_key,
            is_locked,
            guesses: HashMap::new(),
            held: BTreeMap::new(),
            is_checking: false,
        };
        if config.password.is_some() || config.forget_password {
            door.set_password(config.password.as_deref(), store).map_err(std::io::Error::other)?;
        } else if door.has_password() {
            tracing::info!("the password from before still holds; --no-password removes it");
        }
        Ok(door)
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
        let Some(password) = &self.password else { return Ok(PasswordVerdict::Right) };
        let given = given.ok_or(ErrorCode::BadPassword)?;
        let is_right = if self.is_host_key(given) { Some(true) } else { password.is_right(given) };
        if !(self.is_host_key(given) && self.host_key.is_generated) {
            self.guess(SecretKind::Password, from, now, is_right != Some(false))?;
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
        self.guess(SecretKind::HostKey, from, now, is_right)
    }

    /// Passes a right guess, unless its origin has made too many wrong ones at this kind of secret.
    pub(super) fn guess(
        &mut self,
        secret: SecretKind,
        from: Origin,
        now: Instant,
        is_right: bool,
    ) -> Result<(), ErrorCode> {
        if self.guesses.get(&(from, secret)).is_some_and(|made| !made.allowance.has_room(WRONG_GUESSES, now))
        {
            return Err(ErrorCode::SlowDown);
        } else if is_right {
            return Ok(());
        }
        // Rather than grow, the map forgets the origins that have been quiet.
        if self.guesses.len() == self.guesses.capacity() {
            self.guesses.retain(|_, made| !made.allowance.is_whole(now) || made.shown_until > Some(now));
        }
        let made = self.guesses.entry((from, secret)).or_default();
        let _ = made.allowance.spend(WRONG_GUESSES, now);
        if !made.allowance.has_room(WRONG_GUESSES, now) {
            if made.shown_until <= Some(now) {
                tracing::warn!(%from, ?secret, "somebody is guessing");
            }
            made.shown_until = Some(now + SHOWN_FOR);
        }
        Err(match secret {
            SecretKind::Password => ErrorCode::BadPassword,
            SecretKind::Code => ErrorCode::BadCode,
            SecretKind::HostKey => ErrorCode::BadKey,
        })
    }

    pub fn guessers(&self, now: Instant) -> Vec<Guesser> {
        let shown = self.guesses.iter().filter(|(_, made)| made.shown_until > Some(now));
        let mut found: Vec<_> = shown.map(|(&who, _)| who).collect();
        found.sort();
        found.truncate(MOST_SHOWN);
        found.into_iter().map(|(from, secret)| Guesser { address: from.to_string(), secret }).collect()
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
