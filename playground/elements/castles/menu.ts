import { css, html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from "lit";
import { handleKey } from "../dom.ts";
import type { Board3D } from "./board-3d.ts";
import type { Point } from "./board-state.ts";
import { ASSETS, type Asset, MATERIALS, type MaterialName, type Surface } from "./looks.ts";

const SURFACES: Readonly<Record<Surface, string>> = { board: "Board", tiles: "Tiles", pieces: "Pieces" };

const PICKERS: Readonly<Record<Asset, { label: string; accept: string }>> = {
  knight: { label: "Load a knight mesh…", accept: ".m" },
  castle: { label: "Load a castle mesh…", accept: ".m" },
  texture: { label: "Load a board texture…", accept: "image/png,image/jpeg,image/webp" },
};

const MARGIN = 6;

/** The right-click menu. A submenu takes the menu's place, so that it fits a phone. */
export class Menu implements ReactiveController {
  /** Where it opened, within the table. `null` while closed. */
  private at: Point | null = null;
  private surface: Surface | null = null;
  private opener?: HTMLElement;

  constructor(
    private readonly host: ReactiveElement,
    private readonly board3d: Board3D,
  ) {
    host.addController(this);
  }

  get isOpen(): boolean {
    return this.at !== null;
  }

  /** Opens at a point of the viewport. Closing returns the focus to `opener`. */
  open([x, y]: Point, opener: HTMLElement): void {
    const { left, top } = this.host.getBoundingClientRect();
    this.at = [x - left, y - top];
    this.opener = opener;
    this.turnTo(null);
  }

  close(): void {
    this.opener?.focus({ preventScroll: true });
    this.dismiss();
  }

  hostDisconnected(): void {
    this.dismiss();
  }

  render(): TemplateResult | typeof nothing {
    if (!this.at) return nothing;
    const { surface } = this;
    return html`<div class="menu card" part="menu" tabindex="-1" @keydown=${this.onKey}
      @focusout=${this.onBlur} @contextmenu=${(event: Event) => event.preventDefault()}>
      <div role="menu" aria-label=${surface ? SURFACES[surface] : "Materials"}>
        ${surface ? this.submenu(surface) : this.topMenu()}
      </div>
      ${surface ? nothing : html`<small>The default knight is the Stanford bunny, from the Stanford 3D Scanning Repository.</small>`}
    </div>`;
  }

  private topMenu(): TemplateResult {
    const { board3d } = this;
    const command = (label: string, run: () => void): TemplateResult =>
      html`<button role="menuitem" tabindex="-1" @click=${() => {
        this.close();
        run();
      }}>${label}</button>`;
    return html`${(Object.keys(SURFACES) as Surface[]).map(
      (surface) => html`<button role="menuitem" tabindex="-1" aria-haspopup="menu" @click=${() => this.turnTo(surface)}>
        ${SURFACES[surface]}<span class="muted">${board3d.looks[surface]}</span>
      </button>`,
    )}
    <hr />
    ${ASSETS.map((asset) => command(PICKERS[asset].label, () => this.browse(asset)))}
    ${command("Reset the camera and light", () => board3d.board?.rig.reset())}`;
  }

  private submenu(surface: Surface): TemplateResult {
    const { board3d } = this;
    const { looks } = board3d;
    const toggle = html`<hr /><button role="menuitemcheckbox" tabindex="-1" aria-checked=${looks.textured}
      @click=${() => board3d.dress({ textured: !looks.textured })}>Texture</button>`;
    return html`<button class="back" role="menuitem" tabindex="-1" aria-label="Back" @click=${() => this.turnTo(null)}>
        ${SURFACES[surface]}
      </button>
      ${(Object.keys(MATERIALS) as MaterialName[]).map(
        (name) => html`<button role="menuitemradio" tabindex="-1" aria-checked=${looks[surface] === name}
          @click=${() => board3d.dress({ [surface]: name })}>
          <svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="7" fill=${MATERIALS[name].colour} /></svg>${name}
        </button>`,
      )}
      ${surface === "board" ? toggle : nothing}`;
  }

  private async turnTo(surface: Surface | null): Promise<void> {
    const { host } = this;
    // Focus waits on the box while its items are replaced, so that the menu does not take that for leaving.
    host.renderRoot.querySelector<HTMLElement>(".menu")?.focus({ preventScroll: true });
    const entry = surface
      ? 1 + Object.keys(MATERIALS).indexOf(this.board3d.looks[surface])
      : Math.max(0, Object.keys(SURFACES).indexOf(this.surface ?? ""));
    this.surface = surface;
    host.requestUpdate();
    await host.updateComplete;

    const menu = host.renderRoot.querySelector<HTMLElement>(".menu");
    if (!menu || !this.at) return;
    const within = (wanted: number, room: number): string => `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
    menu.style.setProperty("left", within(this.at[0], host.clientWidth - menu.offsetWidth));
    menu.style.setProperty("top", within(this.at[1], host.clientHeight - menu.offsetHeight));
    menu.querySelectorAll("button")[entry].focus({ preventScroll: true });
  }

  private dismiss(): void {
    this.at = this.surface = null;
    this.host.requestUpdate();
  }

  /** The table's file input outlasts the menu. */
  private browse(asset: Asset): void {
    const input = this.host.renderRoot.querySelector("input") as HTMLInputElement;
    const onchange = (): unknown => input.files?.[0] && this.board3d.use(asset, input.files[0]);
    // Without a blank value, picking the same file again after mending it would do nothing.
    Object.assign(input, { accept: PICKERS[asset].accept, value: "", onchange }).click();
  }

  private readonly onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    const next = relatedTarget as HTMLElement | null;
    // The button that opened the menu closes it by its own click.
    const toggling = next === this.opener && next?.hasAttribute("aria-expanded");
    if (!toggling && !(currentTarget as HTMLElement).contains(next)) this.dismiss();
  };

  private readonly onKey = (event: KeyboardEvent): void => {
    const items = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    const index = items.indexOf(event.target as HTMLButtonElement);
    const focus = (item: number): void => items.at(item % items.length)?.focus({ preventScroll: true });
    handleKey(event, {
      ArrowDown: () => focus(index + 1),
      ArrowUp: () => focus(index - 1),
      Home: () => focus(0),
      End: () => focus(-1),
      ArrowRight: () => items[index]?.hasAttribute("aria-haspopup") && items[index].click(),
      ArrowLeft: () => this.surface && this.turnTo(null),
      Escape: () => this.close(),
      Tab: () => this.close(),
    });
  };
}

export const menuStyles = css`
  .menu { position: absolute; z-index: 2; width: 248px; padding: 5px; outline: none; box-shadow: 0 8px 24px #0005; }
  /* The click that closes the menu must not place a piece. */
  .table:has(.menu) canvas { pointer-events: none; }
  [role="menu"] { display: grid; grid-template-columns: 1fr 1fr; gap: 1px; }
  [role="menu"] > :not([role="menuitemradio"]) { grid-column: 1 / -1; }
  .menu button {
    display: flex; align-items: center; gap: 8px; min-height: 32px; padding: 0 9px;
    border: 0; border-radius: 7px; background: none; text-align: start; cursor: pointer; outline-offset: -2px;
  }
  .menu button:hover { background: var(--line); }
  .menu button[role="menuitemradio"][aria-checked="true"] { background: var(--accent); color: var(--on-accent); font-weight: 700; }
  .menu [aria-haspopup] span { margin-inline-start: auto; }
  .menu [aria-haspopup]::after { content: "›" / ""; font-size: 18px; }
  .menu .back { font-weight: 700; }
  .menu .back::before { content: "‹" / ""; font-size: 18px; }
  [role="menuitemcheckbox"]::before {
    content: "" / ""; width: 16px; height: 16px; border: 1.5px solid; border-radius: 4px; line-height: 13px; text-align: center;
  }
  [role="menuitemcheckbox"][aria-checked="true"]::before { content: "✓" / ""; }
  .menu svg { flex: none; width: 16px; stroke: currentColor; }
  .menu hr { width: 100%; margin: 3px 0; border: 0; border-top: 1px solid var(--line); }
  .menu small { display: block; padding: 6px 9px 4px; color: var(--muted); font-size: 11px; }
`;
