/** How a worker tells the page what has happened, and what has gone wrong. */

import type { Report } from "./protocol";

export function report(message: Report) {
  postMessage(message);
}

/** Returns the engine's reason if it refuses a call. It can then go on, as it cannot after a trap. */
export function refusalOf(call: () => void) {
  try {
    call();
    return null;
  } catch (error) {
    if (error instanceof Error && error.name === "Error") return error.message;
    throw error;
  }
}

export function reportCrash(error: unknown) {
  report({ type: "crash", reason: error instanceof Error ? error.message : String(error) });
}

/** A callback whose failure is reported as a crash. */
export function guarded(act: () => void) {
  return () => {
    try {
      act();
    } catch (error) {
      reportCrash(error);
    }
  };
}
