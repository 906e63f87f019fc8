//! The orders that change whose a name is: `rename`, `merge` and `forget`.

use batalha_protocol::{ErrorCode, Name, Refusal, ServerMessage};

use super::people::parse_name;
use super::state::{Hub, out_of_place_if, unfinished};

impl Hub {
    pub(super) fn rename(&mut self, name: &str, to: &str) -> Result<(), Refusal> {
        let (name, to) = (self.player_to_move(name)?, parse_name(to)?);
        let is_in_use = self.people.named(&to.folded()).is_some() || self.context.store.knows(&to.folded());
        // A student may be given any name that fits them alone.
        let is_a_classmates = self.door.students.as_ref().is_some_and(|students| {
            students.is_reserved(&to) && students.only_fit(to.as_str()).is_none_or(|fit| fit.name != name)
        });
        if to.folded() != name.folded() && (is_in_use || is_a_classmates) {
            return Err(Refusal::from(ErrorCode::NameTaken)
                .saying("that name is somebody's; `merge` joins two names"));
        }
        self.door
            .students
            .iter_mut()
            .for_each(|students| students.rename(&name, &to, &mut self.context.store));
        self.move_person(&name, &to);
        Ok(())
    }

    pub(super) fn merge(&mut self, name: &str, into: &str) -> Result<(), Refusal> {
        let (name, into) = (self.player_to_move(name)?, self.player_to_move(into)?);
        let is_listed =
            |name: &Name| self.door.student(&name.folded()).is_some_and(|student| student.is_listed);
        let (was_listed, is_into_listed) = (is_listed(&name), is_listed(&into));
        let are_entrants = unfinished(&mut self.tournament)
            .is_ok_and(|director| [&name, &into].iter().all(|name| director.get().seed_of(name).is_some()));
        out_of_place_if((name.folded() == into.folded()).then_some("those are one name"))?;
        out_of_place_if(are_entrants.then_some("both are in the tournament"))?;
        out_of_place_if(
            (was_listed && !is_into_listed)
                .then_some("the student would lose their marks; merge the other way"),
        )?;

        // A name has one holder.
        if self.people.named(&into.folded()).is_some()
            && let Some(identity) = self.people.named(&name.folded()).map(|holder| holder.id)
        {
            self.leave_place(identity);
            self.challenges.cancel_all_to(identity, &mut self.people, &mut self.context);
            self.replace_older_connection(identity);
            self.people.remove(identity);
        }
        if let Some(students) = self.door.students.as_mut().filter(|_| !was_listed) {
            students.remove(&name, &mut self.context.store);
        }
        self.move_person(&name, &into);
        if self.context.store.is_banned(&into.folded()) {
            self.kick(&into);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, name: &str) -> Result<(), Refusal> {
        let name = self.player_named(name)?;
        let folded = name.folded();
        if self.matches.spelling_of(&folded).is_some() {
            self.people.tell_everyone(&ServerMessage::Hidden { name: name.clone() }, &mut self.context);
        }
        self.kick(&name);
        // The tournament must hear of a forfeit while it still knows the name.
        self.settle();
        self.door.students.iter_mut().for_each(|students| students.remove(&name, &mut self.context.store));
        self.context.store.forget_person(&name);
        self.respell(&name, &Name::hidden());
        Ok(())
    }

    fn player_to_move(&mut self, typed: &str) -> Result<Name, Refusal> {
        let name = self.player_named(typed)?;
        let seat = self.people.named(&name.folded()).and_then(|holder| self.matches.playing_seat(holder));
        out_of_place_if(seat.map(|_| "that player is in a match"))?;
        Ok(name)
    }

    /// At most one of the two names may have a holder.
    fn move_person(&mut self, name: &Name, to: &Name) {
        self.context.store.rename(name, to);
        self.respell(name, to);
        let mover = self.people.named(&name.folded()).map(|holder| (holder.id, holder.token));
        if let Some((identity, token)) = mover {
            // A client that misses the news comes back under the old name.
            self.context.store.keep_identity(&token, &to.folded());
            self.people.tell(identity, &ServerMessage::Renamed { name: to.clone() }, &mut self.context);
        }
        let holder = mover.map(|(id, _)| id).or(self.people.named(&to.folded()).map(|holder| holder.id));
        if let Some(identity) = holder {
            self.people.rename(identity, to.clone(), &mut self.context.store);
            self.lobby.rename(identity, &self.people, &mut self.context);
        }
        self.tournament.iter().for_each(|director| director.hold_names(&mut self.people, &mut self.context));
        holder.into_iter().for_each(|identity| self.tell_tournament_of(identity));
        self.door.roll_call.iter_mut().for_each(|roll_call| roll_call.rename(&name.folded(), &to.folded()));
    }

    /// Changes the name wherever the hub remembers it.
    fn respell(&mut self, name: &Name, to: &Name) {
        self.matches.rename(&name.folded(), to);
        self.tournament.iter_mut().for_each(|director| director.rename(&name.folded(), to));
        self.analyses.forget_kept();
        self.people.forget_departure(&name.folded());
        for asker in self.door.askers.asking_for(name) {
            self.refuse(asker, ErrorCode::TurnedAway.into());
        }
    }
}
