// The form for a new game.

/** @import { GameName, Reply, Scene } from "./types.js" */

import { pending } from "./changes.js";
import { button, byId, dialog, html, part, setText, showBoard, showDialog } from "./dom.js";
import { link } from "./engine.js";
import * as games from "./games.js";
import { choices } from "./memory.js";
import { notify } from "./notice.js";
import * as queue from "./queue.js";
import * as table from "./table.js";
import { LEVELS, language, say, valueName } from "./words.js";

/** These stand first, in this order; the rest are folded away. */
const PROMINENT = ["opponent", "level", "rule", "size", "clock", "difficulty", "wrap", "obstacles"];
/** A preset would be overridden by the fields beside it. */
const LEFT_OUT = ["preset"];
/** In seconds, each with its increment. */
const CLOCKS = ["60+1", "180+2", "300+3", "600+5", "900+10", "1200+10", "1800+20", "3600+30"];

const form = byId("settings", HTMLFormElement);
/** @type {Map<string, Promise<Reply<"setting">[]>>} */
const known = new Map();

/** @param {Scene} scene */
export function draw({ game }) {
  // Asked for now, the form does not have to wait behind a search.
  if (!queue.isBusy()) void listSettings(game.name);
}

/**
 * What the engine says of a game's settings.
 * @param {GameName} name
 */
export function listSettings(name) {
  const key = `${name} ${language()}`;
  const ask = async () => {
    const answer = await link.ask(`settings ${name}`);
    if (answer.error) known.delete(key);
    return answer.all("setting");
  };
  const listed = known.get(key) ?? ask();
  known.set(key, listed);
  return listed;
}

/** The form holds what was last chosen in it, whatever has been opened or typed since. */
async function open() {
  const name = table.scene?.game.name ?? choices.game;
  const listed = await listSettings(name);
  const shown = listed.filter((setting) => !LEFT_OUT.includes(setting.name));
  const prominent = PROMINENT.flatMap((key) => shown.filter((setting) => setting.name === key));
  const folded = shown.filter((setting) => !prominent.includes(setting));
  const chosen = choices.settings[name];
  part("prominent").replaceChildren(...prominent.flatMap((it) => fields(it, chosen[it.name])));
  part("folded").replaceChildren(...folded.flatMap((it) => fields(it, chosen[it.name])));
  const isUnusual = (/** @type {Reply<"setting">} */ { name: key, default: usual }) =>
    key in chosen && name !== "snake" && chosen[key] !== `${usual}`;
  byId("more-settings", HTMLDetailsElement).open = folded.some(isUnusual);
  setText("starting-title", say("new-game-of", { game: say(`game.${name}`) }));
  setText("settings-fault", "");
  explain(null);
  showDialog("starting");
}

/** @param {EventTarget | null} changed */
function explain(changed) {
  const [opening, rule] = ["opening", "rule"].map((name) => form.querySelector(`[name=${name}]`));
  const value = opening instanceof HTMLSelectElement ? opening.value : "none";
  setText("settings-note", value === "none" ? "" : say(`opening.${value}`));
  const isForRenju = ["rif", "yamaguchi", "soosorv8", "taraguchi10"].includes(value);
  if (changed === opening && isForRenju && rule instanceof HTMLSelectElement) rule.value = "renju";
}

/** @returns {Promise<boolean>} Whether a game began. */
async function start() {
  const name = table.scene?.game.name ?? choices.game;
  const entries = [...new FormData(form)].map(([key, value]) => [key, `${value}`.trim()]);
  const given = Object.fromEntries(entries.filter(([, value]) => value));
  const { minutes = 0, seconds = 0, increment = 0, ...settings } = given;
  if (settings.clock === "other") settings.clock = `${60 * minutes + Number(seconds)}+${increment}`;
  const { error } = await games.start(name, settings);
  if (error) {
    notify("");
    setText("settings-fault", error.reason);
    return false;
  }
  choices.settings[name] = settings;
  choices.keep();
  dialog("starting").close();
  return true;
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 * @param {string | null} [about]
 */
const labelled = (name, control, about) =>
  html("label", { title: about ?? "" }, html("span", {}, name), control);

/**
 * @param {Reply<"setting">} setting
 * @param {string | undefined} chosen
 */
function fields({ name, choices: words, about, default: usual }, chosen) {
  if (name === "clock") return clockFields(chosen);
  // Nobody plays a game that is not judged: the editor makes such a one.
  const values = name === "level" ? LEVELS : words.filter((it) => `${name} ${it}` !== "rule free");
  const label = say(`setting.${name}`);
  if (!values.length) {
    // An empty field leaves the choice to the engine, whose defaults depend on the other settings.
    const attributes = {
      name,
      placeholder: say("usual"),
      value: chosen ?? "",
      autocomplete: "off",
    };
    return [labelled(label, html("input", attributes), about)];
  }
  const select = html(
    "select",
    { name },
    ...values.map((it) => new Option(valueName(name, it), it)),
  );
  select.value = chosen ?? { true: "on", false: "off" }[`${usual}`] ?? `${usual}`;
  return [labelled(label, select, about)];
}

/** The usual time controls, and fields for any other. */
function clockFields(chosen = "none") {
  // Earlier releases kept what was typed, such as `10:00+5`.
  const [base, increment = "0"] = chosen.split("+");
  const total = base.split(":").reduce((sum, unit) => 60 * sum + Number(unit), 0);
  const options = ["none", ...CLOCKS].map((it) => new Option(valueName("clock", it), it));
  const select = html(
    "select",
    { name: "clock" },
    ...options,
    new Option(say("other-clock"), "other"),
  );
  const control = `${total}+${increment}`;
  select.value = !total ? "none" : CLOCKS.includes(control) ? control : "other";
  const values = {
    minutes: total ? Math.floor(total / 60) : 10,
    seconds: total % 60 || 0,
    increment,
  };
  const others = Object.entries(values).map(([name, value]) =>
    labelled(
      say(`clock.${name}`),
      html("input", { name, value, type: "number", min: 0, step: "any" }),
    ),
  );
  select.onchange = () => others.forEach((it) => (it.hidden = select.value !== "other"));
  select.dispatchEvent(new Event("change"));
  return [labelled(say("setting.clock"), select), ...others];
}

button("new-game").onclick = button("new-from-study").onclick = () => pending(open());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void pending(start().then((hasBegun) => hasBegun && showBoard()));
});
form.addEventListener("change", ({ target }) => explain(target));
