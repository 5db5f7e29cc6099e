//! Streams a file of any size as a sequence of sections.

use std::io::{self, BufRead, Read};

use bstr::ByteSlice;
use memchr::{memchr, memchr_iter};

use super::decode::decode_section;
use super::diagnostic::ReadError;
use super::lexer::TokenKind;
use super::section::{Section, SectionSpan};

/// Size limit per game, since a game is held in memory while it is annotated.
const MAX_GAME_BYTES: usize = 16 << 20;
const CHUNK_BYTES: usize = 256 << 10;
/// Bytes that must follow a section before its end is certain, since the buffer may end mid-line.
const LOOKAHEAD_BYTES: usize = 16 << 10;

/// A NUL in this many leading bytes means a binary file. Text may be padded with NULs later on.
const HEADER_BYTES: usize = 32;

type CodePageDecoder = Box<dyn Fn(&[u8]) -> String>;

pub struct Reader<R> {
    input: R,
    /// Decodes a section that is not valid UTF-8.
    decode_code_page: CodePageDecoder,
    pub has_used_code_page: bool,
    /// Whether some bytes were invalid in the code page too, and were replaced.
    pub has_replaced_bytes: bool,
    /// Buffered input, always terminated by the newline that the lexer requires.
    buffer: Vec<u8>,
    /// The number of bytes of `buffer` already returned as sections.
    consumed: usize,
    line_number: usize,
    is_eof: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R, decode_code_page: impl Fn(&[u8]) -> String + 'static) -> Self {
        Self {
            input,
            decode_code_page: Box::new(decode_code_page),
            has_used_code_page: false,
            has_replaced_bytes: false,
            buffer: Vec::new(),
            consumed: 0,
            line_number: 1,
            is_eof: false,
        }
    }

    /// Returns the next section, or `None` at end of input.
    pub fn next_section(&mut self) -> Result<Option<Section<'_>>, ReadError> {
        let (mut span, mut decoded_length) = (self.find_next_span()?, 0);
        // Decoding can move the section's end, for example by turning a byte into whitespace.
        while let Some(raw) =
            self.buffer.get(self.consumed + decoded_length..self.consumed + span.length)
            && !raw.is_utf8()
        {
            let bytes = &self.buffer[self.consumed..][..span.length];
            let decoded = decode_section(bytes, decoded_length, &span, &self.decode_code_page);
            self.has_replaced_bytes |= decoded.contains(char::REPLACEMENT_CHARACTER);
            let text = [&bytes[..decoded_length], decoded.as_bytes()].concat();
            // Overwrites consumed bytes with `text`, to avoid shifting the bytes after `end`.
            let end = self.consumed + span.length;
            (self.consumed, decoded_length) = (end.saturating_sub(text.len()), text.len());
            self.buffer.splice(self.consumed..end, text);
            self.has_used_code_page = true;
            span = self.find_next_span()?;
        }
        let SectionSpan { length, tokens, is_game } = span;
        let bytes = &self.buffer[self.consumed..][..length];
        let (text, first_line) =
            (str::from_utf8(bytes).map_err(io::Error::other)?, self.line_number);
        self.consumed += length;
        self.line_number += memchr_iter(b'\n', bytes).count();
        Ok((length > 0).then_some(Section { text, tokens, is_game, first_line }))
    }

    /// Refills the buffer until the end of the next section is certain.
    fn find_next_span(&mut self) -> Result<SectionSpan, ReadError> {
        loop {
            let pending = &self.buffer[self.consumed..];
            let span = SectionSpan::find_first(pending);
            let lookahead = &pending[span.length..];
            let comment_may_close =
                span.tokens.last().is_some_and(|token| token.kind == TokenKind::UnclosedComment)
                    && memchr(b'{', lookahead).is_none()
                    && pending.len() <= MAX_GAME_BYTES;
            if span.length > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLarge(self.line_number));
            } else if self.is_eof || lookahead.len() >= LOOKAHEAD_BYTES && !comment_may_close {
                return Ok(span);
            }
            self.refill_buffer()?;
        }
    }

    /// Doubles the unconsumed input, so that a long game is not rescanned once per chunk.
    fn refill_buffer(&mut self) -> Result<(), ReadError> {
        let is_first_chunk = self.buffer.pop().is_none();
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        let read_size = CHUNK_BYTES
            .max(self.buffer.len().min(MAX_GAME_BYTES.saturating_sub(self.buffer.len())));
        let mut bytes = Vec::with_capacity(read_size + 4);
        self.is_eof = (&mut self.input).take(read_size as u64).read_to_end(&mut bytes)? < read_size;
        if is_first_chunk && bytes.iter().take(HEADER_BYTES).any(|&byte| byte == 0) {
            return Err(ReadError::NotText);
        }
        // A chunk must not end inside a CRLF or a byte-order mark.
        if !self.is_eof && matches!(bytes.last(), Some(b'\r' | 0xef | 0xbb)) {
            (&mut self.input).take(CHUNK_BYTES as u64).read_until(b'\n', &mut bytes)?;
        }
        // Normalize CRLF and CR to LF. Concatenated files have byte-order marks in the middle.
        for (old, new) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", "")] {
            if bytes.contains_str(old) {
                bytes = bytes.replace(old, new);
            }
        }
        self.buffer.extend(bytes);
        if !self.is_eof || self.buffer.last().is_some_and(|&last| last != b'\n') {
            self.buffer.push(b'\n');
        }
        Ok(())
    }
}
