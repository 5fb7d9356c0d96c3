// Note what the user's code hashes, for `init`. Nothing else loads this.

import { Buffer } from "node:buffer";
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

/** @type {(data: any, encoding?: any) => string} A key that is an object gives nothing. */
function hex(data, encoding) {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("hex");
  if (data instanceof ArrayBuffer) return Buffer.from(data).toString("hex");
  return typeof data === "string" ? Buffer.from(data, encoding).toString("hex") : "";
}

/** Give a function that lists the first hashes begun since it was last called, each as its name, key and message. */
export function watch() {
  /** @type {[string, string | null, string][]} */
  const seen = [];
  const keys = new WeakMap();
  /** @type {(holder: any, name: string, after: (result: any, ...given: any[]) => unknown) => void} */
  function tap(holder, name, after) {
    const own = holder[name].bind(holder);
    holder[name] = (/** @type {unknown[]} */ ...given) => {
      const result = own(...given);
      after(result, ...given);
      return result;
    };
  }
  /** @type {(hash: any, key: string | null, message: string) => (typeof seen)[0]} */
  function note(hash, key, message) {
    /** @type {(typeof seen)[0]} */
    const one = [hash.name ?? hash, key, message];
    if (seen.length < 8) seen.push(one);
    return one;
  }
  for (const name of ["createHash", "createHmac"]) {
    tap(crypto, name, (made, hash, key) => {
      const one = note(hash, name === "createHmac" ? hex(key) : null, "");
      tap(made, "update", (_, data, encoding) => (one[2] += hex(data, encoding)));
    });
  }
  const { subtle } = crypto.webcrypto;
  tap(subtle, "importKey", (made, _, data) => made.then((/** @type {any} */ key) => keys.set(key, hex(data)), String));
  tap(subtle, "sign", (_, __, key, data) => note(key.algorithm.hash ?? "", keys.get(key) ?? "", hex(data)));
  tap(subtle, "digest", (_, hash, data) => note(hash, null, hex(data)));
  syncBuiltinESMExports();
  return async () => seen.splice(0);
}
