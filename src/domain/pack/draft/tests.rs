use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::base::{ByteSize, seeded};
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
    Draft::read(archive, &"kit".parse().unwrap(), Depth::Any, limits)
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
            Depth::Any,
            &Limits::default()
        )
        .is_err()
    );
    assert!(u64::MAX - endless.limit() < 2 << 20);
}
