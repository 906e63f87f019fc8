//! The challenges that await an answer, and those that were turned down lately.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::viewer::Challenger;
use batalha_protocol::{ErrorCode, Folded, Name, Options, Refusal, Series, ServerMessage, Table};

use super::open_table::{Participant, Seating};
use crate::hub::context::{Alarm, Context, IdentityId};
use crate::hub::people::{Identity, People, Place};

const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
/// How long somebody who was turned down must leave that player alone.
const COOLDOWN: Duration = Duration::from_secs(60);
const LISTED_CHALLENGES: usize = 20;

/// What a challenger proposes, and to whom.
#[derive(Clone, Copy)]
pub struct Proposal {
    pub target: IdentityId,
    pub options: Options,
    pub best_of: Option<u8>,
}

impl Proposal {
    fn series(self) -> Option<Series> {
        self.best_of.map(|length| Series::new(Some(length), 2))
    }
}

#[derive(Default)]
pub struct Challenges {
    by_challenger: BTreeMap<IdentityId, Proposal>,
    /// Each target with each of their challengers.
    by_target: BTreeSet<(IdentityId, IdentityId)>,
    /// By the names of the challenger and the target, so that connecting again does not help.
    cooldowns: HashMap<(Folded, Folded), Instant>,
}

impl Challenges {
    pub fn is_allowed(&self, challenger: &Identity, target: &Identity, context: &mut Context) -> bool {
        let cooldown = self.cooldowns.get(&(challenger.folded.clone(), target.folded.clone()));
        challenger.id != target.id
            && cooldown.is_none_or(|&until| until <= context.now)
            && !context.store.is_muted(&challenger.folded)
    }

    pub fn add(
        &mut self,
        challenger: IdentityId,
        proposal: Proposal,
        people: &mut People,
        context: &mut Context,
    ) {
        let Proposal { target, options, best_of } = proposal;
        people.set_place(challenger, Place::Challenging);
        self.by_target.insert((target, challenger));
        self.by_challenger.insert(challenger, proposal);
        context.alarms.set(Alarm::Challenge(challenger), context.now + TIME_TO_ANSWER);
        let Some(name) = people.get(challenger).map(|challenger| challenger.name.clone()) else { return };
        people.tell(
            challenger,
            &ServerMessage::Waiting(Table {
                options,
                players: vec![name.clone()],
                series: proposal.series(),
            }),
            context,
        );
        people.tell(target, &ServerMessage::Challenged { name, options, best_of }, context);
    }

    /// Returns whom it was to.
    pub fn remove(&mut self, challenger: IdentityId, context: &mut Context) -> Option<IdentityId> {
        let target = self.by_challenger.remove(&challenger)?.target;
        self.by_target.remove(&(target, challenger));
        context.alarms.cancel(Alarm::Challenge(challenger));
        Some(target)
    }

    /// Ends a challenge, and tells its maker that there will be no match.
    pub fn cancel(&mut self, challenger: IdentityId, people: &mut People, context: &mut Context) {
        if let Some(target) = self.remove(challenger, context).and_then(|target| people.get(target)) {
            people.tell(challenger, &ServerMessage::Declined { name: target.name.clone() }, context);
            people.set_place(challenger, Place::Nowhere);
        }
    }

    pub fn cancel_all_to(&mut self, target: IdentityId, people: &mut People, context: &mut Context) {
        for challenger in self.made_to(target).collect::<Vec<_>>() {
            self.cancel(challenger, people, context);
        }
    }

    pub fn accept(&self, name: &str, target: &Identity, people: &People) -> Result<Seating, Refusal> {
        let (challenger, proposal) = self.between(name, target, people)?;
        let seat = |player: &Identity| -> (Participant, Name) {
            (Participant::Person(player.id), player.name.clone())
        };
        let players = vec![seat(challenger), seat(target)];
        Ok(Seating {
            options: proposal.options,
            series: proposal.series(),
            code: None,
            is_private: true,
            tournament: None,
            players,
        })
    }

    /// Returns the challenger, whose challenge is then to be cancelled.
    pub fn decline(
        &mut self,
        name: &str,
        target: &Identity,
        people: &People,
        now: Instant,
    ) -> Result<IdentityId, Refusal> {
        let (challenger, _) = self.between(name, target, people)?;
        // Rather than grow, the map forgets what has lapsed.
        if self.cooldowns.len() == self.cooldowns.capacity() {
            self.cooldowns.retain(|_, until| *until > now);
        }
        self.cooldowns.insert((challenger.folded.clone(), target.folded.clone()), now + COOLDOWN);
        Ok(challenger.id)
    }

    pub fn challengers_of(&self, target: IdentityId, people: &People) -> Vec<Challenger> {
        let challenger = |id| {
            let &Proposal { options, best_of, .. } = self.by_challenger.get(&id)?;
            Some(Challenger { name: people.get(id)?.name.clone(), options, best_of })
        };
        self.made_to(target).filter_map(challenger).take(LISTED_CHALLENGES).collect()
    }

    fn made_to(&self, target: IdentityId) -> impl Iterator<Item = IdentityId> {
        self.by_target
            .range((target, IdentityId(0))..=(target, IdentityId(u64::MAX)))
            .map(|&(_, challenger)| challenger)
    }

    fn between<'a>(
        &self,
        name: &str,
        target: &Identity,
        people: &'a People,
    ) -> Result<(&'a Identity, Proposal), Refusal> {
        let challenger = people.named(&Folded::new(name));
        match challenger.and_then(|challenger| Some((challenger, *self.by_challenger.get(&challenger.id)?))) {
            Some((challenger, proposal)) if proposal.target == target.id => Ok((challenger, proposal)),
            _ => Err(ErrorCode::NotAvailable.because("they have no challenge to you now")),
        }
    }
}
