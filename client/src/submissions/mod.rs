//! From what a class handed in to bots that are ready to play.

#![allow(dead_code)]

use std::path::PathBuf;

use batalha_server::class::Student;

use crate::bots::{BotSpec, LeftOut};
use crate::contest::Rules;
use crate::failure::Failure;
use crate::text::Lang;

pub struct Options {
    pub class: Option<Vec<Student>>,
    pub no_sandbox: bool,
    /// How many are built and tried at once.
    pub jobs: usize,
    /// Where the results go, which is no part of any bot.
    pub out: Option<PathBuf>,
}

pub struct Field {
    pub bots: Vec<BotSpec>,
    pub left_out: Vec<LeftOut>,
    pub class: Option<Vec<Student>>,
    pub sandbox: crate::sandbox::Sandbox,
}

pub async fn gather(words: &[String], options: &Options, _: &Rules, lang: Lang) -> Result<Field, Failure> {
    Ok(Field {
        bots: BotSpec::all(words, lang)?,
        left_out: Vec::new(),
        class: options.class.clone(),
        sandbox: crate::sandbox::Sandbox::None,
    })
}
