use inkline_prose::findings::AuditedProfile;
use inkline_prose::findings::{Context, audit};
use inkline_prose::measure::bands::{BandStatus, Baseline, Tolerance, Tolerances};
use inkline_prose::measure::metrics::Metric;
use inkline_prose::measure::profile::{Measures, Profile};
use inkline_prose::text::document::Document;
use inkline_prose::text::{letters, lines};
use inkline_prose::voice::anchors::{Pool, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CHAPTER: &str = "# 夜船\n她推开湿冷的门，似乎听见水响……\n“几点开船？”她问，“他说‘卯时’，对吗？”\n那一刻她终于懂得，人生就是告别——\n";

fn profile(text: &str) -> Profile {
    Profile::of(&Document::parse(text))
}

fn measures(text: &str) -> Measures {
    profile(text).measures()
}

#[test]
fn the_six_metrics_follow_their_definitions() {
    // 20 characters: three clauses in two sentences, and one each of 的, 安全感, 推, 似乎 and an ellipsis.
    let measured = profile("# 题\n她推开旧的门，似乎有安全感。雨还没停……");
    assert_eq!(measured.chars, 20);
    assert_eq!(measured.metrics, [1.5, 50.0, 50.0, 50.0, 50.0, 150.0]);
    assert_eq!(profile("他的确打算去那个地方，索性不论目的。").metrics[1..4], [0.0; 3]);
}

#[test]
fn typing_habits_change_no_measure_and_no_finding() {
    let variants = [
        CHAPTER.replace('\n', "\r\n"),
        CHAPTER.replace('\n', "\r"),
        CHAPTER.replace('\n', "\n\n　　"),
        CHAPTER.replace('“', "「").replace('”', "」").replace('‘', "『").replace('’', "』"),
        CHAPTER.replace(['“', '”'], "\""),
        CHAPTER.replace('，', ",").replace('？', "?"),
        CHAPTER.replace("# 夜船", "第三章 夜船"),
        CHAPTER
            .replace('开', "開")
            .replace('门', "門")
            .replace('说', "說")
            .replace('时', "時")
            .replace('见', "見"),
    ];
    let findings = |text: &str| {
        audit(&Document::parse(text), &Context::default()).into_iter().map(|f| f.id).collect::<Vec<_>>()
    };
    assert!(!findings(CHAPTER).is_empty());
    for variant in variants {
        assert_eq!(
            AuditedProfile::of(&Document::parse(&variant)),
            AuditedProfile::of(&Document::parse(CHAPTER)),
            "{variant}"
        );
        assert_eq!(findings(&variant), findings(CHAPTER), "{variant}");
    }
}

#[test]
fn a_zero_mean_is_neither_skipped_nor_tripped_by_one_word() {
    let plain = "她推开门，把伞靠在墙边。".repeat(100);
    let baseline = Baseline::of(&[&measures(&plain); 3]).unwrap();
    let status = |hedges| {
        baseline
            .judge(
                Metric::HedgeDensity,
                &measures(&(plain.clone() + &"似乎下雨了。".repeat(hedges))),
                &Tolerances::new(),
            )
            .status
    };
    assert_eq!([status(1), status(2), status(8)], [BandStatus::Ok, BandStatus::Warn, BandStatus::Out]);
}

#[test]
fn the_authors_tolerance_replaces_the_recommended_one() {
    let baseline = Baseline::of(&[&measures(&"风起了，雨来了。".repeat(10)); 3]).unwrap();
    let chapter = measures(&("风起了，雨来了。".repeat(9) + "风起了，雨来了，天黑了。"));
    let strict = Tolerances::from([(Metric::Complexity, Tolerance { low: -50.0, high: 4.0 })]);
    assert_eq!(baseline.judge(Metric::Complexity, &chapter, &Tolerances::new()).status, BandStatus::Ok);
    assert_eq!(baseline.judge(Metric::Complexity, &chapter, &strict).status, BandStatus::Out);
    assert_eq!(baseline.bands[&Metric::Complexity].rec_tol, 25.0);
}

#[test]
fn anchors_never_repeat_and_skeletons_never_split_a_quote() {
    let text = format!(
        "她心里有些怕，{}\n「船不开了。你明早再来，我给你留一个靠窗的位子。」\n渡口的灯亮了一整夜，难道就没有一个人看见那条船吗？",
        "河水漫过了石阶，".repeat(10)
    );
    let pool = Pool(vec![Source::new("第01章.md", Document::parse(&text), Default::default())]);
    assert_eq!(pool.anchors().iter().map(|anchor| anchor.label).collect::<Vec<_>>(), ["心理"]);
    let skeletons = pool.skeletons();
    assert_eq!(skeletons.iter().map(|skeleton| skeleton.kind).collect::<Vec<_>>(), ["对话", "疑问"]);
    assert_eq!(skeletons[0].text, "「船不开了。你明早再来，我给你留一个靠窗的位子。」");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sentences_cover_every_letter_once_and_findings_quote_their_line(
        text in "(她|這個|𠮷|a1|[。！？…，“”「」\".　 #*-]|——|\n|\r\n|不是|而是|眼中闪过|人生|命运|这三个字){0,120}"
    ) {
        let document = Document::parse(&text);
        prop_assert!(document.sentences.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        prop_assert_eq!(document.sentences.iter().map(|s| s.letters).sum::<usize>(), letters(&document.text));
        for sentence in &document.sentences {
            prop_assert_eq!(letters(document.source_of(&sentence.span)), sentence.letters);
        }
        for place in audit(&document, &Context::default()).iter().flat_map(|finding| &finding.places) {
            prop_assert!(lines(&text).nth(place.line - 1).unwrap().contains(&place.quote));
        }
    }
}
