//! How each system confines a process.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod macos;
mod rlimits;
#[cfg(target_os = "linux")]
mod syscalls;

#[cfg(target_os = "linux")]
pub use linux::{can_confine, confine};
#[cfg(not(target_os = "linux"))]
pub use macos::{can_confine, confine};
