//! Whatever depends on time, tested by handing the hub the time. All else is tested over TCP, in `tests/server`.

mod allowance;
mod bans;
mod bench;
mod challenges;
mod computer;
mod crowds;
mod door;
mod downtime;
mod exports;
mod full;
mod grace;
mod hello;
mod identities;
mod orders;
mod outages;
mod pruning;
mod records;
mod restart;
mod sessions;
mod simulation;
mod subscriptions;
mod tournament_fairness;
mod tournament_kills;
mod tournaments;
mod turn_clock;
