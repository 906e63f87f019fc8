use std::io;

use batalha_computer::analysis::Analysis;
use batalha_protocol::{Name, Refusal, Seat, Table, printable};

use crate::games::battle::text::BattleText;
use crate::text::{ErrorText, Lang, Text};
use crate::view::View;

/// What a screen should show or look at again.
pub enum Notice {
    /// This many players must still come from elsewhere.
    Waiting(Table, usize),
    /// The view holds a new match, to play or to watch.
    Matched,
    /// The view holds a saved match, with all that has happened in it.
    Resumed,
    /// The view has one more event.
    Event,
    /// There may be a new [`Party::turn`](super::Party::turn).
    Asked,
    /// This percentage of the analysis is done.
    Analysing(usize),
    Analysed(Analysis),
    Chat(Name, String),
    Refused(Refusal),
    RematchOffered(Seat),
    OpponentLeft,
    /// The table filled before all the party had sat down.
    LeftOut,
    /// A player elsewhere has dropped, and has this many seconds to come back.
    Away(Seat, Option<u64>),
    Returned(Seat),
    LinkLost {
        shut_down: bool,
    },
    LinkBack,
    /// The match goes on, but could not be resumed if this program were killed.
    NotSaved(io::Error),
}

impl Notice {
    /// The notice in one line, if it is of the kind that a line can tell.
    pub fn line(&self, lang: Lang, view: Option<&View>) -> Option<String> {
        Some(match self {
            Notice::Waiting(_, missing) => lang.text(Text::waiting_for_players(*missing)),
            Notice::Matched | Notice::Event | Notice::Asked | Notice::Analysed(_) => return None,
            Notice::Analysing(percent) => lang.text(BattleText::Analysing(*percent)),
            Notice::Resumed => lang.text(Text::Resumed),
            Notice::Chat(name, text) => format!("<{name}> {}", printable(text)),
            Notice::Refused(refusal) => {
                lang.text(ErrorText::refusal(refusal.code, &printable(&refusal.message)))
            }
            Notice::RematchOffered(seat) => lang.text(Text::RematchOffered(view?.name(*seat))),
            Notice::OpponentLeft => lang.text(Text::OpponentLeft),
            Notice::Away(seat, Some(seconds)) => lang.text(Text::AwayWithTime(view?.name(*seat), *seconds)),
            Notice::Away(seat, None) => lang.text(Text::Away(view?.name(*seat))),
            Notice::Returned(seat) => lang.text(Text::Returned(view?.name(*seat))),
            Notice::LinkLost { shut_down: true } => lang.text(Text::LinkShutDown),
            Notice::LinkLost { shut_down: false } => lang.text(Text::LinkLost),
            Notice::LeftOut => lang.text(Text::LeftOut),
            Notice::LinkBack => lang.text(Text::LinkBack),
            Notice::NotSaved(error) => lang.text(Text::SeatNotSaved(&error.to_string())),
        })
    }
}

impl super::Party {
    /// What is being waited for from players elsewhere, in words.
    pub fn waiting_line(&self, lang: Lang) -> Option<String> {
        let view = self.view().filter(|_| self.is_caught_up())?;
        let names = view.names(
            view.seats().filter(|&seat| self.is_elsewhere(seat) && view.game().question(seat).is_some()),
        );
        Some(lang.text(match view.events() {
            _ if self.wants_rematch && !self.fills_table() => Text::WaitingForRematch,
            _ if names.is_empty() => return None,
            [] => return Some(lang.text(BattleText::WaitingForOrder(&names))),
            _ => Text::WaitingFor(&names),
        }))
    }
}
