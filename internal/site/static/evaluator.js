// The main thread's client for the Go evaluator, which runs in a Web Worker so that it can always be terminated.

let program; // resolves to the compiled WebAssembly module and the stubs; shared by successive workers

async function fetchChecked(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server returned status ${response.status}`);
  return response;
}

// downloadProgram compiles the WebAssembly while it streams, and dispatches progress events.
async function downloadProgram() {
  const {evaluator, evaluatorSize} = document.body.dataset;
  let loadedBytes = 0;
  const progressStream = new TransformStream({transform(chunk, out) {
    dispatchEvent(new CustomEvent('evaluator-progress', {detail: (loadedBytes += chunk.length) / evaluatorSize}));
    out.enqueue(chunk);
  }});
  const [compressed, stubs] = await Promise.all([fetchChecked(evaluator), fetchChecked('assets/stubs.txt')]);
  const decompressed = compressed.body.pipeThrough(progressStream).pipeThrough(new DecompressionStream('gzip'));
  const module = await WebAssembly.compileStreaming(new Response(decompressed, {headers: {'Content-Type': 'application/wasm'}}));
  return {module, stubs: await stubs.text()};
}

// An Evaluator wraps one Web Worker, which serves requests in FIFO order until it is terminated.
export class Evaluator {
  pendingResolvers = [];

  constructor(onTerminate) {
    this.onTerminate = onTerminate;
    this.ready = (program ??= downloadProgram()).then(compiled => this.startWorker(compiled), error => {
      program = null;
      this.terminate(`Go could not be loaded (${error.message}).`);
    });
  }

  startWorker(compiled) {
    if (this.isTerminated) return;
    this.worker = new Worker(new URL('worker.js', import.meta.url));
    this.worker.onerror = e => this.terminate(`Go has crashed (${e.message ?? 'its script could not be loaded'}).`);
    this.worker.onmessage = ({data}) => data.crash ? this.terminate(`Go has crashed (${data.crash}).`) : this.pendingResolvers.shift()(data);
    this.worker.postMessage(compiled);
  }

  // sendRequest posts a worker.Request to the worker. The returned promise resolves to a worker.Reply with the
  // printed text, or to null after termination.
  async sendRequest(request) {
    await this.ready;
    if (this.isTerminated) return null;
    this.worker.postMessage(JSON.stringify(request));
    return new Promise(resolve => this.pendingResolvers.push(resolve));
  }

  terminate(reason) {
    if (this.isTerminated) return;
    this.isTerminated = true;
    this.worker?.terminate();
    this.onTerminate(reason);
    for (const resolve of this.pendingResolvers.splice(0)) resolve(null);
  }
}
