//! A difference is read just as the whole upload is.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bytes::Bytes;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::base::{Digest, seeded};
use crate::domain::pack::BaseFiles;
use crate::domain::pack::{Fetch, REMOVAL_RECORD};
use crate::domain::skill::FileInfo;

type Files = BTreeMap<String, String>;

fn skill_md(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: D.\n---\n{body}")
}

fn body() -> impl Strategy<Value = String> {
    "( p:[abc]| q:[abc]| kit:[abc]| \\[x\\]\\(\\.\\./[abc]/SKILL\\.md\\)\
     | \\[x\\]\\(\\.\\./f\\)|\r\n){0,2}"
}

/// Names recur in two plugins and outside both, so that skills depend on each other's revisions.
fn file() -> impl Strategy<Value = (String, String)> {
    let skill = ("(p/skills|q/skills|loose)", "[abc]", body())
        .prop_map(|(at, name, body)| (format!("{at}/{name}/SKILL.md"), skill_md(&name, &body)));
    let others =
        "(p/skills|loose)/([abc]/)?(f|notes\\.md|SKILL\\.md|inner/SKILL\\.md)|p/agents/x\\.md";
    let text = prop_oneof![body(), "\\.\\./f", "[abc]".prop_map(|name| skill_md(&name, ""))];
    prop_oneof![
        12 => skill,
        4 => (others, text),
        1 => ("pack\\.yaml", "aliases: \\{old: a\\}|requires: \\{a: \\{skills: \\[b\\]\\}\\}"),
    ]
}

fn tar<'a>(files: impl Iterator<Item = (&'a String, &'a String)>, removed: &[&String]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, path, content.as_bytes()).unwrap();
    }
    for path in removed {
        tar.append_pax_extensions([(REMOVAL_RECORD, &b"true"[..])]).unwrap();
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Directory);
        header.set_size(0);
        tar.append_data(&mut header, path, std::io::empty()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn read(base: Option<&BaseVersion>, archive: &[u8]) -> Draft {
    let (options, limits) = Default::default();
    Draft::read_on(base, archive, &"kit".parse().unwrap(), &options, &limits).unwrap()
}

fn store(files: &Files) -> BaseVersion {
    let mut draft = read(None, &tar(files.iter(), &[]));
    let blobs = files.values().map(|text| (Digest::of(text), Bytes::from(text.clone())));
    let blobs: HashMap<_, _> = blobs.collect();
    BaseVersion {
        files: BaseFiles::new(draft.files()).into(),
        version: draft.seal(&"kit".parse().unwrap(), None).into(),
        surroundings: draft.surroundings,
        fetch: Fetch(Arc::new(move |wanted| {
            Ok(wanted.iter().map(|it| blobs[it].clone()).collect())
        })),
    }
}

fn outcome(mut draft: Draft) -> String {
    let version = draft.seal(&"kit".parse().unwrap(), None);
    let Draft { rejected, diagnostics, loose_files, upload, surroundings, .. } = draft;
    format!("{:#?}", (version, rejected, diagnostics, loose_files, upload, surroundings))
}

#[test]
fn a_difference_gives_the_draft_of_a_whole_upload() {
    let files = prop::collection::vec(file(), 4..14);
    let edits = prop::collection::vec((any::<prop::sample::Index>(), body()), 1..3);
    let rarely = prop::option::weighted;
    let cases = (files, edits, rarely(0.2, file()), rarely(0.1, file()));
    let shortcuts = std::cell::Cell::new(0);
    let result = TestRunner::new(seeded(400)).run(&cases, |(files, edits, added, deleted)| {
        let plugins = ["p", "q"].map(|name| {
            (format!("{name}/.claude-plugin/plugin.json"), format!(r#"{{"name": "{name}"}}"#))
        });
        let before: Files = files.iter().cloned().chain(plugins).collect();
        let mut after = before.clone();
        for (which, more) in edits {
            after.entry(which.get(&files).0.clone()).and_modify(|text| *text += &more);
        }
        after.extend(added);
        deleted.map(|(path, _)| after.remove(&path));

        let base = store(&before);
        let is_kept = |path: &String| {
            let is_same = |file: &FileInfo| after.get(path).map(Digest::of) == Some(file.sha256);
            base.files.list.iter().any(|file| file.path == *path && is_same(file))
        };
        let removed = base.files.list.iter().map(|file| &file.path).filter(|path| !is_kept(path));
        let sent = after.iter().filter(|(path, _)| !is_kept(path));
        let draft = read(Some(&base), &tar(sent, &Vec::from_iter(removed)));
        shortcuts.set(shortcuts.get() + usize::from(!draft.unchanged_files.is_empty()));
        prop_assert_eq!(outcome(draft), outcome(read(None, &tar(after.iter(), &[]))));
        Ok(())
    });
    result.unwrap();
    assert!(shortcuts.get() > 100, "only {} cases kept an entry", shortcuts.get());
}
