import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const casePath = (name: string) => fileURLToPath(new URL(`../cases/${name}`, import.meta.url));

export const readCase = (name: string) => JSON.parse(readFileSync(casePath(name), "utf8"));

export const sheetCase = (name: string) => readFileSync(casePath(`sheets/${name}`));

export const fixturePath = (name: string) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

export const readFixture = (name: string) => JSON.parse(readFileSync(fixturePath(name), "utf8"));
