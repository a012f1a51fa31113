/** The browser decodes an image, in any format that it knows. The engine finds the figure in it. */

import type { Image } from "../engine/protocol";

/** The longer side of what the engine is given: several pixels for each cell of its picture. */
const SIDE = 320;

/** Some systems give a pattern's `.rle` an image's type too, after an old kind of bitmap. */
export function isImage({ type, name }: File) {
  return /^image\/(png|jpeg|gif|webp|avif|svg|bmp|heic)/.test(type) && !/\.rle$/i.test(name);
}

export async function decodeImage(file: File): Promise<Image> {
  const source = URL.createObjectURL(file);
  const image = Object.assign(document.createElement("img"), { src: source });
  await image.decode().finally(() => URL.revokeObjectURL(source));
  const [naturalWidth, naturalHeight] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE];
  // A drawing may declare any size, or none. Pixels are never enlarged, so that pixel art stays as it is.
  const most = file.type === "image/svg+xml" ? Infinity : 1;
  const scale = Math.min(SIDE / Math.max(naturalWidth, naturalHeight), most);
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const [width, height] = [scaled(naturalWidth), scaled(naturalHeight)];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("there is no canvas");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, pixels: [...new Uint32Array(data.buffer)] };
}
