//! The server's secrets, and the pace at which they may be guessed.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::hosting::{Guesser, SecretKind};
use batalha_protocol::{ErrorCode, Hello};

use super::origin::Origin;
use super::password::{CheckedPassword, Password, PasswordCheck};
use super::peer::PeerId;
use crate::allowance::{Allowance, Pace};
use crate::host_key::HostKey;
use crate::secret::Digest;

const WRONG_GUESSES: Pace = Pace { burst: 30, interval: Duration::from_secs(1) };
/// How long the desk names somebody who has used their guesses up.
const SHOWN_FOR: Duration = Duration::from_secs(60);
const MOST_SHOWN: usize = 20;

pub struct Door {
    pub password: Option<Password>,
    pub host_key: HostKey,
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

pub enum PasswordVerdict {
    Right,
    /// The `hello` must be held until a check has been run.
    Unchecked,
}

impl Door {
    pub fn new(password: Option<Password>, host_key: HostKey) -> Door {
        Door { password, host_key, guesses: HashMap::new(), held: BTreeMap::new(), is_checking: false }
    }

    /// A missing password is no guess. The host key will do for it, so that a host who plays need not know it.
    pub fn check_password(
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

    pub fn check_host_key(&mut self, given: &str, from: Origin, now: Instant) -> Result<(), ErrorCode> {
        let is_right = self.is_host_key(given);
        if is_right && self.host_key.is_generated {
            return Ok(());
        }
        self.guess(SecretKind::HostKey, from, now, is_right)
    }

    /// Passes a right guess, unless its origin has made too many wrong ones at this kind of secret.
    pub fn guess(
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

    pub fn hold(&mut self, peer: PeerId, hello: Hello) {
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
