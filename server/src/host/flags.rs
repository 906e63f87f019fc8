//! The server's command line.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use batalha_protocol::battle::{BattleOptions, First};
use batalha_protocol::{BadText, DEFAULT_PORT, Name, check_chat};
use batalha_words::{Sentence, ServerText, command_line::whole};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::config::Config;
use crate::error::ServerError;
use crate::host::records;

pub const PASSWORD_VARIABLE: &str = "BATALHA_PASSWORD";
pub const HOST_KEY_VARIABLE: &str = "BATALHA_HOST_KEY";

/// Where and how a server listens.
#[derive(Debug, Clone, Args)]
pub struct ServerFlags {
    /// The one address to listen on [default: 127.0.0.1, or every one on a LAN]
    /// pt: Aceita conexões só neste endereço [padrão: 127.0.0.1, ou todos na rede local]
    #[arg(long, value_name = "IP")]
    pub bind: Option<IpAddr>,
    /// Listen on every interface, announce the server by mDNS, and print its addresses
    /// pt: Escuta em todas as interfaces, anuncia o servidor por mDNS e mostra os endereços dele
    #[arg(long, conflicts_with = "bind")]
    pub lan: bool,
    /// The port to listen on; 0 picks a free one
    /// pt: A porta do servidor; 0 escolhe uma livre
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT, value_parser = whole(0..=u16::MAX))]
    pub port: u16,
    /// The name that lists of servers show [default: this machine's]
    /// pt: O nome que aparece nas listas de servidores [padrão: o desta máquina]
    #[arg(long, value_name = "TEXT", value_parser = server_name)]
    pub server_name: Option<String>,
    /// What players must give to come in [default: BATALHA_PASSWORD, or the one from before]
    /// pt: A senha que os jogadores dão para entrar [padrão: BATALHA_PASSWORD, ou a de antes]
    #[arg(long, value_name = "WORD pt: SENHA", value_parser = password)]
    pub password: Option<String>,
    /// Remove the password from before, and let everyone in
    /// pt: Tira a senha de antes, e deixa todos entrarem
    #[arg(long, conflicts_with = "password")]
    pub no_password: bool,
    /// Where matches and players are kept [default: the user's data folder]
    /// pt: Onde guardar partidas e jogadores [padrão: a pasta de dados do usuário]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Keep nothing once the server stops
    /// pt: Não guarda nada depois que o servidor para
    #[arg(long, conflicts_with = "data")]
    pub in_memory: bool,
    /// How many finished matches to keep; rankings count them all [default: 100000, or 1000 in memory]
    /// pt: Quantas partidas encerradas guardar; o ranking conta todas [padrão: 100000, ou 1000 na memória]
    #[arg(long, value_name = "N", value_parser = whole(0..=u32::MAX))]
    pub keep_matches: Option<u32>,
    /// How long a player has for a move; 0 is no clock
    /// pt: Quantos segundos há para cada jogada; 0 desliga o relógio
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::TURN_SECONDS)]
    #[arg(value_parser = whole(0..=u32::MAX))]
    pub turn_seconds: u32,
    /// How long a player whose connection drops has to come back
    /// pt: Quantos segundos tem para voltar quem perde a conexão
    #[arg(long, value_name = "N", allow_negative_numbers = true, default_value_t = Config::GRACE_SECONDS)]
    #[arg(value_parser = whole(0..=u32::MAX))]
    pub grace_seconds: u32,
    /// The most connections at once, if the limit on open files allows
    /// pt: O máximo de conexões ao mesmo tempo, se o limite de arquivos abertos permitir
    #[arg(long, value_name = "N", default_value_t = Config::MAX_CONNECTIONS)]
    #[arg(value_parser = whole(1..=1_000_000_usize))]
    pub max_connections: usize,
    /// Turn chat off
    /// pt: Desliga a conversa
    #[arg(long)]
    pub no_chat: bool,
    /// Serve no page and no WebSocket
    /// pt: Não serve a página nem WebSocket
    #[arg(long)]
    pub no_web: bool,
    /// Another name by which browsers may ask for the page; it can be repeated
    /// pt: Outro nome pelo qual os navegadores podem pedir a página; pode ser repetido
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<String>,
    /// A certificate chain in PEM, for https on the internet [default: a key that the server makes]
    /// pt: Uma cadeia de certificados em PEM, para https na internet [padrão: uma chave que o servidor cria]
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,
    /// That certificate's private key, in PEM
    /// pt: A chave privada desse certificado, em PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
    /// Let in only those who encrypt, and send browsers to https
    /// pt: Só deixa entrar quem usa criptografia, e manda os navegadores para https
    #[arg(long)]
    pub require_tls: bool,
    /// For tests: each battle's attacks take these rolls (0 to 99), in a cycle
    /// pt: Para testes: os ataques de cada batalha usam estes sorteios (0 a 99), em ciclo
    #[arg(long, value_name = "50,4,14", value_delimiter = ',', value_parser = whole(0..=99_u8))]
    pub rolls: Vec<u8>,
    /// Free a registered name whose key is lost, and exit
    /// pt: Libera um nome registrado cuja chave se perdeu, e sai
    #[arg(long, value_name = "NAME", conflicts_with = "in_memory")]
    pub release: Option<Name>,
    /// Write a whole copy of the database, even while a server runs, and exit
    /// pt: Grava uma cópia inteira do banco de dados, mesmo com o servidor ligado, e sai
    #[arg(long, value_name = "FILE", conflicts_with_all = ["in_memory", "release"])]
    pub backup: Option<PathBuf>,
}

/// How matches are played. The client takes these too.
#[derive(Debug, Clone, Default, Args)]
pub struct RuleFlags {
    /// Make chance repeat: the same seed and moves give the same match
    /// pt: Repete a sorte: a mesma semente e as mesmas jogadas dão a mesma partida
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// Who takes a battle's first turn [default: seat1]
    /// pt: Quem joga o primeiro turno de uma batalha [padrão: seat1]
    #[arg(long, value_name = "WHO pt: QUEM", value_parser = PossibleValuesParser::new(["seat1", "random"]).map(first))]
    pub first: Option<First>,
    /// After this many switches in a row (1 to 10), a trainer must attack [default: no limit]
    /// pt: Depois de tantas trocas seguidas (1 a 10), é preciso atacar [padrão: sem limite]
    #[arg(long, value_name = "N", value_parser = whole(BattleOptions::SWITCH_LIMITS))]
    pub max_switches: Option<u8>,
}

impl Default for ServerFlags {
    fn default() -> ServerFlags {
        ServerFlags {
            bind: None,
            lan: false,
            port: DEFAULT_PORT,
            server_name: None,
            password: None,
            no_password: false,
            data: None,
            in_memory: false,
            keep_matches: None,
            turn_seconds: Config::TURN_SECONDS,
            grace_seconds: Config::GRACE_SECONDS,
            max_connections: Config::MAX_CONNECTIONS,
            no_chat: false,
            no_web: false,
            allow_host: Vec::new(),
            tls_cert: None,
            tls_key: None,
            require_tls: false,
            rolls: Vec::new(),
            release: None,
            backup: None,
        }
    }
}

impl ServerFlags {
    pub fn config(&self, rules: &RuleFlags) -> Result<Config, ServerError> {
        Ok(Config {
            address: (self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.port).into(),
            rolls: self.rolls.clone(),
            turn_time: (self.turn_seconds > 0).then(|| Duration::from_secs(self.turn_seconds.into())),
            grace_time: Some(Duration::from_secs(self.grace_seconds.into())),
            data: if self.in_memory { None } else { Some(self.data_folder()?) },
            keep_matches: self.keep_matches,
            max_connections: self.max_connections,
            chat: !self.no_chat,
            web: !self.no_web,
            allowed_hosts: self.allow_host.clone(),
            tls_files: self.tls_cert.clone().zip(self.tls_key.clone()),
            require_tls: self.require_tls,
            lan: self.lan,
            name: self.server_name.clone(),
            password: self
                .password
                .clone()
                .or_else(|| from_environment(PASSWORD_VARIABLE))
                .filter(|_| !self.no_password),
            forget_password: self.no_password,
            host_key: from_environment(HOST_KEY_VARIABLE),
            ..rules.config()
        })
    }

    /// Does what `--release` or `--backup` asks, and says so. Gives `None` if a server is wanted instead.
    pub fn do_chore(&self) -> Result<Option<Sentence>, ServerError> {
        if let Some(name) = &self.release {
            records::release(&self.data_folder()?, name)?;
            return Ok(Some(Sentence::of(ServerText::Released(name))));
        }
        let Some(file) = &self.backup else { return Ok(None) };
        records::backup(&self.data_folder()?, file)?;
        Ok(Some(Sentence::of(ServerText::BackedUp(&file.display()))))
    }

    pub fn data_folder(&self) -> Result<PathBuf, ServerError> {
        let default = || records::user_folder().map(|folder| folder.join("server"));
        self.data.clone().or_else(default).ok_or_else(|| ServerError::usage(ServerText::NoDataFolder))
    }
}

impl RuleFlags {
    /// The default configuration, under these rules.
    pub fn config(&self) -> Config {
        let mut config = Config { seed: self.seed, ..Config::default() };
        config.battle.first = self.first.unwrap_or_default();
        config.battle.max_switches = self.max_switches;
        config
    }
}

/// A variable that is set to nothing counts as not set.
pub fn from_environment(variable: &str) -> Option<String> {
    let value = std::env::var_os(variable)?.to_string_lossy().trim().to_owned();
    if value.is_empty() { None } else { Some(value) }
}

fn password(typed: &str) -> Result<String, BadText> {
    check_chat(typed).map(|()| typed.to_owned())
}

fn server_name(typed: &str) -> Result<String, BadText> {
    // Short enough for a line of a menu, and for a record of mDNS.
    const MOST_CHARACTERS: usize = 60;
    let name = typed.trim();
    check_chat(name)?;
    if name.chars().count() > MOST_CHARACTERS {
        Err(BadText::TooLong(MOST_CHARACTERS))
    } else {
        Ok(name.to_owned())
    }
}

fn first(word: String) -> First {
    if word == "random" { First::Random } else { First::Seat1 }
}
