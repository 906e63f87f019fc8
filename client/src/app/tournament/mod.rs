//! A tournament's pages: the one that everyone follows it on, the host's form and questions, and the standings.

pub mod form;
pub mod page;
pub mod questions;
pub mod standings;
