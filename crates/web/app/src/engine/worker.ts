/** A worker's entry point: it starts a session, and passes the page's requests on to it. */

import init, { Engine } from "../../wasm/web";
import type { Request, Start } from "./protocol";
import { refusalOf, report, reportCrash } from "./report";
import { Runner } from "./runner";

async function start({ module, subject, snapshot, canvas }: Start) {
  const { memory } = await init({ module_or_path: module });
  let restored: Engine | undefined;
  const refusal = snapshot && refusalOf(() => (restored = Engine.restore(subject, snapshot)));
  const engine = restored ?? new Engine(subject);
  report({ type: "started", events: engine.events(), refusal });
  return new Runner(engine, memory, canvas);
}

onmessage = ({ data }: MessageEvent<Start>) => {
  const runner = start(data);
  onmessage = ({ data }: MessageEvent<Request>) => {
    runner.then((ready) => ready.handle(data)).catch(reportCrash);
  };
};
