import type { Request, WorldPlan } from "../engine/protocol";
import { pickTool } from "../state/actions";
import { send } from "../state/engines";
import { SOUP_FORM, tilesOf, WORLD_FORM } from "./forms";

const HEART = [
  " ### ###",
  "#########",
  "#########",
  "#########",
  " #######",
  "  #####",
  "   ###",
  "    #",
];
const WORLD: WorldPlan = {
  ...WORLD_FORM,
  kind: "Drawn",
  tiles: tilesOf(HEART),
  tileSide: "14",
  wrap: false,
};
const ON_THE_PLANE: Request = { type: "keepWorld", keep: false };

/** What other players cannot do, each as the requests that a user could make. */
const SIGHTS: Record<string, Request[]> = {
  "Leap 10¹²": [
    ON_THE_PLANE,
    { type: "classic", name: "gosper-gun" },
    { type: "goTo", step: "1e12" },
  ],
  "Go backwards": [
    ON_THE_PLANE,
    { type: "classic", name: "r-pentomino" },
    { type: "goTo", step: "200" },
    { type: "playBackwards" },
  ],
  "Any shape": [
    { type: "rule", rule: "Life" },
    { type: "soup", soup: SOUP_FORM, world: WORLD },
  ],
};

export function Tour() {
  return (
    <div className="tour row" role="group" aria-label="Things to try">
      {Object.entries(SIGHTS).map(([title, requests]) => (
        <button
          key={title}
          className="button small"
          onClick={() => {
            pickTool("pan");
            requests.forEach(send);
          }}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
