"""A model that follows a script, behind Anthropic's Messages API and OpenAI's Responses API.

A step is chosen by how many tool results the conversation holds, so retries do no harm. A request
that offers no tools, such as one for a title, is answered with a word.
"""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    text: str


@dataclass
class Call:
    tool: str
    # Or a function that makes them from the request.
    arguments: dict | Callable[[dict], dict]
    # Codex groups the tools of an MCP server in one.
    namespace: str | None = None


class ScriptedModel:
    """Serves at `url`. `requests` holds the body of each request that offered tools."""

    def __init__(self, steps):
        self.steps, self.requests = steps, []

    def __enter__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.model = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def next_step(self, request, results):
        if not request.get("tools"):
            return Say("Title")
        self.requests.append(request)
        step = self.steps[results] if results < len(self.steps) else Say("Done.")
        if isinstance(step, Call) and callable(step.arguments):
            return Call(step.tool, step.arguments(request), step.namespace)
        return step


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocol = {"/v1/messages": messages, "/v1/responses": responses}
        answer = protocol.get(self.path.split("?")[0])
        if not answer:
            return self.send_error(404)
        events = answer(self.server.model, request)
        body = "".join(f"event: {one['type']}\ndata: {json.dumps(one)}\n\n" for one in events)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def messages(model, request):
    contents = [message["content"] for message in request["messages"]]
    blocks = [block for content in contents if isinstance(content, list) for block in content]
    results = sum(block["type"] == "tool_result" for block in blocks)
    step = model.next_step(request, results)
    if isinstance(step, Call):
        block = {"type": "tool_use", "id": f"toolu_{results}", "name": step.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step.text}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{results}", "type": "message", "role": "assistant", "content": []}
    end = {"stop_reason": "tool_use" if isinstance(step, Call) else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"model": request["model"], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": end, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(model, request):
    results = sum(item.get("type") == "function_call_output" for item in request["input"])
    step = model.next_step(request, results)
    if isinstance(step, Call):
        item = {"type": "function_call", "call_id": f"call_{results}", "name": step.tool}
        item |= {"arguments": json.dumps(step.arguments), "namespace": step.namespace}
    else:
        text = {"type": "output_text", "text": step.text}
        item = {"type": "message", "id": f"msg_{results}", "role": "assistant", "content": [text]}
    response = {"id": f"resp_{results}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    ]
