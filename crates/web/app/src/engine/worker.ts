/** A worker's entry point. Its first message says whether it runs a session or searches soups. */

import init, { Engine, SoupSearch } from "../../wasm/web";
import type { Request, Rest, SearchStart, SoupRange, Start } from "./protocol";
import { refusalOf, report, reportCrash } from "./report";
import { Runner } from "./runner";

/** All that the first part of the module can do with the opening pattern. */
const OF_THE_OPENING: Request["type"][] = [
  "resize",
  "style",
  "visible",
  "stamping",
  "outline",
  "play",
  "pause",
  "pan",
  "zoom",
];

/** Starts the first part at once, and links the rest to it when that comes. */
function instantiate(module: WebAssembly.Module, rest: Promise<WebAssembly.Module>) {
  const first = init({ module_or_path: module });
  const whole = Promise.all([first, rest]).then(async ([first, rest]) => {
    await WebAssembly.instantiate(rest, { first: { ...first } });
    return first;
  });
  return { first, whole };
}

function runSession({ first, isOpening, subject, snapshot, canvas }: Start) {
  const rest = Promise.withResolvers<WebAssembly.Module>();
  const parts = instantiate(first, rest.promise);
  let runner = (isOpening ? parts.first : parts.whole).then(({ memory }) => {
    let restored: Engine | undefined;
    const refusal = snapshot && refusalOf(() => (restored = Engine.restore(subject, snapshot)));
    const engine = restored ?? new Engine(subject);
    report({ type: "started", events: engine.events(), refusal });
    return new Runner(engine, memory, canvas);
  });
  onmessage = ({ data }: MessageEvent<Request | Rest>) => {
    if (data.type === "rest") {
      rest.resolve(data.rest);
      return;
    }
    // Whatever follows waits too, and so keeps its order.
    if (!OF_THE_OPENING.includes(data.type))
      runner = runner.then((it) => parts.whole.then(() => it));
    runner.then((ready) => ready.handle(data)).catch(reportCrash);
  };
}

function search({ first, rest, plan }: SearchStart) {
  const searcher = instantiate(first, Promise.resolve(rest)).whole.then(
    () => new SoupSearch(plan.rule, plan.symmetry, plan.seed),
  );
  onmessage = ({ data }: MessageEvent<SoupRange>) => {
    searcher.then((ready) => postMessage(ready.search(...data))).catch(reportError);
  };
}

onmessage = ({ data }: MessageEvent<Start | SearchStart>) =>
  "plan" in data ? search(data) : runSession(data);
