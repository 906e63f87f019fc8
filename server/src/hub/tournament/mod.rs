//! The hub's side of a tournament. The rules are in `batalha-standings`, and results come in through `outcome`.

mod entries;
mod opening;
mod queries;
mod room;
mod rounds;
