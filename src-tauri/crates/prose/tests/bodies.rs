//! Which lines of a chapter's file are its body. `|` stands for a line break.

use inkline_prose::measure::fingerprint::Fingerprint;
use inkline_prose::text::document::Document;
use inkline_prose::text::markup::{Bounds, ReadAs, Syntax, WHOLE, with_notes_enclosed};

const STORY: &str = "雨停了，她推开门。||“走吧。”周伯说。||渡船还停在对岸。";

fn body(source: &str, bounds: &Bounds) -> String {
    let document = Document::of(source, ReadAs { syntax: Syntax::Markdown, bounds });
    Vec::from_iter(document.paragraphs.iter().map(|paragraph| &*paragraph.source)).join("||")
}

/// `{}` stands for the story, which is all of the body.
#[track_caller]
fn assert_notes(file: &str) {
    for line_end in ["\n", "\r\n", "\n　　"] {
        let source = file.replace("{}", STORY).replace('|', line_end).replace('¦', "|");
        assert_eq!(body(&source, &Bounds::default()), STORY, "{file}");
        assert_eq!(Document::of(&source, Syntax::Text).chars, Document::parse(&source).chars, "{file}");
    }
}

#[track_caller]
fn assert_all_body(file: &str) {
    let source = file.replace("{}", STORY).replace('|', "\n");
    assert_eq!(body(&source, &Bounds::default()), body(&source, &WHOLE), "{file}");
}

#[test]
fn notes_after_the_body_are_not_prose() {
    for file in [
        "# 夜渡||{}||---|**字数：** 2980|**本章伏笔：**伞是她偷的。|**下章预告**",
        "{}||（本章完）||---||## 章节备注||- 悬念：灯是谁点的|- 周伯的腿伤要交代||## 下章预告||阿蒲过了河。||对岸没有人。",
        "{}||【本章字数：2980字】",
        "{}|（本章约 3,000 字）",
        "{}||***||> 📌 **本章小结**：她决定过河。|> 埋下伞的来历。",
        "{}||---||**情绪起伏**：先抑后扬|**字数统计**：2980|**出场人物**：阿蒲、周伯",
        "{}||---||### 写作笔记||¦ 伏笔 ¦ 状态 ¦|¦---¦---¦|¦ 伞 ¦ 已埋 ¦||---||*第三章 完*",
        "{}||下章预告：对岸|阿蒲过了河，才知道灯是谁点的。",
        "{}||——————||本章要点：|1. 过河|2. 还伞||字数：2980||如需继续写下一章，请告诉我。",
        "{}||---|【本章字数：2980】|【下一章：对岸】",
        "{}||---|【本章伏笔】伞是她偷的。|【下章预告】|阿蒲过了河。||对岸没有人。",
        "{}||---|【下章预告】阿蒲过了河。",
        "{}||---|Word count: 2980|POV: 阿蒲",
        "{}||## 备注|- 伞的颜色待定||## 本章伏筆|- 傘",
        "{}||---||以上是第19章的内容，约3000字。需要我继续写第20章吗？",
        "好的，以下是第三章：||{}||第三章已完成，请过目。",
        "{}||【本章字数：2876】|【已埋伏笔：纸鸢】",
        "{}||<details>|<summary>章节元数据</summary>||- 字数：3333|</details>",
    ] {
        assert_notes(file);
    }
}

#[test]
fn notes_before_the_body_are_not_prose() {
    for file in [
        "章节：3|状态：定稿||{}",
        "章节：3||状态：定稿||# 夜渡||{}",
        "# 第3章 夜渡||> 字数：2980|> 视角：阿蒲|> 时间：初三夜里||{}",
        "# 夜渡||## 本章概要||阿蒲决定过河。||---||{}",
        "# 夜渡||## 本章目标|- 过河|- 还伞||## 正文||{}||---|字数：2980",
        "# 夜渡|## 本章概要|她过河。|## 章首引子|{}|（完）|## 章节备注|还伞。|## 审核评分|86 分。",
        "第3章 夜渡|【本章字数】2980|{}",
        "---|标题: 夜渡|状态: 草稿|---|{}",
    ] {
        assert_notes(file);
    }
    assert_eq!(Document::heading_of("## 本章概要\n- 过河\n\n# 夜渡\n雨停了。"), Some("夜渡"));
    assert_eq!(Document::heading_of("章节：3\n标题：夜渡\n\n雨停了。\n## 章节备注\n- 伞"), Some("夜渡"));
}

#[test]
fn story_that_resembles_notes_is_body() {
    for file in [
        "{}||---|姓名：阿蒲|等级：3|状态：中毒",
        "{}|【书名：渡口】|【字数：30万】",
        "{}|【本章任务：活下去】",
        "{}||---||【下章预告】||四个字浮在水面上。||她握紧了篙。",
        "{}||**[下章预告]**||屏幕暗了下去。",
        "{}||下章预告||四个字浮在水面上。||她握紧了篙。",
        "{}|【本章目标：过河】|【下章预告】|四个字浮在水面上。",
        "{}||---||【系统提示：渡河成功】|【下一章：对岸，即将开启】",
        "{}||---||【系统提示：渡河成功】|【下章预告：对岸】",
        "{}||---||**【系统提示：渡河成功】**|**【下章预告：对岸】**",
        "{}||【下一章：对岸】",
        "时间：民国二十六年|地点：渡口||{}",
        "{}||---||三年后，她回来了。",
        "{}||---|**字数：** 2980|---||{}",
        "{}||**字数：** 2980||她又回来了。",
        "{}||**下章预告**||{}||{}",
        "# 伏笔||{}||## 伏笔||那把伞还在。",
        "{}|她合上书，不想再看下一章。",
        "{}|编辑说：字数不够。",
        "{}|以上是她能想起的全部。",
        "{}|“需要我念第三章吗？”",
        "{}||<details>|<summary>信封里</summary>||一张船票。|</details>",
        "{}|作者有话说：|明天停更一天。",
        "{}|（全文完）",
        "## 本章概要||{}",
        "本章大纲：过河|字数：3000",
    ] {
        assert_all_body(file);
    }
}

#[test]
fn a_panel_beside_notes_stays() {
    for panel in ["---|姓名: 阿蒲|等级: 3|---", "---|name: Pu|HP: 100|---", "---|状态: 中毒|时间: 三刻|---"]
    {
        let source = format!("{panel}|{STORY}|{panel}|**本章字数**：2980").replace('|', "\n");
        let first_field = panel.split('|').nth(1).unwrap();
        let body = body(&source, &Bounds::default());
        assert_eq!((body.matches(first_field).count(), body.contains("2980")), (2, false), "{panel}");
    }
}

#[test]
fn notes_stand_apart_from_a_panel_by_a_blank_line() {
    let source = format!("{STORY}||力量：17|敏捷：19||字数统计：3458字|伏笔：伞").replace('|', "\n");
    assert_eq!(body(&source, &Bounds::default()), format!("{STORY}||力量：17||敏捷：19"));
}

#[test]
fn a_title_may_be_bold_instead_of_a_heading() {
    let document = Document::parse("**第一章：夜渡**\n\n雨停了。");
    assert_eq!((document.heading, document.chars), (Some("第一章：夜渡"), 4));
}

#[test]
fn the_authors_line_holds_while_its_words_do() {
    let source = "# 夜渡\n给编辑：请先看这章。\n雨停了。\n天亮了。\n---\n伞要改成蓑衣。\n字数：2980";
    let bounds = Bounds::between(source, 3, 4);
    assert_eq!(body(source, &bounds), "雨停了。||天亮了。");
    assert_eq!(
        body(&source.replace("天亮了。", "风起了。\n船开了。"), &bounds),
        "雨停了。||风起了。||船开了。"
    );
    assert_eq!(body(&source.replace("伞要改成蓑衣", "她走了"), &bounds), "雨停了。||天亮了。||她走了。");
    assert_eq!(Bounds::between(source, 2, 7), WHOLE);
}

#[test]
fn notes_leave_a_chapters_fingerprint_alone_and_can_be_enclosed() {
    let source = "章节：3\n\n雨停了。\n---\n字数：2980 <!-- 约 -->\n下章预告：甲 --> 乙";
    let whole = Document::of(source, ReadAs { syntax: Syntax::Markdown, bounds: &WHOLE });
    assert_eq!(Fingerprint::of(&Document::parse(source)), Fingerprint::of(&whole));
    let enclosed = with_notes_enclosed(source, &Bounds::default());
    assert_eq!(body(&format!("风起了。\n{enclosed}\n天亮了。"), &WHOLE), "风起了。||雨停了。||天亮了。");
}
