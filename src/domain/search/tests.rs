use proptest::prelude::*;
use unicode_normalization::char::is_combining_mark;

use super::terms::{Analyser, is_filler};
use super::{EmbeddingText, Vector};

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

#[test]
fn a_thai_letter_keeps_its_marks() {
    assert_eq!(terms("ข้อมูล"), "ข้อ อมู มูล");
}

#[test]
fn each_form_of_a_filler_is_one() {
    for word in ["making", "made", "uses", "using", "tried", "something", "things", "getting"] {
        assert!(is_filler(&terms(word)), "{word}");
    }
    assert!(!is_filler(&terms("makefile")) && !is_filler(&terms("user")));
}

proptest! {
    #![proptest_config(crate::base::seeded(500))]

    /// The index splits at spaces, and joins pairs with `_`.
    #[test]
    fn a_term_is_letters_digits_and_marks(text in "(\\PC|[c#+. \\x00\\n]|net|js){0,60}") {
        Analyser::new().scan(&text, |term| {
            let is_part = |c: char| c.is_alphanumeric() || is_combining_mark(c);
            assert!(!term.text.is_empty() && term.text.chars().all(is_part))
        });
    }

    #[test]
    fn a_stored_vector_keeps_its_cosines(
        pairs in prop::collection::vec((-1.0_f32..1.0, -0.5_f32..0.5), 128..512),
        scale in prop::sample::select(&[1e-30_f32, 1.0, 1e30][..]),
    ) {
        let (a, b): (Vec<_>, Vec<_>) = pairs.iter().map(|(a, noise)| (*a, a + noise)).unzip();
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let exact = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
        let scaled = Vector::new(&Vec::from_iter(b.iter().map(|value| value * scale))).unwrap();
        let stored = Vector::from_bytes(&scaled.to_bytes());
        let cosine = Vector::new(&a).unwrap().widen().cosine(&stored);
        prop_assert!((cosine - exact).abs() < 0.002, "{cosine} is not {exact}");
    }

    #[test]
    fn a_text_to_embed_is_short_and_plain(text in "(\\PC|[ \\x00\\n\\t]){0,700}") {
        let embedded = EmbeddingText::of_query(&text);
        let embedded = embedded.as_str();
        prop_assert!(embedded.chars().count() <= 500 && !embedded.contains(char::is_control));
        prop_assert!(!embedded.starts_with(' ') && !embedded.contains("  "));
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
        prop_assert_eq!(super::scoring::best(&scores, most, |member| member % 3 != 0), sorted);
    }
}
