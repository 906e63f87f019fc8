//! Invitations, for the host and for the friend.

use batalha_protocol::Name;
use batalha_protocol::invitation::Route;

catalogue! {
    pub enum InvitationText<'a>;

    // For the host
    TheInvitation => "Convite", "Invitation";
    SendThisLine =>
        "Mande esta linha ao seu amigo. Quem a tiver pode entrar.",
        "Send this line to your friend. Whoever has it can come in.";
    OrderInvitation => "convite", "invitation";
    KeepInvitation => "Manter este convite", "Keep this invitation";
    ReplaceInvitation => "Cancelar este convite e criar outro", "Void this invitation, and make another";
    ConfirmNewInvitation =>
        "O convite de agora deixa de valer. Quem já entrou pode ficar.",
        "The present invitation will be void. Those who are in may stay.";
    OldInvitationIsVoid =>
        "O convite anterior não vale mais. O novo começa igual, mas é outro.",
        "The old invitation is void. The new one starts alike, but is different.";
    NoInvitation =>
        "Este servidor não tem convite. Inicie-o com --invite.", "This server has no invitation. Start it with --invite.";
    NoRelayForHost =>
        "Não foi possível alcançar o relay, então os amigos não conseguem entrar pelo convite. Verifique a internet e o firewall, indique outro relay com --relay URL, ou use --relay off se vocês estão na mesma rede.",
        "The relay cannot be reached, so friends cannot come in by the invitation. Check your internet connection and firewall, name another relay with --relay URL, or use --relay off if you share a network.";
    NoRelayInBrief =>
        "Não foi possível alcançar o relay. Verifique a internet, ou tente outro --relay.",
        "The relay cannot be reached. Check your internet, or try another --relay.";
    NoRelayLabel => "Relay fora de alcance!", "Relay out of reach!";
    RelayIsBack => "O relay voltou a responder.", "The relay answers again.";
    PortChanged(port: u16) =>
        "A porta UDP {port} está ocupada, então o convite mudou. Mande o novo aos seus amigos.",
        "UDP port {port} is in use, so the invitation has changed. Send your friends the new one.";
    NotARelay =>
        "dê a URL de um relay, como https://relay.example.org, ou off",
        "give a relay's URL, such as https://relay.example.org, or off";
    RelayTooLong(most: usize) =>
        "essa URL não cabe em um convite; ela pode ter até {most} caracteres",
        "that URL does not fit in an invitation; it may have up to {most} characters";

    // For the friend
    Invited => "por convite", "by invitation";
    BrokenInvitation =>
        "este convite está cortado ou tem um erro de digitação; copie-o de novo, inteiro",
        "this invitation is cut short or mistyped; copy the whole of it again";
    LaterInvitation =>
        "este convite é de uma versão mais nova do Batalha; atualize o seu",
        "this invitation is from a later version of Batalha; update yours";
    VoidInvitation =>
        "Este convite não vale mais. Peça o novo a quem convidou você.",
        "This invitation is no longer good. Ask the host for the new one.";
    NoRelayForFriend =>
        "Não foi possível alcançar o relay do convite. Verifique a internet e o firewall, ou tente outra rede. Se não resolver, peça um convite com outro --relay.",
        "The invitation's relay cannot be reached. Check your internet connection and firewall, or try another network. Failing that, ask the host for an invitation with another --relay.";
    HostIsAway =>
        "Quem convidou você não responde. Peça que inicie o servidor com --invite e veja se tem internet.",
        "The host does not answer. Ask them to start the server with --invite, and to check that they are online.";
    HostIsOutOfReach =>
        "Quem convidou você não responde, e este convite não usa relay. Veja se o servidor está rodando e se vocês estão na mesma rede, ou peça um convite sem --relay off.",
        "The host does not answer, and this invitation uses no relay. Check that the server is running and that you share a network, or ask for an invitation without --relay off.";
    NeedsAnAddress =>
        "Isto não funciona com um convite. Dê o endereço do servidor.",
        "This does not work with an invitation. Give the server's address.";

    // For both
    BuiltWithout =>
        "este programa foi compilado sem convites; compile-o com a feature `invite`",
        "this program was built without invitations; build it with the feature `invite`";
    CannotOpenLink(cause: &'a str) =>
        "não é possível usar convites nesta máquina: {cause}", "invitations cannot be used on this machine: {cause}";
    LinkOf(name: &'a Name, link: &'a str) => "{name}: {link}", "{name}: {link}";
}

catalogue! {
    pub struct Linked(Route);

    Direct => "Conexão direta.", "Direct link.";
    Relayed => "Conexão via relay.", "Relayed link.";
}
