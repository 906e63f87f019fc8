//! Those who have asked the host for a name that is somebody's.

use std::collections::BTreeMap;

use batalha_protocol::hosting::Asker;
use batalha_protocol::{ErrorCode, Name, Refusal};

use super::register::People;
use crate::hub::context::{Origin, PeerId};

const NUMBERS: std::ops::Range<u16> = 100..1000;
const MOST_WAITING: usize = 200;
/// A whole class may share an address.
const MOST_FROM_ONE_ORIGIN: usize = 40;

#[derive(Default)]
pub struct Askers(BTreeMap<PeerId, Request>);

struct Request {
    name: Name,
    number: u16,
    from: Origin,
}

impl Askers {
    /// Returns their number. It is random, so that a host's late answer hardly ever goes to somebody else.
    pub fn add(&mut self, peer: PeerId, name: Name, from: Origin) -> Result<u16, Refusal> {
        self.remove(peer);
        let from_there = self.0.values().filter(|request| request.from == from).count();
        if from_there >= MOST_FROM_ONE_ORIGIN || self.0.len() >= MOST_WAITING {
            return Err(ErrorCode::SlowDown.because("too many are waiting for the host"));
        }
        let mut number = rand::random_range(NUMBERS);
        while self.numbered(number).is_ok() {
            number = rand::random_range(NUMBERS);
        }
        self.0.insert(peer, Request { name, number, from });
        Ok(number)
    }

    pub fn numbered(&self, number: u16) -> Result<(PeerId, Name), Refusal> {
        let found = self.0.iter().find(|(_, asker)| asker.number == number);
        let (&peer, asker) =
            found.ok_or_else(|| ErrorCode::NoSuchPlayer.because("nobody is asking under that number"))?;
        Ok((peer, asker.name.clone()))
    }

    pub fn asking_for(&self, name: &Name) -> Vec<PeerId> {
        self.0
            .iter()
            .filter(|(_, asker)| asker.name.folded() == name.folded())
            .map(|(&peer, _)| peer)
            .collect()
    }

    /// Says whether `peer` was asking.
    pub fn remove(&mut self, peer: PeerId) -> bool {
        self.0.remove(&peer).is_some()
    }

    pub fn list(&self, people: &People) -> Vec<Asker> {
        let in_use = |name: &Name| people.named(&name.folded()).is_some_and(|holder| holder.peer.is_some());
        let asker = |Request { name, number, .. }: &Request| Asker {
            name: name.clone(),
            number: *number,
            in_use: in_use(name),
        };
        self.0.values().map(asker).collect()
    }
}
