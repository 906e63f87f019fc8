//! The command line.

mod table;

use std::path::PathBuf;

use batalha_computer::Level;
use batalha_protocol::{MatchId, Name};
use batalha_server::flags::ServerFlags;
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use crate::address::Address;
use crate::text::Lang;
pub use table::{GameFlag, RoomFlag, RosterFlag, TableFlags};

/// Pokémon battles and the board game GLORI, in the terminal. With no command, it opens a menu.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print lines and read lines (automatic when input or output is not a terminal)
    #[arg(long, global = true, display_order = 100)]
    pub plain: bool,
    /// The language [default: that of the locale]
    #[arg(long, global = true, display_order = 101)]
    pub lang: Option<Lang>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play against the computer
    Solo {
        /// How well the computer plays
        #[arg(long, default_value = "normal")]
        level: Level,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Play with everyone at this terminal
    Local {
        /// The players' names, by seat
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        names: Vec<Name>,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Start a server for the local network, and play on it
    Host(Box<HostFlags>),
    /// Play on a server; with no address, look for one
    Join {
        /// A host name or IP, with or without a port
        address: Option<Address>,
        #[command(flatten)]
        room: RoomFlag,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Have the computer play on a server, with one line of result a game
    Bot(BotFlags),
    /// Follow a match on a server
    Watch {
        /// A host name or IP, with or without a port
        address: Address,
        /// The match's number [default: a choice of those being played]
        #[arg(value_name = "MATCH")]
        id: Option<MatchId>,
        /// Save it as a replay
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        who: Who,
    },
    /// Step through a saved match, checking it against the rules
    Replay { file: PathBuf },
    /// Estimate what each decision and each roll of a saved battle was worth
    Analyze {
        file: PathBuf,
        /// Give it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a server's ranking, or with no address that of `solo` and `local`
    Ranking {
        /// A host name or IP, with or without a port
        address: Option<Address>,
        #[command(flatten)]
        game: GameFlag,
        /// Give it as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        who: Who,
    },
    /// Reserve your name on a server
    Register {
        /// A host name or IP, with or without a port
        address: Address,
        #[command(flatten)]
        who: Who,
    },
    /// Five small record-keeping tools; with no command, each opens a menu
    Lab(batalha_labs::Invocation),
    /// Print the completion script for a shell
    Completions { shell: Shell },
}

#[derive(Debug, Default, Args)]
pub struct HostFlags {
    /// Show the address, who is waiting, the matches and the ranking, instead of playing
    #[arg(long)]
    pub no_play: bool,
    /// Free a registered name whose key is lost, and exit
    #[arg(long, value_name = "NAME", conflicts_with = "in_memory")]
    pub release: Option<Name>,
    #[command(flatten)]
    pub room: RoomFlag,
    #[command(flatten)]
    pub who: Who,
    #[command(flatten)]
    pub table: TableFlags,
    #[command(flatten)]
    pub server: ServerFlags,
}

#[derive(Debug, Args)]
pub struct BotFlags {
    /// A host name or IP, with or without a port
    pub address: Address,
    #[command(flatten)]
    pub room: RoomFlag,
    /// How well it plays
    #[arg(long, default_value = "normal")]
    pub level: Level,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub games: u32,
    /// Give each result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub who: Who,
    #[command(flatten)]
    pub table: TableFlags,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Who {
    /// The name to play under
    #[arg(long)]
    pub name: Option<Name>,
    /// The key of a name that was registered from another machine
    #[arg(long)]
    pub key: Option<String>,
}
