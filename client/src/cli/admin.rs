//! What follows `batalha admin ADDRESS`.

use batalha_protocol::hosting::{HostOrder, SettingsChange};
use batalha_protocol::tournament::Format;
use batalha_protocol::{MatchId, Name};
use batalha_words::Help;
use batalha_words::command_line::whole;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::table::TableFlags;
use super::tournament::{self, PlanFlags};
use crate::failure::Failure;
use crate::text::Lang;

#[derive(Debug, Subcommand)]
pub enum Order {
    #[command(about = Help::Players)]
    Players,
    #[command(about = Help::Kick)]
    Kick(Whom),
    #[command(about = Help::Ban)]
    Ban {
        #[command(flatten)]
        whom: Whom,
        #[arg(long, help = Help::BanVoid)]
        void: bool,
    },
    #[command(about = Help::Pardon)]
    Pardon(Whom),
    #[command(about = Help::Mute)]
    Mute {
        #[command(flatten)]
        whom: Whom,
        #[arg(value_name = "on|off", default_value = "on", value_parser = on_or_off(), action = clap::ArgAction::Set)]
        #[arg(help = Help::MuteOn)]
        on: bool,
    },
    #[command(arg_required_else_help = true, about = Help::Settings)]
    Settings {
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        #[arg(help = Help::Chat)]
        chat: Option<bool>,
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        #[arg(help = Help::Locked)]
        locked: Option<bool>,
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        #[arg(help = Help::Paused)]
        paused: Option<bool>,
    },
    #[command(about = Help::Password)]
    Password {
        #[arg(long, help = Help::PasswordRemove)]
        remove: bool,
    },
    #[command(about = Help::Announce)]
    Announce {
        #[arg(required = true, help = Help::AnnounceText)]
        text: Vec<String>,
    },
    #[command(about = Help::Void)]
    Void {
        #[arg(value_name = "MATCH", value_parser = whole(0..=MatchId::MAX), help = Help::VoidId)]
        id: MatchId,
    },
    #[command(about = Help::Reseat)]
    Reseat(Whom),
    #[command(alias = "open_tournament", about = Help::HostTournament)]
    OpenTournament {
        #[arg(value_name = "FORMAT", value_parser = tournament::format(), help = Help::Format)]
        format: Format,
        #[command(flatten)]
        plan: PlanFlags,
        #[command(flatten)]
        table: Box<TableFlags>,
    },
    #[command(alias = "next_round", about = Help::NextRound)]
    NextRound,
    #[command(alias = "resume_tournament", about = Help::ResumeTournament)]
    ResumeTournament,
    #[command(alias = "close_tournament", about = Help::CloseTournament)]
    CloseTournament,
    #[command(about = Help::Tournament)]
    Tournament,
    #[command(about = Help::Page)]
    Page,
}

#[derive(Debug, Args)]
pub struct Whom {
    #[arg(help = Help::WhomName)]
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
            Order::Settings { chat, locked, paused } => HostOrder::Settings(SettingsChange {
                chat: *chat,
                locked: *locked,
                paused: *paused,
                ..SettingsChange::default()
            }),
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
