//! What the server says to its host. The log and the wire are in English only.

use std::net::SocketAddr;
use std::path;

use batalha_protocol::Name;

catalogue! {
    pub enum ServerText<'a>;

    Released(name: &'a Name) =>
        "O nome {name} não precisa mais de chave.", "The name {name} no longer needs a key.";
    BackedUp(file: &'a path::Display<'a>) =>
        "A cópia do banco de dados está em {file}.", "The database is backed up in {file}.";
    InABrowser(url: &'a str) => "No celular ou no navegador, abra:  {url}", "On a phone or in a browser, open:  {url}";
    Fingerprint(digits: &'a str) =>
        "Impressão digital deste servidor: {digits}", "This server's fingerprint: {digits}";

    // Why it cannot start, or had to stop
    CannotListen(address: SocketAddr, cause: &'a str) =>
        "não é possível escutar em {address}: {cause}", "cannot listen on {address}: {cause}";
    FreeThePort =>
        "feche o programa que usa essa porta, ou escolha outra com --port",
        "stop the program that uses that port, or choose another with --port";
    BindHere =>
        "dê a --bind um endereço desta máquina, como 127.0.0.1 ou 0.0.0.0",
        "give --bind an address of this machine, such as 127.0.0.1 or 0.0.0.0";
    HigherPort => "escolha uma --port acima de 1023", "choose a --port above 1023";
    DataInUse(folder: &'a path::Display<'a>) =>
        "outro servidor está usando {folder}; dê a este uma pasta própria com --data PASTA, ou use --in-memory",
        "another server is using {folder}; give this one its own folder with --data DIR, or use --in-memory";
    Unusable(path: &'a path::Display<'a>, cause: &'a str) =>
        "não é possível usar {path}: {cause}. Nada foi alterado; use outra pasta com --data PASTA, ou --in-memory",
        "cannot use {path}: {cause}. It was left untouched; use another folder with --data DIR, or --in-memory";
    Storage(cause: &'a str) =>
        "parou porque o banco de dados falhou: {cause}. Toda jogada anunciada está guardada; resolva isso e inicie de novo",
        "stopped, because the database failed: {cause}. Every announced move is kept; mend that and start again";
    BadRoster(file: &'a path::Display<'a>, faults: &'a str) =>
        "não é possível usar a lista de Pokémon {file}:{faults}", "cannot use the roster {file}:{faults}";
    NoDataFolder =>
        "este usuário não tem pasta de dados; indique uma com --data PASTA, ou use --in-memory",
        "this user has no data folder; give one with --data DIR, or use --in-memory";
    NotRegistered(name: &'a Name, folder: &'a path::Display<'a>) =>
        "o nome {name} não está registrado em {folder}", "the name {name} is not registered in {folder}";
    NoDatabase(folder: &'a path::Display<'a>) =>
        "não há banco de dados em {folder}; indique a turma com --class, ou a pasta com --data",
        "there is no database in {folder}; give a class with --class, or its folder with --data";
    CannotBackUp(file: &'a path::Display<'a>, cause: &'a str) =>
        "não é possível gravar a cópia em {file}: {cause}", "cannot back up to {file}: {cause}";
    BackupExists => "o arquivo já existe; dê outro nome", "it exists already; give another name";
    CannotRun(cause: &'a str) => "o servidor não consegue rodar: {cause}", "the server cannot run: {cause}";

    // What is wrong with the host's certificate
    CannotEncryptWith(file: &'a path::Display<'a>, cause: &'a str) =>
        "não é possível usar {file} para TLS: {cause}", "cannot use {file} for TLS: {cause}";
    NoCertificate =>
        "ele não tem certificado em PEM; dê a --tls-cert o arquivo com BEGIN CERTIFICATE, como fullchain.pem",
        "it holds no certificate in PEM; give --tls-cert the file with BEGIN CERTIFICATE, such as fullchain.pem";
    BadCertificate =>
        "o certificado está danificado, ou não é X.509 versão 3", "the certificate is damaged, or is not X.509 version 3";
    Expired(time: &'a str) =>
        "o certificado venceu em {time}; renove-o", "the certificate expired on {time}; renew it";
    NotValidYet(time: &'a str) =>
        "o certificado só vale a partir de {time}; confira o relógio desta máquina",
        "the certificate is not valid until {time}; check this machine's clock";
    NoPrivateKey =>
        "ele não tem chave privada em PEM sem senha; dê a --tls-key um arquivo como privkey.pem",
        "it holds no private key in PEM without a passphrase; give --tls-key a file such as privkey.pem";
    UnsupportedKey =>
        "a chave está danificada, ou não é RSA de 2048 a 4096 bits, P-256, P-384 nem Ed25519",
        "the key is damaged, or is none of RSA with 2048 to 4096 bits, P-256, P-384 and Ed25519";
    KeyOfAnother(chain: &'a path::Display<'a>) =>
        "essa não é a chave do primeiro certificado de {chain}", "that is not the key of the first certificate in {chain}";

    // What is wrong with a database
    Damaged(detail: &'a str) =>
        "ele está danificado, e precisa ser restaurado de uma cópia (detalhe técnico: {detail})",
        "it is damaged ({detail}), and needs restoring from a backup";
    ReadOnly(file: &'a path::Display<'a>) => "{file} é somente leitura", "{file} is read-only";
    CannotWrite =>
        "não há permissão para gravar nele, no log dele ou na pasta", "it is read-only, or its log or its folder is";
    CannotOpen => "o arquivo não pôde ser aberto; confira o dono e as permissões",
        "the file could not be opened; check its owner and its permissions";
    Locked => "outro programa o bloqueou", "another program has locked it";
    OnlyItsLog(log: &'a path::Display<'a>) =>
        "ele está vazio ou sumiu, mas o log {log} tem jogadas; ponha-o de volta, ou tire o log da pasta",
        "it is empty or missing, but its log {log} holds moves; put it back, or move the log away";
    LaterFormat(format: i64, known: i64) =>
        "ele tem o formato {format}, de uma versão mais nova do Batalha; esta lê o {known}",
        "it has format {format}, from a later version of Batalha; this one reads {known}";
    NotOurs => "ele não é um banco de dados do Batalha", "it is not a Batalha database";
    DiskFailed =>
        "o disco recusou uma gravação (ele está cheio?)", "the disk refused a write (is the disk full?)";
    DatabaseSaid(detail: &'a str) => "o SQLite informou: {detail}", "{detail}";
}
