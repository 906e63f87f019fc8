//! A bot that is ready to play.

use batalha_computer::Level;
use batalha_protocol::Name;
use batalha_server::class::Student;
use serde::Serialize;

use super::program::Program;
use crate::sandbox::Sandbox;

#[derive(Debug, Clone)]
pub struct BotSpec {
    pub name: Name,
    pub brain: Brain,
    /// It changes whenever the bot may play differently.
    pub fingerprint: String,
    /// Its author's place in the class.
    pub student: Option<usize>,
}

#[derive(Debug, Clone)]
pub enum Brain {
    Computer(Level),
    Piped(Program),
}

/// A bot that cannot play.
#[derive(Debug, Clone, Serialize)]
pub struct LeftOut {
    pub name: Name,
    /// In words that its author can act on. It may have several lines.
    pub reason: String,
    #[serde(skip)]
    pub student: Option<usize>,
}

/// All who were entered in a contest.
pub struct Field {
    pub bots: Vec<BotSpec>,
    pub left_out: Vec<LeftOut>,
    pub class: Option<Vec<Student>>,
    pub sandbox: Sandbox,
}
