//! The server's secrets, and the pace at which they may be guessed.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use batalha_protocol::{ErrorCode, Folded};

use crate::allowance::{Allowance, Pace};
use crate::host_key::HostKey;
use crate::secret::Digest;

const WRONG_GUESSES: Pace = Pace { burst: 30, interval: Duration::from_secs(1) };

pub struct Door {
    password: Option<Digest>,
    pub host_key: HostKey,
    wrong_guesses: HashMap<IpAddr, Allowance>,
}

impl Door {
    pub fn new(password: Option<&str>, host_key: HostKey) -> Door {
        Door { password: password.map(password_digest), host_key, wrong_guesses: HashMap::new() }
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    /// A missing password is no guess.
    pub fn check_password(
        &mut self,
        given: Option<&str>,
        from: IpAddr,
        now: Instant,
    ) -> Result<(), ErrorCode> {
        let Some(password) = self.password else { return Ok(()) };
        let given = given.ok_or(ErrorCode::BadPassword)?;
        self.guess(from, now, ErrorCode::BadPassword, || password_digest(given) == password)
    }

    pub fn check_host_key(&mut self, given: &str, from: IpAddr, now: Instant) -> Result<(), ErrorCode> {
        // Digests are compared, so that the time taken tells nothing of the key.
        let is_good = Digest::of(given.trim()) == Digest::of(&self.host_key.text);
        if is_good && self.host_key.is_generated {
            return Ok(());
        }
        self.guess(from, now, ErrorCode::BadKey, || is_good)
    }

    /// Checks a guess, unless its address has made too many wrong ones.
    pub fn guess(
        &mut self,
        from: IpAddr,
        now: Instant,
        if_wrong: ErrorCode,
        is_right: impl FnOnce() -> bool,
    ) -> Result<(), ErrorCode> {
        if self.wrong_guesses.get(&from).is_some_and(|guesses| !guesses.has_room(WRONG_GUESSES, now)) {
            return Err(ErrorCode::SlowDown);
        }
        if is_right() {
            return Ok(());
        }
        // Rather than grow, the map forgets the addresses that have been quiet.
        if self.wrong_guesses.len() == self.wrong_guesses.capacity() {
            self.wrong_guesses.retain(|_, guesses| !guesses.is_whole(now));
        }
        let _ = self.wrong_guesses.entry(from).or_default().spend(WRONG_GUESSES, now);
        Err(if_wrong)
    }
}

/// Passwords are compared as names are.
fn password_digest(password: &str) -> Digest {
    Digest::of(Folded::new(password.trim()).as_str())
}
