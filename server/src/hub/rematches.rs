//! From a match that has ended to the next one between the same people.

use batalha_protocol::{ErrorCode, Refusal, Seat, Series};
use batalha_rules::Game;

use super::context::IdentityId;
use super::lobby::{Participant, Seating};
use super::people::Place;
use super::state::{Hub, out_of_place_if};

impl Hub {
    pub(super) fn rematch(&mut self, identity: IdentityId, place: Place) -> Result<(), Refusal> {
        let too_soon = || ErrorCode::OutOfPlace.because("`rematch` comes after `ended`");
        let Place::Seated(id, seat) = place else { return Err(too_soon()) };
        self.matches.get(id).filter(|found| found.is_over()).ok_or_else(too_soon)?;
        out_of_place_if(self.why_unable_to_play(identity))?;
        let ended = self.matches.load(id, &mut self.context).ok_or_else(too_soon)?;
        ended.ask_rematch(seat, &mut self.context)?;
        self.start_agreed_rematch(identity);
        Ok(())
    }

    /// Starts the rematch of the match at which `identity` sits, if all its people have asked and are there.
    pub(super) fn start_agreed_rematch(&mut self, identity: IdentityId) -> Option<()> {
        let Place::Seated(id, _) = self.people.get(identity)?.place else { return None };
        let ended = self.matches.load(id, &mut self.context)?;
        let table = ended.info().table.clone();
        // A restart may have taken the host's roster away.
        let host_roster = ended.host_roster().or(self.games.host_roster());
        if host_roster.is_none() && table.options.needs_host_roster() {
            ended.call_rematch_off(&mut self.context);
        }
        let offer = ended.take_agreed_rematch(&mut self.context.store)?;

        let mut players = Vec::new();
        for (seat, name) in Seat::all(table.players.len()).zip(table.players) {
            let player = match offer.computers.iter().find(|&&(its_seat, _)| its_seat == seat) {
                Some(&(_, level)) => Participant::Computer(level),
                None => Participant::Person(self.people.behind(ended.peer_in(seat)?).ok()?.id),
            };
            players.push((player, name));
        }
        let mut series = ended.score(&mut self.context.store);
        if series.winner().is_some() {
            series = Series::new(series.best_of, players.len());
        }
        let shift = Game::rematch_shift(table.options);
        players.rotate_right(shift);
        series.wins.resize(players.len(), 0);
        series.wins.rotate_right(shift);
        let seating = Seating {
            options: table.options,
            series: Some(series),
            code: None,
            is_private: offer.is_private,
            tournament: None,
            players,
        };
        self.start_match(seating, host_roster);
        Some(())
    }

    /// Calls off any rematch of the last match that `identity` played, whether or not they still sit at it.
    pub(super) fn turn_rematch_down(&mut self, identity: IdentityId) {
        let token = self.people.get(identity).map(|holder| holder.token);
        if let Some((id, _)) = token.and_then(|token| self.context.store.last_seat(&token)) {
            self.matches.call_rematch_off(id, &mut self.context);
        }
    }
}
