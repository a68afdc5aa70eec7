import type { ServerResponse } from "node:http";
import type { Completion, Protocol, Refusal } from "./protocol.ts";
import type { Step } from "./types.ts";

export function sendJson(response: ServerResponse, { status, headers, body }: Refusal): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}

function encode(
  protocol: Protocol,
  completion: Completion,
): { type: string; opening: string; closing: string } {
  if (completion.prompt.stream) {
    const { opening, closing } = protocol.events(completion);
    return { type: "text/event-stream", opening: opening.join(""), closing: closing.join("") };
  }
  const json = JSON.stringify(protocol.whole(completion));
  const seam = json.indexOf('"role"');
  return { type: "application/json", opening: json.slice(0, seam), closing: json.slice(seam) };
}

export function deliver(
  response: ServerResponse,
  protocol: Protocol,
  completion: Completion,
  step: Step,
): void {
  if (step.hang === true) return;
  const { type, opening, closing } = encode(protocol, completion);
  response.writeHead(200, { "content-type": type });
  response.write(opening, () => {
    if (step.hang) return;
    if (step.cut === "drop") response.destroy();
    else response.end(step.cut ? "" : closing);
  });
}
