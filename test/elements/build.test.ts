import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { weighGearEmbed } from "../../scripts/web/budget.ts";

const manifest = JSON.parse(readFileSync("dist/public/embed/custom-elements.json", "utf8"));
const manual = () => readFileSync("docs/elements.md", "utf8");
const names = (list) => list.map(({ name }) => name);

test("importing the elements in Node does not throw, and they have the attributes that the manifest lists", () => {
  const script = `const elements = await import("evenmatch/elements");
    console.log(JSON.stringify(Object.entries(elements).map(([name, { observedAttributes }]) => [name, observedAttributes])));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(JSON.parse(output)).toEqual(
    manifest.modules[0].declarations.map(({ name, attributes }) => [name, names(attributes)]),
  );
});

test("the manual has every public name of the battle element", () => {
  const { attributes, members, events, cssParts, cssProperties } = manifest.modules[0].declarations[0];
  const all = [attributes, members, events, cssParts, cssProperties].flatMap(names);
  expect(all.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual()))).toEqual([]);
});

test("the build refuses a gear embed that is too large or holds a heavy library", () => {
  const chunk = (fileName, module, imports = [], code = "") => ({
    type: "chunk",
    fileName,
    moduleIds: [module],
    imports,
    code,
  });
  const view = chunk("view.js", "/playground/elements/gear/view.ts", ["other.js"]);
  const large = randomBytes(31_000).toString("base64");
  expect(weighGearEmbed([view, chunk("lazy.js", "/node_modules/three/three.js", [], large)])).toBeLessThan(100);
  expect(() => weighGearEmbed([view, chunk("other.js", "/other.ts", [], large)])).toThrow("at most 30000");
  expect(() => weighGearEmbed([view, chunk("other.js", "/node_modules/three/three.js")])).toThrow("three");
});
