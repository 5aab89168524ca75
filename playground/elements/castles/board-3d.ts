/** Keeps a 3D board on the view's canvas while it has one. three.js loads only then. */

import type { BattleView } from "../battle/view.ts";
import type { BoardState } from "./board-state.ts";
import { ASSETS, type Asset, DEFAULT_LOOKS, type Looks, type Mode, type Source } from "./looks.ts";
import type { Board, BoardEvents } from "./scene/board.ts";

export class Board3D {
  looks = DEFAULT_LOOKS;
  mode: Mode = "camera";
  board?: Board;
  private canvas?: HTMLCanvasElement;
  /** A picked file stands until the attribute that it replaced changes. */
  private readonly picked = new Map<Asset, { file: File; replaced?: string }>();

  constructor(
    private readonly host: BattleView,
    private readonly events: BoardEvents,
  ) {}

  dress(changes: Partial<Looks>): void {
    this.looks = { ...this.looks, ...changes };
    this.host.requestUpdate();
  }

  use(asset: Asset, file: File): void {
    this.picked.set(asset, { file, replaced: this.host.model.options[asset] });
    this.dress(asset === "texture" ? { textured: true } : {});
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.host.requestUpdate();
  }

  /** For `ref`, which also tells when the canvas goes, or the view is detached. */
  readonly mount = (canvas?: Element): void => {
    this.board?.dispose();
    this.board = undefined;
    this.canvas = canvas as HTMLCanvasElement | undefined;
  };

  /** For the view to call after each update. */
  show(picture: BoardState): void {
    const { host, board, canvas } = this;
    if (canvas && !board && !host.model.isHidden) void this.build(canvas);
    if (!board) return;
    const colours = Array.from(
      host.renderRoot.querySelectorAll(".scores .emblem"),
      (one) => getComputedStyle(one).color,
    );
    const { looks, mode } = this;
    board.show({ picture, colours, looks, mode, isHidden: host.model.isHidden });
    for (const asset of ASSETS) board.load(asset, this.sourceOf(asset));
  }

  private sourceOf(asset: Asset): Source {
    const address = this.host.model.options[asset];
    const picked = this.picked.get(asset);
    return picked && picked.replaced === address ? picked.file : address || undefined;
  }

  private async build(canvas: HTMLCanvasElement): Promise<void> {
    try {
      const { Board } = await import("./scene/board.ts");
      if (this.canvas !== canvas || this.board) return;
      this.board = new Board(canvas, this.events);
      this.host.requestUpdate();
    } catch {
      if (this.canvas !== canvas) return;
      this.canvas = undefined;
      this.events.failed();
    }
  }
}
