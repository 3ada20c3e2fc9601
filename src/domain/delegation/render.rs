//! The text that a model reads, in the shapes that DeepSeek Harness uses.

use super::{Catalog, CatalogEntry};
use crate::base::text;

impl Catalog {
    /// `is_replacement` says that the model has seen an earlier catalog, which this one must
    /// cancel.
    pub fn render(&self, is_replacement: bool) -> String {
        let mut paragraphs = Vec::new();
        if is_replacement || !self.entries.is_empty() {
            let opening = match (is_replacement, self.entries.is_empty()) {
                (false, _) => "Skills are instructions for particular tasks. You have these:",
                (true, false) => "Your skills have changed. This list replaces every earlier one:",
                (true, true) => {
                    "Your skills have changed. This list, now empty, replaces every earlier one:"
                }
            };
            let lines: String = self.entries.iter().map(CatalogEntry::line).collect();
            paragraphs.push(format!("{opening}\n\n<available_skills>\n{lines}</available_skills>"));
        }
        if !self.entries.is_empty() {
            paragraphs.push(
                "When a task fits a description, load that skill by its exact name before you \
                 start, and follow it."
                    .to_owned(),
            );
        }
        if self.on_demand_count > 0 {
            paragraphs.push(format!(
                "Skills that are not listed here: {}. To find one, search the skills by keyword, \
                 then load it by name.",
                self.on_demand_count
            ));
        }
        paragraphs.join("\n\n")
    }
}

/// A loaded skill, with its body verbatim. `files` are the first of `file_count` other paths.
pub fn render_load(name: &str, body: &str, files: &[String], file_count: usize) -> String {
    let mut resources = match file_count {
        0 => "This skill has no other files.\n".to_owned(),
        _ => "This skill has other files. When you need one, ask for it by this skill's name and \
              the file's path:\n"
            .to_owned(),
    };
    for path in files {
        resources += &format!("- {}\n", text::escape_markup(path));
    }
    if file_count > files.len() {
        resources += &format!("List the skill's files to see {} more.\n", file_count - files.len());
    }
    format!(
        "<skill_content name=\"{name}\">\n\
         <skill_resources>\n{resources}</skill_resources>\n\n\
         <skill_instructions>\n{body}\n</skill_instructions>\n\
         </skill_content>"
    )
}
