//! The server that the window launches. It serves the window on stdio and other clients on a socket,
//! and leaves after the last of them.

use std::collections::BTreeMap;
use std::time::Duration;

use inkline_library::Home;
use interprocess::local_socket::tokio::{Listener, Stream, prelude::*};
use tokio::io::{AsyncBufReadExt, BufReader, stdin, stdout};

use super::seats::{Seat, Seats};
use super::{attach, socket};
use crate::registry::tool::Options;
use crate::transport::session::Session;

pub(crate) async fn run(home: Home) {
    let claim = loop {
        match home.claim_socket() {
            // An earlier window's sidecar still has clients: this window joins them.
            Ok(None) if let Ok(stream) = socket::connect(&home).await => return attach::bridge(stream).await,
            Ok(None) => tokio::time::sleep(Duration::from_millis(50)).await,
            claim => break claim.ok().flatten(),
        }
    };
    let listener = claim
        .as_ref()
        .and_then(|_| socket::listen(&home).inspect_err(|error| eprintln!("inkline-mcp: {error}")).ok());
    let seats = Seats::default();
    let window = Session {
        home: home.clone(),
        options: Options::default(),
        seat: Some(Seat::take(&seats, listener.is_some())),
    };
    let accepting = listener.map(|listener| tokio::spawn(accept(listener, home, seats.clone())));
    window.run(stdin(), stdout()).await;
    drop(seats.subscribe().wait_for(BTreeMap::is_empty).await);
    // The socket must be gone before the claim is, or its removal could take a successor's with it.
    if let Some(accepting) = accepting {
        accepting.abort();
        drop(accepting.await);
    }
}

async fn accept(listener: Listener, home: Home, seats: Seats) {
    loop {
        match listener.accept().await {
            Ok(stream) => drop(tokio::spawn(serve_attached(stream, home.clone(), Seat::take(&seats, true)))),
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

/// An attached client's first line carries its flags; the rest is MCP.
async fn serve_attached(stream: Stream, home: Home, seat: Seat) {
    let (input, output) = tokio::io::split(stream);
    let (mut input, mut greeting) = (BufReader::new(input), String::new());
    if input.read_line(&mut greeting).await.is_ok()
        && let Ok(options) = serde_json::from_str(&greeting)
    {
        Session { home, options, seat: Some(seat) }.run(input, output).await;
    }
}
