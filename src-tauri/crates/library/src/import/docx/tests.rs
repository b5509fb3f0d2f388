use std::io::{Cursor, Write};

use super::Shown;

/// The parts are written without Word's `w:` prefixes.
fn read(body: &str, styles: &str, numbering: &str) -> crate::Result<Shown> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, inner) in
        [("document", &*format!("<body>{body}</body>")), ("styles", styles), ("numbering", numbering)]
    {
        archive.start_file(format!("word/{name}.xml"), zip::write::SimpleFileOptions::default()).unwrap();
        let inner = inner.replace('[', "<r><t>").replace(']', "</t></r>");
        write!(archive, "<{name}>{inner}</{name}>").unwrap();
    }
    super::read(archive.finish().unwrap().get_ref(), "稿.docx".as_ref())
}

fn field(instruction: &str, result: &str) -> String {
    let mark = |kind| format!("<r><fldChar fldCharType='{kind}'/></r>");
    let runs: String =
        instruction.split('|').map(|part| format!("<r><instrText>{part}</instrText></r>")).collect();
    let result = if result.is_empty() { String::new() } else { mark("separate") + result };
    format!("{}{runs}{result}{}", mark("begin"), mark("end"))
}

#[test]
fn what_word_shows_is_read_once_and_the_rest_is_named() {
    let styles =
        "<style styleId='a'><rPr><vanish/></rPr></style><style styleId='b'><basedOn val='a'/></style>";
    let cases = [
        ("[雨]<ins>[停]</ins><del><r><delText>下</delText></r></del>[了]", Some("删去")),
        ("<moveTo>[雨]</moveTo>[停了]<moveFrom>[雨]</moveFrom>", None),
        (
            "<smartTag>[雨]</smartTag><hyperlink>[停]</hyperlink><fldSimple instr='REF a'>[了]</fldSimple>",
            None,
        ),
        ("<sdt><sdtPr><alias val='名'/></sdtPr><sdtContent>[雨停了]</sdtContent></sdt>", None),
        ("<r><ruby><rt>[yǔ]</rt><rubyBase>[雨]</rubyBase></ruby></r>[停了]", Some("注音")),
        (&(field(r"EQ \* jc2 \o\ad(\s\up 9(|yǔ|),|雨)", "") + "[停了]"), Some("注音")),
        (&field("HYPERLINK a", &format!("[雨停]{}", field("REF b", "[了]"))), None),
        (
            "[雨停]<r><rPr><vanish/></rPr><t>不</t></r><r><rPr><vanish val='0'/></rPr><t>了</t></r>",
            Some("隐藏"),
        ),
        ("[雨停了]<r><rPr><rStyle val='b'/></rPr><t>吗</t></r>", Some("隐藏")),
        (
            "<AlternateContent><Choice><symEx char='96E8'/></Choice><Fallback>[雨]</Fallback></AlternateContent>[停了]",
            None,
        ),
        ("<pPr><rPr><del/></rPr></pPr>[雨]</p><p>[停了]", None),
        ("<pPr><tabs><tab/></tabs></pPr>[雨停了]<r><footnoteReference id='2'/></r>", Some("脚注 1 处")),
        ("[雨停了]<r><drawing><blip/></drawing></r>", Some("图片 1 处")),
    ];
    for (paragraph, dropped) in cases {
        let shown = read(&format!("<p>{paragraph}</p>"), styles, "").unwrap();
        assert_eq!(shown.text, "雨停了\n", "{paragraph}");
        assert_eq!(shown.dropped.is_some(), dropped.is_some(), "{paragraph}");
        assert!(shown.dropped.unwrap_or_default().contains(dropped.unwrap_or_default()), "{paragraph}");
    }
}

#[test]
fn tables_and_text_boxes_keep_their_paragraphs() {
    let body = "<p>[甲&amp;]<r><pict><txbxContent><p>[丙]</p></txbxContent></pict><br/></r>[乙]</p>\
        <sdt><sdtContent><tbl><tr><tc><p>[丁]</p></tc></tr></tbl></sdtContent></sdt>";
    assert_eq!(read(body, "", "").unwrap().text, "甲&\n乙\n丙\n丁\n");
}

#[test]
fn headings_have_their_marks_and_automatic_numbers() {
    let styles = "<style styleId='1'><name val='heading 1'/><pPr><numPr><numId val='1'/></numPr></pPr></style>\
        <style styleId='2'><pPr><outlineLvl val='1'/><numPr><numId val='1'/></numPr></pPr></style>\
        <style styleId='own'><basedOn val='1'/></style>";
    let numbering = "<abstractNum abstractNumId='0'>\
        <lvl ilvl='0'><start val='1'/><numFmt val='upperRoman'/><lvlText val='卷%1'/></lvl>\
        <lvl ilvl='1'><start val='1'/><numFmt val='chineseCounting'/><pStyle val='2'/><lvlText val='第%2章'/></lvl>\
        </abstractNum><num numId='1'><abstractNumId val='0'/></num>\
        <num numId='2'><abstractNumId val='0'/><lvlOverride ilvl='1'><startOverride val='99'/></lvlOverride></num>";
    let paragraphs = [
        ("own", "0", "# 题"),
        ("1", "", "# 卷I 题"),
        ("2", "", "## 第一章 题"),
        ("2", "", "## 第二章 题"),
        ("own", "", "# 卷II 题"),
        ("2", "", "## 第一章 题"),
        ("2", "2", "## 第九十九章 题"),
        ("2", "2", "## 第一○○章 题"),
    ];
    let paragraph = |(style, list, _): &(&str, &str, &str)| {
        let list =
            if list.is_empty() { String::new() } else { format!("<numPr><numId val='{list}'/></numPr>") };
        format!("<p><pPr><pStyle val='{style}'/>{list}</pPr>[题]</p>")
    };
    let shown = read(&paragraphs.iter().map(paragraph).collect::<String>(), styles, numbering).unwrap();
    assert_eq!(Vec::from_iter(shown.text.lines()), paragraphs.map(|(.., line)| line));
}

#[test]
fn damaged_or_endlessly_nested_markup_is_refused() {
    for body in ["<p>".to_owned(), "<sdt>".repeat(100_000) + &"</sdt>".repeat(100_000)] {
        assert!(read(&body, "", "").err().unwrap().message.contains("稿.docx"));
    }
    assert_eq!(
        read(&format!("{}<p>[雨]</p>{}", "<sdt>".repeat(190), "</sdt>".repeat(190)), "", "").unwrap().text,
        "雨\n"
    );
}
