// Joins the module, the scripts, the styles and the example games into dist/index.html.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 5_000_000;

const here = fileURLToPath(new URL(".", import.meta.url));
const wasm = readFileSync(process.argv[2]);

/** @param {string} entry @param {import("esbuild").BuildOptions} [options] */
function bundled(entry, options) {
  const entryPoints = [join(here, "app", entry)];
  const common = { bundle: true, minify: true, charset: "utf8", format: "esm", write: false };
  return buildSync({ entryPoints, ...common, ...options }).outputFiles[0].text;
}

// The module itself says which keys there are, and which scripts and styles its pages have.
const binding = await import(`data:text/javascript,${encodeURIComponent(bundled("binding.ts"))}`);
const perform = await binding.bind(new WebAssembly.Module(wasm), () => {});

/** @param {object} task @param {string} [language] */
function ask(task, language = "en") {
  const answer = perform({ ...task, language, memory: 2 ** 28, seed: 0 }, new Map());
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** A frame inherits the app's policy, which must therefore allow what the frame's own does. */
function hashesOfPages() {
  const pages = ["en", "ko"].flatMap((language) =>
    ["solve", "compare"].map((command) => {
      const keys = { length: "1", out: "page.html" };
      return ask({ task: "run", command, keys }, language).files.get("page.html");
    }),
  );
  const policies = pages.map((page) => /default-src[^"]*/.exec(Buffer.from(page).toString())[0]);
  return [...new Set(policies.flatMap((policy) => policy.match(/'sha256-[^']+'/g)))].join(" ");
}

function examples() {
  const folder = join(here, "../configs");
  const names = readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  const entry = (name) => [
    `configs/${name.replaceAll("\\", "/")}`,
    readFileSync(join(folder, name), "utf8"),
  ];
  return Object.fromEntries(files.map(entry));
}

const built = {
  worker: bundled("worker.ts"),
  examples: examples(),
  ...ask({ task: "vocabulary" }).json,
};
const script = bundled("main.ts", { define: { BUILT: JSON.stringify(built) } });
const style = bundled("app.css");

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const framed = hashesOfPages();
const parts = {
  policy:
    `default-src 'none'; script-src ${hash(script)} ${framed} 'wasm-unsafe-eval'; ` +
    `style-src ${hash(style)} ${framed}; worker-src blob:; img-src data:; base-uri 'none'; ` +
    "form-action 'none'",
  style,
  script,
  module: gzipSync(wasm, { level: 9 }).toString("base64"),
};
const template = readFileSync(join(here, "app/page.template"), "utf8");
const page = Buffer.from(template.replace(/\{(\w+)\}/g, (_, name) => parts[name]));
if (page.length > MOST_BYTES) throw new Error(`the app has grown to ${page.length} bytes`);
mkdirSync(join(here, "dist"), { recursive: true });
writeFileSync(join(here, "dist/index.html"), page);
console.log(`wrote web/dist/index.html (${(page.length / 1e6).toFixed(2)} MB)`);
