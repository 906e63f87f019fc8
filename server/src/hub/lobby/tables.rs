//! Tables that are waiting for players.

use std::collections::{BTreeMap, HashMap};

use batalha_protocol::{ErrorCode, GameKind, Join, Options, Refusal, RoomCode, ServerMessage, Table};

use super::computer_seats::ComputerSeats;
use super::open_table::{OpenTable, Seating};
use crate::games;
use crate::hub::context::{Context, IdentityId};
use crate::hub::people::{People, Place, TableId};

/// The table that a `join` asks for.
pub struct TableRequest {
    options: Options,
    /// True if the player gave no options, and so takes a table with any.
    takes_any_options: bool,
    best_of: Option<u8>,
    code: Option<RoomCode>,
    takes_any_game: bool,
    computer: Option<ComputerSeats>,
}

impl TableRequest {
    /// `options` are those of `join`, with the defaults filled in.
    pub fn from_join(join: &Join, options: Options) -> Result<TableRequest, Refusal> {
        if join.best_of.is_some() && join.room.is_none() {
            return Err(ErrorCode::BadOption.because("`best_of` needs a `room`"));
        }
        Ok(TableRequest {
            options,
            takes_any_options: join.options.as_ref().is_none_or(|given| given.is_empty()),
            best_of: games::best_of(join.best_of)?,
            code: join.room.as_deref().map(read_code).transpose()?,
            takes_any_game: join.any_game == Some(true),
            computer: ComputerSeats::from_join(join, options.seats())?,
        })
    }

    fn is_against_the_computer_alone(&self) -> bool {
        self.computer.as_ref().is_some_and(|computer| computer.count() + 1 == self.options.seats())
    }

    fn fits(&self, options: Options) -> bool {
        if self.takes_any_options { options.game() == self.options.game() } else { options == self.options }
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
    /// The open table that fits `request`, or `None` if a new one is needed.
    pub fn find(&self, request: &TableRequest) -> Result<Option<TableId>, Refusal> {
        if request.is_against_the_computer_alone() {
            return Ok(None);
        }
        let Some(code) = &request.code else {
            return Ok(self.public.iter().find(|&(_, &options)| request.fits(options)).map(|(&id, _)| id));
        };
        match self.codes.get(code) {
            None => Ok(None),
            Some(&(_, game)) if game != request.options.game() && !request.takes_any_game => {
                Err(ErrorCode::BadOption.because("that `room` was opened for another game"))
            }
            Some((id, _)) if self.tables.contains_key(id) => Ok(Some(*id)),
            Some(_) => Err(ErrorCode::RoomFull.into()),
        }
    }

    /// The private table with this code, if anybody is waiting at it.
    pub fn room(&self, code: &str) -> Result<Option<Table>, Refusal> {
        let Some((id, _)) = self.codes.get(&read_code(code)?) else { return Ok(None) };
        Ok(Some(self.tables.get(id).ok_or(ErrorCode::RoomFull)?.seating().describe()))
    }

    fn open(&mut self, request: &TableRequest) -> TableId {
        self.last_table += 1;
        let id = self.last_table;
        if let Some(code) = &request.code {
            self.codes.insert(code.clone(), (id, request.options.game()));
        } else {
            self.public.insert(id, request.options);
        }
        self.tables.insert(id, OpenTable::new(request.options, request.best_of, request.code.clone()));
        id
    }

    /// The public tables, longest-waiting first.
    pub fn listing(&self) -> Vec<Table> {
        self.public
            .keys()
            .filter_map(|id| self.tables.get(id))
            .map(|table| table.seating().describe())
            .collect()
    }

    /// Seats a player at the table that `find` gave, or at a new one. If that fills it, it leaves the lobby.
    pub fn sit(
        &mut self,
        identity: IdentityId,
        found: Option<TableId>,
        mut request: TableRequest,
        people: &mut People,
        context: &mut Context,
    ) -> Option<Seating> {
        if request.is_against_the_computer_alone() {
            request.code = None;
        }
        let id = found.unwrap_or_else(|| self.open(&request));
        let table = self.tables.get_mut(&id)?;
        table.sit(identity, people.get(identity)?.name.clone(), request.computer);
        people.set_place(identity, Place::Waiting(id));
        if table.is_full() {
            return self.close(id).map(|full| full.seating());
        }
        announce(table, people, context);
        None
    }

    pub fn leave(&mut self, id: TableId, identity: IdentityId, people: &People, context: &mut Context) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.leave(identity);
        announce(table, people, context);
        if table.is_empty()
            && let Some(code) = self.close(id).and_then(|table| table.code)
        {
            self.free_code(&code);
        }
    }

    /// Shows a player's new name, if they are waiting at a table.
    pub fn rename(&mut self, identity: IdentityId, people: &People, context: &mut Context) {
        if let Some(holder) = people.get(identity)
            && let Place::Waiting(id) = holder.place
            && let Some(table) = self.tables.get_mut(&id)
        {
            table.rename(identity, &holder.name);
            announce(table, people, context);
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

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.public.is_empty() && self.codes.is_empty()
    }
}

fn read_code(code: &str) -> Result<RoomCode, Refusal> {
    code.parse().map_err(|fault| ErrorCode::BadOption.because(format!("`room`: {fault}")))
}

fn announce(table: &OpenTable, people: &People, context: &mut Context) {
    let waiting = ServerMessage::Waiting(table.seating().describe());
    table.people().for_each(|identity| people.tell(identity, &waiting, context));
}
