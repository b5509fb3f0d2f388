use inkline_prose::split::{Kind, Options, Slip, Split};
use inkline_prose::text::{is_blank, visible_chars};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BODY: &str = "河水漫过了石阶，她把灯又往高处挪了一级，回头看见渡船还停在对岸，船头那个人一动不动地站着，像是在等雨停。";

/// `|` is a line break, `~` a paragraph of story and `^` ten of them.
fn novel(sketch: &str) -> String {
    sketch.replace('^', &["~"; 10].join("|")).replace('~', BODY).replace('|', "\n")
}

#[track_caller]
fn check(sketch: &str, expected: &str, missing: &[u32], duplicates: &[u32]) {
    let source = novel(sketch);
    let split = Split::of(&source, &Options::default());
    let name = |piece: &inkline_prose::split::Piece| {
        format!("{}{}", piece.number.map_or(String::new(), |number| number.to_string()), piece.title)
    };
    assert_eq!(split.pieces.iter().map(name).collect::<Vec<_>>().join(" "), expected);
    assert_eq!((&split.missing[..], &split.duplicates[..]), (missing, duplicates));
}

fn cleaned(source: &str) -> Vec<String> {
    let split = Split::of(source, &Options::default());
    split.pieces.iter().map(|piece| split.clean(piece).markdown()).collect()
}

#[test]
fn extras_stand_outside_the_count() {
    check(
        "楔子|~|第一章 开张|~|番外 第一章 旧账|~|第二章 关门|~|尾声|~",
        "楔子 1开张 番外 第一章 旧账 2关门 尾声",
        &[],
        &[],
    );
}

#[test]
fn volumes_are_numbered_through_and_keep_their_prefaces() {
    let sketch = "第一卷 春|第一章|~|第二章|~|第二卷 夏|蝉声起了。|第一章 蝉|~";
    check(sketch, "1 2 3蝉", &[], &[]);
    assert_eq!(cleaned(&novel(sketch))[2], format!("## 第二卷 夏\n\n蝉声起了。\n\n# 第一章 蝉\n\n{BODY}\n"));
    check("卷一|第一章|~|卷二|第一章|~|卷三|第三章|~", "1 2 4", &[3], &[]);
}

#[test]
fn gaps_repeats_and_misprints_are_reported() {
    check("~|~|第三章 进城|~", "卷首 3进城", &[1, 2], &[]);
    check("第1章|~|第2章|~|第2章|~|第4章|~", "1 2 3 4", &[3], &[2]);
    check("第1章|~|第20章|~|第3章|~", "1 2 3", &[], &[]);
}

#[test]
fn contents_reprints_and_lookalikes_are_no_chapters() {
    check(
        "目录|楔子|第一章 甲|第二章 乙|尾声|楔子|~|第一章 甲|~|第二章 乙|~|尾声|~",
        "卷首 楔子 1甲 2乙 尾声",
        &[],
        &[],
    );
    check("第一章 甲|第二章 乙|第三章 丙|第一章 甲|~|第二章 乙|~|第三章 丙|~", "卷首 1甲 2乙 3丙", &[], &[]);
    check("第一章 甲|第一章 甲|~|第二章|第二章 乙|~", "1甲 2", &[], &[]);
    check("第一回|~|第二回|第三回合他就倒了。|第三回是谁赢了？|~|第三回 胜|~", "1 2 3胜", &[], &[]);
    check("第一章|(1)|~|(2)|~|第二章|(3)|~|(4)|~", "1 2", &[], &[]);
}

#[test]
fn bare_and_fused_numerals_count_only_in_sequence() {
    check("一|~|二|~|1998|~|三|~|五|~|六|~", "1 2 3 5 6", &[4], &[]);
    check("一渡口|~|二十年|~|一个人|~|三更|~", "1渡口 2十年 3更", &[], &[]);
    check("~|~|~|1. 米|2. 油|3. 盐|~|~|~", "1", &[], &[]);
}

#[test]
fn any_label_with_a_rising_number_is_a_heading() {
    for sketch in [
        "渡口一|~|渡口二|~|渡口三|~|渡口四|~|五|~",
        "正文 1|~|正文 2|~|正文 3|~|正文 4|~|正文 5|~",
        "第一幕|~|第二幕|~|第一部手机|~|第三幕|~|第四幕|~|第五幕|~",
        "第一集|~|第二集|~|第三集|~|第四集|~|第五集|~",
        "— I —|~|— II —|~|— III —|~|— IV —|~|— V —|~",
        "01|~|02|~|第三章|~|〖第四章〗|~|江南旧事 第五章|~",
    ] {
        check(sketch, "1 2 3 4 5", &[], &[]);
    }
    check("清晨-1|~|正午-2|~|黄昏-3|~", "1清晨 2正午 3黄昏", &[], &[]);
    check("清晨-1|~|清晨-2|~|黄昏-1|~|黄昏-2|~", "1清晨 2清晨 3黄昏 4黄昏", &[], &[]);
}

#[test]
fn short_lines_a_chapter_apart_are_titles() {
    check("内容简介|~|借伞|^|还伞|^|夜渡|^", "卷首 1借伞 2还伞 3夜渡", &[], &[]);
    check("◆借伞|◆借伞|^|◆还伞|◆还伞|^|◆夜渡|◆夜渡|^", "1借伞 2还伞 3夜渡", &[], &[]);
    check("目录|借伞|还伞|夜渡|借伞|^|一张字条|^|还伞|^|夜渡|^", "卷首 1借伞 2还伞 3夜渡", &[], &[]);
    check("借伞|^|1、早回。|2、带伞|^|还伞|^|夜渡|^", "1借伞 2还伞 3夜渡", &[], &[]);
    assert_eq!(cleaned(&novel("借伞|借伞|^|还伞|还伞|^|夜渡|夜渡|^"))[1].matches("还伞").count(), 1);
    check("借伞|^|二叔|^|还伞|^|三更天|^", "1借伞 2二叔 3还伞 4三更天", &[], &[]);
    check(
        "渡口|阿蒲 著|借伞|^|月落乌啼|江枫渔火|^|还伞|^|灯下|^|后记|~",
        "卷首 1借伞 2还伞 3灯下 后记",
        &[],
        &[],
    );
    check("# 渡口|## 借伞|~|1|~|2|~|## 还伞|~", "卷首 1借伞 2还伞", &[], &[]);
    check("# 第一章|~|# 灯下|~|# 第二章|~", "1 灯下 2", &[], &[]);
    assert!(Split::of(&novel("^|^|^|招租|~|福|~|阿蒲|^|^"), &Options::default()).by_length);
}

#[test]
fn a_list_or_a_run_of_sections_is_body() {
    assert!(Split::of(&novel("^|等级：1|^|等级：2|^|等级：3|^"), &Options::default()).by_length);
    let sketch = "1、借伞|~|2、二叔|~|1、米|2、油|3、盐|~|3、还伞|~|1、针|2、线|3、布|4、剪刀|~|4、灯下|~";
    check(sketch, "1借伞 2二叔 3还伞 4灯下", &[], &[]);
    check("1、借伞|~|2、二叔|1、米|~|2、油|~|3、盐|^|3、还伞|^", "1借伞 2二叔 3还伞", &[], &[]);
    let sections = "1|~|2|~|3|~|4|~|5|~|6|~";
    check(&format!("一|{sections}|二|{sections}|三|{sections}"), "1 2 3", &[], &[]);
    check("第一章|(1)|~|第二章|(2)|~|(3)|~|第四章|(4)|~", "1 2 4", &[3], &[]);
}

#[test]
fn a_table_of_contents_is_evidence() {
    let contents = "目录|第一章 甲……1|第二章 乙……9|第三章 丙……20|第四章 丁……31";
    check(&format!("{contents}|第一章 甲|~|第三章 丙|~|第四章 丁|~"), "卷首 1甲 3丙 4丁", &[2], &[]);
    check(&format!("{contents}|第一章 甲|~|第二章 乙|~|第三章 丙|~"), "卷首 1甲 2乙 3丙", &[4], &[]);
    check(&format!("{contents}|甲|~|乙|~|丁|~"), "卷首 1甲 2乙 4丁", &[3], &[]);
}

#[test]
fn parts_are_one_chapter_and_interludes_their_own() {
    check("第一章(1)|~|第一章(2)|~|第二章(1)|~", "1 2(1)", &[], &[]);
    check("1、雨（上）|~|1、雨（下）|~|2、雪|~|2、雪（续）|~|3、晴|~", "1雨 2雪 3晴", &[], &[]);
    check("第一章|~|间章 灯下|~|第二章|~|阿蒲番外：旧伞|~", "1 间章 灯下 2 阿蒲番外：旧伞", &[], &[]);
}

#[test]
fn the_author_can_say_what_a_heading_looks_like() {
    let titles = |sketch: &str, like: &str| {
        let options = Options { like: Some(like.to_owned()), ..Options::default() };
        Split::of(&novel(sketch), &options).pieces.into_iter().map(|piece| piece.title).collect::<Vec<_>>()
    };
    assert_eq!(titles("第1天，雨。|~|第2天，晴。|~|第三章 归|~", "第2天，晴。"), ["雨。", "晴。", "归"]);
    assert_eq!(
        titles("◎伞呢？|~|伞呢？|~|◎灯呢？|^|^|◎人呢？|~", "◎灯呢？"),
        ["◎伞呢？", "◎灯呢？", "◎人呢？"]
    );
}

#[test]
fn a_web_pages_markup_goes() {
    let source = "<p>第一章 雨</p>\n<p>&nbsp;&nbsp;&ldquo;停了。&rdquo;<br/>他读<水经>。</p>\n<p>（本章未完，请点击下一页继续阅读）</p>";
    assert_eq!(cleaned(source), ["# 第一章 雨\n\n“停了。”\n\n他读<水经>。\n"]);
}

#[test]
fn junk_goes_and_the_story_stays() {
    let source =
        "第9章 雪（求票）\n雪停了。更多章节请上 example.com\n(本章完)\n第10章 雪（下）\n天亮了。\n求月票！";
    assert_eq!(cleaned(source), ["# 第9章 雪\n\n雪停了。\n", "# 第10章 雪（下）\n\n天亮了。\n"]);
}

#[test]
fn wrapped_prose_is_rejoined_and_verse_is_not() {
    let paragraph: Vec<char> = format!("　　{BODY}{BODY}").chars().collect();
    let wrapped = paragraph.chunks(30).map(String::from_iter).collect::<Vec<_>>().join("\n");
    let source = format!("第一章 渡\n{wrapped}\n月落乌啼处，\n江枫对愁眠。\n{wrapped}\n{wrapped}");
    let whole = BODY.repeat(2);
    assert_eq!(
        cleaned(&source),
        [format!("# 第一章 渡\n\n{whole}\n\n月落乌啼处，\n\n江枫对愁眠。\n\n{whole}\n\n{whole}\n")]
    );
}

#[test]
fn text_without_headings_is_cut_into_the_range() {
    for source in [novel(&"~|".repeat(99)), BODY.repeat(99), "雨".repeat(5000)] {
        for piece in cleaned(&source) {
            assert!(
                visible_chars(&piece) >= 600 && piece.trim_end().chars().count() <= 1000,
                "{}",
                visible_chars(&piece)
            );
        }
    }
}

#[test]
fn the_author_can_join_and_cut() {
    let source = novel("第一章|~|第二章|~|雨夜|~");
    let options = Options {
        joins: vec![source.find("第二章").unwrap()],
        cuts: vec![source.find("雨夜").unwrap(), 1],
        ..Options::default()
    };
    let split = Split::of(&source, &options);
    assert_eq!(
        split.pieces.iter().map(|piece| (piece.kind, &*piece.title)).collect::<Vec<_>>(),
        [(Kind::Chapter, ""), (Kind::Chapter, "雨夜")]
    );
    assert!(split.clean(&split.pieces[0]).body.contains("第二章"));
}

#[test]
fn a_missing_heading_is_found_glued_to_a_paragraph() {
    for glued in [
        "~第2章 夜渡|~",
        "“走吧。”　第二章：夜渡|~",
        "他走了……【第2章 夜渡】|~",
        "第2章 夜渡　　~~",
        "~第2章 夜渡 ~",
    ] {
        let sketch = format!("第1章|~|{glued}|第3章|~");
        check(&sketch, "1 2夜渡 3", &[], &[]);
        assert!(cleaned(&novel(&sketch))[1].contains(&format!("夜渡\n\n{BODY}")), "{glued}");
    }
    check("一|~|二|~三|~四|~|五|~|六|~", "1 2 3 4 5 6", &[], &[]);
    check("第1章|~第2章 甲|~第3章 乙|~", "1 2甲 3乙", &[], &[]);
    for story in ["~第二章写的是雨。", "~他翻到第2章", "第二天", "第二张牌是红桃", "“下一个。第2章 夜渡”"]
    {
        check(&format!("第1章|~|{story}|~|第3章|~"), "1 3", &[2], &[]);
    }
}

#[test]
fn a_mistyped_heading_takes_the_number_that_is_left() {
    let sketch = "第1章|~|第2章|~|第333章|~|第4夜渡|~|第5章 他回来了。|~|第6章|~";
    check(sketch, "1 2 3 4夜渡 5他回来了。 6", &[], &[]);
    let source = novel(sketch);
    let slips =
        Vec::from_iter(Split::of(&source, &Options::default()).pieces.iter().filter_map(|piece| piece.slip));
    assert_eq!(slips, [Slip::Misprinted, Slip::Misspelt]);
    assert!(cleaned(&source)[3].starts_with("# 第4章 夜渡\n"));
    for heading in ["弟3章 夜渡", "第3张 夜渡", "3章 夜渡", "第三 夜渡", "第33章 夜渡", "第1300章 夜渡"]
    {
        check(&format!("第1章|~|第2章|~|{heading}|~|第4章|~"), "1 2 3夜渡 4", &[], &[]);
    }
    check("第1章|~|第2章|~|第333章|~", "1 2 3", &[], &[]);
}

#[test]
fn a_chapter_out_of_order_keeps_its_number() {
    for order in ["4 1 2 3", "1 2 3 6 4 5", "1 3 2 4", "3 2 1", "1 2 5 6 3 4 7", "2 3 4 1"] {
        let sketch = String::from_iter(order.split(' ').map(|number| format!("第{number}章|~|")));
        check(&sketch, order, &[], &[]);
        let source = novel(&sketch);
        let split = Split::of(&source, &Options::default());
        assert!(split.pieces.iter().any(|piece| piece.slip == Some(Slip::Displaced)), "{order}");
        assert!(split.reading_order().is_sorted_by_key(|piece| piece.number));
    }
    check("第1章|~|第2章|~|第1章|~|第2章|~", "1 2 3 4", &[], &[]);
}

#[test]
fn a_volume_in_every_heading_is_written_once() {
    for (first, second) in [
        ("上卷", "下卷"),
        ("第二卷《南下》", "第三卷《北上》"),
        ("第一部 第一场雪", "第二部 天下第一楼"),
        ("北地篇", "南海篇"),
        ("卷一·春", "卷二·夏"),
    ] {
        for between in [" ", "|"].into_iter().filter(|between| *between == " " || !first.ends_with('篇')) {
            let chapters = |volume| format!("{volume}{between}第1章 甲|~|{volume}{between}第2章 乙|~|");
            let sketch = chapters(first) + &chapters(second);
            check(&sketch, "1甲 2乙 3甲 4乙", &[], &[]);
            let expected = |volume| {
                [format!("## {volume}\n\n# 第1章 甲\n\n{BODY}\n"), format!("# 第2章 乙\n\n{BODY}\n")]
            };
            assert_eq!(cleaned(&novel(&sketch)), [expected(first), expected(second)].concat());
        }
    }
}

#[test]
fn the_pages_of_a_chapter_are_one() {
    for (first, second) in [
        ("第1章 夜渡 第1页", "第1章 夜渡 第2页"),
        ("第1章 夜渡 第1页", "第2页"),
        ("第1章 夜渡（第1/2页）", "第1章 夜渡（第2/2页）"),
        ("第1章 夜渡", "第1章 夜渡_第2页"),
        ("第1章 夜渡", "第1章 夜渡(2页)"),
    ] {
        let pieces = cleaned(&novel(&format!("{first}|^|{second}|^|第2章|~")));
        assert_eq!(pieces[0], format!("# 第1章 夜渡\n{}", format!("\n{BODY}\n").repeat(20)), "{second}");
    }
    check(
        "第1章 《船歌》（上）|~|第1章 《船歌》（下）|~|第2章 “借”（上）|~",
        "1《船歌》 2“借”（上）",
        &[],
        &[],
    );
}

#[test]
fn titles_printed_twice_outweigh_a_stray_number() {
    for stray in ["第一章 总则", "第三章 细则", "1", "1、带伞", "Chapter 1"] {
        check(&format!("借伞|借伞|^|{stray}|^|还伞|还伞|^|夜渡|【夜渡】|^"), "1借伞 2还伞 3夜渡", &[], &[]);
    }
}

#[test]
fn a_sites_tags_are_headings_or_go() {
    let source = "<style>\np { color: red }\n</style>\n[chapter:渡口]\n[[rb:阿蒲 > ā pú]]醒了。\n[newpage]\n天亮了。[jump:2]\n{% endnote %}\n[newpage][chapter:对岸]\n看[[jumpuri:地图 > https://example.com/a]]。";
    assert_eq!(cleaned(source), ["", "# 渡口\n\n阿蒲醒了。\n\n天亮了。\n", "# 对岸\n\n看地图。\n"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pieces_rejoin_exactly_and_every_letter_is_kept_or_shown_as_removed(
        source in "(第[一二三1-3][章卷节]|[一二三0-3]|楔子|𠮷雨停了。|\\(本章完\\)|a\\.example\\.com|（求票）|<p>|&nbsp;|（上）|渡口|[ 　#“、]|\n|\n|\r\n|\r){0,80}",
        by_length: bool,
    ) {
        let split = Split::of(&source, &Options { by_length, min_chars: 5, max_chars: 20, ..Options::default() });
        prop_assert_eq!(split.pieces.iter().map(|piece| &source[piece.span.clone()]).collect::<String>(), source.clone());
        let numbers: Vec<u32> = split.pieces.iter().filter_map(|piece| piece.number).collect();
        prop_assert_eq!(std::collections::HashSet::<&u32>::from_iter(&numbers).len(), numbers.len());
        let letters = |text: &str| text.chars().filter(|&c| !is_blank(c) && c.is_alphanumeric()).count();
        for piece in split.pieces.iter().filter(|piece| piece.slip != Some(Slip::Misspelt)) {
            let cleaned = split.clean(piece);
            let removed: usize = cleaned.cuts.iter().map(|cut| letters(&source[cut.span.clone()])).sum();
            prop_assert_eq!(letters(&cleaned.markdown()) + removed, letters(&source[piece.span.clone()]));
        }
    }
}
