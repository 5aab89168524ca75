/** Keeps a 3D board on the view's canvas while it has one. three.js loads only then. */

import type { ReactiveController } from "lit";
import type { BattleView } from "../battle/view.ts";
import type { BoardState } from "./board-state.ts";
import { ASSETS, type Asset, DEFAULT_LOOKS, type Looks, type Mode, type Source } from "./looks.ts";
import type { Board, BoardEvents } from "./scene/board.ts";
import { layButtons } from "./tile-buttons.ts";

interface Board3DEvents extends Pick<BoardEvents, "input" | "loaded" | "failed"> {
  picture(): BoardState;
}

export class Board3D implements ReactiveController {
  looks = DEFAULT_LOOKS;
  mode: Mode = "camera";
  private board?: Board;
  /** The canvas that has a board, or is about to. */
  private canvas: HTMLCanvasElement | null = null;
  /** A picked file stands until the attribute that it replaced changes. */
  private readonly picked = new Map<Asset, { file: File; replaced?: string }>();

  constructor(
    private readonly host: BattleView,
    private readonly events: Board3DEvents,
  ) {
    host.addController(this);
  }

  dress(changes: Partial<Looks>): void {
    this.looks = { ...this.looks, ...changes };
    this.host.requestUpdate();
  }

  use(asset: Asset, file: File): void {
    this.picked.set(asset, { file, replaced: this.host.model.options[asset] });
    if (asset === "texture") this.dress({ textured: true });
    this.host.requestUpdate();
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.host.requestUpdate();
  }

  resetView(): void {
    this.board?.resetView();
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.takeDown();
  }

  hostUpdated(): void {
    const { host } = this;
    const canvas = host.isConnected ? host.renderRoot.querySelector("canvas") : null;
    if (canvas !== this.canvas) {
      this.takeDown();
      if (canvas && !host.model.isHidden) void this.build(canvas);
    }
    if (!this.board) return;
    const colours = Array.from(
      host.renderRoot.querySelectorAll(".scores .emblem"),
      (one) => getComputedStyle(one).color,
    );
    const { looks, mode } = this;
    this.board.show({ picture: this.events.picture(), colours, looks, mode, isHidden: host.model.isHidden });
    for (const asset of ASSETS) this.board.load(asset, this.sourceOf(asset));
  }

  private sourceOf(asset: Asset): Source {
    const address = this.host.model.options[asset];
    const picked = this.picked.get(asset);
    return picked && picked.replaced === address ? picked.file : address || undefined;
  }

  private async build(canvas: HTMLCanvasElement): Promise<void> {
    const { host, events } = this;
    this.canvas = canvas;
    try {
      const { Board } = await import("./scene/board.ts");
      if (this.canvas !== canvas || this.board) return;
      this.board = new Board(canvas, {
        ...events,
        moved: (points) => layButtons(host.renderRoot, points),
        recoloured: () => host.requestUpdate(),
      });
      host.requestUpdate();
    } catch {
      events.failed();
    }
  }

  private takeDown(): void {
    this.board?.dispose();
    this.board = undefined;
    this.canvas = null;
  }
}
