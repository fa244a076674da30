// Questions that go to WebAssembly as JSON.

import type { Id, Reply, Request } from "../build/protocol.js";
import { invalid, json, record } from "./check.js";
import { ManasolveError } from "./error.js";

const QUESTIONS = ["cost", "card", "sources", "hand", "all", "best", "verify", "by_hand"] as const;

/** What bears on a question about one cost: the fields of a request. `x` and `life` alone are the fastest. */
export type QueryOptions = Omit<Request, (typeof QUESTIONS)[number]>;

/** A reply, with the `id` of its request if that has one. */
export type IdentifiedReply = Reply & { id?: Id };

/** @internal Sends a request. What cannot be sent gets an error reply too. */
export function exchange(request: Request, send: (request: string) => string): IdentifiedReply {
  try {
    return JSON.parse(send(json(request, "request"))) as IdentifiedReply;
  } catch (error) {
    if (!(error instanceof ManasolveError)) throw error;
    const { code, message, field = "request" } = error;
    return { error: { code: code === "limit" ? code : "invalid_request", message, field } };
  }
}

/** @internal Asks a question with the caller's options, and throws an error reply. */
export function answer(solve: (request: Request) => Reply, options: QueryOptions, question: Request): Reply {
  const given: Request = record(options, "options");
  const stray = QUESTIONS.find((key) => given[key] !== undefined);
  if (stray !== undefined) throw invalid(`options.${stray}`, "nothing", given[stray]);
  const reply = solve({ ...options, ...question });
  if ("error" in reply) throw new ManasolveError(reply.error);
  return reply;
}
