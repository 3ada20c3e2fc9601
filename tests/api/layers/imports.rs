//! Finds which module each path in the source leads to, through braces and re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

/// A module's path below the crate, such as `["service", "access"]`.
pub type Module = Vec<String>;

/// Comments, string and character literals, and visibilities.
static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
    let literals = r##"(?s)//[^\n]*|r#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"##;
    Regex::new(&format!(r"{literals}|pub\(in [\w:]+\)")).unwrap()
});
static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\buse ([^;]+);").unwrap());
static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(?:::\w+)+").unwrap());

struct File {
    code: String,
    /// The paths of its `use` items, with the braces multiplied out.
    uses: Vec<Vec<String>>,
}

pub struct Crate(BTreeMap<Module, File>);

/// `path` is relative to `src/`.
pub fn module_of(path: &str) -> Module {
    let path = path.trim_end_matches(".rs").trim_end_matches("/mod");
    path.split('/').map(str::to_owned).collect()
}

impl Crate {
    pub fn new(sources: &BTreeMap<String, String>) -> Self {
        let read = |source: &str| {
            // An inline test module's `super` is the file itself.
            let source = source.replace("\n    use super::", "\n    use self::");
            let code = NOT_CODE.replace_all(&source, "").into_owned();
            let uses = USE.captures_iter(&code).flat_map(|found| expand(&found[1])).collect();
            File { code, uses }
        };
        Self(sources.iter().map(|(path, source)| (module_of(path), read(source))).collect())
    }

    /// Each module, with each module that defines something that it names.
    pub fn imports(&self) -> BTreeSet<(Module, Module)> {
        let mut imports = BTreeSet::new();
        for (module, file) in &self.0 {
            let rest = USE.replace_all(&file.code, "");
            let inline: Vec<_> = PATH.find_iter(&rest).flat_map(|at| expand(at.as_str())).collect();
            let found = file.uses.iter().chain(&inline).filter_map(|path| self.find(module, path));
            imports.extend(found.map(|target| (module.clone(), target)));
        }
        imports
    }

    /// `None` for a path that starts in another crate, or at a name that was imported.
    fn find(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (position, segment) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if position == 0 => return None,
                item => return Some(self.origin(&module, item).unwrap_or(module)),
            }
        }
        Some(module)
    }

    /// Where `item` comes from, if `module` only passes it on.
    fn origin(&self, module: &Module, item: &str) -> Option<Module> {
        let defines = |module: &Module| {
            let code = self.0.get(module).map_or("", |file| &file.code);
            ["struct", "enum"].iter().any(|kind| code.contains(&format!("pub {kind} {item} ")))
        };
        self.0.get(module)?.uses.iter().find_map(|path| match path.last()?.as_str() {
            "*" => self.find(module, &path[..path.len() - 1]).filter(defines),
            last if last == item && path[0] != "self" => self.find(module, path),
            _ => None,
        })
    }
}

/// `a::{b, c::{d, e as f}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<Vec<String>> {
    let (mut paths, mut path, mut open) = (Vec::new(), Vec::new(), vec![0]);
    let spaced =
        tree.replace("::", " ").replace(',', " , ").replace('{', " { ").replace('}', " } ");
    let mut words = spaced.split_whitespace().chain([","]);
    while let Some(word) = words.next() {
        match word {
            "{" => open.push(path.len()),
            "," | "}" => {
                let shared = *open.last().unwrap();
                if path.len() > shared {
                    paths.push(path.clone());
                }
                if word == "}" {
                    open.pop();
                }
                path.truncate(*open.last().unwrap());
            }
            "as" => drop(words.next()),
            name => path.push(name.to_owned()),
        }
    }
    paths
}
