"""Scripted models for the frameworks that run in this process.

A step is a tool call, a list of them, an exception to raise, or a function that gives one of those.
It is chosen by how many turns the model has had. After the last, the model says that it is done.
"""

from uuid import uuid4

import agent_framework as af
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from scripted_model import Call


def calls_at(steps, turn):
    step = steps[turn] if turn < len(steps) else []
    step = step() if callable(step) else step
    if isinstance(step, Exception):
        raise step
    return [step] if isinstance(step, Call) else step


class LangChainModel(BaseChatModel):
    """`scripts` has the steps for each first message, so that subagents can have their own."""

    scripts: dict
    # The messages of each request.
    requests: list = []
    offered: set = set()

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        self.offered.update(tool.name for tool in tools)
        return self

    def _generate(self, messages, stop=None, run_manager=None, **_):
        self.requests.append(messages)
        asked = [message.text for message in messages if message.type == "human"]
        task = next(task for text in reversed(asked) for task in self.scripts if task in text)
        start = max(index for index, one in enumerate(messages) if is_asking(one, task))
        turn = sum(message.type == "ai" for message in messages[start:])
        calls = [
            {"name": call.tool, "args": call.arguments, "id": str(uuid4())}
            for call in calls_at(self.scripts[task], turn)
        ]
        message = AIMessage("" if calls else "Done.", tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])


def is_asking(message, task):
    return message.type == "human" and task in message.text


class AdkModel(BaseLlm):
    model: str = "scripted"
    steps: list
    requests: list = []

    async def generate_content_async(self, llm_request, stream=False):
        self.requests.append(llm_request)
        turn = sum(content.role == "model" for content in llm_request.contents)
        calls = calls_at(self.steps, turn)
        parts = [types.Part.from_function_call(name=one.tool, args=one.arguments) for one in calls]
        content = types.Content(role="model", parts=parts or [types.Part(text="Done.")])
        yield LlmResponse(content=content)


class AgentFrameworkModel(af.FunctionInvocationLayer, af.ChatMiddlewareLayer, af.BaseChatClient):
    def __init__(self, steps):
        super().__init__()
        self.steps, self.requests = steps, []

    async def _inner_get_response(self, *, messages, stream, options, **_):
        self.requests.append((options.get("instructions"), [one.to_dict() for one in messages]))
        turn = sum(message.role == "assistant" for message in messages)
        calls = [
            af.Content.from_function_call(str(uuid4()), call.tool, arguments=call.arguments)
            for call in calls_at(self.steps, turn)
        ]
        return af.ChatResponse(messages=af.Message("assistant", calls or ["Done."]))
