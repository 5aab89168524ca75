import { expect, test } from "vitest";
import { play } from "../soccer/support.ts";
import { axeViolations } from "../support/axe.ts";
import { bytesOf } from "../support/browser.ts";
import { useSite } from "../support/site.ts";
import { framesOnDemand, showFrames } from "./on-demand-frames.ts";

const site = useSite();

async function open(request: object, options = {}) {
  const files = {
    "/match.json": JSON.stringify({ game: "soccer", seed: "test", ...request }),
    "/tall.css": "body { min-height: 400vh }",
  };
  const body = `<link rel="stylesheet" href="/tall.css"><label>Notes <input></label>
    <evenmatch-battle src="/match.json"></evenmatch-battle>`;
  const page = await site.host(body, { files, before: framesOnDemand, ...options });
  await page.locator(".pitch").waitFor();
  const element = page.locator("evenmatch-battle");
  const frames = (count: number, hertz = 60) => showFrames(page, count, hertz);
  const game = {
    page,
    element,
    frames,
    state: () => page.locator("evenmatch-soccer-view").evaluate((view) => view.playback.recording.state),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    drawnAt: (seat: number) => page.locator(`.footballer.seat-${seat}`).getAttribute("transform"),
    async countDown() {
      await expect.poll(() => page.locator(".shout").allTextContents()).toEqual(["3"]);
      await expect.poll(() => page.evaluate(() => framesWaiting())).toBe(1);
      while ((await page.locator(".shout").count()) > 0) await frames(2, 8);
    },
    async kickOff() {
      // Playwright scrolls the page to retry a click on a button that is still moving.
      await page
        .locator(".screen")
        .evaluate((screen) => Promise.all(screen.getAnimations({ subtree: true }).map(({ finished }) => finished)));
      await game.button("Kick off").click();
      expect(await page.evaluate(() => scrollY)).toBe(0);
      await game.countDown();
    },
  };
  return game;
}

const TWO_PEOPLE = {
  players: [
    { name: "Ada", bot: null },
    { name: "<i>Bo</i>", bot: null },
  ],
  config: { pointsToWin: 1 },
};

async function post(request: object) {
  return (await fetch(`${site.worker.url}/v1/battles`, { method: "POST", body: JSON.stringify(request) })).json();
}

test("two people hold keys at once and score, and the host page neither scrolls nor loses its typing", async () => {
  const { page, element, frames, state, button, kickOff } = await open(TWO_PEOPLE);
  await kickOff();
  const requests = [];
  page.on("request", (request) => request.method() === "POST" && requests.push(request.url()));
  await page.keyboard.down("ArrowDown");
  await page.keyboard.down("KeyD");
  await frames(30);
  const { players, offense } = await state();
  expect([players[0].x > -50, players[1].y > 100, offense]).toEqual([true, true, 0]);
  expect(await page.locator(".footballer.offense.seat-0 .tag").isVisible()).toBe(true);
  expect(await page.locator(".role").allTextContents()).toEqual(["Offense", "Defense"]);
  await frames(60);
  expect(await page.locator(".score").textContent()).toBe("1 – 0");
  expect(await page.getByRole("status").textContent()).toContain("Goal for Ada, from a shot. 1-0.");
  expect(requests).toEqual([]);

  await frames(80);
  await page.getByText("Ada wins", { exact: true }).waitFor();
  // A second keydown is a repeat, as from a key that is still held.
  await page.keyboard.down("ArrowDown");
  await page.keyboard.up("ArrowDown");
  await page.keyboard.up("KeyD");
  await expect
    .poll(() => element.evaluate(({ result, playing }) => [result.outcome?.winner, playing]))
    .toEqual([0, false]);
  expect(await page.evaluate(() => [scrollY, framesWaiting()])).toEqual([0, 0]);

  const [saved] = await Promise.all([page.waitForEvent("download"), button("Save replay").click()]);
  const replay = JSON.parse(String(await bytesOf(saved)));
  expect(await post(replay)).toMatchObject({ outcome: { scores: [1, 0] }, state: await state() });

  await button("Rematch").click();
  await expect
    .poll(() => element.evaluate(({ result, playing }) => [result.request.round, playing]))
    .toEqual([1, true]);
  await page.getByLabel("Notes").pressSequentially("wasd ok");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("KeyA");
  await frames(20, 8);
  expect(await page.getByLabel("Notes").inputValue()).toBe("wasd oak");
  expect(await element.evaluate(({ step }) => step)).toBeGreaterThan(0);
  expect((await state()).players.map(({ x, y }) => [x, y])).toEqual([
    [-150, 0],
    [150, 0],
  ]);
  expect(await page.locator(".side.seat-1 strong").textContent()).toBe("<i>Bo</i>");

  // The page can scroll, so its standing still above was the game's doing.
  await page.getByRole("heading").click();
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("one replay reaches the same state in Node, workerd and Chromium", async () => {
  const { request, moves, state: inNode } = play({});
  const replay = { ...request, players: request.players.map((player) => ({ ...player, bot: null })), moves };
  const { element, state } = await open(replay);
  await element.evaluate((battle) => battle.seek(Infinity));
  await expect.poll(state).toEqual(inNode);
  expect((await post(replay)).state).toEqual(inNode);
  expect((await post(request)).state).toEqual(inNode);
});

test("a result with moves after the final whistle shows the element's error", async () => {
  const { page, element } = await open(TWO_PEOPLE);
  const result = play({ config: { pointsToWin: 1 } });
  const edited = { ...result, moves: [...result.moves, [5, 0, 0]] };
  await element.evaluate((battle, given) => void Object.assign(battle, { result: given }), edited);
  expect(await page.getByRole("alert").textContent()).toContain(`/moves/${result.moves.length}: Illegal move.`);
  expect(await page.locator(".pitch").count()).toBe(0);
});

test("a match that awaits its people is answered with the position so far", async () => {
  const request = { game: "soccer", players: [{ bot: null }, {}] };
  await open(request);
  expect(await post(request)).toMatchObject({ moves: [], state: { tick: 0 }, outcome: null });
  expect(await post({ ...request, moves: [[3, 3, 0]] })).toMatchObject({ state: { tick: 3 }, outcome: null });
});

test("a seat that changes hands gets the time limit that suits it, unless the request sets one", async () => {
  const { element } = await open(TWO_PEOPLE);
  const maxTicks = () =>
    element.evaluate(({ result }) => [result.request.players[0].bot, result.request.config.maxTicks]);
  const seat = element.locator(".seats select").first();
  for (const [config, limits] of [
    [{ pointsToWin: 1 }, [36_000, 108_000]],
    [{ maxTicks: 50 }, [50, 50]],
  ]) {
    await element.evaluate((battle, request) => void Object.assign(battle, { request }), { game: "soccer", config });
    await expect.poll(maxTicks).toEqual(["striker", limits[0]]);
    await seat.selectOption("person");
    await expect.poll(maxTicks).toEqual([null, limits[1]]);
  }
});

test.each([60, 144])("at %i Hz, a key moves its player in the next frame, and a second is 60 ticks", async (hertz) => {
  const { page, frames, drawnAt, kickOff } = await open(TWO_PEOPLE);
  await kickOff();
  const { 1: before } = /(-?[\d.]+) /.exec(await drawnAt(0));
  // The key is read by its place: this is where a French keyboard has Q.
  await page.getByRole("application").dispatchEvent("keydown", { code: "KeyA", key: "q" });
  await frames(1, hertz);
  expect(await drawnAt(0)).not.toBe(`translate(${before} 0)`);
  await frames(hertz - 1, hertz);
  expect(Number(/(-?[\d.]+) /.exec(await drawnAt(0))[1]) - Number(before)).toBeCloseTo(-300, -1);
});

test("keys are let go on blur, Space pauses, and a paused match is scrubbed and played on", async () => {
  const { page, element, frames, state, button, kickOff, countDown } = await open({
    players: [{ bot: null }, { bot: "keeper" }],
  });
  await kickOff();
  await page.keyboard.down("ArrowLeft");
  await frames(10);
  await page.getByLabel("Notes").focus();
  await frames(10);
  expect((await state()).players[0].heading).toBe(0);
  expect(await page.getByText("Click the pitch").isVisible()).toBe(true);

  await page.getByRole("application").click();
  await page.keyboard.press("Space");
  await page.getByText("Paused").waitFor();
  const paused = await state();
  await expect.poll(() => element.evaluate(({ result }) => result.state)).toEqual(paused);
  expect(await page.evaluate(() => [scrollY, framesWaiting()])).toEqual([0, 0]);

  await page.getByRole("slider").fill("5");
  expect((await state()).tick).toBe(5);
  await page.getByRole("slider").fill(String(paused.tick));
  await button("Resume").click();
  await countDown();
  await frames(12);
  // A seek in mid-play keeps what was played.
  await element.evaluate((battle) => [battle.pause(), battle.seek(3)]);
  await expect.poll(() => element.evaluate(({ result }) => result.state.tick)).toBeGreaterThan(paused.tick + 10);
  expect([(await state()).tick, await element.evaluate(({ step }) => step)]).toEqual([3, 3]);
});

test.each([
  [
    "hidden",
    () => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    },
  ],
  ["scrolled away", () => scrollTo(0, 2000)],
  ["moved in the page", () => document.body.append(document.querySelector("evenmatch-battle"))],
])("live play pauses and keeps its moves when %s", async (_, leave) => {
  const { page, element, frames, state, kickOff } = await open(TWO_PEOPLE);
  await kickOff();
  await frames(20);
  const before = await state();
  await page.evaluate(leave);
  await expect.poll(() => element.evaluate(({ playing, result }) => [playing, result.state])).toEqual([false, before]);
  expect(await page.evaluate(() => framesWaiting())).toBe(0);
});

test("on a phone, two thumbs steer both players and the page stays put", async () => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const { page, frames, state, kickOff } = await open(TWO_PEOPLE, phone);
  await kickOff();
  const sticks = await Promise.all([0, 1].map((seat) => page.locator(`.stick.seat-${seat}`).boundingBox()));
  const session = await page.context().newCDPSession(page);
  const touch = (type: string, ...offsets: number[][]) => {
    const touchPoints = offsets.map(([x, y], id) => ({ id, x: sticks[id].x + 62 + x, y: sticks[id].y + 62 + y }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const headings = async () => {
    await frames(2);
    return (await state()).players.map(({ heading }) => heading);
  };
  await touch("touchStart", [-40, 0], [0, 40]);
  await expect.poll(headings).toEqual([7, 5]);
  await touch("touchMove", [0, -90], [40, -40]);
  await expect.poll(headings).toEqual([1, 2]);
  await touch("touchEnd");
  await expect.poll(headings).toEqual([0, 0]);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 360]);
});

test("with reduced motion the ball leaves no trail, and nobody's legs swing", async () => {
  const { page, frames, kickOff } = await open(TWO_PEOPLE, { reducedMotion: "reduce" });
  await kickOff();
  await page.keyboard.down("KeyD");
  await frames(30);
  expect(await page.locator(".trail.shot").getAttribute("d")).toBe("");
  expect(await page.locator(".swing").first().getAttribute("transform")).toBe("rotate(0)");
});

test.each(["light", "dark"])(
  "axe finds nothing on the %s opening, playing and winner's screens",
  async (colorScheme) => {
    const { page, frames, kickOff } = await open(TWO_PEOPLE, { colorScheme, bypassCSP: true, reducedMotion: "reduce" });
    const violations = () => axeViolations(page);
    expect(await violations()).toEqual([]);
    await kickOff();
    await page.keyboard.down("ArrowDown");
    await page.keyboard.down("KeyD");
    await frames(30);
    expect(await violations()).toEqual([]);
    await frames(20, 8);
    await page.getByText("Ada wins", { exact: true }).waitFor();
    expect(await violations()).toEqual([]);
  },
);

test("play that runs on from an earlier tick into the present takes the keys", async () => {
  const { page, frames, button, kickOff } = await open(TWO_PEOPLE);
  await kickOff();
  await frames(20);
  await page.keyboard.press("Space");
  await page.getByRole("slider").fill("5");
  await button("Play").click();
  await expect.poll(() => page.evaluate(() => framesWaiting())).toBe(1);
  await frames(30);
  expect(await page.getByRole("application").evaluate((pitch) => pitch.matches(":focus"))).toBe(true);
});

test.each([
  [1366, 650],
  [1000, 900],
  [360, 740],
])("the Kick off card leaves both players in sight at %i by %i", async (width, height) => {
  const page = await site.open("/soccer/", { viewport: { width, height }, reducedMotion: "reduce" });
  const card = await page.locator(".screen .card").boundingBox();
  for (const seat of [0, 1]) {
    const player = await page.locator(`.footballer.seat-${seat}`).boundingBox();
    expect(card.y > player.y + player.height || card.y + card.height < player.y).toBe(true);
  }
});
