//! The labs' menus, which ask for each value in turn. No lock is held while they wait.

pub mod offers;

use std::collections::HashMap;
use std::path::Path;

use batalha_words::{LabText as Text, Lang};

use crate::args::Args;
use crate::cli::{Invocation, clear_leftovers, labs};
use crate::command::{Command, Lab};
use crate::param::{Param, Shape};
use offers::OfferList;

/// The screen that a menu talks through.
#[allow(async_fn_in_trait, reason = "it is used on one thread")]
pub trait Dialogue {
    /// Why the menu has to end early, such as that the input has ended.
    type Stop;

    /// The index of the item chosen, or `None` for item 0, whose label is `zero`.
    async fn choose(
        &mut self,
        title: String,
        items: Vec<String>,
        zero: String,
    ) -> Result<Option<usize>, Self::Stop>;
    /// Shows `offers` and reads a line. Gives `None` if the person went back.
    async fn ask(&mut self, question: String, offers: &[String]) -> Result<Option<String>, Self::Stop>;
    async fn show(&mut self, title: String, lines: Vec<String>) -> Result<(), Self::Stop>;
    fn say(&mut self, line: String);
    /// Whether a person is typing. A script is asked for no confirmation.
    fn is_interactive(&self) -> bool;
    /// Whether values are picked from a menu, rather than typed under a list.
    fn has_cursor(&self) -> bool;
}

/// Opens the menu of the lab that `invocation` names, or else of all five.
pub async fn run_menu<D: Dialogue>(
    dialogue: &mut D,
    invocation: &Invocation,
    folder: &Path,
    lang: Lang,
) -> Result<(), D::Stop> {
    clear_leftovers(folder);
    let mut menu = Menu { dialogue, folder, lang };
    if let Some((lab, _)) = invocation.lab() {
        return menu.run_lab(&lab).await;
    }
    let labs = labs();
    let titles: Vec<_> = labs.iter().map(|lab| lang.text(lab.title)).collect();
    while let Some(index) = menu.choose(Text::Labs, titles.clone()).await? {
        menu.run_lab(&labs[index]).await?;
    }
    Ok(())
}

struct Menu<'a, D> {
    dialogue: &'a mut D,
    folder: &'a Path,
    lang: Lang,
}

impl<D: Dialogue> Menu<'_, D> {
    async fn run_lab(&mut self, lab: &Lab) -> Result<(), D::Stop> {
        let items: Vec<_> = lab.commands.iter().map(|command| self.lang.text(command.about)).collect();
        while let Some(index) = self.choose(lab.title, items.clone()).await? {
            self.run_command(lab, &lab.commands[index]).await?;
        }
        Ok(())
    }

    async fn run_command(&mut self, lab: &Lab, command: &Command) -> Result<(), D::Stop> {
        let mut args = Args { folder: self.folder, lang: self.lang, values: HashMap::new() };
        let about = self.lang.text(command.about);
        for param in &command.params {
            if self.dialogue.has_cursor() {
                self.dialogue.say(about.clone());
            }
            let Some(given) = self.ask(lab, param, &args).await? else { return Ok(()) };
            args.values.insert(param.name, given);
        }
        if command.cannot_be_undone() && self.dialogue.is_interactive() {
            let confirmed = self.choose(Text::CannotBeUndone, vec![about.clone()]).await?.is_some();
            if !confirmed {
                return Ok(());
            }
        }
        match command.run(&args) {
            Ok(mut answer) if answer.lines.len() == 1 => self.dialogue.say(answer.lines.remove(0)),
            Ok(answer) => self.dialogue.show(about, answer.lines).await?,
            Err(refusal) => self.dialogue.say(self.lang.text(&refusal)),
        }
        Ok(())
    }

    /// The index of the item chosen, or `None` for "Back".
    async fn choose(&mut self, title: Text<'_>, items: Vec<String>) -> Result<Option<usize>, D::Stop> {
        self.dialogue.choose(self.lang.text(title), items, self.lang.text(Text::Back)).await
    }

    /// The line that the chosen item stands for: an offer's, an empty one for `no_value`, or one that is typed.
    async fn pick(
        &mut self,
        title: String,
        offers: &OfferList,
        no_value: Option<Text<'_>>,
        question: Text<'_>,
    ) -> Result<Option<String>, D::Stop> {
        let lang = self.lang;
        let mut entries: Vec<_> = no_value.map(|text| (lang.text(text), String::new())).into_iter().collect();
        entries.extend(offers.labels_and_lines());
        let items = entries.iter().map(|(label, _)| label.clone()).chain([lang.text(Text::TypeIt)]).collect();
        match self.dialogue.choose(title, items, lang.text(Text::Back)).await? {
            Some(index) if index < entries.len() => Ok(Some(entries.swap_remove(index).1)),
            Some(_) => self.dialogue.ask(lang.text(question), &[]).await,
            None => Ok(None),
        }
    }

    /// Asks for one parameter. A skipped one gives an empty list, and `None` cancels the command.
    async fn ask(
        &mut self,
        lab: &Lab,
        param: &Param,
        earlier: &Args<'_>,
    ) -> Result<Option<Vec<String>>, D::Stop> {
        let lang = self.lang;
        let label = lang.text(param.label);
        let may_skip = matches!(param.shape, Shape::Optional | Shape::OptionalFlag | Shape::Correction);
        let offers = param.offers.as_ref().map(|offers| offers(earlier)).transpose();
        let offers = match (lab.check_file)(self.folder).and(offers) {
            Ok(None) => OfferList::new(Vec::new()),
            Ok(Some(offers)) if !offers.is_empty() => OfferList::new(offers),
            Ok(Some(_)) if may_skip => return Ok(Some(Vec::new())),
            Ok(Some(_)) => {
                self.dialogue.say(lang.text(Text::NoneToChoose(&label)));
                return Ok(None);
            }
            Err(refusal) => {
                self.dialogue.say(lang.text(&refusal));
                return Ok(None);
            }
        };
        let mut given = Vec::new();
        loop {
            let so_far = given.join(", ");
            let question = match param.shape {
                Shape::Correction => Text::AskCorrection(&label),
                Shape::Many if !given.is_empty() => Text::AskAnother(&so_far),
                _ if may_skip => Text::AskOptional(&label),
                _ => Text::Ask(&label),
            };
            let (title, no_value) = match param.shape {
                Shape::Correction => (label.clone(), Some(Text::KeepIt)),
                Shape::Many if !given.is_empty() => (format!("{label}: {so_far}"), Some(Text::ThatIsAll)),
                _ => (label.clone(), may_skip.then_some(Text::SkipIt)),
            };
            let line = match self.dialogue.has_cursor() && !offers.is_empty() {
                true => self.pick(title, &offers, no_value, question).await?,
                false => self.dialogue.ask(lang.text(question), &offers.rows()).await?,
            };
            let Some(line) = line else { return Ok(None) };
            if line.is_empty() {
                let is_cancelled = given.is_empty() && !may_skip;
                return Ok(if is_cancelled { None } else { Some(given) });
            }
            let value = offers.value_meant_by(line);
            match (param.check)(earlier, &value) {
                Err(refusal) => self.dialogue.say(lang.text(&refusal)),
                Ok(()) if param.shape == Shape::Many => given.push(value),
                Ok(()) => return Ok(Some(vec![value])),
            }
        }
    }
}
