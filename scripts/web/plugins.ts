/** The web build's own Vite plugins. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { normalizePath, type Plugin } from "vite";
import { controls } from "../../playground/elements/controls.ts";
import { framed } from "../../playground/pages/frame/frame.ts";
import { GAME_PAGES, gamePage } from "../../playground/pages/play/pages.ts";
import { tokens } from "../../src/formats/theme.ts";
import { BROWSERS } from "./targets.ts";

/** Puts the frame around each page, and writes the stylesheet that it links to. */
export function siteFrame(): Plugin {
  return {
    name: "site-frame",
    transformIndexHtml: (page, { path }) => framed(page, path),
    generateBundle() {
      const site = readFileSync(new URL("../../playground/pages/frame/site.css", import.meta.url), "utf8");
      const { code } = transformSync(`${tokens}${controls}${site}`, { loader: "css", target: BROWSERS, minify: true });
      this.emitFile({ type: "asset", fileName: "site.css", source: code });
    },
  };
}

/** Gives the sheets' reader the lab page's stand-in for jschardet, which fetches it when a file needs it. */
export function lazyDetector(root: string): Plugin {
  const standIn = normalizePath(join(root, "lab", "sheets", "detector.ts"));
  return {
    name: "lazy-detector",
    enforce: "pre",
    resolveId: (id, importer) => (id === "jschardet" && importer !== standIn ? standIn : null),
  };
}

/** Adds the games' pages to the build, as if each had an index.html in its own folder under `root`. */
export function gamePages(root: string): Plugin {
  const games = new Map(Object.keys(GAME_PAGES).map((game) => [normalizePath(join(root, game, "index.html")), game]));
  return {
    name: "game-pages",
    config: () => ({
      build: { rolldownOptions: { input: Object.fromEntries([...games].map(([id, game]) => [game, id])) } },
    }),
    resolveId: (id) => (games.has(id) ? id : null),
    load(id) {
      const game = games.get(id);
      return game && gamePage(game);
    },
  };
}

/** Minifies Lit's `css` templates, which a bundler takes for plain text. Those with a substitution stay as they are. */
export function compactStyles(): Plugin {
  return {
    name: "compact-styles",
    transform: {
      filter: { id: /playground\/elements\//, code: "css`" },
      handler: (code) =>
        code.replace(
          /\bcss`([^`$\\]*)`/g,
          (_, rules) =>
            `css\`${transformSync(rules, { loader: "css", target: BROWSERS, minifyWhitespace: true, charset: "utf8" }).code}\``,
        ),
    },
  };
}

const DOM_SHIM = "@lit-labs/ssr-dom-shim";

/**
 * Lit's browser build touches the DOM as it loads, so importing the elements on a server would throw. Its Node build
 * checks first and works in browsers too. All that it needs of its DOM shim is a class to extend.
 */
export function importableAnywhere(): Plugin {
  return {
    name: "importable-anywhere",
    enforce: "pre",
    resolveId: (id) => (id === DOM_SHIM ? `\0${DOM_SHIM}` : null),
    load(id) {
      if (id === `\0${DOM_SHIM}`) return "export class HTMLElement {}; export const customElements = undefined;";
      const lit = /^(.*\/(?:lit-html|@lit\/reactive-element))\/(lit-html|reactive-element|css-tag)\.js$/.exec(id);
      return lit && readFileSync(`${lit[1]}/node/${lit[2]}.js`, "utf8").replace(/\/\/# sourceMappingURL.*/, "");
    },
  };
}
