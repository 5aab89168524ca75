/** Turns what is done to the canvas into orbits, zooms and taps. The page keeps its own scrolling and keys. */
import { Vector2 } from "three";
import { handleKey } from "../../dom.ts";
import type { CameraRig } from "./camera-rig.ts";

/** Points are in the viewport. */
interface Pointing {
  hover(point: Vector2 | null): void;
  tap(point: Vector2): void;
}

const RADIANS_A_PIXEL = 0.007;
const RADIANS_A_KEY = 0.12;
const DOLLY_A_PIXEL = 0.004;
const DOLLY_A_KEY = 1.1;
/** A press that strays fewer pixels than this is a tap. */
const SLOP = 6;
const LEFT = 0;
const MIDDLE = 1;

export function watchGestures(
  canvas: HTMLCanvasElement,
  rig: CameraRig,
  pointing: Pointing,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, Vector2>();
  let button = LEFT;
  let dragging = false;

  const down = (event: PointerEvent): void => {
    // On a Mac, a click with Control is a right-click.
    if (event.ctrlKey || (event.button !== LEFT && event.button !== MIDDLE)) return;
    pressed.set(event.pointerId, new Vector2(event.clientX, event.clientY));
    button = event.button;
    dragging = pressed.size > 1;
    canvas.setPointerCapture(event.pointerId);
  };

  const move = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const to = new Vector2(clientX, clientY);
    const from = pressed.get(pointerId);
    if (!from) pointing.hover(to);
    if (!from || (!dragging && from.distanceTo(to) < SLOP)) return;
    dragging = true;
    pressed.set(pointerId, to);
    const other = [...pressed].find(([id]) => id !== pointerId)?.[1];
    if (other) rig.dolly(Math.max(1, from.distanceTo(other)) / Math.max(1, to.distanceTo(other)));
    else if (button === MIDDLE) rig.dolly(Math.exp((to.y - from.y) * DOLLY_A_PIXEL));
    else rig.orbit((to.x - from.x) * RADIANS_A_PIXEL, (to.y - from.y) * RADIANS_A_PIXEL);
  };

  const up = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (pressed.delete(pointerId) && !dragging && button === LEFT) pointing.tap(new Vector2(clientX, clientY));
  };

  // The middle button would otherwise start the browser's own scrolling.
  const keepMiddle = (event: MouseEvent): void => {
    if (event.button !== MIDDLE) return;
    event.preventDefault();
    canvas.focus({ preventScroll: true });
  };

  const keys = {
    ArrowLeft: () => rig.orbit(-RADIANS_A_KEY, 0),
    ArrowRight: () => rig.orbit(RADIANS_A_KEY, 0),
    ArrowUp: () => rig.orbit(0, -RADIANS_A_KEY),
    ArrowDown: () => rig.orbit(0, RADIANS_A_KEY),
    "+": () => rig.dolly(1 / DOLLY_A_KEY),
    "=": () => rig.dolly(1 / DOLLY_A_KEY),
    "-": () => rig.dolly(DOLLY_A_KEY),
  };

  const wheel = (event: WheelEvent): void => {
    if (!canvas.matches(":focus")) return;
    event.preventDefault();
    rig.dolly(Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 25) * DOLLY_A_PIXEL));
  };

  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", up, { signal });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => pressed.delete(pointerId), { signal });
  // A finger leaves as it lifts, and the tile that it tapped should stay on show.
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pointing.hover(null), { signal });
  canvas.addEventListener("mousedown", keepMiddle, { signal });
  // The buttons round the board pass their arrow keys on too, so that Light can be pressed and the light then moved.
  canvas.closest<HTMLElement>(".play")?.addEventListener("keydown", (event) => handleKey(event, keys), { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
}
