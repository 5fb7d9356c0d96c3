/** The functions that steps define, and the statements inside them (docs/spec/steps.md#statements). */

import { compile, compileTarget, lookUp, namesIn } from "./expressions.mjs";
import { spendOnItems } from "./limits.mjs";
import { holds, itemsOf } from "./values.mjs";

/** @import { Tree } from "./expressions.mjs" */
/** @import { Defined, Scope } from "./scope.mjs" */
/** @import { Value } from "./values.mjs" */

const BREAK = Symbol("break");

/** @typedef {() => Value | typeof BREAK | void} Statement It gives what is returned, or nothing to go on. */

/** @type {Record<string, (scope: Scope, ...parts: any[]) => Statement>} */
const STATEMENTS = {
  assign(scope, target, tree) {
    const [assign, value] = [compileTarget(scope, target), compile(scope, tree)];
    return () => assign(value());
  },

  return: compile,

  if(scope, tree, ...blocks) {
    const condition = compile(scope, tree);
    const [chosen, otherwise] = blocks.map((block) => compileBlock(scope, block));
    return () => (holds(condition()) ? chosen() : otherwise());
  },

  for(scope, target, tree, block) {
    const [assign, items, body] = [compileTarget(scope, target), compile(scope, tree), compileBlock(scope, block)];
    return () => {
      for (const item of itemsOf(items())) {
        assign(item);
        const ending = body();
        if (ending === BREAK) break;
        if (ending !== undefined) return ending;
      }
    };
  },

  break: () => () => BREAK,
};

/**
 * @param {Scope} scope
 * @param {Tree[]} block
 * @returns {Statement}
 */
function compileBlock(scope, block) {
  const statements = block.map(([kind, ...parts]) => lookUp(STATEMENTS, kind)(scope, ...parts));
  if (statements.length === 1) return statements[0];
  return () => {
    for (const statement of statements) {
      const ending = statement();
      if (ending !== undefined) return ending;
    }
  };
}

/**
 * List the names that a block assigns anywhere.
 * @param {Tree[]} block
 * @returns {string[]}
 */
function assignedIn(block) {
  return block.flatMap(([kind, target, ...later]) => {
    if (kind === "if") return later.flatMap(assignedIn);
    if (kind === "for") return [...namesIn(target), ...assignedIn(later[1])];
    return kind === "assign" ? namesIn(target) : [];
  });
}

/**
 * @param {Scope} outer
 * @param {string[]} params
 * @param {Tree[]} block
 * @returns {Defined}
 */
export function compileFunction(outer, params, block) {
  const names = [...new Set([...params, ...assignedIn(block)])];
  const scope = outer.within(names);
  const variables = names.map((name) => scope.variable(name));
  const body = compileBlock(scope, block);
  return {
    uses: scope.uses,
    call(values) {
      // The params come first, so the names past them are left with no value.
      spendOnItems(variables.length);
      variables.forEach((variable, at) => (variable.value = values[at]));
      return /** @type {Value} */ (body() ?? null);
    },
  };
}
