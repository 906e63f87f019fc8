//! Keeping somebody else's program from the user's files, the network and other processes.
#![allow(dead_code)]

use serde::Serialize;

use crate::failure::Failure;
use crate::text::{Entry, Lang, SandboxText};

/// How far programs are confined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sandbox {
    Full,
    None,
}

impl Sandbox {
    pub fn choose(_programs: usize, _no_sandbox: bool, _lang: Lang) -> Result<Sandbox, Failure> {
        Ok(Sandbox::None)
    }
}

impl Entry for Sandbox {
    fn translate(self, lang: Lang) -> String {
        lang.text(match self {
            Sandbox::Full => SandboxText::Confined,
            Sandbox::None => SandboxText::NotConfined,
        })
    }
}
