//! While the roll call is open, a name alone gets its owner in, once.

use std::collections::HashMap;

use batalha_protocol::{Folded, Hello};

use super::register::People;
use crate::secret::Digest;

pub struct RollCall {
    /// Who has been here since it was opened, with their session if they last came in by answering it.
    answered: HashMap<Folded, Option<Digest>>,
}

impl RollCall {
    pub fn open(people: &People) -> RollCall {
        let here = people.in_order().filter(|identity| identity.peer.is_some());
        RollCall { answered: here.map(|identity| (identity.folded.clone(), None)).collect() }
    }

    pub fn awaits(&self, name: &Folded) -> bool {
        !self.answered.contains_key(name)
    }

    /// A client that has answered may try again, since its `welcome` may have been lost.
    pub fn lets_in(&self, name: &Folded, hello: &Hello) -> bool {
        self.answered.get(name).is_none_or(|first| first.is_some() && *first == session_of(hello))
    }

    /// The client that answered for `name` may not try again.
    pub fn end_session(&mut self, name: &Folded) {
        self.answered.entry(name.clone()).and_modify(|session| *session = None);
    }

    pub fn rename(&mut self, old: &Folded, new: &Folded) {
        if self.answered.remove(old).is_some() {
            self.tick_off(new, None);
        }
    }

    /// `answer` is their `hello`, if the roll call is what let them in.
    pub fn tick_off(&mut self, name: &Folded, answer: Option<&Hello>) {
        self.answered.insert(name.clone(), answer.and_then(session_of));
    }
}

fn session_of(hello: &Hello) -> Option<Digest> {
    hello.session.as_deref().map(Digest::of)
}
