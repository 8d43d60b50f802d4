// Keeps the demo's guide up to date, and sends what its buttons ask for.

import { call, toast } from "./api.js";
import { morph } from "./morph.js";
import { steadily } from "./taps.js";

const RETRY_MS = 500;
const TRIES = 60;
const guide = /** @type {HTMLElement} */ (document.getElementById("guide"));
const secret = location.hash.slice(1);
const pointer = document.head.appendChild(document.createElement("style"));
let drawing = 0;
let isLeaving = false;
let answered = Promise.resolve();

/** The rest of the page follows the guide. */
function follow() {
  const { stage, mine, target } = /** @type {HTMLElement} */ (guide.firstElementChild).dataset;
  document.documentElement.dataset.stage = stage;
  pointer.textContent = target ? `.guided ${target} { outline: 4px dashed #fff; outline-offset: 2px; }` : "";
  showFrame("tv", stage !== "door");
  showFrame("phone", mine === "true" && stage === "tip");
  for (const button of guide.querySelectorAll(".onward")) button.toggleAttribute("hidden", !secret);
}

/**
 * A frame that is out of sight is unloaded too, or it would play its sounds.
 * @param {string} id
 * @param {boolean} isShown
 */
function showFrame(id, isShown) {
  const frame = document.getElementById(id);
  if (!(frame instanceof HTMLIFrameElement) || frame.hidden !== isShown) return;
  frame.hidden = !isShown;
  frame.src = isShown ? String(frame.dataset.src) : "about:blank";
}

function connect() {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/demo/guide?place=${guide.dataset.place}`,
  );
  socket.onmessage = ({ data }) => {
    const { html, seconds } = JSON.parse(data);
    guide.dataset.link = "up";
    clearTimeout(drawing);
    drawing = setTimeout(() => {
      steadily(guide, () => {
        morph(guide, html);
        follow();
      });
    }, seconds * 1000);
  };
  socket.onclose = () => {
    guide.dataset.link = "down";
    setTimeout(reconnect, RETRY_MS);
  };
}

async function reconnect() {
  const isReal = await isRealTable();
  await answered; // It may have the link to the real table, which a reload would lose.
  if (isLeaving) return;
  if (isReal) location.reload();
  else connect();
}

/** Whether a real table has taken the demo's place. Only the demo's own page has a guide. */
async function isRealTable() {
  try {
    return !(await (await fetch("/demo")).text()).includes("data-stage");
  } catch {
    return false;
  }
}

/**
 * The demo stops, and the real table starts at the same address.
 * @param {string} link
 */
async function leaveFor(link) {
  isLeaving = true;
  showFrame("tv", false);
  morph(guide, '<section class="door"><h1>Starting your own table…</h1></section>');
  document.documentElement.dataset.stage = "door";
  for (let tries = 0; tries < TRIES; tries++) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (await isRealTable()) return location.assign(link);
  }
  morph(guide, '<section class="door"><h1>It didn’t start. The terminal says why.</h1></section>');
}

guide.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const wish = JSON.parse(String(button.dataset.command));
  answered = call("/demo/guide", Object.assign(wish, { secret })).then(
    ({ link }) => link && leaveFor(link),
    toast,
  );
});

follow();
connect();
