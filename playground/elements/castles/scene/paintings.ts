/** The pictures that the scene paints for itself. */
import { CanvasTexture, SRGBColorSpace } from "three";
import { Stream } from "../../../../src/domain/core/random.ts";
import { CENTRES } from "../board-state.ts";

/** From the board's centre to a corner. A board texture covers the square around that. */
export const BOARD_RADIUS = 7.35;

const BOARD_PIXELS = 1024;

type Pen = CanvasRenderingContext2D;

/** `draw` works in a square from `-reach` to `reach`. */
function painting(pixels: number, reach: number, draw: (pen: Pen) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  // A canvas kept in memory is quicker at many thin strokes, and is read only once.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen?.setTransform(pixels / 2 / reach, 0, 0, pixels / 2 / reach, pixels / 2, pixels / 2);
  if (pen) draw(pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

function grain(pen: Pen, chance: Stream): void {
  const phase = 6 * chance.fraction();
  for (let y = 0; y < BOARD_RADIUS; y += 0.015 + 0.06 * chance.fraction()) {
    pen.strokeStyle = `rgb(110 62 24 / ${0.05 + 0.3 * chance.fraction() ** 2})`;
    pen.lineWidth = 0.012 + 0.04 * chance.fraction();
    pen.beginPath();
    for (let x = -4; x <= 4; x += 0.25) {
      pen.lineTo(x, y + 0.07 * Math.sin(x * 0.9 + y * 2 + phase) + 0.025 * Math.sin(x * 2.7 - y * 3));
    }
    pen.stroke();
  }
}

/** A band of pale and dark diamonds between two dark lines. */
function inlay(pen: Pen): void {
  const middle = 5.9;
  pen.fillStyle = "#5a3418";
  pen.fillRect(-4, middle - 0.15, 8, 0.3);
  pen.fillStyle = "#fffdf2";
  for (const edge of [-0.19, 0.15]) pen.fillRect(-4, middle + edge, 8, 0.04);
  for (let x = -3.4; x < 3.5; x += 0.4) {
    pen.fill(new Path2D(`M${x - 0.17} ${middle}l.17-.1.17.1-.17.1z`));
  }
}

/** Six mitred planks of pale wood, with an inlaid border. It is pale so that any material can tint it. */
export function marquetry(): CanvasTexture {
  const chance = new Stream();
  const plank = new Path2D(`M0 0L${-BOARD_RADIUS} ${BOARD_RADIUS * Math.sqrt(3)}h${2 * BOARD_RADIUS}z`);
  return painting(BOARD_PIXELS, BOARD_RADIUS, (pen) => {
    for (let side = 0; side < 6; side++) {
      pen.rotate(Math.PI / 3);
      pen.save();
      pen.clip(plank);
      pen.fillStyle = side % 2 ? "#ecd2a6" : "#e2c394";
      pen.fill(plank);
      grain(pen, chance);
      inlay(pen);
      pen.restore();
    }
  });
}

export function textureOf(image: ImageBitmap): CanvasTexture {
  return painting(BOARD_PIXELS, 1, (pen) => {
    pen.fillStyle = "#fff";
    pen.fillRect(-1, -1, 2, 2);
    pen.drawImage(image, -1, -1, 2, 2);
  });
}

function write(pen: Pen, text: string, size: number, x: number, y: number): void {
  // Browsers round small font sizes, so the pen is scaled instead.
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  Object.assign(pen, { font: "700 100px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** The tiles' numbers in white, where they lie on the board. */
export function numerals(): CanvasTexture {
  return painting(BOARD_PIXELS, BOARD_RADIUS, (pen) => {
    pen.fillStyle = "#fff";
    for (const [tile, [x, y]] of CENTRES.entries()) write(pen, String(tile), 0.36, x, y + 0.04);
  });
}

export function counter(count: number): CanvasTexture {
  return painting(128, 1, (pen) => {
    pen.arc(0, 0, 0.88, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: "#fffcf4", strokeStyle: "#26213a", lineWidth: 0.14 });
    pen.fill();
    pen.stroke();
    pen.fillStyle = "#26213a";
    write(pen, String(count), 1.1, 0, 0.07);
  });
}

/** Any CSS colour as 0xrrggbb. three.js reads only some notations, and a host page may use any. */
export function resolved(colour: string): number {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return 0;
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
  return (red << 16) | (green << 8) | blue;
}
