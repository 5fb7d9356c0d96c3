/** The built-in functions on lists, and on whatever else can be gone through (docs/spec/steps.md#functions). */

import { listOf } from "../../lists.mjs";
import { floorDivide } from "../../rational.mjs";
import { Mistake, spend, spendOnItems } from "../limits.mjs";
import { asInteger, integerIn, kept, multiply } from "../numbers.mjs";
import { find, plus, positionIn } from "../operators.mjs";
import { compare, holds, itemsOf, lengthOf } from "../values.mjs";

/** @import { Value } from "../values.mjs" */
/** @typedef {{key: (item: Value) => Value, reverse: Value}} Options */

/**
 * Pay for a list, and then make it.
 * @param {number} length
 * @param {(position: number) => Value} itemAt
 */
function made(length, itemAt) {
  spendOnItems(length);
  spend(length);
  return listOf(length, itemAt);
}

/** @param {Value[]} given */
function range(...given) {
  const [start, stop, step = 1n] = (given.length === 1 ? [0n, ...given] : given).map(asInteger);
  const length = -floorDivide(start - stop, step);
  let item = start - step;
  return made(Math.max(0, Number(length)), () => kept((item += step)));
}

/** @param {Value[]} given */
function zip(...given) {
  const lists = given.map(itemsOf);
  const length = lists.length && Math.min(...lists.map((list) => list.length));
  return made(length, (at) => made(lists.length, (which) => lists[which][at]));
}

/**
 * @param {Value} given
 * @param {Value} start
 */
function enumerate(given, start = 0n) {
  const [items, first] = [itemsOf(given), asInteger(start)];
  return made(items.length, (at) => made(2, (part) => (part === 0 ? kept(first + BigInt(at)) : items[at])));
}

/**
 * @param {Value} given
 * @param {Value} r
 */
function combinations(given, r) {
  const items = itemsOf(given);
  const count = integerIn(r, 0, Infinity);
  if (count > items.length) return [];

  const positions = listOf(count, (at) => at);
  const found = [];
  for (;;) {
    found.push(made(count, (at) => items[positions[at]]));
    // Move on the last position that has room, and put those after it next to it.
    let moving = count - 1;
    while (moving >= 0 && positions[moving] === items.length - count + moving) moving--;
    if (moving < 0) return found;
    positions[moving]++;
    for (let at = moving + 1; at < count; at++) positions[at] = positions[at - 1] + 1;
  }
}

/**
 * @param {Value} given
 * @param {Value} i
 * @param {Value} j
 */
function swap(given, i, j) {
  const items = itemsOf(given);
  const here = positionIn(i, items.length);
  const there = positionIn(j, items.length);
  const swapped = items.slice();
  swapped[here] = items[there];
  swapped[there] = items[here];
  return swapped;
}

/**
 * @param {Value} items
 * @param {Value} item
 */
function index(items, item) {
  const at = find(items, item);
  if (at < 0) throw new Mistake("index does not find the item");
  return BigInt(at);
}

/**
 * @param {Value} items
 * @param {Value} x
 */
function bisect(items, x) {
  if (!Array.isArray(items)) throw new Mistake("bisect needs a list");
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (compare(items[middle], x) <= 0) low = middle + 1;
    else high = middle;
  }
  return BigInt(low);
}

/**
 * @param {(total: Value, item: Value) => Value} operate
 * @param {Value} given
 * @param {Value} start
 */
function fold(operate, given, start) {
  const items = itemsOf(given);
  spend(items.length);
  return items.reduce(operate, start);
}

/** @type {Record<string, (...values: Value[]) => Value>} */
export const LIST_FUNCTIONS = {
  len: (items) => BigInt(lengthOf(items)),
  any: (items) => itemsOf(items).some(holds),
  all: (items) => itemsOf(items).every(holds),
  sum: (items, start = 0n) => fold(plus, items, start),
  prod: (items) => fold(multiply, items, 1n),
  range,
  reversed: (items) => [...itemsOf(items)].reverse(),
  zip,
  enumerate,
  combinations,
  first: (items, fallback = null) => (lengthOf(items) > 0 ? itemsOf(items)[0] : fallback),
  swap,
  index,
  bisect,
};

/**
 * @param {Value} items
 * @param {Options["key"]} key
 */
function keyed(items, key) {
  return itemsOf(items).map((item) => ({ item, rank: key(item) }));
}

/**
 * @param {number} direction 1 for the greatest, -1 for the least.
 * @returns {(values: Value[], options: Options) => Value}
 */
function extreme(direction) {
  return (values, { key }) => {
    const entries = keyed(values.length === 1 ? values[0] : values, key);
    if (entries.length === 0) throw new Mistake("min and max need an item");
    return entries.reduce((best, entry) => (compare(entry.rank, best.rank) * direction > 0 ? entry : best)).item;
  };
}

/**
 * The functions that take options.
 * @type {Record<string, (values: Value[], options: Options) => Value>}
 */
export const ORDER_FUNCTIONS = {
  min: extreme(-1),
  max: extreme(1),
  sorted([items], { key, reverse }) {
    const direction = holds(reverse) ? -1 : 1;
    return keyed(items, key)
      .sort((a, b) => compare(a.rank, b.rank) * direction)
      .map(({ item }) => item);
  },
};
