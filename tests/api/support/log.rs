//! Writes DeepSeek Harness logs in the shape of its format 0.

use serde_json::{Value, json};

/// The header, and then one line for each `seq`.
#[derive(Clone)]
pub struct Log(Vec<String>);

impl Log {
    pub fn new(session_id: &str, format: u32) -> Self {
        Self(vec![json!({ "type": "session", "version": format, "id": session_id }).to_string()])
    }

    pub fn event(mut self, kind: &str, data: Value) -> Self {
        let seq = self.0.len() - 1;
        let row = json!({
            "type": kind,
            "seq": seq,
            "time": 1_700_000_000_000 + seq,
            "data": data,
            "surfaceOp": "append",
            "sourceEventSeqs": [seq.saturating_sub(1)],
        });
        self.0.push(row.to_string());
        self
    }

    /// A call, and its result.
    pub fn tool(self, tool: &str, arguments: Value, is_error: bool) -> Self {
        let result = json!({
            "isError": is_error,
            "content": [{ "type": "text", "text": "PRIVATE result" }],
        });
        self.event(
            "tool/call",
            json!({ "turn": 3, "callId": "c1", "name": tool, "arguments": arguments.to_string() }),
        )
        .event("tool/result", json!({ "message": { "content": [result] } }))
    }

    pub fn load(self, name: &str, is_error: bool) -> Self {
        self.tool("skill", json!({ "name": name }), is_error)
    }

    pub fn whole(&self) -> String {
        self.part(0..self.0.len() - 1)
    }

    pub fn part(&self, seqs: std::ops::Range<usize>) -> String {
        self.0[..1].iter().chain(&self.0[1..][seqs]).map(|line| format!("{line}\n")).collect()
    }

    /// A frame for each line.
    pub fn compressed(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|line| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap())
            .collect()
    }
}
