/** A browser may forbid `localStorage` and `sessionStorage`, and the page works without them. */
export function withStorage<T>(act: () => T) {
  try {
    return act();
  } catch {
    return null;
  }
}
