//! What is wrong with a command line, in one sentence.

use std::error::Error;
use std::net::AddrParseError;

use batalha_protocol::BadText;
use clap::error::{ContextKind, ErrorKind};

use crate::help;
use crate::lang::Lang;

catalogue! {
    pub enum Complaint<'a>;

    UnknownArgument(typed: &'a str) => "argumento inesperado '{typed}'", "unexpected argument '{typed}'";
    UnknownCommand(typed: &'a str) => "o comando '{typed}' não existe", "there is no command '{typed}'";
    NoCommand => "falta o comando", "a command is needed";
    Missing(arguments: &'a str) => "falta informar {arguments}", "{arguments} must be given";
    NoValue(argument: &'a str) => "falta o valor de '{argument}'", "'{argument}' needs a value";
    BadValue(typed: &'a str, argument: &'a str) =>
        "valor inválido '{typed}' para '{argument}'", "invalid value '{typed}' for '{argument}'";
    Twice(argument: &'a str) => "'{argument}' só pode vir uma vez", "'{argument}' can be given only once";
    Conflict(one: &'a str, other: &'a str) =>
        "'{one}' não pode ser usado com '{other}'", "'{one}' cannot be used with '{other}'";
    NotUtf8 =>
        "um argumento não está em UTF-8; configure o terminal para UTF-8",
        "an argument is not UTF-8; set the terminal to UTF-8";
    Unclear => "os argumentos não fazem sentido juntos", "the arguments make no sense together";

    Choices(values: &'a str) => "escolha entre {values}", "choose among {values}";
    Suggestion(meant: &'a str) => "você quis dizer {meant}?", "did you mean {meant}?";
    NotAnIp => "dê um IP, como 127.0.0.1", "give an IP, such as 127.0.0.1";
    NotWhole(least: &'a str, most: &'a str) =>
        "dê um número inteiro de {least} a {most}", "give a whole number from {least} to {most}";
    SeeHelp => "veja --help", "see --help";
}

pub fn explain(error: &clap::Error, lang: Lang) -> String {
    let detail = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, typed) = (detail(ContextKind::InvalidArg), detail(ContextKind::InvalidValue));
    let (command, prior) = (detail(ContextKind::InvalidSubcommand), detail(ContextKind::PriorArg));
    let mut parts = vec![lang.text(match error.kind() {
        ErrorKind::UnknownArgument => Complaint::UnknownArgument(&argument),
        ErrorKind::InvalidSubcommand => Complaint::UnknownCommand(&command),
        ErrorKind::MissingSubcommand => Complaint::NoCommand,
        ErrorKind::MissingRequiredArgument => Complaint::Missing(&argument),
        ErrorKind::InvalidValue if typed.is_empty() => Complaint::NoValue(&argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            Complaint::BadValue(&typed, &argument)
        }
        ErrorKind::ArgumentConflict if prior == argument => Complaint::Twice(&argument),
        ErrorKind::ArgumentConflict => Complaint::Conflict(&argument, &prior),
        ErrorKind::InvalidUtf8 => Complaint::NotUtf8,
        _ => Complaint::Unclear,
    })];
    parts.extend(error.source().and_then(|cause| cause_in(lang, cause)));
    let (choices, meant) = (
        detail(ContextKind::ValidValue),
        detail(ContextKind::SuggestedArg) + &detail(ContextKind::SuggestedSubcommand),
    );
    if !choices.is_empty() {
        parts.push(lang.text(Complaint::Choices(&choices)));
    }
    if !meant.is_empty() {
        parts.push(lang.text(Complaint::Suggestion(&meant)));
    }
    format!("{} ({})", parts.join(": "), lang.text(Complaint::SeeHelp))
}

fn cause_in(lang: Lang, cause: &(dyn Error + 'static)) -> Option<String> {
    if let Some(&fault) = cause.downcast_ref::<BadText>() {
        Some(lang.text(fault))
    } else if cause.is::<AddrParseError>() {
        Some(lang.text(Complaint::NotAnIp))
    } else {
        help::half(&cause.to_string(), lang)
    }
}
