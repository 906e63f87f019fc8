use std::io;
use std::path::PathBuf;

use batalha_protocol::{ErrorCode, Name, Refusal, printable};
use batalha_server::ServerError;

use crate::address::Address;
use crate::replay::Flaw;
use crate::text::{Lang, Text};

/// Why the client stopped what it was doing.
#[derive(Debug)]
pub enum Failure {
    /// No fault: the input ended, or the player asked to leave the program.
    Quit,
    /// No fault: the player asked to go back to the menu, if there is one.
    Back,
    UnknownHost(Address),
    NothingListens(Address),
    NoAnswer(Address),
    NotBatalha(Address),
    ConnectionLost(Address),
    Refused(Refusal),
    /// The server sent an event that the rules don't allow.
    BrokenRules,
    MatchGone,
    AlreadyRegistered(Name),
    TooManyNames(usize),
    RepeatedName(Name),
    NotABattle,
    BadTableSize,
    GloriFlags,
    BattleFlags,
    NothingToWatch,
    RosterFileElsewhere,
    File(PathBuf, io::Error),
    /// A flaw at this line of a replay.
    Replay(PathBuf, usize, Flaw),
    /// A lab refused, in these words.
    Lab(String),
    Server(ServerError),
    System(io::Error),
}

impl Failure {
    /// A reader that has had enough is no fault, but a full disk is.
    pub fn of_output(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe { Failure::Quit } else { Failure::System(error) }
    }

    /// The server's code, if it was the server that refused.
    pub fn code(&self) -> Option<ErrorCode> {
        if let Failure::Refused(refusal) = self { Some(refusal.code) } else { None }
    }

    /// One line that names the cause and what to do next.
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Failure::Quit | Failure::Back => String::new(),
            Failure::UnknownHost(address) => lang.text(Text::UnknownHost(&address.host)),
            Failure::NothingListens(address) => lang.text(Text::NothingListens(address)),
            Failure::NoAnswer(address) => lang.text(Text::NoAnswer(address)),
            Failure::NotBatalha(address) => lang.text(Text::NotBatalha(address)),
            Failure::ConnectionLost(address) => lang.text(Text::ConnectionLost(address)),
            Failure::Refused(refusal) => lang.text(Text::Refused(refusal.code, &printable(&refusal.message))),
            Failure::BrokenRules => lang.text(Text::BrokenRules),
            Failure::TooManyNames(seats) => lang.text(Text::TooManyNames(*seats)),
            Failure::RepeatedName(name) => lang.text(Text::RepeatedName(name)),
            Failure::MatchGone => lang.text(Text::MatchGone),
            Failure::AlreadyRegistered(name) => lang.text(Text::AlreadyRegistered(name)),
            Failure::NothingToWatch => lang.text(Text::NothingToWatch),
            Failure::RosterFileElsewhere => lang.text(Text::RosterFileElsewhere),
            Failure::File(path, error) if error.kind() == io::ErrorKind::NotFound => {
                lang.text(Text::NoSuchFile(path))
            }
            Failure::BattleFlags => lang.text(Text::BattleFlags),
            Failure::File(path, error) => format!("{}: {error}", path.display()),
            Failure::Replay(path, line, flaw) => {
                format!("{}: {}", path.display(), lang.text(Text::ReplayFlaw(*line, flaw)))
            }
            Failure::BadTableSize => lang.text(Text::BadTableSize),
            Failure::GloriFlags => lang.text(Text::GloriFlags),
            Failure::Lab(reason) => reason.clone(),
            Failure::NotABattle => lang.text(Text::NotABattle),
            Failure::Server(error) => error.to_string(),
            Failure::System(error) => error.to_string(),
        }
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Failure {
        Failure::Server(error)
    }
}
