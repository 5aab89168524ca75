import * as v from "valibot";
import { about } from "../document/schema.ts";

export const intervalSchema = about(
  "An estimate and its 95% interval.",
  v.object({ estimate: v.number(), low: v.number(), high: v.number() }),
);
