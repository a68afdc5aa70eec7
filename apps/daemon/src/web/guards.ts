import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { auth } from "hono/utils/basic-auth";
import { isLoopback } from "../config/rules.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Digests are compared, so the time taken doesn't tell the length either. */
export const sameSecret = (a: string, b: string): boolean => timingSafeEqual(digest(a), digest(b));

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: "DENY",
  // That is for whoever puts TLS in front of it to decide.
  strictTransportSecurity: false,
});

/** A site can point its own name at 127.0.0.1, and would then read the page through the operator's browser. */
export const localHostOnly: MiddlewareHandler = async (context, next) => {
  // Any port will do, since a tunnel may use another.
  if (isLoopback(context.req.header("host")?.replace(/:\d+$/, "") ?? "")) return next();
  return context.text(
    "This page answers only to localhost. A proxy must send that as the Host header.\n",
    403,
  );
};

/** A program sends it as a bearer token. A browser asks for it as a password, with any user name. */
export function tokenOnly(token: string): MiddlewareHandler {
  return async (context, next) => {
    const [, bearer] = /^Bearer +(.+)$/i.exec(context.req.header("authorization") ?? "") ?? [];
    if (sameSecret(bearer ?? auth(context.req.raw)?.password ?? "", token)) return next();
    return context.text("Give the token as the password, with any user name, or as a bearer token.\n", 401, {
      "WWW-Authenticate": 'Basic realm="pr-review-agent", charset="UTF-8"',
    });
  };
}
