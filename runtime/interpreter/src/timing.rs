//! `-Xlog:interpreted`: the methods that were interpreted, by the time spent in their own bytecode.

use std::cell::Cell;
use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, Once};
use std::time::Instant;

use cezve_core::lock;
use cezve_linker::Method;

static ACCOUNTS: Mutex<Vec<(&'static Method, &'static Account)>> = Mutex::new(Vec::new());

thread_local! {
    /// The nanoseconds that the running method has spent in its calls.
    static IN_CALLEES: Cell<u64> = const { Cell::new(0) };
}

#[derive(Default)]
pub(crate) struct Account {
    calls: AtomicU64,
    nanoseconds: AtomicU64,
}

impl Account {
    /// Every callee has one, so that its time can be taken off its caller's. Only interpreted ones are listed.
    pub fn open(method: &'static Method, is_listed: bool) -> &'static Account {
        static REPORT: Once = Once::new();
        // SAFETY: the function can be called at any time.
        REPORT.call_once(|| unsafe { _ = libc::atexit(report) });
        let account = Box::leak(Box::default());
        lock(&ACCOUNTS).extend(is_listed.then_some((method, &*account)));
        account
    }

    pub fn time<T>(&self, call: impl FnOnce() -> T) -> T {
        let (start, earlier) = (Instant::now(), replace_in_callees(0));
        let result = call();
        let elapsed = start.elapsed().as_nanos() as u64;
        self.nanoseconds.fetch_add(elapsed.saturating_sub(replace_in_callees(earlier + elapsed)), Ordering::Relaxed);
        self.calls.fetch_add(1, Ordering::Relaxed);
        result
    }
}

/// Not inlined, because a virtual thread may change its carrier between two calls.
#[inline(never)]
fn replace_in_callees(nanoseconds: u64) -> u64 {
    IN_CALLEES.replace(nanoseconds)
}

extern "C" fn report() {
    let accounts = lock(&ACCOUNTS);
    let row = |(method, account): &(&'static Method, &Account)| {
        (account.nanoseconds.load(Ordering::Relaxed), account.calls.load(Ordering::Relaxed), *method)
    };
    let mut rows: Vec<_> = accounts.iter().map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.0));
    let mut text = format!("{} methods were interpreted\n{:>10} {:>10}  method\n", rows.len(), "ms", "calls");
    for (nanoseconds, calls, method) in rows {
        let _ = writeln!(text, "{:6}.{:03} {calls:10}  {method}", nanoseconds / 1_000_000, nanoseconds / 1000 % 1000);
    }
    let _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
}
