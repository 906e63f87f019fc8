//! `--help` in either language.
//!
//! Each text of a command line holds both: the English, then `pt:`, then the Portuguese.

use clap::{Arg, Command};

use crate::lang::{Entry, Lang};

const PORTUGUESE_FOLLOWS: &str = " pt: ";

const VALUE_NAMES: [(&str, &str); 12] = [
    ("ADDRESS", "ENDEREÇO"),
    ("CODE", "CÓDIGO"),
    ("DIR", "PASTA"),
    ("FILE", "ARQUIVO"),
    ("GAME", "JOGO"),
    ("KEY", "CHAVE"),
    ("LANG", "IDIOMA"),
    ("LEVEL", "NÍVEL"),
    ("MATCH", "PARTIDA"),
    ("MODE", "MODO"),
    ("NAME", "NOME"),
    ("TEXT", "TEXTO"),
];

/// What clap writes by itself, and has no setting for.
const CLAPS_WORDS: [(&str, &str); 13] = [
    ("[alias: ", "[ou: "),
    ("Usage:", "Uso:"),
    ("Commands:", "Comandos:"),
    ("Arguments:", "Argumentos:"),
    ("Options:", "Opções:"),
    ("[OPTIONS]", "[OPÇÕES]"),
    ("[COMMAND]", "[COMANDO]"),
    ("<COMMAND>", "<COMANDO>"),
    ("[default: ", "[padrão: "),
    ("[possible values: ", "[valores possíveis: "),
    ("Print this message or the help of the given subcommand(s)", "Mostra esta ajuda, ou a de um comando"),
    ("Print help", "Mostra a ajuda"),
    ("Print version", "Mostra a versão"),
];

/// `entry` as a text for a command line.
pub fn in_both(entry: impl Entry + Copy) -> String {
    format!("{}{PORTUGUESE_FOLLOWS}{}", Lang::En.text(entry), Lang::Pt.text(entry))
}

/// The half of `text` that is in `lang`, if it has both.
pub fn half(text: &str, lang: Lang) -> Option<String> {
    let (english, portuguese) = text.split_once(PORTUGUESE_FOLLOWS)?;
    Some(if lang == Lang::Pt { portuguese } else { english }.to_owned())
}

pub fn localize(mut command: Command, lang: Lang) -> Command {
    if let Some(about) = command.get_about().and_then(|about| half(&about.to_string(), lang)) {
        command = command.about(about);
    }
    command.mut_args(|arg| localize_argument(arg, lang)).mut_subcommands(|inner| localize(inner, lang))
}

fn localize_argument(mut arg: Arg, lang: Lang) -> Arg {
    if let Some(help) = arg.get_help().and_then(|help| half(&help.to_string(), lang)) {
        arg = arg.help(help);
    }
    let Some([name]) = arg.get_value_names() else { return arg };
    let usual = VALUE_NAMES.iter().find(|(english, _)| lang == Lang::Pt && name.as_str() == *english);
    match half(name, lang).or(usual.map(|(_, portuguese)| portuguese.to_string())) {
        Some(name) => arg.value_name(name),
        None => arg,
    }
}

/// The help that clap has laid out, with its own words in `lang` too.
pub fn finish(mut help: String, lang: Lang) -> String {
    if lang == Lang::Pt {
        for (english, portuguese) in CLAPS_WORDS {
            help = help.replace(english, portuguese);
        }
    }
    help
}
