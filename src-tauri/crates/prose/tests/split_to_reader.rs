use inkline_prose::split::{Format, Options, Split};
use inkline_prose::text::markup::Syntax;
use inkline_prose::text::plain::{Block, Plain};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SIGNS: &str = "* ** _ __ # ## ` ``` \\ [ ] ![ (https://a.example) (a.png) <b> </b> <br> < > & &lt; &emsp; \
    - + ~ . ， 。 “ ” 雨 灯火 他的 ω の a 3";

/// The first chapter's lines as a reader gets them, with every cut kept.
fn read(source: &str, format: Format) -> Vec<String> {
    let options = Options { keep: (0..source.len()).collect(), ..Options::default() };
    let mut split = Split::of(source, &options);
    split.format = format;
    let Plain { blocks, .. } = Plain::of(&split.clean(&split.pieces[0]).markdown(), Syntax::Markdown);
    let line = |block| match block {
        Block::Paragraph(text) | Block::Divider(text) => text,
        Block::Gap => String::new(),
    };
    blocks.into_iter().map(line).collect()
}

fn middle_line(line: &str, format: Format) -> String {
    // Among fewer lines, one long one would look hard-wrapped.
    let lines = read(&format!("第一章 渡口\n风起了。\n雪停了。\n{line}\n天亮了。"), format);
    lines[2..lines.len() - 1].join("\n")
}

#[test]
fn what_resembles_markdown_in_a_txt_is_text() {
    for line in [
        "他说 *真的* 走了，**绝不**回头。",
        "_甲_ 和 __乙__",
        "```",
        "# 一号房",
        "## **二号房**",
        "#",
        r"路径是 C:\*.txt 和 \\_。",
        "[点我](https://a.example) 和 ![](a.png)",
        "若<b>必胜</b>，&lt;剑谱&gt;",
        "あの*雨*、**灯**",
    ] {
        assert_eq!(middle_line(line, Format::Text), line);
    }
}

#[test]
fn a_source_keeps_the_markup_that_its_format_has() {
    assert_eq!(middle_line("## **二号房**", Format::Markdown), "二号房");
    assert_eq!(middle_line("## **二号房**", Format::Outlined), "**二号房**");
}

#[test]
fn a_gap_between_scenes_stays() {
    let tight = "第一章 渡口\n\n风起了。\n雪停了。\n她睡了。\n\n三年后。\n船开了。";
    for source in [tight.to_owned(), tight.replace('\n', "\r\n\r\n")] {
        assert_eq!(
            read(&source, Format::Text),
            ["风起了。", "雪停了。", "她睡了。", "", "三年后。", "船开了。"]
        );
    }
}

#[test]
fn the_blank_lines_round_an_advert_are_no_gap() {
    let source = "第一章 渡口\n风起了。\n雪停了。\n\n请记住本站：www.example.com\n\n她睡了。\n船开了。";
    let split = Split::of(source, &Options::default());
    assert_eq!(split.clean(&split.pieces[0]).body, "风起了。\n\n雪停了。\n\n她睡了。\n\n船开了。");
}

#[test]
fn a_note_stays_private_beside_an_escape() {
    assert_eq!(middle_line("**甲**<!-- *秘* -->，%%密%%乙", Format::Text), "**甲**，乙");
}

#[test]
fn a_title_keeps_its_signs_without_being_asked() {
    for heading in ["第一章 初学C#", "第一章 评级★★★", "第一章 去你**", "第一章 *灯* 与 _影_"]
    {
        let source = format!("{heading}\n雪停了。");
        let split = Split::of(&source, &Options::default());
        let chapter = split.clean(&split.pieces[0]).markdown();
        assert_eq!(Plain::of(&chapter, Syntax::Markdown).heading.as_deref(), Some(heading));
    }
}

#[test]
fn a_line_with_no_markup_is_saved_as_typed() {
    let source = "第一章 渡口\n他*的，真*倒霉。灵石*3 & a_b";
    let split = Split::of(source, &Options::default());
    assert_eq!(split.clean(&split.pieces[0]).body, "他*的，真*倒霉。灵石*3 & a_b");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_signs_in_a_txt_reach_the_reader(
        before in prop::collection::vec(select(Vec::from_iter(SIGNS.split(' ').chain([" "]))), 0..8),
        after in prop::collection::vec(select(Vec::from_iter(SIGNS.split(' ').chain([" "]))), 0..8),
    ) {
        let line = format!("{}风。{}", before.concat(), after.concat());
        prop_assert_eq!(middle_line(&line, Format::Text), line.trim());
    }
}
