//! Puts the labels of the upload form where a message names the API's parameters.

/// Each import option as messages name it, and its label in the form.
const OPTIONS: [(&str, &str); 5] = [
    ("`subdir` (--subdir)", "Only this folder"),
    ("`encoding` (--encoding)", "Encoding"),
    ("`tidyNames` (--tidy-names)", "Tidy invalid names"),
    ("`gather` (--gather)", "Copy in the files"),
    ("`agents` (--agents)", "Read subagent files"),
];

/// What the API says of an upload, and how to say it to someone who has chosen a file.
const UPLOAD_PHRASES: [(&str, &str); 11] = [
    ("The body ", "The file "),
    ("Send the archive's own bytes, not a form.", "Make one of the folder, and choose that."),
    ("Make it again, and check that all of it is sent.", "Make it again."),
    ("Send less at a time.", "Split it into several packs."),
    (", or `PUT` each skill", ""),
    ("Upload under a new version.", "Type another version."),
    ("`version`:", "Version:"),
    ("`subdir`:", "Only this folder:"),
    ("`encoding`:", "Encoding:"),
    ("`include`:", "Include:"),
    ("`exclude`:", "Exclude:"),
];

pub fn with_options_labelled(message: &str) -> String {
    let mut labelled = message.to_owned();
    for (named, label) in OPTIONS.iter().filter(|(named, _)| message.contains(named)) {
        let opening = format!(". {named}");
        labelled = labelled.replace(&opening, &format!(". The import option “{label}”"));
        labelled = labelled.replace(named, &format!("the import option “{label}”"));
    }
    labelled
}

pub fn for_upload_form(message: &str) -> String {
    UPLOAD_PHRASES.iter().fold(message.to_owned(), |text, (api, form)| text.replace(api, form))
}
