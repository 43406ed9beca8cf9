// Runs the Go evaluator in a Web Worker. The first message contains the program, and each later
// message is a request.

importScripts('wasm_exec.js');

const maxPrintedLength = 20000, decoder = new TextDecoder();
let printed = '', queue;

fs.writeSync = (file, bytes) => {
  if (printed.length < maxPrintedLength) printed += decoder.decode(bytes, {stream: true});
  return bytes.length;
};

const reportCrash = reason => postMessage({crash: String(reason)});

async function startProgram({module, stubs}) {
  const go = new Go();
  go.env = {GOGC: '300'}; // garbage collection is slow in WebAssembly, and delays frames
  self.stubs = stubs;
  go.run(await WebAssembly.instantiate(module, go.importObject)).then(() => reportCrash(printed.split('\n')[0] || 'it has exited'), reportCrash);
}

async function serveRequest(request) {
  const reply = JSON.parse(await new Promise(resolve => handleRequest(request, resolve)));
  reply.printed = printed.length < maxPrintedLength ? printed : printed.slice(0, maxPrintedLength) + '\nThe rest is not shown.';
  printed = '';
  postMessage(reply);
}

onmessage = ({data}) => queue = (queue ? queue.then(() => serveRequest(data)) : startProgram(data)).catch(reportCrash);
