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
static INLINE_MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bmod \w+ \{").unwrap());
static FIRST_SUPER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([^:\w])(?:self::)?super::").unwrap());
static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(?:::\w+)+").unwrap());

struct File {
    code: String,
    /// Its `use` items, with the braces multiplied out.
    uses: Vec<Use>,
}

struct Use {
    path: Vec<String>,
    /// What the file calls it.
    name: String,
}

pub struct Crate(BTreeMap<Module, File>);

/// `path` is relative to `src/`.
pub fn module_of(path: &str) -> Module {
    match path.trim_end_matches(".rs").trim_end_matches("/mod") {
        "lib" => Module::new(),
        path => path.split('/').map(str::to_owned).collect(),
    }
}

impl Crate {
    pub fn new(sources: &BTreeMap<String, String>) -> Self {
        let read = |source: &str| {
            let code = flatten(&NOT_CODE.replace_all(source, ""));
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
            let found =
                file.uses.iter().chain(&inline).filter_map(|it| self.find(module, &it.path));
            imports.extend(found.map(|target| (module.clone(), target)));
        }
        imports
    }

    /// `None` for a path that starts in another crate, or at one of the file's own items.
    fn find(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (position, segment) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" | "*" => {}
                _ if self.0.contains_key(&child) => module = child,
                item => match self.origin(&module, item) {
                    Some(origin) => module = origin,
                    None => return (position > 0).then_some(module),
                },
            }
        }
        Some(module)
    }

    /// Where `item` comes from, if `module` imports it.
    fn origin(&self, module: &Module, item: &str) -> Option<Module> {
        let defines = |module: &Module| {
            let code = self.0.get(module).map_or("", |file| &file.code);
            ["struct", "enum"].iter().any(|kind| code.contains(&format!("pub {kind} {item} ")))
        };
        // A path that starts at `self`, or at the item's own name, would lead back here.
        let uses = self.0.get(module)?.uses.iter();
        let mut uses = uses.filter(|it| it.path[0] != "self" && it.path[0] != item);
        uses.find_map(|Use { path, name }| match name.as_str() {
            "*" if self.starts_here(module, path) => self.find(module, path).filter(defines),
            name if name == item => self.find(module, path),
            _ => None,
        })
    }

    /// Whether a path leads into this crate without the help of an import.
    fn starts_here(&self, module: &Module, path: &[String]) -> bool {
        matches!(&*path[0], "crate" | "super")
            || self.0.contains_key(&[module, &path[..1]].concat())
    }
}

/// Makes the paths in inline modules, such as `mod tests { … }`, start from the file itself.
fn flatten(code: &str) -> String {
    let Some(opening) = INLINE_MODULE.find(code) else { return code.to_owned() };
    let (before, rest) = code.split_at(opening.end());
    let mut depth = 1;
    let closing = rest.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    });
    let (inside, after) = rest.split_at(closing.unwrap());
    [before, &FIRST_SUPER.replace_all(&flatten(inside), "${1}self::"), &flatten(after)].concat()
}

/// `a::{b, c::{self, e as f}}` gives `a::b`, `a::c`, and `a::c::e` by the name of `f`.
fn expand(tree: &str) -> Vec<Use> {
    let (mut uses, mut path, mut open) = (Vec::new(), Vec::<String>::new(), vec![0]);
    let mut name = None;
    let spaced =
        tree.replace("::", " ").replace(',', " , ").replace('{', " { ").replace('}', " } ");
    let mut words = spaced.split_whitespace().chain([","]);
    while let Some(word) = words.next() {
        match word {
            "{" => open.push(path.len()),
            "," | "}" => {
                if let Some(name) = name.take() {
                    uses.push(Use { path: path.clone(), name });
                }
                if word == "}" {
                    open.pop();
                }
                path.truncate(*open.last().unwrap());
            }
            "as" => name = words.next().map(str::to_owned),
            "self" if !path.is_empty() => name = path.last().cloned(),
            segment => {
                path.push(segment.to_owned());
                name = Some(segment.to_owned());
            }
        }
    }
    uses
}
