/** Turn each expression of a program into a function that works it out (docs/spec/steps.md#the-program-as-json). */

import { Decimal } from "../decimal.mjs";
import { LIST_FUNCTIONS, ORDER_FUNCTIONS } from "./functions/lists.mjs";
import { NUMBER_FUNCTIONS } from "./functions/numbers.mjs";
import { TEXT_FUNCTIONS } from "./functions/text.mjs";
import { Mistake, spend, spendOnItems } from "./limits.mjs";
import { negate, toExact } from "./numbers.mjs";
import { BINARY, COMPARISONS, itemAt, slice } from "./operators.mjs";
import { STREAM_FUNCTIONS } from "./sources.mjs";
import { holds, itemsOf, Table } from "./values.mjs";

/** @import { Scope } from "./scope.mjs" */
/** @import { Value } from "./values.mjs" */

/**
 * @typedef {[string, ...any[]]} Tree A kind, and its parts.
 * @typedef {[target: Tree, items: Tree, conditions: Tree[]]} Clause
 * @typedef {() => Value} Expression
 * @typedef {(...given: any[]) => Value} BuiltIn
 */

const FUNCTIONS = { ...NUMBER_FUNCTIONS, ...LIST_FUNCTIONS, ...TEXT_FUNCTIONS };
/** @type {Tree} */
const NULL = ["constant", null];

/**
 * Look up a word of the language.
 * @template Entry
 * @param {Record<string, Entry>} entries
 * @param {string} word
 */
export function lookUp(entries, word) {
  if (!Object.hasOwn(entries, word)) throw new Mistake(`the steps have no ${word}`);
  return entries[word];
}

/**
 * @param {Tree} target
 * @returns {string[]}
 */
export function namesIn([kind, part]) {
  return kind === "name" ? [part] : part.flatMap(namesIn);
}

/**
 * Give a function that assigns a value to a target.
 * @param {Scope} scope
 * @param {Tree} target
 * @returns {(value: Value) => void}
 */
export function compileTarget(scope, [kind, part]) {
  if (kind === "name") {
    const variable = scope.variable(part);
    return (value) => {
      variable.value = value;
    };
  }
  const assigns = /** @type {Tree[]} */ (part).map((target) => compileTarget(scope, target));
  return (value) => {
    const items = itemsOf(value);
    if (items.length !== assigns.length) throw new Mistake(`${assigns.length} items are needed to unpack`);
    assigns.forEach((assign, at) => assign(items[at]));
  };
}

/**
 * Give a function that adds what a comprehension yields to a list.
 * @param {Scope} outer
 * @param {Tree} yielded
 * @param {Clause[]} clauses
 * @returns {(found: Value[]) => void}
 */
function compileClauses(outer, yielded, [clause, ...later]) {
  if (!clause) {
    const item = compile(outer, yielded);
    return (found) => found.push(item());
  }
  const [target, source, conditions] = clause;
  const items = compile(outer, source);
  const scope = outer.within(namesIn(target));
  const assign = compileTarget(scope, target);
  const tests = compileEach(scope, conditions);
  const rest = compileClauses(scope, yielded, later);
  return (found) => {
    for (const item of itemsOf(items())) {
      assign(item);
      if (tests.every((test) => holds(test()))) rest(found);
    }
  };
}

/**
 * @param {Scope} scope
 * @param {Tree} item
 * @param {Clause[]} clauses
 */
function compileComprehension(scope, item, clauses) {
  const collect = compileClauses(scope, item, clauses);
  return () => {
    /** @type {Value[]} */
    const found = [];
    collect(found);
    spendOnItems(found.length);
    return found;
  };
}

/**
 * @param {Scope} outer
 * @param {Tree} lambda
 * @returns {(item: Value) => Value}
 */
function compileLambda(outer, [, name, body]) {
  const scope = outer.within([name]);
  const [variable, result] = [scope.variable(name), compile(scope, body)];
  return (item) => {
    variable.value = item;
    return result();
  };
}

/**
 * The functions that do not work out all their arguments. The names in those still count, so they are compiled.
 * @type {Record<string, (scope: Scope, given: Tree[]) => Expression>}
 */
const LAZY_FUNCTIONS = {
  given(scope, [[, name]]) {
    const variable = scope.variable(name);
    scope.uses.tested.add(variable);
    return () => variable.value !== undefined;
  },
  assume: (scope, given) => compileEach(scope, given)[0],
  approximately: (scope, given) => compileEach(scope, given)[0],
  rounded(scope, given) {
    const [x, places] = compileEach(scope, given);
    return () => FUNCTIONS.floor(x(), places());
  },
};

/**
 * @param {Scope} scope
 * @param {string} name
 * @param {Tree[]} given
 * @param {{key?: Tree, reverse?: Tree}} options
 * @returns {Expression}
 */
function compileCall(scope, name, given, options) {
  const { top, uses } = scope;
  const defined = top.functions.get(name);
  if (!defined && Object.hasOwn(LAZY_FUNCTIONS, name)) return LAZY_FUNCTIONS[name](scope, given);

  const parts = compileEach(scope, given);
  const values = () => parts.map((part) => part());
  if (defined) {
    uses.include(defined.uses);
    return () => defined.call(values());
  }
  if (Object.hasOwn(STREAM_FUNCTIONS, name)) {
    uses[name === "digest" ? "callsDigest" : "draws"] = true;
    return calling(STREAM_FUNCTIONS[name], [() => top.source, ...parts]);
  }
  if (Object.hasOwn(ORDER_FUNCTIONS, name)) {
    const key = options.key ? compileLambda(scope, options.key) : (/** @type {Value} */ item) => item;
    const reverse = compile(scope, options.reverse ?? NULL);
    return () => ORDER_FUNCTIONS[name](values(), { key, reverse: reverse() });
  }
  return calling(lookUp(FUNCTIONS, name), parts);
}

/**
 * Call a built-in function. The usual counts of arguments are spelt out, which spares a list for each call.
 * @param {BuiltIn} builtIn
 * @param {(() => unknown)[]} parts
 * @returns {Expression}
 */
function calling(builtIn, parts) {
  const [a, b, c] = parts;
  if (parts.length === 1) return () => builtIn(a());
  if (parts.length === 2) return () => builtIn(a(), b());
  if (parts.length === 3) return () => builtIn(a(), b(), c());
  return () => builtIn(...parts.map((part) => part()));
}

/**
 * @param {Scope} scope
 * @param {Tree[]} trees
 */
function compileList(scope, trees) {
  const items = compileEach(scope, trees);
  return () => items.map((item) => item());
}

/**
 * Compile `and`, which stops at an operand that does not hold, or `or`, which stops at one that does.
 * @param {boolean} stopsAt
 * @returns {(scope: Scope, trees: Tree[]) => Expression}
 */
function shortCircuit(stopsAt) {
  return (scope, trees) => {
    const operands = compileEach(scope, trees);
    return () => {
      let value = null;
      for (const operand of operands) {
        value = operand();
        if (holds(value) === stopsAt) break;
      }
      return value;
    };
  };
}

/** @param {() => Value[]} pairs */
function tableOf(pairs) {
  return () => new Table(/** @type {[Value, Value][]} */ (pairs()));
}

/**
 * The commonest expressions. They pay for themselves, which spares a call.
 * @type {Record<string, (scope: Scope, part: any) => Expression>}
 */
const LEAVES = {
  number: (scope, written) => LEAVES.constant(scope, toExact(Decimal.of(written).toRational())),

  constant: (_scope, value) => () => {
    spend(1);
    return value;
  },

  name(scope, name) {
    const variable = scope.variable(name);
    return () => {
      spend(1);
      if (variable.value === undefined) throw new Mistake(`${name} has no value`);
      return variable.value;
    };
  },
};

/** @type {Record<string, (scope: Scope, ...parts: any[]) => Expression>} */
const EXPRESSIONS = {
  binary(scope, operator, ...operands) {
    const operate = lookUp(BINARY, operator);
    const [left, right] = compileEach(scope, operands);
    return () => operate(left(), right());
  },

  negate(scope, tree) {
    const operand = compile(scope, tree);
    return () => negate(operand());
  },

  not(scope, tree) {
    const operand = compile(scope, tree);
    return () => !holds(operand());
  },

  compare(scope, /** @type {string[]} */ operators, operands) {
    const tests = operators.map((operator) => lookUp(COMPARISONS, operator));
    const [first, ...later] = compileEach(scope, operands);
    if (tests.length === 1) return () => tests[0](first(), later[0]());
    return () => {
      let right = first();
      return tests.every((test, at) => {
        const left = right;
        right = later[at]();
        return test(left, right);
      });
    };
  },

  and: shortCircuit(false),
  or: shortCircuit(true),

  choose(scope, ...parts) {
    const [condition, chosen, otherwise] = compileEach(scope, parts);
    return () => (holds(condition()) ? chosen() : otherwise());
  },

  index(scope, ...parts) {
    const [container, key] = compileEach(scope, parts);
    return () => itemAt(container(), key());
  },

  slice(scope, ...parts) {
    const [sequence, start, stop, step] = parts.map((part) => compile(scope, part ?? NULL));
    return () => slice(sequence(), start(), stop(), step());
  },

  list: compileList,
  table: (scope, /** @type {Tree[][]} */ pairs) => tableOf(compileList(scope, pairs.map((pair) => ["list", pair]))),
  "list-for": compileComprehension,
  "table-for": (scope, key, value, clauses) => tableOf(compileComprehension(scope, ["list", [key, value]], clauses)),
  call: compileCall,
};

/**
 * @param {Scope} scope
 * @param {Tree} tree
 * @returns {Expression}
 */
export function compile(scope, [kind, ...parts]) {
  if (Object.hasOwn(LEAVES, kind)) return LEAVES[kind](scope, parts[0]);
  const expression = lookUp(EXPRESSIONS, kind)(scope, ...parts);
  return () => {
    spend(1);
    return expression();
  };
}

/**
 * @param {Scope} scope
 * @param {Tree[]} trees
 */
function compileEach(scope, trees) {
  return trees.map((tree) => compile(scope, tree));
}
