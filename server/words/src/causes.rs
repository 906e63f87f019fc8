//! Causes that come from other crates, each as the end of a sentence.

use std::io::{self, ErrorKind};

use batalha_protocol::BadText;

use crate::lang::{Entry, Lang};

translate! {
    for BadText;
    BadText::TooLong(limit) => "use no máximo {limit} caracteres", "use at most {limit} characters";
    BadText::Forbidden(_) =>
        "não use caracteres de controle ou invisíveis", "use no control or invisible characters";
    _ => "digite ao menos um caractere visível", "type at least one visible character";
}

/// The system words its errors in English, so the usual ones are translated here.
impl Entry for &io::Error {
    fn translate(self, lang: Lang) -> String {
        let portuguese = match self.kind() {
            // Such an error holds the name of the file.
            ErrorKind::InvalidData if lang == Lang::En => {
                return format!("{self} is damaged, or of a later version");
            }
            ErrorKind::InvalidData => return format!("{self} está danificado, ou é de uma versão mais nova"),
            ErrorKind::NotFound => "o arquivo, ou a pasta dele, não existe",
            ErrorKind::PermissionDenied => "permissão negada",
            ErrorKind::AlreadyExists => "já existe um arquivo com esse nome",
            ErrorKind::IsADirectory => "é uma pasta, e não um arquivo",
            ErrorKind::NotADirectory => "uma parte do caminho não é uma pasta",
            ErrorKind::InvalidFilename => "esse nome de arquivo não é permitido",
            ErrorKind::ReadOnlyFilesystem => "o disco é somente leitura",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "não há espaço no disco",
            ErrorKind::FileTooLarge => "o arquivo passou do tamanho permitido",
            ErrorKind::AddrInUse => "a porta já está em uso",
            ErrorKind::AddrNotAvailable => "esse endereço não é desta máquina",
            ErrorKind::WouldBlock => "o recurso está ocupado",
            ErrorKind::OutOfMemory => "falta memória",
            _ => return self.to_string(),
        };
        if lang == Lang::Pt { portuguese.to_owned() } else { self.to_string() }
    }
}
