// The components that the app shares with the saved pages.

import { addTranslations } from "../../crates/report/assets/scripts/language.js";
import { KOREAN } from "./korean.ts";

export {
  language,
  languageSwitch,
  onLanguage,
  say,
} from "../../crates/report/assets/scripts/language.js";
export * as moves from "../../crates/report/assets/scripts/moves.js";
export { button, byId, element } from "../../crates/report/assets/scripts/parts.js";
export { picker } from "../../crates/report/assets/scripts/picker.js";
export { ignoreSecondTap, startTaps } from "../../crates/report/assets/scripts/taps.js";

addTranslations(KOREAN);
