//! The native file dialogs. They open from here, so the page needs no permission for them.

use std::path::PathBuf;

use inkline_library::ops::choose_library;
use tauri::Wry;
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

use crate::panel::Panel;

impl Panel {
    /// It starts beside the library: GTK's "recent" view, its default, does not take a typed path.
    fn dialog(&self, title: &str) -> FileDialogBuilder<Wry> {
        let dialog = self.app.dialog().file().set_title(title);
        match choose_library::current(&self.home)
            .ok()
            .and_then(|library| Some(library.root.parent()?.to_owned()))
        {
            Some(folder) => dialog.set_directory(folder),
            None => dialog,
        }
    }

    pub fn pick_folder(&self, title: &str) -> Option<PathBuf> {
        self.dialog(title).blocking_pick_folder()?.into_path().ok()
    }

    pub fn pick_file(&self, title: &str, extensions: &[String]) -> Option<PathBuf> {
        let extensions: Vec<&str> = extensions.iter().map(String::as_str).collect();
        self.dialog(title).add_filter("能读的文件", &extensions).blocking_pick_file()?.into_path().ok()
    }

    pub fn pick_destination(&self, title: &str, name: &str, extension: &str) -> Option<PathBuf> {
        let dialog = self.dialog(title).set_file_name(format!("{name}.{extension}"));
        dialog.add_filter(extension.to_uppercase(), &[extension]).blocking_save_file()?.into_path().ok()
    }
}
