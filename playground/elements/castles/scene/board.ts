/** The 3D board on one canvas. It draws a frame only when something has changed. */
import { Raycaster, Scene, Vector2, Vector3 } from "three";
import { type BoardInput, type BoardState, CENTRES, type Point } from "../board-state.ts";
import type { Asset, Looks, Mode, Source } from "../looks.ts";
import { layButtons } from "../tile-buttons.ts";
import { CameraRig } from "./camera-rig.ts";
import { loadModel, loadTexture, nameOf } from "./files.ts";
import { Furniture, TARGET, type Target } from "./furniture.ts";
import { watchGestures } from "./gestures.ts";
import { resolved } from "./paintings.ts";
import { PieceFactory, STANDARD } from "./piece-factory.ts";
import { Pieces } from "./pieces.ts";
import { borrow, giveBack, paint } from "./renderer.ts";

interface Sight {
  readonly picture: BoardState;
  /** By seat, as CSS. */
  readonly colours: readonly string[];
  readonly looks: Looks;
  readonly mode: Mode;
  readonly isHidden: boolean;
}

export interface BoardEvents {
  readonly input: BoardInput;
  /** A user's file is in use, or with a `fault` is not. */
  loaded(asset: Asset, text: string, fault: boolean): void;
  /** The browser cannot draw in 3D, or no longer can. */
  failed(): void;
}

const MAX_PIXEL_RATIO = 2;
/** On a slow machine an explosion takes longer, rather than going unseen. */
const LONGEST_FRAME = 0.15;

export class Board {
  private readonly life = new AbortController();
  readonly rig = new CameraRig(() => this.redraw());
  private readonly furniture = new Furniture();
  private readonly factory = new PieceFactory();
  private readonly pieces = new Pieces(this.factory);
  private readonly scene = new Scene().add(this.rig.lights, this.furniture.group, this.pieces.group);
  private readonly resizes = new ResizeObserver(() => this.redraw());
  private readonly loads = new Map<Asset, { readonly source: Source; readonly stale: AbortController }>();
  private sight?: Sight;
  private frame?: number;
  /** The time of the last frame, while something is moving. */
  private drawnAt?: number;

  /** Throws where there is no WebGL. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly events: BoardEvents,
  ) {
    borrow(canvas, events.failed);
    this.resizes.observe(canvas);
    watchGestures(canvas, this.rig, this, this.life.signal);
  }

  show(sight: Sight): void {
    if (JSON.stringify(sight) === JSON.stringify(this.sight)) return;
    this.sight = sight;
    this.arrange();
  }

  /** Does nothing for the source that is already in use. One that cannot be used leaves the default. */
  load(asset: Asset, source: Source): void {
    const current = this.loads.get(asset);
    if (source === current?.source) return;
    current?.stale.abort();
    const stale = new AbortController();
    this.loads.set(asset, { source, stale });
    const signal = AbortSignal.any([stale.signal, this.life.signal]);
    this.install(asset, source, signal).then(
      () => source && this.events.loaded(asset, `The ${asset} is now ${nameOf(source)}.`, false),
      ({ message }: Error) => {
        if (signal.aborted || !source) return;
        this.events.loaded(asset, `The ${asset} ${nameOf(source)} cannot be used, so the default is. ${message}`, true);
        void this.install(asset, undefined, signal);
      },
    );
  }

  dispose(): void {
    this.life.abort();
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    giveBack(this.canvas);
  }

  private async install(asset: Asset, source: Source, signal: AbortSignal): Promise<void> {
    if (asset === "texture") {
      const texture = source ? await loadTexture(source, signal) : null;
      signal.throwIfAborted();
      this.furniture.texture = texture;
    } else {
      const model = source ? await loadModel(source, signal) : null;
      signal.throwIfAborted();
      this.pieces.clear();
      this.factory.setModel(asset, model);
    }
    this.arrange();
  }

  private arrange(): void {
    if (!this.sight) return;
    const { picture, colours, looks, mode } = this.sight;
    this.rig.mode = mode;
    this.furniture.dress(looks);
    this.factory.dress(looks.pieces, colours.map(resolved));
    this.pieces.show(picture);
    this.redraw();
  }

  hover(point: Vector2 | null): void {
    const target = point && this.targetAt(point);
    this.canvas.style.setProperty("cursor", target ? "pointer" : null);
    this.events.input.point(target?.tile ?? null);
  }

  tap(point: Vector2): void {
    const { input } = this.events;
    const { tile, piece } = this.targetAt(point) ?? {};
    input.point(tile ?? null);
    if (piece) input.select(piece);
    if (tile !== undefined) input.place(tile);
  }

  /** The canvas is measured each time, since the page may have moved it. */
  private targetAt({ x, y }: Vector2): Target | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const ray = new Raycaster();
    this.scene.updateMatrixWorld();
    ray.setFromCamera(new Vector2(((x - left) / width) * 2 - 1, 1 - ((y - top) / height) * 2), this.rig.camera);
    return ray.intersectObjects(this.scene.getObjectsByProperty("name", TARGET), false)[0]?.object.userData;
  }

  private redraw(): void {
    if (this.sight && !this.sight.isHidden) this.frame ??= requestAnimationFrame((time) => this.draw(time));
  }

  private draw(time: number): void {
    const { canvas, rig, pieces, scene } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    this.frame = undefined;
    if (width === 0 || height === 0) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const pixels = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);

    pieces.advance(Math.min(LONGEST_FRAME, (time - (this.drawnAt ?? time)) / 1000));
    rig.aim(width / height);
    for (const standard of scene.getObjectsByProperty("name", STANDARD))
      standard.quaternion.copy(rig.camera.quaternion);
    paint(canvas, scene, rig.camera);
    const projected = CENTRES.map(([x, z]) => new Vector3(x, 0, z).project(rig.camera));
    const points = projected.map(({ x, y }): Point => [(x * width) / 2, (-y * height) / 2]);
    layButtons(canvas.getRootNode() as ShadowRoot, points);

    this.drawnAt = pieces.isMoving ? time : undefined;
    if (pieces.isMoving) this.redraw();
  }
}
