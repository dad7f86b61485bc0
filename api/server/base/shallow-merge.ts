/**
 * As `{ ...first, ...second }`. On Node 20, adding fields to a spread copy costs more than a query.
 * Where `first` is new and nothing else holds it, `Object.assign` spares the copy.
 */
export function shallowMerge<First extends object, Second extends object>(
  first: First,
  second: Second,
): First & Second {
  return Object.assign({}, first, second);
}
