//! Starting a child process.

use std::ffi::{c_char, c_int};
use std::{mem, ptr};

use cezve_core::{Ref, natives};

use crate::arrays::{blocking, elements, whole};
use crate::libc_calls::inherited_environment;

/// The C strings that lie one after another in a block.
fn strings(block: &[u8]) -> impl Iterator<Item = *const c_char> {
    block.split_inclusive(|&byte| byte == 0).map(|string| string.as_ptr().cast())
}

/// Gives the child's id, or a negated `errno`.
///
/// # Safety
/// Both lists hold C strings and end with a null pointer, and the directory is a C string.
unsafe fn start(
    command: &[*const c_char],
    environment: *const *const c_char,
    directory: Option<*const c_char>,
    streams: [c_int; 3],
) -> i64 {
    // SAFETY: the actions are initialised before use, and the caller vouches for the rest.
    unsafe {
        let mut actions = mem::zeroed();
        libc::posix_spawn_file_actions_init(&mut actions);
        for (standard, fd) in (0..).zip(streams) {
            libc::posix_spawn_file_actions_adddup2(&mut actions, fd, standard);
        }
        libc::posix_spawn_file_actions_addclosefrom_np(&mut actions, 3);
        if let Some(directory) = directory {
            libc::posix_spawn_file_actions_addchdir_np(&mut actions, directory);
        }
        let mut child = 0;
        let error = libc::posix_spawnp(
            &mut child,
            command[0],
            &actions,
            ptr::null(),
            command.as_ptr().cast(),
            environment.cast(),
        );
        libc::posix_spawn_file_actions_destroy(&mut actions);
        (if error == 0 { child } else { -error }).into()
    }
}

natives! {
    pub const NATIVES for Libc;

    #[Environment]
    fn spawn(
        context,
        program: Ref,
        arguments: Ref,
        variables: Option<Ref>,
        directory: Option<Ref>,
        input: i32,
        output: i32,
        errors: i32,
    ) -> i64 {
        let pinned = [Some(program), Some(arguments), variables, directory].map(|array| array.map_or(0, Ref::address) as i64);
        // SAFETY: the arrays hold C strings, and stay in place.
        Ok(blocking(context, &pinned, || unsafe {
            let mut command: Vec<_> = strings(whole(program)).chain(strings(whole(arguments))).collect();
            command.push(ptr::null());
            let variables: Option<Vec<_>> = variables.map(|block| strings(whole(block)).chain([ptr::null()]).collect());
            let environment = variables.as_ref().map_or(inherited_environment(), |list| list.as_ptr());
            let directory = directory.map(|path| elements::<c_char>(path).cast_const());
            let child = start(&command, environment, directory, [input, output, errors]);
            if child != -i64::from(libc::ENOEXEC) {
                return child;
            }
            // A script with no first line that names its interpreter is the shell's.
            command.splice(0..0, [c"/bin/sh".as_ptr(), c"-c".as_ptr(), cr#"exec "$0" "$@""#.as_ptr()]);
            start(&command, environment, directory, [input, output, errors])
        }))
    }
}
