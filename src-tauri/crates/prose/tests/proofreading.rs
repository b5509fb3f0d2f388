use std::collections::BTreeSet;

use inkline_prose::findings::proofread::{Habits, Sensitive, Slip, Standard, mended, slips};
use inkline_prose::text::markup::Syntax;
use inkline_prose::text::stable_hash;

fn slips_of(source: &str) -> Vec<Slip> {
    slips(source, Syntax::Markdown, "", &Standard::new(Habits::default(), &[], Sensitive::parse("")))
}

#[test]
fn a_sure_slip_is_mended() {
    for (typed, right) in [
        ("他喊：”站住！”", "他喊：“站住！”"),
        ("他喊：」站住！」", "他喊：「站住！」"),
        ("雨停了，，她走了.", "雨停了，她走了。"),
        ("真的?!我不信...", "真的？！我不信……"),
        ("她认真的看着他，气的发抖。", "她认真地看着他，气得发抖。"),
        ("他**以经**走了。%%以经%%", "他**已经**走了。%%以经%%"),
    ] {
        assert_eq!(mended(typed, &slips_of(typed)), right);
    }
}

#[test]
fn what_may_be_right_gets_no_fix() {
    for typed in [
        "她和气地笑了",
        "换了我我也不去",
        "告诉他们他们也不信。",
        "说他怎么样怎么样",
        "“哪里哪里。”",
        "卖菜的的担子翻了。",
        "都磕小的的头。",
        "打的的钱是他付的。",
        "修车的的手艺不错。",
        "她既使不上劲，也喊不出声。",
        "按装好的顺序排。",
        "按排名入座。",
        "纸人比活的更好看。",
        "既将他请来，就好好招待。",
        "《黎明.终》",
        "哈利.波特打开了名单.txt",
        "好的:)",
        "他说的很对，吃的很多，走的很少。",
        "没有别的选择了。",
        "传来一阵轻轻的笑。",
        "这题难到我了，只收十块。",
        "罗辑回到建康，以德报怨。",
        "他也无心恋栈。",
        "好吧。。我去。",
        "“别开门。她说。",
        "他拨了13812345678。",
        "他以%%或作已%%经走了。",
    ] {
        assert_eq!(mended(typed, &slips_of(typed)), typed);
    }
}

#[test]
fn mending_a_slip_leaves_every_other_its_id() {
    let source = "他以经走了,门关着。\n他以经走了,门关着。\n他以经睡了。";
    let ids = |slips: &[Slip]| Vec::from_iter(slips.iter().map(|slip| slip.id.clone()));
    let all = slips_of(source);
    assert_eq!(BTreeSet::from_iter(ids(&all)).len(), 5);
    for at in 0..all.len() {
        let mut others = ids(&all);
        others.remove(at);
        assert_eq!(ids(&slips_of(&mended(source, &all[at..=at]))), others);
    }
    assert_eq!(ids(&slips_of(&format!("他以经来过。\n{source}")))[1..], ids(&all));
}

#[test]
fn a_dismissal_stored_by_format_version_2_holds() {
    let stored = BTreeSet::from([format!("slip-{:08x}", stable_hash("miswritten 他以经 0") as u32)]);
    assert!(slips_of("雨。\n　　他以经走了。")[0].is_among(&stored));
}
