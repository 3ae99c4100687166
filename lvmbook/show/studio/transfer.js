// The browser's side of transfer.py.

const CHUNK_BYTES = 2 ** 20; // Jupyter drops the connection at a message of 10 MB
const PATIENCE_MS = 30_000;
// These are meant for calls. They change the sound from moment to moment, which spoils the urns.
const UNTREATED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

const REFUSALS = {
  NotAllowedError:
    "The microphone was refused. Allow it by the icon beside the address bar, and in your " +
    "computer's privacy settings, and press Record again.",
  NotFoundError: "No microphone was found. Plug one in, and press Record again.",
  NotReadableError: "Another program has the microphone. Close it, and press Record again.",
  TypeError: "A browser lends its microphone only to a page at localhost, or one that uses https.",
};

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function saveLink(blob, name) {
  return element("a", { href: URL.createObjectURL(blob), download: name, textContent: name });
}

/** Send a message, and wait until Python has dealt with it. */
function ask(model, message, buffers) {
  return new Promise((resolve, reject) => {
    const finish = (outcome) => {
      clearTimeout(timer);
      model.off("msg:custom", listen);
      outcome();
    };
    const listen = (reply) => reply.received === message.id && finish(resolve);
    const timer = setTimeout(() => finish(reject), PATIENCE_MS);
    model.on("msg:custom", listen);
    model.send(message, undefined, buffers);
  });
}

async function send(model, blob, about) {
  const id = String(Math.random());
  for (let at = 0; at < blob.size; at += CHUNK_BYTES) {
    await ask(model, { id }, [await blob.slice(at, at + CHUNK_BYTES).arrayBuffer()]);
  }
  model.send({ id, ...about }); // a long file can take longer to decode than we would wait
}

/** Start to record. Returns a function that stops, and resolves to the take. */
async function startRecording(showLevel) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 192_000 });
  const context = new AudioContext();
  const analyser = new AnalyserNode(context, { fftSize: 8192 });
  const samples = new Float32Array(analyser.fftSize);
  context.createMediaStreamSource(stream).connect(analyser);
  const started = performance.now();
  const ticker = setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    showLevel(Math.max(...samples.map(Math.abs)), (performance.now() - started) / 1000);
  }, 100);
  // This also settles if the microphone is unplugged, so the take is kept.
  const take = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  recorder.start();
  return () => {
    clearInterval(ticker);
    recorder.stop();
    stream.getTracks().forEach((track) => track.stop());
    context.close();
    return take;
  };
}

function render({ model, el }) {
  const className = "jupyter-widgets jupyter-button widget-button";
  const record = element("button", { className, textContent: "Record" });
  const open = element("button", { className, textContent: "Open files…" });
  const chooser = element("input", { type: "file", multiple: true, hidden: true });
  const meter = element("meter", { min: -60, max: 0, high: -3, optimum: -20, hidden: true });
  const status = element("span", { role: "status" });
  meter.ariaLabel = "level";
  el.style.cssText = "display: flex; flex-wrap: wrap; align-items: center; gap: 0 8px";
  el.append(record, open, chooser, meter, status);

  async function deliver(blob, name, recorded, place = 0) {
    status.textContent = `Opening ${name}…`;
    try {
      await send(model, blob, { name, recorded, place });
      status.textContent = "";
    } catch {
      status.textContent = "Python does not answer. Run this cell again, and then open ";
      status.append(recorded ? saveLink(blob, name) : name, recorded ? ", once you save it." : ".");
    }
  }

  let stop = null;
  async function finishRecording() {
    const take = await stop();
    [stop, meter.hidden, record.textContent] = [null, true, "Record"];
    await deliver(take, `take.${take.type.match(/\/(\w+)/)?.[1] ?? "webm"}`, true);
  }
  async function beginRecording() {
    try {
      stop = await startRecording((peak, seconds) => {
        meter.value = 20 * Math.log10(peak + 1e-6);
        status.textContent = `${seconds.toFixed(0)} s${peak > 0.98 ? ". Too loud!" : ""}`;
      });
      [meter.hidden, record.textContent] = [false, "Stop recording"];
    } catch (error) {
      const cause = REFUSALS[error.name] ?? `The microphone would not start (${error.message}).`;
      status.textContent = `${cause} Or record on a phone, and open the file.`;
    }
  }
  record.onclick = async () => {
    record.disabled = true;
    await (stop ? finishRecording() : beginRecording());
    record.disabled = false;
  };
  open.onclick = () => chooser.click();
  chooser.onchange = async () => {
    for (const [place, file] of [...chooser.files].entries()) {
      await deliver(file, file.name, false, place);
    }
    chooser.value = "";
  };

  // If the cell is run again in the middle of a take, free the microphone and save what there is.
  return () => stop && finishRecording();
}

function initialize({ model }) {
  model.on("msg:custom", ({ download }, buffers) => {
    if (!download) return;
    const link = saveLink(new Blob(buffers, { type: "audio/wav" }), download);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

export default { initialize, render };
