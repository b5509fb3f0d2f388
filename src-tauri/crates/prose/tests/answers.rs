//! Answers as chat pages give them.

use inkline_prose::answer::{
    Aside, Fact, Layout, Rewrite, SIGN_OFF, Why, read_chapter, read_edits, read_records, read_remarks,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PROSE: &str =
    "船开了，老邱坐在船尾。\n“好的，我来撑。”小满说。\n时间：三天后，纸条上只有这几个字。\n她不再需要我了。";
const RECORDS: &str =
    "摘要：小满送老邱过河。\n时间：当夜\n事实：老邱｜在船上｜老邱坐在船尾\n伏笔：纸条是谁写的\n回收：无";

fn one(paste: &str) -> [String; 1] {
    [paste.to_owned()]
}

fn whys(asides: &[Aside]) -> Vec<Why> {
    asides.iter().map(|aside| aside.why).collect()
}

#[test]
fn a_chapter_is_found_however_the_page_gives_it() {
    let asked = format!("【标题】夜渡\n【正文】\n{PROSE}\n【记录】\n{RECORDS}\n【完】");
    let listed = "**摘要**：小满送老邱过河。\n**时间：** 当夜\n**事实**\n- 老邱：在船上（原文：“老邱坐在船尾”）\n**新伏笔**\n1. 纸条是谁写的";
    let table = "摘要：小满送老邱过河。\n时间：当夜\n| 对象 | 事实 | 原文 |\n|---|---|---|\n| 老邱 | 在船上 | 老邱坐在船尾 |\n伏笔：纸条是谁写的";
    let json = r#"{"summary": "小满送老邱过河。", "when": "当夜", "facts": [{"about": "老邱", "text": "在船上", "quote": "老邱坐在船尾"}], "planted": ["纸条是谁写的"]}"#;
    let thought = "已深度思考（用时 9 秒）\n嗯，用户要我写第八章。\n先写开船，再写纸条。\n格式要对。";
    let cases: [(String, &[Why]); 13] = [
        (asked.replace('\n', "\r\n\r\n"), &[]),
        (format!("好的，这就来。\n{asked}\n需要我继续吗？"), &[Why::Opening, Why::Closing]),
        (asked.replace("\n【记录】", "\n（本章完，约 40 字）\n【记录】"), &[Why::Closing]),
        (
            format!(
                "# 夜渡\n{PROSE}\n### 📌 本章记录\n| 项目 | 内容 |\n| {} |",
                RECORDS.replace('：', " | ").replace('\n', " |\n| ")
            ),
            &[],
        ),
        (format!("```text\n{asked}\n```"), &[Why::Furniture, Why::Furniture]),
        (format!("<think>格式是\n【标题】某\n【正文】\n略</think>{asked}"), &[Why::Reasoning]),
        (
            format!("{thought}\n【正文】\n先试一句。\n{asked}\n复制\n重新生成"),
            &[Why::Reasoning, Why::Furniture],
        ),
        (format!("请写。\n【标题】章名\n【正文】\n正文\n{SIGN_OFF}\n{asked}"), &[Why::Request]),
        (format!("【标题】夜渡 【正文】 {PROSE} 【记录】 {} 【完】", RECORDS.replace('\n', " ")), &[]),
        (
            format!("来啦～\n\n## 第八章 夜渡\n\n{PROSE}\n\n（本章完）\n\n### 本章记录\n{listed}"),
            &[Why::Opening],
        ),
        (format!("{thought}\n第8章：夜渡\n{PROSE}\n{table}"), &[Why::Reasoning, Why::Furniture]),
        (format!("夜渡\n{PROSE}\n【记录】\n{json}\n\n写作说明：\n- 用了短句"), &[Why::Closing]),
        (format!("**【标题】**\n《夜渡》\n**【正文】**\n　　{PROSE}\n**【记录】**\n{RECORDS}"), &[]),
    ];
    for (paste, left) in cases {
        let answer = read_chapter(&one(&paste), &[]);
        assert_eq!((answer.title.as_deref(), answer.prose.as_str()), (Some("夜渡"), PROSE), "{paste}");
        assert_eq!(whys(&answer.asides), left, "{paste}");
        let records = answer.records;
        assert_eq!(
            (records.summary.unwrap(), records.when.unwrap()),
            ("小满送老邱过河。".into(), "当夜".into())
        );
        let [Fact { about, text, quote, .. }] = &records.facts[..] else { panic!("{paste}") };
        assert_eq!([about, text, quote.trim_matches(['“', '”'])], ["老邱", "在船上", "老邱坐在船尾"]);
        assert_eq!(
            (records.planted, records.resolved.len()),
            (vec!["纸条是谁写的".to_owned()], 0),
            "{paste}"
        );
    }
}

#[test]
fn a_story_keeps_the_lines_that_only_look_like_talk() {
    let stories = [
        PROSE,
        "“好的，以下是我的条件：”\n他没有告诉我。\n如果她继续走，天亮就能到。",
        "门开了。\n【记录】\n宿主已存活三天。\n他关掉了面板。\n雨还在下。",
        "她把大纲塞进抽屉。\n门锁是早就设定好的。",
        "他道：“你的正文呢？”她不答。\n注：此物有毒。\n他放下了。\n【总结：任务完成】",
        &format!("{}\n标题：出售旧船\n他点开了帖子。\n没有人回。", "河水漫过了石阶。".repeat(20)),
        "雨停了。\n---\n第二天，雨又下了。",
    ];
    for story in stories {
        let answer = read_chapter(&one(story), &[]);
        assert_eq!((answer.prose.as_str(), answer.title, answer.asides), (story, None, Vec::new()));
    }
}

#[test]
fn what_was_left_out_can_be_put_back_and_what_is_unread_is_listed() {
    let paste = one("我翻到这一章，停住了。\n船开了。\n【记录】\n摘要：开船。\n心情：不错\n【完】");
    let answer = read_chapter(&paste, &[]);
    assert_eq!(whys(&answer.asides), [Why::Opening, Why::Unread]);
    assert_eq!(read_chapter(&paste, &[0, 1]).prose, "我翻到这一章，停住了。\n船开了。");
}

#[test]
fn an_answer_that_was_cut_off_goes_on_in_the_next_paste() {
    let first = "【标题】夜渡\n【正文】\n河面上起了雾，对岸的灯一盏一盏地灭了，只剩下渡口那一盏还亮着，照着半截石阶。\n船开了。老邱坐在船尾，慢慢地";
    let whole = format!("{}卷一支烟。\n天亮了。", first.split_once("【正文】\n").unwrap().1);
    let seconds = [
        "卷一支烟。\n天亮了。".to_owned(),
        "好的，我接着写：\n……慢慢地卷一支烟。\n天亮了。".replace("……慢慢地", "……老邱坐在船尾，慢慢地"),
        "【正文（续）】\n船开了。老邱坐在船尾，慢慢地卷一支烟。\n天亮了。".to_owned(),
        format!("【标题】夜渡\n【正文】\n{whole}"),
    ];
    assert!(!read_chapter(&one(first), &[]).has_end);
    for second in seconds {
        let pastes =
            [first.to_owned(), format!("{second}\n【记录】\n摘要：过"), "摘要：过河。\n【完】".to_owned()];
        let answer = read_chapter(&pastes, &[]);
        assert_eq!((&answer.prose, answer.records.summary.as_deref()), (&whole, Some("过河。")), "{second}");
        assert!(answer.has_end);
    }
    for second in
        ["卷一支烟。", "好的，接着上文继续：\n\n老邱坐在船尾，慢慢地卷一支烟。", "（接上文）\n卷一支烟。"]
    {
        assert_eq!(read_chapter(&one(&format!("{first}\n{second}\n天亮了。")), &[]).prose, whole, "{second}");
    }
}

#[test]
fn changed_passages_are_paired_with_their_old_words() {
    let pastes = [
        "【原文】心中一暖。\n【改为】她笑了。\n雨停了。\n【原文】夜色如墨。\n【改为】（删去）\n【记录】\n摘要：雨停。\n【完】",
        "好的，改了两处：\n### 第1处\n**原文：**\n> 心中一暖。\n**修改后：**\n> 她笑了。\n> 雨停了。\n理由：太俗。\n---\n2. 套话\n原句：夜色如墨。\n改成：删除此句\n摘要：雨停。\n还需要调整请告诉我。",
        "【原文】心中一暖。\n【改为】她笑了。\n雨停了。\n\n这样改后语气更贴近原作。\n【原文】夜色如墨。\n【改为】删去\n【记录】\n摘要：雨停。",
        "【原文】心中一暖。 【改为】她笑了。\n雨停了。\n（去掉了套话）\n【原文】夜色如墨。【改为】删去\n【记录】 摘要：雨停。",
    ];
    for paste in pastes {
        let answer = read_edits(&one(paste));
        let expected = [("心中一暖。", "她笑了。\n雨停了。"), ("夜色如墨。", "")];
        assert_eq!(
            answer.rewrites,
            expected.map(|(old, new)| Rewrite { old: old.into(), new: new.into() }),
            "{paste}"
        );
        assert_eq!(answer.records.summary.as_deref(), Some("雨停。"));
        assert!(!whys(&answer.asides).contains(&Why::Unread), "{paste}");
    }
    let chatty = "【原文】甲。\n【改为】乙。\n**2 & 6.**\n【原文】丙。\n【改为】丁。\n另外顺手改了一处：\n- “戊” → “己”";
    let news: Vec<String> =
        read_edits(&one(chatty)).rewrites.into_iter().map(|rewrite| rewrite.new).collect();
    assert_eq!(news, ["“己”", "乙。", "丁。"]);
    let cut = read_edits(&one("【原文】心中一暖。\n【改为】她笑了。\n【原文】夜色如墨。\n【改为】天黑得"));
    assert_eq!((cut.rewrites.len(), cut.is_cut_off, whys(&cut.asides)), (1, true, vec![Why::Unread]));
}

#[test]
fn findings_are_read_from_labels_headings_or_json() {
    let pastes = [
        "【类型】错字\n【原文】雾撒了\n【原因】同音\n【改法】雾散了\n【完】",
        "读完了，有一处。\n**1. 错别字**\n- 原文：雾撒了\n- 理由：同音\n- 建议：雾散了",
        "```json\n[{\"kind\": \"typo\", \"quote\": \"雾撒了\", \"why\": \"同音\", \"fix\": \"雾散了\"}]\n```",
    ];
    for paste in pastes {
        let reports = read_remarks(&one(paste)).reports;
        let read: Vec<[&str; 4]> =
            reports.iter().map(|one| [one.kind, &one.quote, &one.why, &one.fix]).collect();
        assert_eq!(read, [["typo", "雾撒了", "同音", "雾散了"]], "{paste}");
    }
    assert!(read_remarks(&one("没有发现问题。\n【完】")).finds_nothing);
}

#[test]
fn records_go_to_the_chapter_that_heads_them() {
    let paste = "好的。\n【第1章】\n摘要：回家。\n持有：箱子｜小满｜她提着箱子\n## 第二章 桐油\n摘要：修船。\n【完】\n还要吗？";
    let answer = read_records(&one(paste));
    let read: Vec<_> =
        answer.chapters.iter().map(|(number, records)| (*number, records.summary.as_deref())).collect();
    assert_eq!(read, [(Some(1), Some("回家。")), (Some(2), Some("修船。"))]);
    assert_eq!(answer.chapters[0].1.facts[0].owner.as_deref(), Some("小满"));
}

#[test]
fn paragraphs_are_set_as_the_book_sets_them() {
    assert_eq!(
        Layout::of("# 一\r\n\r\n　　甲。\r\n　　乙。\r\n　　丙。").chapter("子。\n丑。"),
        "　　子。\n　　丑。"
    );
    assert_eq!(
        Layout::of("「走。」").chapter("\"好。\"他说，“快。”\n6\"的钉子"),
        "「好。」他说，「快。」\n\n6\"的钉子"
    );
    assert_eq!(Layout::of("").chapter("子。\n丑。"), "子。\n\n丑。");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each line has a word of its own, which must come out somewhere.
    #[test]
    fn no_line_is_dropped(openings in prop::collection::vec(prop::sample::select(vec![
        "", "", "", "【正文】", "【记录】\n", "【完】\n", "事实：甲｜乙｜", "伏笔：", "好的，以下是", "写作说明：", "- ", "```\n",
        "</think>", "【原文】", "【改为】", "【类型】错字\n", "【第3章】\n", "---\n", "{\"a\": 1}\n",
    ]), 0..14)) {
        let words: Vec<String> = (0..openings.len()).map(|at| format!("字{at}号。")).collect();
        let paste = [openings.iter().zip(&words).map(|(opening, word)| format!("{opening}{word}\n")).collect::<String>()];
        let (chapter, edits) = (read_chapter(&paste, &[]), read_edits(&paste));
        let (records, remarks) = (read_records(&paste), read_remarks(&paste));
        let outcomes = [
            format!("{:?}", (chapter.title, chapter.prose, chapter.records, chapter.asides)),
            format!("{:?}", (edits.rewrites, edits.records, edits.asides)),
            format!("{:?}", (records.chapters, records.asides)),
            format!("{:?}", (remarks.reports, remarks.asides)),
        ];
        for outcome in outcomes {
            prop_assert!(words.iter().all(|word| outcome.contains(word)), "{paste:?} gave {outcome}");
        }
    }
}
