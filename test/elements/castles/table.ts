import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { movesOf } from "../../castles/notation.ts";
import { COARSE, frames, set, settled } from "../harness.ts";

/** Software WebGL is slow, so the board is small, and still unless a test is about motion. */
export const SMALL = { ...COARSE, viewport: { width: 440, height: 1100 }, reducedMotion: "reduce" };

/** For tests that read the picture's pixels. */
export const SHARP = { ...SMALL, deviceScaleFactor: 1 };

/** Seat 0 wins with the last of these. */
export const SHORT_GAME = movesOf("k0 c1 k3 c8 k33 c34 k36 c32");

export const markup = (attributes = "") =>
  `<evenmatch-battle game="castles" seed="a" bots="person,person" ${attributes}></evenmatch-battle>`;

/** A castles table, as a person at it would use it. */
export async function sitAt({ page, element }: { page: Page; element: Locator }) {
  const canvas = element.locator("canvas");
  const tile = (index: number) => element.locator(".tiles button").nth(index);
  await settled(element);
  await element.locator('.tiles button[style*="--x"]').first().waitFor();

  async function spot(index: number): Promise<[number, number]> {
    const { x, y, width, height } = await tile(index).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  const log = () => element.locator(".log li").allTextContents();
  const logged = (text: string) => expect.poll(async () => (await log()).join("\n")).toContain(text);

  return {
    ...{ page, element, canvas, tile, spot, log, logged },
    button: (name: string | RegExp) => element.getByRole("button", { name, exact: true }),
    click: async (index: number) => page.mouse.click(...(await spot(index))),

    /** The stands are level with the bottom row of tiles. */
    async clickStand(piece: string) {
      const [[left, y], [right]] = [await spot(33), await spot(36)];
      await page.mouse.click((left + right) / 2 + (piece === "knight" ? -1.2 : 1.2) * (right - left), y);
    },

    async skipTo(moves: string) {
      await set(element, { request: { game: "castles", moves: movesOf(moves) } });
      await logged(`Turn ${movesOf(moves).length}:`);
    },

    async picture() {
      await frames(page, 2);
      return canvas.evaluate((drawn: HTMLCanvasElement) => drawn.toDataURL());
    },

    /** Red, green and blue at a point of the viewport. */
    async colourAt(point: number[]) {
      await frames(page, 2);
      return canvas.evaluate((drawn: HTMLCanvasElement, [x, y]) => {
        const { left, top } = drawn.getBoundingClientRect();
        return [
          ...drawn
            .getContext("2d")
            .getImageData(x - left, y - top, 1, 1)
            .data.slice(0, 3),
        ];
      }, point);
    },

    async drag(button: "left" | "middle", right: number, down: number) {
      const [x, y] = await spot(18);
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await page.mouse.move(x + right, y + down);
      await page.mouse.up({ button });
      await page.mouse.move(0, 0);
      await frames(page, 2);
    },
  };
}
