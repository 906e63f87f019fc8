use batalha_protocol::{ClientMessage, Folded, Name, Refusal, Seat};

use crate::games::report::Report;

/// What the state machine asks to be done, in order.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// Through the session of the member with this id.
    Send(usize, ClientMessage),
    Disconnect(usize),
    SaveSeats,
    ForgetSeats,
    SaveReplay,
    /// Remember the species that this player has picked.
    SaveTeam(Name, Vec<Name>),
    /// Ring, and put this in the terminal's title.
    Call(String),
    /// The same, unless the player has only just chosen something.
    CallAfterWait(String),
    /// End the state's pause in a moment.
    Pause,
    /// Leave the finished match in a few seconds, unless something is chosen or another begins.
    LeaveSoon,
    Show(Notice),
}

/// Something for a screen to show.
#[derive(Debug, PartialEq)]
pub enum Notice {
    /// The table's code and options, and then who is waited for.
    Waiting(Vec<String>, String),
    /// The view holds a new match, to play or to watch.
    Matched,
    /// The view holds a saved match, with all that has happened in it.
    Resumed,
    /// The view has one more event.
    Event,
    /// Nobody here has anything more at stake, though others play on.
    FreeToGo,
    /// The state has the player's record against their opponent.
    HeadToHead,
    Chat(String),
    /// A name has been banned. If it played in the view's match, `***` now stands in its place.
    Hidden {
        name: Name,
        is_in_match: bool,
    },
    /// The server's refusal, and the same in words.
    Refused(Refusal, String),
    /// News of the match that is worth keeping in its log.
    News(String),
    /// The answer to a choice, such as why it cannot be made.
    Reply(String),
    /// The player in this seat has dropped, or with `None` the link from here has.
    Trouble(Option<Seat>, String),
    TroubleOver(Option<Seat>, String),
    /// A title, and lines to read.
    Lines(String, Vec<String>),
    /// Of the match in the view.
    Analysis(Report),
}

impl Notice {
    /// The notice in one line, if it is of a kind that a line can tell.
    pub fn line(&self) -> Option<&str> {
        match self {
            Notice::Matched
            | Notice::Resumed
            | Notice::Event
            | Notice::FreeToGo
            | Notice::HeadToHead
            | Notice::Hidden { .. }
            | Notice::Lines(..)
            | Notice::Analysis(_) => None,
            Notice::Waiting(_, line)
            | Notice::Chat(line)
            | Notice::Refused(_, line)
            | Notice::News(line)
            | Notice::Reply(line)
            | Notice::Trouble(_, line)
            | Notice::TroubleOver(_, line) => Some(line),
        }
    }
}

/// Whether the line of a [`Notice::Chat`] is one of `name`'s.
pub fn is_said_by(line: &str, name: &Name) -> bool {
    Folded::new(line).as_str().starts_with(&format!("<{}> ", name.folded().as_str()))
}
