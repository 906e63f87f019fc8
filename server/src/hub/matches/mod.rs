//! Every match that is being played or looked at. A match's result is stored in the commit that ends it, exactly once.

mod analyses;
mod clocks;
mod computer_turns;
mod one;
mod playing;
mod results;
mod state;

pub use analyses::{Analysed, Analyses, AnalysisTask};
pub use clocks::Room;
pub use computer_turns::{ComputerMove, ComputerTurn};
pub use one::{Match, MatchOutcome, TOGETHER, Wait};
pub use results::take_result_back;
pub use state::{MatchNews, Matches};
