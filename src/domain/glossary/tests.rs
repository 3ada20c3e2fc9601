use proptest::prelude::*;

use super::*;

fn entries(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|(phrase, chinese)| ((*phrase).to_owned(), (*chinese).to_owned())).collect()
}

#[test]
fn phrases_come_before_words_and_products_stay() {
    let glossary = Glossary::new([].iter());
    for (name, chinese) in [
        ("performance-review", Some("绩效评估")),
        ("performance-tuning", Some("性能调优")),
        ("react-native-design-patterns", Some("React Native 设计模式")),
        ("claude-code-review", Some("Claude Code 审查")),
        ("debugging-postgres-queries", Some("调试 postgres 查询")),
        ("github-actions", None),
        ("pdf", None),
    ] {
        assert_eq!(glossary.translate(name).as_deref(), chinese, "{name}");
    }
}

#[test]
fn the_nearest_workspace_has_the_last_word() {
    let team = entries(&[("Review", "评审")]);
    let root = entries(&[("review", "复核"), ("data  Forge", "DataForge")]);
    let glossary = Glossary::new([team, root].iter());
    assert_eq!(glossary.translate("data-forge-reviews").unwrap(), "DataForge 评审");
}

#[test]
fn the_built_in_entries_are_sound_and_differ() {
    assert_eq!(faults(&entries(&Vec::from_iter(built_in()))), []);
    assert_eq!(built_in().count(), BUILT_IN.len());
}

proptest! {
    #![proptest_config(crate::base::seeded(300))]

    #[test]
    fn an_unknown_word_is_never_lost(
        name in "(code|review|data|zq[0-9])(-(code|review|zq[0-9])){0,8}",
    ) {
        let shown = Glossary::new([].iter()).translate(&name).unwrap_or_else(|| name.clone());
        let unknown = |text: &str| -> Vec<String> {
            text.split(['-', ' ']).filter(|word| word.starts_with("zq")).map(Into::into).collect()
        };
        prop_assert_eq!(unknown(&shown), unknown(&name));
    }
}
