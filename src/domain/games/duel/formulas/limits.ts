export const FORMULA_LIMITS = {
  /** Characters in one formula, with all its lines. */
  formulaLength: 10_000,
  /** Brackets, operators and `if`s inside one another. */
  formulaDepth: 100,
  /** Dice in one roll. */
  dice: 1000,
} as const;
