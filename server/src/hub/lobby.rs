//! Tables that are waiting for players.

use std::collections::{BTreeMap, HashMap};

use batalha_protocol::{ErrorCode, GameKind, Name, Options, Refusal, RoomCode, Table};

use super::PeerId;

/// Counts tables as they open, so the lowest has waited longest.
pub type TableId = u64;

/// The table that a player asks for.
pub struct Wish {
    pub options: Options,
    /// False if the player gave no options, and so takes any.
    pub insists: bool,
    pub code: Option<RoomCode>,
}

pub struct OpenTable {
    pub options: Options,
    pub code: Option<RoomCode>,
    /// In order of arrival.
    pub guests: Vec<(PeerId, Name)>,
}

impl OpenTable {
    pub fn describe(&self) -> Table {
        Table { options: self.options, players: self.guests.iter().map(|(_, name)| name.clone()).collect() }
    }
}

#[derive(Default)]
pub struct Lobby {
    tables: HashMap<TableId, OpenTable>,
    /// At most one for each set of options, so a search is short.
    public: BTreeMap<TableId, Options>,
    /// A code stays here until its match ends, though its table goes when that match starts.
    codes: HashMap<RoomCode, (TableId, GameKind)>,
    last_table: TableId,
}

impl Lobby {
    /// The open table that fits `wish`, or `None` if a new one is needed.
    pub fn find(&self, wish: &Wish) -> Result<Option<TableId>, Refusal> {
        let Some(code) = &wish.code else {
            let fits = |options: Options| {
                if wish.insists { options == wish.options } else { options.game() == wish.options.game() }
            };
            return Ok(self.public.iter().find(|&(_, &options)| fits(options)).map(|(&id, _)| id));
        };
        match self.codes.get(code) {
            None => Ok(None),
            Some(&(_, game)) if game != wish.options.game() => {
                Err(ErrorCode::BadOption.because("that `room` was opened for another game"))
            }
            Some((id, _)) if self.tables.contains_key(id) => Ok(Some(*id)),
            Some(_) => Err(ErrorCode::RoomFull.into()),
        }
    }

    pub fn open(&mut self, wish: Wish) -> TableId {
        self.last_table += 1;
        let id = self.last_table;
        if let Some(code) = &wish.code {
            self.codes.insert(code.clone(), (id, wish.options.game()));
        } else {
            self.public.insert(id, wish.options);
        }
        self.tables.insert(id, OpenTable { options: wish.options, code: wish.code, guests: Vec::new() });
        id
    }

    pub fn get(&self, id: TableId) -> Option<&OpenTable> {
        self.tables.get(&id)
    }

    /// The public tables, longest-waiting first.
    pub fn listing(&self) -> Vec<Table> {
        self.public.keys().filter_map(|&id| self.get(id)).map(OpenTable::describe).collect()
    }

    /// Seats a player. If that fills the table, it leaves the lobby and is returned.
    pub fn sit(&mut self, id: TableId, peer: PeerId, name: Name) -> Option<OpenTable> {
        let table = self.tables.get_mut(&id)?;
        table.guests.push((peer, name));
        if table.guests.len() < table.options.seats() { None } else { self.close(id) }
    }

    pub fn stand(&mut self, id: TableId, peer: PeerId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.guests.retain(|&(guest, _)| guest != peer);
        if table.guests.is_empty()
            && let Some(code) = self.close(id).and_then(|table| table.code)
        {
            self.free_code(&code);
        }
    }

    /// Keeps `code` for a match that a restart has brought back.
    pub fn reserve_code(&mut self, code: RoomCode, game: GameKind) {
        self.last_table += 1;
        self.codes.insert(code, (self.last_table, game));
    }

    pub fn free_code(&mut self, code: &RoomCode) {
        self.codes.remove(code);
    }

    fn close(&mut self, id: TableId) -> Option<OpenTable> {
        self.public.remove(&id);
        self.tables.remove(&id)
    }
}
