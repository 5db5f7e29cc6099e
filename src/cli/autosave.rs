//! Autosaves the game in progress to a draft file next to the `--pgn` file, so that it survives a
//! kill.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ajedrecista::pgn::{AnnotateOptions, Annotator};
use ajedrecista::{Engine, Strategy};
use memchr::memmem;

/// Separates the output file name from the game id, as in `games.pgn.unfinished-ID.pgn`.
const DRAFT_INFIX: &str = ".unfinished-";

/// How far before its `GameId` tag a saved game can start.
const MAX_HEADER_BYTES: u64 = 4 << 10;
const SCAN_CHUNK_BYTES: u64 = 256 << 10;

/// The draft files that belong to one output file.
pub struct AutosaveFiles {
    output_path: PathBuf,
}

impl AutosaveFiles {
    pub fn for_output(output_path: &Path) -> Self {
        // Resolve a symlink such as /dev/stdout, whose own directory is not the user's.
        let target = output_path.is_symlink().then(|| output_path.canonicalize().ok()).flatten();
        Self { output_path: target.unwrap_or_else(|| output_path.into()) }
    }

    /// The draft path for game `id`.
    pub fn path(&self, id: u32) -> PathBuf {
        let mut path = OsString::from(&self.output_path);
        path.push(format!("{DRAFT_INFIX}{id:08x}.pgn"));
        path.into()
    }

    /// Lists the drafts that exist on disk.
    pub fn list_drafts(&self) -> Vec<PathBuf> {
        let prefix =
            self.output_path.file_name().unwrap_or_default().to_string_lossy() + DRAFT_INFIX;
        let entries =
            fs::read_dir(self.output_path.with_file_name(".")).into_iter().flatten().flatten();
        let paths = entries.map(|entry| self.output_path.with_file_name(entry.file_name()));
        let has_prefix = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&*prefix))
        };
        paths.filter(|path| has_prefix(path) && get_draft_id(path).is_some()).collect()
    }

    /// Whether `file` is a draft, and all of it is already in the output file. The user may have
    /// added notes or games to either.
    pub fn is_saved(&self, file: &Path) -> bool {
        get_draft_id(file).is_some_and(|id| self.contains_draft(file, &id).unwrap_or(false))
    }

    fn contains_draft(&self, draft: &Path, id: &str) -> io::Result<bool> {
        let mut output = File::open(&self.output_path)?;
        for tag_offset in find_offsets(&output, format!("[GameId \"{id}\"]").as_bytes())? {
            let (mut header, start) = (Vec::new(), tag_offset.saturating_sub(MAX_HEADER_BYTES));
            output.seek(SeekFrom::Start(start))?;
            (&output).take(tag_offset - start).read_to_end(&mut header)?;
            let Some(game_offset) = memmem::rfind(&header, b"[Event ") else { continue };
            output.seek(SeekFrom::Start(start + game_offset as u64))?;
            let (mut saved_entries, mut draft_entries) =
                (read_entries(&output), read_entries(File::open(draft)?));
            let is_saved = draft_entries.all(|entry| {
                matches!((entry, saved_entries.next()), (Ok(entry), Some(Ok(saved))) if is_subsequence(&entry, &saved))
            });
            if is_saved {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Atomically replaces the contents of `draft` with `game`. On error the old contents remain.
    pub fn write_atomically(&self, draft: &Path, game: &str) -> io::Result<()> {
        let temporary_path = draft.with_extension("tmp");
        let write_result = File::create(&temporary_path).and_then(|mut file| {
            // Copy the output file's permissions. Ignore errors: some file systems have none.
            let _ = fs::metadata(&self.output_path)
                .and_then(|metadata| file.set_permissions(metadata.permissions()));
            file.write_all(game.as_bytes())
        });
        write_result.and_then(|()| fs::rename(&temporary_path, draft)).inspect_err(|_| {
            let _ = fs::remove_file(&temporary_path);
        })
    }
}

/// Returns the game id in the name of `file`, if it is a draft's name.
fn get_draft_id(file: &Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    Some(name.strip_suffix(".pgn")?.rsplit_once(DRAFT_INFIX)?.1.into())
}

/// Returns the offset of each occurrence of `needle` in `input`, without parsing any game.
fn find_offsets(mut input: impl Read, needle: &[u8]) -> io::Result<Vec<u64>> {
    let (mut offsets, mut window, mut window_start) = (Vec::new(), Vec::new(), 0);
    while (&mut input).take(SCAN_CHUNK_BYTES).read_to_end(&mut window)? > 0 {
        offsets.extend(memmem::find_iter(&window, needle).map(|index| window_start + index as u64));
        // The bytes that could start a match stay for the next chunk.
        window_start += window.drain(..window.len().saturating_sub(needle.len() - 1)).len() as u64;
    }
    Ok(offsets)
}

/// Returns the text of each entry of `input`, annotated in one fixed way so that copies compare equal.
fn read_entries(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let options =
        AnnotateOptions { strategy: Some(Strategy::Torres), ..AnnotateOptions::default() };
    let decode =
        |bytes: &[u8]| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into();
    let (mut annotator, mut engine) =
        (Annotator::new(BufReader::new(input), options, decode), Engine::new());
    std::iter::from_fn(move || {
        let mut text = String::new();
        Some(annotator.next(&mut engine, &mut text).transpose()?.map(|_| text))
    })
}

/// Whether all the words of `part` occur in `whole`, in order.
fn is_subsequence(part: &str, whole: &str) -> bool {
    let [mut part, mut whole] =
        [part, whole].map(|text| text.split(['{', '}']).flat_map(str::split_whitespace));
    part.all(|word| whole.any(|candidate| candidate == word))
}
