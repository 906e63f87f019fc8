//! What both screens say of whose a name is, and of a class.

use batalha_protocol::Name;
use batalha_protocol::hosting::Asker;

use crate::lang::{Entry, Lang};

catalogue! {
    pub enum PeopleText<'a>;

    // A name that is somebody's
    NameIsSomebodys(name: &'a str) => "O nome {name} já é de alguém.", "The name {name} is somebody's already.";
    PlayAs(name: &'a Name) => "Jogar como {name}", "Play as {name}";
    PlayHere => "Jogar aqui", "Play here";
    HaveCode => "Tenho um código", "I have a code";
    ItIsMe => "Sou eu: pedir ao anfitrião", "It is me: ask the host";
    TheCode => "Código", "Code";
    WaitingForHost(number: u32) =>
        "Esperando o anfitrião. Diga a ele o seu número: {number}",
        "Waiting for the host. Tell them your number: {number}";
    StopAsking => "Desistir do pedido", "Stop asking";
    NotLetIn => "O anfitrião não deixou você entrar.", "The host did not let you in.";

    // Coming into a class
    ComeInAs(name: &'a Name) => "Entrar como {name}", "Come in as {name}";
    HaveCard => "Tenho um cartão", "I have a card";
    YourCard => "Código do seu cartão", "The code on your card";
    WrongCard =>
        "Esse cartão não é desta turma, ou foi trocado. Confira as letras e os números.",
        "That card is not of this class, or has been replaced. Check its letters and digits.";
    AnswerRollCall => "Responder à chamada", "Answer the roll call";
    NameOrNumber => "Seu nome completo ou matrícula", "Your full name or number";
    NoCard => "Estou sem cartão: pedir ao anfitrião", "I have no card: ask the host";
    AskTheHost => "Pedir ao anfitrião", "Ask the host";
    AsGuest => "Entrar como convidado", "Come in as a guest";
    NotOnTheList =>
        "Não deu para saber quem é você na turma. Tente o nome completo ou a matrícula.",
        "That does not tell who you are in the class. Try your full name or your number.";
    NotForGuests =>
        "Esse nome é de alguém da turma. Escolha outro.", "That name is a student's. Choose another.";
    OfAClass => "turma", "a class";

    // One's own name
    OtherDevice => "Jogar em outro aparelho", "Play on another device";
    LinkCode(name: &'a Name, code: &'a str) =>
        "No outro aparelho, entre como {name} com o código {code}. Ele vale uma vez, por 5 minutos.",
        "On the other device, come in as {name} with the code {code}. It works once, for 5 minutes.";
    SignOut => "Sair da conta", "Sign out";
    ConfirmSignOut =>
        "Sair da conta? Você perde a partida ou o lugar no torneio.",
        "Sign out? You lose your match or your place in the tournament.";
    SignedOut =>
        "Você saiu, e nada seu ficou neste aparelho.", "You are signed out, and nothing of yours is left on this device.";
    NowCalled(name: &'a Name) => "O anfitrião mudou o seu nome para {name}.", "The host has changed your name to {name}.";

    // Who is asking
    AsksToComeIn(name: &'a Name, number: u32) =>
        "{name} pede para entrar, com o número {number}.", "{name} asks to come in, with number {number}.";
    NameIsHere => "Esse nome já está na sala!", "That name is in the room already!";
    LetIn => "Deixar entrar", "Let in";
    TurnAway => "Recusar", "Turn away";

    // The class, for a host
    TheClass => "Turma", "Class";
    ClassCalled(name: &'a str) => "Turma {name}", "Class {name}";
    HereOf(here: usize, all: usize) => "Presentes: {here} de {all}", "Here: {here} of {all}";
    IsHere => "presente", "here";
    WasHere => "já esteve hoje", "here earlier";
    IsMissing => "falta", "missing";
    RollCall => "Chamada: entrar só com o nome", "Roll call: come in by name alone";
    RollCallIsOpen =>
        "A chamada está aberta: cada pessoa entra uma vez, só com o nome.",
        "The roll call is open: each person comes in once, by name alone.";
    OfferRollCall => "Aula sem cartões? Abra a chamada.", "No cards today? Open the roll call.";
    AddressChanged =>
        "O endereço mudou, e os navegadores perderam as chaves. Abra a chamada.",
        "The address has changed, so browsers have lost their keys. Open the roll call.";
    Guests => "Convidados", "Guests";
    GuestsComeIn => "Convidados podem entrar.", "Guests may come in.";

    // Orders about a person
    Rename => "Mudar o nome", "Rename";
    NewNameOf(name: &'a Name) => "Novo nome de {name}", "{name}'s new name";
    RenamedTo(name: &'a str, to: &'a str) => "Feito. {name} agora se chama {to}.", "Done. {name} is now called {to}.";
    NewNameTaken =>
        "Esse nome já é de alguém. Se é a mesma pessoa, junte os dois nomes.",
        "That name is somebody's already. If it is the same person, merge the two.";
    Merge => "Juntar com outro nome", "Merge into another name";
    MergeInto(name: &'a Name) => "Juntar {name} com qual nome?", "Merge {name} into which name?";
    ConfirmMerge(name: &'a str, into: &'a str) =>
        "Passar os resultados de {name} para {into}? Não dá para desfazer.",
        "Give {name}'s results to {into}? It cannot be undone.";
    Merged(name: &'a str, into: &'a str) =>
        "Feito. Os resultados de {name} agora são de {into}.", "Done. {name}'s results are now {into}'s.";
    CannotRename =>
        "Não dá para mudar o nome de quem está em uma partida, nem o do anfitrião.",
        "Somebody who is in a match cannot be renamed, and nor can a host.";
    CannotMerge =>
        "Só se juntam dois nomes diferentes, fora de partidas e que não estejam ambos no torneio. O nome que fica é o de quem está na lista da turma.",
        "A merge needs two different names, not in a match and not both in the tournament. A student's name must be the one that stays.";
    Forget => "Apagar a pessoa", "Forget the person";
    ConfirmForget(name: &'a str) =>
        "Apagar {name} de todas as listas, replays e planilhas? Não dá para desfazer.",
        "Erase {name} from every list, replay and spreadsheet? It cannot be undone.";
    Forgotten(name: &'a str) => "Feito. Os dados de {name} foram apagados.", "Done. {name} has been erased.";
    NewCard => "Novo cartão", "New card";
    ConfirmNewCard(name: &'a Name) =>
        "Trocar o cartão de {name}? O antigo deixa de valer, e os aparelhos saem da conta.",
        "Replace {name}'s card? The old one stops working, and their devices are signed out.";
    CardOf(name: &'a Name, card: &'a str) => "Novo cartão de {name}: {card}", "{name}'s new card: {card}";

    // What a teacher takes home
    Marks => "Notas", "Marks";
    AllTournaments => "Torneios", "Tournaments";
    NoTournamentsYet => "Ainda não houve torneio.", "There has been no tournament yet.";

    // Only in the terminal
    OnlyTheClass =>
        "Este servidor é só de uma turma. Entre com batalha join e o seu cartão: o saguão tem as partidas e o ranking. Robôs e outras pessoas só entram se o anfitrião aceitar convidados.",
        "This server is for one class only. Come in with batalha join and your card: its lobby has the matches and the ranking. Bots and others get in only if the host lets guests in.";
    NameIsInUse =>
        "Alguém está usando esse nome agora, ou ele já tem dono.", "Somebody is using that name now, or owns it.";
    KeyIsStale =>
        "A chave deste computador não vale mais. Entre de outro jeito.",
        "This computer's key no longer works. Come in another way.";
    StaySignedIn => "Continuar aqui", "Stay signed in";
    WithoutClass => "Sem turma", "No class";
    People => "Pessoas", "People";
    ChangeNothing => "Deixar como está", "Change nothing";
    SaveSheet => "Salvar a planilha", "Save its spreadsheet";
    NobodyAsks => "Ninguém está pedindo para entrar.", "Nobody is asking to come in.";
    NoSuchAsker => "Ninguém está pedindo com esse número agora.", "Nobody is asking under that number now.";
    NoSuchStudent =>
        "Isso não indica uma pessoa só da turma. Tente o nome completo ou a matrícula.",
        "That does not fit just one student. Try the full name or the number.";
    NotAClass => "Este servidor não é de uma turma.", "This server is not a class's.";
    KeyOtherDevice => "jogar em outro aparelho", "play on another device";
    KeySignOut => "sair da conta", "sign out";
    KeyLetIn(number: u16) => "deixar entrar o {number}", "let in {number}";
    KeyTurnAway => "recusar", "turn away";
    KeyPeople => "pessoas", "people";
    KeyClass => "turma", "class";
    KeyOpenRollCall => "abrir chamada", "open roll call";
    KeyCloseRollCall => "fechar chamada", "close roll call";
    KeyGuests => "aceitar convidados", "let guests in";
    KeyNoGuests => "barrar convidados", "keep guests out";
    KeyTournaments => "torneios", "tournaments";
}

impl Entry for &Asker {
    fn translate(self, lang: Lang) -> String {
        let request = lang.text(PeopleText::AsksToComeIn(&self.name, self.number.into()));
        if self.in_use { format!("{request} {}", lang.text(PeopleText::NameIsHere)) } else { request }
    }
}
