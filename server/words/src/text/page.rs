//! What only the page says.

use batalha_protocol::ErrorCode;

catalogue! {
    pub enum PageText;

    NotSent =>
        "Sem conexão agora. Tente de novo quando ela voltar.",
        "There is no connection just now. Try again when it is back.";
}

catalogue! {
    /// A refusal whose usual sentence speaks of the terminal's flags.
    pub struct PageRefused<'a>(ErrorCode, usual: &'a str);

    NameTaken =>
        "Esse nome está em uso. Escolha outro ou, se é você, peça um código ao anfitrião.",
        "That name is in use. Choose another, or if it is you, ask the host for a code.";
    BadKey =>
        "Esse nome é registrado. Digite a chave dele, ou escolha outro.",
        "That name is registered. Type its key, or choose another.";
    BadPassword => "A senha não é essa. Peça ao anfitrião.", "That is not the password. Ask the host.";
    _ => "{usual}", "{usual}";
}
