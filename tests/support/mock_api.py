"""A scripted stand-in for the Anthropic Messages API, on loopback.

Each model request takes the next step; after the last, the answer is the text "done".

    {"tool": "Write", "input": {...}}    one tool call; "tools": [{...}, ...] makes several
    {"text": "..."}                      a plain answer, which ends the turn
    {"http": 400, "message": "..."}      an API error

A step may also have "repeat": true, "delay": seconds, "usage": {"input_tokens": N}, and on an Agent call
"sub": [the subagent's steps]. "meanwhile": {path: text} writes files before the answer, as a person would.
"""

import itertools
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

COMPACTION_PROMPT = "create a detailed summary of"


def text_of(content):
    """All the text in a message's content, tool results included."""
    if isinstance(content, str):
        return content
    return "\n".join(block.get("text") or text_of(block.get("content", "")) for block in content)


class MockApi(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, steps, summary="MOCK SUMMARY"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.main, self.subagents, self.summary = list(steps), {}, summary
        self.requests, self.ids, self.lock = [], itertools.count(1), threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)

    def next_step(self, body):
        prompts = [text_of(message["content"]) for message in body["messages"] if message["role"] == "user"]
        if COMPACTION_PROMPT in prompts[-1]:
            return "compact", {"text": f"<summary>{self.summary}</summary>"}
        task = next((task for task in self.subagents if task in prompts[0]), None)
        queue = self.main if task is None else self.subagents[task]
        step = queue[0] if queue else {"text": "done"}
        if queue and not step.get("repeat"):
            queue.pop(0)
        if "sub" in step:
            self.subagents[step["input"]["prompt"]] = list(step["sub"])
        return "main" if task is None else "subagent", step


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._reply(404, "{}")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        if self.path.partition("?")[0] != "/v1/messages":
            return self._reply(200 if "count_tokens" in self.path else 404, '{"input_tokens": 100}')
        with self.server.lock:
            lane, step = self.server.next_step(body)
            self.server.requests.append({"lane": lane, "body": body})
        time.sleep(step.get("delay", 0))
        for path, text in step.get("meanwhile", {}).items():
            Path(path).write_text(text, encoding="utf-8")
        if "http" in step:
            error = {
                "type": step.get("type", "invalid_request_error"),
                "message": step.get("message", "mock"),
            }
            return self._reply(step["http"], json.dumps({"type": "error", "error": error}))
        message = self._message(step, body["model"])
        if not body.get("stream"):
            return self._reply(200, json.dumps(message))
        stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in _stream_events(message))
        return self._reply(200, stream, "text/event-stream")

    def _message(self, step, model):
        ids = self.server.ids
        calls = [
            {"type": "tool_use", "id": f"toolu_{next(ids):04}", "name": call["tool"], "input": call["input"]}
            for call in step.get("tools") or ([step] if "tool" in step else [])
        ]
        return {
            "id": f"msg_{next(ids):04}",
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": calls or [{"type": "text", "text": step["text"]}],
            "stop_reason": "tool_use" if calls else "end_turn",
            "stop_sequence": None,
            "usage": {"input_tokens": 100, "output_tokens": 10, **step.get("usage", {})},
        }

    def _reply(self, status, text, kind="application/json"):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


def _stream_events(message):
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": {**block, **empty}}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}
