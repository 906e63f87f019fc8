use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use batalha_protocol::{ErrorCode, Name, Refusal, printable, tls};
use batalha_server::ServerError;

use crate::connection::address::Address;
use crate::connection::trust::Distrust;
use crate::text::{ErrorText, InvitationText, Lang, PeopleText, Refused, RoomText, Sentence, TournamentText};

/// Why the client stopped what it was doing.
#[derive(Debug)]
pub enum Failure {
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
    /// The server answered that request in JSON.
    NoTls(Address),
    Distrusted(Address, Distrust),
    /// The host has made another invitation.
    VoidInvitation,
    /// Why an invitation led to no server, or was of no use.
    Invitation(Sentence),
    ConnectionLost(Address),
    Offline(Outage),
    Refused(Refusal),
    /// The server sent an event that the rules don't allow.
    BrokenRules,
    /// The server offered a match of this game, which is of a later version.
    UnknownGame(String),
    MatchGone,
    /// The player has left this computer to somebody else.
    SignedOut,
    /// The command asks for something that cannot be done.
    Usage(ErrorText<'static>),
    /// The tournament is not at a stage for that.
    Untimely(TournamentText<'static>),
    /// An order about a person or a class cannot be carried out.
    Personal(PeopleText<'static>),
    File(PathBuf, io::Error),
    /// Already in words: the refusal of a lab or the flaw in a replay, for instance.
    Explained(String),
    /// What there was to say has been printed, and the program exits with this status.
    Status(u8),
    Server(ServerError),
    System(io::Error),
    /// Standard output cannot be written to.
    Output(io::Error),
}

/// Why a session has no connection.
#[derive(Debug, Clone)]
pub struct Outage {
    pub cause: Arc<Failure>,
    /// Whether it has stopped trying to get one.
    pub is_final: bool,
}

impl Failure {
    /// The server's code, if it was the server that refused.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Failure::Refused(refusal) => Some(refusal.code),
            Failure::Offline(outage) => outage.cause.code(),
            _ => None,
        }
    }

    /// Gives `out_of_place` the words that fit what was asked.
    pub fn if_out_of_place(self, words: TournamentText<'static>) -> Failure {
        if self.code() == Some(ErrorCode::OutOfPlace) { Failure::Untimely(words) } else { self }
    }

    /// Whether one side refused the other in a way that trying again will not change.
    pub fn is_final(&self) -> bool {
        use ErrorCode::{HelloTimeout, ServerFull, ShuttingDown, SlowDown};
        matches!(self, Failure::Distrusted(..) | Failure::VoidInvitation | Failure::BrokenRules)
            || self
                .code()
                .is_some_and(|code| !matches!(code, ServerFull | ShuttingDown | HelloTimeout | SlowDown))
    }

    /// Whether the session that it came from is over.
    pub fn ends_session(&self) -> bool {
        matches!(self, Failure::SignedOut | Failure::Offline(Outage { is_final: true, .. }))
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
            Failure::NoTls(address) => lang.text(ErrorText::NoTls(&address.to_string())),
            Failure::Offline(outage) => outage.cause.explain(lang),
            Failure::Distrusted(address, why) => explain_distrust(&address.to_string(), why, lang),
            Failure::ConnectionLost(address) => lang.text(ErrorText::ConnectionLost(&address.to_string())),
            Failure::Refused(refusal) if refusal.code == ErrorCode::NotInClass => {
                lang.text(PeopleText::OnlyTheClass)
            }
            Failure::Refused(refusal) => lang.text(Refused(refusal.code, &printable(&refusal.message))),
            Failure::VoidInvitation => lang.text(InvitationText::VoidInvitation),
            Failure::Invitation(why) => lang.text(why),
            Failure::BrokenRules => lang.text(ErrorText::BrokenRules),
            Failure::UnknownGame(game) => lang.text(ErrorText::UnknownGame(game)),
            Failure::MatchGone => lang.text(ErrorText::MatchGone),
            Failure::SignedOut => lang.text(PeopleText::SignedOut),
            Failure::Usage(text) => lang.text(*text),
            Failure::Untimely(text) => lang.text(*text),
            Failure::Personal(text) => lang.text(*text),
            Failure::File(path, error) if error.kind() == io::ErrorKind::NotFound => {
                lang.text(ErrorText::NoSuchFile(&path.to_string_lossy()))
            }
            Failure::File(path, error) => format!("{}: {}", path.display(), lang.text(error)),
            Failure::Explained(reason) => reason.clone(),
            Failure::Status(status) => status.to_string(),
            Failure::Server(error) => lang.text(error),
            Failure::System(error) | Failure::Output(error) => lang.text(error),
            Failure::Declined(name) => lang.text(RoomText::Declined(name)),
        }
    }
}

fn explain_distrust(address: &str, why: &Distrust, lang: Lang) -> String {
    match why {
        Distrust::KeyChanged(new) => lang.text(ErrorText::KeyChanged(address, tls::shortened(new))),
        Distrust::KnownElsewhere(file) => {
            lang.text(ErrorText::KnownElsewhere(address, &file.to_string_lossy()))
        }
        Distrust::OtherKey(other) => lang.text(ErrorText::OtherKey(address, other)),
        Distrust::DamagedPin(file) => lang.text(ErrorText::DamagedPin(&file.to_string_lossy())),
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Failure {
        Failure::Server(error)
    }
}
