//! `loaded_skills.md`: a delegation's activity, for people.

use std::fmt::Write;

use chrono::SecondsFormat;

use super::{Activity, Event};

impl Activity {
    /// `events` is the start of the timeline; `has_more` says that it goes on.
    pub fn markdown(
        &self,
        label: &str,
        agent: &str,
        run: &str,
        events: &[Event],
        has_more: bool,
    ) -> String {
        let mut page =
            format!("# Skills of {label}\n\nAgent {}, in run {}.\n", code(agent), code(run));
        let sections = [
            ("Loaded", &self.loaded_skill_names),
            ("In the catalog, never loaded", &self.unused_skill_names),
            ("Loaded, but never granted", &self.outside_grant),
        ];
        for (title, names) in sections {
            let list: String = names.iter().map(|name| format!("- {}\n", code(name))).collect();
            let _ =
                write!(page, "\n## {title}\n\n{}", if list.is_empty() { "None.\n" } else { &list });
        }

        let (served, reported) = (&self.served, &self.reported);
        let _ = write!(
            page,
            "\n## Timeline\n\nLoad calls served: {} ({} failed). Reported by the harness: {} ({} \
             failed).\n",
            served.calls, served.failed, reported.calls, reported.failed
        );
        let caveats = [
            (
                self.exported,
                "The skills were exported, so the worker may have used some without a load.",
            ),
            (
                reported.complete == Some(false),
                "The harness's report is incomplete, so these totals are not final.",
            ),
            (self.events_expired, "Older events have expired. The totals still count them."),
            (
                self.overflow > 0,
                "Some events came past the record's limits, and are not in the timeline.",
            ),
            (
                has_more,
                "Only the first events are shown. The `activity/events` route has them all.",
            ),
        ];
        for (_, caveat) in caveats.iter().filter(|(applies, _)| *applies) {
            let _ = write!(page, "\n{caveat}\n");
        }
        if !events.is_empty() {
            page.push_str(
                "\nWhat readers, publishers and curators fetched is listed, and is in no total.\n\n\
                 | Time | Origin | Kind | Skill | File | Result | By |\n\
                 |---|---|---|---|---|---|---|\n",
            );
        }
        for event in events {
            let cell = |text: &Option<String>| {
                text.as_deref().map(|text| code(text).replace('|', "\\|")).unwrap_or_default()
            };
            let result =
                if event.ok { "ok".to_owned() } else { format!("failed {}", cell(&event.code)) };
            let actor = cell(&Some(event.actor.clone()));
            let at = event.at.to_rfc3339_opts(SecondsFormat::Millis, true);
            let _ = writeln!(
                page,
                "| {at} | {} | {} | {} | {} | {result} | {actor} |",
                event.origin,
                event.kind,
                cell(&event.skill),
                cell(&event.path)
            );
        }
        page
    }
}

/// A code span, fenced so that nothing inside it can become markup.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}
