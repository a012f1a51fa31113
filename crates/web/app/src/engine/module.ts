/**
 * The WebAssembly module, in its two parts. The first plays the opening pattern, and the rest does all
 * else. Each is downloaded once, so that a new worker needs no network.
 */

import { XzReadableStream } from "xz-decompress";

import firstUrl from "../../wasm/first.wasm.xz?url";
import restUrl from "../../wasm/rest.wasm.xz?url";

export const loadFirst = loader(firstUrl);
export const loadRest = loader(restUrl);

/** A call that fails with a sentence for the user. The next one then tries again. */
function loader(url: string) {
  let compiled: Promise<WebAssembly.Module> | null = null;
  return () =>
    (compiled ??= compile(url).catch((error: unknown) => {
      compiled = null;
      throw error;
    }));
}

async function compile(url: string) {
  const bytes = await download(url).catch(() => {
    throw new Error("The engine could not be downloaded. Check your connection.");
  });
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error("The engine needs a browser with WebAssembly SIMD.", { cause: error });
  }
}

async function download(url: string) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  return new Response(new XzReadableStream(response.body)).arrayBuffer();
}
