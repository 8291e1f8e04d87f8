/** @import {Chat, Settings, Update, World} from "./types.js" */
import { Connection } from "./connection.js";
import { el, part } from "./dom.js";
import { setClock } from "./draw/time.js";
import { Composer } from "./input/composer.js";
import { openModal } from "./input/modal.js";
import { Log } from "./log.js";
import { showRoles, startSettings } from "./settings.js";
import { drawWelcome } from "./welcome.js";

/** @type {World} */
const world = await (await fetch("world.json")).json();

/** @type {Chat} */
const chat = {
  world,
  settings: startSettings(world, change),
  commands: [],
  async send(request) {
    const outcome = await connection.send(request);
    if (outcome.modal) openModal(outcome.modal, chat);
    log.conclude(outcome);
    return outcome;
  },
  compose: (command) => composer.begin(command),
};
const log = new Log(chat);
const composer = new Composer(chat, () => log.focusNewest());
let connection = connect();

part("clear-faults").addEventListener("click", clearFaults);
part("skip-hour").addEventListener("click", () => chat.send({ kind: "skip-hour" }));
part("skip-day").addEventListener("click", () => chat.send({ kind: "skip-day" }));
if (!matchMedia("(pointer: coarse)").matches) composer.focus(); // on a phone this would raise the keyboard

function connect() {
  return new Connection(chat.settings, {
    update: draw,
    delay: () => Number(chat.settings.delay),
    completed: (outcome) => log.conclude(outcome),
    state({ online, busy }) {
      part("offline").hidden = online;
      document.body.ariaBusy = String(busy);
    },
  });
}

/** @param {Settings} settings */
function change(settings) {
  const before = chat.settings;
  chat.settings = settings;
  if (settings.player !== before.player || settings.place !== before.place || settings.locale !== before.locale) {
    connection.close();
    connection = connect();
  }
}

/**
 * @param {Update} update
 * @param {boolean} first
 */
function draw({ now, guild, commands, order, messages, faults }, first) {
  if (first) {
    log.clear();
    clearFaults();
  }
  if (now) setClock(now);
  if (guild) {
    world.guild = guild;
    showRoles(world);
  }
  if (commands) {
    chat.commands = commands;
    drawWelcome(chat, (line) => composer.run(line));
  }
  if (order) log.update(order, messages ?? []);
  if (faults) {
    part("fault-list").prepend(...faults.map((fault) => el("li", {}, fault)));
    part("faults").hidden = false;
  }
}

function clearFaults() {
  part("fault-list").replaceChildren();
  part("faults").hidden = true;
}
