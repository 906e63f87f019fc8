//! What both programs do alike with their command lines.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;
use std::{env, process};

use clap::builder::StyledStr;
use clap::error::ErrorKind;
use clap::{Arg, Command, Parser, ValueEnum, value_parser};
use clap_complete::Shell;

use crate::bad_arguments;
use crate::lang::{Entry, Lang, Sentence};
use crate::text::{ClapText, Complaint, Help, ValueName};

/// The language of this run's command line.
pub static LANG: LazyLock<Lang> = LazyLock::new(|| lang_asked_for().unwrap_or_else(usual_lang));

/// So that a flag can say `help = Help::Port`.
impl From<Help> for StyledStr {
    fn from(help: Help) -> StyledStr {
        LANG.text(help).into()
    }
}

/// Reads the program's arguments, and the user's language. For bad ones, it prints one line and exits.
pub fn parse<T: Parser>() -> (T, Lang) {
    parse_with(|command| command)
}

/// As `parse`, after `adjust` has changed what `T` declares.
pub fn parse_with<T: Parser>(adjust: fn(Command) -> Command) -> (T, Lang) {
    let lang = *LANG;
    let matches = adjust(command::<T>(lang)).try_get_matches();
    let error = match matches.and_then(|matches| T::from_arg_matches(&matches)) {
        Ok(arguments) => return (arguments, lang),
        Err(error) => error,
    };
    let mut help = error.render().ansi().to_string();
    if lang == Lang::Pt {
        for (_, portuguese, english) in ClapText::TEMPLATES.iter().flat_map(|template| template.texts) {
            help = help.replace(english, portuguese);
        }
    }
    let _ = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => write!(anstream::stdout(), "{help}"),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => write!(anstream::stderr(), "{help}"),
        _ => {
            let cause = batalha_protocol::printable(&bad_arguments::explain(&error, lang));
            writeln!(io::stderr(), "{}: {cause}", T::command().get_name())
        }
    };
    process::exit(error.exit_code())
}

pub fn print_completions<T: Parser>(shell: Shell, lang: Lang) -> io::Result<()> {
    let mut command = command::<T>(lang);
    // The generator panics if its writer fails, as a closed pipe does.
    let (mut script, name) = (Vec::new(), command.get_name().to_owned());
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)
}

/// Takes a whole number in `range`. Clap's own parsers complain in English.
pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, Sentence> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |typed| match typed.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(Complaint::NotWhole(&range.start().to_string(), &range.end().to_string()).into()),
    }
}

fn command<T: Parser>(lang: Lang) -> Command {
    let flag = Arg::new("lang").long("lang").value_name("LANG").value_parser(value_parser!(Lang));
    let command = T::command().arg(flag.help(Help::Lang).global(true).display_order(101));
    if lang == Lang::Pt { with_portuguese_value_names(command) } else { command }
}

fn with_portuguese_value_names(command: Command) -> Command {
    command.mut_subcommands(with_portuguese_value_names).mut_args(|arg| {
        let mut names = ValueName::TEMPLATES.iter().flat_map(|template| template.texts);
        match names.find(|(_, _, english)| arg.get_value_names() == Some(&[english.into()])) {
            Some((_, portuguese, _)) => arg.value_name(portuguese),
            None => arg,
        }
    })
}

/// Windows and macOS take their locale from no variable, so a script there needs one of ours.
fn usual_lang() -> Lang {
    let chosen = env::var("BATALHA_LANG").ok().filter(|chosen| !chosen.is_empty());
    Lang::of_locale(chosen.or_else(sys_locale::get_locale).as_deref())
}

/// The value of `--lang`, which has to be known before the help and the errors are worded.
fn lang_asked_for() -> Option<Lang> {
    let words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let position = words.iter().rposition(|word| word == "--lang" || word.starts_with("--lang="))?;
    let value = words[position].strip_prefix("--lang=").or(words.get(position + 1).map(String::as_str))?;
    Lang::from_str(value, false).ok()
}
