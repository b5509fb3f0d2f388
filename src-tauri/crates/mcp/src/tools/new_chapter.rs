use inkline_library::book::scope::Mode;
use inkline_library::open;
use inkline_library::ops::continuity::is_contradiction;
use inkline_library::ops::create::{self, Created, NewChapter, Outcome};
use inkline_library::ops::guidance::Guidance;
use inkline_library::prose::text::chapter_name::{self, MAX_NUMBER};
use inkline_library::prose::voice::anchors::Anchor;

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_new_chapter",
    title: "新建章节",
    about: "保存新写的一章，绝不覆盖已有的章",
    description: "保存新的一章，绝不覆盖已有的章；返回文风基线、锚段和这一章的体检结果。",
    group: Group::Manuscript,
    presets: &[Writing],
    effect: Effect::SavesProse,
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        book: String,
        chapter: Option<u32> => within(1..=MAX_NUMBER as usize).about("章号，省略则接在最后"),
        title: Option<String> => about("标题"),
        // `plan` precedes `content` because models write arguments in this order, and a plan comes first.
        plan: Option<String> => about("动笔前的计划，每行一件事，写明器物和动作；不写入正文，只用来核对"),
        content: Option<String> => verbatim().about("正文"),
    }
}

const REMINDER: &str = "【基线怎么用】① 把锚段读一遍，对上语感即可，不要照 skeletons 造句。② 写完可用 novel_style_check 自检，偏离明显时才逐句修正。";
const REMINDER_UNAIDED: &str = "写完可用 novel_style_check 自检，偏离明显时才逐句修正。";

const ABOUT_AUDIT: &str = "说明：这是刚写入的这一章的自动体检结论；要改就逐处改，别整章重写";
const AFTER_SAVING: &str = "有严重的问题或判定为偏离时，带上 hash 用 novel_revise 逐处修改，别整章重写；定稿后用 novel_record 记下摘要、事实和伏笔。";

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    #[serde(flatten)]
    created: Created,
    reminder: &'static str,
    raw_mode: Option<&'static str>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let raw_mode = call.library.home.settings()?.raw_mode();
    let mut created = create::chapter(
        &open::handle(&call.library, &args.book)?,
        NewChapter {
            number: args.chapter,
            title: args.title.as_deref(),
            content: args.content.as_deref(),
            plan: args.plan.as_deref(),
        },
    )?;
    render::trim_places(created.guidance.post_write_audit.as_deref_mut().unwrap_or_default());
    let done = match created.outcome {
        Outcome::Created => "已创建",
        Outcome::Completed => "已把正文填进原有的",
        Outcome::AlreadySaved => "先前已保存过",
    };
    let mut lines = vec![format!("{done}{}（{} 字）", chapter_name::key(created.number), created.word_count)];
    lines.extend(voice(&created.guidance));
    let reminder = if created.guidance.anchors.is_empty() { REMINDER_UNAIDED } else { REMINDER };
    lines.extend([Some(reminder), raw_mode].into_iter().flatten().map(str::to_owned));
    lines.extend(created.guidance.drift.iter().flat_map(render::drift));
    lines.extend(render::out_of_tolerance(&created.guidance.out_of_tolerance));
    lines.extend(audit(&created.guidance));
    lines.extend(render::aftermath(&created.guidance.aftermath));
    lines.push(format!("hash={}", created.hash));
    let text = render::framed(&created.path, "novel-chapter-created", &lines);
    let next = (created.word_count > 0).then_some(AFTER_SAVING);
    let compare = (!created.guidance.aftermath.cards.is_empty()).then_some(render::COMPARE_CARDS);
    Ok(Reply::new(&Output { created, reminder, raw_mode }, text).then(compare).then(next))
}

fn voice(guidance: &Guidance) -> Vec<String> {
    let mut lines = Vec::new();
    if let (Some(baseline), Some(scope)) = (&guidance.baseline, &guidance.scope) {
        lines.push(format!("【风格基线 μ】{baseline}（取样范围：{}）", scope.baseline_scope));
        lines.extend(scope.baseline_note.clone());
    }
    if !guidance.anchors.is_empty() {
        lines.push(match &guidance.scope {
            Some(scope) if scope.baseline_mode == Mode::Custom => format!(
                "【风格锚·取样章节】动笔照此味道写（取样范围：{}；数字基线只做事后校验）：",
                scope.baseline_scope
            ),
            _ => "【风格锚·原著段落】动笔照此味道写（数字基线只做事后校验）：".to_owned(),
        });
        lines.extend(guidance.anchors.iter().map(Anchor::line));
    }
    if !guidance.skeletons.is_empty() {
        lines.push("【句式骨架】仅供参考，不要照着造句：".to_owned());
        lines.extend(
            guidance.skeletons.iter().map(|skeleton| format!("[{}] {}", skeleton.kind, skeleton.text)),
        );
    }
    lines
}

fn audit(guidance: &Guidance) -> Vec<String> {
    let Some(findings) = &guidance.post_write_audit else { return Vec::new() };
    let mut lines = vec!["【写盘即时体检·只告警不阻断】".to_owned()];
    lines.extend(findings.iter().filter(|finding| !is_contradiction(finding)).map(render::finding));
    lines.extend(guidance.audit_omitted.map(|omitted| format!("另有 {omitted} 条较轻的未列出。")));
    lines.push(ABOUT_AUDIT.to_owned());
    lines
}
