import { useStatus } from "../state/store";

const MAX_WIDTH = 110;

/** A bar of a round number of cells, as on a map, once a cell is smaller than a CSS pixel. */
export function ScaleBar() {
  const scale = useStatus((status) => status.scale);
  if (!scale || scale >= 1) return null;
  const exponent = Math.floor(Math.log10(MAX_WIDTH / scale));
  const digit = [5, 2].find((digit) => digit * 10 ** exponent * scale <= MAX_WIDTH) ?? 1;
  const cells = digit * 10 ** exponent;
  return (
    <p className="scale" data-testid="scale">
      <span style={{ width: cells * scale }} />
      {exponent < 7 ? cells.toLocaleString("en") : `${digit}e${exponent}`} cells
    </p>
  );
}
