use inkline_prose::project::{Survey, survey};
use inkline_prose::text::stable_hash;

const LETTERS: &str = "河水漫过石阶她把灯往高处挪回头看见渡船还停在对岸那个人不动地站着像是等雨";

/// Text that no other seed gives.
fn prose(seed: &str, sentences: usize) -> String {
    let letters: Vec<char> = LETTERS.chars().collect();
    let letter = |at: usize| letters[stable_hash(format!("{seed}{at}")) as usize % letters.len()];
    (0..sentences).map(|nth| (0..20).map(|at| letter(20 * nth + at)).collect::<String>() + "。\n").collect()
}

/// Each file is `path`, then `-` if it is no chapter. Its text is prose of its own, unless `:list`, `:review` or `:brief`
/// follows, or `:` and the path of the file that it copies.
#[track_caller]
fn check(files: &str, books: &[(&str, &str)]) {
    let parsed: Vec<(&str, bool, &str)> = files
        .split('|')
        .map(|file| file.split_once(':').unwrap_or((file, "")))
        .map(|(path, text)| (path.trim_end_matches('-'), path.ends_with('-'), text))
        .collect();
    let read = |wanted: &str| {
        Some(match parsed.iter().find(|(path, ..)| *path == wanted)?.2 {
            "" => prose(wanted, 100),
            "brief" => prose(wanted, 5),
            "list" => {
                "# 要点\n\n- 节奏偏慢。\n- 伞的来历没有交代。\n\n| 人物 | 状态 |\n|---|---|\n总体可用。"
                    .to_owned()
            }
            "review" => {
                format!("{}这一章节奏偏慢，人物还算立得住。建议把伏笔提前，免得读者走神。", prose(wanted, 10))
            }
            original => prose(original, 100),
        })
    };
    let Survey { books: found, left } = survey(&Vec::from_iter(parsed.iter().map(|(path, ..)| *path)), &read);
    assert_eq!(Vec::from_iter(found.iter().map(|book| (&*book.folder, &*book.home))), books);
    for (path, is_left, _) in &parsed {
        assert_eq!(left.contains_key(path), *is_left, "{path}: {:?}", left.get(path));
    }
}

#[test]
fn outlines_reviews_and_backups_take_no_numbers() {
    check(
        "正文/第1章-借伞.md|正文/第2章-还伞.md|大纲/第1卷-大纲.md-|审查报告/第1章审查报告.md-|备份/正文/第2章.md-|README.md-",
        &[("正文", "")],
    );
    check(
        "02_正文/1.借伞.md|02_正文/2.还伞.md|01_大纲/1.md-|03_审稿/1.md-|03_审稿/2.md-",
        &[("02_正文", "")],
    );
    check("chapters/1.md|drafts/1.md-|drafts/2.md-|_archived_drafts/ch1.md-", &[("chapters", "")]);
}

#[test]
fn evidence_decides_where_names_say_nothing() {
    check(
        "甲/第1章.md|甲/第2章.md|乙/第1章.md-:list|乙/第2章.md-:list|丙/第1章.md-:brief|丙/第2章.md-:brief",
        &[("甲", "甲")],
    );
    check("渡口/第1章.md|渡口/第2章.md|V1.2/渡口/第1章.md-:渡口/第1章.md", &[("渡口", "渡口")]);
    check("正文/第1章.md|V1.2/正文/第1章.md-|V1.2/正文/第2章.md-|V1.2/正文/第3章.md-", &[("正文", "")]);
    check("死亡笔记/第1章.md|雪夜/第1章.md", &[("死亡笔记", "死亡笔记"), ("雪夜", "雪夜")]);
}

#[test]
fn volumes_are_one_book() {
    for files in [
        "Vol1/ch01.md|Vol2/ch03.md",
        "01 风起/第1章.md|02 云涌/第1章.md",
        "第一册/1.md|第二册/1.md|第二册（改）/1.md-",
        "卷一/正文/第1章.md|卷一/细纲/第1章.md-|卷二/正文/第1章.md",
        "风起/第1章.md|风起/第2章.md|云涌/第3章.md|归途/第4章.md",
        "北地篇/第1章.md|北地篇/第2章.md|南海篇/第1章.md",
        "arc1/ch01.md|arc2/ch01.md",
        "00 序章.md|01 借伞.md|02 还伞.md",
        "正文/第1章.md|番外/旧伞.md|楔子.md|灵感.md-",
    ] {
        check(files, &[("", "")]);
    }
    check("chapters/001-100/chapter1_借伞.md|chapters/101-200/chapter101_还伞.md", &[("chapters", "")]);
}

#[test]
fn each_book_of_a_project_is_found() {
    check(
        "books/渡口/chapters/0001_借伞.md|books/渡口/story/runtime/chapter-0001.md-|books/渡口/story/a.md-|books/雪夜/chapters/0001_灯.md",
        &[("books/渡口/chapters", "books/渡口"), ("books/雪夜/chapters", "books/雪夜")],
    );
}

#[test]
fn files_among_the_chapters_are_told_from_them() {
    check(
        "drafts/volume_01/ch001_x.md|drafts/volume_01/ch001_status.md-|drafts/volume_01/ch002_y.md|drafts/volume_01/ch003_status.md-|drafts/volume_01/progress.md-:list",
        &[("drafts", "")],
    );
    check(
        "第1章.md|第1章 回顾.md-:brief|第1章 核对.md-:list|第2章 尸检报告.md|第2章 尸检报告 改.md-:第2章 尸检报告.md|第3章（上）.md|第3章（下）.md:brief|第4章 面板.md:list|后记.md|第5章 计划.md",
        &[("", "")],
    );
}

#[test]
fn titles_alone_make_a_book_and_notes_alone_make_none() {
    check("借伞.md|还伞.md|README.md-", &[("", "")]);
    check("想法.md-:brief|买菜.md-:list|大纲/第1章.md-", &[]);
}

#[test]
fn a_folder_in_the_manuscripts_is_a_volume() {
    check("正文/风起/第1章.md|正文/风起/第2章.md|正文/云涌/第1章.md", &[("正文", "")]);
}

#[test]
fn a_book_inside_anothers_project_is_found() {
    check("正文/第1章.md|作品/雪夜/第1章.md|作品/雪夜/第2章.md", &[("作品/雪夜", "作品/雪夜"), ("正文", "")]);
    check(
        "chapters/1.md|雪夜/chapters/1.md|第二版/chapters/1.md-",
        &[("chapters", ""), ("雪夜/chapters", "雪夜")],
    );
}

#[test]
fn loose_copies_do_not_hide_the_book() {
    for (folder, book) in [
        ("渡口", ("渡口", "渡口")),
        ("正文", ("正文", "")),
        ("第一卷", ("", "")),
        ("001-050", ("", "")),
        ("书/正文", ("书/正文", "书")),
    ] {
        for loose in ["", "给编辑/", "定稿/"] {
            let mut files = Vec::from_iter((1..=9).map(|number| format!("{folder}/第{number}章.md")));
            files.extend([4, 6].map(|number| format!("{loose}第{number}章.md-:{folder}/第{number}章.md")));
            check(&files.join("|"), &[book]);
        }
    }
}

#[test]
fn reviews_are_no_book_whatever_their_folder_is_called() {
    for reviews in [
        "评审/第三章_意见.md-",
        "老周/第三章_意见.md-|老周/第四章_意见.md-",
        "老周/第1章.md-:review|老周/第2章.md-:review",
        "feedback/ch01.md-|feedback/ch02.md-",
        "二轮/ch01-review.md-|二轮/ch02-review.md-",
        "读者意见/1.md-|读者意见/2.md-",
    ] {
        check(&format!("渡口/第1章.md|渡口/第2章.md|{reviews}"), &[("渡口", "渡口")]);
    }
}

#[test]
fn a_chapter_may_have_a_folder_and_a_book_several_drafts() {
    check("第1章 雨/final.md|第1章 雨/draft.md-|第2章 雪/final.md|第2章 雪/审稿.md-", &[("", "")]);
    check("第一稿/第1章.md-|第二稿/第1章.md", &[("第二稿", "")]);
    check("第一幕/第1章.md|第二幕/第1章.md|prologue.md|Epilogue.md", &[("", "")]);
}

#[test]
fn of_a_chapters_drafts_the_latest_is_taken() {
    for files in [
        "第1章_v1.md-|第1章_v2.md|第2章_v1.md",
        "第1章.md|第1章 v1.md-|第2章.md-|第2章 v2.md",
        "第1章（初稿）.md-|第1章（二稿）.md-|第1章（定稿）.md|第2章.md",
        "ch01-draft.md-|ch01-final.md|ch02-draft.md",
        "1.雨_V9.md-|1.雨_V10.md|2.雪.md",
    ] {
        check(files, &[("", "")]);
    }
}

#[test]
fn a_blurb_and_a_notice_are_no_chapters() {
    check("1.txt|2.txt|简介.txt-|作品相关/上架感言.txt-|第3章思路.txt-:list", &[("", "")]);
}

#[test]
fn a_dated_export_is_a_book_only_where_there_is_no_other() {
    check("渡口_导出_0618/第1章.txt|渡口_导出_0618/第2章.txt", &[("渡口_导出_0618", "")]);
    check("正文/第1章.md|正文/第2章.md|导出_0618/第1章.txt-|导出_0618/第2章.txt-", &[("正文", "")]);
    check("exports/第1章.txt-|exports/第2章.txt-", &[]);
}

#[test]
fn titles_alone_make_a_book_at_any_depth_and_beside_another() {
    check(
        "项目/长夜/夜渡.md|项目/长夜/旧债.md|项目/长夜/孤灯.md|日记/初一.md-|日记/初二.md-",
        &[("项目/长夜", "项目/长夜")],
    );
    check("甲/第1章.md|甲/第2章.md|乙/正文/夜渡.md|乙/正文/旧债.md", &[("乙/正文", "乙"), ("甲", "甲")]);
    check("甲/第1章.md|甲/第2章.md|杂文/雨.md-|杂文/雪.md-|杂文/风.md-", &[("甲", "甲")]);
}
