//! Looks up the attributes of a record or a resource.

use std::borrow::Cow;

use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::common::v1::{AnyValue, KeyValue};

#[derive(Clone, Copy)]
pub struct Attributes<'a>(pub &'a [KeyValue]);

impl<'a> Attributes<'a> {
    pub fn get(self, key: &str) -> Option<Cow<'a, str>> {
        as_text(self.0.iter().find(|attribute| attribute.key == key)?.value.as_ref())
    }

    pub fn is(self, key: &str, value: &str) -> bool {
        self.get(key).is_some_and(|found| found == value)
    }
}

/// Harnesses send one number as text, and another as a number. Empty text counts as none.
pub fn as_text(value: Option<&AnyValue>) -> Option<Cow<'_, str>> {
    match value?.value.as_ref()? {
        Value::StringValue(text) if !text.is_empty() => Some(text.into()),
        Value::IntValue(number) => Some(number.to_string().into()),
        Value::BoolValue(flag) => Some(flag.to_string().into()),
        _ => None,
    }
}
