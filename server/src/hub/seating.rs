//! Sitting down and standing up: from `join` to a match, and from its end to the next.

use batalha_protocol::{ErrorCode, Join, MatchId, Name, Refusal, Seat, ServerMessage};
use batalha_rules::Game;
use batalha_rules::battle::Roster;

use super::alarms::Alarm;
use super::computer_seats::ComputerSeats;
use super::identities::{IdentityId, Place, TableId};
use super::lobby::TableRequest;
use super::matches::{Match, Occupant};
use super::open_table::{OpenTable, Participant, Seating};
use super::peer::PeerId;
use super::state::Hub;
use crate::store::Setup;

impl Hub {
    pub(super) fn join(&mut self, peer: PeerId, join: &Join) -> Result<(), Refusal> {
        let identity = self.identity(peer)?;
        self.require_free_to_play(identity)?;
        let (identity, name) = (identity.id, identity.name.clone());
        let options = self.games.options(join)?;
        let request = TableRequest::from_join(join, options)?;
        let computer = ComputerSeats::from_join(join, options.seats())?;

        if computer.as_ref().is_some_and(|computer| computer.count() + 1 == options.seats()) {
            let mut table = OpenTable::new(options, None);
            table.sit(identity, name, computer);
            self.leave_for_good(identity);
            self.start_match(table.seating(), self.games.host_roster());
            return Ok(());
        }
        let id = self.lobby.find(&request)?.unwrap_or_else(|| self.lobby.open(request));
        self.leave_for_good(identity);
        self.identities.set_place(identity, Place::Waiting(id));
        match self.lobby.sit(id, identity, name, computer) {
            Some(full) => _ = self.start_match(full.seating(), self.games.host_roster()),
            None => self.announce_table(id),
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let identity = self.identity(peer)?;
        if self.playing_seat(identity).is_some() {
            return Err(ErrorCode::OutOfPlace.because("a match is being played; `forfeit` gives it up"));
        }
        self.leave_for_good(identity.id);
        Ok(())
    }

    pub(super) fn rematch(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.require_unbound(self.identity(peer)?)?;
        let too_soon = || ErrorCode::OutOfPlace.because("`rematch` comes after `ended`");
        let Place::Seated(id, seat) = self.identity(peer)?.place else { return Err(too_soon()) };
        let ended = self.matches.get_mut(&id).filter(|found| found.is_over()).ok_or_else(too_soon)?;
        let Some(occupants) = ended.ask_rematch(seat, &mut self.context)? else { return Ok(()) };

        let table = &ended.info().table;
        let mut seating = Seating {
            options: table.options,
            code: None,
            is_private: ended.is_private,
            tournament: None,
            players: Vec::new(),
        };
        for (occupant, name) in occupants.into_iter().zip(table.players.clone()) {
            let player = match occupant {
                Occupant::Computer(level, _) => Participant::Computer(level),
                Occupant::Person(peer) => {
                    let identity = peer.and_then(|peer| self.identities.behind(peer));
                    Participant::Person(identity.ok_or(ErrorCode::OpponentLeft)?.id)
                }
            };
            seating.players.push((player, name));
        }
        seating.players.rotate_right(Game::rematch_shift(seating.options));
        let host_roster = ended.host_roster();
        self.start_match(seating, host_roster);
        Ok(())
    }

    /// Takes a player who has nothing at stake away from wherever they are.
    pub(super) fn stand_up(&mut self, identity: IdentityId) {
        let Some(holder) = self.identities.get(identity) else { return };
        let (place, peer) = (holder.place, holder.peer);
        self.identities.set_place(identity, Place::Nowhere);
        match place {
            Place::Nowhere => {}
            Place::Waiting(id) => {
                self.lobby.stand(id, identity);
                self.announce_table(id);
            }
            Place::Challenging => {
                self.challenges.remove(identity);
                self.alarms.cancel(Alarm::Challenge(identity));
            }
            Place::Seated(id, seat) => self.vacate(id, seat),
            Place::Watching(id) => {
                if let (Some(watched), Some(peer)) = (self.matches.get_mut(&id), peer) {
                    watched.remove_watcher(peer);
                }
                self.unload_if_done(id);
            }
        }
    }

    /// Starts a match for a full table. None of its people may be playing; whoever is away has the grace time to come.
    pub(super) fn start_match(&mut self, seating: Seating, host_roster: Option<Roster>) -> MatchId {
        for (player, _) in &seating.players {
            if let Participant::Person(identity) = player {
                self.stand_up(*identity);
            }
        }
        for (player, _) in &seating.players {
            if let Participant::Person(identity) = player {
                self.decline_challenges_to(*identity);
            }
        }
        let (table, computers) = (seating.describe(), seating.computers());
        let Seating { code, is_private, tournament, .. } = seating;
        let setup = Setup { table, code, is_private, computers, tournament, host_roster };
        let id = self.context.store.begin_match(&setup);
        let players: Vec<_> = setup.table.players.iter().map(Name::as_str).collect();
        tracing::info!("match" = id, ?players, "match started");

        let mut peers = Vec::new();
        for (seat, (player, name)) in Seat::all(seating.players.len()).zip(seating.players) {
            if let Participant::Person(identity) = player
                && let Some(holder) = self.identities.get(identity)
            {
                self.context.store.keep_identity(&holder.token, &name.folded());
                self.context.store.set_seat(&holder.token, id, seat);
                peers.push((seat, holder.peer));
                self.identities.set_place(identity, Place::Seated(id, seat));
            }
        }
        let mut started = Match::new(id, setup, &mut self.games);
        let outcome = started.begin(&peers, &mut self.context);
        self.matches.insert(id, started);
        self.playing.insert(id);
        self.after_step(id, outcome);
        id
    }

    /// A player who stands up of their own will has seen how their last match ended.
    pub(super) fn leave_for_good(&mut self, identity: IdentityId) {
        if let Some(holder) = self.identities.get(identity) {
            self.context.store.dismiss_seat(&holder.token);
        }
        self.stand_up(identity);
    }

    /// Ends a challenge, and tells its maker that there will be no match.
    pub(super) fn send_back(&mut self, challenger: IdentityId) {
        let target =
            self.challenges.of(challenger).and_then(|challenge| self.identities.get(challenge.target));
        let Some(name) = target.map(|target| target.name.clone()) else { return };
        if let Some(peer) = self.identities.get(challenger).and_then(|holder| holder.peer) {
            self.context.mail.send(peer, &ServerMessage::Declined { name });
        }
        self.stand_up(challenger);
    }

    pub(super) fn decline_challenges_to(&mut self, target: IdentityId) {
        for challenger in self.challenges.made_to(target) {
            self.send_back(challenger);
        }
    }

    fn announce_table(&mut self, id: TableId) {
        if let Some(table) = self.lobby.get(id) {
            let waiting = ServerMessage::Waiting(table.seating().describe());
            for peer in table.people().filter_map(|identity| self.identities.get(identity)?.peer) {
                self.context.mail.send(peer, &waiting);
            }
        }
    }
}
