//! `skillhold check`: reads skills as the server would, with no server.

mod fix;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::base::{Diagnostic, DiagnosticCode, Limits};
use crate::cli::import_options::ImportFlags;
use crate::cli::output::{self, Reported, count, diagnostics};
use crate::cli::report;
use crate::cli::transfer::{name_of, open_archive};
use crate::domain::pack::{Draft, ImportOptions, Outcome, PackVersion, SkillReport};
use crate::domain::skill::is_skill_md;

#[derive(clap::Args)]
pub struct Check {
    /// Folders or archives. A SKILL.md stands for its folder
    #[arg(value_name = "DIR", default_value = ".")]
    sources: Vec<PathBuf>,
    /// Rewrite the frontmatter of skills that other tools would drop, rename or misread
    #[arg(long)]
    fix: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Default, Serialize)]
struct Checked {
    skills: Vec<SkillReport>,
    diagnostics: Vec<Diagnostic>,
    fixed: Vec<String>,
}

impl Check {
    pub fn run(self, wants_json: bool) -> Result<()> {
        let (mut checked, options) = (Checked::default(), self.import.options()?);
        for source in &self.sources {
            let is_skill = source.is_file()
                && source.file_name().is_some_and(|name| is_skill_md(&name.to_string_lossy()));
            let source = if is_skill {
                Path::new(".").join(source).with_file_name("")
            } else {
                source.clone()
            };
            if self.fix {
                checked.fixed.extend(fix::fix(&source, &options, |how| read(&source, how))?);
            }
            let found = read(&source, &options)?;
            checked.add(found, (self.sources.len() > 1).then_some(&*source));
        }

        let all = || {
            checked
                .diagnostics
                .iter()
                .chain(checked.skills.iter().flat_map(|skill| &skill.diagnostics))
        };
        let fails = |found: &Diagnostic| {
            found.is_error() || (self.strict && !found.code.is_any_of(&DiagnosticCode::NOTES))
        };
        if wants_json {
            output::json(&checked)
        } else {
            output::text(&checked.describe(all().collect()))
        }?;
        if all().any(fails) { Err(Reported.into()) } else { Ok(()) }
    }
}

impl Checked {
    fn add(&mut self, (version, draft): (PackVersion, Draft), prefix: Option<&Path>) {
        let (mut skills, mut of_pack) = (version.report(&draft.rejected), draft.diagnostics);
        if skills.is_empty() && version.definitions == Default::default() {
            of_pack.push(Diagnostic::new(
                DiagnosticCode::NoSkillsFound,
                "There is no skill here. A skill is a folder with a SKILL.md.",
            ));
        }
        for entry in version.entries().iter().filter(|entry| !entry.portable) {
            let message = "A harness that parses this file itself may drop or rename the skill. \
                           `skillhold check --fix` mends what it safely can.";
            let report = skills
                .binary_search_by(|skill| skill.path.cmp(&entry.path))
                .ok()
                .map(|position| &mut skills[position].diagnostics);
            report.into_iter().for_each(|found| {
                found.push(
                    Diagnostic::new(DiagnosticCode::SkillNotPortable, message)
                        .skill(&entry.name)
                        .path(&entry.path),
                )
            });
        }
        if let Some(prefix) = prefix {
            let (own, found): (Vec<_>, Vec<_>) =
                skills.iter_mut().map(|skill| (&mut skill.path, &mut skill.diagnostics)).unzip();
            let paths = found
                .into_iter()
                .flatten()
                .chain(&mut of_pack)
                .filter_map(|found| found.path.as_mut())
                .chain(own);
            paths.for_each(|path| *path = prefix.join(&*path).display().to_string());
        }
        self.skills.append(&mut skills);
        self.diagnostics.append(&mut of_pack);
    }

    fn describe(&self, all: Vec<&Diagnostic>) -> String {
        let fixed: String = self.fixed.iter().map(|path| format!("  fixed: {path}\n")).collect();
        let rejected =
            self.skills.iter().filter(|skill| skill.outcome == Outcome::Rejected).count();
        let warnings = all.iter().filter(|found| !found.is_error()).count();
        let summary = format!(
            "Checked {}: {rejected} rejected, {}.",
            count(self.skills.len(), "skill"),
            count(warnings, "warning")
        );
        format!("{fixed}{}{}{summary}", diagnostics(all), report::risk_lines(&self.skills))
    }
}

fn read(source: &Path, options: &ImportOptions) -> Result<(PackVersion, Draft)> {
    let archive = open_archive(source)?;
    let named = name_of(source, "--pack");
    let pack = named.as_ref().map_or_else(|_| "unnamed".parse(), |name| Ok(name.clone()))?;
    let mut draft = Draft::read(archive, &pack, options, &Limits::default())?;
    // A stand-in name must not admit a skill, or be written into one.
    let is_nameless = |entry: &crate::domain::pack::Entry| {
        is_skill_md(&entry.path)
            && entry
                .diagnostics
                .iter()
                .any(|found| found.code == DiagnosticCode::SkillNameFromFolder)
    };
    if named.is_err() && draft.entries.iter().any(is_nameless) {
        bail!(
            "{}: the skill has no valid name, and its folder's cannot stand in; add `name:` to \
             SKILL.md",
            source.display()
        );
    }
    Ok((draft.seal(&pack, None), draft))
}
