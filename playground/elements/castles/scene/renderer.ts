/**
 * One WebGL context for all the boards on a page, since browsers allow only a few. A board draws on it and copies the
 * picture to a canvas of its own. The context goes when the last board does.
 */
import { type BufferGeometry, type Camera, Material, type Mesh, type Scene, type Texture, WebGLRenderer } from "three";

/** By board: what to call if the context is lost, and what it has drawn with, which the context would otherwise keep. */
const borrowers = new Map<HTMLCanvasElement, { lost(): void; readonly held: Set<{ dispose(): void }> }>();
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
    for (const { lost } of borrowers.values()) lost();
  });
  return renderer;
}

/** Throws where there is no WebGL. */
export function borrow(canvas: HTMLCanvasElement, lost: () => void): void {
  shared ??= create();
  borrowers.set(canvas, { lost, held: new Set() });
}

export function giveBack(canvas: HTMLCanvasElement): void {
  for (const resource of borrowers.get(canvas)?.held ?? []) resource.dispose();
  borrowers.delete(canvas);
  if (borrowers.size > 0 || !shared) return;
  const renderer = shared;
  shared = undefined;
  renderer.dispose();
  renderer.forceContextLoss();
}

/** Frees the graphics card of what has left the scene. A material stays, since it is small and slow to compile. */
function sweep(held: Set<{ dispose(): void }>, scene: Scene): void {
  const gone = new Set([...held].filter((resource) => !(resource instanceof Material)));
  scene.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh<BufferGeometry, Material & { map?: Texture }>>;
    for (const used of [object, geometry, material, material?.map]) if (used && !gone.delete(used)) held.add(used);
  });
  for (const resource of gone) if (held.delete(resource)) resource.dispose();
}

export function paint(canvas: HTMLCanvasElement, scene: Scene, camera: Camera): void {
  const context = canvas.getContext("2d");
  const borrower = borrowers.get(canvas);
  if (!shared || !context || !borrower) return;
  const { width, height } = canvas;
  const source = shared.domElement;
  // It only grows, so that boards of different sizes do not resize it in turn.
  if (source.width < width || source.height < height) {
    shared.setSize(Math.max(source.width, width), Math.max(source.height, height), false);
  }
  shared.setViewport(0, 0, width, height);
  shared.render(scene, camera);
  sweep(borrower.held, scene);
  context.clearRect(0, 0, width, height);
  context.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
}
