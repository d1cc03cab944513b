//! Reading an executable's archive. Opening it touches only the list of containers.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use zlib_rs::{Inflate, InflateFlush, Status};

use crate::format::{BlockRow, ContainerRow, FileRow, FolderRow, KINDS, Name, SECTIONS, WINDOW_BITS, split};
use crate::jar::Deflated;
use crate::{Container, ContainerId, ContainerKind, Source};

/// Classes that are loaded together are often neighbours, so the last few blocks are kept unpacked.
const KEPT_BLOCKS: usize = 8;
const DAMAGED: &str = "the executable's archive is intact";

pub struct Archive<'a> {
    containers: Vec<Container>,
    folders: Table<'a, 5>,
    files: Table<'a, 6>,
    blocks: Table<'a, 4>,
    names: &'a [u8],
    packed: &'a [u8],
    recent: Mutex<VecDeque<(u32, Vec<u8>)>>,
    /// Those that no thread is using. Making one for each file would fragment the C heap.
    inflaters: Mutex<Vec<Inflate>>,
}

#[derive(Clone, Copy)]
struct Table<'a, const WIDTH: usize>(&'a [[[u8; 4]; WIDTH]]);

impl<'a, const WIDTH: usize> Table<'a, WIDTH> {
    fn new(bytes: &'a [u8]) -> Self {
        Table(bytes.as_chunks().0.as_chunks().0)
    }

    fn row(self, index: usize) -> [u32; WIDTH] {
        self.0[index].map(u32::from_le_bytes)
    }

    fn rows(self) -> impl Iterator<Item = [u32; WIDTH]> {
        self.0.iter().map(|row| row.map(u32::from_le_bytes))
    }

    fn part(self, range: Range<usize>) -> Self {
        Table(&self.0[range])
    }

    /// The rows with this name, in a table that is sorted by name.
    fn named(self, names: &[u8], wanted: &str) -> impl Iterator<Item = [u32; WIDTH]> {
        let name = |row: &[u32; WIDTH]| &names[span(row[0], row[1])];
        let first = self.0.partition_point(|row| name(&row.map(u32::from_le_bytes)) < wanted.as_bytes());
        self.part(first..self.0.len()).rows().take_while(move |row| name(row) == wanted.as_bytes())
    }
}

fn span(start: u32, length: u32) -> Range<usize> {
    start as usize..start as usize + length as usize
}

fn text(names: &[u8], [start, length]: Name) -> &str {
    str::from_utf8(&names[span(start, length)]).expect(DAMAGED)
}

impl<'a> Archive<'a> {
    /// The bytes are those that [`write`](crate::write) gave.
    pub fn open(mut bytes: &'a [u8]) -> Archive<'a> {
        let mut take = |length: usize| bytes.split_off(..length).expect(DAMAGED);
        let lengths = Table::<SECTIONS>::new(take(4 * SECTIONS)).row(0);
        let [containers, folders, files, blocks, names] = lengths.map(|length| take(length as usize));
        let container = |[start, length, kind]: ContainerRow| Container {
            kind: KINDS[kind as usize],
            name: text(names, [start, length]).to_owned(),
        };
        Archive {
            containers: Table::new(containers).rows().map(container).collect(),
            folders: Table::new(folders),
            files: Table::new(files),
            blocks: Table::new(blocks),
            names,
            packed: bytes,
            recent: Mutex::default(),
            inflaters: Mutex::default(),
        }
    }

    /// Each container that has this folder, with the files in it.
    fn folders_named(&self, folder: &str) -> impl Iterator<Item = (ContainerId, Table<'a, 6>)> {
        let rows = self.folders.named(self.names, folder);
        rows.map(|[_, _, container, first, count]: FolderRow| {
            (ContainerId(container), self.files.part(span(first, count)))
        })
    }

    fn file(&self, container: ContainerId, path: &str) -> Option<FileRow> {
        let (folder, name) = split(path);
        let (_, files) = self.folders_named(folder).find(|found| found.0 == container)?;
        files.named(self.names, name).next()
    }

    fn kind(&self, container: ContainerId) -> ContainerKind {
        self.containers[container.0 as usize].kind
    }

    fn unpack(&self, block: u32) -> Vec<u8> {
        let [start, length, size, _]: BlockRow = self.blocks.row(block as usize);
        let inflaters = || self.inflaters.lock().expect("the lock is not poisoned");
        let spare = inflaters().pop();
        let (mut inflater, mut bytes) =
            (spare.unwrap_or_else(|| Inflate::new(false, WINDOW_BITS)), vec![0; size as usize]);
        let status = inflater.decompress(&self.packed[span(start, length)], &mut bytes, InflateFlush::Finish);
        assert_eq!(status, Ok(Status::StreamEnd), "{DAMAGED}");
        inflater.reset(false);
        inflaters().push(inflater);
        bytes
    }

    fn contents(&self, [_, _, block, start, size, _]: FileRow) -> Vec<u8> {
        if size == self.blocks.row(block as usize)[2] {
            return self.unpack(block);
        }
        let recent = || self.recent.lock().expect("the lock is not poisoned");
        if let Some((_, bytes)) = recent().iter().find(|kept| kept.0 == block) {
            return bytes[span(start, size)].to_vec();
        }
        let bytes = self.unpack(block);
        let contents = bytes[span(start, size)].to_vec();
        let mut recent = recent();
        recent.truncate(KEPT_BLOCKS - 1);
        recent.push_front((block, bytes));
        contents
    }
}

impl Source for Archive<'_> {
    fn containers(&self) -> &[Container] {
        &self.containers
    }

    fn module_of(&self, package: &str) -> Option<ContainerId> {
        let folder = format!("{package}/");
        let is_class = |row: FileRow| text(self.names, [row[0], row[1]]).ends_with(".class");
        let mut modules = self.folders_named(&folder).filter(|found| self.kind(found.0) == ContainerKind::Module);
        modules.find(|(_, files)| files.rows().any(is_class)).map(|found| found.0)
    }

    fn on_class_path(&self, path: &str) -> Vec<ContainerId> {
        let (folder, name) = split(path);
        let has_it = |(container, files): &(ContainerId, Table<6>)| {
            matches!(self.kind(*container), ContainerKind::Jar | ContainerKind::Folder)
                && (name.is_empty() || files.named(self.names, name).next().is_some())
        };
        self.folders_named(folder).filter(has_it).map(|found| found.0).collect()
    }

    fn read(&self, container: ContainerId, path: &str) -> Option<Cow<'_, [u8]>> {
        self.file(container, path).map(|file| self.contents(file).into())
    }

    fn deflated(&self, container: ContainerId, path: &str) -> Option<Deflated<'_>> {
        let [_, _, block, _, size, _] = self.file(container, path)?;
        let [start, length, block_size, checksum] = self.blocks.row(block as usize);
        (size == block_size).then(|| Deflated { bytes: &self.packed[span(start, length)], size, checksum })
    }

    fn modified(&self, container: ContainerId, path: &str) -> Option<u32> {
        self.file(container, path).map(|[.., time]| time).filter(|time| *time != 0)
    }

    fn list(&self, container: ContainerId) -> Vec<Cow<'_, str>> {
        let mut paths = Vec::new();
        for [start, length, _, first, count] in self.folders.rows().filter(|row| row[2] == container.0) {
            let folder = text(self.names, [start, length]);
            let files = self.files.part(span(first, count)).rows();
            paths.extend(files.map(|file| Cow::Owned([folder, text(self.names, [file[0], file[1]])].concat())));
        }
        paths.sort_unstable();
        paths
    }
}
