/** The entry point: carry the lines of docs/protocol.md between stdin, the session and stdout. */

import process from "node:process";
import { pipeline } from "node:stream/promises";
import { setFlagsFromString } from "node:v8";

import { Session } from "./session.mjs";

/**
 * Yield one batch of replies for each chunk that completes a line.
 * @param {AsyncIterable<string>} chunks
 */
async function* answerChunks(chunks) {
  const session = new Session();
  let unfinished = "";
  for await (const chunk of chunks) {
    // Not readline, which also ends a line at "\r" and, in some versions, at U+2028.
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    const replies = lines.map((line) => session.answer(line)).join("");
    if (replies) yield replies;
  }
  if (unfinished) yield session.answer(unfinished);
}

const { stdin, stdout } = process;
// A run lasts seconds, too short for the compiler's costliest work to pay. Node's own modules load faster before this.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=0 --no-turbo-inline-array-builtins --no-turbo-loop-peeling");
// No reply shows a stack, and to record one for each refusal is slow.
Error.stackTraceLimit = 0;

try {
  await pipeline(stdin.setEncoding("utf8"), answerChunks, stdout);
} catch (error) {
  const readerLeft = /** @type {NodeJS.ErrnoException} */ (error).code === "EPIPE";
  if (!readerLeft) throw error;
}
