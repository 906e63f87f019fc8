//! Bots: the computer, starters, contests and homework.

mod computer;
#[cfg(target_os = "linux")]
mod confinement;
mod contest_results;
mod contests;
mod reports;
mod starters;
mod submissions;
