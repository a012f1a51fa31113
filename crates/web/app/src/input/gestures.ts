import type { Command, Pixel } from "../engine/protocol";
import type { Tool } from "../state/store";

/** How far a finger must move, in pixels, before it is taken to be drawing. */
const SLOP = 12;

/**
 * Turns pointers into commands. One pans or draws; two pan and pinch.
 *
 * A finger does not draw until it moves or lifts, because a second one may be about to land.
 */
export class Gestures {
  private readonly pointers = new Map<number, Pixel>();
  private tool: Tool = "pan";
  /** Where a finger landed that has not drawn yet. */
  private waiting: Pixel | null = null;

  down(id: number, at: Pixel, tool: Tool, isFinger: boolean): Command[] {
    this.pointers.set(id, at);
    this.tool = this.pointers.size === 1 ? tool : "pan";
    this.waiting = this.tool === "pan" ? null : at;
    return isFinger ? [] : this.press();
  }

  move(id: number, to: Pixel): Command[] {
    const from = this.pointers.get(id);
    if (!from) return [];
    this.pointers.set(id, to);
    if (this.tool !== "pan") {
      if (this.waiting && distance(this.waiting, to) < SLOP) return [];
      return [...this.press(), { type: "drag", to }];
    }
    const other = [...this.pointers].find(([otherId]) => otherId !== id)?.[1];
    if (!other) return [drag(from, to)];
    const [before, after] = [middle(from, other), middle(to, other)];
    const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
    return [{ type: "zoom", factor, at: before }, drag(before, after)];
  }

  up(id: number): Command[] {
    this.pointers.delete(id);
    return this.press();
  }

  private press(): Command[] {
    const at = this.waiting;
    this.waiting = null;
    return at ? [{ type: "press", at, erase: this.tool === "erase" }] : [];
  }
}

/** By how much a turn of the wheel magnifies. A trackpad's pinch comes as a wheel with Ctrl. */
export function wheelFactor({ deltaY, deltaMode, ctrlKey }: WheelEvent) {
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * 33;
  return 2 ** Math.max(-1, Math.min(1, -pixels / (ctrlKey ? 70 : 240)));
}

function drag([x0, y0]: Pixel, [x1, y1]: Pixel): Command {
  return { type: "pan", by: [x0 - x1, y0 - y1], glide: false };
}

function distance([x0, y0]: Pixel, [x1, y1]: Pixel) {
  return Math.hypot(x1 - x0, y1 - y0);
}

function middle([x0, y0]: Pixel, [x1, y1]: Pixel): Pixel {
  return [(x0 + x1) / 2, (y0 + y1) / 2];
}
