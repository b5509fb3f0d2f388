use inkline_prose::split::{Options, Split};
use inkline_prose::text::{Span, is_blank};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const HEADING: &str = "第一章 渡口\n";

/// Each is removed whole from a line of its own, and from between two sentences.
const ADVERTS: &[&str] = &[
    "（www.example.com 最快更新）",
    "(请记住本站域名：example.com)",
    "【最新章节請訪問ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ】",
    "[某某小说网 http://m.example.net/12/ 无弹窗]",
    "【http://www.example.com】某某书库，更新就是快。",
    "天才一秒记住本站地址：www.example.com。",
    "更多章节请上 example.com。",
    "手机用户请浏览m.example.com阅读，更优质的阅读体验。",
    "本书由某某论坛首发，请勿转载，www.example.org。",
    "請記住本站，最新章節無彈窗，手機閱讀更方便。",
    "（求月票，求推荐票！）",
    "（本章未完，请点击下一页继续阅读）",
    "wrshǚ.сōm",
];

/// Each is removed from a line of its own. Amid story it may be taken for story.
const NOTICES: &[&str] = &[
    "www.example.com",
    "ｗＷ w．exa mple。Ｃom",
    "w w w. exa mple.com",
    "【http://www.example.com】",
    "更多章节请上 example.com",
    "www.example.com 最快更新",
    "某某书库 www.example.com 最快更新",
    "请记住本书首发域名：example.com。手机版阅读网址：m.example.com",
    "(本章完)",
    "本章未完，點擊下一頁繼續閱讀。",
    "-->>本章还未结束，请翻页",
    "(第1/3页)",
    "上一章 | 返回目录 | 下一章",
    "更新时间：2020-1-2 03:04 本章字数：3000",
    "求月票！求推荐票！",
    "PS：感谢各位书友的月票。",
];

const PROSE: &[&str] = &[
    "他推开门。",
    "屋里没有人。",
    "雨停了，天也亮了。",
    "真的吗？！",
    "等等……",
    "好。",
    "上楼。",
    "请。",
    "“走吧。”",
    "她说：“我不去！你去。”",
    "「灯呢？」",
    "（那年他十岁。）",
    "【叮！任务完成】",
    "原本站得笔直的兵都蹲下了。",
    "本站是终点站。",
    "网站更新了。",
    "手机更新。",
    "我们在网站下载小说。",
    "请记住，手机不能关。",
    "镇上的书库。",
    "3点了。",
    "OK。",
    "《渡口》",
    "——走吧。",
    "“去 www.ferry.example.com 看最新章节。”",
    "我打开 ferry.example.com，更新还没出来。",
    "纸条上只有一行字：ferry.example.net。",
    "求票的人排到了街口。",
    "大家都去车站买月票。",
    "本章完全是多余的。",
];

fn clean(source: &str, keep: &[usize]) -> (String, Vec<Span>) {
    let split = Split::of(source, &Options { keep: keep.to_vec(), ..Options::default() });
    let mut text = String::new();
    let mut cuts = Vec::new();
    for piece in &split.pieces {
        let cleaned = split.clean(piece);
        text += &cleaned.markdown();
        cuts.extend(cleaned.cuts.into_iter().map(|cut| cut.span));
    }
    (text, cuts)
}

fn visible(text: &str) -> String {
    text.chars().filter(|&c| !is_blank(c) && c != '#').collect()
}

/// What must go, and nothing else, is marked `⟦so⟧`.
#[track_caller]
fn check_source(marked: &str) {
    let source = marked.replace(['⟦', '⟧'], "");
    let (text, cuts) = clean(&source, &[]);
    let mut found = source.clone();
    let mut left = source.clone();
    for cut in cuts.into_iter().rev() {
        found.replace_range(cut.clone(), &format!("⟦{}⟧", &source[cut.clone()]));
        left.replace_range(cut, "");
    }
    assert_eq!(found, marked);
    assert_eq!(visible(&text), visible(&left));
}

#[track_caller]
fn check(marked: &str) {
    check_source(&format!("{HEADING}{marked}"));
}

#[test]
fn an_advert_goes_and_the_story_round_it_stays() {
    for advert in ADVERTS {
        check(&format!("他推开门。⟦{advert}⟧屋里没有人。"));
        check(&format!("⟦{advert}⟧屋里没有人。"));
        check(&format!("“走吧。”⟦{advert}⟧"));
    }
    check("他推开⟦（www.example.com 最快更新）⟧门。");
    check("“你先⟦(最新章节 example.com)⟧走。”");
    check("⟦更多章节请上 example.com⟧雪停了。");
    check("雪停了。⟦求月票！⟧⟦求推荐票！⟧");
    check("雪停了。⟦【www.example.com】⟧天亮了。");
    check("雪停了。⟦www.example.com⟧天亮了。\n风起了。⟦www.example.com⟧\n⟦www.example.com⟧船开了。");
}

#[test]
fn a_notice_on_its_own_line_goes() {
    for notice in ADVERTS.iter().chain(NOTICES) {
        check(&format!("雪停了。\n　　⟦{notice}⟧\n天亮了。"));
    }
}

#[test]
fn story_that_looks_like_an_advert_stays() {
    PROSE.iter().for_each(|line| check(line));
    for line in [
        "原本站得笔直的兵都蹲下了。example.com",
        "网站更新了最新章节，手机用户却打不开 example.com。",
        "本站的电子书都是书友收集整理的。",
        "屏幕上弹出一行字：【最新章节请访问 www.example.com】",
        "广告上印着：\n更多章节请上 example.com",
        "阿蒲抄下那个网址。\nwww.example.com",
        "那家店（www.example.com）早就关了。",
        "“请记住本站。最新章节请访问 example.com。就这些。”",
        "最新章节 example.com 上没有。",
        "www.example.com是阿蒲的。\nwww.example.com上全是照片。\nwww.example.com关了。",
        "常去的是 café.example.com。",
        "example.com OK",
        "——",
        "“求月票！”",
        "章末只敲了三个字。求月票。然后关灯。",
        "求收藏，门口的牌子这么写着。",
        "PS：月票在抽屉里，大家别找了。",
        "【更新时间：3月5日】",
        "上一章写坏了，只好指望下一章",
        "本章未完，下一页被人撕了。",
    ] {
        check(line);
    }
}

#[test]
fn a_heading_loses_its_advert_and_keeps_its_title() {
    for (heading, title) in [
        ("第二章 夜渡 ⟦www.example.com⟧", "夜渡"),
        ("第二章 夜渡⟦www.example.com⟧", "夜渡"),
        ("第二章 夜渡 ⟦example.com⟧", "夜渡"),
        ("第二章 夜渡⟦（example.com 最快更新）⟧", "夜渡"),
        ("第二章 ⟦【http://www.example.com】⟧夜渡", "夜渡"),
        ("第二章 夜渡 ⟦最新章节 www.example.com⟧", "夜渡"),
        ("第二章 夜渡（上）⟦（第二更，求票）⟧", "夜渡（上）"),
        ("⟦【⟧第二章 夜渡⟦】⟧", "夜渡"),
        ("⟦**⟧第二章 夜渡⟦**⟧", "夜渡"),
        ("第二章 夜渡 ⟦★⟧", "夜渡"),
        ("第二章 夜渡（三更）", "夜渡（三更）"),
        ("第二章 example.com", "example.com"),
        ("第二章 我的example.com", "我的example.com"),
    ] {
        let marked = format!("{HEADING}雪停了。\n{heading}\n天亮了。");
        check_source(&marked);
        let source = marked.replace(['⟦', '⟧'], "");
        assert_eq!(Split::of(&source, &Options::default()).pieces[1].title, title);
    }
}

#[test]
fn a_rule_at_a_chapters_edge_is_a_cut_like_any_other() {
    check("⟦-----⟧\n雪停了。\n***\n天亮了。\n⟦-----⟧");
}

fn paragraph() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PROSE), 1..5).prop_map(|sentences| sentences.concat())
}

fn advert() -> impl Strategy<Value = &'static str> {
    select([ADVERTS, NOTICES].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn wherever_adverts_are_put_no_character_of_prose_is_cut(
        paragraphs in prop::collection::vec((paragraph(), advert(), any::<Index>(), any::<bool>()), 1..5),
    ) {
        let mut source = HEADING.to_owned();
        let mut planted: Vec<Span> = Vec::new();
        for (prose, advert, place, has_own_line) in &paragraphs {
            let places: Vec<usize> = (0..=prose.len()).filter(|&at| prose.is_char_boundary(at)).collect();
            let (before, after) = prose.split_at(if *has_own_line { 0 } else { *place.get(&places) });
            source += before;
            planted.push(source.len()..source.len() + advert.len());
            source += &format!("{advert}{}{after}\n", if *has_own_line { "\n" } else { "" });
        }
        let (text, cuts) = clean(&source, &[]);
        let mut left = source.clone();
        for cut in cuts.iter().rev() {
            let is_planted = planted.iter().any(|advert| advert.start <= cut.start && cut.end <= advert.end);
            prop_assert!(is_planted, "{} was cut from {}", &source[cut.clone()], source);
            left.replace_range(cut.clone(), "");
        }
        prop_assert_eq!(visible(&text), visible(&left));

        let all: Vec<usize> = cuts.iter().map(|cut| cut.start).collect();
        prop_assert_eq!(visible(&clean(&source, &all).0), visible(&source));
    }
}
