"""OpenTelemetry's own Python exporter, against the OTLP receiver."""

import unittest

from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http._log_exporter import OTLPLogExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from scene import get, server


def logs():
    provider, made = LoggerProvider(), InMemoryLogRecordExporter()
    provider.add_log_record_processor(SimpleLogRecordProcessor(made))
    logger = provider.get_logger("harness")
    logger.emit(body="A secret prompt.", attributes={"event.name": "user_prompt"})
    logger.emit(attributes={"event.name": "skill_activated", "skill.name": "skillhold:skill-1"})
    return made.get_finished_logs()


def spans():
    provider, made = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(made))
    for attributes in [
        {"gen_ai.input.messages": "A secret prompt."},
        {"gen_ai.skill.name": "skill-2"},
        {"gen_ai.skill.name": "skill-3", "gen_ai.skill.resource.name": "notes.md"},
    ]:
        provider.get_tracer("harness").start_span("execute_tool", attributes=attributes).end()
    return made.get_finished_spans()


class Exporter(unittest.TestCase):
    def test_logs_and_traces_arrive_and_sending_them_twice_changes_nothing(self):
        [job] = server().run("delegate", "coder")["delegations"]
        batches = [(OTLPLogExporter, "logs", logs()), (OTLPSpanExporter, "traces", spans())]

        def send(base, **options):
            for exporter, signal, batch in batches:
                result = exporter(endpoint=f"{base}/otlp/v1/{signal}", **options).export(batch)
                self.assertEqual(result.name, "SUCCESS")
            return get(job["id"], "/activity"), get(job["id"], "/activity/events")["items"]

        place = f"{server().api.url}/v1/delegations/{job['id']}"
        activity, events = send(place, headers={"Authorization": f"Bearer {job['token']}"})
        self.assertEqual(activity["loadedSkillNames"], ["skill-1", "skill-2"])
        self.assertEqual(
            [(event["origin"], event["kind"], event["skill"], event["path"]) for event in events],
            [
                ("reported", "load", "skill-1", None),
                ("reported", "load", "skill-2", None),
                ("reported", "read", "skill-3", "notes.md"),
            ],
        )
        self.assertEqual(send(job["url"], compression=Compression.Gzip), (activity, events))
