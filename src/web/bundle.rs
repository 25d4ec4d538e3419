//! Joins the page's modules into one script, and its styles into one sheet, since dozens of small
//! files nearly double the browser's work at the start, even with `modulepreload`.
//!
//! Only the forms that the page uses are understood, as prettier lays them out. `eslint.config.js`
//! forbids the others. Modules may not import each other in a circle.

use std::fmt::Write;

/// Gives the text of a file, by its path from the page's folder.
type Source = fn(&str) -> Option<&'static str>;

/// The module at `path` and all that it imports, each in a block of its own.
pub(super) fn script(path: &str, source: Source) -> Option<String> {
    let mut linker = Linker { source, seen: Vec::new(), script: "const $ = {};\n".to_owned() };
    linker.add(path)?;
    Some(linker.script)
}

/// The sheet at `path`, with each sheet that it imports in that import's place.
pub(super) fn styles(path: &str, source: Source) -> Option<String> {
    let expand = |line: &str| match line.strip_prefix("@import ") {
        Some(quoted) => styles(&resolve(path, quoted)?, source),
        None => Some(format!("{line}\n")),
    };
    source(path)?.lines().map(expand).collect()
}

struct Linker {
    source: Source,
    seen: Vec<String>,
    script: String,
}

impl Linker {
    /// Adds a module after those that it imports. What it exports goes into `$[path]`.
    fn add(&mut self, path: &str) -> Option<()> {
        if self.seen.iter().any(|seen| seen == path) {
            return Some(());
        }
        self.seen.push(path.to_owned());
        let text = (self.source)(path)?;
        if path.ends_with(".json") {
            return writeln!(self.script, "$[{path:?}] = {text};").ok();
        }
        let (mut body, mut exports, mut lines) = (String::new(), Vec::new(), text.lines());
        while let Some(line) = lines.next() {
            if let Some(start) = line.strip_prefix("import ") {
                let mut statement = start.to_owned();
                while !statement.contains(';') {
                    statement.push_str(lines.next()?);
                }
                let (names, quoted) = statement.split_once(" from ")?;
                let imported = resolve(path, quoted)?;
                self.add(&imported)?;
                writeln!(body, "const {} = $[{imported:?}];", names.replace(" as ", ": ")).ok()?;
            } else if let Some(declaration) = line.strip_prefix("export ") {
                exports.push(name_declared(declaration)?);
                writeln!(body, "{declaration}").ok()?;
            } else {
                writeln!(body, "{line}").ok()?;
            }
        }
        writeln!(self.script, "{{\n{body}$[{path:?}] = {{ {} }};\n}}", exports.join(", ")).ok()
    }
}

fn name_declared(declaration: &str) -> Option<&str> {
    let is_keyword = |word: &&str| ["async", "function", "class", "const"].contains(word);
    declaration.split([' ', '(']).find(|word| !is_keyword(word))
}

/// Follows the first quoted path in `quoted` from the file at `path`.
fn resolve(path: &str, quoted: &str) -> Option<String> {
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in quoted.split('"').nth(1)?.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(path: &str) -> Option<&'static str> {
        Some(match path {
            "main.js" => "import {\r\n  b as c,\r\n} from \"./in/b.js\";\r\nc();",
            "in/b.js" => {
                "import one from \"../a.json\" with { type: \"json\" };\n\
                 import two from \"../a.json\" with { type: \"json\" };\n\
                 export async function b() {}"
            }
            "a.json" => "[1]",
            "lost.js" => "import { b } from \"./b.js\";",
            "in/all.css" => "@import \"one.css\";\nb {}",
            "in/one.css" => "a {}",
            _ => return None,
        })
    }

    #[test]
    fn each_module_comes_once_and_before_its_users() {
        let expected = r#"const $ = {};
$["a.json"] = [1];
{
const one = $["a.json"];
const two = $["a.json"];
async function b() {}
$["in/b.js"] = { b };
}
{
const {  b: c,} = $["in/b.js"];
c();
$["main.js"] = {  };
}
"#;
        assert_eq!(script("main.js", source).unwrap(), expected);
        assert_eq!(script("lost.js", source), None);
    }

    #[test]
    fn sheets_keep_their_order() {
        assert_eq!(styles("in/all.css", source).unwrap(), "a {}\nb {}\n");
    }
}
