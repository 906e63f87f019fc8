//! All that the labs say. A language is one file of exhaustive matches, so a missing line does not build.

mod en;
mod entries;
mod line;
mod pt;

pub use batalha_words::Lang;
pub use entries::decimal;
pub use line::Text;
