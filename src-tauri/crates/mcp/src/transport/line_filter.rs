//! Mends or answers the lines that rmcp would refuse, or drop in silence while their sender waits for ever.

use std::io;

use serde_json::{Value, json};
use tokio::io::{
    AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
    DuplexStream,
};
use tokio::sync::Mutex;

use crate::registry::reading::unwrapped;

const INVALID_REQUEST: i32 = -32600;
const PARSE_ERROR: i32 = -32700;
/// Room for two text arguments at their limit, fully escaped.
const LINE_BYTES: u64 = 8 << 20;
/// A request's id is at one end of its line or the other.
const END_BYTES: usize = 128;

/// Carries lines between a client and `server` until the server has finished.
pub async fn relay(
    input: impl AsyncRead + Unpin,
    output: impl AsyncWrite + Unpin,
    server: DuplexStream,
) -> io::Result<()> {
    let (output, (replies, mut requests)) = (Mutex::new(output), tokio::io::split(server));
    let inward = async {
        let mut input = BufReader::new(input);
        while let Ok(Some((line, is_whole))) = read_line(&mut input).await {
            match vet(&line, is_whole) {
                Ok(None) => {}
                Ok(Some(message)) => send(&mut requests, message.to_string().as_bytes()).await?,
                Err(refusal) => send(&mut *output.lock().await, refusal.to_string().as_bytes()).await?,
            }
        }
        requests.shutdown().await?;
        std::future::pending().await
    };
    let outward = async {
        let mut replies = BufReader::new(replies).split(b'\n');
        while let Some(line) = replies.next_segment().await? {
            send(&mut *output.lock().await, &line).await?;
        }
        Ok(())
    };
    tokio::select! { ended = inward => ended, ended = outward => ended }
}

pub async fn send(to: &mut (impl AsyncWrite + Unpin), line: &[u8]) -> io::Result<()> {
    to.write_all(&[line, b"\n"].concat()).await?;
    to.flush().await
}

/// Of a line that is too long, only the two ends are kept.
async fn read_line(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<(Vec<u8>, bool)>> {
    let (mut line, mut is_whole) = (Vec::new(), true);
    while input.take(LINE_BYTES).read_until(b'\n', &mut line).await? as u64 == LINE_BYTES
        && !line.ends_with(b"\n")
    {
        line.drain(END_BYTES..line.len() - END_BYTES);
        is_whole = false;
    }
    Ok((!line.is_empty()).then_some((line, is_whole)))
}

/// The message that a line holds, if it is not blank, or else the reply that refuses it.
fn vet(line: &[u8], is_whole: bool) -> Result<Option<Value>, Value> {
    let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
    if !is_whole {
        return Err(refusal(text, INVALID_REQUEST, "请求太大：一段文字最多 200000 字。请分成几次发送。"));
    } else if text.is_empty() {
        return Ok(None);
    }
    let Ok(mut message) = serde_json::from_slice::<Value>(text) else {
        return Err(refusal(
            text,
            PARSE_ERROR,
            "请求不是合法的 JSON，或含有残缺的字符，没有执行。请检查后重新发送。",
        ));
    };
    if let Some(arguments) = message.pointer_mut("/params/arguments") {
        *arguments = match unwrapped(arguments.take()) {
            nothing if nothing.is_null() || nothing == "" => json!({}),
            given => given,
        };
    }
    Ok(Some(message))
}

fn refusal(text: &[u8], code: i32, message: &str) -> Value {
    let id_in = |end: &[u8]| {
        let end = String::from_utf8_lossy(end);
        serde_json::Deserializer::from_str(end.split_once("\"id\":")?.1).into_iter::<Value>().next()?.ok()
    };
    let before_params = text
        .windows(8)
        .take(END_BYTES)
        .position(|key| key == b"\"params\"")
        .unwrap_or(text.len().min(END_BYTES));
    let id = id_in(&text[..before_params]).or_else(|| id_in(&text[text.len().saturating_sub(END_BYTES)..]));
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
}
