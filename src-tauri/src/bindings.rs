//! Keeps `ui/src/lib/bindings.ts` in step with the commands. `UPDATE_BINDINGS=1 cargo test` rewrites it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

pub struct Bindings {
    config: Config,
    types: BTreeMap<String, String>,
    commands: String,
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            T::visit_generics(self);
        } else if self.types.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl Bindings {
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn command<Output: TS + 'static>(&mut self, name: &str, arguments: &[(&str, String)]) {
        let typed: Vec<String> =
            arguments.iter().map(|(argument, kind)| format!("{argument}: {kind}")).collect();
        let names: Vec<&str> = arguments.iter().map(|(argument, _)| *argument).collect();
        let capitalise = |(at, word): (usize, &str)| {
            if at == 0 { word.to_owned() } else { word[..1].to_uppercase() + &word[1..] }
        };
        let (method, output) =
            (name.split('_').enumerate().map(capitalise).collect::<String>(), self.name::<Output>());
        self.commands += &format!(
            "  {method}: ({}): Promise<{output}> => invoke(\"{name}\", {{ {} }}),\n",
            typed.join(", "),
            names.join(", ")
        );
    }
}

#[test]
fn the_panels_types_are_current() {
    let config = Config::new().with_large_int("number");
    let mut bindings = Bindings { config, types: BTreeMap::new(), commands: String::new() };
    bindings.name::<inkline_library::Error>();
    bindings.name::<crate::watcher::Area>();
    crate::commands::declare(&mut bindings);
    let types: String =
        bindings.types.values().map(|declaration| format!("export {declaration}\n")).collect();
    let head = "// Generated from src-tauri/src/commands.rs by `UPDATE_BINDINGS=1 cargo test`; do not edit.";
    let generated = format!(
        "{head}\nimport {{ invoke }} from \"@tauri-apps/api/core\";\n\n{types}\nexport const api = {{\n{}}};\n",
        bindings.commands
    );
    let (generated, path) = (generated.replace(" \n", "\n"), "ui/src/lib/bindings.ts");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "{path} is stale: run `UPDATE_BINDINGS=1 cargo test`");
}
