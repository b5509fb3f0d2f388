use super::prelude::*;
use crate::prompts;

pub const TOOL: Tool = Tool {
    name: "novel_guide",
    title: "做事的步骤",
    about: "告诉模型写一章、改一章、审读、建档和导入各分哪几步",
    description: "写下一章、改一章、审读、建档或导入的步骤。",
    group: Group::Upkeep,
    presets: EVERY_PRESET,
    effect: Effect::Reads,
    params: Arguments::params,
    output: output::<Output>,
    run,
};

arguments! {
    struct Arguments {
        task: String => one_of(&prompts::NAMES),
    }
}

#[derive(Serialize, JsonSchema)]
struct Output {
    steps: String,
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let steps = prompts::steps(&args.task).unwrap_or_default();
    Ok(Reply::new(&Output { steps: steps.clone() }, steps))
}
