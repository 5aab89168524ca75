import { expect, test } from "vitest";
import { set, textOf, useBrowser } from "../harness.ts";
import { markup, SHARP, SMALL, sitAt } from "./table.ts";

const { host } = useBrowser();

const TETRAHEDRON = `Vertex 1 0 0 0\nVertex 2 90 0 0\nVertex 3 0 90 0\nVertex 4 0 0 90
Face 1 1 3 2\nFace 2 1 2 4\nFace 3 1 4 3\nFace 4 2 3 4\n`;

const widthOf = async ({ spot }) => Math.abs((await spot(21))[0] - (await spot(15))[0]);

/** On the board's rim, left of the middle row. */
async function rim({ spot }) {
  const [[x, y], [centre]] = [await spot(15), await spot(18)];
  return [centre + 1.3 * (x - centre), y];
}

test("dragging, the keys and the wheel move the camera, and the page keeps its wheel until then", async () => {
  const table = await sitAt(await host(markup(), { ...SMALL, viewport: { width: 440, height: 700 } }));
  const { page, spot, drag, log } = table;
  const home = await widthOf(table);
  await page.mouse.move(...(await spot(18)));
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(40);
  expect(await widthOf(table)).toBe(home);

  await drag("middle", 0, 60);
  const far = await widthOf(table);
  expect(far).toBeLessThan(home * 0.9);
  await page.mouse.move(...(await spot(18)));
  await page.mouse.wheel(0, -100);
  await expect.poll(() => widthOf(table)).toBeGreaterThan(far);

  const tilt = async () => (await spot(15))[1] - (await spot(21))[1];
  await drag("left", 50, 0);
  const turned = await tilt();
  expect(turned).toBeGreaterThan(20);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(tilt).toBeLessThan(turned);
  expect(await page.evaluate(() => scrollY)).toBe(40);
  expect(await log()).toHaveLength(1);
});

test("a pinch brings the camera nearer", async () => {
  const table = await sitAt(await host(markup(), { ...SMALL, hasTouch: true }));
  const [home, [x, y]] = [await widthOf(table), await table.spot(18)];
  const touches = await table.page.context().newCDPSession(table.page);
  for (const [type, apart] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 70],
    ["touchEnd", 0],
  ] as const) {
    const touchPoints = apart ? [-1, 1].map((side, id) => ({ x: x + side * apart, y, id })) : [];
    await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(() => widthOf(table)).toBeGreaterThan(home * 1.3);
  expect(await table.log()).toHaveLength(1);
});

test("l makes the same controls move the light, and c the camera again", async () => {
  const { page, canvas, button, spot, drag, colourAt } = await sitAt(await host(markup(), SHARP));
  const brightness = async () => (await colourAt([(await spot(18))[0] + 14, (await spot(18))[1]]))[1];
  const [corner, lit] = [await spot(0), await brightness()];
  await canvas.press("l");
  expect(await button("Light").getAttribute("aria-pressed")).toBe("true");
  await drag("left", 0, 70);
  const grazed = await brightness();
  expect(grazed).toBeLessThan(lit - 10);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowUp");
  expect(await brightness()).toBeGreaterThan(grazed);
  expect(await spot(0)).toEqual(corner);

  await page.keyboard.press("c");
  expect(await button("Camera").getAttribute("aria-pressed")).toBe("true");
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => spot(0)).not.toEqual(corner);
});

test("the menu sets each material separately, and FlatWhite shows a texture unaltered", async () => {
  const table = await sitAt(await host(markup(), SHARP));
  const { page, element, spot, colourAt, skipTo, logged } = table;
  await skipTo("k24");
  const [x, y] = await spot(18);
  const points = [await rim(table), [x + 14, y], await spot(24).then(([across, down]) => [across, down - 8])];
  const colours = async () => [await colourAt(points[0]), await colourAt(points[1]), await colourAt(points[2])];
  async function choose(surface: string, name: string) {
    await page.mouse.click(x, y - 120, { button: "right" });
    await element.getByRole("menuitem", { name: new RegExp(`^${surface}`) }).click();
    await element.getByRole(name === "Texture" ? "menuitemcheckbox" : "menuitemradio", { name }).click();
    await page.keyboard.press("Escape");
    await page.mouse.move(0, 0);
  }

  for (const [index, surface] of ["Board", "Tiles", "Pieces"].entries()) {
    const before = await colours();
    await choose(surface, "Jade");
    const changed = (await colours()).map((colour, at) => colour.join() !== before[at].join());
    expect(changed).toEqual([0, 1, 2].map((at) => at === index));
  }

  const [red, green] = await colourAt(points[2]);
  expect(green, "a jade knight is green, though its owner is red").toBeGreaterThan(red * 1.2);

  const png = await page.evaluate(() => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = "rgb(200 60 120)";
    pen.fillRect(0, 0, 300, 150);
    return pen.canvas.toDataURL().split(",")[1];
  });
  await table.button("Materials").click();
  const picking = page.waitForEvent("filechooser");
  await element.getByRole("menuitem", { name: "Load a board texture" }).click();
  await (await picking).setFiles({ name: "pink.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") });
  await logged('The texture is now "pink.png".');
  expect((await colourAt(points[0]))[0]).toBeLessThan(150);
  await choose("Board", "FlatWhite");
  expect(await colourAt(points[0])).toEqual([200, 60, 120]);
  await choose("Board", "Texture");
  expect(await colourAt(points[0])).toEqual([255, 255, 255]);
});

test("the menu works by keyboard, and gives the focus back", async () => {
  const { page, element, button } = await sitAt(await host(markup(), SMALL));
  await button("Materials").press("Enter");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowDown", "Enter", "ArrowLeft"]) await page.keyboard.press(key);
  expect(await textOf(element.locator(".menu :focus"))).toBe("TilesPorcelain");
  await page.keyboard.press("Control+ArrowDown");
  expect(await textOf(element.locator(".menu :focus")), "a shortcut is the browser's").toBe("TilesPorcelain");
  await page.keyboard.press("Escape");
  expect(await element.getByRole("menu").count()).toBe(0);
  expect(await button("Materials").evaluate((opener) => opener.matches(":focus"))).toBe(true);
});

test("users' meshes replace the pieces, and a broken file leaves the default", async () => {
  const files = { "/good.m": TETRAHEDRON, "/bad.m": TETRAHEDRON.replace("0 90 0", "0 <b>x</b> 0") };
  const { element, picture, logged, button, click } = await sitAt(await host(markup(), { ...SMALL, files }));
  const plain = await picture();
  await set(element, { knight: "/good.m" });
  await logged('The knight is now "good.m".');
  expect(await picture()).not.toBe(plain);

  await set(element, { knight: "/bad.m", castle: "/missing.m", texture: "/good.m" });
  await logged('The knight "bad.m" cannot be used, so the default is. Line 3: Expected a number');
  await logged('but got "<b>x</b>"');
  await logged('The castle "missing.m" cannot be used, so the default is. Its address answered with status 404.');
  await logged("It is not an image");
  expect(await picture()).toBe(plain);
  await set(element, { knight: "/good.m" });
  await expect.poll(() => textOf(element.locator(".trouble"))).toMatch(/^The (castle|texture)(?!.*bad\.m).*Dismiss$/);
  await button("Dismiss").click();
  await button("Knight").click();
  await click(18);
  await logged("Turn 1:");
});

/**
 * Runs in the page. For each frame that a board draws, keeps how many of its pixels are the colour of flame. Frames are
 * an eighth of a second apart however long they take, and chance is seeded, so that load cannot matter.
 */
function watchFlames() {
  const nextFrame = requestAnimationFrame;
  window.framesWaiting = 0;
  window.requestAnimationFrame = (callback) => {
    window.framesWaiting++;
    return nextFrame(() => {
      window.framesWaiting--;
      callback(window.flames.length * 125);
    });
  };
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };

  window.flames = [];
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    drawImage.apply(this, given);
    const { data } = this.getImageData(0, 0, this.canvas.width, this.canvas.height);
    const isFlame = (at: number) => data[at] > 220 && data[at + 1] > 100 && data[at + 1] < 170 && data[at + 2] < 90;
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += Number(isFlame(at));
    window.flames.push(count);
  };
}

test.each([
  ["no-preference", true],
  ["reduce", false],
])("with motion at %s, a castle that changes hands explodes: %s", async (reducedMotion, explodes) => {
  const table = await sitAt(await host(markup(), { ...SHARP, reducedMotion, before: watchFlames }));
  const { page, button, click, skipTo, spot, colourAt, logged } = table;
  await skipTo("k11 c18 k0 k12 k1");
  const roof = await spot(18).then(([x, y]) => [x, y - 12]);
  await button("Knight").click();
  await click(19);
  await logged("Brenna takes the castle on tile 18");

  // No frame is asked for once all is at rest.
  await expect.poll(() => page.evaluate(() => window.framesWaiting), { timeout: 90_000 }).toBe(0);
  const flames = await page.evaluate(() => window.flames);
  expect(Math.max(...flames) > 150).toBe(explodes);
  expect(flames.at(-1)).toBeLessThan(50);
  const [red, , blue] = await colourAt(roof);
  expect(blue).toBeGreaterThan(red * 1.2);
});

test("boards on a page share one context, and go flat if it is lost", async () => {
  const before = () => {
    window.contexts = new Set();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      const context = getContext.call(this, kind, ...rest);
      if (kind.startsWith("webgl")) window.contexts.add(context);
      return context;
    };
  };
  const { page } = await host(markup().repeat(3), { ...SMALL, viewport: { width: 300, height: 3000 }, before });
  await expect.poll(() => page.locator('.tiles button[style*="--x"]').count(), { timeout: 90_000 }).toBe(3 * 37);
  expect(await page.evaluate(() => window.contexts.size)).toBe(1);
  await page.evaluate(() => [...window.contexts][0].getExtension("WEBGL_lose_context").loseContext());
  await expect.poll(() => page.locator("svg.flat").count()).toBe(3);
});
