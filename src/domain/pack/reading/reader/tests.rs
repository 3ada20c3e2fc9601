use std::collections::BTreeMap;
use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::base::{ByteSize, Digest, seeded};
use crate::domain::pack::ZipWriter;

type Files = BTreeMap<String, Vec<u8>>;

fn files() -> impl Strategy<Value = Files> {
    let path = "((a|b|B|\\.git|x\\.skills|agents)/){0,3}\
                (SKILL\\.md|skill\\.md|one\\.md|f|F|pack\\.yaml|profile\\.yml)";
    let content = prop_oneof![
        Just(b"---\nname: a\ndescription: D.\n---\n".to_vec()),
        Just(b"Text.".to_vec()),
        Just(vec![0; 3000]),
        prop::collection::vec(any::<u8>(), 0..20)
    ];
    prop::collection::btree_map(path, content, 0..12)
}

fn tar<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, path, &content[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn formats(files: &Files) -> [Vec<u8>; 3] {
    let mut zip = ZipWriter::default();
    files.iter().for_each(|(path, content)| zip.add(path, content, false).unwrap());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&tar(files.iter().rev())).unwrap();
    let mut zipped = Vec::new();
    zip.finish().unwrap().0.read_to_end(&mut zipped).unwrap();
    [tar(files.iter()), gzip.finish().unwrap(), zipped]
}

fn read(archive: &[u8], limits: &Limits) -> Result<Draft, ArchiveError> {
    Draft::read(archive, &"kit".parse().unwrap(), &ImportOptions::default(), limits)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_skill_folder_has_one_outcome_whatever_the_format_or_order(files in files()) {
        let results = formats(&files).map(|archive| {
            let mut draft = read(&archive, &Limits::default()).unwrap();
            let version = draft.seal(&"kit".parse().unwrap(), None);
            (
                version.digest,
                version
                    .report(&draft.rejected)
                    .into_iter()
                    .map(|report| (report.path, report.outcome))
                    .collect::<Vec<_>>(),
            )
        });
        prop_assert!(results[0] == results[1] && results[1] == results[2]);

        let folder_of = |path: &String| {
            path.to_lowercase().ends_with("skill.md").then(|| paths::split(path).0.to_owned())
        };
        let present: std::collections::BTreeSet<_> =
            files.keys().filter(|path| !path.contains(".git/")).filter_map(folder_of).collect();
        let mut reported: Vec<_> =
            results[0].1.iter().filter_map(|(path, _)| folder_of(path)).collect();
        reported.sort();
        prop_assert_eq!(reported, Vec::from_iter(present));
    }

    #[test]
    fn a_damaged_archive_never_panics_or_passes_the_limits(
        files in files(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
        cut in any::<Option<prop::sample::Index>>(),
    ) {
        let limits = Limits {
            max_skill: ByteSize(4000),
            max_unpacked: ByteSize(8000),
            max_entries: 10,
            ..Limits::default()
        };
        for mut archive in formats(&files) {
            for (position, byte) in &damage {
                *position.get_mut(&mut archive) = *byte;
            }
            archive.truncate(cut.map_or(usize::MAX, |cut| cut.index(archive.len())));
            if let Ok(draft) = read(&archive, &limits) {
                let kept = draft.files();
                prop_assert!(
                    kept.len() <= 10 && kept.iter().map(|file| file.size).sum::<u64>() <= 8000
                );
                prop_assert!(draft.entries.iter().all(|entry| entry.size <= 4000));
                prop_assert!(kept.iter().all(|file| Digest::of(
                    draft.contents.get(&file.sha256).unwrap()
                ) == file.sha256));
            }
        }
    }
}

/// A file's text, or a link's target.
#[derive(Clone, Debug)]
enum Item {
    Text(String),
    Link(String),
}

/// Skills, documents and links that point at one another, at private files and out of the upload.
fn tangle() -> impl Strategy<Value = BTreeMap<String, Item>> {
    let way = "(/|(\\.\\./){0,3})((a|b|docs|out|\\.git)/){0,2}(n\\.md|l|\\.env|SKILL\\.md|a|docs)";
    let text = prop::collection::vec(way, 0..4).prop_map(|ways| {
        Item::Text(
            ways.iter().map(|way| format!("See [it]({way}).\n")).collect::<String>() + "Text.",
        )
    });
    let item = prop_oneof![3 => text, 1 => way.prop_map(Item::Link)];
    prop::collection::btree_map("((a|b|docs)/){1,2}(SKILL\\.md|n\\.md|l)", item, 1..10)
}

fn tangled_tar(items: &BTreeMap<String, Item>) -> Vec<u8> {
    let private = [".env", "docs/.env", "out/n.md", ".git/n.md"];
    let private = private.map(|path| (path.to_owned(), Item::Text(PRIVATE.to_owned())));
    let mut tar = tar::Builder::new(Vec::new());
    let is_in_skill = |path: &str| items.contains_key(&format!("{}SKILL.md", paths::split(path).0));
    let private = private.iter().filter(|(path, _)| !is_in_skill(path));
    for (path, item) in items.iter().chain(private.map(|(path, item)| (path, item))) {
        let mut header = tar::Header::new_gnu();
        header.set_size(0);
        match item {
            Item::Text(text) => {
                header.set_size(text.len() as u64);
                tar.append_data(&mut header, path, text.as_bytes())
            }
            Item::Link(target) => {
                header.set_entry_type(tar::EntryType::Symlink);
                tar.append_link(&mut header, path, target)
            }
        }
        .unwrap();
    }
    tar.into_inner().unwrap()
}

const PRIVATE: &str = "Private.";

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn copies_stay_inside_the_upload_and_the_limits(
        items in tangle(),
        gather: bool,
        is_tight: bool,
    ) {
        let tight = Limits {
            max_skill_files: 4,
            max_entries: 24,
            max_unpacked: ByteSize(1500),
            ..Limits::default()
        };
        let limits = if is_tight { tight } else { Limits::default() };
        let options = ImportOptions { gather, exclude: vec!["out".into()], ..Default::default() };
        let (archive, pack) = (tangled_tar(&items), "kit".parse().unwrap());
        let draft = match Draft::read(&archive[..], &pack, &options, &limits) {
            Err(ArchiveError::OverLimit(_)) if is_tight => return Ok(()),
            outcome => outcome.unwrap(),
        };
        let kept = draft.files();
        prop_assert!(kept.len() <= limits.max_entries);
        prop_assert!(kept.iter().map(|file| file.size).sum::<u64>() <= limits.max_unpacked.0);
        for entry in &draft.entries {
            let files = &draft.revisions[&entry.revision].files;
            prop_assert!(files.len() <= limits.max_skill_files);
            for file in files {
                prop_assert_eq!(paths::normalise(&file.path), Some(file.path.clone()));
                let bytes = draft.contents.get(&file.sha256).unwrap();
                prop_assert!(bytes.ends_with(b"Text."), "{} has {bytes:?}", file.path);
            }
            let could_gather = |found: &Diagnostic| found.message.contains("--gather");
            prop_assert!(!gather || !entry.diagnostics.iter().any(could_gather), "{entry:?}");
        }
    }
}

#[test]
fn a_long_name_cannot_fill_memory() {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNULongName);
    header.set_size(1 << 40);
    header.set_cksum();
    let mut endless = std::io::repeat(b'a').take(u64::MAX);
    assert!(
        Draft::read(
            header.as_bytes().chain(&mut endless),
            &"kit".parse().unwrap(),
            &ImportOptions::default(),
            &Limits::default()
        )
        .is_err()
    );
    assert!(u64::MAX - endless.limit() < 2 << 20);
}
