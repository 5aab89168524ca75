const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number as a person types one. Anything else stays text, so that the schema can say what is wrong with it. */
export function typedNumber(text: string): number | string | undefined {
  const typed = text.trim().replace("−", "-");
  if (typed === "") return undefined;
  const plain = GROUPED.test(typed) ? typed.replaceAll(",", "") : typed.replace(",", ".");
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : text;
}
