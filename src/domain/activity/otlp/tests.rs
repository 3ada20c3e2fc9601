use opentelemetry_proto::tonic::collector::logs::v1::ExportLogsServiceRequest;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use prost::Message;
use serde_json::json;

use super::*;

fn request(groups: &[Vec<(bool, String)>]) -> ExportLogsServiceRequest {
    let record = |(sequence, (is_skill, name)): (usize, &(bool, String))| {
        let event = if *is_skill { "skill_activated" } else { "user_prompt" };
        json!({ "attributes": [
            { "key": "event.name", "value": { "stringValue": event } },
            { "key": "event.sequence", "value": { "intValue": sequence } },
            { "key": "skill.name", "value": { "stringValue": name } },
        ]})
    };
    let groups = groups.iter().map(|records| {
        let records: Vec<_> = records.iter().enumerate().map(record).collect();
        json!({ "scopeLogs": [{ "logRecords": records }] })
    });
    serde_json::from_value(json!({ "resourceLogs": groups.collect::<Vec<_>>() })).unwrap()
}

fn encoded(request: &ExportLogsServiceRequest) -> [(Encoding, Vec<u8>); 2] {
    [
        (Encoding::Json, serde_json::to_vec(request).unwrap()),
        (Encoding::Protobuf, request.encode_to_vec()),
    ]
}

fn read(encoding: Encoding, body: &[u8]) -> Result<Telemetry> {
    Telemetry::read(body, Format { signal: Signal::Logs, encoding, is_gzip: false })
}

fn groups() -> impl Strategy<Value = Vec<Vec<(bool, String)>>> {
    let name = "[a-z技:]{1,8}|skill_activated";
    prop::collection::vec(prop::collection::vec((any::<bool>(), name), 0..5), 0..4)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn both_encodings_give_just_the_skill_events_under_the_same_ids(groups in groups()) {
        let [json, protobuf] = encoded(&request(&groups)).map(|(encoding, body)| {
            let events = read(encoding, &body).unwrap().events.into_iter();
            Vec::from_iter(events.map(|event| (event.touch.skill().unwrap().to_owned(), event.id)))
        });
        let used = groups.into_iter().flatten().filter(|(is_skill, _)| *is_skill);
        prop_assert_eq!(
            Vec::from_iter(json.iter().map(|(name, _)| name.clone())),
            Vec::from_iter(used.map(|(_, name)| name))
        );
        prop_assert_eq!(json, protobuf);
    }

    #[test]
    fn a_damaged_request_is_read_or_called_malformed(
        groups in groups(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        for (encoding, mut body) in encoded(&request(&groups)) {
            body.push(b' ');
            for (place, byte) in &damage {
                *place.get_mut(&mut body) = *byte;
            }
            let outcome = read(encoding, &body);
            prop_assert!(matches!(outcome, Ok(_) | Err(TelemetryError::Malformed(_))));
        }
    }
}
