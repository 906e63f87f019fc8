//! What follows `batalha admin ADDRESS`.

use batalha_protocol::hosting::{HostOrder, SettingsChange};
use batalha_protocol::tournament::Format;
use batalha_protocol::{MatchId, Name};
use batalha_words::command_line::whole;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::table::TableFlags;
use super::tournament::{self, PlanFlags};
use crate::failure::Failure;
use crate::text::Lang;

#[derive(Debug, Subcommand)]
pub enum Order {
    /// Show who is there, and what each is doing
    /// pt: Mostra quem está no servidor, e o que cada um faz
    Players,
    /// Remove a player, who loses any match and may come back
    /// pt: Expulsa um jogador, que perde a partida e pode voltar
    Kick(Whom),
    /// Keep a name out, and leave it out of every list
    /// pt: Barra um nome, e o tira de todas as listas
    Ban {
        #[command(flatten)]
        whom: Whom,
        /// Also make all its matches count for nobody
        /// pt: Também anula todas as partidas dele
        #[arg(long)]
        void: bool,
    },
    /// Undo a ban
    /// pt: Desfaz um banimento
    Pardon(Whom),
    /// Refuse a player's chat and challenges
    /// pt: Silencia a conversa e os desafios de um jogador
    Mute {
        #[command(flatten)]
        whom: Whom,
        /// With off, they may talk again
        /// pt: Com off, o jogador volta a poder falar
        #[arg(value_name = "on|off", default_value = "on", value_parser = on_or_off(), action = clap::ArgAction::Set)]
        on: bool,
    },
    /// Turn chat, the lock against newcomers or the pause of all clocks on or off
    /// pt: Liga ou desliga a conversa, a tranca para quem chega ou a pausa dos relógios
    #[command(arg_required_else_help = true)]
    Settings {
        /// Whether anyone may chat
        /// pt: Se a conversa é permitida
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        chat: Option<bool>,
        /// Whether only those who are there now may come in
        /// pt: Se só entra quem está no servidor agora
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        locked: Option<bool>,
        /// Whether every clock stands still
        /// pt: Se todos os relógios ficam parados
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        paused: Option<bool>,
    },
    /// Set the server's password, which is typed unseen or read from a pipe
    /// pt: Define a senha do servidor, digitada às ocultas ou lida de um pipe
    Password {
        /// Let everyone in with no password
        /// pt: Deixa todos entrarem sem senha
        #[arg(long)]
        remove: bool,
    },
    /// Show everyone a notice
    /// pt: Mostra um aviso a todos
    Announce {
        /// Up to 280 characters
        /// pt: Até 280 caracteres
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Make a match count for nobody
    /// pt: Anula uma partida
    Void {
        /// The match's number
        /// pt: O número da partida
        #[arg(value_name = "MATCH", value_parser = whole(0..=MatchId::MAX))]
        id: MatchId,
    },
    /// Give a code with which a player goes on from another computer
    /// pt: Dá um código com que um jogador continua em outro computador
    Reseat(Whom),
    /// Open a tournament for entries
    /// pt: Abre as inscrições de um torneio
    #[command(alias = "open_tournament")]
    OpenTournament {
        /// Who meets whom
        /// pt: Quem enfrenta quem
        #[arg(value_name = "FORMAT pt: FORMATO", value_parser = tournament::format())]
        format: Format,
        #[command(flatten)]
        plan: PlanFlags,
        #[command(flatten)]
        table: Box<TableFlags>,
    },
    /// Start the tournament's first round, end a break, or stop waiting for a room that is offline
    /// pt: Começa a primeira rodada do torneio, encerra um intervalo, ou deixa de esperar uma sala sem conexão
    #[command(alias = "next_round")]
    NextRound,
    /// Go on with a tournament that waits for the host, after the server was off for an hour
    /// pt: Continua um torneio que espera o anfitrião, depois de uma hora com o servidor desligado
    #[command(alias = "resume_tournament")]
    ResumeTournament,
    /// Void the tournament's battles under way, and finish it as it stands
    /// pt: Anula as batalhas em andamento do torneio, e o encerra como está
    #[command(alias = "close_tournament")]
    CloseTournament,
    /// Show how the tournament stands
    /// pt: Mostra como está o torneio
    Tournament,
    /// Open the host's page in a browser, and print its link, which holds the host key
    /// pt: Abre a página do anfitrião no navegador e mostra o link dela, que contém a chave
    Page,
}

#[derive(Debug, Args)]
pub struct Whom {
    /// The player's name
    /// pt: O nome do jogador
    name: Name,
}

impl Order {
    /// Gives `None` for those that are questions, and for a password that has yet to be typed.
    pub fn for_the_server(&self, lang: Lang) -> Result<Option<HostOrder>, Failure> {
        Ok(Some(match self {
            Order::Players | Order::Tournament | Order::Page | Order::Password { remove: false } => {
                return Ok(None);
            }
            Order::Password { remove: true } => HostOrder::SetPassword { password: None },
            Order::Kick(Whom { name }) => HostOrder::Kick { name: name.to_string() },
            Order::Ban { whom, void } => {
                HostOrder::Ban { name: whom.name.to_string(), void: void.then_some(true) }
            }
            Order::Pardon(Whom { name }) => HostOrder::Pardon { name: name.to_string() },
            Order::Mute { whom, on } => HostOrder::Mute { name: whom.name.to_string(), on: *on },
            Order::Settings { chat, locked, paused } => {
                let mut change = SettingsChange::default();
                (change.chat, change.locked, change.paused) = (*chat, *locked, *paused);
                HostOrder::Settings(change)
            }
            Order::Announce { text } => HostOrder::Announce { text: text.join(" ") },
            Order::Void { id } => HostOrder::Void { id: *id },
            Order::Reseat(Whom { name }) => HostOrder::Reseat { name: name.to_string() },
            Order::OpenTournament { format, plan, table } => {
                table.join_elsewhere(&Default::default())?;
                HostOrder::OpenTournament(plan.plan(lang, *format, table)?.order())
            }
            Order::NextRound => HostOrder::NextRound,
            Order::ResumeTournament => HostOrder::ResumeTournament,
            Order::CloseTournament => HostOrder::CloseTournament,
        }))
    }
}

fn on_or_off() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off", "true", "false"]).map(|word| word == "on" || word == "true")
}
