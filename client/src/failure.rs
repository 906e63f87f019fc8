use std::io;
use std::path::PathBuf;

use batalha_protocol::{ErrorCode, Name, Refusal, printable, tls};
use batalha_server::ServerError;

use crate::connection::address::Address;
use crate::connection::trust::Distrust;
use crate::text::{ErrorText, Lang, Refused, RoomText, TournamentText};

/// Why the client stopped what it was doing.
#[derive(Debug)]
pub enum Failure {
    /// No fault: the input ended, or the player asked to leave the program.
    Quit,
    /// No fault: the player asked to go back to the menu, if there is one.
    Back,
    /// No fault: a host who is at a match asked for their desk.
    ToDesk,
    /// No fault: a match, or the tournament, has a place for a player who was looking at something else.
    Seated,
    /// This player did not accept a challenge.
    Declined(Name),
    UnknownHost(Address),
    NothingListens(Address),
    NoAnswer(Address),
    NotBatalha(Address),
    /// The server there is not the one that was expected.
    AnotherServer(Address),
    TooOld(Address),
    /// The server closed, or stayed silent, when it was asked to encrypt.
    NoHandshake(Address),
    Distrusted(Address, Distrust),
    ConnectionLost(Address),
    Refused(Refusal),
    /// The server sent an event that the rules don't allow.
    BrokenRules,
    /// The server offered a match of this game, which is of a later version.
    UnknownGame(String),
    MatchGone,
    /// The command asks for something that cannot be done.
    Usage(ErrorText<'static>),
    /// The tournament is not at a stage for that.
    Untimely(TournamentText<'static>),
    File(PathBuf, io::Error),
    /// Already in words: the refusal of a lab or the flaw in a replay, for instance.
    Explained(String),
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

    /// Gives `out_of_place` the words that fit what was asked.
    pub fn if_out_of_place(self, words: TournamentText<'static>) -> Failure {
        if self.code() == Some(ErrorCode::OutOfPlace) { Failure::Untimely(words) } else { self }
    }

    /// Whether one side refused the other in a way that trying again will not change.
    pub fn is_final(&self) -> bool {
        use ErrorCode::{HelloTimeout, ServerFull, ShuttingDown, SlowDown};
        matches!(self, Failure::Distrusted(..))
            || self
                .code()
                .is_some_and(|code| !matches!(code, ServerFull | ShuttingDown | HelloTimeout | SlowDown))
    }

    /// One line that names the cause and what to do next.
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Failure::UnknownHost(address) => lang.text(ErrorText::UnknownHost(&address.host)),
            Failure::NothingListens(address) => lang.text(ErrorText::NothingListens(&address.to_string())),
            Failure::NoAnswer(address) => lang.text(ErrorText::NoAnswer(&address.to_string())),
            Failure::NotBatalha(address) => lang.text(ErrorText::NotBatalha(&address.to_string())),
            Failure::AnotherServer(address) => lang.text(ErrorText::AnotherServer(&address.to_string())),
            Failure::TooOld(address) => lang.text(ErrorText::TooOld(&address.to_string())),
            Failure::NoHandshake(address) => lang.text(ErrorText::NoHandshake(&address.to_string())),
            Failure::Distrusted(address, why) => explain_distrust(&address.to_string(), why, lang),
            Failure::ConnectionLost(address) => lang.text(ErrorText::ConnectionLost(&address.to_string())),
            Failure::Refused(refusal) => lang.text(Refused(refusal.code, &printable(&refusal.message))),
            Failure::BrokenRules => lang.text(ErrorText::BrokenRules),
            Failure::UnknownGame(game) => lang.text(ErrorText::UnknownGame(game)),
            Failure::MatchGone => lang.text(ErrorText::MatchGone),
            Failure::Usage(text) => lang.text(*text),
            Failure::Untimely(text) => lang.text(*text),
            Failure::File(path, error) if error.kind() == io::ErrorKind::NotFound => {
                lang.text(ErrorText::NoSuchFile(&path.to_string_lossy()))
            }
            Failure::File(path, error) => format!("{}: {}", path.display(), lang.text(error)),
            Failure::Explained(reason) => reason.clone(),
            Failure::Server(error) => lang.text(error),
            Failure::System(error) => lang.text(error),
            Failure::Declined(name) => lang.text(RoomText::Declined(name)),
            Failure::Quit | Failure::Back | Failure::ToDesk | Failure::Seated => String::new(),
        }
    }
}

fn explain_distrust(address: &str, why: &Distrust, lang: Lang) -> String {
    match why {
        Distrust::KeyChanged(new) => lang.text(ErrorText::KeyChanged(address, tls::shortened(new))),
        Distrust::KnownElsewhere(file) => {
            lang.text(ErrorText::KnownElsewhere(address, &file.to_string_lossy()))
        }
        Distrust::NotAsDemanded(other) => lang.text(ErrorText::OtherKey(address, other)),
        Distrust::DamagedPin(file) => lang.text(ErrorText::DamagedPin(&file.to_string_lossy())),
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Failure {
        Failure::Server(error)
    }
}
