//! Line input and output, for a terminal or pipes.

use std::io::{self, IsTerminal, Write};

use ajedrecista::i18n::{Language, Message, StyledText, TextStyle};
use ajedrecista::text::{LineReader, is_separator};
use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

pub const BOLD: Style = Style::new().bold();
// Mid tones, which can be read on black and on white.
pub const ERROR_STYLE: Style = Ansi256Color(167).on_default();
const SUCCESS_STYLE: Style = Ansi256Color(29).on_default();

/// The prompt. In a terminal it has line editing and a history.
pub struct Prompt {
    editor: Option<DefaultEditor>,
    line_reader: LineReader,
}

impl Prompt {
    pub fn new() -> Self {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        // A bracketed paste of several moves would be one line.
        let config =
            rustyline::Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = is_interactive.then(|| DefaultEditor::with_config(config).ok()).flatten();
        super::signals::install_signal_handler();
        Self { editor, line_reader: LineReader::default() }
    }

    /// Reads one trimmed line. `None` at the end of the input. Ctrl-C exits the process.
    pub fn read_line(&mut self, label: &str) -> Result<Option<String>> {
        let prompt = format!("{label}> ");
        let line = if let Some(editor) = &mut self.editor {
            match editor.readline(&prompt) {
                Err(ReadlineError::Eof) => None,
                Err(ReadlineError::Interrupted) => super::signals::save_and_exit(),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Some(String::new())
                }
                line => Some(line?),
            }
        } else {
            let mut out = io::stdout();
            write!(out, "{prompt}")?;
            out.flush()?;
            let line = self.line_reader.read_line(&mut io::stdin().lock())?;
            writeln!(out)?;
            line.map(|line| line.text)
        };
        Ok(line.map(|line| line.trim_matches(is_separator).into()))
    }
}

pub fn print_line(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Prints `text`, wrapped to the terminal's width. A pipe gets it on one line.
pub fn print_wrapped(text: &str) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        return print_line(text);
    }
    let options =
        textwrap::Options::with_termwidth().word_splitter(textwrap::WordSplitter::NoHyphenation);
    print_line(&textwrap::fill(text, options.subsequent_indent("    ")))
}

pub fn apply_style(StyledText { prefix, text, style: text_style }: &StyledText) -> String {
    let style = match text_style {
        TextStyle::Plain | TextStyle::Detail => Style::new(),
        TextStyle::Success => SUCCESS_STYLE,
        TextStyle::Error => ERROR_STYLE,
        TextStyle::Announcement => BOLD,
    };
    match text_style {
        TextStyle::Detail => format!("  {text}"),
        _ if prefix.is_empty() => format!("{style}{text}{style:#}"),
        _ => format!("{BOLD}{prefix}{BOLD:#}  {style}{text}{style:#}"),
    }
}

/// Prints `line` on stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn print_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints `error` and its causes on one line of stderr.
pub fn print_error(error: &anyhow::Error, language: Language) {
    print_stderr(&format!("{}: {error:#}", language.translate(Message::Error)));
}
