//! Reads the endpoint's reply, and checks that it answers what was asked.

use std::time::Duration;

use serde::Deserialize;

use super::Fault;
use crate::domain::search::{MOST_DIMENSIONS, Vector};

/// Room for a number with all its digits, on a line of its own.
const BYTES_PER_NUMBER: usize = 48;

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    /// Which text it is for. Some servers leave out a zero, and some every index.
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

pub async fn read(
    mut response: reqwest::Response,
    sent: usize,
    dimensions: Option<usize>,
) -> Result<Vec<Vector>, Fault> {
    if !response.status().is_success() {
        let seconds = response.headers().get("retry-after");
        let seconds = seconds.and_then(|value| value.to_str().ok()?.parse().ok());
        return Err(Fault::of_status(response.status().as_u16(), seconds.map(Duration::from_secs)));
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend(chunk);
        if body.len() > sent * MOST_DIMENSIONS * BYTES_PER_NUMBER {
            return Err(Fault::Malformed);
        }
    }
    parse(&body, sent, dimensions)
}

fn parse(body: &[u8], sent: usize, dimensions: Option<usize>) -> Result<Vec<Vector>, Fault> {
    let Reply { mut data } = serde_json::from_slice(body).map_err(|_| Fault::Malformed)?;
    if data.len() != sent {
        return Err(Fault::WrongCount { sent, received: data.len() });
    }
    data.sort_by_key(|item| item.index);
    let indexes = || data.iter().map(|item| item.index);
    if !indexes().eq(0..sent) && indexes().any(|index| index != 0) {
        return Err(Fault::Malformed);
    }
    let check = |Item { embedding, .. }: &Item| {
        let expected = dimensions.unwrap_or(data[0].embedding.len());
        let vector = Vector::new(embedding).ok_or(Fault::Malformed)?;
        match vector.dimensions() {
            received if received != expected => Err(Fault::WrongSize { expected, received }),
            _ => Ok(vector),
        }
    };
    data.iter().map(check).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reply_that_fits_no_request_is_refused() {
        for body in [
            r#"{"data": [{"embedding": [1]}, {"embedding": []}]}"#,
            r#"{"data": [{"embedding": [1]}, {"embedding": [1e300]}]}"#,
            r#"{"data": [{"embedding": [1]}, {"embedding": [null]}]}"#,
            r#"{"data": [{"embedding": [1]}, {"embedding": [1, 2]}]}"#,
            r#"{"data": [{"embedding": [1], "index": 1}, {"embedding": [1], "index": 1}]}"#,
            r#"{"data": [{"embedding": [1]}]}"#,
            "<html>",
        ] {
            assert!(parse(body.as_bytes(), 2, None).is_err(), "{body}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded(100))]

        #[test]
        fn vectors_come_back_in_the_order_of_their_texts(
            order in (1_usize..16).prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle()),
        ) {
            let item = |index: &usize| json!({ "index": index, "embedding": [index, 127] });
            let body = json!({ "data": Vec::from_iter(order.iter().map(item)) }).to_string();
            let vectors = parse(body.as_bytes(), order.len(), Some(2)).unwrap();
            let firsts = vectors.iter().map(|vector| usize::from(vector.to_bytes()[0]));
            prop_assert!(firsts.eq(0..order.len()));
        }
    }
}
