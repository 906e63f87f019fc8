use batalha_computer::Level;
use batalha_protocol::{ErrorCode, Join, Name, Refusal, Seat};

use crate::games;

/// The seats that a `join` gives to the computer.
pub struct ComputerSeats {
    pub level: Level,
    seats: Vec<Seat>,
    name: &'static str,
}

impl ComputerSeats {
    /// Gives `None` if `join` asks for no computer.
    pub fn from_join(join: &Join, table_size: usize) -> Result<Option<ComputerSeats>, Refusal> {
        let Some(level) = join.computer.as_deref() else {
            return match join.computer_seats {
                Some(_) => Err(ErrorCode::BadOption.because("`computer_seats` needs `computer`")),
                None => Ok(None),
            };
        };
        let level = games::parse("computer", level.into())?;
        let seats = match &join.computer_seats {
            Some(numbers) => listed_seats(numbers, table_size)?,
            None => Seat::all(table_size).skip(1).collect(),
        };
        let name = if join.lang.as_deref() == Some("pt") { "Computador" } else { "Computer" };
        Ok(Some(ComputerSeats { level, seats, name }))
    }

    pub fn count(&self) -> usize {
        self.seats.len()
    }

    pub fn has(&self, seat: Seat) -> bool {
        self.seats.contains(&seat)
    }

    /// The first of "Computer", "Computer 2" and so on that is not among `taken`.
    pub fn free_name(&self, taken: &[Name]) -> Name {
        let mut name = Name::sanitized(self.name);
        let mut number = 1;
        while taken.iter().any(|other| other.folded() == name.folded()) {
            number += 1;
            name = Name::sanitized(&format!("{} {number}", self.name));
        }
        name
    }
}

fn listed_seats(numbers: &[i64], table_size: usize) -> Result<Vec<Seat>, Refusal> {
    let is_listed = |seat: &Seat| numbers.contains(&(seat.index() as i64 + 1));
    let seats: Vec<Seat> = Seat::all(table_size).filter(is_listed).collect();
    if seats.len() == numbers.len() && (1..table_size).contains(&seats.len()) {
        Ok(seats)
    } else {
        let cause =
            format!("`computer_seats` lists some of the seats 1 to {table_size}, each once, but not all");
        Err(ErrorCode::BadOption.because(cause))
    }
}
