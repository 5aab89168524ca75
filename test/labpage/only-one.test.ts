import { expect, it } from "vitest";
import { pack } from "../../playground/pages/frame/share.ts";
import { box, button, downloaded, drop, expectAccessible, openLab, run, settled, tab, useLabSite } from "./support.ts";

const site = useLabSite();

const HEROES = "name,hp,attack\nAda,30,4\nOx,40,3\n";
const GEAR = "Name,Slot,Attack,Hands\nAxe,Weapon,9,2\nPin,Weapon,2,1\nRod,Weapon,3,1\nKite,Shield,1,1\n";

const headings = (page) => page.locator(".rows th").allTextContents();
const kindsIn = ({ request }) => request.config.items.map(({ onlyOne }) => onlyOne);

async function openGear(gear = GEAR) {
  const page = await openLab(site, "/lab/?game=duel");
  await drop(page, "heroes.csv", HEROES, ["gear.csv", gear]);
  await settled(page);
  await tab(page, "Items");
  return page;
}

it("plays, keeps and downloads the edits of the onlyOne that a sheet's hands give", async () => {
  const page = await openGear();
  expect(await box(page, "Only one of Kite").inputValue()).toBe("off hand");
  await box(page, "Only one of Pin").fill("dagger");
  await box(page, "Only one of Rod").fill("");
  await expectAccessible(page);
  const kinds = [undefined, "dagger", undefined, "off hand"];
  expect(kindsIn(await run(page))).toEqual(kinds);
  await page.getByText("Saved in this browser.").waitFor();
  await page.reload();
  await settled(page);
  expect(kindsIn(await run(page))).toEqual(kinds);
  const file = (await downloaded(page, "Download")).bytes.toString();
  expect(file.split("\n").slice(0, 5)).toEqual([
    "Name,Slot,Attack,Hands,onlyOne",
    "Axe,Weapon,9,2,",
    "Pin,Weapon,2,1,dagger",
    "Rod,Weapon,3,1,",
    "Kite,Shield,1,1,off hand",
  ]);
  expect(kindsIn(await run(await openGear(file)))).toEqual(kinds);
});

it("gives a party's items the column only once one has an onlyOne, and keeps it while that is cleared", async () => {
  const request = {
    game: "party",
    rounds: 100,
    players: [{ name: "Heroes", units: ["Knight"] }],
    config: {
      stats: { hp: 30, atk: 5 },
      effect: "b.hp -= a.atk",
      units: [{ name: "Knight", skills: ["Attack"] }],
      skills: [{ name: "Attack" }],
      items: [{ id: "w1", name: "Pin", adjective: "Sharp", slot: "hand", atk: 2 }],
    },
  };
  const page = await openLab(site, `/lab/?game=party#request=${pack(request)}`);
  await tab(page, "Items");
  await button(page, "More for Pin").click();
  await box(page, "Only one of Pin").pressSequentially("weapon");
  const before = await headings(page);
  await button(page, "Keep").click();
  expect((await headings(page)).filter((heading) => !before.includes(heading))).toEqual(["Only one"]);
  expect([before.includes("Id"), before.includes("Adjective")]).toEqual([false, false]);
  expect(kindsIn(await run(page))).toEqual(["weapon"]);
  await box(page, "Only one of Pin").fill("");
  expect(await headings(page)).toContain("Only one");
  expect(kindsIn(await run(page))).toEqual([undefined]);
});
