// The page of a tree. The parts run in one process, so that the browser starts only once.

import "./tree/games.js";
import "./tree/kinds.js";
import "./tree/names.js";
import "./tree/play.js";
import "./tree/outline.js";
import "./tree/crib.js";
import "./tree/language.js";
import "./tree/mixes.js";
