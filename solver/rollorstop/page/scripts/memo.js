// What the solver remembers, and the effort that it spends.
//
// A page must answer taps while it solves, so the work can be cut short. A memo keeps all that was done.

const UNFINISHED = Symbol("unfinished");
let effortLeft = Infinity;

/**
 * The entry under a list of whole numbers. If there is none, `work` makes it, with so much `effort`. Nested arrays are
 * far quicker than a map of texts.
 */
export function remembered(memo, key, effort, work) {
  let branch = memo;
  for (let index = 1; index < key.length; index += 1) branch = branch[key[index]] ??= [];
  if (!branch[key[0]]) {
    branch[key[0]] = work();
    effortLeft -= effort;
    if (effortLeft < 0) throw UNFINISHED;
  }
  return branch[key[0]];
}

/** What `work` gives, or null if it has to work out more than `effort` new shares. */
export function attempt(effort, work) {
  effortLeft = effort;
  try {
    return work();
  } catch (error) {
    if (error === UNFINISHED) return null;
    throw error;
  } finally {
    effortLeft = Infinity;
  }
}
