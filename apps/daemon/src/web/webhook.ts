import { createHmac } from "node:crypto";
import type { Poller } from "@pr-review-agent/poller";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as v from "valibot";
import { sameSecret } from "./guards.ts";

const MAX_BYTES = 1_000_000;

const payload = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    repository: v.nullish(v.object({ id: v.optional(v.number()), full_name: v.optional(v.string()) })),
  }),
);

/** A signed delivery means "poll this repository now", and nothing else in it is believed. */
export function webhook(secret: string | undefined, pollNow: Poller["pollNow"]): Hono {
  const app = new Hono();
  if (!secret) return app.post("/", ({ text }) => text("Set server.webhook_secret_env to use this.\n", 404));

  const limit = bodyLimit({
    maxSize: MAX_BYTES,
    onError: ({ text }) => text("The body is over 1 MB. Polling will find what it was about.\n", 413),
  });
  return app.post("/", limit, async ({ req, text }) => {
    const body = Buffer.from(await req.arrayBuffer());
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    if (!sameSecret(req.header("x-hub-signature-256") ?? "", signature))
      return text("The signature is missing or wrong; give the webhook the daemon's secret.\n", 401);

    // GitHub's default content type is a form, with the JSON as its one field.
    const isForm = req.header("content-type")?.startsWith("application/x-www-form-urlencoded");
    const parsed = v.safeParse(payload, isForm ? new URLSearchParams(`${body}`).get("payload") : `${body}`);
    if (!parsed.success) return text("The body is not a webhook's JSON.\n", 400);
    const repository = parsed.output.repository?.id ?? parsed.output.repository?.full_name;
    const watched = repository !== undefined && (await pollNow(repository));
    return watched ? text("Polling now.\n", 202) : text("That is about no watched repository.\n", 200);
  });
}
