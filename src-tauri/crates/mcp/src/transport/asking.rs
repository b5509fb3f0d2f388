//! Puts a question to the author through their client, in either generation of the protocol.

use inkline_library::config::consent::Consent;
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, ClientResult, ElicitRequest, ElicitationAction, InputRequest, InputRequiredResult,
    ProtocolVersion, ServerRequest,
};
use rmcp::service::RequestContext;
use serde_json::json;

pub enum Asked {
    Agreed,
    Refused,
    /// The client is to ask, and then to make the call again with the answer.
    Later(InputRequiredResult),
}

pub fn consent_in(request: &CallToolRequestParams, context: &RequestContext<RoleServer>) -> Consent {
    let elicitation = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    let answers = request.input_responses.iter().flatten();
    Consent {
        can_be_asked: elicitation.is_some_and(|elicitation| elicitation.supports_form()),
        given: answers
            .filter(|(_, answer)| answer["action"] == "accept")
            .map(|(key, _)| key.clone())
            .collect(),
    }
}

pub async fn ask(
    key: &str,
    question: &str,
    request: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Asked {
    if request.input_responses.as_ref().is_some_and(|answers| answers.contains_key(key)) {
        return Asked::Refused;
    }
    let form = json!({ "message": question, "requestedSchema": { "type": "object", "properties": {} } });
    let form = ElicitRequest::new(serde_json::from_value(form).expect("a form with no fields"));
    if context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28) {
        let requests = [(key.to_owned(), InputRequest::Elicitation(form))];
        return Asked::Later(InputRequiredResult::from_input_requests(requests.into()));
    }
    let answer = context.peer.send_request(ServerRequest::ElicitRequest(form));
    match context.ct.run_until_cancelled(answer).await {
        Some(Ok(ClientResult::ElicitResult(answer))) if answer.action == ElicitationAction::Accept => {
            Asked::Agreed
        }
        _ => Asked::Refused,
    }
}
