use proptest::prelude::*;

use super::terms::Analyser;

fn terms(text: &str) -> String {
    Analyser::new().terms(text).join(" ")
}

#[test]
fn spellings_of_one_thing_give_one_term() {
    for (a, b) in [
        ("C++17", "cpp 17"),
        ("C#", "csharp"),
        ("ASP.NET", "asp dotnet"),
        ("用.NET", "用 dotnet"),
        ("(.net)", "dotnet"),
        ("Node.js", "nodejs"),
        ("Résumé", "resume"),
        ("ＰＤＦ", "pdf"),
        ("ｺｰﾄﾞ", "コード"),
        ("the failing tests", "fail test"),
    ] {
        assert_eq!(terms(a), terms(b), "{a}");
    }
    assert_eq!(terms("example.net data.json"), "exampl net data json");
    assert_eq!(terms("数据库 コードを見る"), "数据 据库 コー ード 見 る");
}

proptest! {
    #![proptest_config(crate::base::seeded(500))]

    /// The index splits at spaces, and joins pairs with `_`.
    #[test]
    fn a_term_is_letters_and_digits(text in "(\\PC|[c#+. \\x00\\n]|net|js){0,60}") {
        Analyser::new().scan(&text, |term| {
            assert!(!term.text.is_empty() && term.text.chars().all(char::is_alphanumeric))
        });
    }

    #[test]
    fn the_best_are_those_that_a_sort_would_give(
        scores in prop::collection::vec(0_u8..6, 0..40),
        most in 1_usize..12,
    ) {
        let scores: Vec<f32> = scores.into_iter().map(f32::from).collect();
        let mut sorted: Vec<_> =
            (0..scores.len()).filter(|member| scores[*member] > 0.0 && member % 3 != 0).collect();
        sorted.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
        sorted.truncate(most);
        prop_assert_eq!(super::collection::best(&scores, most, |member| member % 3 != 0), sorted);
    }
}
