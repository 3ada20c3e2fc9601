//! The statistics against a worked example, against their definition, and in simulations.
//!
//! `cargo test --lib experiment -- --nocapture` prints the figures that the docs give.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::evidence::{Bet, Wealth};
use super::progress::SequentialTest;
use super::sample_ratio::SampleRatio;
use super::*;

const EXPERIMENTS: usize = 2000;
const MOST_RUNS: u64 = 2000;

fn sample(arm: Arm, share: f64, value: f64) -> Sample {
    Sample { arm, share, value, has_missing: false, at: Default::default() }
}

fn progress_of(samples: impl IntoIterator<Item = Sample>) -> Progress {
    let mut progress = Progress::default();
    samples.into_iter().for_each(|sample| progress.add(sample));
    progress
}

fn example() -> (Value, Vec<Sample>) {
    let text = include_str!("../../../tests/fixtures/experiment-example.json");
    let example: Value = serde_json::from_str(text).unwrap();
    let rows = example["rows"].as_array().unwrap().iter().map(|row| {
        let arm = Arm::parse(row["arm"].as_str().unwrap()).unwrap();
        sample(arm, row["share"].as_f64().unwrap(), row["value"].as_f64().unwrap())
    });
    let rows = rows.collect();
    (example, rows)
}

#[test]
fn the_example_is_reproduced_to_eight_digits_however_often_the_state_is_stored() {
    let ((example, rows), mut progress, mut checked) = (example(), Progress::default(), 0);
    for (position, row) in rows.into_iter().enumerate() {
        progress.add(row);
        if position % 7 == 0 {
            progress = serde_json::from_str(&serde_json::to_string(&progress).unwrap()).unwrap();
        }
        let Some(expected) = example["afterRuns"].get((position + 1).to_string()) else { continue };
        let ours = json!({ "effect": progress.effect(), "evidence": progress.test.evidence() });
        for (group, fields) in expected.as_object().unwrap() {
            for (field, expected) in fields.as_object().unwrap() {
                let ratio = ours[group][field].as_f64().unwrap() / expected.as_f64().unwrap();
                assert!((ratio - 1.0).abs() < 1e-8, "{field} after {position}: {ratio}");
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 15);
    assert_eq!(json!(progress.test.verdict), example["verdict"]);
    assert_eq!(json!(progress.test.decided_at_run), example["decidedAtRun"]);
    assert!(progress.history().iter().any(|point| point.runs == 265));
    assert_eq!(progress.history().last().unwrap().effect, progress.effect());
}

/// The interval's ends by their definition, from every run.
fn exact_interval(samples: &[Sample]) -> [f64; 2] {
    let mut test = SequentialTest::default();
    let bets: Vec<[Bet; 2]> =
        samples.iter().map(|one| test.add(one.arm, one.share, one.value)).collect();
    [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
        let (mut ruled_out, mut open) = (-1.0, 1.0);
        for _ in 0..40 {
            let (middle, mut wealth) = ((ruled_out + open) / 2.0, Wealth::default());
            bets.iter().for_each(|bets| wealth.settle(&[bets[side]], middle));
            *(if wealth.is_decisive() { &mut ruled_out } else { &mut open }) = middle;
        }
        sign * ruled_out
    })
}

fn dice(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::XorShift, &Sha256::digest([seed])[..16])
}

fn draw(dice: &mut TestRng, share: f64) -> Arm {
    if dice.random_bool(share) { Arm::Candidate } else { Arm::Control }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn the_interval_equals_its_definition(
        seed: u8,
        runs in 0..1500_usize,
        shares in prop::array::uniform2(prop_oneof![Just(0.01), Just(0.5), 0.01..0.99]),
        rates in prop::array::uniform2(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]),
    ) {
        let mut dice = dice(seed);
        let samples = Vec::from_iter((0..runs).map(|run| {
            let share = shares[usize::from(2 * run > runs)];
            let arm = draw(&mut dice, share);
            sample(arm, share, dice.random_bool(rates[usize::from(arm == Arm::Candidate)]).into())
        }));
        let ([low, high], ours) = (exact_interval(&samples), progress_of(samples).effect());
        prop_assert!((ours.low - low).abs() < 2e-7 && (ours.high - high).abs() < 2e-7, "{ours:?}");
    }
}

#[test]
fn the_interval_is_still_exact_after_very_many_runs() {
    let mut dice = dice(1);
    let samples = (0..30_000).map(|_| sample(draw(&mut dice, 0.3), 0.3, dice.random()));
    let samples = Vec::from_iter(samples);
    let ([low, high], progress) = (exact_interval(&samples), progress_of(samples));
    let ours = progress.effect();
    assert!((ours.low - low).abs() < 1e-9 && (ours.high - high).abs() < 1e-9, "{ours:?}");
    assert!(progress.history().len() < 200);
}

/// The verdict of each of many experiments, which are read after every run.
fn simulate(seed: u8, run: impl Fn(&mut TestRng, u64) -> (Arm, f64, f64)) -> Vec<SequentialTest> {
    let mut dice = dice(seed);
    let one = |_| {
        let mut test = SequentialTest::default();
        while test.runs < MOST_RUNS && test.verdict == Verdict::Undecided {
            let (arm, share, value) = run(&mut dice, test.runs);
            test.add(arm, share, value);
        }
        test
    };
    (0..EXPERIMENTS).map(one).collect()
}

fn assert_few_verdicts(case: &str, tests: &[SequentialTest]) {
    let wrong = tests.iter().filter(|test| test.verdict != Verdict::Undecided).count();
    println!("{case}: {} false verdicts", percent(wrong as f64 / EXPERIMENTS as f64));
    assert!(20 * wrong <= EXPERIMENTS, "{wrong}");
}

#[test]
fn an_even_split_gives_few_false_verdicts() {
    let tests = simulate(2, |dice, _| (draw(dice, 0.5), 0.5, dice.random_bool(0.6).into()));
    assert_few_verdicts("An even split", &tests);
}

#[test]
fn correlated_workers_give_few_false_verdicts() {
    let tests = simulate(3, |dice, _| {
        // One task for all eight, which is easy or hard.
        let rate = if dice.random_bool(0.6) { 0.9 } else { 0.15 };
        let successes = (0..8).filter(|_| dice.random_bool(rate)).count();
        (draw(dice, 0.5), 0.5, successes as f64 / 8.0)
    });
    assert_few_verdicts("Eight correlated workers in each run", &tests);
}

#[test]
fn a_share_that_is_raised_while_the_baseline_drifts_gives_few_false_verdicts() {
    let tests = simulate(4, |dice, run| {
        let share = if 2 * run < MOST_RUNS { 0.1 } else { 0.5 };
        let rate = 0.4 + 0.4 * run as f64 / MOST_RUNS as f64;
        (draw(dice, share), share, dice.random_bool(rate).into())
    });
    assert_few_verdicts("The share is raised while the baseline drifts", &tests);
}

#[test]
fn true_effects_are_found_in_about_as_many_runs_as_is_forecast() {
    let cases = [(-0.4, Some(60.0)), (0.16, Some(337.0)), (0.1, Some(846.0)), (0.05, None)];
    for (effect, expected) in cases {
        let control = 0.6 - effect / 2.0;
        let tests = simulate(5, |dice, _| {
            let arm = draw(dice, 0.5);
            let rate = if arm == Arm::Candidate { control + effect } else { control };
            (arm, 0.5, dice.random_bool(rate).into())
        });
        let right = if effect < 0.0 { Verdict::Worse } else { Verdict::Better };
        let found = tests.iter().filter(|test| test.verdict == right);
        let mut runs: Vec<_> = found.map(|test| test.runs as f64).collect();
        runs.sort_by(f64::total_cmp);
        let median = runs.get(EXPERIMENTS / 2);
        let forecast = Progress::default().runs_needed(effect, 0.5).unwrap() as f64;
        let in_time = runs.partition_point(|runs| *runs <= forecast) as f64 / EXPERIMENTS as f64;
        println!("{effect}: {} found, median {median:?}, forecast {forecast}", runs.len());
        assert_eq!(median.is_some(), expected.is_some());
        if let Some((median, expected)) = median.zip(expected) {
            assert!((median / expected - 1.0).abs() < 0.2, "{effect}: {median}");
            println!("{effect}: {} found by the forecast", percent(in_time));
            // People plan by the forecast, so it must be enough more often than not.
            assert!((0.55..0.8).contains(&in_time), "{effect}: {forecast}");
        }
    }
}

#[test]
fn the_sample_ratio_test_agrees_with_savvi_and_starts_again_with_a_new_share() {
    let mut ratio = SampleRatio::default();
    (0..1000).for_each(|run| ratio.add(run % 25 < 14, 0.5));
    assert!((ratio.log_factor.exp() - 213.42).abs() < 0.005, "{}", ratio.log_factor.exp());
    assert!(!ratio.is_mismatched);
    (0..20).for_each(|_| ratio.add(true, 0.5));
    assert!(ratio.is_mismatched);
    ratio.add(true, 0.6);
    assert!(!ratio.is_mismatched);
}

#[test]
fn arms_follow_the_share_and_differ_by_salt_and_workspace() {
    let candidates = |salt, workspace, share| -> Vec<bool> {
        let draw = |run| Arm::draw(Uuid::from_u128(salt), workspace, &format!("run-{run}"), share);
        (0..10_000).map(|run| draw(run) == Arm::Candidate).collect()
    };
    for share in [0.01, 0.1, 0.5, 0.99] {
        let count = candidates(1, 1, share).into_iter().filter(|is| *is).count() as f64;
        let deviation = (10_000.0 * share * (1.0 - share)).sqrt();
        assert!((count - 10_000.0 * share).abs() < 4.0 * deviation, "{share}: {count}");
    }
    for other in [candidates(2, 1, 0.5), candidates(1, 2, 0.5)] {
        let same = other.into_iter().zip(candidates(1, 1, 0.5)).filter(|(a, b)| a == b).count();
        assert!((4800..5200).contains(&same), "{same}");
    }
}

#[test]
fn a_score_is_clipped_and_scaled_and_a_missing_one_is_the_worst() {
    let cost = |cost: Option<f64>| Observation {
        scores: cost.map(|cost| [("cost".to_owned(), cost)].into()),
        ..Observation::default()
    };
    let metric =
        Metric { name: "cost".to_owned(), min: Some(2.0), max: Some(6.0), lower_is_better: true };
    let run = [Some(3.0), Some(-1e308), Some(7.0), None].map(cost);
    assert_eq!(metric.value_of_run(&run), ((0.75 + 1.0) / 4.0, 1));
}

#[test]
fn a_verdict_that_missing_outcomes_caused_is_not_acted_on_once_they_are_few() {
    let pair = |has_missing, control, candidate| {
        let control = Sample { has_missing, ..sample(Arm::Control, 0.5, control) };
        [control, sample(Arm::Candidate, 0.5, candidate)]
    };
    for (later, is_sound) in [((1.0, 0.6), false), ((0.6, 1.0), true)] {
        let early = (0..30).flat_map(|_| pair(true, 0.0, 1.0));
        let progress =
            progress_of(early.chain((0..300).flat_map(|_| pair(false, later.0, later.1))));
        assert!(progress.test.verdict == Verdict::Better && progress.warnings().is_empty());
        assert_eq!(progress.is_verdict_sound(), is_sound);
    }
}

#[test]
fn the_summary_says_what_is_known_what_is_ruled_out_and_what_it_would_take() {
    let (_, rows) = example();
    let summary = |runs, asked| progress_of(rows[..runs].to_vec()).summary(Some(0.5), asked);
    let sentences = [summary(0, None), summary(100, Some(-0.05)), summary(600, None)];
    let expected = [
        "No run has been counted, so no effect is ruled out. If the candidate is really 10 points \
         better, about 1100 runs would show that.",
        "Undecided after 100 runs: the effect is between 11 points worse and 58 points better, and \
         anything else is ruled out. If the candidate is really 5 points worse, about 3600 more \
         runs would show that.",
        "The candidate was found better at run 265. After 600 runs it looks 20 points better: the \
         effect is between 9 points better and 33 points better, and anything else is ruled out.",
    ];
    assert_eq!(sentences, expected);
}
