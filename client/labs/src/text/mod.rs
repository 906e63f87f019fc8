//! All that the labs say. A language is one file of exhaustive matches, so a missing line does not build.

mod en;
mod lang;
mod line;
mod pt;

pub use lang::Lang;
pub use line::Text;
