//! Sitting down and standing up: from `join` to a match, and from its end to the next.

use batalha_protocol::{ErrorCode, Join, Name, Refusal, Seat, ServerMessage};

use batalha_rules::battle::Roster;

use super::lobby::{OpenTable, TableId, Wish};
use super::peer::Place;
use super::room::Room;
use super::{Hub, PeerId};
use crate::store::Setup;

impl Hub {
    pub(super) fn join(&mut self, peer: PeerId, join: &Join) -> Result<(), Refusal> {
        let name = self.player(peer)?.name.clone();
        self.require_free(peer)?;
        let code = join.room.as_deref().map(str::parse).transpose();
        let wish = Wish {
            options: self.games.options(join)?,
            insists: join.options.as_ref().is_some_and(|options| !options.is_empty()),
            code: code.map_err(|fault| ErrorCode::BadOption.because(format!("`room`: {fault}")))?,
        };
        let id = self.lobby.find(&wish)?.unwrap_or_else(|| self.lobby.open(wish));
        self.move_on(peer);
        self.set_place(peer, Place::Waiting(id));
        match self.lobby.sit(id, peer, name) {
            Some(full) => self.start_match(full, self.games.host_roster()),
            None => self.announce_table(id),
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.player(peer)?;
        if self.playing_seat(peer).is_ok() {
            return Err(ErrorCode::OutOfPlace.because("a match is being played; `forfeit` gives it up"));
        }
        self.move_on(peer);
        Ok(())
    }

    pub(super) fn rematch(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let no_match = || ErrorCode::OutOfPlace.because("`rematch` comes after `ended`");
        let Place::Seated(id, seat) = self.player(peer)?.place else { return Err(no_match()) };
        let room = self.rooms.get_mut(&id).filter(|room| room.is_over()).ok_or_else(no_match)?;
        if let Some(table) = room.ask_rematch(seat, &mut self.context)? {
            let host_roster = room.host_roster();
            self.settle(id);
            self.start_match(table, host_roster);
        }
        Ok(())
    }

    /// A player who stands up of their own will has seen how their last match ended.
    fn move_on(&mut self, peer: PeerId) {
        if let Ok(token) = self.player(peer).map(|player| player.token) {
            self.context.store.dismiss(&token);
        }
        self.stand_up(peer);
    }

    /// Takes a player away from wherever they are.
    pub(super) fn stand_up(&mut self, peer: PeerId) {
        match self.set_place(peer, Place::Nowhere) {
            Place::Nowhere => {}
            Place::Waiting(id) => {
                self.lobby.stand(id, peer);
                self.announce_table(id);
            }
            Place::Seated(id, seat) => {
                if let Some(room) = self.rooms.get_mut(&id) {
                    room.vacate(seat, &mut self.context);
                }
                self.settle(id);
            }
            Place::Watching(id) => {
                if let Some(room) = self.rooms.get_mut(&id) {
                    room.remove_watcher(peer);
                }
                self.settle(id);
            }
        }
    }

    pub(super) fn require_free(&self, peer: PeerId) -> Result<(), Refusal> {
        if matches!(self.player(peer)?.place, Place::Waiting(_)) {
            Err(ErrorCode::OutOfPlace.because("this player is waiting at a table; `leave` it first"))
        } else if self.playing_seat(peer).is_ok() {
            Err(ErrorCode::OutOfPlace.because("this player is in a match"))
        } else {
            Ok(())
        }
    }

    fn announce_table(&mut self, id: TableId) {
        if let Some(table) = self.lobby.get(id) {
            let guests = table.guests.iter().map(|&(peer, _)| peer);
            self.context.mail.broadcast(guests, &ServerMessage::Waiting(table.describe()));
        }
    }

    fn start_match(&mut self, table: OpenTable, host_roster: Option<Roster>) {
        let setup = Setup { table: table.describe(), code: table.code, host_roster };
        let id = self.context.store.begin_match(&setup);
        tracing::info!(id, players = ?setup.table.players.iter().map(Name::as_str).collect::<Vec<_>>(), "match started");
        let mut room = Room::new(id, setup, self.games.next_dice());
        for (seat, (peer, name)) in Seat::all(table.guests.len()).zip(table.guests) {
            if let Ok(token) = self.player(peer).map(|player| player.token) {
                self.context.store.seat(&token, &name, id, seat);
            }
            self.set_place(peer, Place::Seated(id, seat));
            room.seat(seat, peer, &mut self.context);
        }
        room.begin(&mut self.context);
        self.rooms.insert(id, room);
        self.playing.insert(id);
        self.settle(id);
    }
}
