//! `skillhold check`, which needs no server.

use base64::Engine;

use crate::support::*;

#[tokio::test]
async fn it_fails_on_a_rejected_skill_and_changes_nothing_unasked() {
    let folder = scratch();
    let loose = "---\nname: loose\ndescription: Use when: asked.\n---\nrm -rf /\n";
    Files::skills(&["good"])
        .file("loose/SKILL.md", loose)
        .link("loop", ".")
        .write_to(folder.path());
    let check =
        async |words: &str| run(binary().current_dir(folder.path()).args(words.split(' '))).await;

    let shown = check("check").await.ok();
    assert!(
        shown.contains("warning: loose/SKILL.md:3: ")
            && shown.contains("risk: loose/SKILL.md:5: recursive_delete"),
        "{shown}"
    );
    assert!(
        !check("check --strict").await.is_success
            && check("check --strict good/SKILL.md").await.is_success
    );
    Files::default().file("empty/SKILL.md", "").write_to(folder.path());
    let failed = check("check good empty").await;
    assert!(
        !failed.is_success && failed.stdout.contains("error: empty/SKILL.md: "),
        "{}",
        failed.stdout
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("loose/SKILL.md")).unwrap(), loose);
}

#[tokio::test]
async fn fix_makes_each_awkward_file_portable_and_keeps_its_meaning() {
    let folder = scratch();
    let cases: Vec<Value> = include_str!("../fixtures/skill-files.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    for case in &cases {
        let bytes =
            base64::engine::general_purpose::STANDARD.decode(text(&case["base64"])).unwrap();
        Files::default()
            .file(format!("{}/{}/skill.md", text(&case["id"]), text(&case["folder"])), bytes)
            .write_to(folder.path());
    }
    let flags = ["check", "--fix", "--json", "--encoding=windows-1252"];
    let fix = async || run(binary().args(flags).arg(folder.path())).await.json();
    let checked = fix().await;
    for case in &cases {
        let skill = find(
            &checked["skills"],
            "path",
            &format!("{}/{}/SKILL.md", text(&case["id"]), text(&case["folder"])),
        );
        assert_eq!((&skill["name"], &skill["description"]), (&case["name"], &case["description"]));
        assert!(
            each(&skill["diagnostics"], "code").iter().all(|code| [
                "skill_copy",
                "skill_shadowed",
                "skill_description_long"
            ]
            .contains(code)),
            "{skill}"
        );
    }
    assert_eq!(fix().await["fixed"], json!([]));
}
