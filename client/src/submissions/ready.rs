//! The steps from a bot that was found to one that can play, and the reason if one of them fails.

use std::path::Path;
use std::sync::Arc;

use batalha_words::Sentence;
use tempfile::TempDir;

use super::build::Recipe;
use super::find::word::Word;
use super::find::{Kind, MOST_MODULE_BYTES};
use super::fingerprint;
use crate::bots::{Brain, Fault, Program};
use crate::sandbox::Sandbox;
use crate::text::{Lang, SubmissionText, last_lines};

/// Of what a bot printed.
const LAST_LINES: usize = 8;

/// All but compiled.
pub struct Unpacked {
    pub brain: Brain,
    pub fingerprint: String,
    to_compile: Option<(Arc<TempDir>, Recipe)>,
    /// Whether it is a file that was named by itself.
    is_alone: bool,
}

impl Unpacked {
    pub fn new(
        kind: Kind,
        words: &[Word],
        out: Option<&Path>,
        sandbox: Sandbox,
    ) -> Result<Unpacked, Sentence> {
        let as_it_is =
            |brain, fingerprint| Unpacked { brain, fingerprint, to_compile: None, is_alone: false };
        let (files, named) = match kind {
            Kind::Computer(level) => {
                return Ok(as_it_is(Brain::Computer(level), fingerprint::of_computer(level)));
            }
            Kind::Command(line) => {
                let fingerprint = fingerprint::of_command(&line, words, out);
                return Ok(as_it_is(Brain::Piped(Program::typed(line, sandbox)), fingerprint));
            }
            Kind::Submission(files, named) => (files?, named),
        };
        let (folder, files) = files.write()?;
        let fingerprint = fingerprint::of_submission(folder.path(), &files, named.as_deref());
        let recipe = Recipe::of(folder.path(), &files, named.as_deref())?;
        let folder = Arc::new(folder);
        let brain = Brain::Piped(Program::copy_of(folder.clone(), recipe.run.clone(), sandbox));
        Ok(Unpacked { brain, fingerprint, to_compile: Some((folder, recipe)), is_alone: named.is_some() })
    }

    pub async fn compile(&self, sandbox: Sandbox) -> Result<(), Sentence> {
        let Some((folder, recipe)) = &self.to_compile else { return Ok(()) };
        recipe.compile(folder.path(), sandbox).await
    }

    /// Why it is left out for this `fault` at its first request.
    pub fn reason(&self, fault: &Fault, lang: Lang) -> String {
        const MISSING: [&str; 4] = ["FileNotFound", "ModuleNotFound", "Cannot find module", "ENOENT"];
        let mut words = lang.text(SubmissionText::FirstRequest(&fault.in_words(lang)));
        if self.is_alone && MISSING.iter().any(|sign| fault.output.contains(sign)) {
            words = format!("{words} {}", lang.text(SubmissionText::NeedsAFolder(MOST_MODULE_BYTES >> 20)));
        }
        // Node and Java follow an error with many lines that say nothing of the bot's own code.
        let is_noise = |line: &str| {
            line.trim().is_empty() || line.contains("node:internal") || line.contains("at java.base/")
        };
        let output: Vec<&str> = fault.output.lines().filter(|line| !is_noise(line)).collect();
        let output = output.join("\n");
        let lines =
            [&*words].into_iter().chain(last_lines(&output, LAST_LINES)).chain(fault.answer.as_deref());
        lines.collect::<Vec<_>>().join("\n")
    }
}
