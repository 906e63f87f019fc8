//! Serves a module together with those that it imports. Asked for one by one, they would cost a phone twice the bytes,
//! and a round trip for every six. Each becomes a function, line for line, whose exports are kept in `MODULES`.

use super::light::Texts;

const MAIN: &str = "main.js";

/// The module at `path`, after all that it needs and that `main.js` has not brought already.
pub fn joined(path: &str, texts: &Texts) -> String {
    let brought = if path == MAIN { Vec::new() } else { in_order(MAIN, texts) };
    let mut script = String::from("globalThis.MODULES ??= {};\n");
    for module in in_order(path, texts).iter().filter(|module| !brought.contains(module)) {
        script += &as_function(module, text_of(module, texts));
    }
    match exports(text_of(path, texts)).as_str() {
        // A worker's script may not have the word `export` at all.
        "" => script,
        names => format!("{script}export const {{ {names} }} = MODULES[\"{path}\"];\n"),
    }
}

fn as_function(path: &str, text: &str) -> String {
    let mut body = String::new();
    for line in text.lines() {
        let line = match import_in(line, path) {
            Some((names, module)) => format!("{names} = MODULES[\"{module}\"];"),
            None => line.strip_prefix("export ").unwrap_or(line).to_owned(),
        };
        body += &line.strip_prefix("import {").map_or_else(|| line.clone(), |rest| format!("const {{{rest}"));
        body.push('\n');
    }
    // Addresses are still reckoned from the module's own folder.
    let body = body
        .replace("import.meta.url", &format!("(location.origin + \"/VERSION/{path}\")"))
        .replace("import(\"", &format!("import(\"/VERSION/{path}/../"));
    format!("MODULES[\"{path}\"] ??= (() => {{\n{body}return {{ {} }};\n}})();\n", exports(text))
}

/// The names that a module exports, with commas between them.
fn exports(text: &str) -> String {
    let kinds = ["export function ", "export async function ", "export const "];
    let declarations = text.lines().filter_map(|line| kinds.iter().find_map(|kind| line.strip_prefix(kind)));
    declarations.filter_map(|rest| rest.split([' ', '(']).next()).collect::<Vec<_>>().join(", ")
}

/// `last` and all that it needs, each after what it imports, which is the order in which a browser would run them.
fn in_order(last: &str, texts: &Texts) -> Vec<String> {
    fn visit(path: &str, texts: &Texts, seen: &mut Vec<String>, order: &mut Vec<String>) {
        if seen.iter().any(|other| other == path) {
            return;
        }
        seen.push(path.to_owned());
        for (_, module) in text_of(path, texts).lines().filter_map(|line| import_in(line, path)) {
            visit(&module, texts, seen, order);
        }
        order.push(path.to_owned());
    }
    let mut order = Vec::new();
    visit(last, texts, &mut Vec::new(), &mut order);
    order
}

/// For the last line of an import in the file at `path`: what stands before its `from`, and the module that it names.
fn import_in<'a>(line: &'a str, path: &str) -> Option<(&'a str, String)> {
    let (names, relative) = line.strip_suffix(".js\";")?.split_once(" from \"")?;
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in relative.split('/').filter(|part| *part != ".") {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    Some((names, parts.join("/") + ".js"))
}

fn text_of<'a>(path: &str, texts: &'a Texts) -> &'a str {
    texts.get(path).map_or("", String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::files::SOURCES;

    #[test]
    fn a_module_that_is_opened_later_brings_only_what_is_missing() {
        let texts = [
            ("main.js", "import {\n  a,\n} from \"./ui/a.js\";\nimport(\"./host.js\");"),
            ("ui/a.js", "export const a = 1;"),
            ("host.js", "import { a } from \"./ui/a.js\";\nexport function host() {}"),
        ];
        let texts = texts.map(|(path, text)| (path.to_owned(), text.to_owned())).into();
        let (main, host) = (joined("main.js", &texts), joined("host.js", &texts));
        assert!(main.contains("const a = 1;\nreturn { a };") && !main.contains("function host"), "{main}");
        assert!(main.contains("const {\n  a,\n} = MODULES[\"ui/a.js\"];"), "{main}");
        assert!(host.contains("export const { host }") && !host.contains("a = 1"), "{host}");
    }

    #[test]
    fn the_page_imports_one_way_and_exports_only_functions_and_constants() {
        for (path, text) in SOURCES.iter().filter(|(path, _)| path.ends_with(".js")) {
            for (_, module) in text.lines().filter_map(|line| import_in(line, path)) {
                assert!(!in_order(&module, &SOURCES).contains(path), "{path} and {module} form a circle");
            }
            let imports = text.split("import {").skip(1).filter_map(|rest| rest.split('}').next());
            assert!(
                !imports.flat_map(str::split_whitespace).any(|word| word == "as"),
                "{path} renames an import"
            );
            assert!(!text.contains("import * "), "{path} imports a whole module");
            let declared = text.lines().filter(|line| line.starts_with("export ")).count();
            assert_eq!(exports(text).split_terminator(", ").count(), declared, "{path}");
        }
    }
}
