// Call functions of the user's JavaScript or TypeScript modules, one at a time. host.py gives the form of its lines.

import { basename } from "node:path";
import process from "node:process";

import { call, get, plain, revived } from "./calling.mjs";
import { find } from "./loading.mjs";

const MOST_CHARACTERS = 2 ** 17;
const reply = process.stdout.write.bind(process.stdout);
let printed = "";
/** @type {(text: any, ...rest: any[]) => boolean} What the user's code prints is a log, or else its only result. */
process.stdout.write = (text, ...rest) => {
  printed += text;
  return process.stderr.write(text, ...rest);
};

/** @type {{path: string, source: string, names: string[]}[]} They are the first line of stdin. */
let bindings = [];

/**
 * Give a binding's function, or else what is wrong with it.
 * @param {typeof bindings[0]} binding
 * @returns {Promise<string | ((given: unknown) => Promise<unknown>)>}
 */
async function compiled({ path, source, names }) {
  if (!path) return (await import("./watching.mjs")).watch();
  const all = bindings.flatMap((one) => (one.path === path ? one.names : []));
  const found = await find(path, names, all).catch((error) => `cannot load ${basename(path)}: ${error}`);
  if (typeof found === "string") return found;
  const make = new Function("find", "get", "call", `return async (given) => (${source})`);
  return make((/** @type {string} */ name) => found[name], get, call);
}

/** @type {Awaited<ReturnType<typeof compiled>>[]} */
const plays = [];
/** @type {string[]} */
let outputs = [];
let [unfinished, flushed, size] = ["", 0, 0];
function flush() {
  if (outputs.length) reply(`{"fairvec":[${outputs}]}\n`);
  [outputs, flushed, size] = [[], Date.now(), 0];
}

for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = chunk.split("\n");
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop() ?? "";
  for (const line of lines) {
    if (!bindings.length) {
      for (const binding of (bindings = JSON.parse(line))) plays.push(await compiled(binding));
      continue;
    }
    for (const { binding, given } of JSON.parse(line)) {
      const play = plays[binding];
      let output;
      try {
        if (typeof play === "function") {
          printed = "";
          const result = await play(revived(given));
          output = result === undefined && printed ? { text: printed } : { result: plain(result) };
        } else output = play ? { mistake: play } : { name: `Node ${process.versions.node}` };
      } catch (error) {
        output = { thrown: String(error) };
      }
      const text = JSON.stringify(output);
      if (size + text.length > MOST_CHARACTERS) flush();
      outputs.push(text);
      size += text.length;
      if (Date.now() > flushed + 20) flush();
    }
    flush();
  }
}
process.exit(0); // the user's module may hold a timer or a connection open
