//! The two screens, the menu, and their languages.

#[cfg(unix)]
pub mod full_screen;
#[cfg(unix)]
mod keys;
mod languages;
mod menus;
#[cfg(unix)]
mod picture;
mod plain;
#[cfg(unix)]
mod returning;
mod sentences;
#[cfg(unix)]
mod terminal_faults;
