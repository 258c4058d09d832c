use crate::model::NodeId;
use crate::records::{
    AnyRecord, Format, Loaded, ReadOptions, RecordError, RecordWarning, export, import, with_record,
};

pub fn given(pairs: &str) -> ReadOptions {
    ReadOptions::read(crate::model::testing::pairs(pairs)).unwrap()
}

#[track_caller]
pub fn imported(text: &str) -> Loaded {
    match import(text, &ReadOptions::default()) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}\n{text}"),
    }
}

#[track_caller]
pub fn refusal(text: &str) -> RecordError {
    import(text, &ReadOptions::default()).err().expect(text)
}

pub fn exported(record: &AnyRecord, format: &str) -> String {
    export(record.borrowed().into(), Format::named(format).unwrap()).unwrap().text
}

pub fn written(record: &AnyRecord, format: &str) -> (Vec<u8>, Vec<RecordWarning>) {
    let output = Format::named(format).unwrap().write(record.borrowed().into()).unwrap();
    (output.bytes, output.warnings)
}

/// Each node in preorder, as `ply:move`, then its mark, its comment in braces and its labels.
pub fn outline(record: &AnyRecord) -> String {
    with_record!(record.borrowed(), record => {
        let tree = &record.tree;
        let node = |id| {
            let note = tree.annotation(id);
            let mv = tree.mv(id).map(|mv| format!("{}:{mv}", tree.ply(id))).unwrap_or_default();
            let comment = if note.comment.is_empty() { String::new() } else { format!("{{{}}}", note.comment) };
            let labels: String = tree.labels(id).iter().map(|it| format!("<{}:{}>", it.cell, it.text)).collect();
            mv + note.mark.map_or("", |mark| mark.symbol()) + &comment + &labels
        };
        tree.preorder(NodeId::ROOT).map(node).collect::<Vec<_>>().join(" ").trim_start().to_owned()
    })
}
