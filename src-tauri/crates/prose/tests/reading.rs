//! What readers get of a chapter. `|` stands for a line break.

use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::Syntax::{self, Markdown, Text};
use inkline_prose::text::plain::{Block, Plain};
use inkline_prose::text::{stable_hash, visible_chars};

const MARKED: [(&str, &str); 18] = [
    ("**雨**停了。", "雨停了。"),
    ("她**一定**要走，他**一定**要留。", "她一定要走，他一定要留。"),
    ("*雨停了，该走了。*他想。", "雨停了，该走了。他想。"),
    ("***雨停了。***", "雨停了。"),
    ("他觉得*不对*。", "他觉得不对。"),
    ("获得**【青锋剑】**一把，**等级：**3", "获得【青锋剑】一把，等级：3"),
    ("**获得灵石*3，丹药*5**", "获得灵石*3，丹药*5"),
    ("信上说：__快走__。", "信上说：快走。"),
    ("> **系统**提示", "> 系统提示"),
    ("[雨](https://a.example/a_b_c)停了。![](a.png)", "雨停了。"),
    ("<b>雨</b>停了。<br>天亮了。", "雨停了。|天亮了。"),
    (r"他\*\*的 &lt;3", "他**的 <3"),
    ("<style>|p { color: red }|</style>|雨停了。", "雨停了。"),
    ("{% note info %}|{% ruby 雨 yǔ %}停了。{{< br >}}|{% endnote %}", "雨停了。"),
    ("<div class=a><ruby>雨<rt>yǔ</rt></ruby>停了。</div>", "雨停了。"),
    ("```|力量：5|```", "力量：5"),
    ("雨。|# 1 号|伞。", "雨。|1 号|伞。"),
    ("雨。|***|伞。", "雨。|＊　＊　＊|伞。"),
];

/// Also checks that the paragraphs are what is counted.
fn read(source: &str, syntax: Syntax) -> String {
    let source = source.replace('|', "\n");
    let mut counted = 0;
    let mut lines = Vec::new();
    for block in Plain::of(&source, syntax).blocks {
        if let Block::Paragraph(text) = &block {
            counted += visible_chars(text);
        }
        lines.push(match block {
            Block::Paragraph(text) | Block::Divider(text) => text,
            Block::Gap => String::new(),
        });
    }
    assert_eq!(Document::of(&source, syntax).chars, counted, "{source}");
    lines.join("|")
}

#[test]
fn markdown_marks_go_and_are_text_in_a_txt() {
    for (typed, shown) in MARKED {
        assert_eq!(read(typed, Markdown), shown);
        assert_eq!(read(typed, Text), typed);
    }
}

#[test]
fn what_only_resembles_markdown_stays() {
    for line in [
        "他*的，真*倒霉",
        "他**的，真**倒霉",
        "“他***的，真***！”",
        "“我*你个傻*！”",
        "这**什么**玩意",
        "“**！你个**！”",
        "王**和李**，还有张**。",
        "电话是138****1234，尾号**56和**78。",
        "3*4=12，5*6=30。",
        "灵石*3 丹药*5",
        "长*宽*高",
        "- 5 点体力|+ 1 级|* 注意|> 系统提示|>_<|1. 过河",
        "好呀~~走嘛~~|~~~",
        r"(*^▽^*) (*/ω\*) \(^o^)/ T_T 和 T_T (´･ω･`)和(´･ω･`)",
        "姓名__年龄__",
        "[系统](提示) 快跑![警告](三级) <火球术> A&B; #热搜#",
    ] {
        assert_eq!(read(line, Markdown), line);
    }
}

#[test]
fn a_gap_wider_than_usual_stays() {
    for (typed, shown) in [
        ("她睡下了。|||三年后。", "她睡下了。||三年后。"),
        ("一。||二。||||三。||四。", "一。|二。||三。|四。"),
        ("一。|二。|　　|三。|四。", "一。|二。||三。|四。"),
        ("一。|||二。|||三。|||四。|||||五。", "一。|二。|三。|四。||五。"),
        ("一。||二。||&nbsp;||三。", "一。|二。||三。"),
        ("一。||二。||%%甲||||乙%%||三。||四。|||", "一。|二。|三。|四。"),
    ] {
        assert_eq!(read(typed, Markdown), shown);
        assert_eq!(read(&typed.replace('|', "\r|"), Text), shown);
    }
}

#[test]
fn an_entity_for_a_space_is_an_indent() {
    for indent in ["&emsp;&emsp;", "&nbsp; &ensp;", "&#12288;&#x3000;", "&#8195;"] {
        for syntax in [Markdown, Text] {
            assert_eq!(read(&format!("{indent}雨停了。"), syntax), "雨停了。");
        }
    }
}

#[test]
fn only_the_heading_on_top_is_the_chapters() {
    for (typed, heading, body) in [
        ("## 第一卷 春|# 借伞|---|雨。|## 一|伞。|---", Some("借伞"), "雨。|一|伞。"),
        ("第一卷 春||第1章 借伞|雨。", Some("第1章 借伞"), "雨。"),
        ("# 上卷|第一回 借伞|雨。", Some("第一回 借伞"), "雨。"),
        ("# 渡口|## 第1章 借伞|雨。", Some("第1章 借伞"), "雨。"),
        ("## 北地|# 借伞|雨。", Some("借伞"), "雨。"),
        ("上部的齿轮|雨。", None, "上部的齿轮|雨。"),
        ("雨。|## 二|伞。", None, "雨。|二|伞。"),
        ("## 一|雨。", None, "一|雨。"),
        ("---|title: 1984|---|雨。<!-- 改 -->", Some("1984"), "雨。"),
        ("# **借**%%或还%%伞|雨。\u{200B}", Some("借伞"), "雨。"),
    ] {
        assert_eq!(Plain::of(&typed.replace('|', "\n"), Markdown).heading.as_deref(), heading);
        assert_eq!(read(typed, Markdown), body);
    }
}

#[test]
fn a_span_leads_back_past_marks() {
    let document = Document::parse("&emsp;她**一定**要走&hellip;");
    let typed = |phrase| document.source_of(&document.find(phrase)[0]);
    assert_eq!([typed("一定"), typed("走…")], ["一定", "走&hellip;"]);
}

#[test]
fn a_fingerprint_is_of_the_text_as_typed() {
    let source = "她**一定**要走。\n## 二\n&emsp;雨停了。";
    for syntax in [Markdown, Text] {
        let print = Fingerprint::of(&Document::of(source, syntax));
        assert_eq!(print.body, stable_hash("她**一定**要走。\n&emsp；雨停了。\n"));
    }
}
