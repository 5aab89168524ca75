import fc from "fast-check";

// The same cases on every run, unless FAST_CHECK_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.FAST_CHECK_SEED ?? 1) });
