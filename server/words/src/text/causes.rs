//! Causes that come from other crates, each as the end of a sentence.

use std::io::{self, ErrorKind};

use batalha_protocol::BadText;

use crate::lang::{Entry, Lang};

catalogue! {
    pub enum TextFault;

    TooLong(limit: usize) => "use no máximo {limit} caracteres", "use at most {limit} characters";
    Forbidden => "não use caracteres de controle ou invisíveis", "use no control or invisible characters";
    Blank => "digite ao menos um caractere visível", "type at least one visible character";
}

impl Entry for BadText {
    fn translate(self, lang: Lang) -> String {
        lang.text(match self {
            BadText::TooLong(limit) => TextFault::TooLong(limit),
            BadText::Forbidden(_) => TextFault::Forbidden,
            _ => TextFault::Blank,
        })
    }
}

catalogue! {
    /// The system words its errors in English, so the usual ones are translated here.
    pub struct SystemSaid<'a>(ErrorKind, error: &'a io::Error);

    // Such an error holds the name of the file.
    InvalidData => "{error} está danificado, ou é de uma versão mais nova", "{error} is damaged, or of a later version";
    NotFound => "o arquivo, ou a pasta dele, não existe", "{error}";
    PermissionDenied => "permissão negada", "{error}";
    AlreadyExists => "já existe um arquivo com esse nome", "{error}";
    IsADirectory => "é uma pasta, e não um arquivo", "{error}";
    NotADirectory => "uma parte do caminho não é uma pasta", "{error}";
    InvalidFilename => "esse nome de arquivo não é permitido", "{error}";
    ReadOnlyFilesystem => "o disco é somente leitura", "{error}";
    StorageFull | QuotaExceeded => "não há espaço no disco", "{error}";
    FileTooLarge => "o arquivo passou do tamanho permitido", "{error}";
    AddrInUse => "a porta já está em uso", "{error}";
    AddrNotAvailable => "esse endereço não é desta máquina", "{error}";
    WouldBlock => "o recurso está ocupado", "{error}";
    OutOfMemory => "falta memória", "{error}";
    _ => "{error}", "{error}";
}

impl Entry for &io::Error {
    fn translate(self, lang: Lang) -> String {
        lang.text(SystemSaid(self.kind(), self))
    }
}
