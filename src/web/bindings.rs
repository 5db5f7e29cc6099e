//! The WebAssembly API that the script calls. A view is passed as JSON.

use wasm_bindgen::prelude::wasm_bindgen;

use super::app::App;
use super::screens::PgnFile;
use super::view::View;

/// The script's handle on [`App`], which documents each method.
#[wasm_bindgen]
pub struct Page {
    app: App,
    last_view: Option<View>,
    /// The files that the next call of `load_files` reviews.
    pending_files: Vec<PgnFile>,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, languages: &str, progress: &str, session: &str) -> Self {
        Self {
            app: App::new(seed, languages, progress, session),
            last_view: None,
            pending_files: Vec::new(),
        }
    }

    pub fn open_url(&mut self, fragment: &str, entry_id: Option<u32>, progress: &str) {
        self.app.open_url(fragment, entry_id, progress);
    }

    pub fn load_progress(&mut self, progress: &str) {
        self.app.load_progress(progress);
    }

    pub fn restore_entry(&mut self, entry_id: u32, fragment: &str) {
        self.app.restore_entry(entry_id, fragment);
    }

    /// Dispatches the action that the last view has for `name` and `value`. Returns an
    /// `Effect` or null, as JSON.
    #[expect(clippy::needless_pass_by_value, reason = "wasm-bindgen has no `Option<&str>`")]
    pub fn dispatch(&mut self, name: &str, value: Option<String>) -> String {
        let action =
            self.last_view.take().and_then(|view| view.resolve_action(name, value.as_deref()));
        to_json(&action.and_then(|action| self.app.dispatch(action)))
    }

    /// `bytes` is `None` if the browser could not read the file.
    pub fn add_file(&mut self, name: String, bytes: Option<Vec<u8>>) {
        self.pending_files.push(PgnFile::User { name, bytes: bytes.map(Into::into) });
    }

    pub fn load_files(&mut self) {
        self.app.load_files(std::mem::take(&mut self.pending_files));
    }

    pub fn run_work_slice(&mut self) -> bool {
        self.app.run_work_slice()
    }

    pub fn run_warmup_slice(&mut self) -> bool {
        self.app.run_warmup_slice()
    }

    pub fn export_pgn(&mut self, date: &str) -> String {
        self.app.export_pgn(date)
    }

    /// Returns a `View` as JSON.
    pub fn render(&mut self) -> String {
        to_json(self.last_view.insert(self.app.render()))
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("views and effects have only string keys")
}
