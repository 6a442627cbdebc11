// A page with no tree, where only the language can change.

import { startViews } from "./views.js";

startViews(() => {});
