//! The command line.

mod admin;
mod contest;
mod table;
mod tournament;

use std::path::PathBuf;

use batalha_computer::Level;
use batalha_protocol::export::Sheet;
use batalha_protocol::tournament::Format;
use batalha_protocol::{MatchId, Name, TournamentId};
use batalha_server::host::flags::{PASSWORD_VARIABLE, ServerFlags, from_environment};
use batalha_words::command_line::whole;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use crate::connection::address::Address;
use crate::connection::known_server::KnownServer;
pub use admin::Order;
pub use contest::ContestFlags;
pub use table::{GameFlag, RoomFlag, RosterFlag, TableFlags};
use tournament::PlanFlags;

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
        /// Play a bot of your own: a .py, .js, .jar or executable file, or NAME=COMMAND
        /// pt: Joga contra um bot seu: um arquivo .py, .js, .jar ou executável, ou NOME=COMANDO
        #[arg(long, value_name = "BOT", conflicts_with = "level")]
        against: Option<String>,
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
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Option<Address>,
        #[command(flatten)]
        room: RoomFlag,
        #[command(flatten)]
        who: Who,
        /// Go on from another computer, with the six digits that the host gave you
        /// pt: Continua de outro computador, com os seis dígitos que o anfitrião deu
        #[arg(long = "code", value_name = "CODE", requires = "name")]
        reseat_code: Option<String>,
        #[command(flatten)]
        password: PasswordFlag,
        #[command(flatten)]
        table: TableFlags,
    },
    /// Have the computer or your own bot play on a server, with one line of result a game
    /// pt: Põe o computador ou um bot seu para jogar em um servidor, com uma linha de resultado por partida
    Bot(BotFlags),
    /// Have every two bots play many battles, and rank them
    /// pt: Põe cada dupla de bots para jogar muitas batalhas, e os classifica
    Contest(ContestFlags),
    /// Follow a match on a server
    /// pt: Assiste a uma partida em um servidor
    Watch {
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Address,
        /// The match's number [default: a choice of those being played]
        /// pt: O número da partida [padrão: escolher entre as que estão em andamento]
        #[arg(value_name = "MATCH", value_parser = whole(0..=MatchId::MAX))]
        id: Option<MatchId>,
        /// Save it as a replay
        /// pt: Salva a partida como replay
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        /// Replace the file even if it is not an earlier replay
        /// pt: Substitui o arquivo mesmo que não seja um replay anterior
        #[arg(long, requires = "save")]
        force: bool,
        #[command(flatten)]
        password: PasswordFlag,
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
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Option<Address>,
        #[command(flatten)]
        game: GameFlag,
        /// Show the ratings in place of the points
        /// pt: Mostra o rating no lugar dos pontos
        #[arg(long)]
        ratings: bool,
        #[command(flatten)]
        password: PasswordFlag,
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
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Address,
        #[command(flatten)]
        who: Who,
        #[command(flatten)]
        password: PasswordFlag,
    },
    /// Show a server's finished matches, or with no address those of `solo` and `local`
    /// pt: Mostra as partidas encerradas de um servidor ou, sem endereço, as de `solo` e `local`
    History {
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Option<Address>,
        /// Only this player's
        /// pt: Só as deste jogador
        #[arg(long)]
        name: Option<Name>,
        /// Give it as JSON
        /// pt: Responde em JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        password: PasswordFlag,
    },
    /// Save a server's results as CSV, for a spreadsheet
    /// pt: Salva os resultados de um servidor em CSV, para uma planilha
    Export {
        /// What to save
        /// pt: O que salvar
        #[arg(value_name = "TABLE pt: TABELA", value_parser = sheet())]
        sheet: Sheet,
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Option<Address>,
        /// Read a server's data folder, whether or not it runs [default: the one that `host` uses]
        /// pt: Lê a pasta de dados de um servidor, ligado ou não [padrão: a que `host` usa]
        #[arg(long, value_name = "DIR", conflicts_with = "address")]
        data: Option<PathBuf>,
        /// Which tournament, counting from the server's first [default: the latest to begin]
        /// pt: Qual torneio, contando a partir do primeiro do servidor [padrão: o último que começou]
        #[arg(long, value_name = "N", value_parser = whole(1..=TournamentId::MAX))]
        number: Option<TournamentId>,
        /// The file to write
        /// pt: O arquivo a gravar
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// Replace the file even if it is not an earlier export of this table
        /// pt: Substitui o arquivo mesmo que não seja uma exportação anterior desta tabela
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        password: PasswordFlag,
    },
    /// Give a server an order, as its host
    /// pt: Dá uma ordem a um servidor, como anfitrião
    Admin {
        /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
        /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
        address: Address,
        #[command(subcommand)]
        order: Order,
        /// The data folder that has the host key, unless BATALHA_HOST_KEY does [default: the one that `host` uses]
        /// pt: A pasta de dados com a chave do anfitrião, se não está em BATALHA_HOST_KEY [padrão: a que `host` usa]
        #[arg(long, value_name = "DIR", global = true)]
        data: Option<PathBuf>,
        /// Give it as JSON
        /// pt: Responde em JSON
        #[arg(long, global = true)]
        json: bool,
        // A host needs none, but a script may give it to every command.
        #[arg(long, global = true, hide = true)]
        password: Option<String>,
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
    /// Show the address, who is here, the matches, the ranking and the orders, instead of playing
    /// pt: Em vez de jogar, mostra o endereço, quem está aqui, as partidas, o ranking e as ordens
    #[arg(long)]
    pub no_play: bool,
    /// Open a tournament for entries
    /// pt: Abre as inscrições de um torneio
    #[arg(id = "format", long = "tournament", value_name = "FORMAT pt: FORMATO", value_parser = tournament::format())]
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
pub struct BotFlags {
    /// A host name or IP, then any :PORT, then any #FINGERPRINT to insist on
    /// pt: Um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital
    pub address: Address,
    #[command(flatten)]
    pub room: RoomFlag,
    /// How well it plays
    /// pt: O nível do computador
    #[arg(long, default_value = "normal")]
    pub level: Level,
    /// Have a bot of your own play: a .py, .js, .jar or executable file, or NAME=COMMAND
    /// pt: Põe um bot seu para jogar: um arquivo .py, .js, .jar ou executável, ou NOME=COMANDO
    #[arg(long, value_name = "BOT", conflicts_with = "level")]
    pub run: Option<String>,
    /// How many games to play
    /// pt: Quantas partidas jogar
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1..=u32::MAX))]
    pub games: u32,
    /// Enter the server's tournament, and play it to the end
    /// pt: Entra no torneio do servidor, e joga até o fim
    #[arg(long, conflicts_with_all = ["games", "code"])]
    pub tournament: bool,
    /// Give each result as JSON
    /// pt: Dá cada resultado em JSON
    #[arg(long)]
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
    /// The name to play under
    /// pt: O seu nome no jogo
    #[arg(long)]
    pub name: Option<Name>,
    /// The key of a name that was registered from another machine
    /// pt: A chave de um nome registrado em outra máquina
    #[arg(long)]
    pub key: Option<String>,
    /// A host's code for that name.
    #[arg(skip)]
    pub reseat_code: Option<String>,
}

#[derive(Debug, Clone, Default, Args)]
pub struct PasswordFlag {
    /// The server's password [default: BATALHA_PASSWORD, or it is asked for]
    /// pt: A senha do servidor [padrão: BATALHA_PASSWORD, ou ela é pedida]
    #[arg(long, value_name = "WORD pt: SENHA")]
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
    PossibleValuesParser::new(["ranking", "matches", "tournament"])
        .try_map(|word| serde_json::from_value(word.into()))
}
