"use strict";
const find = (selector) => document.querySelector(selector);
const say = (text) => { find("#message").textContent = text; };

// end covers the canvas with a sentence, a way on, and any details for a bug report.
function end(text, link, address, details) {
  find("canvas")?.remove();
  find("#cover").hidden = false;
  find("progress").hidden = true;
  say(text);
  Object.assign(find("a"), { hidden: false, textContent: link, href: address });
  find("details").hidden = !details;
  find("pre").textContent = details;
}

// download returns the program as a stream. It is unpacked here, so that a web server needs no setting for it.
async function download() {
  const response = await fetch(window.DecompressionStream ? "demo.wasm.gz" : "demo.wasm");
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  // Some servers label the file so that the browser unpacks it first. Its first byte tells.
  const [sample, body] = response.body.tee(), reader = sample.getReader();
  const packed = (await reader.read()).value?.[0] === 0x1f;
  reader.cancel().catch(() => {}); // the other branch reports a failure
  return packed ? body.pipeThrough(new DecompressionStream("gzip")) : body;
}

// load compiles the program as it arrives, and shows how much has.
async function load(imports) {
  const bar = find("progress"), patience = 15000;
  let stall;
  const advance = (bytes) => {
    bar.value += bytes;
    say(bar.position < 1 ? `Loading: ${Math.floor(100 * bar.position)}% of ${bar.dataset.megabytes} MB` : "Starting");
    clearTimeout(stall);
    if (bar.position < 1) stall = setTimeout(say, patience, "The download has stalled. Check the connection, or reload the page.");
  };
  const meter = new TransformStream({ transform(chunk, next) { advance(chunk.length); next.enqueue(chunk); } });
  try {
    advance(0);
    const program = new Response((await download()).pipeThrough(meter), { headers: { "Content-Type": "application/wasm" } });
    return (await WebAssembly.instantiateStreaming(program, imports)).instance;
  } finally {
    clearTimeout(stall);
  }
}

// run returns when the demo ends, which it does only after a script or an error.
async function run(go, instance) {
  const printed = [], log = console.log;
  console.log = (line) => { printed.push(line); log(line); }; // Go prints through it
  let status;
  go.exit = (code) => { status = code; };
  await go.run(instance).catch((error) => printed.push(String(error)));

  const last = printed.at(-1), menu = location.pathname;
  if (status === 0) {
    end(last, "To the menu", menu, "");
  } else if (last?.startsWith("demo: ")) {
    end(`The demo cannot start: ${last.slice("demo: ".length)}`, "To the menu", menu, "");
  } else {
    end("The demo has stopped with an error.", "Start again", menu, printed.join("\n"));
  }
}

// The demo says what it shows. A hidden tab draws nothing, so only its title can call the player back.
function followScreen() {
  let online = false;
  const retitle = () => { document.title = online && document.hidden ? "Come back: hidden, the game cannot run" : "Ballast"; };
  document.addEventListener("visibilitychange", retitle);
  addEventListener("screen", ({ detail }) => {
    find("#cover").hidden = true;
    find("#screen").textContent = detail.text;
    online = detail.online;
    retitle();
  });
}

// Ebitengine looks at the fingers once a tick, so it misses a tap that falls within one slow frame, and it never hears
// of a touch that the system cancels. So it is given the fingers' changes in order, each for long enough to be seen.
function relayTouches() {
  const frame = () => new Promise(requestAnimationFrame), tick = 1000 / 60;
  let queue = Promise.resolve();
  const relay = (event) => {
    if (!event.isTrusted || event.target.tagName !== "CANVAS") return;
    event.preventDefault();
    event.stopPropagation();
    const { target, targetTouches } = event, type = event.type.replace("cancel", "end");
    queue = queue.then(async () => {
      target.dispatchEvent(Object.assign(new Event(type), { targetTouches }));
      if (type === "touchmove") return;
      const since = await frame();
      while (await frame() - since < tick);
    });
  };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, relay, { capture: true, passive: false });
  }
}

(async () => {
  if (!window.WebAssembly?.instantiateStreaming) {
    return end("The demo needs WebAssembly, which this browser lacks or has turned off.", "Try again", "", "");
  }
  if (location.protocol === "file:") {
    return end("The demo must come from a web server: a browser will not load it from a file.", "Try again", "", "");
  }
  followScreen();
  relayTouches();
  let go, instance;
  try {
    go = new Go();
    instance = await load(go.importObject);
  } catch (error) {
    return end("The demo could not be loaded. Check the connection, and try again.", "Try again", "", String(error));
  }
  await run(go, instance);
})();
