//! `--attach`: relays a client's stdio to the sidecar while there is one, and serves it here while there is none.

use std::io;
use std::time::Duration;

use inkline_library::Home;
use interprocess::local_socket::tokio::Stream;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, BufReader, Split, stdin, stdout};
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::line_filter::send;
use super::socket;
use crate::registry::tool::Options;
use crate::transport::session::Session;

const LOOK_FOR_SIDECAR_EVERY: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(5);
/// What a server must hear before it knows its client, in the protocol's two generations.
const HANDSHAKE: [&str; 3] = ["initialize", "notifications/initialized", "server/discover"];

struct Server {
    lines: Split<BufReader<Box<dyn AsyncRead + Unpin>>>,
    input: Box<dyn AsyncWrite + Unpin>,
    is_sidecar: bool,
}

impl Server {
    fn over(stream: impl AsyncRead + AsyncWrite + 'static, is_sidecar: bool) -> Server {
        let (read, write) = tokio::io::split(stream);
        let read: Box<dyn AsyncRead + Unpin> = Box::new(read);
        Server { lines: BufReader::new(read).split(b'\n'), input: Box::new(write), is_sidecar }
    }
}

struct Relay {
    home: Home,
    options: Options,
    handshake: Vec<Value>,
    unanswered: Vec<Value>,
}

impl Relay {
    /// A dying sidecar may still accept a connection and then drop it, so only an answer counts.
    async fn sidecar(&self) -> io::Result<Server> {
        let join = async {
            let mut stream = socket::connect(&self.home).await?;
            send(&mut stream, json!(self.options).to_string().as_bytes()).await?;
            self.introduced_to(Server::over(stream, true)).await
        };
        timeout(PATIENCE, join).await?
    }

    async fn any_server(&self) -> io::Result<Server> {
        if let Ok(sidecar) = self.sidecar().await {
            return Ok(sidecar);
        }
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let (input, output) = tokio::io::split(theirs);
        tokio::spawn(Session::alone(self.home.clone(), self.options.clone()).run(input, output));
        self.introduced_to(Server::over(ours, false)).await
    }

    /// The client has had its answers to the handshake, so the new ones are dropped.
    async fn introduced_to(&self, mut server: Server) -> io::Result<Server> {
        for message in &self.handshake {
            send(&mut server.input, message.to_string().as_bytes()).await?;
            if !message["id"].is_null() {
                server.lines.next_segment().await?.ok_or(io::ErrorKind::UnexpectedEof)?;
            }
        }
        Ok(server)
    }

    fn note_request(&mut self, line: &[u8]) {
        let message: Value = serde_json::from_slice(line).unwrap_or_default();
        let Some(method) = message["method"].as_str() else { return };
        if method == "notifications/cancelled" {
            self.unanswered.retain(|id| *id != message["params"]["requestId"]);
        } else if !message["id"].is_null() {
            self.unanswered.push(message["id"].clone());
        }
        if HANDSHAKE.contains(&method) && self.handshake.iter().all(|earlier| earlier["method"] != method) {
            self.handshake.push(message);
        }
    }

    async fn pass_on(&mut self, line: &[u8]) -> io::Result<()> {
        let message: Value = serde_json::from_slice(line).unwrap_or_default();
        // A server numbers its own requests, and one of those is no answer.
        if message["method"].is_null() {
            self.unanswered.retain(|id| *id != message["id"]);
        }
        send(&mut stdout(), line).await
    }

    /// A call in flight is failed, not repeated: it may already have saved a chapter.
    async fn recover(&mut self) -> io::Result<Server> {
        for id in self.unanswered.drain(..) {
            let message =
                "墨线的后台服务中断了，这次调用可能已经生效，也可能没有。请先查看结果，再决定是否重试。";
            let failure =
                json!({ "jsonrpc": "2.0", "id": id, "error": { "code": -32603, "message": message } });
            send(&mut stdout(), failure.to_string().as_bytes()).await?;
        }
        self.any_server().await
    }
}

pub async fn run(home: Home, options: Options) -> io::Result<()> {
    let mut client = BufReader::new(stdin()).split(b'\n');
    let mut relay = Relay { home, options, handshake: Vec::new(), unanswered: Vec::new() };
    let mut server = relay.any_server().await?;
    let mut looks = interval(LOOK_FOR_SIDECAR_EVERY);
    looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            line = client.next_segment() => {
                let Ok(Some(line)) = line else { break };
                if send(&mut server.input, &line).await.is_err() {
                    server = relay.recover().await?;
                    send(&mut server.input, &line).await?;
                }
                relay.note_request(&line);
            }
            line = server.lines.next_segment() => match line {
                Ok(Some(line)) => relay.pass_on(&line).await?,
                _ => server = relay.recover().await?,
            },
            _ = looks.tick(), if !server.is_sidecar && relay.unanswered.is_empty() => {
                server = relay.sidecar().await.unwrap_or(server);
            }
        }
    }
    while !relay.unanswered.is_empty()
        && let Ok(Ok(Some(line))) = timeout(PATIENCE, server.lines.next_segment()).await
    {
        relay.pass_on(&line).await?;
    }
    Ok(())
}

/// Joins a window to a sidecar it did not start. It ends with either side, and the window starts another.
pub async fn bridge(mut stream: Stream) {
    if send(&mut stream, json!(Options::default()).to_string().as_bytes()).await.is_ok() {
        let ((mut read, mut write), mut input, mut output) = (tokio::io::split(stream), stdin(), stdout());
        tokio::select! {
            _ = tokio::io::copy(&mut input, &mut write) => {}
            _ = tokio::io::copy(&mut read, &mut output) => {}
        }
    }
}
