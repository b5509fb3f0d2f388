//! The day's words, which only the panel shows.

use std::fs;

use inkline_library::import::novel;
use inkline_library::ops::arrange::{Action, arrange};
use inkline_library::ops::create::{self, NewChapter};
use inkline_library::ops::progress;
use inkline_library::prose::split::Options;
use inkline_library::{Actor, BookHandle, Home, Library, RootSource, open};

const SAMPLE: &str = include_str!("../../../../tests/fixtures/short-chapters.md");

/// The author's, the model's and those from elsewhere. Over all days, since midnight may pass.
fn written(book: &BookHandle) -> [i32; 3] {
    let mut sums = [0; 3];
    for day in progress::of(&open::look(book).unwrap()).days {
        sums[0] += day.words.author;
        sums[1] += day.words.model;
        sums[2] += day.words.elsewhere;
    }
    sums
}

#[test]
fn words_are_the_models_or_from_elsewhere_and_an_import_adds_none() {
    let root = tempfile::tempdir().unwrap();
    let sample: Vec<&str> = SAMPLE.split("# ").skip(1).map(str::trim).collect();
    let folder = root.path().join("novels/渡口");
    fs::create_dir_all(&folder).unwrap();
    for (number, text) in (1..).zip(&sample[..5]) {
        fs::write(folder.join(format!("第0{number}章.md")), format!("# {text}\n")).unwrap();
    }
    let home = Home::at(root.path().join("state.json"));
    let library = Library::at(root.path(), RootSource::Server, home, Actor::Model);
    let book = open::handle(&library, "渡口").unwrap();
    assert_eq!(written(&book), [0, 0, 0]);

    let content = Some("雨停了，她才出门。");
    create::chapter(&book, NewChapter { number: None, title: None, content, plan: None }).unwrap();
    fs::write(folder.join("第01章.md"), format!("# {}\n天黑了。\n", sample[0])).unwrap();
    assert_eq!(written(&book), [0, 9, 4]);

    let source = root.path().join("续.txt");
    fs::write(&source, format!("第30章 {}", sample[8])).unwrap();
    let placed = novel::import(
        &source,
        &Options::default(),
        &open::look(&book).unwrap(),
        &Default::default(),
        &|_, _| {},
    );
    assert_eq!(placed.unwrap().len(), 1);
    assert_eq!(written(&book), [0, 9, 4]);

    let author = open::handle(
        &Library::at(root.path(), RootSource::Server, library.home.clone(), Actor::Author),
        "渡口",
    )
    .unwrap();
    arrange(&author, &Action::Delete { chapter: "6".into() }, false).unwrap();
    assert_eq!(written(&book), [0, 0, 4], "the count is of net new characters");
}
