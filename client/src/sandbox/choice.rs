//! Whether programs may run here, and how far they are then confined.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use crate::failure::Failure;
use crate::text::{Entry, Lang, SandboxText};

/// How far programs are confined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Sandbox {
    Full,
    /// Files, the network and signals, but not a bot's memory and processes as a whole.
    Partial,
    None,
}

impl Sandbox {
    /// Where the system cannot confine, one program is taken to be the user's own. More need the user's word.
    pub fn choose(programs: usize, no_sandbox: bool, lang: Lang) -> Result<Sandbox, Failure> {
        let best = if no_sandbox { Sandbox::None } else { Sandbox::best() };
        if best != Sandbox::None || no_sandbox || programs <= 1 {
            return Ok(best);
        }
        let cause = lang.text(match std::env::consts::OS {
            "linux" => SandboxText::NeedsLandlock,
            "macos" => SandboxText::NeedsSandboxExec,
            _ => SandboxText::NeedsAnotherSystem,
        });
        let danger = format!("{} {cause}", lang.text(SandboxText::CannotConfine(programs)));
        if says_yes(&format!("{danger}\n{} ", lang.text(SandboxText::RunAnyway))) {
            return Ok(Sandbox::None);
        }
        Err(Failure::Explained(format!("{danger} {}", lang.text(SandboxText::OrNoSandbox))))
    }

    fn best() -> Sandbox {
        #[cfg(unix)]
        if super::system::can_confine() {
            return if super::warden::sees_processes() { Sandbox::Full } else { Sandbox::Partial };
        }
        Sandbox::None
    }
}

impl Entry for Sandbox {
    fn translate(self, lang: Lang) -> String {
        lang.text(match self {
            Sandbox::Full => SandboxText::Confined,
            Sandbox::Partial => SandboxText::PartlyConfined,
            Sandbox::None => SandboxText::NotConfined,
        })
    }
}

/// Only a person at the terminal can.
fn says_yes(question: &str) -> bool {
    let mut answer = String::new();
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && write!(io::stderr(), "{question}").and_then(|()| io::stdin().read_line(&mut answer)).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "s" | "sim" | "y" | "yes")
}
