//! Functions of the C library that are more than a system call.

use std::ffi::{c_char, c_int};
use std::sync::{Once, OnceLock};
use std::{mem, ptr};

use cezve_core::natives;

use crate::arrays::blocking;
use crate::posix::failure;

/// What a C function returns, as Java expects it: the negated `errno` in place of -1 or of a null pointer.
trait Outcome {
    fn outcome(self) -> i64;
}

impl Outcome for () {
    fn outcome(self) -> i64 {
        0
    }
}

impl Outcome for c_int {
    fn outcome(self) -> i64 {
        if self == -1 { failure().min(-1) } else { self.into() }
    }
}

impl<T> Outcome for *const T {
    fn outcome(self) -> i64 {
        if self.is_null() { failure() } else { self as i64 }
    }
}

impl<T> Outcome for *mut T {
    fn outcome(self) -> i64 {
        self.cast_const().outcome()
    }
}

macro_rules! forward {
    ($($name:ident($($parameter:ident),*);)*) => {
        natives! {
            pub const FORWARDED for Libc;

            $(#[Environment]
            fn $name(context $(, $parameter: i64)*) -> i64 {
                // SAFETY: the library gives each function the arguments that it takes.
                Ok(blocking(context, &[$($parameter),*], || unsafe {
                    *libc::__errno_location() = 0;
                    libc::$name($($parameter as _),*).outcome()
                }))
            })*
        }
    };
}

forward! {
    strerror(number);
    getenv(name);
    realpath(path, resolved);
    localtime_r(time, fields);

    opendir(path);
    fdopendir(fd);
    readdir(directory);
    closedir(directory);

    getpwuid_r(id, entry, buffer, size, result);
    getpwnam_r(name, entry, buffer, size, result);
    getgrgid_r(id, entry, buffer, size, result);
    getgrnam_r(name, entry, buffer, size, result);

    setmntent(path, mode);
    getmntent_r(stream, entry, buffer, size);
    endmntent(stream);
    rewind(stream);
    fgetc(stream);

    getaddrinfo(host, service, hints, list);
    freeaddrinfo(list);
    gai_strerror(code);
    getnameinfo(address, address_size, host, host_size, service, service_size, flags);
    getifaddrs(list);
    freeifaddrs(list);
}

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub fn inherited_environment() -> *const *const c_char {
    // SAFETY: the C library defines it.
    unsafe { environ }
}

/// The locale that the environment names, or the C locale if the machine lacks it.
fn host_locale() -> libc::locale_t {
    static LOCALE: OnceLock<usize> = OnceLock::new();
    // SAFETY: the name is a C string.
    let named = |name: &std::ffi::CStr| unsafe { libc::newlocale(libc::LC_ALL_MASK, name.as_ptr(), ptr::null_mut()) };
    *LOCALE.get_or_init(|| Some(named(c"")).filter(|locale| !locale.is_null()).unwrap_or_else(|| named(c"C")) as usize)
        as libc::locale_t
}

/// Handles a signal by doing nothing, so that the system call that it interrupts fails. Unlike an ignored signal, a
/// handled one is not inherited by child processes.
fn handle_quietly(signal: c_int) {
    extern "C" fn nothing(_: c_int) {}
    // SAFETY: all zeros is an action with no flags, and the handler is safe anywhere.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        let mut earlier: libc::sigaction = mem::zeroed();
        action.sa_sigaction = nothing as *const () as usize;
        libc::sigaction(signal, &action, &mut earlier);
        if earlier.sa_sigaction != libc::SIG_DFL && earlier.sa_sigaction != libc::SIG_IGN {
            libc::sigaction(signal, &earlier, ptr::null_mut());
        }
    }
}

natives! {
    pub const NATIVES for Libc;

    #[Environment]
    fn clock(_, id: i32) -> i64 {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the structure is valid.
        unsafe { libc::clock_gettime(id, &mut time) };
        Ok(time.tv_sec * 1_000_000_000 + time.tv_nsec)
    }

    #[Environment]
    fn strlen(_, string: i64) -> i64 {
        // SAFETY: the library passes a C string.
        Ok(unsafe { libc::strlen(string as _) } as i64)
    }

    #[Environment]
    fn environment(_) -> i64 {
        Ok(inherited_environment() as i64)
    }

    #[Environment]
    fn localeInfo(_, item: i32) -> i64 {
        // SAFETY: the locale is never freed, and an unknown item gives an empty string.
        Ok(unsafe { libc::nl_langinfo_l(item, host_locale()) } as i64)
    }

    #[Environment]
    fn survivePipes(_) {
        handle_quietly(libc::SIGPIPE);
        Ok(())
    }

    #[Environment]
    fn currentThread(_) -> i64 {
        // SAFETY: it has no preconditions.
        Ok(unsafe { libc::pthread_self() } as i64)
    }

    #[Environment]
    fn interrupt(_, thread: i64) {
        static HANDLER: Once = Once::new();
        let signal = libc::SIGRTMAX() - 2;
        HANDLER.call_once(|| handle_quietly(signal));
        // SAFETY: the JDK signals only a thread that is inside a channel's operation.
        unsafe { libc::pthread_kill(thread as _, signal) };
        Ok(())
    }
}
