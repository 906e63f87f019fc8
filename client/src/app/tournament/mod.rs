//! A tournament's pages: the one that everyone follows it on, the host's form, and the standings with their reasons.

pub mod form;
pub mod page;
pub mod standings;
