// The page of a tree. These modules are joined into one script, so no two of them may declare
// the same name.

import { startCrib } from "./crib.js";
import { startOutline } from "./outline.js";
import { startPlay } from "./play.js";
import { startSearch } from "./search.js";
import { startTaps } from "./taps.js";

startTaps();
startPlay();
startOutline();
startSearch();
startCrib();
