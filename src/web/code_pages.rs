//! The code pages for games that are not UTF-8. The browser decodes them, so the page embeds no
//! tables.

#[cfg(not(test))]
use wasm_bindgen::prelude::wasm_bindgen;

pub struct CodePage {
    /// The name that the browser and `annotate --encoding` know.
    pub name: &'static str,
    /// Sample letters, by which users recognise their code page.
    pub sample_letters: &'static str,
}

/// The first is the default.
pub const CODE_PAGES: [CodePage; 11] = [
    CodePage { name: "windows-1252", sample_letters: "é ñ ß" },
    CodePage { name: "windows-1250", sample_letters: "č ł ő" },
    CodePage { name: "windows-1251", sample_letters: "Б Ж Я" },
    CodePage { name: "koi8-r", sample_letters: "Б Ж Я" },
    CodePage { name: "windows-1253", sample_letters: "α β γ" },
    CodePage { name: "windows-1254", sample_letters: "ğ ı ş" },
    CodePage { name: "windows-1255", sample_letters: "אבג" },
    CodePage { name: "windows-1256", sample_letters: "أبجد" },
    CodePage { name: "windows-1257", sample_letters: "ā ė ų" },
    CodePage { name: "gbk", sample_letters: "中文" },
    CodePage { name: "shift_jis", sample_letters: "日本語" },
];

#[cfg(not(test))]
#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

#[cfg(not(test))]
pub fn decode(encoding: &str, bytes: &[u8]) -> String {
    TextDecoder::new(encoding).decode(bytes)
}

/// The tests have no browser, and `encoding_rs` follows the same standard.
#[cfg(test)]
pub fn decode(encoding: &str, bytes: &[u8]) -> String {
    encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap().decode(bytes).0.into()
}
