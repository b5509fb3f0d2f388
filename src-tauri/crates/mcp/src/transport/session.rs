//! One client's MCP session.

use std::sync::Arc;

use inkline_library::disk::cancel::Cancel;
use inkline_library::{Code, Error, Home, Object, Remedy};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CompleteRequestParams, CompleteResult,
    ContentBlock, CustomRequest, CustomResult, DiscoverResult, ErrorCode, GetPromptRequestParams,
    GetPromptResponse, Implementation, ListPromptsResult, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};

use super::asking::{self, Asked};
use super::line_filter;
use super::seats::{STATUS_METHOD, Seat};
use crate::registry::behaviour::{Behaviour, Passes};
use crate::registry::params::input_schema;
use crate::registry::remedy;
use crate::registry::tool::{Effect, Options, Reply, Tool};
use crate::{completion, prompts, tools};

const INSTRUCTIONS: &str = "墨线帮你保持作者本人的文风，并保管稿子。每写一章：
1. novel_chapter_brief：读上一章结尾、文风画像和锚段。每次对话写头一章之前，带上 budget=\"full\" 和 plan，读完其中的范文（exemplar），照它的口气写。
2. novel_new_chapter：带上 plan 和 content 保存，看返回的判定、体检和与资料矛盾之处，并对照返回的资料卡自己核对。
3. 有问题时带上返回的 hash，用 novel_revise 逐处修改，不要整章重写。
4. novel_record：一次记下这一章的摘要、事实（各附一句原文）和埋下、回收的伏笔。
记不清前文时用 novel_search 提问。给旧书建档是每章 novel_read 加 novel_record，详细的步骤问 novel_guide。
要再把一道关时，让子代理（没有就请作者新开一个对话）调用 novel_review 取审读包并交回发现；写这一章的你不要自己取。
基线范围、锁定和工具开关由作者决定，未经作者同意不要改。各工具的 root 通常省略。";

pub struct Session {
    pub home: Home,
    pub options: Options,
    /// Its place on the sidecar's list of clients.
    pub(super) seat: Option<Seat>,
}

impl Session {
    /// A session that is on no sidecar's list.
    pub fn alone(home: Home, options: Options) -> Session {
        Session { home, options, seat: None }
    }

    /// Returns when the client has gone and its running calls have finished.
    pub async fn run(
        self,
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let serving = async {
            match self.serve(theirs).await {
                Ok(service) => drop(service.waiting().await),
                Err(
                    ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::TransportError { .. },
                ) => {}
                Err(error) => eprintln!("inkline-mcp: 客户端没有完成握手：{error}"),
            }
        };
        drop(tokio::join!(serving, line_filter::relay(input, output, ours)));
    }

    fn introduce(&self, client: Option<Implementation>) -> Option<String> {
        let name = client?.name;
        self.seat.iter().for_each(|seat| seat.name(&name));
        Some(name)
    }

    /// As they are for that client.
    fn options_for(&self, client: Option<&str>) -> Options {
        let behaviour = Behaviour::of(client);
        let text_only = self.options.text_only || behaviour.passes == Passes::Both;
        Options { behaviour, text_only, ..self.options.clone() }
    }
}

fn offered(options: &Options) -> impl Iterator<Item = &'static Tool> + use<> {
    tools::of_preset(options.preset).chain(options.behaviour.limit.map(|_| tools::MORE))
}

fn describe(tool: &Tool, options: &Options) -> rmcp::model::Tool {
    let hints = ToolAnnotations::new()
        .read_only(matches!(tool.effect, Effect::Reads))
        .destructive(matches!(tool.effect, Effect::Changes(_)));
    let described = rmcp::model::Tool::new(tool.name, tool.description, input_schema(&(tool.params)()))
        .with_title(tool.title)
        .with_annotations(hints.open_world(false));
    // A schema is a promise of structure in every reply, which a long one could not keep.
    if options.text_only || options.behaviour.limit.is_some() {
        described
    } else {
        described.with_raw_output_schema(Arc::new((tool.output)()))
    }
}

async fn run_aside(
    tool: &'static Tool,
    home: Home,
    options: Options,
    client: Option<String>,
    arguments: Object,
) -> inkline_library::Result<Reply> {
    let work = tokio::task::spawn_blocking(move || tool.call(tools::ALL, &home, &options, client, arguments));
    work.await.unwrap_or_else(|_| Err(Code::Internal.error("调用被中断，请重试。")))
}

/// In the forms, and the size, that the client passes on whole.
fn deliver(outcome: inkline_library::Result<Reply>, options: &Options) -> CallToolResult {
    let Options { behaviour, long_replies, .. } = options;
    let content = |text: String| match behaviour.limit.filter(|_| !behaviour.takes(&text)) {
        Some(limit) => vec![ContentBlock::text(long_replies.first_page(&text, limit))],
        None => vec![ContentBlock::text(text)],
    };
    let Reply { text, structured } = match outcome {
        Ok(reply) => reply,
        Err(error) => return CallToolResult::error(content(remedy::in_words(&error))),
    };
    let text = String::from(text);
    let fits =
        behaviour.limit.is_none() || behaviour.takes(&text) && behaviour.takes(&structured.to_string());
    let mut result = CallToolResult::success(content(text));
    result.structured_content = Some(structured).filter(|_| fits && !options.text_only);
    result
}

impl ServerHandler for Session {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(
            ServerCapabilities::builder().enable_completions().enable_prompts().enable_tools().build(),
        )
        .with_server_info(Implementation::new("inkline", env!("CARGO_PKG_VERSION")))
        .with_instructions(INSTRUCTIONS)
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.introduce(context.peer.peer_info().map(|info| info.client_info.clone()));
    }

    async fn discover(&self, context: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        self.introduce(context.client_info());
        Ok(DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), self.get_info()))
    }

    /// A disabled tool stays listed, since many clients ignore changes to the list.
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let options = self.options_for(self.introduce(context.client_info()).as_deref());
        Ok(ListToolsResult::with_all_items(offered(&options).map(|tool| describe(tool, &options)).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let client = self.introduce(context.client_info());
        let mut options = self.options_for(client.as_deref());
        let Some(tool) = offered(&options).find(|tool| tool.name == request.name) else {
            let hint = match tools::ALL.iter().any(|tool| tool.name == request.name) {
                true => "这个工具不在启动参数 --preset 选定的范围内。",
                false => "请用 tools/list 查看可用的工具。",
            };
            let data = json!({ "hint": hint, "availableToolCount": offered(&options).count() });
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", request.name), Some(data)));
        };
        options.consent = asking::consent_in(&request, &context);
        let mut home = self.home.clone();
        let token = context.ct.clone();
        home.cancel = Cancel::when(move || token.is_cancelled());
        // The book is not kept locked while the author thinks, so the call is made again from its start.
        loop {
            let arguments = request.arguments.clone().unwrap_or_default();
            let outcome = run_aside(tool, home.clone(), options.clone(), client.clone(), arguments).await;
            if let Err(Error { remedy: Some(Remedy::AskAuthor { key, question }), .. }) = &outcome {
                match asking::ask(key, question, &request, &context).await {
                    Asked::Agreed => {
                        options.consent.given.push(key.clone());
                        continue;
                    }
                    Asked::Later(question) => return Ok(question.into()),
                    Asked::Refused => {}
                }
            }
            return Ok(deliver(outcome, &options).into());
        }
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(prompts::list()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompts::get(&request.name, &request.arguments.unwrap_or_default()).map(Into::into)
    }

    async fn complete(
        &self,
        request: CompleteRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CompleteResult, ErrorData> {
        let (home, root) = (self.home.clone(), self.options.root.clone());
        let work = tokio::task::spawn_blocking(move || completion::complete(home, root.as_deref(), &request));
        Ok(CompleteResult::new(work.await.unwrap_or_default()))
    }

    async fn on_custom_request(
        &self,
        request: CustomRequest,
        _: RequestContext<RoleServer>,
    ) -> Result<CustomResult, ErrorData> {
        match &self.seat {
            Some(seat) if request.method == STATUS_METHOD => Ok(CustomResult(json!(seat.status()))),
            _ => Err(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, request.method, None)),
        }
    }
}
