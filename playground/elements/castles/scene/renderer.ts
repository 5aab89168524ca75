/**
 * One WebGL context for all the boards on a page, since browsers allow only a few. A board draws on it and copies the
 * picture to a canvas of its own. The context goes when the last board does.
 */
import { type Camera, type Scene, WebGLRenderer } from "three";

/** By board, what to call if the context is lost. */
const borrowers = new Map<HTMLCanvasElement, () => void>();
let shared: WebGLRenderer | undefined;

function create(): WebGLRenderer {
  const canvas = document.createElement("canvas");
  // Asking first keeps three.js from logging an error where there is no WebGL.
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
  if (!context) throw new Error("There is no WebGL.");
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  renderer.shadowMap.enabled = true;
  renderer.setClearAlpha(0);
  canvas.addEventListener("webglcontextlost", () => {
    if (shared !== renderer) return;
    shared = undefined;
    renderer.dispose();
    for (const lost of borrowers.values()) lost();
  });
  return renderer;
}

/** Throws where there is no WebGL. */
export function borrow(canvas: HTMLCanvasElement, lost: () => void): void {
  shared ??= create();
  borrowers.set(canvas, lost);
}

export function giveBack(canvas: HTMLCanvasElement): void {
  borrowers.delete(canvas);
  if (borrowers.size > 0 || !shared) return;
  const renderer = shared;
  shared = undefined;
  renderer.dispose();
  renderer.forceContextLoss();
}

export function paint(canvas: HTMLCanvasElement, scene: Scene, camera: Camera): void {
  const context = canvas.getContext("2d");
  if (!shared || !context) return;
  const { width, height } = canvas;
  const source = shared.domElement;
  // It only grows, so that boards of different sizes do not resize it in turn.
  if (source.width < width || source.height < height) {
    shared.setSize(Math.max(source.width, width), Math.max(source.height, height), false);
  }
  shared.setViewport(0, 0, width, height);
  shared.render(scene, camera);
  context.clearRect(0, 0, width, height);
  context.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
}

interface Disposable {
  dispose(): void;
}

/** Remembers what holds memory on the graphics card, which the shared context would otherwise keep. */
export class Disposables {
  private readonly kept = new Set<Disposable>();

  keep<Kept extends Disposable>(resource: Kept): Kept {
    this.kept.add(resource);
    return resource;
  }

  drop(resource: Disposable | null | undefined): void {
    if (resource && this.kept.delete(resource)) resource.dispose();
  }

  empty(): void {
    for (const resource of this.kept) this.drop(resource);
  }
}
