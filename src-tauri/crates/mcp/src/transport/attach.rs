//! `--attach`: relays a client's stdio to the sidecar, and keeps the client connected if the sidecar dies.

use std::io;
use std::time::Duration;

use inkline_library::Home;
use interprocess::local_socket::tokio::Stream;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, BufReader, Split, stdin, stdout};
use tokio::time::{sleep, timeout};

use super::line_filter::send;
use super::socket;
use crate::registry::tool::Options;
use crate::transport::session::Session;

/// Long enough for the window to restart a sidecar.
const RECONNECT_TRIES: u32 = 50;
const RECONNECT_PAUSE: Duration = Duration::from_millis(100);
const DRAIN_PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    lines: Split<BufReader<Box<dyn AsyncRead + Unpin>>>,
    input: Box<dyn AsyncWrite + Unpin>,
}

impl Server {
    fn over(stream: impl AsyncRead + AsyncWrite + 'static) -> Server {
        let (read, write) = tokio::io::split(stream);
        Server {
            lines: BufReader::new(Box::new(read) as Box<dyn AsyncRead + Unpin>).split(b'\n'),
            input: Box::new(write),
        }
    }

    /// The sidecar if it answers within `tries`; otherwise a server in this process.
    async fn reach(home: &Home, options: &Options, tries: u32) -> Server {
        for tried in 1..=tries {
            if let Ok(mut stream) = socket::connect(home).await
                && send(&mut stream, json!(options).to_string().as_bytes()).await.is_ok()
            {
                return Server::over(stream);
            }
            if tried < tries {
                sleep(RECONNECT_PAUSE).await;
            }
        }
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let (input, output) = tokio::io::split(theirs);
        tokio::spawn(Session::alone(home.clone(), options.clone()).run(input, output));
        Server::over(ours)
    }
}

/// What a new server must be told, and the client must be told, when the old server is lost.
#[derive(Default)]
struct Relay {
    handshake: Vec<Vec<u8>>,
    unanswered: Vec<Value>,
}

impl Relay {
    fn note_request(&mut self, line: &[u8]) {
        let message: Value = serde_json::from_slice(line).unwrap_or_default();
        if matches!(message["method"].as_str(), Some("initialize" | "notifications/initialized")) {
            self.handshake.push(line.to_vec());
        }
        if message["method"].is_string() && !message["id"].is_null() {
            self.unanswered.push(message["id"].clone());
        }
    }

    async fn pass_on(&mut self, line: &[u8]) -> io::Result<()> {
        let message: Value = serde_json::from_slice(line).unwrap_or_default();
        self.unanswered.retain(|id| *id != message["id"]);
        send(&mut stdout(), line).await
    }

    /// A call in flight is failed, not repeated: it may already have saved a chapter.
    async fn recover(&mut self, home: &Home, options: &Options) -> io::Result<Server> {
        for id in self.unanswered.drain(..) {
            let message =
                "墨线的后台服务中断了，这次调用可能已经生效，也可能没有。请先查看结果，再决定是否重试。";
            let failure =
                json!({ "jsonrpc": "2.0", "id": id, "error": { "code": -32603, "message": message } });
            send(&mut stdout(), failure.to_string().as_bytes()).await?;
        }
        // A dying sidecar may still accept a connection, and then drop it.
        loop {
            let mut server = Server::reach(home, options, RECONNECT_TRIES).await;
            match self.introduce(&mut server).await {
                Ok(()) => return Ok(server),
                Err(_) => sleep(RECONNECT_PAUSE).await,
            }
        }
    }

    /// The client has had its answer to `initialize`, so the new one is dropped.
    async fn introduce(&self, server: &mut Server) -> io::Result<()> {
        for (index, line) in self.handshake.iter().enumerate() {
            send(&mut server.input, line).await?;
            if index == 0 {
                server.lines.next_segment().await?.ok_or(io::ErrorKind::UnexpectedEof)?;
            }
        }
        Ok(())
    }
}

pub async fn run(home: Home, options: Options) -> io::Result<()> {
    let mut client = BufReader::new(stdin()).split(b'\n');
    let (mut server, mut relay) = (Server::reach(&home, &options, 1).await, Relay::default());
    loop {
        tokio::select! {
            line = client.next_segment() => {
                let Some(line) = line? else { break };
                if send(&mut server.input, &line).await.is_err() {
                    server = relay.recover(&home, &options).await?;
                    send(&mut server.input, &line).await?;
                }
                relay.note_request(&line);
            }
            line = server.lines.next_segment() => match line {
                Ok(Some(line)) => relay.pass_on(&line).await?,
                _ => server = relay.recover(&home, &options).await?,
            }
        }
    }
    while !relay.unanswered.is_empty()
        && let Ok(Ok(Some(line))) = timeout(DRAIN_PATIENCE, server.lines.next_segment()).await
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
