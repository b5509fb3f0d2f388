use inkline_library::config::settings::Switch;
use inkline_library::prose::voice::anchors::Anchor;
use inkline_library::style::judgment;
use inkline_library::style::report::{self, Report};

use super::prelude::*;

pub const TOOL: Tool = Tool {
    name: "novel_style_report",
    title: "文风画像",
    about: "了解你的句子、标点和用词习惯",
    description: "作者文风的简短画像：句长、对话、标点、用词、六维基线和锚段。",
    group: Group::Style,
    presets: &[Auditing, Setup],
    effect: Effect::Adds(|call| {
        call.has(|args: Arguments| args.action == Action::Report && args.ai_judgment.is_some())
    }),
    params: Arguments::params_and_root,
    output: output::<Output>,
    run,
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Report,
    Get,
}

impl OneOf for Action {}

arguments! {
    struct Arguments {
        book: String,
        action: Action = Action::Report => about("get 只取已存的判断"),
        brief: Option<bool> => about("只要一行"),
        ai_judgment: Option<String> => about("你对文风的判断，给出则保存"),
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Output {
    book: String,
    report: String,
    #[serde(flatten)]
    measured: Option<Report>,
    brief: bool,
    saved: bool,
    saved_judgment: Option<String>,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let book = call.book(&args.book)?;
    let mut output = Output { book: book.name.clone(), ..Output::default() };
    if args.action == Action::Get {
        output.saved_judgment = judgment::load(&book)?;
        output.report = output
            .saved_judgment
            .clone()
            .unwrap_or_else(|| "还没有保存过文风判断；传 aiJudgment 即可保存。".into());
        return Ok(Reply::new(&output, output.report.clone()));
    }
    let mut measured = report::report(&book)?;
    output.brief = args.brief.unwrap_or(call.library.home.settings()?.is_on(Switch::LeanWorkflow));
    let bands = measured
        .baseline
        .iter()
        .map(|(metric, band)| format!("{} {}±{}", metric.label(), band.mu, band.sigma));
    let bands = bands.collect::<Vec<_>>().join(" / ");
    let mut lines = vec![format!(
        "《{}》{} 字【风格基线 μ±σ】{bands}（取样范围：{}）",
        book.name, measured.chars, measured.scope.baseline_scope
    )];
    if output.brief {
        (measured.anchors, measured.skeletons) = (Vec::new(), Vec::new());
    } else {
        lines.extend(measured.scope.baseline_note.clone());
        lines.push(format!("【文风画像】{}", measured.reference));
        lines.extend(measured.portrait.lines.iter().cloned());
        lines.push("【风格锚】".into());
        lines.extend(measured.anchors.iter().map(Anchor::line));
    }
    if let Some(judgment) = args.ai_judgment.as_deref() {
        judgment::save(&book, judgment, measured.chars)?;
        (output.saved, output.saved_judgment) = (true, Some(judgment.to_owned()));
        lines.push("文风判断已保存。".into());
    }
    let text = lines.join("\n");
    Ok(Reply::new(&Output { report: text.clone(), measured: Some(measured), ..output }, text))
}
