//! What the client says, in both languages. Each game keeps its own sentences in its folder.

mod bots;
mod cells;
mod errors;
mod files;
mod general;
mod room;
mod tournament;

pub use batalha_words::{Entry, Lang, catalogue, translate};
pub use bots::{BotText, WhyRefused};
pub use cells::{decimal, filled_cells, fit, fit_name, is_garbled, join_names, last_lines, pad, spread};
pub use errors::{ErrorText, Refused};
pub use files::FileText;
pub use general::Text;
pub use room::{Doing, Reason, RoomText, Secret};
pub use tournament::{AboutFormat, FormatName, OrderOf, TournamentText};

/// A value of another crate, to be put into words.
#[derive(Clone, Copy)]
pub struct NameOf<T>(pub T);
