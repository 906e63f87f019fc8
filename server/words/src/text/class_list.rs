//! A class's list and its cards. What a server may log quotes no cell, since full names and numbers are private.

catalogue! {
    pub enum ClassListText<'a>;

    // Finding a class
    NoFileOrClass(given: &'a str) =>
        "não há arquivo nem turma com o nome {given}", "there is no file or class called {given}";
    NotMadeYet(class: &'a str) =>
        "a turma {class} ainda não foi criada; dê a lista dela a `batalha host --class` ou a `batalha cards --class`",
        "the class {class} has not been made yet; give its list to `batalha host --class` or to `batalha cards --class`";
    TheClasses(names: &'a str) => "As turmas são: {names}", "The classes are: {names}";
    NoClasses =>
        "Ainda não há turmas. Crie uma com `batalha host --class ARQUIVO`, em que o arquivo é a lista de alunos.",
        "There are no classes yet. Make one with `batalha host --class FILE`, where the file lists its students.";
}
