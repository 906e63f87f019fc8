//! The command line.

mod table;

use std::path::PathBuf;

use batalha_computer::Level;
use batalha_protocol::{MatchId, Name};
use batalha_server::flags::ServerFlags;
use batalha_words::command_line::whole;
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use crate::address::Address;
pub use table::{GameFlag, RoomFlag, RosterFlag, TableFlags};

/// Pokémon battles and the board game GLORI, in the terminal. With no command, it opens a menu.
/// pt: Batalhas Pokémon e o jogo de tabuleiro GLORI, no terminal. Sem um comando, abre um menu.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print lines and read lines (automatic when input or output is not a terminal)
    /// pt: Escreve e lê linha a linha (automático quando a entrada ou a saída não é um terminal)
    #[arg(long, global = true, display_order = 100)]
    pub plain: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play against the computer
    /// pt: Joga contra o computador
    Solo {
        /// How well the computer plays [default: normal, or your choice on the full screen]
        /// pt: O nível do computador [padrão: normal, ou a sua escolha na tela cheia]
        #[arg(long)]
        level: Option<Level>,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Play with everyone at this terminal
    /// pt: Joga com todos neste terminal
    Local {
        /// The players' names, by seat
        /// pt: Os nomes dos jogadores, na ordem dos lugares
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        names: Vec<Name>,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Start a server for the local network, and play on it
    /// pt: Cria um servidor na rede local e joga nele
    Host(Box<HostFlags>),
    /// Play on a server; with no address, look for one
    /// pt: Joga em um servidor; sem endereço, procura um
    Join {
        /// A host name or IP, with or without a port
        /// pt: Um nome de máquina ou IP, com ou sem porta
        address: Option<Address>,
        #[command(flatten)]
        room: RoomFlag,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Have the computer play on a server, with one line of result a game
    /// pt: Põe o computador para jogar em um servidor, com uma linha de resultado por partida
    Bot(BotFlags),
    /// Follow a match on a server
    /// pt: Assiste a uma partida em um servidor
    Watch {
        /// A host name or IP, with or without a port
        /// pt: Um nome de máquina ou IP, com ou sem porta
        address: Address,
        /// The match's number [default: a choice of those being played]
        /// pt: O número da partida [padrão: escolher entre as que estão em andamento]
        #[arg(value_name = "MATCH", value_parser = whole(0..=MatchId::MAX))]
        id: Option<MatchId>,
        /// Save it as a replay
        /// pt: Salva a partida como replay
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        who: Who,
    },
    /// Step through a saved match, checking it against the rules
    /// pt: Revê uma partida salva passo a passo, conferindo as regras
    Replay {
        /// A saved replay
        /// pt: Um replay salvo
        file: PathBuf,
    },
    /// Estimate what each decision and each roll of a saved battle was worth
    /// pt: Estima quanto valeu cada decisão e cada sorteio de uma batalha salva
    Analyze {
        /// A saved replay
        /// pt: Um replay salvo
        file: PathBuf,
        /// Give it as JSON
        /// pt: Responde em JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a server's ranking, or with no address that of `solo` and `local`
    /// pt: Mostra o ranking de um servidor ou, sem endereço, o de `solo` e `local`
    Ranking {
        /// A host name or IP, with or without a port
        /// pt: Um nome de máquina ou IP, com ou sem porta
        address: Option<Address>,
        #[command(flatten)]
        game: GameFlag,
        /// Give it as JSON
        /// pt: Responde em JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        who: Who,
    },
    /// Reserve your name on a server
    /// pt: Reserva o seu nome em um servidor
    Register {
        /// A host name or IP, with or without a port
        /// pt: Um nome de máquina ou IP, com ou sem porta
        address: Address,
        #[command(flatten)]
        who: Who,
    },
    /// Show what a roster file loads as, or all its faults
    /// pt: Mostra como uma lista de Pokémon é lida, ou todos os erros dela
    Roster {
        /// A table of species, saved from a spreadsheet
        /// pt: Uma tabela de espécies, salva de uma planilha
        file: PathBuf,
        /// Give it as JSON
        /// pt: Responde em JSON
        #[arg(long)]
        json: bool,
    },
    /// Five small record-keeping tools; with no command, each opens a menu
    /// pt: Cinco pequenos programas de cadastro; sem um comando, cada um abre um menu
    Lab(batalha_labs::Invocation),
    /// Print the completion script for a shell
    /// pt: Mostra o script de autocompletar de um shell
    Completions {
        /// The shell that you use
        /// pt: O shell que você usa
        shell: Shell,
    },
}

#[derive(Debug, Default, Args)]
pub struct HostFlags {
    /// Show the address, who is waiting, the matches and the ranking, instead of playing
    /// pt: Em vez de jogar, mostra o endereço, quem espera, as partidas e o ranking
    #[arg(long)]
    pub no_play: bool,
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
    /// pt: Um nome de máquina ou IP, com ou sem porta
    pub address: Address,
    #[command(flatten)]
    pub room: RoomFlag,
    /// How well it plays
    /// pt: O nível do computador
    #[arg(long, default_value = "normal")]
    pub level: Level,
    /// How many games to play
    /// pt: Quantas partidas jogar
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1..=u32::MAX))]
    pub games: u32,
    /// Give each result as JSON
    /// pt: Dá cada resultado em JSON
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
    /// pt: O seu nome no jogo
    #[arg(long)]
    pub name: Option<Name>,
    /// The key of a name that was registered from another machine
    /// pt: A chave de um nome registrado em outra máquina
    #[arg(long)]
    pub key: Option<String>,
}
