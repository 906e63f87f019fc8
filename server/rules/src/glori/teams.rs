use batalha_protocol::Seat;
use batalha_protocol::glori::Mode;

pub(super) const PAIRS: [[Seat; 2]; 2] = [[Seat::at(0), Seat::at(1)], [Seat::at(2), Seat::at(3)]];

/// Whether two seats are on the same side. A seat is its own partner.
pub fn are_partners(mode: Mode, one: Seat, other: Seat) -> bool {
    one == other || (mode == Mode::Pairs && pair_of(one) == pair_of(other))
}

pub(super) fn pair_of(seat: Seat) -> [Seat; 2] {
    if PAIRS[0].contains(&seat) { PAIRS[0] } else { PAIRS[1] }
}
