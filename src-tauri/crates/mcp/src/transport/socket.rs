//! The sidecar's address: a socket file, or on Windows a named pipe, that only this user can open.

use std::io;

use inkline_library::Home;
use interprocess::local_socket::tokio::{Listener, Stream, prelude::*};
use interprocess::local_socket::{ListenerOptions, Name};

pub async fn connect(home: &Home) -> io::Result<Stream> {
    Stream::connect(name(home)?).await
}

#[cfg(unix)]
fn name(home: &Home) -> io::Result<Name<'static>> {
    home.folder().join("run/sidecar.sock").to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

/// The caller must hold [`Home::claim_socket`], since this replaces whatever socket is there.
#[cfg(unix)]
pub fn listen(home: &Home) -> io::Result<Listener> {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    // The folder shuts others out from the start; macOS cannot set a socket's mode before it exists.
    set_permissions(home.folder().join("run"), Permissions::from_mode(0o700))?;
    let listener = ListenerOptions::new().name(name(home)?).try_overwrite(true).create_tokio()?;
    set_permissions(home.folder().join("run/sidecar.sock"), Permissions::from_mode(0o600))?;
    Ok(listener)
}

#[cfg(windows)]
fn name(home: &Home) -> io::Result<Name<'static>> {
    let hash = inkline_library::prose::text::stable_hash(home.folder().to_string_lossy().to_lowercase());
    format!("inkline-{hash:016x}").to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}

#[cfg(windows)]
pub fn listen(home: &Home) -> io::Result<Listener> {
    use interprocess::os::windows::{
        local_socket::ListenerOptionsExt, security_descriptor::SecurityDescriptor,
    };

    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    ListenerOptions::new().name(name(home)?).security_descriptor(owner_only).create_tokio()
}
