// Times the app in Chromium beside the command: `node web/bench.js NUMBALL [CHROMIUM]`.

import { execFileSync } from "node:child_process";
import { loadavg } from "node:os";
import { APP, launch } from "./tests/browser.js";

const RUNS = Number(process.env.RUNS ?? 3);
const PROOF = { rules: "bulls-and-cows", objective: "average", threads: "1" };

const [numball, chromium = "chromium"] = process.argv.slice(2);
process.env.CHROMIUM = execFileSync("which", [chromium], { encoding: "utf8" }).trim();

function nativeSeconds() {
  const flags = Object.entries(PROOF).map(([key, value]) => `--${key}=${value}`);
  const begun = performance.now();
  execFileSync(numball, ["solve", ...flags], { stdio: "ignore" });
  return (performance.now() - begun) / 1000;
}

/** From opening the file in a new browser until it shows that its answer is proved. */
async function appSeconds(request) {
  const browser = await launch("chromium");
  const page = await browser.newPage({ offline: true });
  await page.addInitScript(() => {
    window.proved = new Promise((resolve) => {
      const look = () => document.querySelector(".status.optimal") && resolve(performance.now());
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(`${APP}#${new URLSearchParams(request)}`);
  const milliseconds = await page.evaluate(() => window.proved);
  await browser.close();
  return milliseconds / 1000;
}

const times = { native: [], proof: [], opening: [] };
for (let run = 0; run < RUNS; run++) {
  times.native.push(nativeSeconds());
  times.proof.push(await appSeconds({ do: "solve", ...PROOF }));
  times.opening.push(await appSeconds({}));
}
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const [native, proof, opening] = Object.values(times).map(median);
console.log(`The median of ${RUNS} runs, at a load of ${loadavg()[0].toFixed(1)}:`);
console.log(
  `Bulls and Cows is proved in ${proof.toFixed(2)} s, ${(proof / native).toFixed(1)} times the ` +
    `command's ${native.toFixed(2)} s on one thread. The target is 8 times.`,
);
console.log(`The default game answers ${opening.toFixed(2)} s after opening. The target is 1 s.`);
