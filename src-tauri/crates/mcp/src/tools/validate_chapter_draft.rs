use inkline_library::prose::split::draft::{self, Review};

use super::prelude::*;
use crate::registry::tool::length_range;

pub const TOOL: Tool = Tool {
    name: "validate_chapter_draft",
    title: "检查拆出的一章",
    about: "手工拆章时，检查字数和残留的杂质",
    description: "检查手工拆出的一章的字数，以及有没有残留标题、署名、前言和网址；只提示，不拦截。",
    group: Group::Import,
    presets: &[Setup],
    effect: Effect::Reads,
    params: Arguments::params,
    output: output::<Review>,
    run,
};

arguments! {
    struct Arguments {
        clean_text: String => snake_case().prose().about("清洗后的正文"),
        min_chars: Option<usize> => min_chars(),
        max_chars: Option<usize> => max_chars(),
    }
}

fn run(call: &Call) -> Result<Reply> {
    let args: Arguments = call.arguments()?;
    let (min, max) = length_range(args.min_chars, args.max_chars)?;
    let review = draft::review(&args.clean_text, min, max);
    let Review { chars, in_range, has_title, has_author, has_preface, has_url, .. } = &review;
    let mut text = format!(
        "chars={chars} in_range={in_range} has_title={has_title} has_author={has_author} has_preface={has_preface} has_url={has_url}"
    );
    text.extend(
        review.issues.iter().zip(&review.suggestions).map(|(issue, remedy)| format!("\n- {issue}：{remedy}")),
    );
    text.extend(review.issues.is_empty().then_some("\n没有发现问题，可以保存。"));
    Ok(Reply::new(&review, text))
}
