//! Using a second core for one call.

/// Runs `aside` on another core while this thread runs `here`. Only `here` may ask for a book's log.
pub(crate) fn alongside<A: Send, H>(aside: impl FnOnce() -> A + Send, here: impl FnOnce() -> H) -> (A, H) {
    let mut made_aside = None;
    let made_here = rayon::in_place_scope(|scope| {
        scope.spawn(|_| made_aside = Some(aside()));
        here()
    });
    (made_aside.expect("the scope waits for it"), made_here)
}
