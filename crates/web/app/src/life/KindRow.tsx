import type { Kind } from "../engine/protocol";
import { Thumbnail } from "./Thumbnail";

interface Props {
  kind: Kind;
  detail?: string;
  onClick: () => void;
}

/** One kind of object in a list: its picture, its name and how many there are. */
export function KindRow({ kind, detail, onClick }: Props) {
  return (
    <li>
      <button type="button" title={kind.apgcode} onClick={onClick}>
        <Thumbnail cells={kind.cells} />
        <span>{kind.name ?? kind.apgcode}</span> {detail && <small>{detail}</small>}{" "}
        <b>{kind.count}</b>
      </button>
    </li>
  );
}
