//! What follows `batalha admin ADDRESS`.

use batalha_protocol::hosting::{HostOrder, SettingsChange};
use batalha_protocol::tournament::Format;
use batalha_protocol::{BadText, MatchId, Name, TournamentId, check_chat};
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
    #[command(about = Help::AdminStatus)]
    Status,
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
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        #[arg(help = Help::AdminRollCall)]
        roll_call: Option<bool>,
        #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = on_or_off())]
        #[arg(help = Help::AdminGuests)]
        guests: Option<bool>,
    },
    #[command(about = Help::Password)]
    Password {
        #[arg(long, help = Help::PasswordRemove)]
        remove: bool,
    },
    #[command(about = Help::AdminInvitation)]
    Invitation,
    #[command(alias = "new_invitation", about = Help::AdminNewInvitation)]
    NewInvitation,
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
    #[command(about = Help::AdminAsking)]
    Asking,
    #[command(alias = "let_in", about = Help::AdminLetIn)]
    LetIn(Request),
    #[command(alias = "turn_away", about = Help::AdminTurnAway)]
    TurnAway(Request),
    #[command(about = Help::AdminRename)]
    Rename {
        #[command(flatten)]
        whom: Whom,
        #[arg(value_name = "NEW_NAME", help = Help::AdminNewName)]
        to: Name,
    },
    #[command(about = Help::AdminMerge)]
    Merge {
        #[command(flatten)]
        whom: Whom,
        #[arg(value_name = "OTHER_NAME", value_parser = any_name, help = Help::AdminMergeInto)]
        into: String,
    },
    #[command(about = Help::AdminForget)]
    Forget(Whom),
    #[command(about = Help::AdminRoll)]
    Class,
    #[command(alias = "new_card", about = Help::AdminNewCard)]
    NewCard(Whom),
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
    Tournament {
        #[arg(value_name = "N", value_parser = whole(1..=TournamentId::MAX), help = Help::AdminWhichTournament)]
        number: Option<TournamentId>,
    },
    #[command(about = Help::AdminTournaments)]
    Tournaments,
    #[command(about = Help::Page)]
    Page,
}

#[derive(Debug, Args)]
pub struct Whom {
    #[arg(value_parser = any_name, help = Help::WhomName)]
    name: String,
}

#[derive(Debug, Args)]
pub struct Request {
    #[arg(value_name = "N", value_parser = whole(0..=u16::MAX), help = Help::AdminAskersNumber)]
    number: u16,
}

impl Order {
    /// Gives `None` for those that are questions, and for a password that has yet to be typed.
    pub fn for_the_server(&self, lang: Lang) -> Result<Option<HostOrder>, Failure> {
        Ok(Some(match self {
            Order::Players
            | Order::Status
            | Order::Asking
            | Order::Tournament { .. }
            | Order::Page
            | Order::Password { remove: false } => {
                return Ok(None);
            }
            Order::Password { remove: true } => HostOrder::SetPassword { password: None },
            Order::Kick(Whom { name }) => HostOrder::Kick { name: name.to_string() },
            Order::Ban { whom, void } => {
                HostOrder::Ban { name: whom.name.to_string(), void: void.then_some(true) }
            }
            Order::Pardon(Whom { name }) => HostOrder::Pardon { name: name.to_string() },
            Order::Mute { whom, on } => HostOrder::Mute { name: whom.name.to_string(), on: *on },
            &Order::Settings { chat, locked, paused, roll_call, guests } => {
                HostOrder::Settings(SettingsChange { chat, locked, paused, roll_call, guests })
            }
            Order::Announce { text } => HostOrder::Announce { text: text.join(" ") },
            Order::Void { id } => HostOrder::Void { id: *id },
            Order::Reseat(Whom { name }) => HostOrder::Reseat { name: name.to_string() },
            Order::LetIn(Request { number }) => HostOrder::LetIn { number: *number },
            Order::TurnAway(Request { number }) => HostOrder::TurnAway { number: *number },
            Order::Rename { whom, to } => HostOrder::Rename { name: whom.name.clone(), to: to.to_string() },
            Order::Merge { whom, into } => HostOrder::Merge { name: whom.name.clone(), into: into.clone() },
            Order::Forget(Whom { name }) => HostOrder::Forget { name: name.clone() },
            Order::Invitation => HostOrder::Invitation,
            Order::NewInvitation => HostOrder::NewInvitation,
            Order::Class => HostOrder::Class,
            Order::NewCard(Whom { name }) => HostOrder::NewCard { name: name.clone() },
            Order::Tournaments => HostOrder::Tournaments,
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

/// A name to play under, or a student's full name, which may be longer.
pub fn any_name(typed: &str) -> Result<String, BadText> {
    match typed.parse::<Name>() {
        Err(BadText::TooLong(_)) => check_chat(typed).map(|()| typed.trim().to_owned()),
        name => name.map(|name| name.to_string()),
    }
}

fn on_or_off() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off", "true", "false"]).map(|word| word == "on" || word == "true")
}
