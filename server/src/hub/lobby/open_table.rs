//! Who has sat down for a match that has yet to start.

use batalha_computer::Level;
use batalha_protocol::{Name, Options, RoomCode, Seat, Series, Table};

use super::computer_seats::ComputerSeats;
use crate::hub::context::IdentityId;
use crate::store::TournamentBattle;

pub struct OpenTable {
    options: Options,
    best_of: Option<u8>,
    pub code: Option<RoomCode>,
    /// In order of arrival.
    people: Vec<(IdentityId, Name)>,
    /// The computer's seats, and who brought it.
    computer: Option<(ComputerSeats, IdentityId)>,
}

#[derive(Clone, Copy)]
pub enum Participant {
    Person(IdentityId),
    Computer(Level),
}

/// Who plays what, seat by seat.
pub struct Seating {
    pub options: Options,
    pub series: Option<Series>,
    pub code: Option<RoomCode>,
    pub is_private: bool,
    pub tournament: Option<TournamentBattle>,
    pub players: Vec<(Participant, Name)>,
}

impl OpenTable {
    pub fn new(options: Options, best_of: Option<u8>, code: Option<RoomCode>) -> OpenTable {
        OpenTable { options, best_of, code, people: Vec::new(), computer: None }
    }

    /// Seats a person, and the computer that they bring if the table has none yet and has room for it.
    pub fn sit(&mut self, identity: IdentityId, name: Name, computer: Option<ComputerSeats>) {
        self.people.push((identity, name));
        if let Some(computer) = computer
            && self.computer.is_none()
        {
            let seats_there = Seat::all(self.options.seats()).filter(|&seat| computer.has(seat)).count();
            if seats_there == computer.count() && self.people.len() + seats_there <= self.options.seats() {
                self.computer = Some((computer, identity));
            }
        }
    }

    /// The computer goes with whoever brought it.
    pub fn leave(&mut self, identity: IdentityId) {
        self.people.retain(|&(person, _)| person != identity);
        self.computer.take_if(|(_, brought_by)| *brought_by == identity);
    }

    pub fn rename(&mut self, identity: IdentityId, name: &Name) {
        self.people
            .iter_mut()
            .filter(|(person, _)| *person == identity)
            .for_each(|(_, old)| *old = name.clone());
    }

    pub fn people(&self) -> impl Iterator<Item = IdentityId> {
        self.people.iter().map(|&(identity, _)| identity)
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    pub fn is_full(&self) -> bool {
        let computers = self.computer.as_ref().map_or(0, |(computer, _)| computer.count());
        self.people.len() + computers >= self.options.seats()
    }

    /// The players up to the first free seat. People take the seats that are not the computer's, in order.
    pub fn seating(&self) -> Seating {
        let mut names_taken: Vec<Name> = self.people.iter().map(|(_, name)| name.clone()).collect();
        let mut people = self.people.iter();
        let mut players = Vec::new();
        for seat in Seat::all(self.options.seats()) {
            if let Some((computer, _)) = &self.computer
                && computer.has(seat)
            {
                let name = computer.free_name(&names_taken);
                names_taken.push(name.clone());
                players.push((Participant::Computer(computer.level), name));
            } else if let Some((identity, name)) = people.next() {
                players.push((Participant::Person(*identity), name.clone()));
            } else {
                break;
            }
        }
        Seating {
            options: self.options,
            series: self.best_of.map(|length| Series::new(Some(length), self.options.seats())),
            code: self.code.clone(),
            is_private: self.code.is_some(),
            tournament: None,
            players,
        }
    }
}

impl Seating {
    pub fn describe(&self) -> Table {
        let players = self.players.iter().map(|(_, name)| name.clone()).collect();
        Table { options: self.options, players, series: self.series.clone() }
    }

    pub fn people(&self) -> Vec<(Seat, IdentityId)> {
        let person =
            |(seat, player)| if let Participant::Person(id) = player { Some((seat, id)) } else { None };
        self.by_seat().filter_map(person).collect()
    }

    pub fn computers(&self) -> Vec<(Seat, Level)> {
        let computer = |(seat, player)| {
            if let Participant::Computer(level) = player { Some((seat, level)) } else { None }
        };
        self.by_seat().filter_map(computer).collect()
    }

    fn by_seat(&self) -> impl Iterator<Item = (Seat, Participant)> {
        Seat::all(self.players.len()).zip(self.players.iter().map(|&(player, _)| player))
    }
}
