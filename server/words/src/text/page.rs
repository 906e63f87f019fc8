//! What only the page says.

use batalha_protocol::ErrorCode;

catalogue! {
    pub enum PageText;

    NotSent =>
        "Sem conexão agora. Tente de novo quando ela voltar.",
        "There is no connection just now. Try again when it is back.";
    PageConnecting => "Conectando…", "Connecting…";
    Loading => "Carregando…", "Loading…";
    Dismiss => "Fechar", "Close";
    Cancel => "Cancelar", "Cancel";
    NoSuchScreen => "Esta página não existe.", "There is no such page.";
    OpenElsewhere =>
        "O jogo está aberto em outra aba ou em outro aparelho.",
        "The game is open in another tab, or on another device.";
    PlayHere => "Jogar aqui", "Play here";
    Welcome => "Entre na batalha", "Join the battle";
    CodeOrKey => "Código do anfitrião ou chave, se você tem", "The host's code or your key, if you have one";
    HostKey => "Chave do anfitrião", "The host key";
    WhereHostKey =>
        "Tecle w na mesa do anfitrião, no terminal, ou copie a chave do arquivo host.key na pasta de dados.",
        "Press w at the host's desk in the terminal, or copy the key from host.key in the data folder.";
    ComeIn => "Entrar", "Come in";
    ChangeName => "Trocar de nome", "Change name";
    ConfirmChangeName =>
        "Sair deste nome? Você perde qualquer partida ou lugar no torneio.",
        "Leave this name? You lose any match, and any place in the tournament.";
    FanProject => "Projeto de fãs, não oficial.", "An unofficial fan project.";
}

catalogue! {
    /// A refusal whose usual sentence speaks of the terminal's flags, or asks for what the page does by itself.
    pub struct PageRefused<'a>(ErrorCode, usual: &'a str);

    NameTaken =>
        "Esse nome está em uso. Escolha outro ou, se é você, peça um código ao anfitrião.",
        "That name is in use. Choose another, or if it is you, ask the host for a code.";
    BadKey =>
        "Esse nome é registrado. Digite a chave dele, ou escolha outro.",
        "That name is registered. Type its key, or choose another.";
    BadPassword => "A senha não é essa. Peça ao anfitrião.", "That is not the password. Ask the host.";
    BadName =>
        "Esse nome está em branco, é longo demais ou tem um caractere invisível. Escolha outro.",
        "That name is blank, too long, or has an invisible character. Choose another.";
    BadOption =>
        "Essa mesa não pode ser aberta. Confira o código e as opções.",
        "That table cannot be set up. Check the code and the options.";
    HelloTimeout =>
        "Ainda não foi possível entrar. Tentando de novo…", "Not in yet. Trying again…";
    ServerFull =>
        "O servidor está lotado. Tentando de novo…", "The server is full. Trying again…";
    ShuttingDown =>
        "O servidor foi desligado. Esperando ele voltar…",
        "The server was shut down. Waiting for it to come back…";
    TlsRequired =>
        "Este servidor agora exige https. Recarregue a página.",
        "This server now requires https. Reload the page.";
    _ => "{usual}", "{usual}";
}
