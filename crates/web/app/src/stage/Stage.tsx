import { useEffect, useRef, useState, type KeyboardEvent, type PointerEvent } from "react";

import type { Pixel, Subject } from "../engine/protocol";
import { Gestures, wheelFactor } from "../input/gestures";
import { movePen } from "../state/actions";
import { connection, send } from "../state/engines";
import { currentStatus, state, useStore } from "../state/store";

const ARROWS: Partial<Record<string, Pixel>> = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** Holds a worker's canvas, and tells the worker what is done on it. */
export function Stage({ subject }: { subject: Subject }) {
  const tool = useStore((state) => (subject === "life" ? state.tool : "pan"));
  const stage = useRef<HTMLDivElement>(null);
  const [gestures] = useState(() => new Gestures());

  useEffect(() => {
    const element = stage.current;
    element?.replaceChildren(connection(subject).canvas);
    // React's own wheel listeners are passive, and so cannot keep the page from zooming.
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [subject]);

  function onPointerDown(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    const at = connection().pixelAt(event);
    const held = event.button === 0 ? tool : "pan";
    gestures.down(event.pointerId, at, held, event.pointerType === "touch").forEach(send);
    if (tool !== "pan") movePen(at);
  }

  function onPointerMove(event: PointerEvent) {
    const at = connection().pixelAt(event);
    gestures.move(event.pointerId, at).forEach(send);
    if (tool !== "pan") movePen(at);
  }

  function onKeyDown(event: KeyboardEvent) {
    const [x, y] = state().pen;
    const [arrow, cell] = [ARROWS[event.key], currentStatus()?.scale ?? 1];
    if (tool === "pan") return;
    if (arrow) movePen([x + arrow[0] * cell, y + arrow[1] * cell]);
    else if (event.key === "Enter")
      send({ type: "press", at: movePen([x, y]), erase: tool === "erase" });
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={stage}
      className="stage"
      role="application"
      aria-label="Picture"
      tabIndex={0}
      data-tool={tool}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={(event) => gestures.up(event.pointerId).forEach(send)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
    />
  );
}

function onWheel(event: WheelEvent) {
  event.preventDefault();
  send({ type: "zoom", factor: wheelFactor(event), at: connection().pixelAt(event) });
}
