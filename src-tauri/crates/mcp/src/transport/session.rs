//! One client's MCP session.

use std::sync::Arc;

use inkline_library::disk::cancel::Cancel;
use inkline_library::{Code, Home};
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

use super::line_filter;
use super::seats::{STATUS_METHOD, Seat};
use crate::registry::params::input_schema;
use crate::registry::remedy;
use crate::registry::tool::{Effect, Options, Tool};
use crate::{completion, prompts, tools};

const INSTRUCTIONS: &str = "墨线帮你保持作者本人的文风，并保管稿子。每写一章：
1. novel_chapter_brief：读上一章结尾、文风画像和锚段。每次对话写头一章之前，带上 budget=\"full\" 和 plan，读完其中的范文（exemplar），照它的口气写。
2. novel_new_chapter：带上 plan 和 content 保存，看返回的判定、体检和与资料矛盾之处，并对照返回的资料卡自己核对。
3. 有问题时带上返回的 hash，用 novel_revise 逐处修改，不要整章重写。
4. novel_record：一次记下这一章的摘要、事实（各附一句原文）和埋下、回收的伏笔。
记不清前文时用 novel_search 提问。给旧书建档是每章 novel_read 加 novel_record；novel_record 只给 book 就返回做到了哪一章。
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

    fn describe(&self, tool: &Tool) -> rmcp::model::Tool {
        let hints = ToolAnnotations::new()
            .read_only(matches!(tool.effect, Effect::Reads))
            .destructive(matches!(tool.effect, Effect::Changes(_)));
        let described = rmcp::model::Tool::new(tool.name, tool.description, input_schema(&(tool.params)()))
            .with_title(tool.title)
            .with_annotations(hints.open_world(false));
        if self.options.text_only {
            described
        } else {
            described.with_raw_output_schema(Arc::new((tool.output)()))
        }
    }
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
        self.introduce(context.client_info());
        Ok(ListToolsResult::with_all_items(
            tools::of_preset(self.options.preset).map(|tool| self.describe(tool)).collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = tools::of_preset(self.options.preset).find(|tool| tool.name == request.name) else {
            let hint = match tools::ALL.iter().any(|tool| tool.name == request.name) {
                true => "这个工具不在启动参数 --preset 选定的范围内。",
                false => "请用 tools/list 查看可用的工具。",
            };
            let data =
                json!({ "hint": hint, "availableToolCount": tools::of_preset(self.options.preset).count() });
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", request.name), Some(data)));
        };
        let client = self.introduce(context.client_info());
        let options = self.options.clone();
        let mut home = self.home.clone();
        home.cancel = Cancel::when(move || context.ct.is_cancelled());
        let work = tokio::task::spawn_blocking(move || {
            tool.call(tools::ALL, &home, &options, client, request.arguments.unwrap_or_default())
        });
        let result = match work.await.unwrap_or_else(|_| Err(Code::Internal.error("调用被中断，请重试。")))
        {
            Ok(reply) => {
                let mut result = CallToolResult::success(vec![ContentBlock::text(String::from(reply.text))]);
                result.structured_content = (!self.options.text_only).then_some(reply.structured);
                result
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(remedy::in_words(&error))]),
        };
        Ok(result.into())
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
