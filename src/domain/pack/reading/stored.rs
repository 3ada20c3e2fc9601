//! Analyses a version that release 0.1.0 stored, from the files that it kept.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::analyser::{Analyser, LARGEST_ANALYSED, Neighbours};
use crate::base::{Digest, Limits, Name};
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, NodeKind, Tree};
use crate::domain::pack::files::tree_builder;
use crate::domain::pack::layout::groups::{self, Roster};
use crate::domain::pack::layout::plugins;
use crate::domain::pack::{ArchiveError, Contents, PackVersion, SkillReport, place_files};
use crate::domain::skill::{FileInfo, Revision};

/// All that is stored of a version besides its entries.
pub struct StoredFiles {
    pub pack: Name,
    pub revisions: BTreeMap<Digest, Arc<Revision>>,
    pub loose_files: Vec<FileInfo>,
    pub rejected: Vec<SkillReport>,
    /// To be filled with the blobs that `wanted` names.
    pub contents: Contents,
}

impl StoredFiles {
    /// The blobs that an analysis reads, with their sizes.
    pub fn wanted(&self) -> BTreeMap<Digest, u64> {
        let files = self.revisions.values().flat_map(|revision| &revision.files);
        let files = files.chain(&self.loose_files).filter(|file| file.size <= LARGEST_ANALYSED.0);
        files.map(|file| (file.sha256, file.size)).collect()
    }

    /// Gives `version` the analysis that an upload of these files would get. What is damaged is
    /// passed over, so that one bad blob cannot make a whole library unreadable.
    pub fn analyse(mut self, version: &mut PackVersion) -> Result<(), ArchiveError> {
        let is_at_hand =
            |file: &FileInfo| file.size > LARGEST_ANALYSED.0 || self.contents.has(&file.sha256);
        self.revisions.retain(|_, revision| revision.files.iter().all(is_at_hand));
        self.loose_files.retain(is_at_hand);
        let in_skills = version.entries().iter().flat_map(|entry| {
            self.revisions
                .get(&entry.revision)
                .into_iter()
                .flat_map(|found| place_files(&entry.path, found))
        });
        let mut seen = BTreeSet::new();
        let files = in_skills.chain(self.loose_files).filter(|file| seen.insert(file.path.clone()));
        let nodes = files.map(|FileInfo { path, sha256, size, executable }| Node {
            path,
            kind: NodeKind::File { sha256, size, executable },
        });
        let (omissions, usage) = Default::default();
        let mut tree = Tree::new(nodes.collect(), self.contents, omissions, usage)
            .with_wrapper(&version.wrapper);
        let limits = Limits { max_json: LARGEST_ANALYSED, ..Limits::default() };
        tree_builder::note_submodules(&mut tree, &limits)?;

        let scope = Scope::default();
        let accepted = version.entries().iter().map(|entry| entry.path.as_str());
        let skills = accepted.chain(self.rejected.iter().map(|report| report.path.as_str()));
        let roster = Roster::new(&tree, &scope, skills);
        let mut groups = plugins::plugin_groups(&tree, &roster, &limits, &mut Vec::new())?;
        groups.extend(groups::folder_groups(&tree, &roster));
        groups::sort(&mut groups);

        let (pack, declared) = (&self.pack, &BTreeMap::new());
        let (tree, scope, aliases) = (&tree, &scope, &version.definitions.aliases);
        let neighbours = Neighbours::of(version.entries(), &groups);
        let analyser = Analyser { tree, scope, pack, neighbours, declared, aliases };
        let analyses = analyser.analyse(&self.revisions)?;
        let mut lost = groups::lost_skills(&groups, version.entries(), &version.wrapper);
        lost.retain(|id, _| groups::is_from_layout(version.definitions.bundles.get(id)));
        version.set_analysis(analyses.into_iter().map(|(analysis, _)| analysis), lost);
        Ok(())
    }
}
