// The command, whose answers the app must give. `.ci/web.sh` sets the variables.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** What the command prints with `--json` for a request in the form of the app's address. */
export function commandAnswer(request, ...more) {
  const query = new URLSearchParams(request);
  const flags = [...query].filter(([key]) => key !== "do");
  const words = flags.map(([key, value]) => (value === "true" ? `--${key}` : `--${key}=${value}`));
  const options = { cwd: CHECKOUT, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
  const all = [query.get("do"), ...words, ...more, "--json"];
  const { stdout, stderr } = spawnSync(process.env.NUMBALL, all, options);
  if (!stdout) throw new Error(`${request}: ${stderr}`);
  return JSON.parse(stdout);
}
