//! What is wrong with a command line, in one sentence.

use std::error::Error;
use std::net::AddrParseError;

use batalha_protocol::{BadText, invitation};
use clap::error::{ContextKind, ErrorKind};

use crate::lang::{Lang, Sentence};
use crate::text::Complaint;

pub fn explain(error: &clap::Error, lang: Lang) -> String {
    let detail = |kind| match error.get(kind).map(ToString::to_string).unwrap_or_default() {
        // It holds a secret.
        typed if invitation::is_meant(&typed) => format!("{}...", invitation::PREFIX),
        typed => typed,
    };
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
        cause.downcast_ref::<Sentence>().map(|sentence| lang.text(sentence))
    }
}
