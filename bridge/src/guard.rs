//! Runs a call on threads of its own, and turns whatever goes wrong into a status.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::abi::{Call, Status};

/// The reason never holds the value of a cell.
pub struct Failure(pub Status, pub String);

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn broken(reason: impl std::fmt::Display) -> Self {
        Self(Status::Broken, format!("halo2 cannot go on: {reason}"))
    }
}

/// halo2 recurses over expressions, so the stacks grow with their `depth`. Every thread has ended
/// when this returns, so the host may fork.
pub fn run<T: Send>(
    call: &Call,
    depth: usize,
    work: impl FnOnce() -> Outcome<T> + Send,
) -> Outcome<T> {
    // The module has its own copy of the standard library, so a host's hook stays as it is.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));

    let (threads, start_thread) = (call.threads as usize, call.start_thread);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(if threads == 0 {
            cores
        } else {
            threads.min(cores)
        })
        .start_handler(move |_| start_thread())
        .stack_size((2 << 20) + depth * 2048);
    let attempt = || pool.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work));
    panic::catch_unwind(AssertUnwindSafe(attempt))
        .map_err(|_| Failure::broken("it met an internal error"))?
        .map_err(|error| Failure::broken(format_args!("it cannot start a thread ({error})")))?
}

/// Gives C the bytes that `work` makes, or the reason for its failure.
pub fn answer(call: &Call, depth: usize, work: impl FnOnce() -> Outcome<Vec<u8>> + Send) -> Status {
    let (status, bytes) = match run(call, depth, work) {
        Ok(bytes) => (Status::Done, bytes),
        Err(Failure(status, reason)) => (status, reason.into_bytes()),
    };
    call.append(&bytes);
    status
}
