//! The command line.

mod admin;
mod contest;
mod groups;
mod table;
mod test;
mod tournament;

use std::path::PathBuf;

use batalha_computer::Level;
use batalha_protocol::export::Sheet;
use batalha_protocol::tournament::Format;
use batalha_protocol::{MatchId, Name, TournamentId};
use batalha_server::host::flags::{FolderFlags, PASSWORD_VARIABLE, ServerFlags, from_environment};
use batalha_words::Help;
use batalha_words::command_line::whole;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
pub use admin::{Order, any_name};
pub use contest::ContestFlags;
pub use groups::with_grouped_help;
pub use table::{GameFlag, RoomFlag, RosterFlag, TableFlags};
pub use test::TestFlags;
use tournament::PlanFlags;

#[derive(Debug, Parser)]
#[command(version, about = Help::Client)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, display_order = 100, help = Help::Plain)]
    pub plain: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(about = Help::Solo)]
    Solo {
        #[arg(long, help = Help::SoloLevel)]
        level: Option<Level>,
        #[arg(long, value_name = "BOT", conflicts_with = "level", help = Help::Against)]
        against: Option<String>,
        #[arg(long, requires = "against", help = Help::NoSandbox)]
        no_sandbox: bool,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        table: TableFlags,
    },
    #[command(about = Help::Local)]
    Local {
        #[arg(long, value_name = "A,B", value_delimiter = ',', help = Help::Names)]
        names: Vec<Name>,
        #[command(flatten)]
        table: TableFlags,
    },
    #[command(about = Help::Host)]
    Host(Box<HostFlags>),
    #[command(about = Help::Join)]
    Join {
        #[arg(help = Help::Address)]
        address: Option<Address>,
        #[command(flatten)]
        room: RoomFlag,
        #[command(flatten)]
        who: WhoJoins,
        #[command(flatten)]
        password: PasswordFlag,
        #[command(flatten)]
        table: TableFlags,
    },
    #[command(about = Help::Bot)]
    Bot(BotFlags),
    #[command(about = Help::Contest)]
    Contest(ContestFlags),
    #[command(about = Help::Starter)]
    Starter {
        #[arg(value_name = "LANGUAGE", help = Help::StarterLanguage)]
        language: StarterLanguage,
        #[arg(value_name = "DIR", help = Help::StarterFolder)]
        folder: PathBuf,
    },
    #[command(about = Help::Test)]
    Test(TestFlags),
    #[command(about = Help::Watch)]
    Watch {
        #[arg(help = Help::Address)]
        address: Address,
        #[arg(value_name = "MATCH", value_parser = whole(0..=MatchId::MAX), help = Help::WatchId)]
        id: Option<MatchId>,
        #[arg(long, value_name = "FILE", help = Help::WatchSave)]
        save: Option<PathBuf>,
        #[arg(long, requires = "save", help = Help::WatchForce)]
        force: bool,
        #[command(flatten)]
        password: PasswordFlag,
        #[command(flatten)]
        who: Who,
    },
    #[command(about = Help::Replay)]
    Replay {
        #[arg(help = Help::ReplayFile)]
        file: PathBuf,
    },
    #[command(about = Help::Analyze)]
    Analyze {
        #[arg(help = Help::ReplayFile)]
        file: PathBuf,
        #[arg(long, help = Help::Json)]
        json: bool,
    },
    #[command(about = Help::Ranking)]
    Ranking {
        #[arg(help = Help::Address)]
        address: Option<Address>,
        #[command(flatten)]
        game: GameFlag,
        #[arg(long, help = Help::Ratings)]
        ratings: bool,
        #[command(flatten)]
        password: PasswordFlag,
        #[arg(long, help = Help::Json)]
        json: bool,
        #[command(flatten)]
        who: Who,
    },
    #[command(about = Help::Register)]
    Register {
        #[arg(help = Help::Address)]
        address: Address,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        password: PasswordFlag,
    },
    #[command(about = Help::History)]
    History {
        #[arg(help = Help::Address)]
        address: Option<Address>,
        #[arg(long, help = Help::HistoryName)]
        name: Option<Name>,
        #[arg(long, help = Help::Json)]
        json: bool,
        #[command(flatten)]
        password: PasswordFlag,
    },
    #[command(about = Help::Export)]
    Export {
        #[arg(value_name = "TABLE", value_parser = sheet(), help = Help::ExportSheet)]
        sheet: Sheet,
        #[arg(help = Help::Address)]
        address: Option<Address>,
        #[command(flatten)]
        folder: FolderFlags,
        #[arg(long, value_name = "N", value_parser = whole(1..=TournamentId::MAX), help = Help::ExportNumber)]
        number: Option<TournamentId>,
        #[arg(long, value_name = "FILE", help = Help::Output)]
        output: PathBuf,
        #[arg(long, help = Help::ExportForce)]
        force: bool,
        #[command(flatten)]
        password: PasswordFlag,
    },
    #[command(about = Help::Admin)]
    Admin {
        #[arg(help = Help::Address)]
        address: Address,
        #[command(subcommand)]
        order: Order,
        #[command(flatten)]
        folder: FolderFlags,
        #[arg(long, global = true, help = Help::Json)]
        json: bool,
        // A host needs none, but a script may give it to every command.
        #[arg(long, global = true, hide = true)]
        password: Option<String>,
    },
    #[command(about = Help::ShowClass)]
    Class {
        #[arg(value_name = "FILE_OR_NAME", conflicts_with = "class", help = Help::ShowClassFile)]
        file: Option<PathBuf>,
        #[command(flatten)]
        folder: FolderFlags,
        #[arg(long, help = Help::Json)]
        json: bool,
    },
    #[command(about = Help::Cards)]
    Cards(CardsFlags),
    #[command(about = Help::Roster)]
    Roster {
        #[arg(help = Help::RosterFile)]
        file: PathBuf,
        #[arg(long, help = Help::Json)]
        json: bool,
    },
    #[command(about = Help::Lab)]
    Lab(batalha_labs::Invocation),
    #[command(about = Help::Completions)]
    Completions {
        #[arg(help = Help::Shell)]
        shell: Shell,
    },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum StarterLanguage {
    #[value(alias = "py")]
    Python,
    #[value(alias = "javascript")]
    Js,
    Java,
    #[value(alias = "c++")]
    Cpp,
}

#[derive(Debug, Default, Args)]
pub struct HostFlags {
    #[arg(long, help = Help::NoPlay)]
    pub no_play: bool,
    #[arg(id = "format", long = "tournament", value_name = "FORMAT", value_parser = tournament::format())]
    #[arg(help = Help::HostTournament)]
    pub tournament: Option<Format>,
    #[command(flatten)]
    pub plan: PlanFlags,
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
pub struct CardsFlags {
    #[command(flatten)]
    pub folder: FolderFlags,
    #[arg(long, help = Help::AcceptList)]
    pub accept_list: bool,
    #[arg(long, value_name = "FILE", help = Help::CardsOutput)]
    pub output: PathBuf,
    #[arg(long, help = Help::CardsForce)]
    pub force: bool,
}

#[derive(Debug, Args)]
pub struct BotFlags {
    #[arg(help = Help::Address)]
    pub address: Address,
    #[command(flatten)]
    pub room: RoomFlag,
    #[arg(long, default_value = "normal", help = Help::BotLevel)]
    pub level: Level,
    #[arg(long, value_name = "BOT", conflicts_with = "level", help = Help::BotRun)]
    pub run: Option<String>,
    #[arg(long, requires = "run", help = Help::NoSandbox)]
    pub no_sandbox: bool,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1..=u32::MAX), help = Help::BotGames)]
    pub games: u32,
    #[arg(long, conflicts_with_all = ["games", "code"], help = Help::BotTournament)]
    pub tournament: bool,
    #[arg(long, help = Help::BotJson)]
    pub json: bool,
    #[command(flatten)]
    pub password: PasswordFlag,
    #[command(flatten)]
    pub who: Who,
    #[command(flatten)]
    pub table: TableFlags,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Who {
    #[arg(long, help = Help::Name)]
    pub name: Option<Name>,
    #[arg(long, help = Help::Key)]
    pub key: Option<String>,
    /// A host's code for that name.
    #[arg(skip)]
    pub reseat_code: Option<String>,
    #[arg(skip)]
    pub card: Option<String>,
    /// A student's, where it is too long to be a `name`.
    #[arg(skip)]
    pub full_name: Option<String>,
}

/// `join` has more ways to say who.
#[derive(Debug, Args)]
pub struct WhoJoins {
    #[arg(long, value_parser = admin::any_name, help = Help::JoinName)]
    name: Option<String>,
    #[arg(long, help = Help::Key)]
    key: Option<String>,
    #[arg(long = "code", value_name = "CODE", requires = "name", help = Help::ReseatCode)]
    reseat_code: Option<String>,
    #[arg(long, conflicts_with_all = ["name", "key"], help = Help::JoinCard)]
    card: Option<String>,
}

impl From<WhoJoins> for Who {
    fn from(WhoJoins { name: typed, key, reseat_code, card }: WhoJoins) -> Who {
        let name = typed.as_ref().and_then(|typed| typed.parse().ok());
        Who { full_name: typed.filter(|_| name.is_none()), name, key, reseat_code, card }
    }
}

#[derive(Debug, Clone, Default, Args)]
pub struct PasswordFlag {
    #[arg(long, value_name = "WORD", help = Help::PasswordPassword)]
    password: Option<String>,
}

impl PasswordFlag {
    pub fn given(&self) -> Option<String> {
        self.password.clone().or_else(|| from_environment(PASSWORD_VARIABLE))
    }

    /// The server at `address`, with this password.
    pub fn server_at(&self, address: Address) -> KnownServer {
        KnownServer { password: self.given(), ..KnownServer::at(address) }
    }
}

fn sheet() -> impl TypedValueParser<Value = Sheet> {
    PossibleValuesParser::new(["ranking", "matches", "tournament", "tournaments", "marks"])
        .try_map(|word| serde_json::from_value(word.into()))
}
