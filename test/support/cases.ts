import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const casePath = (name: string) => fileURLToPath(new URL(`../cases/${name}`, import.meta.url));

export const readCase = (name: string) => JSON.parse(readFileSync(casePath(name), "utf8"));
