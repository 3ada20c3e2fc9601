//! `skillhold check`: reads skills as the server would, with no server.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::base::{Diagnostic, DiagnosticCode, Limits};
use crate::cli::output::{self, Reported, count, diagnostics};
use crate::cli::report;
use crate::cli::transfer::{name_of, open_archive};
use crate::domain::pack::{Depth, Draft, Outcome, PackVersion, SkillReport};
use crate::domain::skill::{SKILL_MD, is_skill_md, mend};
use crate::source::Packing;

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
}

#[derive(Default, Serialize)]
struct Checked {
    skills: Vec<SkillReport>,
    diagnostics: Vec<Diagnostic>,
    fixed: Vec<String>,
}

impl Check {
    pub fn run(self, wants_json: bool) -> Result<()> {
        let mut checked = Checked::default();
        for source in &self.sources {
            let is_skill = source.is_file()
                && source.file_name().is_some_and(|name| is_skill_md(&name.to_string_lossy()));
            let source = if is_skill {
                Path::new(".").join(source).with_file_name("")
            } else {
                source.clone()
            };
            let mut found = read(&source)?;
            if self.fix {
                checked.fixed.extend(fix(&source, &found.0)?);
                found = read(&source)?;
            }
            checked.add(found, (self.sources.len() > 1).then_some(&*source));
        }

        let all = || {
            checked
                .diagnostics
                .iter()
                .chain(checked.skills.iter().flat_map(|skill| &skill.diagnostics))
        };
        // Clutter and identical copies are worth a mention, but are nobody's mistake.
        let fails = |found: &Diagnostic| {
            found.is_error()
                || (self.strict
                    && !found
                        .code
                        .is_any_of(&[DiagnosticCode::ClutterSkipped, DiagnosticCode::SkillCopy]))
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

fn read(source: &Path) -> Result<(PackVersion, Draft)> {
    let archive = open_archive(source, Packing::Gzip)?;
    let named = name_of(source, "--pack");
    let pack = named.as_ref().map_or_else(|_| "unnamed".parse(), |name| Ok(name.clone()))?;
    let mut draft = Draft::read(archive, &pack, Depth::Any, &Limits::default())?;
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

/// Returns the paths that were changed.
fn fix(folder: &Path, version: &PackVersion) -> Result<Vec<String>> {
    if !folder.is_dir() {
        bail!("--fix changes files in a folder; unpack {} first", folder.display());
    }
    let is_renamed = version
        .entries()
        .iter()
        .flat_map(|entry| &entry.diagnostics)
        .any(|found| found.code == DiagnosticCode::SkillNameFromFolder);
    let above = folder
        .canonicalize()?
        .ancestors()
        .skip(1)
        .find(|above| above.join("pack.yaml").exists())
        .map(Path::to_owned);
    if let Some(pack) = above.filter(|_| is_renamed) {
        bail!(
            "the aliases in {}/pack.yaml may name this skill; run --fix on that folder",
            pack.display()
        );
    }
    let mut fixed = Vec::new();
    for entry in version.entries() {
        let path = on_disk(folder, &entry.path)
            .with_context(|| format!("cannot find {} again", entry.path))?;
        let siblings = path.with_file_name("").read_dir()?.flatten();
        if siblings.filter(|file| is_skill_md(&file.file_name().to_string_lossy())).count() > 1 {
            continue;
        }
        let cannot_fix = || format!("cannot fix {}", path.display());
        let mended =
            mend(&std::fs::read(&path).with_context(cannot_fix)?, &entry.name, &Limits::default());
        if let Some(text) = &mended {
            let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))
                .with_context(cannot_fix)?;
            file.write_all(text.as_bytes())?;
            file.as_file().set_permissions(path.metadata()?.permissions())?;
            file.persist(&path).with_context(cannot_fix)?;
        }
        let is_misspelled = path
            .file_name()
            .is_some_and(|name| name != SKILL_MD && is_skill_md(&name.to_string_lossy()));
        if is_misspelled {
            std::fs::rename(&path, path.with_file_name(SKILL_MD)).with_context(cannot_fix)?;
        }
        if mended.is_some() || is_misspelled {
            fixed.push(path.display().to_string());
        }
    }
    Ok(fixed)
}

/// Finds the file that a report's path names. The path is in NFC, and the name on disk may not be.
fn on_disk(folder: &Path, path: &str) -> Option<PathBuf> {
    use unicode_normalization::UnicodeNormalization;

    path.split('/').try_fold(folder.to_owned(), |parent, segment| {
        let exact = Some(parent.join(segment)).filter(|exact| exact.exists());
        exact.or_else(|| {
            parent
                .read_dir()
                .ok()?
                .flatten()
                .find(|entry| entry.file_name().to_string_lossy().nfc().eq(segment.chars()))
                .map(|entry| entry.path())
        })
    })
}
