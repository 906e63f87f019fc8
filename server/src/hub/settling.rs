//! After each input, the parts hear what the others have done. It all goes into the same commit.

use std::time::Duration;

use batalha_protocol::hosting::Authority;

use super::context::Alarm;
use super::matches::MatchNews;
use super::state::Hub;
use super::tournament::TableCall;

const PAUSE_IN_PRUNING: Duration = Duration::from_millis(50);

impl Hub {
    pub(super) fn settle(&mut self) {
        loop {
            while let Some(news) = self.matches.next_news() {
                self.pass_on(news);
            }
            let Some(director) = &mut self.tournament else { return };
            match director.advance(&mut self.people, &mut self.matches, &mut self.context) {
                Some(call) => self.seat_table(call),
                None => return,
            }
        }
    }

    /// Forgets a few of the finished matches that are too many, and comes back for more.
    pub(super) fn prune(&mut self) {
        self.context.store.prune();
        if self.context.store.has_too_many() {
            self.context.alarms.set(Alarm::Prune, self.context.now + PAUSE_IN_PRUNING);
        }
    }

    fn pass_on(&mut self, news: MatchNews) {
        match news {
            MatchNews::Ended { id, code, outcome } => {
                code.iter().for_each(|code| self.lobby.free_code(code));
                self.tournament.iter_mut().for_each(|director| director.score(id, &outcome, &self.people));
                self.prune();
            }
            MatchNews::Released(name) => {
                if let Some(holder) = self.people.named(&name.folded()) {
                    self.matches.free_name_if_unneeded(holder.id, &mut self.people);
                }
            }
        }
    }

    /// Being paired ends all else that an entrant is doing.
    fn seat_table(&mut self, TableCall { table, players, battle }: TableCall) {
        for (identity, paired) in players {
            if let Some((other, _)) =
                self.people.get(identity).and_then(|holder| self.matches.playing_seat(holder))
            {
                self.matches.abandon(other, Some(Authority::Tournament), &mut self.context);
            }
            self.challenges.cancel_all_to(identity, &mut self.people, &mut self.context);
            self.move_on(identity);
            self.people.tell(identity, &paired, &mut self.context);
        }
        if let Some((seating, roster)) = battle {
            let id = self.start_match(seating, roster);
            self.tournament.iter_mut().for_each(|director| director.note_battle(table, id, &self.context));
        }
    }
}
