//! Writing the archive of an open executable.

use std::collections::BTreeMap;

use zlib_rs::{Deflate, DeflateFlush, Status};

use crate::format::{BlockRow, FileRow, FolderRow, KINDS, Name, WINDOW_BITS, split};
use crate::{Carried, ContainerId, ContainerKind, Source, folders_of};

/// Larger blocks pack better, and make each class slower to load.
const BLOCK_SIZE: usize = 24 << 10;
/// The fastest level that fits its codes to the data.
const LEVEL: i32 = 2;

/// A run of files from one folder of one container.
struct Folder<'a> {
    container: ContainerId,
    path: &'a str,
    names: Vec<&'a str>,
}

/// The blocks of some folders, numbered from zero.
struct Packed {
    /// `[block, start in the block, size]`.
    files: Vec<[u32; 3]>,
    blocks: Vec<Block>,
}

struct Block {
    size: u32,
    checksum: u32,
    packed: Vec<u8>,
}

/// Packs what is carried, on every core. The bytes do not depend on how many there are.
pub fn write(source: &dyn Source, carried: &Carried) -> Vec<u8> {
    let ids = (0..source.containers().len() as u32).map(ContainerId);
    let listings: Vec<_> = ids.map(|container| (container, carried.list(source, container))).collect();
    let mut folders = Vec::new();
    for (container, paths) in &listings {
        let mut by_folder = BTreeMap::<&str, Vec<&str>>::new();
        // Only the class path is asked about folders as such.
        if matches!(source.containers()[container.0 as usize].kind, ContainerKind::Jar | ContainerKind::Folder) {
            by_folder.extend(folders_of(paths.iter().map(|path| &**path)).into_iter().map(|path| (path, Vec::new())));
        }
        paths.iter().map(|path| split(path)).for_each(|(folder, name)| by_folder.entry(folder).or_default().push(name));
        folders.extend(by_folder.into_iter().map(|(path, names)| Folder { container: *container, path, names }));
    }
    folders.sort_by_key(|folder| (folder.path, folder.container));
    let packed = crate::carried::in_parallel(&folders, |folder| pack(source, carried, folder));
    assemble(source, &folders, &packed)
}

/// A file that is likely to be read has a block to itself, so that nothing else is unpacked with it.
fn pack(source: &dyn Source, carried: &Carried, folder: &Folder) -> Packed {
    let kind = source.containers()[folder.container.0 as usize].kind;
    let (mut blocks, mut shared) = (Vec::<Vec<u8>>::new(), None::<usize>);
    let place = |name: &&str| {
        let path = [folder.path, name].concat();
        let (bytes, is_alone) =
            (source.read(folder.container, &path).unwrap_or_default(), carried.is_likely(kind, &path));
        let block =
            shared.filter(|block| !is_alone && blocks[*block].len() + bytes.len() <= BLOCK_SIZE).unwrap_or_else(|| {
                blocks.push(Vec::new());
                blocks.len() - 1
            });
        if !is_alone {
            shared = Some(block);
        }
        blocks[block].extend_from_slice(&bytes);
        [block, blocks[block].len() - bytes.len(), bytes.len()].map(narrow)
    };
    let files = folder.names.iter().map(place).collect();
    let mut deflater = Deflate::new(LEVEL, false, WINDOW_BITS);
    Packed { files, blocks: blocks.iter().map(|block| deflate(&mut deflater, block)).collect() }
}

fn deflate(deflater: &mut Deflate, block: &[u8]) -> Block {
    let mut bytes = vec![0; zlib_rs::compress_bound(block.len())];
    deflater.reset();
    let status = deflater.compress(block, &mut bytes, DeflateFlush::Finish);
    assert_eq!(status, Ok(Status::StreamEnd), "the buffer is large enough");
    let packed = bytes[..deflater.total_out() as usize].to_vec();
    Block { size: narrow(block.len()), checksum: zlib_rs::crc32::crc32(0, block), packed }
}

fn narrow(number: usize) -> u32 {
    number.try_into().expect("an archive is smaller than 4 GB")
}

fn assemble(source: &dyn Source, folders: &[Folder], packed: &[Packed]) -> Vec<u8> {
    let mut names = Vec::new();
    let mut name = |text: &str| -> Name {
        names.extend_from_slice(text.as_bytes());
        [names.len() - text.len(), text.len()].map(narrow)
    };
    let mut containers = Vec::new();
    for container in source.containers() {
        let ([start, length], kind) = (name(&container.name), KINDS.iter().position(|kind| *kind == container.kind));
        containers.push([start, length, narrow(kind.expect("every kind is listed"))]);
    }
    // The folders' names lie together, so that a search among them touches few pages.
    let folder_names: Vec<_> = folders.iter().map(|folder| name(folder.path)).collect();
    let (mut folder_rows, mut files, mut blocks) =
        (Vec::<FolderRow>::new(), Vec::<FileRow>::new(), Vec::<BlockRow>::new());
    let mut packed_size = 0;
    for ((folder, packed), [start, length]) in folders.iter().zip(packed).zip(folder_names) {
        folder_rows.push([start, length, folder.container.0, narrow(files.len()), narrow(folder.names.len())]);
        for (file, [block, offset, size]) in folder.names.iter().zip(&packed.files) {
            let [start, length] = name(file);
            let time = source.modified(folder.container, &[folder.path, file].concat()).unwrap_or(0);
            files.push([start, length, narrow(blocks.len()) + block, *offset, *size, time]);
        }
        for block in &packed.blocks {
            blocks.push([narrow(packed_size), narrow(block.packed.len()), block.size, block.checksum]);
            packed_size += block.packed.len();
        }
    }
    let encode = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let tables = [containers.as_flattened(), folder_rows.as_flattened(), files.as_flattened(), blocks.as_flattened()];
    let sections: Vec<_> = tables.map(encode).into_iter().chain([names]).collect();
    let header = encode(&sections.iter().map(|section| narrow(section.len())).collect::<Vec<_>>());
    let blocks = packed.iter().flat_map(|packed| &packed.blocks).map(|block| &block.packed);
    [&header].into_iter().chain(&sections).chain(blocks).map(Vec::as_slice).collect::<Vec<_>>().concat()
}
